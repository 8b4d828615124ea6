"""Means and interquartile means, alone or as a difference: Student's interval on the right spread."""

import numpy as np

from kb.methods.general.samples import Fit, Sample
from kb.methods.intervals import Floats, Spread, spread_of, student


def mean_fit(value: float, a: Sample, b: Sample | None, paired: bool) -> Fit:
    if b is None:
        spread, name = spread_of(a.values, a.strata), "Student"
    elif paired:
        spread, name = spread_of(a.values - b.values, a.strata, max(a.size, b.size)), "paired Student"
    else:
        spread, name = spread_of(a.values, a.strata).minus(spread_of(b.values, b.strata)), "Welch"
    return _fit(value, spread, name, a)


def iqm_fit(value: float, a: Sample, b: Sample | None, paired: bool) -> Fit:
    """From the winsorized values: Tukey and McLaughlin (1963) for one sample, and Yuen (1974) for two."""
    if b is None:
        return _fit(value, _own_spread(a), "Tukey–McLaughlin", a)
    if not paired:
        return _fit(value, _own_spread(a).minus(_own_spread(b)), "Yuen", a)
    differences = a.trimmed.winsorized - b.trimmed.winsorized
    kept = np.minimum(a.trimmed.kept_by_stratum, b.trimmed.kept_by_stratum)
    return _fit(value, _trimmed_spread(a, differences, kept, max(a.size, b.size)), "paired Yuen", a)


def _own_spread(sample: Sample) -> Spread:
    return _trimmed_spread(sample, sample.trimmed.winsorized, sample.trimmed.kept_by_stratum, 0)


def _trimmed_spread(sample: Sample, winsorized: Floats, kept_by_stratum: Floats, size: float) -> Spread:
    n, kept = len(sample), sample.trimmed.kept
    plain, larger = spread_of(winsorized, sample.strata, size), n * (n - 1) / (kept * (kept - 1))
    return Spread(plain.variance * larger, plain.third * larger**1.5, np.maximum(kept_by_stratum - 1, 1))


def _fit(value: float, spread: Spread, name: str, a: Sample) -> Fit:
    name = f"stratified {name} interval" if a.is_suite else f"{name} interval"
    return lambda level, times=1.0: student(value, spread, level, name, times)
