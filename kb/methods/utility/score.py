"""U: the weighted sum of D, T, C and L."""

import math
from collections.abc import Mapping
from types import MappingProxyType

DEFAULT_WEIGHTS: Mapping[str, float] = MappingProxyType({"D": 25, "T": 40, "C": 15, "L": 20})


def normalise(value: float, zero: float, full: float) -> float:
    """Turns a raw value into a score from 0 to 1, on a straight line between two ends.

    Parameters
    ----------
    value : float
        The raw value. Beyond an end, it gets the score of that end.
    zero, full : float
        The raw values that score 0 and 1. If lower is better, `zero` is the larger one.

    Returns
    -------
    float

    Raises
    ------
    ValueError
        If a number isn't finite, or the two ends are equal.

    Examples
    --------
    >>> from kb.methods.utility.score import normalise
    >>> normalise(20, zero=0, full=80), normalise(20, zero=80, full=0), normalise(90, zero=0, full=80)
    (0.25, 0.75, 1.0)
    """
    if not all(map(math.isfinite, (value, zero, full))) or zero == full:
        raise ValueError("a normaliser needs a finite value and two different, finite ends")
    return min(1.0, max(0.0, (value - zero) / (full - zero)))


def utility(
    scores: Mapping[str, float | None], *, veto: bool, weights: Mapping[str, float] = DEFAULT_WEIGHTS
) -> float | None:
    """The utility U of a package of data: the weighted sum of its four scores.

    Parameters
    ----------
    scores : mapping from str to float or None
        Scores from 0 to 1 under "D" (diversity), "T" (trainability), "C" (consistency) and "L" (legality).
    veto : bool
        Whether `legality` found a breach. An L below 1 is a veto too.
    weights : mapping from str to float
        Under the same keys, with a sum of 100. The defaults are 25, 40, 15 and 20.

    Returns
    -------
    float or None
        From 0 to 100. A veto gives 0. Otherwise a missing score gives None, even if its weight is 0.

    Raises
    ------
    ValueError
        If a key is unknown, a score is not from 0 to 1, or the weights are negative or don't sum to 100.

    Examples
    --------
    The four parts are 20, 20, 15 and 20.

    >>> from kb.methods.utility.score import utility
    >>> utility({"D": 0.8, "T": 0.5, "C": 1, "L": 1}, veto=False)
    75.0
    >>> print(utility({"D": 0.8, "T": None, "C": 1, "L": 1}, veto=False))
    None
    """
    if set(weights) != set(DEFAULT_WEIGHTS) or not set(scores) <= set(weights):
        raise ValueError("scores and weights go under the keys D, T, C and L")
    if min(weights.values()) < 0 or not math.isclose(sum(weights.values()), 100):
        raise ValueError("weights can't be negative, and must sum to 100")
    known = {name: score for name, score in scores.items() if score is not None}
    if not all(0 <= score <= 1 for score in known.values()):
        raise ValueError("scores lie between 0 and 1: normalise raw values first")
    if veto or known.get("L", 1) < 1:
        return 0.0
    return math.fsum(weights[name] * known[name] for name in known) if len(known) == len(weights) else None
