"""Whether responses to a changed state stay within what the contract permits."""

from typing import TYPE_CHECKING

from kb.checks.builtin._criteria import counted
from kb.checks.builtin._shared import bounds_described
from kb.checks.builtin.battery import _battery as shared
from kb.checks.method import Measurement, Method

if TYPE_CHECKING:
    from kb.checks.inputs import Inputs


VALUES = {
    "n": "The number of units.",
    **bounds_described("e_contract", "The share of responses over `epsilon` from the permitted set."),
    "worst_variant": "The intervention with the highest rate of violations, if there are any.",
    "worst_rate": "The highest rate of any one intervention.",
    "other_rows": "How many rows are of kind `world`, which this method doesn't score.",
}


def measure(inputs: "Inputs", params: shared.ComplianceParams) -> Measurement:
    from kb.methods.responses import e_contract

    found = shared.rows_of(inputs.table, params, "contract")
    share = e_contract(found.probabilities, found.admissible, params.epsilon)
    criteria = shared.compliance(found, share, params.max_rate, inputs.descriptive)
    rates = dict(zip(found.variants, share.each, strict=True))
    values = {
        "n": share.n,
        **criteria.bounded("e_contract", share),
        "worst_variant": max(rates, key=rates.__getitem__) if share.mean else None,
        "worst_rate": max(share.each),
        "other_rows": found.others,
    }
    title, marks = "Responses outside the permitted set", {"max_rate": params.max_rate}
    figure = shared.ranked(title, params.variant, "rate of violations", rates, marks, low=False)
    return criteria.measurement(values, figure, counted(share.n, "units", *params.unit))


METHOD = Method(
    name="e-contract",
    version=1,
    summary="How often a change to the state alone draws a response that the contract doesn't permit.",
    params=shared.ComplianceParams,
    values=VALUES,
    measure=measure,
    family="battery",
    verdict="Meets when the upper bound, and each intervention's own rate, are under `max_rate`. Fails when "
    "the lower bound isn't. A row that permits every class makes a pass inconclusive.",
    functions=("kb.methods.responses.e_contract",),
)
