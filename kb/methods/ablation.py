"""What a fixed policy loses when part of its contract is taken away: CAG, and the ΔJ of each source field."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import ndtri, stdtrit

from kb.methods.bootstrap import Floats, Progress, resample

LEVEL = 0.99
"""Of each two-sided interval. At 95%, lognormal noise in one arm passes for an effect too often."""
MIN_UNITS = 10
"""With fewer, a skewed difference too often shows only its common side, and there is no interval."""

Verdict = Literal["meets", "fails", "inconclusive"]
Reading = Literal["contract-use", "format-sensitivity", "unused", "not-needed", "no-utility", "undetermined"]


@dataclass(frozen=True)
class Gap:
    """A mean paired difference and its 99% interval, which is None with fewer than 10 units."""

    mean: float
    low: float | None
    high: float | None


@dataclass(frozen=True)
class Ablation:
    n: int
    cag: Gap
    """full − collapsed."""
    null_gap: Gap | None
    """full − matched null: what the change of format alone costs."""
    beyond_null: Gap | None
    """matched null − collapsed: what the lost information costs."""
    oracle_gap: Gap | None
    """oracle − full."""
    about_zero: bool | None
    """Whether the interval of `cag` lies strictly within ±margin: an equivalence test."""
    reading: Reading
    verdict: Verdict
    reasons: tuple[str, ...]


def cag(
    full: ArrayLike,
    collapsed: ArrayLike,
    matched_null: ArrayLike | None = None,
    oracle: ArrayLike | None = None,
    *,
    margin: float,
    regime: Literal["fixed", "retrained"] = "fixed",
    resamples: int = 2000,
    seed: int = 0,
    progress: Progress | None = None,
) -> Ablation:
    """The contract ablation gap, from one score (higher is better) for each independent unit in each arm.

    It meets when the lower bounds of full − collapsed and of matched_null − collapsed both exceed `margin`,
    and fails when either upper bound doesn't. Without a null, or for a retrained policy, it is inconclusive.
    Meeting shows that the information has utility, not that the policy understands it.

    Each ΔJ is this gap with one source field removed in the `collapsed` arm.
    """
    if not 0 <= margin < np.inf or regime not in ("fixed", "retrained"):
        raise ValueError("margin must be finite and at least 0, and regime must be fixed or retrained")
    arms = {"cag": (full, collapsed)}
    if matched_null is not None:
        arms |= {"null_gap": (full, matched_null), "beyond_null": (matched_null, collapsed)}
    if oracle is not None:
        arms["oracle_gap"] = (oracle, full)
    scores = [(_scores(a), _scores(b)) for a, b in arms.values()]
    n = len(scores[0][0])
    if any(len(arm) != n for pair in scores for arm in pair):
        raise ValueError("every arm must have one score for each unit")
    gaps = dict(zip(arms, _gaps(scores, resamples, seed, progress), strict=True))
    gap, beyond = gaps["cag"], gaps.get("beyond_null")
    # 0.4 − 0.3 is above 0.1 in floating point, which must not count as exceeding a margin of 0.1.
    rounding = 8 * float(np.spacing(max(np.abs(arm).max() for pair in scores for arm in pair)))
    bar = margin + rounding
    about_zero = None if gap.low is None or gap.high is None else max(-gap.low, gap.high) < margin - rounding

    obstacles = []
    if beyond is None:
        obstacles.append("there is no matched null, so the gap may be only a dislike of the new input format")
    if regime == "retrained":
        obstacles.append("a retrained policy compares representations, and can't show what this policy uses")
    if n < MIN_UNITS:
        obstacles.append(f"an interval needs at least {MIN_UNITS} units, and the scores cover {n}")
    verdict: Verdict = "inconclusive"
    reasons = obstacles
    if beyond is not None and not obstacles:
        tested = {"full − collapsed": gap, "null − collapsed": beyond}
        sides = {name: _side(each, bar) for name, each in tested.items()}
        reasons = [
            f"{name} is {each.mean:.4g} [{each.low:.4g}, {each.high:.4g}], "
            f"{'not above' if sides[name] < 0 else 'not shown to be above'} the margin {margin:g}"
            for name, each in tested.items()
            if sides[name] < 1
        ]
        verdict = "fails" if -1 in sides.values() else "inconclusive" if reasons else "meets"
    reading = "undetermined" if regime == "retrained" else _reading(gaps, bar, about_zero)
    return Ablation(
        n,
        gap,
        gaps.get("null_gap"),
        beyond,
        gaps.get("oracle_gap"),
        about_zero,
        reading,
        verdict,
        tuple(reasons),
    )


def _side(gap: Gap | None, bar: float) -> int:
    """1 if the gap is shown to be above the bar, −1 if it is shown not to be, and otherwise 0."""
    if gap is None or gap.low is None or gap.high is None:
        return 0
    return 1 if gap.low > bar else -1 if gap.high <= bar else 0


def _reading(gaps: dict[str, Gap], bar: float, about_zero: bool | None) -> Reading:
    side = {name: _side(gaps.get(name), bar) for name in ("cag", "null_gap", "beyond_null", "oracle_gap")}
    if side["cag"] > 0 and side["beyond_null"] > 0:
        return "contract-use"
    if side["cag"] > 0 and side["null_gap"] > 0 and side["beyond_null"] < 0:
        return "format-sensitivity"
    if about_zero and side["oracle_gap"]:
        return "unused" if side["oracle_gap"] > 0 else "not-needed"
    return "no-utility" if side["cag"] < 0 else "undetermined"


def _scores(values: ArrayLike) -> Floats:
    scores = np.asarray(values, dtype=np.float64)
    if scores.ndim != 1 or not scores.size or not (np.abs(scores) < 1e150).all():
        raise ValueError("scores must be a non-empty, one-dimensional array of finite numbers below 1e150")
    return scores


def _gaps(
    arms: list[tuple[Floats, Floats]], resamples: int, seed: int, progress: Progress | None
) -> list[Gap]:
    differences = np.array([a - b for a, b in arms])
    means = differences.mean(axis=1)
    if differences.shape[1] < MIN_UNITS:
        return [Gap(float(mean), None, None) for mean in means]
    binary = [bool(np.isin(pair, (0, 1)).all()) for pair in arms]
    studentised = iter(
        () if all(binary) else _bootstrap_t(differences[~np.array(binary)], resamples, seed, progress)
    )
    return [
        Gap(float(mean), *(_paired_successes(row) if flag else next(studentised)))
        for mean, row, flag in zip(means, differences, binary, strict=True)
    ]


def _paired_successes(differences: Floats) -> tuple[float, float]:
    """A Wald interval after adding one win and one loss, so that ten ties don't prove a gap of exactly 0."""
    n = len(differences) + 2
    wins, losses = (int((differences > 0).sum()) + 1) / n, (int((differences < 0).sum()) + 1) / n
    half = float(ndtri((1 + LEVEL) / 2) * np.sqrt((wins + losses - (wins - losses) ** 2) / n))
    return max(-1.0, wins - losses - half), min(1.0, wins - losses + half)


