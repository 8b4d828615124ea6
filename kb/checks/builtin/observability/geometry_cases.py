"""Cases A to F: what the next model should change."""

from typing import TYPE_CHECKING, Literal, Self

from pydantic import Field, model_validator

from kb.checks.builtin.observability import _decisions, _paired
from kb.checks.method import Measurement, Method

if TYPE_CHECKING:
    from kb.checks.inputs import Inputs

NEXT_STEPS = {
    "A": "Unseen surfaces are the bottleneck: work on completion or a learned prior.",
    "B": "Seen surfaces are wrong and geometry losses help: train with them.",
    "C": "Seen surfaces are wrong and geometry losses don't help: change the multi-view inference.",
    "D": "Only the free-space loss helps: density gathers in front of surfaces.",
    "E": "Only the surface loss helps: rendered depth alone leaves the mass spread out.",
    "F": "The two losses together beat each alone: use both.",
}


class Params(_decisions.Variants):
    regions: _decisions.Regions | None = Field(
        default=None,
        description="For cases A to C: `base`, `oracle`, `min_gap`, `margin` and `min_coverage`, as in "
        "`observability-status`.",
    )
    claim: Literal["A", "B", "C", "D", "E", "F"] | None = Field(default=None, description=_decisions.CLAIM)

    @model_validator(mode="after")
    def _claim_can_be_shown(self) -> Self:
        if self.claim in ("A", "B", "C") and not self.regions:
            raise ValueError(f"case {self.claim} needs `regions`")
        return self


def measure(inputs: "Inputs", params: Params) -> Measurement:
    from kb.methods.observability.decisions import case_rules, decided

    table = _paired.by_unit(inputs, params)[0]
    decisions = [_decisions.decide_variants(inputs, table, params)]
    notes = ["cases A, B and C can't be shown without `regions`"]
    if params.regions:
        regions, notes = _decisions.decide_regions(inputs, table, params.regions, params)
        decisions.append(regions)
    rules = case_rules(*decisions)
    steps = {case: NEXT_STEPS[case] for case, shown in decided(rules).items() if shown}
    return _decisions.report(inputs, params, rules, decisions, notes, next_steps=steps)


METHOD = Method(
    name="geometry-cases",
    version=2,
    summary="Every one of cases A to F that the regional gaps and the four supervision variants match.",
    params=Params,
    values=_decisions.VALUES | {"next_steps": "What each matching case suggests."},
    measure=measure,
    family="observability",
    verdict=_decisions.VERDICT,
    functions=("kb.methods.observability.decisions.geometry_cases",),
)
