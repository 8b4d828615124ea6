"""Medians: of independent units, and of the task means of a fixed suite."""

import math
from bisect import bisect_right
from functools import lru_cache

import numpy as np
from scipy.special import bdtr

from kb.methods.general.samples import Fit, Sample
from kb.methods.intervals import Floats, named, spread_of
from kb.methods.verdicts import Estimate

_DRAWS, _FEWEST_DRAWS, _MOST_NUMBERS = 2000, 200, 2_000_000


def fewest_units(level: float) -> int:
    """With fewer, it is too likely that all lie on one side of the true median. It is 6 at 95%."""
    return math.ceil(math.log2(2 / (1 - level)))


def median_fit(value: float, a: Sample, b: Sample | None, paired: bool) -> Fit:
    """Each median has the sign test's interval. Two are joined by the MOVER of Zou and Donner (2008)."""
    ranked = [np.sort(sample.values) for sample in (a, b) if sample]
    together = _correlation(a, b) if b and paired else 0.0
    name = "order-statistic interval"
    if b:
        name = f"{'paired ' if paired else ''}MOVER interval from order statistics"

    def fit(level: float, times: float = 1.0) -> Estimate:
        if min(map(len, ranked)) < fewest_units(level):
            return Estimate(value)
        low, high = _ends(ranked[0], level)
        if b is None and times == 1:
            return Estimate(value, low, high, named(level, name))
        centre = float(np.median(ranked[0]))
        down, up = centre - low, high - centre
        if b:
            centre, (low, high) = float(np.median(ranked[1])), _ends(ranked[1], level)
            down, up = _joined(down, high - centre, together), _joined(up, centre - low, together)
        return Estimate(value, value - down / times**0.5, value + up / times**0.5, named(level, name))

    return fit


def _ends(ranked: Floats, level: float) -> tuple[float, float]:
    n = len(ranked)
    rank = max(1, bisect_right(range(n), (1 - level) / 2, key=lambda k: float(bdtr(k, n, 0.5))))
    return float(ranked[rank - 1]), float(ranked[-rank])


def _correlation(a: Sample, b: Sample) -> float:
    """That of two medians is that of lying above them. It is pulled towards 0, as few pairs agree by luck."""
    sides = [np.sign(sample.values - np.median(sample.values)) for sample in (a, b)]
    agreement = float((sides[0] * sides[1]).sum())
    return agreement / (len(a) + 4 if agreement > 0 else len(a))


def _joined(first: float, second: float, correlation: float) -> float:
    return math.sqrt(max(first * first + second * second - 2 * correlation * first * second, 0))


def suite_median_fit(value: float, a: Sample, b: Sample | None, paired: bool) -> Fit:
    """Each task's mean is drawn many times from its Student distribution, and the median is taken.

    Noise pulls a median of means towards the side where the tasks lie further apart, and it pulls the draws
    the same way again. So the longer side of the draws' interval is used for both sides.
    """
    # The draws are dealt out by the tasks' results, so that the tasks' names and order don't matter.
    sides = [a, b] if b else [a]
    errors = [_standard_errors(sample) for sample in sides]
    order = np.lexsort([*errors, *(sample.means for sample in sides), *(sample.counts for sample in sides)])
    first, second = _student_draws(tuple(a.counts[order] - 1), seed=0)
    noise = [first * errors[0][order]]
    if b and paired:
        apart = _standard_errors(Sample(a.values - b.values, a.strata), is_outcome=False) ** 2
        own = [_standard_errors(sample, is_outcome=False) ** 2 for sample in sides]
        both = np.maximum(errors[0] * errors[1], 1e-300)
        together = np.clip((own[0] + own[1] - apart) / 2 / both, -1, 1)[order]
        noise.append((together * first + np.sqrt(1 - together**2) * second) * errors[1][order])
    elif b:
        noise.append(_student_draws(tuple(b.counts[order] - 1), seed=1)[0] * errors[1][order])

    def fit(level: float, times: float = 1.0) -> Estimate:
        medians = [
            _row_medians(sample.means[order] + each / times**0.5)
            for sample, each in zip(sides, noise, strict=True)
        ]
        ends = np.quantile(medians[0] - medians[1] if b else medians[0], [(1 - level) / 2, (1 + level) / 2])
        reach = float(np.abs(ends - value).max())
        if not reach > 1e-12 * max(sample.size for sample in sides):
            return Estimate(value)
        return Estimate(value, value - reach, value + reach, named(level, "interval from Student draws"))

    return fit


def _row_medians(draws: Floats) -> Floats:
    """Sorting short rows is several times quicker than np.median."""
    ranked, tasks = np.sort(draws, axis=1), draws.shape[1]
    return (ranked[:, (tasks - 1) // 2] + ranked[:, tasks // 2]) / 2


def _standard_errors(sample: Sample, is_outcome: bool = True) -> Floats:
    """Of the task means. Rates get two more runs of each outcome: 3 successes in 3 don't rule out failure."""
    if is_outcome and sample.is_rate:
        rates = (sample.means * sample.counts + 2) / (sample.counts + 4)
        return np.sqrt(rates * (1 - rates) / sample.counts)
    return np.sqrt(spread_of(sample.values, sample.strata).variance) * len(sample.counts)


@lru_cache(maxsize=2)
def _student_draws(freedoms: tuple[int, ...], seed: int) -> tuple[Floats, Floats]:
    """Two uncorrelated sets with one scale, as draws × tasks. The seed is fixed: results must repeat."""
    rng = np.random.default_rng(seed)
    shape = max(_FEWEST_DRAWS, min(_DRAWS, _MOST_NUMBERS // len(freedoms))), len(freedoms)
    scale = np.sqrt(rng.chisquare(freedoms, shape) / freedoms)
    return rng.standard_normal(shape) / scale, rng.standard_normal(shape) / scale
