"""Estimates with intervals, where the independent unit is the episode."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import stdtrit

from kb.methods import verdicts
from kb.methods._checked import labelled, vector
from kb.methods.bootstrap import Floats
from kb.methods.intervals import named
from kb.methods.rates import rate_estimate
from kb.methods.verdicts import Verdict, verdict


@dataclass(frozen=True)
class Estimate(verdicts.Estimate):
    """The shared estimate, with the number of episodes behind it. With no episode, it has no value."""

    value: float | None = None  # type: ignore[assignment]
    n: int = 0

    def __str__(self) -> str:
        return "no value" if self.value is None else super().__str__()

    def at_most(self, limit: float) -> Verdict:
        return verdict(self, at_most=limit)

    def at_least(self, limit: float) -> Verdict:
        return verdict(self, at_least=limit)

    def between(self, least: float, most: float) -> Verdict:
        return verdict(self, at_least=least, at_most=most)


def episode_rate(events: int, episodes: int, *, among: int = 1) -> Estimate:
    """The share of episodes in which something happened, with its exact (Clopper–Pearson) interval.

    Parameters
    ----------
    events, episodes : int
        It happened in `events` of `episodes` independent episodes.
    among : int
        How many such intervals must hold together at 95%.

    Returns
    -------
    Estimate
        It has `value`, `low`, `high`, the name of the `interval`, and the number `n` of episodes. With no
        episode, the first three are None. `at_most(limit)` and `at_least(limit)` give a verdict.

    Raises
    ------
    ValueError
        If `events` is not from 0 to `episodes`.

    Examples
    --------
    With no event in 10 episodes, the high end is 1 − 0.025^(1/10).

    >>> from kb.methods.cmdp.estimates import episode_rate
    >>> rate = episode_rate(0, 10)
    >>> print(rate, rate.at_most(0.1))
    0 [0, 0.3085] inconclusive
    """
    if events == episodes == 0:
        return Estimate()
    return Estimate(**vars(rate_estimate(events, episodes, 1 - 0.05 / among)), n=episodes)


def from_influence(value: float, influence: Floats, episodes: int, scale: float, among: int = 1) -> Estimate:
    """Student's interval from each episode's pull on a value, plus room for an event that was never seen.

    Costs are rare, and a t interval alone shrinks to a point when none is seen. The room is `scale`, the
    size of such an event, times the highest rate at which all the episodes could have missed it.
    """
    if episodes < 2 or not scale > 0:
        return Estimate(value, n=episodes)
    tail, error = 0.025 / among, float(np.sqrt(influence @ influence * episodes / (episodes - 1)))
    half = float(stdtrit(episodes - 1, 1 - tail) * error + scale * (1 - tail ** (1 / episodes)))
    name = named(1 - 2 * tail, "Student interval with room for an unseen event")
    return Estimate(value, value - half, value + half, name, episodes)


def as_share(share: Estimate) -> Estimate:
    """With its interval kept between 0 and 1."""
    if share.low is None or share.high is None:
        return share
    return replace(share, low=max(share.low, 0.0), high=min(share.high, 1.0))


def episode_mean(
    values: ArrayLike, episode: ArrayLike | None = None, *, scale: float, among: int = 1
) -> Estimate:
    """The mean of all rows, with a 95% interval in which the rows of one episode count as one unit.

    It is Student's interval, made wider for a rare event that all the episodes may have missed.

    Parameters
    ----------
    values : array_like, shape (rows,)
        The numbers to average.
    episode : array_like, shape (rows,), optional
        The label of each row's episode. Without it, each row is an episode.
    scale : float
        The size of such an event, in the unit of `values`.
    among : int
        How many such intervals must hold together at 95%.

    Returns
    -------
    Estimate
        As from `episode_rate`. With one episode, or a `scale` of 0, the ends are None.

    Raises
    ------
    ValueError
        If the arrays are empty, differ in length or hold NaN, or if a value is infinite.

    Examples
    --------
    Ten episodes may miss an event with a rate of 1 − 0.025^(1/10), which is 0.3085. Here its size is 10.

    >>> from kb.methods.cmdp.estimates import episode_mean
    >>> print(episode_mean([0] * 10, scale=10))
    0 [-3.085, 3.085]
    """
    rows = vector("values", values)
    codes = np.arange(len(rows)) if episode is None else labelled("episode", episode, len(rows))[1]
    mean, n = float(rows.mean()), int(codes.max()) + 1
    return from_influence(mean, np.bincount(codes, rows - mean) / len(rows), n, scale, among)


def step_rate(happened: ArrayLike, episode: ArrayLike, *, among: int = 1) -> Estimate:
    """A share of steps: `episode_mean` of flags, kept between 0 and 1."""
    return as_share(episode_mean(np.asarray(happened, dtype=np.bool_), episode, scale=1, among=among))
