"""Paired differences, one for each independent unit, such as a scene. Positive is a gain."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from kb.methods.bootstrap import Floats, Progress, percentile_interval, resample
from kb.methods.rates import rate_interval

TIE = 1e-8
"""A difference no larger than this counts as none."""


@dataclass(frozen=True)
class Difference:
    """The interval and the leave-one-out means are None for one unit, and the shares without a gain."""

    n: int
    mean: float
    median: float
    ci_low: float | None
    ci_high: float | None
    improved: int
    tied: int
    worse: int
    loso_min: float | None
    loso_max: float | None
    top1: float | None
    top3: float | None


def paired_bootstrap(
    differences: ArrayLike,
    units: Sequence[object] | None = None,
    *,
    resamples: int = 10_000,
    seed: int = 0,
    progress: Progress | None = None,
) -> Difference:
    """The mean difference, its 95% percentile interval, and how far it rests on a few units.

    Given `units`, the differences are first sorted by those IDs as text, so row order doesn't matter.
    """
    values = _checked(differences, 1, units)
    n, total = len(values), values.sum()
    low = high = None
    if n > 1:
        means = resample(lambda rows: values[rows].mean(axis=1), n, resamples, seed, progress)
        low, high = percentile_interval(means)
    gains = np.sort(values[values > 0])[::-1]
    improved, worse = int((values > TIE).sum()), int((values < -TIE).sum())
    return Difference(
        n=n,
        mean=float(values.mean()),
        median=float(np.median(values)),
        ci_low=low,
        ci_high=high,
        improved=improved,
        tied=n - improved - worse,
        worse=worse,
        loso_min=float((total - values.max()) / (n - 1)) if n > 1 else None,
        loso_max=float((total - values.min()) / (n - 1)) if n > 1 else None,
        top1=float(gains[0] / gains.sum()) if improved else None,
        top3=float(gains[:3].sum() / gains.sum()) if improved else None,
    )


def simultaneous_intervals(
    differences: ArrayLike,
    units: Sequence[object] | None = None,
    *,
    resamples: int = 10_000,
    seed: int = 0,
    progress: Progress | None = None,
) -> list[tuple[float, float] | None]:
    """Intervals that hold all the means at once 95% of the time, so the best may be picked afterwards.

    `differences` has a row for each unit and a column for each variant. Each interval is the mean ± c
    standard errors, with c the 95th percentile of the largest studentised deviation in a resample
    (bootstrap max-t). All are None when so few units differ that c is unbounded.
    """
    columns = np.ascontiguousarray(_checked(differences, 2, units).T)
    n = columns.shape[1]
    if n < 2:
        return [None] * len(columns)
    # A constant column has no sampling error to studentise.
    varying = [column - column.mean() for column in columns if np.ptp(column) > TIE]

    def largest(rows: NDArray[np.int64]) -> Floats:
        worst = np.zeros(len(rows))
        for column in varying:
            drawn = column[rows]
            spread = drawn.std(axis=1, ddof=1)
            t = np.full(len(rows), np.inf)
            np.divide(np.abs(drawn.mean(axis=1)), spread, out=t, where=spread > 1e-12 * np.ptp(column))
            worst = np.maximum(worst, t)
        return worst

    # The √n of a standard error cancels between this ratio and the half-width.
    reach = np.quantile(resample(largest, n, resamples, seed, progress), 0.95, method="higher")
    if np.isinf(reach):
        return [None] * len(columns)
    halves = reach * columns.std(axis=1, ddof=1)
    return [(float(m - h), float(m + h)) for m, h in zip(columns.mean(axis=1), halves, strict=True)]


def exceeds(difference: Difference, least: float, *, min_units: int = 10) -> bool | None:
    """True if the mean is at least `least` with an interval above 0.

    False if the interval lies below `least`. None if neither is shown, or the units are too few to tell.
    """
    if not 0 < least < np.inf:
        raise ValueError(f"the smallest difference that matters is {least}; it must be above 0")
    if difference.ci_low is None or difference.ci_high is None or difference.n < min_units:
        return None
    least *= 1 - 1e-12  # In floating point, 0.30 − 0.28 is below 0.02.
    if difference.ci_high < least:
        return False
    return True if difference.mean >= least and difference.ci_low > TIE else None


def equivalent(difference: Difference, margin: float, *, min_units: int = 10) -> bool | None:
    """True if the interval lies within ±`margin`, False if wholly outside, and otherwise None."""
    if not 0 < margin < np.inf:
        raise ValueError(f"margin is {margin}; it must be above 0")
    if difference.ci_low is None or difference.ci_high is None or difference.n < min_units:
        return None
    if difference.ci_low > margin or difference.ci_high < -margin:
        return False
    return True if -margin < difference.ci_low and difference.ci_high < margin else None


def stable_gain(
    difference: Difference, min_gain: float, min_not_worse: float, *, min_units: int = 10
) -> bool | None:
    """True if the mean is at least `min_gain`, its interval is above 0, and enough units are not worse.

    False if the interval of the mean, or the exact one of the share not worse, lies below its threshold.
    None if a stable gain is neither shown nor ruled out. The source experiment used 0.02 and 0.75.
    """
    if not 0 <= min_not_worse <= 1:
        raise ValueError(f"min_not_worse is {min_not_worse}; it must be a share from 0 to 1, such as 0.75")
    large = exceeds(difference, min_gain, min_units=min_units)
    if difference.n < max(min_units, 2):
        return None
    not_worse = difference.n - difference.worse
    if large is False or rate_interval(not_worse, difference.n)[1] < min_not_worse:
        return False
    return True if large and not_worse / difference.n >= min_not_worse else None


def _checked(differences: ArrayLike, ndim: int, units: Sequence[object] | None) -> Floats:
    values = np.asarray(differences, dtype=np.float64)
    if values.ndim != ndim or not values.size or not (np.abs(values) < 1e100).all():
        shape = "list" if ndim == 1 else "units × variants table"
        raise ValueError(f"differences must be a non-empty {shape} of finite numbers, below 1e100 in size")
    if units is None:
        return values
    names = [str(unit) for unit in units]
    if not len(values) == len(names) == len(set(names)):
        raise ValueError("`units` must hold one ID for each difference, and no ID twice")
    return values[sorted(range(len(names)), key=names.__getitem__)]
