"""Conditional value at risk: the mean of the worst 1 − α of costs (Rockafellar and Uryasev)."""

import math
from fractions import Fraction

import numpy as np
from numpy.typing import ArrayLike, NDArray

from kb.methods.bootstrap import Floats, Progress, blocks, percentile_interval, resample


def tail_size(n: int, confidence: float) -> Fraction:
    """n(1 − α), exactly, with α read as the decimal that was typed."""
    if not 0 <= confidence < 1:
        raise ValueError(f"confidence is {confidence}; it must be at least 0 and below 1, such as 0.95")
    return n * (1 - Fraction(str(confidence)))


def cvar(costs: ArrayLike, confidence: float) -> float:
    """min over η of η + E(C − η)₊ / (1 − α). The cost on the tail's edge counts in part."""
    worst_first = np.sort(_checked(costs))[::-1]
    tail = tail_size(len(worst_first), confidence)
    return float(_tail_mean(worst_first[: math.ceil(tail)], tail))


def cvar_interval(
    costs: ArrayLike,
    confidence: float,
    *,
    resamples: int = 2000,
    seed: int = 0,
    clusters: ArrayLike | None = None,
    progress: Progress | None = None,
) -> tuple[float, float]:
    """A 95% percentile bootstrap interval, whatever the order of the costs.

    It resamples single costs or, given a label for each in `clusters`, whole clusters. It covers far less
    than 95% when the tail holds few costs, or there are few clusters.
    """
    values = _checked(costs)
    if clusters is None:
        return percentile_interval(_by_row(np.sort(values)[::-1], confidence, resamples, seed, progress))
    labels, codes = np.unique(np.asarray(clusters), return_inverse=True)
    if codes.shape != values.shape or len(labels) < 2:
        raise ValueError("`clusters` needs one label for each cost, and at least two different labels")
    order = np.lexsort((codes, -values))
    return percentile_interval(
        _by_cluster(values[order], codes[order], confidence, resamples, seed, progress)
    )


def _checked(costs: ArrayLike) -> Floats:
    values = np.asarray(costs, dtype=np.float64)
    if values.ndim != 1 or not len(values) or not np.isfinite(values).all():
        raise ValueError("costs must be a flat, non-empty list of finite numbers")
    return values


def _tail_mean(worst: Floats, tail: Fraction) -> Floats:
    """From the ceil(tail) worst costs, worst first. Summing excesses keeps a constant tail exact."""
    return np.asarray(worst[..., -1] + (worst - worst[..., -1:]).sum(axis=-1) / float(tail))


def _by_row(
    worst_first: Floats, confidence: float, resamples: int, seed: int, progress: Progress | None
) -> Floats:
    # Only the k worst of a resample matter. The k smallest of n uniforms are partial sums of exponentials
    # over the sum of n + 1 of them, so those ranks are drawn directly: the same bootstrap, with no sorting.
    n = len(worst_first)
    tail = tail_size(n, confidence)
    k = math.ceil(tail)
    gaps, rests = np.random.default_rng(seed).spawn(2)
    estimates = []
    for size in blocks(k, resamples, progress):
        sums = gaps.standard_exponential((size, k)).cumsum(axis=1)
        sums *= n / (sums[:, -1:] + rests.standard_gamma(n + 1 - k, (size, 1)))
        estimates.append(_tail_mean(worst_first.take(sums.astype(np.intp), mode="clip"), tail))
    return np.concatenate(estimates)


def _by_cluster(
    worst_first: Floats,
    codes: NDArray[np.intp],
    confidence: float,
    resamples: int,
    seed: int,
    progress: Progress | None,
) -> Floats:
    sizes = np.bincount(codes)
    share = tail_size(1, confidence)
    done = 0

    def estimate(draw: NDArray[np.int64]) -> float:
        nonlocal done
        copies = np.bincount(draw, minlength=len(sizes))
        tail = float(int(copies @ sizes) * share)
        reach = math.ceil(1.2 * tail)
        while (weights := copies[codes[:reach]]).sum() < tail:
            reach *= 2
        edge = int(np.searchsorted(weights.cumsum(), tail))
        done += 1
        if progress:
            progress(done, resamples)
        excess = ((worst_first[:edge] - worst_first[edge]) * weights[:edge]).sum()
        return float(worst_first[edge] + excess / tail)

    return resample(lambda draws: np.array([estimate(draw) for draw in draws]), len(sizes), resamples, seed)
