"""Rules that a paired difference may meet: a large gain, a stable gain, or no difference that matters."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from kb.methods.paired.differences import Difference
from kb.methods.rates import rate_estimate
from kb.methods.verdicts import Estimate, Verdict, verdict, worst


@dataclass(frozen=True)
class Requirement:
    """One part of a rule: limits on an estimate, under the names that `verdict` gives them."""

    name: str
    estimate: Estimate
    limits: Mapping[str, float]
    on_value: bool = False
    """The source's rule bounds the value itself. So the value can meet, but only the interval can fail."""

    def by_interval(self) -> Verdict:
        return self._judged(self.estimate.low, self.estimate.high)

    def by_value(self) -> Verdict:
        return self._judged(self.estimate.value, self.estimate.value)

    def outcome(self) -> Verdict:
        return "meets" if self.on_value and self.by_value() == "meets" else self.by_interval()

    def _judged(self, *ends: float | None) -> Verdict:
        # In floating point, 0.30 − 0.28 is below 0.02.
        low, high = (None if end is None else float(f"{end:.12g}") for end in ends)
        return verdict(Estimate(self.estimate.value, low, high), **self.limits)


def holds(rule: Sequence[Requirement]) -> bool | None:
    """True if the rule is shown, False if it is ruled out, and otherwise None."""
    return {"meets": True, "fails": False}.get(worst(*(part.outcome() for part in rule)))


def exceeds_rule(name: str, difference: Difference, least: float, min_units: int) -> list[Requirement]:
    """The mean is at least `least`, with an interval above 0."""
    if not 0 < least < np.inf:
        raise ValueError(f"the smallest difference that matters is {least}; it must be above 0")
    mean = difference.deciding(min_units)
    return [
        Requirement(name, mean, {"at_least": least}, on_value=True),
        Requirement(name, mean, {"above": 0}),
    ]


def equivalent_rule(name: str, difference: Difference, margin: float, min_units: int) -> list[Requirement]:
    if not 0 < margin < np.inf:
        raise ValueError(f"margin is {margin}; it must be above 0")
    return [Requirement(name, difference.deciding(min_units), {"above": -margin, "below": margin})]


def stable_gain_rule(
    prefix: str, difference: Difference, min_gain: float, min_not_worse: float, min_units: int
) -> list[Requirement]:
    if not 0 <= min_not_worse <= 1:
        raise ValueError(f"min_not_worse is {min_not_worse}; it must be a share from 0 to 1, such as 0.75")
    share = rate_estimate(difference.n - difference.worse, difference.n)
    if difference.n < max(min_units, 2):
        share = Estimate(share.value)
    return [
        *exceeds_rule(f"{prefix}mean", difference, min_gain, min_units),
        Requirement(f"{prefix}not_worse", share, {"at_least": min_not_worse}, on_value=True),
    ]


def equivalent(difference: Difference, margin: float, *, min_units: int = 10) -> bool | None:
    """Whether a mean difference is shown to be too small to matter.

    Parameters
    ----------
    difference : Difference
        A result of `paired_bootstrap`.
    margin : float
        The largest difference that doesn't matter.
    min_units : int
        With fewer units than this, no interval decides anything.

    Returns
    -------
    bool or None
        True if the deciding interval lies within ±`margin`, False if it lies wholly outside, and otherwise
        None.

    Raises
    ------
    ValueError
        If `margin` is not a finite number above 0.

    Examples
    --------
    Student's interval for these 20 differences is about ±0.005.

    >>> from kb.methods.paired import equivalent, paired_bootstrap
    >>> difference = paired_bootstrap([-0.01, 0.01] * 10)
    >>> print(equivalent(difference, margin=0.05), equivalent(difference, margin=0.001))
    True None
    """
    return holds(equivalent_rule("mean", difference, margin, min_units))


def stable_gain(
    difference: Difference, min_gain: float, min_not_worse: float, *, min_units: int = 10
) -> bool | None:
    """Whether a gain is large enough, is shown to be above 0, and holds in enough units.

    Parameters
    ----------
    difference : Difference
        A result of `paired_bootstrap`.
    min_gain : float
        The least mean gain that matters. The source experiment used 0.02.
    min_not_worse : float
        The least share of units that must not be worse, from 0 to 1. The source experiment used 0.75.
    min_units : int
        With fewer units than this, no interval decides anything.

    Returns
    -------
    bool or None
        True if the mean and the share reach their thresholds, and the interval of the mean is above 0. False
        if the interval of the mean, or that of the share, lies below its threshold. Otherwise None.

    Raises
    ------
    ValueError
        If `min_gain` is not above 0, or `min_not_worse` is not from 0 to 1.

    Examples
    --------
    All 20 units gain, and Student's interval is about 0.05 ± 0.005.

    >>> from kb.methods.paired import paired_bootstrap, stable_gain
    >>> difference = paired_bootstrap([0.04, 0.06] * 10)
    >>> stable_gain(difference, min_gain=0.02, min_not_worse=0.75)
    True
    >>> stable_gain(difference, min_gain=0.1, min_not_worse=0.75)
    False
    """
    return holds(stable_gain_rule("", difference, min_gain, min_not_worse, min_units))
