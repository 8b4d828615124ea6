"""T: the gain in success rate that a package of data brings, in percentage points."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

Counts = tuple[int, int]
"""Successes and episodes."""

SIGNIFICANT_PP = 20


@dataclass(frozen=True)
class Trainability:
    gains: list[Fraction | None]
    """For each seed, None where it has no control."""
    seeds: int
    """Those with a control."""
    delta_pp: Fraction | None
    """The lowest gain."""
    interval: tuple[float, float] | None
    """95%, for the lowest true gain among these seeds. It says nothing of seeds that weren't run."""
    significant: bool | None
    """Whether `delta_pp` is at least 20. None with fewer than two complete seeds."""


def success_pp(counts: Counts) -> Fraction:
    """A success rate in percent, exactly."""
    successes, episodes = counts
    if not (0 <= successes <= episodes < 2**53 and episodes >= 1 and successes % 1 == episodes % 1 == 0):
        raise ValueError(
            f"{successes} successes in {episodes} episodes can't be. Give whole counts, "
            "with at least one episode and no more successes than episodes"
        )
    return Fraction(100 * int(successes), int(episodes))


def gain_interval(trained: Counts, control: Counts, level: float = 0.95) -> tuple[float, float]:
    """Newcombe's score interval for the gain in success rate, from independent episodes.

    Parameters
    ----------
    trained, control : (int, int)
        The successes and the episodes, with the data and without it.
    level : float
        The confidence level, between 0 and 1.

    Returns
    -------
    (float, float)
        The low end and the high end of trained − control, in percentage points.

    Raises
    ------
    ValueError
        If the counts are impossible or not whole numbers, or if `level` is out of range.

    Examples
    --------
    Wilson's interval for each arm is 1.96² / (10 + 1.96²) = 27.75 points long. The low end is 100 − 27.75·√2.

    >>> from kb.methods.utility.trainability import gain_interval
    >>> low, high = gain_interval(trained=(10, 10), control=(0, 10))
    >>> round(low, 2), round(high, 2)
    (60.75, 100.0)
    """
    if not 0 < level < 1:
        raise ValueError("the level must lie between 0 and 1")
    gain = float(success_pp(trained) - success_pp(control))
    (below, above), (control_below, control_above) = (
        _wilson_reach(*arm, level) for arm in (trained, control)
    )
    low, high = gain - math.hypot(below, control_above), gain + math.hypot(above, control_below)
    return max(-100.0, low), min(100.0, high)


def trainability(trained: Sequence[Counts], control: Sequence[Counts | None]) -> Trainability:
    """The gain in success rate that a package of data brings, for the seed that gains least.

    Parameters
    ----------
    trained : sequence of (int, int)
        For each seed, the successes and the episodes after training with the data.
    control : sequence of (int, int) or None
        The same without the data. It is None for a seed that has no control.

    Returns
    -------
    Trainability
        - `gains`: the gain of each seed in percentage points, as an exact fraction. None without a control.
        - `seeds`: how many seeds have a control.
        - `delta_pp`: the lowest gain, with its 95% `interval` for these seeds. None if no seed has a control.
        - `significant`: whether `delta_pp` is at least 20. None if fewer than two seeds have a control.

    Raises
    ------
    ValueError
        If there is no seed, the lists differ in length, or the counts are impossible or not whole numbers.

    Examples
    --------
    >>> from kb.methods.utility.trainability import trainability
    >>> result = trainability([(81, 100), (71, 100), (80, 100)], control=[(0, 100), (0, 100), None])
    >>> print(result.delta_pp, result.seeds, result.significant)
    71 2 True
    """
    if len(trained) != len(control) or not len(trained):
        raise ValueError("give at least one seed, and for each a control or None")
    rates = [success_pp(own) for own in trained]
    gains = [None if c is None else rate - success_pp(c) for rate, c in zip(rates, control, strict=True)]
    pairs = [(own, c) for own, c in zip(trained, control, strict=True) if c is not None]
    if not pairs:
        return Trainability(gains, 0, None, None, None)
    lowest = min(gain for gain in gains if gain is not None)
    # The low end errs only if the truly worst seed's does. The high end errs if any seed's does.
    low = min(gain_interval(*pair)[0] for pair in pairs)
    high = min(gain_interval(*pair, level=1 - 0.05 / len(pairs))[1] for pair in pairs)
    significant = lowest >= SIGNIFICANT_PP if len(pairs) > 1 else None
    return Trainability(gains, len(pairs), lowest, (low, high), significant)


def positive_control_holds(counts: Counts, reference: float, tolerance: float) -> bool:
    """Whether a run on known data reaches the success rate that is expected of it.

    Parameters
    ----------
    counts : (int, int)
        The successes and the episodes of that run.
    reference : float
        The expected success rate, in percent.
    tolerance : float
        The largest difference that is allowed in either direction, in percentage points.

    Returns
    -------
    bool

    Raises
    ------
    ValueError
        If the counts are impossible, or `reference` or `tolerance` is not from 0 to 100.

    Examples
    --------
    >>> from kb.methods.utility.trainability import positive_control_holds
    >>> positive_control_holds((57, 100), reference=62, tolerance=5)
    True
    >>> positive_control_holds((56, 100), reference=62, tolerance=5)
    False
    """
    if not (0 <= reference <= 100 and 0 <= tolerance <= 100):
        raise ValueError("the reference and its tolerance are percentages, from 0 to 100")
    return abs(success_pp(counts) - Fraction(str(reference))) <= Fraction(str(tolerance))


@lru_cache(maxsize=1024)  # SciPy takes a millisecond, and simulations repeat the same counts.
def _wilson_reach(successes: int, episodes: int, level: float) -> tuple[float, float]:
    """How many points Wilson's interval reaches below and above the rate."""
    from scipy.stats import binomtest

    test = binomtest(int(successes), int(episodes))
    low, high = test.proportion_ci(level, "wilson")
    return 100 * float(test.statistic - low), 100 * float(high - test.statistic)
