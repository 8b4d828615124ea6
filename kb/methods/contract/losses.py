"""The two consistency losses. Type III interventions have none: they are judged by ablation."""

from collections.abc import Iterable
from itertools import combinations

import numpy as np
from numpy.typing import ArrayLike

from kb.methods.contract._arrays import frozen


def equivariance_loss(actual: ArrayLike, expected: ArrayLike) -> float:
    """Type I: ‖π(TS) − Tπ(S)‖², averaged over rows if there are several."""
    a, b = frozen(np.atleast_2d(actual), "actual", 2), frozen(np.atleast_2d(expected), "expected", 2)
    if a.shape != b.shape:
        raise ValueError(f"actual has shape {a.shape}, and expected {b.shape}")
    return float(np.square(a - b).sum(axis=1).mean())


def order_loss(
    responses: ArrayLike, *, delta: float, pairs: Iterable[tuple[int, int]] | None = None
) -> float:
    """Type II: the sum of max(0, rᵢ − rⱼ + δ) over pairs (i, j) in which j is declared the more severe.

    Without `pairs`, responses are listed from mildest to most severe. With δ > 0 a legal flat curve has a
    loss, so train on this and gate on the `sds` method.
    """
    r = frozen(responses, "responses", 1)
    declared = list(combinations(range(len(r)), 2) if pairs is None else pairs)
    if not declared or not all(i != j and 0 <= i < len(r) and 0 <= j < len(r) for i, j in declared):
        raise ValueError("there must be at least one pair, and each must index two different responses")
    if not 0 <= delta < np.inf:
        raise ValueError("delta must be finite and not negative")
    milder, severer = np.array(declared).T
    return float(np.maximum(0, r[milder] - r[severer] + delta).sum())
