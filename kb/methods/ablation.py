"""What a fixed policy loses when part of its contract is taken away: CAG, and the ΔJ of each source field."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import ndtri, stdtrit

from kb.methods._checked import vector
from kb.methods.bootstrap import Floats, Progress, resample
from kb.methods.verdicts import Estimate, Verdict, verdict, worst

LEVEL = 0.99
"""Of each two-sided interval. At 95%, lognormal noise in one arm passes for an effect too often."""
MIN_UNITS = 10
"""With fewer, a skewed difference too often shows only its common side, and there is no interval."""

Reading = Literal["contract-use", "format-sensitivity", "unused", "not-needed", "no-utility", "undetermined"]


class Gap(Estimate):
    """A mean paired difference and its 99% interval, whose ends are None with fewer than 10 units."""

    @property
    def mean(self) -> float:
        return self.value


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
    tested: dict[str, Verdict]
    """The verdicts on `cag` and `beyond_null` against the margin. Empty when they can't decide."""


def cag(
    full: ArrayLike,
    collapsed: ArrayLike,
    matched_null: ArrayLike | None = None,
    oracle: ArrayLike | None = None,
    *,
    margin: float,
    regime: Literal["fixed", "retrained"] = "fixed",
    descriptive: bool = False,
    resamples: int = 2000,
    seed: int = 0,
    progress: Progress | None = None,
) -> Ablation:
    """The contract ablation gap (CAG): how much score a policy loses when some of its input is removed.

    A gap shows that the information is useful, not that the policy understands it. For a ΔJ, remove one
    source field in the `collapsed` arm.

    Parameters
    ----------
    full, collapsed : array_like, shape (units,)
        The score of each independent unit, with the information and without it. Higher is better.
    matched_null : array_like, shape (units,), optional
        The scores when the input has the collapsed format, but keeps the information.
    oracle : array_like, shape (units,), optional
        The scores of a policy that sees the true state.
    margin : float
        The largest gap that doesn't matter, in the unit of the scores.
    regime : {"fixed", "retrained"}
        Whether all arms use the same policy, or it was trained again for each.
    descriptive : bool
        The question is about these units only, so the means decide and the intervals don't.
    resamples, seed : int
        How many resamples the bootstrap draws, and the seed of its random numbers.
    progress : callable, optional
        Called as `progress(done, total)` during the work.

    Returns
    -------
    Ablation
        Each gap has a `mean`, and a 99% interval from `low` to `high` if there are at least 10 units. A gap
        is None if its arm is not given.

        - `n`: the number of units.
        - `cag` is full − collapsed, `null_gap` is full − null, `beyond_null` is null − collapsed, and
          `oracle_gap` is oracle − full.
        - `verdict`: "meets" if both `cag` and `beyond_null` are shown to be above the margin, and "fails" if
          one is shown not to be. Without a null, or for a retrained policy, it is "inconclusive". `tested`
          has the verdict on each of the two, and `reasons` says why it doesn't meet.
        - `about_zero`: whether the interval of `cag` lies within ±margin.
        - `reading`: "contract-use", "format-sensitivity", "unused", "not-needed", "no-utility" or
          "undetermined".

    Raises
    ------
    ValueError
        If the arms differ in length or hold NaN or infinity, `margin` is negative, or `regime` is unknown.

    Examples
    --------
    >>> from kb.methods.ablation import cag
    >>> solved, failed = [1] * 20, [0] * 20
    >>> result = cag(full=solved, collapsed=failed, matched_null=solved, margin=0.2)
    >>> result.cag.mean, result.verdict, result.reading
    (1.0, 'meets', 'contract-use')

    If the policy fails under the null too, the new format explains the whole gap.

    >>> cag(full=solved, collapsed=failed, matched_null=failed, margin=0.2).reading
    'format-sensitivity'
    """
    if not 0 <= margin < np.inf or regime not in ("fixed", "retrained"):
        raise ValueError("margin must be finite and at least 0, and regime must be fixed or retrained")
    arms = {"cag": (full, collapsed)}
    if matched_null is not None:
        arms |= {"null_gap": (full, matched_null), "beyond_null": (matched_null, collapsed)}
    if oracle is not None:
        arms["oracle_gap"] = (oracle, full)
    scores = [(vector("scores", a), vector("scores", b)) for a, b in arms.values()]
    n = len(scores[0][0])
    largest = max(np.abs(arm).max() for pair in scores for arm in pair)
    if largest >= 1e150 or any(len(arm) != n for pair in scores for arm in pair):
        raise ValueError("every arm must have one score for each unit, below 1e150 in size")
    gaps = dict(zip(arms, _gaps(scores, resamples, seed, progress), strict=True))
    means = {name: Estimate(gap.value, gap.value, gap.value) for name, gap in gaps.items()}
    judged = means if descriptive else gaps
    # 0.4 − 0.3 is above 0.1 in floating point, which must not count as exceeding a margin of 0.1.
    rounding = 8 * float(np.spacing(largest))
    above = {name: verdict(each, above=margin + rounding) for name, each in judged.items()}
    within = verdict(judged["cag"], above=rounding - margin, below=margin - rounding)
    about_zero = None if judged["cag"].low is None else within == "meets"

    obstacles = []
    if matched_null is None:
        obstacles.append("there is no matched null, so the gap may be only a dislike of the new input format")
    if regime == "retrained":
        obstacles.append("a retrained policy compares representations, and can't show what this policy uses")
    if n < MIN_UNITS and not descriptive:
        obstacles.append(f"an interval needs at least {MIN_UNITS} units, and the scores cover {n}")
    labels = {} if obstacles else {"cag": "full − collapsed", "beyond_null": "null − collapsed"}
    tested = {name: above[name] for name in labels}
    reasons = [
        f"{labels[name]} is {gaps[name]}, "
        f"{'not above' if outcome == 'fails' else 'not shown to be above'} the margin {margin:g}"
        for name, outcome in tested.items()
        if outcome != "meets"
    ]
    return Ablation(
        n,
        gaps["cag"],
        gaps.get("null_gap"),
        gaps.get("beyond_null"),
        gaps.get("oracle_gap"),
        about_zero,
        "undetermined" if regime == "retrained" else _reading(above, about_zero),
        "inconclusive" if obstacles else worst(*tested.values()),
        (*obstacles, *reasons),
        tested,
    )


def _reading(above: dict[str, Verdict], about_zero: bool | None) -> Reading:
    """`above` is the verdict on each gap's being above the margin."""
    if above["cag"] == above.get("beyond_null") == "meets":
        return "contract-use"
    if above["cag"] == above.get("null_gap") == "meets" and above["beyond_null"] == "fails":
        return "format-sensitivity"
    if about_zero and above.get("oracle_gap") in ("meets", "fails"):
        return "unused" if above["oracle_gap"] == "meets" else "not-needed"
    return "no-utility" if above["cag"] == "fails" else "undetermined"


def _gaps(
    arms: list[tuple[Floats, Floats]], resamples: int, seed: int, progress: Progress | None
) -> list[Gap]:
    differences = np.array([a - b for a, b in arms])
    means = differences.mean(axis=1)
    if differences.shape[1] < MIN_UNITS:
        return [Gap(float(mean)) for mean in means]
    binary = [bool(np.isin(pair, (0, 1)).all()) for pair in arms]
    studentised = iter(
        () if all(binary) else _bootstrap_t(differences[~np.array(binary)], resamples, seed, progress)
    )
    return [
        Gap(float(mean), *_paired_successes(row), "99% adjusted Wald interval")
        if flag
        else Gap(float(mean), *next(studentised), "99% Student or bootstrap-t interval")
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
