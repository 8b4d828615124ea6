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
    """The mean KL divergence between collectors on one task, in nats. None with a single collector.

    `actions` has a row for each step. Each column is cut by rank into at most `bins` bins, so that neither
    units nor outliers matter, and `smoothing` is added to every count. Columns are averaged.
    `pairwise` averages over ordered pairs; the other directions set each collector against the rest, pooled.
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
    """The sample standard deviation of one task's durations over their mean. None for one trajectory."""
    values = matrix("durations", durations)
    if values.shape[1] != 1 or (values <= 0).any():
        raise ValueError("give one positive duration for each trajectory")
    return float(values.std(ddof=1) / values.mean()) if len(values) > 1 else None


def viewpoint_variance(viewpoints: ArrayLike) -> float | None:
    """The sample variances of the columns, summed, with a row for each trajectory. None for one row.

    Give positions or direction vectors: as plain numbers, 359° and 1° lie far apart.
    """
    values = matrix("viewpoints", viewpoints)
    return float(values.var(axis=0, ddof=1).sum()) if len(values) > 1 else None


def top_collector(collectors: Iterable[str]) -> tuple[str, Fraction]:
    """Who collected the most trajectories, and their share. Above 1/2, a report must warn."""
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
