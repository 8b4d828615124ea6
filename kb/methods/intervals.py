"""Intervals that keep their level on few or skewed units. Every method decides by these."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import ndtri, rel_entr, stdtrit

from kb.methods.rates import rate_interval
from kb.methods.verdicts import Estimate

Floats = NDArray[np.float64]
Codes = NDArray[np.intp]

ROUNDING = 1e-12
"""A spread below this share of the values' size comes from floating point, not from the data."""


class Spread(NamedTuple):
    """What each of some independent groups adds to the error of an estimate."""

    variance: Floats
    third: Floats
    """The third cumulant, which gives the skew."""
    freedom: Floats

    def minus(self, other: "Spread") -> "Spread":
        """That of the difference between two independent estimates."""
        negated = other._replace(third=-other.third)
        return Spread(*(np.concatenate(pair) for pair in zip(self, negated, strict=True)))


def mean_interval(values: ArrayLike, level: float = 0.95) -> Estimate:
    """The mean of independent units. Exact for 0/1 values, and otherwise never narrower than Student's.

    One unit gives no interval. Nor do equal values other than 0 and 1: they can't show how far the next
    may lie. Raises ValueError unless `values` is a flat list of at least one finite number.

    >>> print(mean_interval([4.0, 5.0, 6.0]))
    5 [2.516, 7.484]
    """
    x = np.asarray(values, dtype=np.float64)
    if x.ndim != 1 or not len(x) or not np.isfinite(x).all():
        raise ValueError("a mean needs a flat list of finite numbers, with at least one")
    if not 0 < level < 1:
        raise ValueError("the level must lie between 0 and 1")
    mean = float(np.sort(x).mean())
    if len(x) < 2:
        return Estimate(mean)
    if is_rate(x):
        return Estimate(mean, *rate_interval(int(x.sum()), len(x), level), named(level, "exact interval"))
    return student(mean, spread_of(x, np.zeros(len(x), np.intp)), level, "Student interval")


def hoeffding_share(mean: float, units: float) -> Estimate:
    """Hoeffding's (1963) bounds in their relative-entropy form, which hold for any number of units."""
    low, high = 1 - _hoeffding_upper(1 - mean, units), _hoeffding_upper(mean, units)
    return Estimate(mean, low, high, "one-sided 95% Hoeffding bounds")


def _hoeffding_upper(mean: float, units: float) -> float:
    """The largest q with units·KL(mean ‖ q) ≤ ln 20."""
    from scipy.optimize import brentq

    def excess(q: float) -> float:
        return float(units * (rel_entr(mean, q) + rel_entr(1 - mean, 1 - q))) - math.log(20)

    top = math.nextafter(1, 0)  # The divergence is infinite at 1.
    return float(brentq(excess, mean, top, xtol=1e-15)) if mean < top and excess(top) > 0 else 1.0


def is_rate(values: Floats) -> bool:
    return bool(((values == 0) | (values == 1)).all())


def named(level: float, interval: str) -> str:
    missed = float(f"{100 * (1 - level):.2g}")
    return f"{100 - missed:.10g}% {interval}"


def group_means(values: Floats, groups: Codes) -> Floats:
    """Summed in order of size, so that not even the last digit depends on the order of the rows."""
    order = np.argsort(values)
    return np.bincount(groups[order], values[order]) / np.bincount(groups)


def spread_of(values: Floats, groups: Codes, size: float = 0.0) -> Spread:
    """That of the mean of the groups' means. Each group needs two values.

    `size` is that of the numbers from which the values were worked out, for telling rounding from spread.
    """
    order = np.argsort(values)
    values, groups = values[order], groups[order]
    n = np.bincount(groups).astype(np.float64)
    # Sums of many equal values drift, so each group is first measured from one of its own values.
    origins = np.empty(len(n))
    origins[groups] = values
    errors = values - origins[groups]
    if np.abs(errors).max() <= ROUNDING * max(size, -values[0], values[-1]):
        return Spread(np.zeros(len(n)), np.zeros(len(n)), n - 1)
    errors = (errors - (np.bincount(groups, errors) / n)[groups]) / len(n)
    with np.errstate(over="ignore", invalid="ignore"):
        squares = errors * errors
        third = np.bincount(groups, squares * errors) / (n * (n - 1) * np.maximum(n - 2, 1))
    return Spread(np.bincount(groups, squares) / (n * (n - 1)), third, n - 1)


def student(value: float, spread: Spread, level: float, name: str, times: float = 1.0) -> Estimate:
    """Student's interval, or Welch's for several groups, made longer on the side of the skew.

    `times` gives the interval that so many times the units would have, with the same spread.
    """
    variance = spread.variance.sum()
    if not 0 < variance < np.inf or not np.isfinite(spread.third).all():
        return Estimate(value)
    shares = spread.variance / variance
    skews = spread.third / np.maximum(spread.variance**1.5, 1e-300) / np.sqrt(times)
    t = stdtrit(_freedom(shares, (spread.freedom + 1) * times - 1), (1 + level) / 2)
    error, widening = np.sqrt(variance / times), _widening(shares, skews, level)
    low, high = value - error * (t + max(-widening, 0)), value + error * (t + max(widening, 0))
    return Estimate(value, float(low), float(high), named(level, f"{name}, widened for skew"))


def _freedom(shares: Floats, freedoms: Floats) -> float:
    """Satterthwaite's degrees of freedom, lowered where they give too many false wins.

    They are too high when a small, noisy group looks steady by chance. For two groups a cap mends that, and
    changes nothing if they are of one size. A suite's are moved part of the way to the fewest of any task.
    """
    satterthwaite, fewest = float(1 / (shares**2 / freedoms).sum()), float(freedoms.min())
    if len(shares) > 2:
        return math.cbrt(satterthwaite**2 * fewest)
    return min(satterthwaite, fewest * (1 + fewest / float(freedoms.max())))


def _widening(shares: Floats, skews: Floats, level: float) -> float:
    """In standard errors, with the sign of the side to which the estimate is skewed.

    The Edgeworth expansion of t gives skew × (2z² + 1)/6. That is too little at 10 units, because the
    samples that mislead are those that missed the tail. So each group's skew is cubed: a slight one, which
    normal data shows by chance, costs little power, and a clear one counts for more. The factor and the cap
    were chosen by simulation, and tools/experiments/general_errors.py measures what they give.
    """
    z = float(ndtri((1 + level) / 2))
    return float((shares**1.5 * np.clip(24 * skews**3, -2, 2)).sum()) * (2 * z**2 + 1) / 6
