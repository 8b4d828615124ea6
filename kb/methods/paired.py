"""Paired differences, one for each independent unit, such as a scene. Positive is a gain."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import bdtr

from kb.methods.bootstrap import Floats, Progress, covering, percentile_interval, resample
from kb.methods.intervals import mean_interval, named, spread_of, student
from kb.methods.rates import rate_estimate
from kb.methods.verdicts import Estimate, Verdict, verdict, worst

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


@dataclass(frozen=True)
class Requirement:
    """One part of a rule: limits on an estimate, under the names that `verdict` gives them."""

    name: str
    estimate: Estimate
    limits: Mapping[str, float]
    on_value: bool = False
    """The source's rule bounds the value itself. So the value can meet, but only the interval can fail."""

    def by_interval(self) -> Verdict:
        return self._judged(self.estimate.low, self.estimate.high)

    def by_value(self) -> Verdict:
        return self._judged(self.estimate.value, self.estimate.value)

    def outcome(self) -> Verdict:
        return "meets" if self.on_value and self.by_value() == "meets" else self.by_interval()

    def _judged(self, *ends: float | None) -> Verdict:
        # In floating point, 0.30 − 0.28 is below 0.02.
        low, high = (None if end is None else float(f"{end:.12g}") for end in ends)
        return verdict(Estimate(self.estimate.value, low, high), **self.limits)


def holds(rule: Sequence[Requirement]) -> bool | None:
    """True if the rule is shown, False if it is ruled out, and otherwise None."""
    return {"meets": True, "fails": False}.get(worst(*(part.outcome() for part in rule)))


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


def exceeds_rule(name: str, difference: Difference, least: float, min_units: int) -> list[Requirement]:
    """The mean is at least `least`, with an interval above 0."""
    if not 0 < least < np.inf:
        raise ValueError(f"the smallest difference that matters is {least}; it must be above 0")
    mean = difference.deciding(min_units)
    return [
        Requirement(name, mean, {"at_least": least}, on_value=True),
        Requirement(name, mean, {"above": 0}),
    ]


def equivalent_rule(name: str, difference: Difference, margin: float, min_units: int) -> list[Requirement]:
    if not 0 < margin < np.inf:
        raise ValueError(f"margin is {margin}; it must be above 0")
    return [Requirement(name, difference.deciding(min_units), {"above": -margin, "below": margin})]


def stable_gain_rule(
    prefix: str, difference: Difference, min_gain: float, min_not_worse: float, min_units: int
) -> list[Requirement]:
    if not 0 <= min_not_worse <= 1:
        raise ValueError(f"min_not_worse is {min_not_worse}; it must be a share from 0 to 1, such as 0.75")
    share = rate_estimate(difference.n - difference.worse, difference.n)
    if difference.n < max(min_units, 2):
        share = Estimate(share.value)
    return [
        *exceeds_rule(f"{prefix}mean", difference, min_gain, min_units),
        Requirement(f"{prefix}not_worse", share, {"at_least": min_not_worse}, on_value=True),
    ]


def equivalent(difference: Difference, margin: float, *, min_units: int = 10) -> bool | None:
    """True if the deciding interval lies within ±`margin`, False if wholly outside, and otherwise None."""
    return holds(equivalent_rule("mean", difference, margin, min_units))


def stable_gain(
    difference: Difference, min_gain: float, min_not_worse: float, *, min_units: int = 10
) -> bool | None:
    """True if the mean is at least `min_gain`, its interval is above 0, and enough units are not worse.

    False if the interval of the mean, or the exact one of the share not worse, lies below its threshold.
    None if a stable gain is neither shown nor ruled out. The source experiment used 0.02 and 0.75.
    """
    return holds(stable_gain_rule("", difference, min_gain, min_not_worse, min_units))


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
