"""A paired difference and its interval."""

from typing import TYPE_CHECKING

from kb.checks.builtin.observability._paired import FAMILY, PAIRED_VALUES, Paired, compare
from kb.checks.method import Measurement, Method

if TYPE_CHECKING:
    from kb.checks.inputs import Inputs


def measure(inputs: "Inputs", params: Paired) -> Measurement:
    found, values, reasons, figure = compare(inputs, params, {})
    if params.rivals:
        reasons.append("ci_low and ci_high ignore the choice among rivals; the simultaneous interval doesn't")
    return Measurement(values, "inconclusive" if found.n < params.min_units else None, reasons, figure)


METHOD = Method(
    name="paired-bootstrap",
    version=1,
    summary="The mean of paired differences, with an interval from resampling whole units.",
    params=Paired,
    values=PAIRED_VALUES,
    measure=measure,
    family=FAMILY,
    verdict="`expect` decides. With fewer than `min_units` units, the check can fail but not meet.",
    functions=("kb.methods.paired.paired_bootstrap", "kb.methods.paired.simultaneous_intervals"),
)
