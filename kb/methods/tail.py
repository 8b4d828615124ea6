"""Conditional value at risk: the mean of the worst 1 − α of costs (Rockafellar and Uryasev)."""

import math
from fractions import Fraction

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import gammaincinv, ndtr, stdtrit

from kb.methods._checked import vector
from kb.methods.bootstrap import Floats, Progress, blocks, percentile_interval, resample
from kb.methods.intervals import mean_interval, named
from kb.methods.verdicts import Estimate

_EDGES = 16
"""How many places of the tail's edge the low end tries."""


def tail_size(n: int, confidence: float) -> Fraction:
    """How many of `n` costs are in the tail: n(1 − α), without rounding error.

    Parameters
    ----------
    n : int
        The number of costs.
    confidence : float
        α, such as 0.95. It is read as the decimal number that you typed.

    Returns
    -------
    Fraction

    Raises
    ------
    ValueError
        If `confidence` is below 0, or is 1 or more.

    Examples
    --------
    >>> from kb.methods.tail import tail_size
    >>> print(tail_size(100, 0.95), tail_size(10, 0.75))
    5 5/2
    """
    if not 0 <= confidence < 1:
        raise ValueError(f"confidence is {confidence}; it must be at least 0 and below 1, such as 0.95")
    return n * (1 - Fraction(str(confidence)))


def cvar(costs: ArrayLike, confidence: float) -> float:
    """The conditional value at risk (CVaR): the mean of the worst 1 − α of the costs.

    The cost on the edge of the tail counts in part. This equals min over η of η + E(C − η)₊ / (1 − α).

    Parameters
    ----------
    costs : array_like, shape (n,)
        One cost for each episode. Higher is worse.
    confidence : float
        α, at least 0 and below 1. At 0, the result is the mean.

    Returns
    -------
    float
        In the unit of the costs.

    Raises
    ------
    ValueError
        If `costs` is empty or holds NaN or infinity, or if `confidence` is out of range.

    Examples
    --------
    The worst 5 of these 100 costs are 10, 10, 0, 0 and 0.

    >>> from kb.methods.tail import cvar
    >>> cvar([0] * 98 + [10, 10], 0.95)
    4.0

    The worst quarter of 1 to 10 is 10, 9 and half of 8. That gives (10 + 9 + 4) / 2.5.

    >>> round(cvar(range(1, 11), 0.75), 6)
    9.2
    """
    worst_first = np.sort(vector("costs", costs))[::-1]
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
    """A 95% percentile bootstrap interval for CVaR. The order of the costs doesn't change it.

    It is far too narrow when the tail holds few costs, or there are few clusters. To decide, use
    `cvar_estimate`.

    Parameters
    ----------
    costs, confidence
        As in `cvar`.
    resamples, seed : int
        How many resamples the bootstrap draws, and the seed of its random numbers.
    clusters : array_like, shape (n,), optional
        A label for each cost, such as its scene. Costs with the same label are resampled together.
    progress : callable, optional
        Called as `progress(done, total)` during the work.

    Returns
    -------
    (float, float)
        The low end and the high end.

    Raises
    ------
    ValueError
        As `cvar` does. Also if `clusters` has the wrong length, or fewer than two different labels.

    Examples
    --------
    A fifth of these costs are 4, so the worst tenth of each resample holds only 4.

    >>> from kb.methods.tail import cvar_interval
    >>> cvar_interval([0, 1, 2, 3, 4] * 80, 0.9)
    (4.0, 4.0)
    """
    values = vector("costs", costs)
    if clusters is None:
        return percentile_interval(
            _resample_rows(np.sort(values)[::-1], confidence, resamples, seed, progress)
        )
    labels, codes = np.unique(np.asarray(clusters), return_inverse=True)
    if codes.shape != values.shape or len(labels) < 2:
        raise ValueError("`clusters` needs one label for each cost, and at least two different labels")
    order = np.lexsort((codes, -values))
    return percentile_interval(
        _resample_clusters(values[order], codes[order], confidence, resamples, seed, progress)
    )


