"""A gain that is large enough, clear of 0, and spread over the units."""

from dataclasses import replace
from typing import TYPE_CHECKING

from kb.checks.builtin.observability import _paired
from kb.checks.method import Measurement, Method

if TYPE_CHECKING:
    from kb.checks.inputs import Inputs


class Params(_paired.Paired):
    min_gain: _paired.MinGain
    min_not_worse: _paired.MinNotWorse


def measure(inputs: "Inputs", params: Params) -> Measurement:
    from kb.methods.paired import stable_gain

    found, values, reasons, figure = _paired.compare(inputs, params, {"min_gain": params.min_gain})
    if params.rivals:
        found = replace(found, ci_low=values["simultaneous_low"], ci_high=values["simultaneous_high"])
    stable = stable_gain(found, params.min_gain, params.min_not_worse, min_units=params.min_units)
    values["not_worse"] = (found.n - found.worse) / found.n
    if not stable:
        reasons.append(
            f"a stable gain is {'not shown' if stable is None else 'ruled out'}: the mean is "
            f"{_paired.in_words(found)} with {found.n - found.worse} of {found.n} units not worse, and it "
            f"takes {params.min_gain:g}, an interval above 0 and a share of {params.min_not_worse:g}"
        )
    return Measurement(values, _paired.VERDICTS[stable], reasons, figure)


METHOD = Method(
    name="stable-gain",
    version=1,
    summary="Whether a paired gain is large enough, clear of 0, and shared by most units.",
    params=Params,
    values=_paired.PAIRED_VALUES | {"not_worse": "The share of units that improved or tied."},
    measure=measure,
    family=_paired.FAMILY,
    verdict="Meets when the mean reaches `min_gain`, its interval (the simultaneous one, with `rivals`) is "
    "above 0, and `min_not_worse` of the units are not worse. Fails when the interval of the mean or of that "
    "share lies below its threshold. Otherwise it is inconclusive.",
    functions=("kb.methods.paired.stable_gain", "kb.methods.paired.paired_bootstrap"),
)
