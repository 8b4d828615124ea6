"""Whether the gap to the oracle lies in what was observed, or in what wasn't."""

from typing import TYPE_CHECKING, Any, Literal

from pydantic import Field

from kb.checks.builtin.observability import _decisions, _paired
from kb.checks.method import Measurement, Method

if TYPE_CHECKING:
    from kb.checks.inputs import Inputs


class Params(_decisions.Regions, _decisions.Scenes):
    claim: Literal["OBSERVED_REGION_FAILURE", "UNOBSERVED_REGION_DOMINANT", "MIXED"] | None = Field(
        default=None, description=_decisions.CLAIM
    )


def measure(inputs: "Inputs", params: Params) -> Measurement:
    from kb.methods.observability.decisions import matches

    table, keys = _paired.by_unit(inputs, params)
    decision, notes = _decisions.decide_regions(inputs, table, params, params)
    values: dict[str, Any] = {"status": matches(decision.findings)[0]}
    for name, found in decision.differences.items():
        values[f"{name}_empty_scenes"] = len(keys) - (found.n if found else 0)
    return _decisions.report(inputs, params, decision.finding_rules, [decision], notes, **values)


METHOD = Method(
    name="observability-status",
    version=2,
    summary="Whether a model trails its oracle where two views see the surface, elsewhere, or in both.",
    params=Params,
    values={
        **_decisions.STATUS,
        **_decisions.VALUES,
        "observed_empty_scenes": "How many scenes have no OBS2PLUS pixel.",
        "unobserved_empty_scenes": "How many have no OBS0 or OBS1 pixel.",
    },
    measure=measure,
    family="observability",
    verdict=_decisions.VERDICT,
    functions=("kb.methods.observability.decisions.observability_status",),
)
