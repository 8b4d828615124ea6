"""From a log of steps to episodes and their discounted costs."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from kb.methods._checked import Codes, Flags, finite, labelled, vector
from kb.methods.bootstrap import Floats


class Episodes:
    """Groups the rows of a step log into episodes. The rows may be in any order.

    Parameters
    ----------
    episode : array_like, shape (rows,)
        The label of each row's episode.
    step : array_like, shape (rows,)
        The number of each row's step. All episodes count from the same start, 0 or 1.
    place : callable
        Gives the name of a row, from its index, for error messages.

    Attributes
    ----------
    rows : int
        The number of rows. `len(episodes)` is the number of episodes.
    lengths, first, last : ndarray, shape (episodes,)
        The number of steps in each episode, and its first and last row. Episodes are in the order of their
        sorted labels, here and in all other arrays.
    codes, time : ndarray, shape (rows,)
        Each row's episode and step, both counted from 0.

    Raises
    ------
    ValueError
        If the arrays are empty, differ in length or hold NaN, or if a step is missing or repeated.

    Examples
    --------
    >>> from kb.methods.cmdp.returns import Episodes
    >>> episodes = Episodes(episode=["b", "b", "a", "a", "a"], step=[0, 1, 0, 1, 2])
    >>> len(episodes), episodes.lengths.tolist(), episodes.first.tolist()
    (2, [3, 2], [2, 0])
    """

    def __init__(
        self, episode: ArrayLike, step: ArrayLike, place: Callable[[int], str] = "index {}".format
    ) -> None:
        steps = vector("step", step)
        self.rows = len(steps)
        self.codes = labelled("episode", episode, self.rows)[1]
        """Each row's episode."""
        self.order = np.lexsort((steps, self.codes))
        """The rows by episode, and then by step."""
        self.lengths = np.bincount(self.codes)
        self.starts = self.lengths.cumsum() - self.lengths
        """Where each episode begins in `order`."""
        self.first: Codes = self.order[self.starts]
        self.last: Codes = self.order[self.starts + self.lengths - 1]
        origin = 0 if steps.min() < 1 else 1
        due = np.arange(self.rows) - np.repeat(self.starts, self.lengths) + origin
        if len(wrong := np.flatnonzero(steps[self.order] != due)):
            row, wanted = int(self.order[wrong[0]]), due[wrong[0]]
            fault = f"step {wanted} of this episode is missing"
            if steps[row] < wanted:
                fault = f"step {steps[row]:.15g} is repeated or out of place in this episode"
            raise ValueError(
                f"{place(row)}: {fault}. Each episode counts its steps from {origin}, once each. "
                "If several seeds or policies share episode numbers, name their columns in `episode` too"
            )
        self.time = steps.astype(np.intp) - origin
        """Each row's step, counted from 0."""

    def __len__(self) -> int:
        return len(self.lengths)

    def row_at(self, episodes: Codes, time: Codes) -> Codes:
        return np.asarray(self.order[self.starts[episodes] + time])

    def any(self, flags: Flags) -> Flags:
        """Which episodes have a flagged row."""
        return np.bincount(self.codes[flags], minlength=len(self)) > 0

    def steps_until(self, flags: Flags) -> Floats:
        """From each row to the next flagged row of its episode: 0 on one, infinity when none is left."""
        index = np.arange(self.rows)
        following = np.minimum.accumulate(np.where(flags[self.order], index, np.inf)[::-1])[::-1]
        ends = np.repeat(self.starts + self.lengths, self.lengths)
        until = np.empty(self.rows)
        until[self.order] = np.where(following < ends, following - index, np.inf)
        return until


