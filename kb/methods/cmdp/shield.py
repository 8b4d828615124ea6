"""How far and how often a safety filter changes the policy's actions."""

import numpy as np
from numpy.typing import ArrayLike

from kb.methods._checked import finite, labelled, matrix, members, vector
from kb.methods.bootstrap import Floats
from kb.methods.cmdp.estimates import Estimate, step_rate
from kb.methods.cmdp.returns import Episodes


def shield_norm(raw: ArrayLike, safe: ArrayLike) -> Floats:
    """How far the shield moved the action at each step, as a Euclidean distance.

    Parameters
    ----------
    raw, safe : array_like, shape (rows, dimensions) or (rows,)
        The action that the policy proposed, and the action that was executed.

    Returns
    -------
    ndarray, shape (rows,)

    Raises
    ------
    ValueError
        If the shapes differ, or a number isn't finite.

    Examples
    --------
    >>> from kb.methods.cmdp.shield import shield_norm
    >>> shield_norm(raw=[[3, 4], [1, 1]], safe=[[0, 0], [1, 1]]).tolist()
    [5.0, 0.0]
    """
    proposed, executed = matrix("raw", raw), matrix("safe", safe)
    if proposed.shape != executed.shape:
        raise ValueError(f"raw and safe must be of one shape, not {proposed.shape} and {executed.shape}")
    return np.asarray(np.linalg.norm(executed - proposed, axis=1))


def intervention_rate(norm: ArrayLike, episodes: Episodes, tolerance: float = 0) -> Estimate:
    """The share of steps at which the shield changed the action.

    Parameters
    ----------
    norm : array_like, shape (rows,)
        How far the action moved at each step, as from `shield_norm`.
    episodes : Episodes
        How the rows of the log form episodes.
    tolerance : float
        A move up to this size is no intervention.

    Returns
    -------
    Estimate
        It has `value`, a 95% interval from `low` to `high`, and the number `n` of episodes. With one episode,
        the ends are None.

    Raises
    ------
    ValueError
        If `norm` has the wrong length, or holds a number that is negative or not finite.

    Examples
    --------
    >>> from kb.methods.cmdp.returns import Episodes
    >>> from kb.methods.cmdp.shield import intervention_rate
    >>> episodes = Episodes(["a", "a", "b", "b"], step=[0, 1, 0, 1])
    >>> intervention_rate([0, 0.5, 0.01, 0], episodes, tolerance=0.1).value
    0.25
    """
    return intervention_rate_by(norm, episodes, np.zeros(episodes.rows, int), tolerance)["0"]


def intervention_rate_by(
    norm: ArrayLike, episodes: Episodes, labels: ArrayLike, tolerance: float = 0
) -> dict[str, Estimate]:
    """The shield's intervention rate in each slice of the log, with intervals that hold together at 95%.

    Parameters
    ----------
    norm, episodes, tolerance
        As in `intervention_rate`.
    labels : array_like, shape (rows,)
        The slice of each step.

    Returns
    -------
    dict from str to Estimate
        For each label as text, a result like that of `intervention_rate`.

    Raises
    ------
    ValueError
        As `intervention_rate` does. Also if `labels` has the wrong length.

    Examples
    --------
    >>> from kb.methods.cmdp.returns import Episodes
    >>> from kb.methods.cmdp.shield import intervention_rate_by
    >>> episodes = Episodes(["a", "a", "b", "b"], step=[0, 1, 0, 1])
    >>> rates = intervention_rate_by([0, 0.5, 0, 0], episodes, ["rain", "rain", "dry", "dry"])
    >>> {name: rate.value for name, rate in rates.items()}
    {'dry': 0.0, 'rain': 0.5}
    """
    norms = vector("norm", norm, episodes.rows)
    finite(tolerance=tolerance)
    if norms.min() < 0:
        raise ValueError("a shield norm must be at least 0")
    names, codes = labelled("labels", labels, episodes.rows)
    return {
        name: step_rate(norms[rows] > tolerance, episodes.codes[rows], among=len(names))
        for name, rows in zip(names, members(codes, len(names)), strict=True)
    }
