"""C: how alike collectors are on one task. Lower is more consistent in all three measures."""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from typing import Literal, get_args

import numpy as np
from numpy.typing import ArrayLike, NDArray

from kb.methods._checked import matrix

Direction = Literal["pairwise", "collector-to-others", "others-to-collector"]

_MAX_CELLS = 1 << 23


def action_kl(
    actions: ArrayLike, collectors: ArrayLike, *, direction: Direction, bins: int, smoothing: float
) -> float | None:
    """How much the actions of collectors differ on one task: their mean KL divergence, in nats.

    Parameters
    ----------
    actions : array_like, shape (steps, dimensions) or (steps,)
        The action at each step. The result is the mean over the dimensions.
    collectors : array_like, shape (steps,)
        Who collected each step.
    direction : {"pairwise", "collector-to-others", "others-to-collector"}
        "pairwise" is the mean over ordered pairs. The other two compare each collector with all the others
        together.
    bins : int
        Each dimension is cut by rank into at most this many bins, so units and outliers don't matter.
    smoothing : float
        Added to the count of each bin. It must be above 0.

    Returns
    -------
    float or None
        None if there is only one collector.

    Raises
    ------
    ValueError
        If the lengths differ, an action isn't finite, an option is out of range, or collectors × bins is over
        2²³.

    Examples
    --------
    After smoothing, the distributions are (3/4, 1/4) and (1/4, 3/4). Their divergence is ln(3)/2.

    >>> from kb.methods.utility.consistency import action_kl
    >>> kl = action_kl([0, 0, 1, 1], ["a", "a", "b", "b"], direction="pairwise", bins=2, smoothing=1)
    >>> round(kl, 4)
    0.5493
    """
    steps = matrix("actions", actions)
    names, who = np.unique(np.asarray(collectors), return_inverse=True)
    if who.shape != steps.shape[:1]:
        raise ValueError("give one collector for each row of actions")
    if direction not in get_args(Direction) or bins < 2 or not 0 < smoothing < np.inf:
        raise ValueError(f"KL needs two bins or more, smoothing above 0, and one of {get_args(Direction)}")
    if len(names) * bins > _MAX_CELLS:
        raise ValueError(f"{len(names)} collectors × {bins} bins is over {_MAX_CELLS}. Use fewer bins")
    if len(names) < 2:
        return None
    divergences = []
    for column in steps.T:
        _, value, ties = np.unique(column, return_inverse=True, return_counts=True)
        used, bin_of = np.unique((2 * ties.cumsum() - ties) * bins // (2 * len(column)), return_inverse=True)
        counts = np.bincount(who * len(used) + bin_of[value], minlength=len(names) * len(used))
        divergences.append(_mean_kl(counts.reshape(len(names), -1), direction, smoothing))
    return max(0.0, float(np.mean(divergences)))


def duration_cv(durations: ArrayLike) -> float | None:
    """How much the durations of one task vary: their sample standard deviation over their mean.

    Parameters
    ----------
    durations : array_like, shape (trajectories,)
        In any one unit.

    Returns
    -------
    float or None
        None if there is only one trajectory.

    Raises
    ------
    ValueError
        If there is no duration, or one is not a finite number above 0.

    Examples
    --------
    >>> from kb.methods.utility.consistency import duration_cv
    >>> duration_cv([8, 10, 12])
    0.2
    """
    values = matrix("durations", durations)
    if values.shape[1] != 1 or (values <= 0).any():
        raise ValueError("give one positive duration for each trajectory")
    return float(values.std(ddof=1) / values.mean()) if len(values) > 1 else None


def viewpoint_variance(viewpoints: ArrayLike) -> float | None:
    """How much the camera's viewpoint varies: the sum of the sample variances of its coordinates.

    Parameters
    ----------
    viewpoints : array_like, shape (trajectories, coordinates) or (trajectories,)
        Positions or direction vectors. Don't give angles: as plain numbers, 359° and 1° lie far apart.

    Returns
    -------
    float or None
        In the square of the coordinates' unit. None if there is only one trajectory.

    Raises
    ------
    ValueError
        If there is no viewpoint, or a number isn't finite.

    Examples
    --------
    The two variances are 1 and 4.

    >>> from kb.methods.utility.consistency import viewpoint_variance
    >>> viewpoint_variance([[0, 0], [1, 2], [2, 4]])
    5.0
    """
    values = matrix("viewpoints", viewpoints)
    return float(values.var(axis=0, ddof=1).sum()) if len(values) > 1 else None


def top_collector(collectors: Iterable[str]) -> tuple[str, Fraction]:
    """Who collected the most trajectories, and their share. Above 1/2, a report must warn.

    Parameters
    ----------
    collectors : iterable of str
        Who collected each trajectory.

    Returns
    -------
    (str, Fraction)
        The name and the share. In a tie, it is the name that sorts first.

    Raises
    ------
    ValueError
        If there is no trajectory.

    Examples
    --------
    >>> from kb.methods.utility.consistency import top_collector
    >>> top_collector(["a", "b", "b"])
    ('b', Fraction(2, 3))
    """
    counts = Counter(collectors)
    if not counts:
        raise ValueError("there are no trajectories")
    name = min(counts, key=lambda name: (-counts[name], name))
    return name, Fraction(counts[name], counts.total())


def _mean_kl(counts: NDArray[np.intp], direction: Direction, smoothing: float) -> float:
    own, others = (c + smoothing for c in (counts, counts.sum(axis=0) - counts))
    p, q = own / own.sum(axis=1, keepdims=True), others / others.sum(axis=1, keepdims=True)
    if direction == "pairwise":
        # Summed over j, KL(pᵢ‖pⱼ) needs only the mean of log pⱼ, so no table of pairs is built.
        return float((p * (np.log(p) - np.log(p).mean(axis=0))).sum() / (len(p) - 1))
    if direction == "others-to-collector":
        p, q = q, p
    return float((p * np.log(p / q)).sum() / len(p))
