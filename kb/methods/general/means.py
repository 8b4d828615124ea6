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
        spread, name = _apart(a, spread_of(a.values, a.strata), b, spread_of(b.values, b.strata)), "Welch"
    return _fit(value, spread, name, a)


def iqm_fit(value: float, a: Sample, b: Sample | None, paired: bool) -> Fit:
    """From the winsorized values: Tukey and McLaughlin (1963) for one sample, and Yuen (1974) for two."""
    ours = a.trimmed.winsorized
    if b is None:
        spread, name = _trimmed_spread(a, ours), "Tukey–McLaughlin"
    elif paired:
        spread, name = _trimmed_spread(a, ours - b.trimmed.winsorized, max(a.size, b.size)), "paired Yuen"
    else:
        spread, name = (
            _apart(a, _trimmed_spread(a, ours), b, _trimmed_spread(b, b.trimmed.winsorized)),
            "Yuen",
        )
    return _fit(value, spread, name, a)


def _apart(a: Sample, ours: Spread, b: Sample, theirs: Spread) -> Spread:
    """Three runs that all reach the top score don't show that a system never varies.

    So a side with no spread is taken to vary as much as the other. That adds no degrees of freedom, because
    the variance is still measured on one side only.
    """
    if not ours.variance.any():
        return Spread(theirs.variance * (1 + b.counts / a.counts), -theirs.third, theirs.freedom)
    if not theirs.variance.any():
        return ours._replace(variance=ours.variance * (1 + a.counts / b.counts))
    return ours.minus(theirs)


def _trimmed_spread(sample: Sample, winsorized: Floats, size: float = 0.0) -> Spread:
    n, kept = len(sample), sample.trimmed.kept
    plain, larger = spread_of(winsorized, sample.strata, size), n * (n - 1) / (kept * (kept - 1))
    if kept < n:
        # Yuen's variance is a little small on few units. In simulation, this brings the level back to 95%.
        larger *= (kept + 1) / kept
    return Spread(plain.variance * larger, plain.third * larger**1.5, np.minimum(plain.freedom, kept - 1))


def _fit(value: float, spread: Spread, name: str, a: Sample) -> Fit:
    name = f"stratified {name} interval" if a.is_suite else f"{name} interval"
    return lambda level, times=1.0: student(value, spread, level, name, times)
