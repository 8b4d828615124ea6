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
    """NC·DAC·(5·EP + 5·TTC + 2·C)/12 for each scenario. Give `ddc` for NAVSIM v1.0, which multiplies by it.

    Average the result. The formula applied to averaged sub-scores gives a different number.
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
    """NC·DAC·DDC·TLC·(5·EP + 5·TTC + 2·LK + 2·HC + 2·EC)/16 for each scenario.

    `ec=None` leaves extended comfort out and divides by 14. `human` holds the human driver's sub-scores
    under the same names: a term counts as 1 wherever the human scores 0 on it.
    """
    own = {"nc": nc, "dac": dac, "ddc": ddc, "tlc": tlc, "ep": ep, "ttc": ttc, "lk": lk, "hc": hc}
    own |= {} if ec is None else {"ec": ec}
    human = human or {}
    if strays := sorted(set(human) - set(own)):
        raise ValueError(f"`human` has {', '.join(strays)}, and the terms are {', '.join(own)}")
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
    """A 95% percentile bootstrap interval for the mean score. None with a single unit.

    Scenarios with one label in `clusters`, such as a drive, are resampled together.
    """
    values, sums, sizes = _by_cluster(scores, clusters)
    if len(sizes) < 2:
        return None

    def means(drawn: NDArray[np.int64]) -> Floats:
        counts = values.size if len(sizes) == values.size else sizes[drawn].sum(axis=1)
        return np.asarray(sums[drawn].sum(axis=1) / counts, dtype=np.float64)

    return percentile_interval(resample(means, len(sizes), resamples, seed, progress))


def score_estimate(scores: ArrayLike, clusters: ArrayLike | None = None) -> Estimate:
    """The mean score, with a 95% interval that also holds for few units, as `score_interval` doesn't.

    Most scores are near 1 and a few are 0, so a small sample often has no 0 and looks precise. Each end
    therefore comes from the units and one more, which scores 0 for the low end and 1 for the high end.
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
    """Limits on NAVSIM v2's two-stage score, from the scores of each stage's scenarios.

    That score is the mean, over first-stage scenes, of the scene's score times a weighted mean of its own
    second-stage scenes. The limits hold for any weights and any pairing. `weighted_two` is the mean of those
    weighted means, which NAVSIM reports, and narrows them.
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
