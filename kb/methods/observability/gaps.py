"""One error for each scene, against an earlier run or an oracle. Lower is better."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from kb.methods.bootstrap import Progress
from kb.methods.paired import Difference, difference_estimate, paired_bootstrap
from kb.methods.verdicts import Estimate, verdict


@dataclass(frozen=True)
class GapClosed:
    base_gap: Difference
    new_gap: Difference
    gap_closed: Difference
    fraction: float | None
    """None unless the base gap's interval is above 0. It describes; an oracle is no upper bound."""
    fraction_estimate: Estimate | None


def reproduces(found: ArrayLike, expected: ArrayLike, tolerance: float) -> bool:
    """Whether each value is within an absolute tolerance of its expected one. NaN never is."""
    new, old = np.asarray(found, dtype=np.float64), np.asarray(expected, dtype=np.float64)
    if new.shape != old.shape or not new.size or not 0 <= tolerance < np.inf:
        raise ValueError("each value needs an expected one, and the tolerance must be at least 0")
    return bool((np.isfinite(old) & np.isclose(new, old, rtol=1e-14, atol=tolerance)).all())


def gap_closed(
    base: ArrayLike,
    variant: ArrayLike,
    oracle: ArrayLike,
    *,
    resamples: int = 10_000,
    seed: int = 0,
    progress: Progress | None = None,
) -> GapClosed:
    """How much of the gap from a baseline to an oracle a variant closes, with the scenes in one order."""
    old, new, best = (np.asarray(errors, dtype=np.float64) for errors in (base, variant, oracle))
    if not old.shape == new.shape == best.shape:
        raise ValueError("base, variant and oracle must each hold one error for every scene")
    before, after, closed = (
        paired_bootstrap(gap, resamples=resamples, seed=seed, progress=progress)
        for gap in (old - best, new - best, old - new)
    )
    if before.estimate.low is None or verdict(before.estimate, above=0) != "meets":
        return GapClosed(before, after, closed, None, None)
    fraction = closed.mean / before.mean
    # The fraction is off by the true mean of these residuals over the true base gap, here at its least.
    error = difference_estimate((old - new) - fraction * (old - best))
    low, high = (
        None if end is None else fraction + end / before.estimate.low for end in (error.low, error.high)
    )
    return GapClosed(
        before, after, closed, fraction, Estimate(fraction, low, high, "95% interval of a ratio")
    )
