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
    """Whether each value of a new run is close to the value of an earlier run.

    Parameters
    ----------
    found, expected : array_like, of one shape
        The new values and the earlier ones.
    tolerance : float
        The largest absolute difference that is allowed.

    Returns
    -------
    bool
        False if any value is NaN or infinite.

    Raises
    ------
    ValueError
        If the arrays are empty or differ in shape, or if `tolerance` is negative or not finite.

    Examples
    --------
    >>> from kb.methods.observability.gaps import reproduces
    >>> reproduces([0.51, 0.30], expected=[0.50, 0.30], tolerance=0.01)
    True
    >>> reproduces([0.52, 0.30], expected=[0.50, 0.30], tolerance=0.01)
    False
    """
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
    """How much of the gap between a baseline and an oracle a variant closes.

    Parameters
    ----------
    base, variant, oracle : array_like, shape (scenes,)
        The error of each system, with the scenes in the same order. Lower is better.
    resamples, seed : int
        How many resamples the bootstrap draws, and the seed of its random numbers.
    progress : callable, optional
        Called as `progress(done, total)` during the work.

    Returns
    -------
    GapClosed
        - `base_gap`, `new_gap`, `gap_closed`: results of `paired_bootstrap` for base − oracle, variant −
          oracle and base − variant.
        - `fraction`: the mean gap closed over the mean base gap. It can be above 1. `fraction_estimate` has
          its 95% interval. Both are None unless the base gap is shown to be above 0.

    Raises
    ------
    ValueError
        If the arrays are empty, differ in length, or hold NaN or infinity.

    Examples
    --------
    The mean errors are 5, 2 and 1. So the variant closes 3 of a gap of 4.

    >>> from kb.methods.observability.gaps import gap_closed
    >>> gap_closed(base=[4, 6] * 10, variant=[2] * 20, oracle=[1] * 20).fraction
    0.75
    """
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
