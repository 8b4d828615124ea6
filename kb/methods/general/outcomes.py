"""Exact intervals for 0/1 outcomes: a rate, and the difference between two.

The differences are melded intervals. The unpaired one (Fay, Proschan and Brittain, 2015) leaves out 0 just
when Fisher's exact test finds a difference. The paired one (Fay and Lumbard, 2021) does so just when the
exact McNemar test does.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from scipy.special import betainc, betaincinv, ndtr

from kb.methods.general.samples import Fit, Sample
from kb.methods.intervals import Floats, named
from kb.methods.verdicts import Estimate

# A mean over a distribution is taken at these quantiles, which lie closest together in the tails.
_SCORES = np.linspace(-6, 6, 401)
_QUANTILES = ndtr(_SCORES)
_WEIGHTS = np.exp(-(_SCORES**2) / 2) / np.exp(-(_SCORES**2) / 2).sum()


class _Beta(NamedTuple):
    """All its mass is at 0 if `p` is 0, and at 1 if `q` is."""

    p: float
    q: float

    @property
    def variance(self) -> float:
        return self.p * self.q / ((self.p + self.q) ** 2 * (self.p + self.q + 1))

    def quantiles(self, shares: Floats) -> Floats:
        if not self.variance:
            return np.full(len(shares), float(self.p > 0))
        return betaincinv(self.p, self.q, shares)

    def below(self, x: Floats) -> Floats:
        return betainc(self.p, self.q, np.clip(x, 0, 1))


def rate_fit(value: float, a: Sample, b: Sample | None, paired: bool) -> Fit:
    """A suite's runs are pooled. Tasks with different rates make a count vary less, so that is safe."""
    balanced = all(np.ptp(sample.counts) == 0 for sample in (a, b) if sample)
    name = "interval" if b is None else "McNemar interval" if paired else "Fisher interval"
    name = f"exact {name}" if balanced else f"{name} for the effective number of runs"
    if b is None:
        low, first, second = _rate_low, _counts(a), _Beta(0, 0)
    elif paired:
        wins, losses = (Sample(np.maximum(x.values - y.values, 0), a.strata) for x, y in ((a, b), (b, a)))
        low, first, second = _paired_low, _counts(wins), _counts(losses)
    else:
        low, first, second = _unpaired_low, _counts(a), _counts(b)

    def fit(level: float, times: float = 1.0) -> Estimate:
        one, other = (_Beta(p * times, q * times) for p, q in (first, second))
        tail = (1 - level) / 2
        high = 1 - low(_Beta(one.q, one.p), other, tail) if b is None else -low(other, one, tail)
        return Estimate(value, low(one, other, tail), high, named(level, name))

    return fit


def _counts(sample: Sample) -> _Beta:
    """Of ones and of zeros. With tasks of unequal size, those of a plain sample that is as precise."""
    ones = float(sample.values.sum())
    if np.ptp(sample.counts) == 0:
        return _Beta(ones, len(sample) - ones)
    effective = len(sample.counts) ** 2 / float(np.sort(1 / sample.counts).sum())
    rate = sample.statistic("mean")
    return _Beta(rate * effective, (1 - rate) * effective)


def _rate_low(counts: _Beta, _: _Beta, tail: float) -> float:
    """Clopper and Pearson's, for counts that need not be whole."""
    return float(_Beta(counts.p, counts.q + 1).quantiles(np.array([tail]))[0])


@lru_cache(maxsize=4096)
def _unpaired_low(a: _Beta, b: _Beta, tail: float) -> float:
    """The low end of rate a − rate b, which is also the low end of (1 − rate b) − (1 − rate a)."""
    first, second = _Beta(a.p, a.q + 1), _Beta(b.p + 1, b.q)
    if first.variance < second.variance:
        first, second = _Beta(second.q, second.p), _Beta(first.q, first.p)
    if not first.variance:
        return -1.0
    points = second.quantiles(_QUANTILES)
    return _solve(lambda difference: first.below(difference + points), tail, -1, 1)


@lru_cache(maxsize=4096)
def _paired_low(wins: _Beta, losses: _Beta, tail: float) -> float:
    """The difference is the share of pairs that differ, times (2 × the share of wins among those − 1)."""
    differ, agree = wins.p + losses.p, max(wins.q - losses.p, 0)
    most_differ, won = _Beta(differ + 1, agree), _Beta(wins.p, losses.p + 1)
    if not wins.p:
        return -float(most_differ.quantiles(np.array([1 - tail]))[0])
    is_higher = won.below(np.array([0.5]))[0] < tail
    shares = (_Beta(differ, agree + 1) if is_higher else most_differ).quantiles(_QUANTILES)
    shares = np.maximum(shares, 1e-300)
    span = (0, 1) if is_higher else (-1, 0)
    return _solve(lambda difference: won.below((1 + difference / shares) / 2), tail, *span)


def _solve(chances: Callable[[float], Floats], tail: float, low: float, high: float) -> float:
    """Where the mean chance reaches `tail`. By halving, because scipy.optimize is slow to import."""
    for _ in range(28):
        middle = (low + high) / 2
        low, high = (middle, high) if (chances(middle) * _WEIGHTS).sum() < tail else (low, middle)
    return (low + high) / 2
