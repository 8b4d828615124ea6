"""The two consistency losses. Type III interventions have none: they are judged by ablation."""

from collections.abc import Iterable
from itertools import combinations

import numpy as np
from numpy.typing import ArrayLike

from kb.methods.contract._arrays import frozen


def equivariance_loss(actual: ArrayLike, expected: ArrayLike) -> float:
    """The Type I loss ‖π(TS) − Tπ(S)‖². It is 0 when a change of frame changes the action to match.

    Parameters
    ----------
    actual, expected : array_like, shape (action size,) or (rows, action size)
        The action for the transformed state, π(TS), and the transformed action, Tπ(S).

    Returns
    -------
    float
        The squared distance, or its mean over the rows.

    Raises
    ------
    ValueError
        If the shapes differ, or a number isn't finite.

    Examples
    --------
    >>> from kb.methods.contract import equivariance_loss
    >>> equivariance_loss([[3, 4], [1, 1]], expected=[[0, 0], [1, 1]])
    12.5
    """
    a, b = frozen(np.atleast_2d(actual), "actual", 2), frozen(np.atleast_2d(expected), "expected", 2)
    if a.shape != b.shape:
        raise ValueError(f"actual has shape {a.shape}, and expected {b.shape}")
    return float(np.square(a - b).sum(axis=1).mean())


def order_loss(
    responses: ArrayLike, *, delta: float, pairs: Iterable[tuple[int, int]] | None = None
) -> float:
    """The Type II loss: the sum of max(0, rᵢ − rⱼ + δ) over the pairs in which j is the more severe case.

    With δ > 0, even a flat curve has a loss, though it is legal. So train on this, and decide by `sds`.

    Parameters
    ----------
    responses : array_like, shape (n,)
        The responses r. Without `pairs`, list them from the mildest case to the most severe.
    delta : float
        The margin δ, at least 0.
    pairs : iterable of (int, int), optional
        The indices (i, j) of a milder and a more severe case.

    Returns
    -------
    float

    Raises
    ------
    ValueError
        If there is no pair, a pair doesn't index two responses, `delta` is negative, or a number isn't
        finite.

    Examples
    --------
    Only the drop from 0.75 to 0.5 has a loss.

    >>> from kb.methods.contract import order_loss
    >>> order_loss([0, 0.75, 0.5], delta=0)
    0.25
    """
    r = frozen(responses, "responses", 1)
    declared = list(combinations(range(len(r)), 2) if pairs is None else pairs)
    if not declared or not all(i != j and 0 <= i < len(r) and 0 <= j < len(r) for i, j in declared):
        raise ValueError("there must be at least one pair, and each must index two different responses")
    if not 0 <= delta < np.inf:
        raise ValueError("delta must be finite and not negative")
    milder, severer = np.array(declared).T
    return float(np.maximum(0, r[milder] - r[severer] + delta).sum())
