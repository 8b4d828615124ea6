"""NAVSIM's driving scores, from the sub-scores of each scenario."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import ArrayLike, NDArray

from kb.methods.bootstrap import Floats, Progress, percentile_interval, resample
from kb.methods.intervals import mean_interval
from kb.methods.verdicts import Estimate


def pdms(
    *, nc: ArrayLike, dac: ArrayLike, ep: ArrayLike, ttc: ArrayLike, c: ArrayLike, ddc: ArrayLike = 1
) -> Floats:
    """NAVSIM's PDM score of each scenario: NC·DAC·(5·EP + 5·TTC + 2·C)/12.

    Take the mean of the result. The formula gives a different number on the means of the sub-scores.

    Parameters
    ----------
    nc, dac, ep, ttc, c : array_like, shape (scenarios,), or one number for all
        Sub-scores from 0 to 1: no at-fault collision, drivable area compliance, ego progress, time to
        collision, and comfort.
    ddc : array_like
        Driving direction compliance. Give it for NAVSIM v1.0, which multiplies the score by it.

    Returns
    -------
    ndarray, shape (scenarios,)
        Scores from 0 to 1.

    Raises
    ------
    ValueError
        If a sub-score is NaN or not from 0 to 1, or if the arrays differ in shape.

    Examples
    --------
    The second scenario scores 0.5 × (2 + 5 + 2)/12.

    >>> from kb.methods.driving import pdms
    >>> pdms(nc=[1, 0.5], dac=1, ep=[1, 0.4], ttc=1, c=1).tolist()
    [1.0, 0.375]
    """
    s = _terms({"nc": nc, "dac": dac, "ep": ep, "ttc": ttc, "c": c, "ddc": ddc})
    return s["nc"] * s["dac"] * s["ddc"] * (5 * s["ep"] + 5 * s["ttc"] + 2 * s["c"]) / 12


def epdms(
    *,
    nc: ArrayLike,
    dac: ArrayLike,
    ddc: ArrayLike,
    tlc: ArrayLike,
    ep: ArrayLike,
    ttc: ArrayLike,
    lk: ArrayLike,
    hc: ArrayLike,
    ec: ArrayLike | None,
    human: Mapping[str, ArrayLike] | None = None,
) -> Floats:
    """NAVSIM's extended PDM score of each scenario: NC·DAC·DDC·TLC·(5·EP + 5·TTC + 2·LK + 2·HC + 2·EC)/16.

    Parameters
    ----------
    nc, dac, ddc, ep, ttc
        As in `pdms`.
    tlc, lk, hc : array_like
        Sub-scores from 0 to 1: traffic light compliance, lane keeping, and history comfort.
    ec : array_like or None
        Extended comfort. With None, the term is left out and the divisor is 14.
    human : mapping from names to array_like, optional
        The human driver's sub-scores, under the same names. A term counts as 1 where the human scores 0.

    Returns
    -------
    ndarray, shape (scenarios,)
        Scores from 0 to 1.

    Raises
    ------
    ValueError
        As `pdms` does. Also if `human` has a name that is not one of the terms.

    Examples
    --------
    Both scenarios fail TTC, which gives 11/16. In the second, the human fails it too.

    >>> from kb.methods.driving import epdms
    >>> rest = dict(nc=1, dac=1, ddc=1, tlc=1, ep=1, lk=1, hc=1, ec=1)
    >>> epdms(ttc=[0, 0], human={"ttc": [1, 0]}, **rest).tolist()
    [0.6875, 1.0]
    """
    own = {"nc": nc, "dac": dac, "ddc": ddc, "tlc": tlc, "ep": ep, "ttc": ttc, "lk": lk, "hc": hc}
    own |= {} if ec is None else {"ec": ec}
    human = human or {}
    if unknown := sorted(set(human) - set(own)):
        raise ValueError(f"`human` has {', '.join(unknown)}, and the terms are {', '.join(own)}")
    s = _terms(own | {f"human {name}": scores for name, scores in human.items()})
    s |= {name: np.where(s[f"human {name}"] == 0, 1.0, s[name]) for name in human}
    weighted = 5 * s["ep"] + 5 * s["ttc"] + 2 * s["lk"] + 2 * s["hc"] + 2 * s.get("ec", 0)
    return s["nc"] * s["dac"] * s["ddc"] * s["tlc"] * weighted / (14 if ec is None else 16)


def score_interval(
    scores: ArrayLike,
    clusters: ArrayLike | None = None,
    *,
    resamples: int = 2000,
    seed: int = 0,
    progress: Progress | None = None,
) -> tuple[float, float] | None:
    """A 95% percentile bootstrap interval for the mean score. To decide, use `score_estimate`.

    Parameters
    ----------
    scores : array_like, shape (scenarios,)
        Scores from 0 to 1.
    clusters : array_like, shape (scenarios,), optional
        A label for each scenario, such as its drive. Scenarios with the same label count as one unit.
    resamples, seed : int
        How many resamples the bootstrap draws, and the seed of its random numbers.
    progress : callable, optional
        Called as `progress(done, total)` during the work.

    Returns
    -------
    (float, float) or None
        The low end and the high end. None if there is only one unit.

    Raises
    ------
    ValueError
        If a score is NaN or not from 0 to 1, or if `clusters` has the wrong length.

    Examples
    --------
    A quarter of the resamples take drive "a" twice, and a quarter take "b" twice.

    >>> from kb.methods.driving import score_interval
    >>> score_interval([0.25, 0.75, 1, 1], clusters=["a", "a", "b", "b"])
    (0.5, 1.0)
    """
    values, sums, sizes = _by_cluster(scores, clusters)
    if len(sizes) < 2:
        return None

    def means(drawn: NDArray[np.int64]) -> Floats:
        counts = values.size if len(sizes) == values.size else sizes[drawn].sum(axis=1)
        return np.asarray(sums[drawn].sum(axis=1) / counts, dtype=np.float64)

    return percentile_interval(resample(means, len(sizes), resamples, seed, progress))


def score_estimate(scores: ArrayLike, clusters: ArrayLike | None = None) -> Estimate:
    """The mean score, with a 95% interval that also holds for few units.

    Most scores are near 1 and a few are 0, so a small sample often has no 0 and looks precise. Therefore one
    more unit is added. It scores 0 for the low end, and 1 for the high end.

    Parameters
    ----------
    scores, clusters
        As in `score_interval`.

    Returns
    -------
    Estimate
        It has `value`, `low`, `high` and the name of the `interval`.

    Raises
    ------
    ValueError
        As `score_interval` does.

    Examples
    --------
    For 19 perfect scores, the low end is the exact (Clopper–Pearson) one for 19 of 20.

    >>> from kb.methods.driving import score_estimate
    >>> print(score_estimate([1] * 19))
    1 [0.7513, 1]
    """
    values, sums, sizes = _by_cluster(scores, clusters)
    mean = float(values.mean())
    # Each cluster's pull on a ratio of sums, to first order. With equal sizes, it is the cluster's mean.
    units = sums / sizes if np.ptp(sizes) == 0 else mean + (sums - mean * sizes) / sizes.mean()
    low, high = mean_interval(np.append(units, 0)).low, mean_interval(np.append(units, 1)).high
    ends = max(0.0, low or 0.0), min(1.0, high or 1.0)
    return Estimate(mean, *ends, "95% interval that allows for one more extreme score")


def two_stage_range(
    stage_one: ArrayLike, stage_two: ArrayLike, weighted_two: float | None = None
) -> tuple[float, float]:
    """The lowest and highest two-stage score of NAVSIM v2 that the scores of each stage allow.

    That score is a mean over first-stage scenes. Each scene's score is multiplied by a weighted mean of its
    own second-stage scenes. The limits hold for any weights and any pairing.

    Parameters
    ----------
    stage_one, stage_two : array_like
        The scores of each stage's scenarios, from 0 to 1. The lengths may differ.
    weighted_two : float, optional
        The mean of those weighted means, which NAVSIM reports. It narrows the limits.

    Returns
    -------
    (float, float)
        The lowest and the highest possible score.

    Raises
    ------
    ValueError
        If a stage has no score, or a score is NaN or not from 0 to 1.

    Examples
    --------
    The first stage has a mean of 0.75. It is multiplied by at least 0.5 and at most 1.

    >>> from kb.methods.driving import two_stage_range
    >>> two_stage_range([1, 0.5], [0.5, 0.8, 1])
    (0.375, 0.75)
    """
    one = float(_terms({"stage_one": stage_one})["stage_one"].mean())
    two = _terms({"stage_two": stage_two})["stage_two"]
    worst, best = float(two.min()), float(two.max())
    if weighted_two is None or worst == best:
        return one * worst, one * best
    # For a from 0 to 1 and b from worst to best, these bound a·b linearly, and so they bound its mean.
    low, high = weighted_two - (1 - one) * best, weighted_two - (1 - one) * worst
    return max(one * worst, low), min(one * best, high)


def _by_cluster(scores: ArrayLike, clusters: ArrayLike | None) -> tuple[Floats, Floats, NDArray[np.intp]]:
    """The scores, and the sum and size of each cluster."""
    values = _terms({"scores": scores})["scores"]
    labels = np.arange(values.size) if clusters is None else np.asarray(clusters)
    if values.ndim != 1 or labels.shape != values.shape:
        raise ValueError("give a flat list of scores, and one cluster for each")
    unit = np.unique(labels, return_inverse=True)[1]
    return values, np.bincount(unit, values).astype(np.float64), np.bincount(unit)


def _terms(terms: Mapping[str, ArrayLike]) -> dict[str, Floats]:
    arrays = {name: np.asarray(values, dtype=np.float64) for name, values in terms.items()}
    for name, array in arrays.items():
        if not array.size or not ((array >= 0) & (array <= 1)).all():
            raise ValueError(f"{name} must hold scores from 0 to 1, with no NaN")
    if len({array.shape for array in arrays.values() if array.ndim}) > 1:
        raise ValueError("the sub-scores differ in shape. Give one of each for every scenario")
    return arrays
