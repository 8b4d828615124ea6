"""Whether a contract field survives in the representation, with the observation held fixed."""

from typing import TYPE_CHECKING, Self

from pydantic import Field, model_validator

from kb.checks.builtin.contract._information import (
    InformationParams,
    describe,
    information_figure,
    information_values,
    require_apart,
)
from kb.checks.method import Measurement, Method
from kb.model.fields import Filled, Many, required

if TYPE_CHECKING:
    from kb.checks.inputs import Inputs


class Params(InformationParams):
    field: Many[Filled] = required("Columns of the contract field, such as age, as discrete labels.")
    min_bits: float = Field(gt=0, description="How much of the field must be kept.")

    @model_validator(mode="after")
    def _not_circular(self) -> Self:
        require_apart(self, "field", "representation", "observation")
        return self


def measure(inputs: "Inputs", params: Params) -> Measurement:
    from kb.methods.information import retention

    table = inputs.table
    table.require_unique(*params.unit)
    labels = (table.groups(*names)[1] for names in (params.field, params.representation, params.observation))
    result = retention(*labels, permutations=params.permutations, seed=params.seed, progress=inputs.progress)
    values = information_values("retention", result, known=result.testable)
    if not result.testable:
        reason = (
            "retention has no value, because no observation is repeated with different values of the field"
        )
        return Measurement(values, "inconclusive", [reason])
    figure = information_figure("Retention beside its shuffled baseline", result, "min_bits", params.min_bits)
    if result.low >= params.min_bits:
        return Measurement(values, "meets", [], figure)
    if result.high < params.min_bits:
        reason = f"retention is at most {result.high:.4g} bits, below min_bits {params.min_bits:g}"
        return Measurement(values, "fails", [reason], figure)
    reason = (
        f"retention lies from {result.low:.4g} to {result.high:.4g} bits, not shown to reach min_bits "
        f"{params.min_bits:g}. More repeats of each observation, or coarser labels, would narrow it"
    )
    return Measurement(values, "inconclusive", [reason], figure)


METHOD = Method(
    name="retention",
    version=1,
    summary="How much of a contract field the representation keeps, beyond what the observation gives away.",
    params=Params,
    values=describe("retention", "I(field; representation | observation)"),
    measure=measure,
    family="contract",
    verdict="Meets when the permutation test finds dependence and the lower bound reaches `min_bits`, "
    "and fails when the upper bound doesn't. "
    "The field must vary within an observation, or it is inconclusive.",
    functions=("kb.methods.information.retention",),
)
