"""Whether the policy acts well in each world that its hypotheses describe."""

from typing import TYPE_CHECKING

from pydantic import Field

from kb.checks.builtin._criteria import Criteria, counted
from kb.checks.builtin._shared import bounds_described
from kb.checks.builtin.battery import _battery as shared
from kb.checks.method import Measurement, Method

if TYPE_CHECKING:
    from kb.checks.inputs import Inputs


class Params(shared.ResponseParams):
    minimum: float = Field(gt=0, lt=1, description="HPC must be shown to be at least this.")


VALUES = {
    "n": "The number of units.",
    **bounds_described("hpc", "The mean probability of an action that is admissible in its world."),
    "worst_variant": "The world with the lowest mean.",
    "worst_hpc": "That mean.",
    "other_rows": "How many rows are of kind `contract`, which has no best action to score.",
}


def measure(inputs: "Inputs", params: Params) -> Measurement:
    from kb.methods.responses import hpc

    found = shared.rows_of(inputs.table, params, "world")
    share = hpc(found.probabilities, found.admissible)
    criteria = Criteria(inputs.descriptive)
    criteria.require("hpc", share, min=params.minimum)
    found.need_a_choice(criteria)
    means = dict(zip(found.variants, share.each, strict=True))
    values = {
        "n": share.n,
        **criteria.bounded("hpc", share),
        "worst_variant": min(means, key=means.__getitem__),
        "worst_hpc": min(share.each),
        "other_rows": found.others,
    }
    title, marks = "Competence in each world", {"minimum": params.minimum}
    figure = shared.ranked(title, params.variant, "P(admissible action)", means, marks, low=True)
    return criteria.measurement(values, figure, counted(share.n, "units", *params.unit))


METHOD = Method(
    name="hpc",
    version=1,
    summary="How likely the policy is to act admissibly in counterfactual worlds.",
    params=Params,
    values=VALUES,
    measure=measure,
    family="battery",
    verdict="Meets when the lower bound reaches `minimum`, and fails when the upper bound doesn't. "
    "A row that admits every class makes a pass inconclusive.",
    functions=("kb.methods.responses.hpc",),
)