def _bootstrap_t(
    differences: Floats, resamples: int, seed: int, progress: Progress | None
) -> list[tuple[float, float]]:
    """For each row, the wider at each end of Student's interval and the bootstrap-t, which follows skew."""
    rows, n = differences.shape
    means, spreads = differences.mean(axis=1), differences.std(axis=1, ddof=1)
    standard = (differences - means[:, None]) / np.where(spreads > 0, spreads, 1)[:, None]
    powers = np.concatenate([standard, standard**2]).T / n

    def pivots(drawn: NDArray[np.int64]) -> Floats:
        k = len(drawn)
        counts = np.bincount((drawn + n * np.arange(k)[:, None]).ravel(), minlength=k * n).reshape(k, n)
        moments = counts.astype(np.float64) @ powers
        shift = moments[:, :rows]
        variance = (moments[:, rows:] - shift**2) * n / (n - 1)
        # The floor keeps a resample of equal values, common with coarse scores, from giving an infinite t.
        result: Floats = shift / np.sqrt(np.maximum(variance, 1 / n) / n)
        return result

    tail = (1 - LEVEL) / 2
    below, above = np.quantile(resample(pivots, n, resamples, seed, progress), [tail, 1 - tail], axis=0)
    student, error = stdtrit(n - 1, 1 - tail), spreads / np.sqrt(n)
    low, high = means - np.maximum(above, student) * error, means + np.maximum(-below, student) * error
    return list(zip(low.tolist(), high.tolist(), strict=True))
