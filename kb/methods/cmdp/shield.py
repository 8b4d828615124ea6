"""How far and how often a safety filter changes the policy's actions."""

import numpy as np
from numpy.typing import ArrayLike

from kb.methods._checked import finite, labelled, matrix, members, vector
from kb.methods.bootstrap import Floats
from kb.methods.cmdp.estimates import Estimate, step_rate
from kb.methods.cmdp.returns import Episodes


def shield_norm(raw: ArrayLike, safe: ArrayLike) -> Floats:
    """The Euclidean distance from proposed to executed action: a row a step, a column a dimension."""
    proposed, executed = matrix("raw", raw), matrix("safe", safe)
    if proposed.shape != executed.shape:
        raise ValueError(f"raw and safe must be of one shape, not {proposed.shape} and {executed.shape}")
    return np.asarray(np.linalg.norm(executed - proposed, axis=1))


def intervention_rate(norm: ArrayLike, episodes: Episodes, tolerance: float = 0) -> Estimate:
    """The share of steps whose norm is above `tolerance`."""
    return intervention_rate_by(norm, episodes, np.zeros(episodes.rows, int), tolerance)["0"]


def intervention_rate_by(
    norm: ArrayLike, episodes: Episodes, labels: ArrayLike, tolerance: float = 0
) -> dict[str, Estimate]:
    """The same for each label, with intervals that hold together at 95%."""
    norms = vector("norm", norm, episodes.rows)
    finite(tolerance=tolerance)
    if norms.min() < 0:
        raise ValueError("a shield norm must be at least 0")
    names, codes = labelled("labels", labels, episodes.rows)
    return {
        name: step_rate(norms[rows] > tolerance, episodes.codes[rows], among=len(names))
        for name, rows in zip(names, members(codes, len(names)), strict=True)
    }
