"""L_projection: whether the representation is enough to answer the contract's query."""

from typing import TYPE_CHECKING, Self

from pydantic import Field, model_validator

from kb.checks.builtin._shared import require_distinct
from kb.checks.builtin.contract import _information as shared
from kb.checks.method import Measurement, Method
from kb.model.fields import Filled, Many, required

if TYPE_CHECKING:
    from kb.checks.inputs import Inputs


class Params(shared.InformationParams):
    target: Many[Filled] = required(
        "Columns of the right answer to the contract's query, as discrete labels."
    )
    state: Many[Filled] = required("Columns of the structured state before encoding, as discrete labels.")
    max_bits: float = Field(gt=0, description="The largest loss that counts as none.")

    @model_validator(mode="after")
    def _not_circular(self) -> Self:
        require_distinct(*self.target, *self.representation)
        require_distinct(*self.target, *self.observation)
        if {name.casefold() for name in self.state} <= {name.casefold() for name in self.representation}:
            raise ValueError("`representation` holds all of `state`, which settles the result in advance")
        return self


def measure(inputs: "Inputs", params: Params) -> Measurement:
    from kb.methods.information import projection_loss

    result = shared.estimated(inputs, params, projection_loss, params.target, params.state)
    if result.testable and result.unrepeated < result.n:
        return shared.judged("l_projection", "L_projection", result, max=params.max_bits)
    cause = (
        "no representation is repeated within an observation. Repeat the draws, or use coarser labels"
        if result.testable
        else "no observation is repeated with different states and targets"
    )
    return shared.untested("l_projection", result, cause, max=params.max_bits)


METHOD = Method(
    name="projection-loss",
    version=1,
    summary="L_projection: what the state says about the right answer and the representation doesn't.",
    params=Params,
    values=shared.information_described("l_projection", "I(target; state | representation, observation)"),
    measure=measure,
    family="contract",
    verdict="Meets when the upper bound is within `max_bits`, and fails when the lower bound is above it. "
    "It is inconclusive unless observations are repeated, with different states and targets.",
    functions=("kb.methods.information.projection_loss",),
)