def cvar_estimate(
    costs: ArrayLike, confidence: float, *, clusters: ArrayLike | None = None, level: float = 0.95
) -> Estimate:
    """CVaR, with the interval that decides a check. The interval allows for costs that were not seen.

    CVaR is the mean of η + (C − η)₊ / (1 − α) at the tail's edge η. The interval starts from that of this
    mean.

    Parameters
    ----------
    costs, confidence
        As in `cvar`.
    clusters : array_like, shape (n,), optional
        A label for each cost. Costs with the same label count as one independent unit.
    level : float
        The confidence level of the two-sided interval.

    Returns
    -------
    Estimate
        It has `value`, `low`, `high` and the name of the `interval`. With one unit, both ends are None. If
        all costs are equal, `high` is None.

    Raises
    ------
    ValueError
        As `cvar` does. Also if `clusters` has the wrong length.

    Examples
    --------
    400 episodes may miss a cost that occurs in 0.92% of all episodes, which is 9.2% of this tail. The worst
    cost is 2 above the mean, so the high end is 4 + 0.092 × 2.

    >>> from kb.methods.tail import cvar_estimate
    >>> print(cvar_estimate([0, 1, 2, 3, 4] * 80, 0.9))
    4 [4, 4.184]
    """
    values = vector("costs", costs)
    codes = np.arange(len(values)) if clusters is None else np.unique(clusters, return_inverse=True)[1]
    if codes.shape != values.shape:
        raise ValueError("`clusters` needs one label for each cost")
    sizes, worst_first = np.bincount(codes), np.sort(values)[::-1]
    value, share, risk = cvar(values, confidence), float(tail_size(1, confidence)), (1 - level) / 2
    name = named(level, f"{'tail' if confidence else 'mean'} interval with room for unseen costs")
    if len(sizes) < 2:
        return Estimate(value, interval=name)
    if worst_first[0] == worst_first[-1]:
        # The other costs, which all the units may have missed, are taken to be lower by the cost's own size.
        unfilled = max(0.0, 1 - risk ** (1 / len(sizes)) / share)
        return Estimate(value, value - abs(value) * unfilled, None, name)

    def by_unit(rows: Floats) -> Floats:
        """A number for each unit. Their mean and its standard error are those of the rows."""
        mean = rows.mean()
        return rows if clusters is None else np.asarray(mean + np.bincount(codes, rows - mean) / sizes.mean())

    def excess_over(edge: float) -> Floats:
        return by_unit(np.maximum(values - edge, 0) / share)

    tail = math.ceil(tail_size(len(values), confidence))
    edge = float(worst_first[tail - 1])
    usual = mean_interval(edge + excess_over(edge), level) if np.ptp(excess_over(edge)) else Estimate(value)
    # The true edge may lie lower, most of all when costs take few values. CVaR is the minimum over edges.
    edges = np.unique(worst_first[np.geomspace(tail, len(values), _EDGES).round().astype(np.intp) - 1])
    lows = [each + _gamma_low(excess_over(each), risk) for each in edges]
    # A cost may be as common as `missed` and yet absent. Its size is a guess: as far above the tail as the
    # worst cost is above the mean.
    missed = 1 - risk ** (1 / len(values))
    room = (worst_first[0] - values.mean()) * min(1.0, missed / share)
    if len(sizes) < len(values) and (mean := mean_interval(by_unit(values), level)).high is not None:
        # Few clusters seldom include a bad one, so their excesses vary too little. Their means show more.
        # The factor comes from tools/experiments/cvar_coverage.py: 1 for the mean, and 2 for a far tail.
        room = max(room, min(2.0, 1 / share) * (mean.high - mean.value))
    low = min(value, *lows, value if usual.low is None else usual.low)
    high = max(value + room, value if usual.high is None else usual.high)
    return Estimate(value, float(low), float(high), name)


def _gamma_low(excess: Floats, risk: float) -> float:
    """A low end for the mean of excesses, from the gamma law with their mean and standard error.

    Student's low end ignores that an excess is never below 0, and so can rarely fail a thin tail.
    """
    mean, variance = excess.mean(), excess.var(ddof=1) / len(excess)
    if variance <= (1e-9 * mean) ** 2:
        return float(mean)
    return float(gammaincinv(mean**2 / variance, ndtr(stdtrit(len(excess) - 1, risk))) * variance / mean)


def _tail_mean(worst: Floats, tail: Fraction) -> Floats:
    """From the ceil(tail) worst costs, worst first. Summing excesses keeps a constant tail exact."""
    return np.asarray(worst[..., -1] + (worst - worst[..., -1:]).sum(axis=-1) / float(tail))


def _resample_rows(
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


def _resample_clusters(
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
