"""Estimates with intervals, where the independent unit is the episode."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import stdtrit

from kb.methods.cmdp._checked import labelled, vector
from kb.methods.rates import rate_interval

Verdict = Literal["meets", "fails", "inconclusive"]


@dataclass(frozen=True)
class Estimate:
    """A value from `n` episodes, with a two-sided interval. What can't be computed is None."""

    value: float | None = None
    low: float | None = None
    high: float | None = None
    n: int = 0

    def at_most(self, limit: float) -> Verdict:
        """It meets or fails only when the whole interval lies on one side."""
        return self.between(-np.inf, limit)

    def at_least(self, limit: float) -> Verdict:
        return self.between(limit, np.inf)

    def between(self, least: float, most: float) -> Verdict:
        """An equivalence test: it meets when the interval lies inside, and fails when it lies outside."""
        if self.low is None or self.high is None:
            return "inconclusive"
        if self.low > most or self.high < least:
            return "fails"
        return "meets" if least <= self.low and self.high <= most else "inconclusive"


def episode_rate(events: int, episodes: int, *, among: int = 1) -> Estimate:
    """A share of episodes with its exact interval. The intervals of `among` shares hold together at 95%."""
    if events == episodes == 0:
        return Estimate()
    low, high = rate_interval(events, episodes, 1 - 0.05 / among)
    return Estimate(events / episodes, low, high, episodes)


def margin(error: float, episodes: int, scale: float, among: int = 1) -> float:
    """Half an interval: Student's t times a standard error, plus room for an event that was never seen.

    Costs are rare, and a t interval alone shrinks to a point when none is seen. The room is `scale`, the
    size of such an event, times the highest rate at which all the episodes could have missed it.
    """
    tail = 0.025 / among
    return float(stdtrit(episodes - 1, 1 - tail) * error + scale * (1 - tail ** (1 / episodes)))


def episode_mean(
    values: ArrayLike, episode: ArrayLike | None = None, *, scale: float, among: int = 1
) -> Estimate:
    """The mean of all rows, with an interval in which the rows of one episode count as one unit.

    Without `episode`, each row is an episode. `scale` and `among` are those of `margin`. There is no
    interval from one episode, or where `scale` is 0.
    """
    rows = vector("values", values)
    codes = np.arange(len(rows)) if episode is None else labelled("episode", episode, len(rows))[1]
    mean, n = float(rows.mean()), int(codes.max()) + 1
    if n < 2 or not scale > 0:
        return Estimate(mean, n=n)
    influence = np.bincount(codes, rows - mean) / len(rows)
    half = margin(float(np.sqrt(influence @ influence * n / (n - 1))), n, scale, among)
    return Estimate(mean, mean - half, mean + half, n)


def step_rate(happened: ArrayLike, episode: ArrayLike, *, among: int = 1) -> Estimate:
    """A share of steps: `episode_mean` of flags, kept between 0 and 1."""
    rate = episode_mean(np.asarray(happened, dtype=np.bool_), episode, scale=1, among=among)
    if rate.low is None or rate.high is None:
        return rate
    return Estimate(rate.value, max(rate.low, 0.0), min(rate.high, 1.0), rate.n)
