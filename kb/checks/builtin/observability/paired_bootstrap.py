"""A paired difference and its interval."""

from dataclasses import replace
from typing import TYPE_CHECKING

from kb.checks.builtin.observability._paired import PAIRED_VALUES, Paired, compare, enough_units
from kb.checks.method import Measurement, Method

if TYPE_CHECKING:
    from kb.checks.inputs import Inputs


def measure(inputs: "Inputs", params: Paired) -> Measurement:
    found, measurement = compare(inputs, params, {})
    criteria = enough_units(found.n, params)
    return replace(measurement, verdict=criteria.verdict, conditions=criteria.conditions)


METHOD = Method(
    name="paired-bootstrap",
    version=1,
    summary="The mean of paired differences, with an interval from resampling whole units.",
    params=Paired,
    values=PAIRED_VALUES,
    measure=measure,
    family="observability",
    verdict="`expect` decides, by Student's interval widened for skew and for any `rivals`. With fewer than "
    "`min_units` units, the check can fail but not meet.",
    functions=("kb.methods.paired.paired_bootstrap", "kb.methods.paired.simultaneous_intervals"),
)
