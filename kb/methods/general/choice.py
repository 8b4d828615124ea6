"""Which interval the data gets, or why it gets none."""

from kb.methods.general.claims import Statistic
from kb.methods.general.means import iqm_fit, mean_fit
from kb.methods.general.medians import fewest_units, median_fit, suite_median_fit
from kb.methods.general.outcomes import rate_fit
from kb.methods.general.samples import Fit, Sample
from kb.methods.intervals import ROUNDING, spread_of
from kb.methods.verdicts import Estimate


def fit_of(statistic: Statistic, a: Sample, b: Sample | None = None, *, paired: bool = True) -> Fit:
    """For the statistic of `a`, or for that minus the statistic of `b`."""
    value = a.statistic(statistic)
    if b:
        other = b.statistic(statistic)
        value = 0.0 if abs(value - other) <= ROUNDING * abs(value) else value - other
    if _fewest_in_a_stratum(a, b) < 2:
        return _without_interval(value)
    if statistic == "mean":
        are_outcomes = a.is_rate and (b is None or b.is_rate)
        return (rate_fit if are_outcomes else mean_fit)(value, a, b, paired)
    if not _has_spread(a, b, paired):
        return _without_interval(value)
    if statistic == "iqm":
        return iqm_fit(value, a, b, paired)
    return (suite_median_fit if a.is_suite else median_fit)(value, a, b, paired)


def why_no_interval(
    statistic: Statistic, a: Sample, b: Sample | None, level: float
) -> tuple[str, int | None]:
    """The cause, and the number of units that would give an interval, where that is known."""
    fewest = _fewest_in_a_stratum(a, b)
    if statistic == "median" and not a.is_suite and fewest < fewest_units(level):
        return f"a median has no interval with fewer than {fewest_units(level)} units", fewest_units(level)
    if fewest < 2:
        return (
            "a stratum with one run gives no interval" if a.is_suite else "one unit gives no interval"
        ), None
    return "there is no spread, and so no interval", None


def _fewest_in_a_stratum(a: Sample, b: Sample | None) -> int:
    return min(int(sample.counts.min()) for sample in (a, b) if sample)


def _has_spread(a: Sample, b: Sample | None, paired: bool) -> bool:
    if b and paired:
        return bool(spread_of(a.values - b.values, a.strata, max(a.size, b.size)).variance.any())
    return any(spread_of(sample.values, sample.strata).variance.any() for sample in (a, b) if sample)


def _without_interval(value: float) -> Fit:
    return lambda level, times=1.0: Estimate(value)
