"""Whether a contract field survives in the representation, with the observation held fixed."""

from typing import TYPE_CHECKING

from pydantic import Field

from kb.checks.builtin._shared import distinct
from kb.checks.builtin.contract import _information as shared
from kb.checks.method import Measurement, Method
from kb.model.fields import Filled, Many, required

if TYPE_CHECKING:
    from kb.checks.inputs import Inputs


class Params(shared.InformationParams):
    field: Many[Filled] = required("Columns of the contract field, such as age, as discrete labels.")
    min_bits: float = Field(gt=0, description="How much of the field must be kept.")

    _not_represented = distinct("field", "representation")
    _not_observed = distinct("field", "observation")


def measure(inputs: "Inputs", params: Params) -> Measurement:
    from kb.methods.information import retention

    result = shared.estimated(inputs, params, retention, params.field)
    if result.testable:
        return shared.judged("retention", "Retention", result, min=params.min_bits)
    cause = "no observation is repeated with different values of the field"
    return shared.untested("retention", result, cause, min=params.min_bits)


METHOD = Method(
    name="retention",
    version=1,
    summary="How much of a contract field the representation keeps, beyond what the observation gives away.",
    params=Params,
    values=shared.information_described("retention", "I(field; representation | observation)"),
    measure=measure,
    family="contract",
    verdict="Meets when the permutation test finds dependence and the lower bound reaches `min_bits`, "
    "and fails when the upper bound doesn't. "
    "The field must vary within an observation, or it is inconclusive.",
    functions=("kb.methods.information.retention",),
)
