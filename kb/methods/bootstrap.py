"""Resampling in bounded memory."""

from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from kb.methods.verdicts import Estimate

Floats = NDArray[np.float64]
Progress = Callable[[int, int], None]

BLOCK_CELLS = 1 << 21
"""How many numbers are drawn at once, unless a single resample needs more."""


def blocks(width: int, resamples: int, progress: Progress | None = None) -> Iterator[int]:
    """How many resamples of `width` numbers to draw at a time. Reports (done, total) after each block."""
    if width < 1 or resamples < 1:
        raise ValueError("a bootstrap needs at least one unit and one resample")
    step = max(1, BLOCK_CELLS // width)
    for done in range(0, resamples, step):
        yield min(step, resamples - done)
        if progress:
            progress(min(done + step, resamples), resamples)


def resample(
    statistic: Callable[[NDArray[np.int64]], Floats],
    n: int,
    resamples: int,
    seed: int,
    progress: Progress | None = None,
) -> Floats:
    """`statistic(default_rng(seed).integers(0, n, (resamples, n)))`, digit for digit, a block at a time.

    `statistic` takes some rows of that matrix, and returns one value or one row of values for each.
    """
    rng = np.random.default_rng(seed)
    return np.concatenate([statistic(rng.integers(0, n, (k, n))) for k in blocks(n, resamples, progress)])


def percentile_interval(estimates: Floats) -> tuple[float, float]:
    """The 2.5th and 97.5th percentiles."""
    low, high = np.percentile(estimates, [2.5, 97.5])
    return float(low), float(high)


def covering(estimate: Estimate, low: float | None, high: float | None) -> Estimate:
    """Widened to hold a reported interval too, so that no verdict is bolder than the values beside it."""
    return replace(
        estimate,
        low=None if low is None or estimate.low is None else min(low, estimate.low),
        high=None if high is None or estimate.high is None else max(high, estimate.high),
    )
