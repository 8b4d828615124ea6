"""Which of the two geometry losses helps."""

from typing import TYPE_CHECKING, Literal

from pydantic import Field

from kb.checks.builtin.observability import _decisions, _paired
from kb.checks.method import Measurement, Method

if TYPE_CHECKING:
    from kb.checks.inputs import Inputs

Status = Literal["FREE_SPACE_DOMINANT", "SURFACE_DOMINANT", "COMPLEMENTARY", "NO_CLEAR_GAIN", "HARMFUL"]


class Params(_decisions.Variants):
    claim: Status | None = Field(default=None, description=_decisions.CLAIM)


def measure(inputs: "Inputs", params: Params) -> Measurement:
    from kb.methods.observability.decisions import matches

    decision = _decisions.decide_variants(inputs, _paired.by_unit(inputs, params)[0], params)
    status = matches(decision.findings)[0]
    return _decisions.report(inputs, params, decision.finding_rules, [decision], [], status=status)


METHOD = Method(
    name="supervision-status",
    version=2,
    summary="Whether free-space supervision, surface supervision, both or neither lowers the error.",
    params=Params,
    values=_decisions.STATUS | _decisions.VALUES,
    measure=measure,
    family="observability",
    verdict=_decisions.VERDICT,
    functions=("kb.methods.observability.decisions.supervision_status",),
)
