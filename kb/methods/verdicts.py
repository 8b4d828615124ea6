"""An estimate with its interval, and the one rule by which every method turns that into a verdict.

It needs no NumPy, so that reading a knowledge base can use it too.
"""

import math
from dataclasses import dataclass
from typing import Literal

Verdict = Literal["meets", "fails", "inconclusive"]


@dataclass(frozen=True)
class Estimate:
    """An end that is None is unbounded: the data can't say how far the truth may lie on that side."""

    value: float
    low: float | None = None
    high: float | None = None
    interval: str = ""
    """The name of the interval, with its level, such as `95% Student t`."""

    def __str__(self) -> str:
        low, high = ("?" if end is None else f"{end:.4g}" for end in (self.low, self.high))
        return f"{self.value:.4g} [{low}, {high}]"


def verdict(
    estimate: Estimate,
    *,
    at_least: float | None = None,
    at_most: float | None = None,
    above: float | None = None,
    below: float | None = None,
) -> Verdict:
    """`meets` if the whole interval is within the bounds, `fails` if none of it is, or else `inconclusive`.

    >>> verdict(Estimate(11.2, -19.8, 40.4), above=0)
    'inconclusive'
    """
    low = -math.inf if estimate.low is None else estimate.low
    high = math.inf if estimate.high is None else estimate.high

    def high_enough(end: float) -> bool:
        return (at_least is None or end >= at_least) and (above is None or end > above)

    def low_enough(end: float) -> bool:
        return (at_most is None or end <= at_most) and (below is None or end < below)

    if not high_enough(high) or not low_enough(low):
        return "fails"
    return "meets" if high_enough(low) and low_enough(high) else "inconclusive"


def worst(*verdicts: Verdict) -> Verdict:
    """The verdict on all of several conditions together."""
    return "fails" if "fails" in verdicts else "inconclusive" if "inconclusive" in verdicts else "meets"
