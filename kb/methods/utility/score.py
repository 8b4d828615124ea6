"""U: the weighted sum of D, T, C and L."""

import math
from collections.abc import Mapping
from types import MappingProxyType

DEFAULT_WEIGHTS: Mapping[str, float] = MappingProxyType({"D": 25, "T": 40, "C": 15, "L": 20})


def normalise(value: float, zero: float, full: float) -> float:
    """A raw value on the line from `zero` (0) to `full` (1), held within those ends."""
    if not all(map(math.isfinite, (value, zero, full))) or zero == full:
        raise ValueError("a normaliser needs a finite value and two different, finite ends")
    return min(1.0, max(0.0, (value - zero) / (full - zero)))


def utility(
    scores: Mapping[str, float | None], *, veto: bool, weights: Mapping[str, float] = DEFAULT_WEIGHTS
) -> float | None:
    """U from 0 to 100, from scores between 0 and 1 under the keys D, T, C and L.

    A veto gives 0, and so does an L below 1, which is one. Otherwise a missing score gives None,
    whatever its weight: the remaining weights are never scaled up.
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
