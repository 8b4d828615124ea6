"""The mean and the median of paired differences, with their intervals."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import bdtr

from kb.methods.bootstrap import Floats, Progress, covering, percentile_interval, resample
from kb.methods.intervals import mean_interval, named, spread_of, student
from kb.methods.verdicts import Estimate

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
    estimate: Estimate
    """The mean with the interval that decides. `ci_low` and `ci_high` cover too little on few units."""

    def values(self) -> dict[str, float | None]:
        return {name: value for name, value in vars(self).items() if name != "estimate"}

    def deciding(self, min_units: int) -> Estimate:
        return self.estimate if self.n >= min_units else Estimate(self.mean)


def difference_estimate(differences: ArrayLike, level: float = 0.95) -> Estimate:
    """The mean difference, with the interval that decides. Equal differences give no interval."""
    values = _checked(differences, 1, None)
    mean = float(values.mean())
    if np.abs(values).max() <= TIE or not np.ptp(values):
        return Estimate(mean)
    if np.isin(values, (-1, 0, 1)).all():
        # Wins and losses are no rate, since an unseen loss is possible. Bonett and Price add one of each.
        padded = np.append(values, (-1, 1))
        spread = spread_of(padded, np.zeros(len(padded), np.intp))._replace(third=np.zeros(1))
        found = covering(student(float(padded.mean()), spread, level, ""), mean, mean)
        return replace(
            found, value=mean, interval=named(level, "Student interval with a win and a loss added")
        )
    return mean_interval(values, level)


def median_estimate(differences: ArrayLike, level: float = 0.95) -> Estimate:
    """The median, between the order statistics that the sign test gives. At 95% it takes six units."""
    ranked = np.sort(_checked(differences, 1, None))
    n, median = len(ranked), float(np.median(ranked))
    if not (rank := int((bdtr(np.arange(n // 2), n, 0.5) <= (1 - level) / 2).sum())):
        return Estimate(median)
    return Estimate(median, float(ranked[rank - 1]), float(ranked[-rank]), named(level, "sign-test interval"))


def paired_bootstrap(
    differences: ArrayLike,
    units: Sequence[object] | None = None,
    *,
    resamples: int = 10_000,
    seed: int = 0,
    progress: Progress | None = None,
) -> Difference:
    """The mean of paired differences, its 95% bootstrap interval, and how much it depends on a few units.

    Parameters
    ----------
    differences : array_like, shape (n,)
        One difference for each independent unit. A positive one is a gain.
    units : sequence, optional
        The ID of each unit. The differences are sorted by ID as text, so the order of rows doesn't matter.
    resamples, seed : int
        How many resamples the bootstrap draws, and the seed of its random numbers.
    progress : callable, optional
        Called as `progress(done, total)` during the work.

    Returns
    -------
    Difference
        - `n`, `mean`, `median`: those of the differences.
        - `ci_low`, `ci_high`: the percentile interval. It is too narrow for few units, and None for one.
        - `estimate`: the mean as `value`, with the wider interval that decides, from `low` to `high`.
        - `improved`, `tied`, `worse`: counts of units. A difference within ±1e-8 is a tie.
        - `loso_min`, `loso_max`: the lowest and highest mean when one unit is left out. None for one unit.
        - `top1`, `top3`: the share of all gains that the best one or three units give. None without a gain.

    Raises
    ------
    ValueError
        If `differences` is empty or holds NaN or infinity, or if `units` has the wrong length or repeats an
        ID.

    Examples
    --------
    >>> from kb.methods.paired import paired_bootstrap
    >>> result = paired_bootstrap([3, 1, 0, -1, 2])
    >>> result.mean, result.improved, result.tied, result.worse
    (1.0, 3, 1, 1)

    Without the best unit, the mean is 2/4. That unit gives 3 of the total gain of 6.

    >>> result.loso_min, result.top1
    (0.5, 0.5)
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
        estimate=covering(difference_estimate(values), low, high),
    )


def simultaneous_intervals(
    differences: ArrayLike,
    units: Sequence[object] | None = None,
    *,
    resamples: int = 10_000,
    seed: int = 0,
    progress: Progress | None = None,
) -> list[tuple[float, float] | None]:
    """Intervals for the mean gains of several variants, which all hold together 95% of the time.

    So you may pick the best variant afterwards. Each interval is the mean ± c standard errors. The factor c
    is the 95th percentile of the largest t statistic in a resample (bootstrap max-t).

    Parameters
    ----------
    differences : array_like, shape (units, variants)
        The gain of each variant on each independent unit.
    units, resamples, seed, progress
        As in `paired_bootstrap`.

    Returns
    -------
    list of (float, float) or None
        The low and high end for each variant. All are None if too few units differ to give a finite c.

    Raises
    ------
    ValueError
        As `paired_bootstrap` does.

    Examples
    --------
    The first variant gains 1 to 20. The second gains 0 on average.

    >>> from kb.methods.paired import simultaneous_intervals
    >>> first, second = simultaneous_intervals([[gain, gain - 10.5] for gain in range(1, 21)])
    >>> 0 < first[0] < 10.5 < first[1], second[0] < 0 < second[1]
    (True, True)
    """
    columns = np.ascontiguousarray(_checked(differences, 2, units).T)
    n = columns.shape[1]
    if n < 2:
        return [None] * len(columns)
    # A constant column has no sampling error to studentise.
    varying = [column - column.mean() for column in columns if np.ptp(column) > TIE]

    def largest(rows: NDArray[np.int64]) -> Floats:
        most = np.zeros(len(rows))
        for column in varying:
            drawn = column[rows]
            spread = drawn.std(axis=1, ddof=1)
            t = np.full(len(rows), np.inf)
            np.divide(np.abs(drawn.mean(axis=1)), spread, out=t, where=spread > 1e-12 * np.ptp(column))
            most = np.maximum(most, t)
        return most

    # The √n of a standard error cancels between this ratio and the half-width.
    reach = np.quantile(resample(largest, n, resamples, seed, progress), 0.95, method="higher")
    if np.isinf(reach):
        return [None] * len(columns)
    halves = reach * columns.std(axis=1, ddof=1)
    return [(float(m - h), float(m + h)) for m, h in zip(columns.mean(axis=1), halves, strict=True)]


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
