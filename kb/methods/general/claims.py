"""What is asked of the data. It needs no NumPy, so that lint can check a card's parameters with it."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, get_args

Statistic = Literal["mean", "median", "iqm"]
Claim = Literal["higher", "lower", "not-lower", "not-higher", "same"]


@dataclass(frozen=True, kw_only=True)
class Question:
    limits: Mapping[str, float] = field(default_factory=dict)
    """The arguments of `verdict`. With none, the data is only measured."""
    claim: Claim | None = None
    statistic: Statistic = "mean"
    paired: bool = True
    descriptive: bool = False
    level: float = 0.95

    def __post_init__(self) -> None:
        if self.statistic not in get_args(Statistic):
            raise ValueError(f"`statistic` is one of {', '.join(get_args(Statistic))}")
        if not 0 < self.level < 1:
            raise ValueError("`level` must lie between 0 and 1")

    def room(self, low: float, high: float) -> float:
        """How far a range stays within the limits. It is negative for one that goes beyond them."""
        rooms = (low - at if name in ("at_least", "above") else at - high for name, at in self.limits.items())
        return min(rooms, default=math.inf)


def estimate_limits(at_least: float | None, at_most: float | None) -> dict[str, float]:
    limits = {name: at for name, at in (("at_least", at_least), ("at_most", at_most)) if at is not None}
    if not all(map(math.isfinite, limits.values())):
        raise ValueError("`at_least` and `at_most` must be finite numbers")
    if at_least is not None and at_most is not None and at_least > at_most:
        raise ValueError("`at_least` is above `at_most`, so nothing could meet both")
    return limits


def claim_limits(claim: Claim | None, margin: float | None) -> dict[str, float]:
    """On the difference a − b."""
    if claim is None:
        if margin is not None:
            raise ValueError("`margin` goes with a `claim`")
        return {}
    if claim not in get_args(Claim):
        raise ValueError(f"`claim` is one of {', '.join(get_args(Claim))}")
    if margin is not None and not 0 <= margin < math.inf:
        raise ValueError("`margin` is the size of a difference, so it must be finite and not negative")
    if claim == "same" and not margin:
        raise ValueError(
            "`claim: same` needs a `margin` above 0: the largest difference that doesn't matter. "
            "No amount of data shows that a difference is exactly 0"
        )
    up, down = margin or 0.0, -margin if margin else 0.0
    return {
        "higher": {"above": up},
        "lower": {"below": down},
        "not-lower": {"at_least": down},
        "not-higher": {"at_most": up},
        "same": {"at_least": down, "at_most": up},
    }[claim]
