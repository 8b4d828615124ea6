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
    from kb.methods.paired import stable_gain_rule
    from kb.methods.rates import rate_estimate

    found, measured = _paired.compare(inputs, params, {"min_gain": params.min_gain})
    rule = stable_gain_rule("", found, params.min_gain, params.min_not_worse, params.min_units)
    measured = _paired.judged(measured, rule, params, inputs.descriptive)
    if measured.verdict != "meets":
        failure = "absent from these units" if inputs.descriptive else "ruled out"
        measured.reasons.append(
            f"a stable gain is {failure if measured.verdict == 'fails' else 'not shown'}: the mean is "
            f"{found.estimate} with {found.n - found.worse} of {found.n} units not worse, and it "
            f"takes {params.min_gain:g}, an interval above 0 and a share of {params.min_not_worse:g}"
        )
    share = rate_estimate(found.n - found.worse, found.n)
    return replace(
        measured,
        values={**measured.values, "not_worse": share.value},
        estimates={**measured.estimates, "not_worse": share},
    )


METHOD = Method(
    name="stable-gain",
    version=2,
    summary="Whether a paired gain is large enough, clear of 0, and shared by most units.",
    params=Params,
    values=_paired.PAIRED_VALUES | {"not_worse": "The share of units that improved or tied."},
    measure=measure,
    family="observability",
    verdict="Meets when the mean reaches `min_gain`, its interval (the simultaneous one, with `rivals`) is "
    "above 0, and `min_not_worse` of the units are not worse. Fails when the interval of the mean or of that "
    "share lies below its threshold. Otherwise it is inconclusive. The pass is weak unless both intervals "
    "reach their thresholds too, or the check is `descriptive`.",
    functions=("kb.methods.paired.stable_gain", "kb.methods.paired.paired_bootstrap"),
)