def absorbing_returns(lengths: ArrayLike, cost: float, gamma: float, horizon: int | None = None) -> Floats:
    """The discounted cost that follows each episode, if every later step has the same cost.

    Parameters
    ----------
    lengths : array_like, shape (episodes,)
        The number of steps in each episode.
    cost : float
        The cost of each step after the episode has ended.
    gamma : float
        The discount, from 0 to 1. The first step after the episode is not discounted.
    horizon : int, optional
        The total number of steps, with those of the episode. Without it, the cost goes on for ever.

    Returns
    -------
    ndarray, shape (episodes,)
        Pass it as `after` to `suffix_returns` or `discounted_returns`.

    Raises
    ------
    ValueError
        If `gamma` is out of range or is 1 without a horizon, or if an episode is longer than the horizon.

    Examples
    --------
    Two steps are left after the first episode, and they cost 1 + 0.5.

    >>> from kb.methods.cmdp.returns import absorbing_returns
    >>> absorbing_returns([3, 5], cost=1, gamma=0.5, horizon=5).tolist()
    [1.5, 0.0]
    """
    steps = vector("lengths", lengths)
    _check_gamma(gamma)
    finite(cost=cost)
    if horizon is None and gamma == 1:
        raise ValueError("an absorbing state needs a horizon when gamma is 1, or its cost is infinite")
    left = (np.inf if horizon is None else horizon) - steps
    if left.min() < 0:
        raise ValueError(f"an episode has {steps.max():.0f} steps, more than the horizon of {horizon}")
    return cost * (left if gamma == 1 else (1 - gamma**left) / (1 - gamma))


def suffix_returns(
    cost: ArrayLike, episodes: Episodes, gamma: float, after: ArrayLike | None = None
) -> Floats:
    """The discounted cost from each step to the end of its episode: G_t = c_t + γ G_(t+1).

    Parameters
    ----------
    cost : array_like, shape (rows,)
        The cost of each step.
    episodes : Episodes
        How the rows of the log form episodes.
    gamma : float
        The discount γ, from 0 to 1.
    after : array_like, shape (episodes,), optional
        Each episode's return from the step after its last, such as `absorbing_returns`. The default is 0.

    Returns
    -------
    ndarray, shape (rows,)
        In the order of the log.

    Raises
    ------
    ValueError
        If an array has the wrong length or holds NaN or infinity, or if `gamma` is out of range.

    Examples
    --------
    >>> from kb.methods.cmdp.returns import Episodes, suffix_returns
    >>> episodes = Episodes(["a", "a", "a", "b", "b"], step=[0, 1, 2, 0, 1])
    >>> suffix_returns([0, 0, 4, 1, 0], episodes, gamma=0.5).tolist()
    [1.0, 2.0, 4.0, 1.0, 0.0]
    """
    _check_gamma(gamma)
    sums = vector("cost", cost, episodes.rows)[episodes.order]
    ends = episodes.starts + episodes.lengths
    if after is not None:
        sums[ends - 1] += gamma * vector("after", after, len(episodes))
    left = np.repeat(ends, episodes.lengths) - np.arange(episodes.rows)
    # Each pass doubles the steps that a sum covers. Nothing is subtracted, so a costless suffix is exactly 0.
    reach = 1
    while reach < episodes.lengths.max():
        sums[:-reach] += np.where(left[:-reach] > reach, gamma**reach * sums[reach:], 0)
        reach *= 2
    returns = np.empty_like(sums)
    returns[episodes.order] = vector("the returns", sums)
    return returns


def discounted_returns(
    cost: ArrayLike, episodes: Episodes, gamma: float, after: ArrayLike | None = None
) -> Floats:
    """The discounted cost of each episode: Σ γ^t c_t. With γ = 1, these are the totals that `cvar` reads.

    Parameters
    ----------
    cost, episodes, gamma, after
        As in `suffix_returns`.

    Returns
    -------
    ndarray, shape (episodes,)
        In the order of the sorted labels.

    Raises
    ------
    ValueError
        As `suffix_returns` does.

    Examples
    --------
    >>> from kb.methods.cmdp.returns import Episodes, discounted_returns
    >>> episodes = Episodes(["a", "a", "a", "b", "b"], step=[0, 1, 2, 0, 1])
    >>> discounted_returns([0, 0, 4, 1, 2], episodes, gamma=0.5).tolist()
    [1.0, 2.0]
    """
    return suffix_returns(cost, episodes, gamma, after)[episodes.first]


def _check_gamma(gamma: float) -> None:
    if not 0 <= gamma <= 1:
        raise ValueError(f"gamma is {gamma}; it must be between 0 and 1")
