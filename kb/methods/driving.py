"""NAVSIM's driving scores, from the sub-scores of each scenario."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import ArrayLike, NDArray

from kb.methods.bootstrap import Floats, Progress, percentile_interval, resample


def pdms(*, nc: ArrayLike, dac: ArrayLike, ep: ArrayLike, ttc: ArrayLike, c: ArrayLike) -> Floats:
    """NC·DAC·(5·EP + 5·TTC + 2·C)/12 for each scenario.

    Average the result. The formula applied to averaged sub-scores gives a different number.
    """
    s = _terms({"nc": nc, "dac": dac, "ep": ep, "ttc": ttc, "c": c})
    return s["nc"] * s["dac"] * (5 * s["ep"] + 5 * s["ttc"] + 2 * s["c"]) / 12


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
    values = _terms({"scores": scores})["scores"]
    labels = np.arange(values.size) if clusters is None else np.asarray(clusters)
    if values.ndim != 1 or labels.shape != values.shape:
        raise ValueError("give a flat list of scores, and one cluster for each")
    unit = np.unique(labels, return_inverse=True)[1]
    sums, sizes = np.bincount(unit, values), np.bincount(unit)
    if len(sizes) < 2:
        return None

    def means(drawn: NDArray[np.int64]) -> Floats:
        counts = values.size if len(sizes) == values.size else sizes[drawn].sum(axis=1)
        return np.asarray(sums[drawn].sum(axis=1) / counts, dtype=np.float64)

    return percentile_interval(resample(means, len(sizes), resamples, seed, progress))


def _terms(terms: Mapping[str, ArrayLike]) -> dict[str, Floats]:
    arrays = {name: np.asarray(values, dtype=np.float64) for name, values in terms.items()}
    for name, array in arrays.items():
        if not array.size or not ((array >= 0) & (array <= 1)).all():
            raise ValueError(f"{name} must hold scores from 0 to 1, with no NaN")
    if len({array.shape for array in arrays.values() if array.ndim}) > 1:
        raise ValueError("the sub-scores differ in shape. Give one of each for every scenario")
    return arrays
