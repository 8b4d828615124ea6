"""Whether a contract field survives in the representation, with the observation held fixed."""

from typing import TYPE_CHECKING, Self

from pydantic import Field, model_validator

from kb.checks.builtin._shared import require_distinct
from kb.checks.builtin.contract._information import (
    InformationParams,
    information_described,
    information_values,
    judged,
)
from kb.checks.method import Measurement, Method
from kb.model.cards import Bound
from kb.model.fields import Filled, Many, required

if TYPE_CHECKING:
    from kb.checks.inputs import Inputs


class Params(InformationParams):
    field: Many[Filled] = required("Columns of the contract field, such as age, as discrete labels.")
    min_bits: float = Field(gt=0, description="How much of the field must be kept.")

    @model_validator(mode="after")
    def _not_circular(self) -> Self:
        require_distinct(*self.field, *self.representation)
        require_distinct(*self.field, *self.observation)
        return self


def measure(inputs: "Inputs", params: Params) -> Measurement:
    from kb.methods.information import retention

    table = inputs.table
    table.require_unique(*params.unit)
    labels = (table.groups(*names)[1] for names in (params.field, params.representation, params.observation))
    result = retention(*labels, permutations=params.permutations, seed=params.seed, progress=inputs.progress)
    if result.testable:
        return judged("retention", "Retention", result, "min_bits", Bound(min=params.min_bits))
    reason = "retention has no value, because no observation is repeated with different values of the field"
    return Measurement(information_values("retention", result, known=False), "inconclusive", [reason])


METHOD = Method(
    name="retention",
    version=1,
    summary="How much of a contract field the representation keeps, beyond what the observation gives away.",
    params=Params,
    values=information_described("retention", "I(field; representation | observation)"),
    measure=measure,
    family="contract",
    verdict="Meets when the permutation test finds dependence and the lower bound reaches `min_bits`, "
    "and fails when the upper bound doesn't. "
    "The field must vary within an observation, or it is inconclusive.",
    functions=("kb.methods.information.retention",),
)
