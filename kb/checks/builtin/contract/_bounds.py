"""Values with one-sided bounds, named `X_lower` and `X_upper`, and the measurement that they decide."""

from collections.abc import Mapping, Sequence
from typing import Any

from kb.checks.judging import by_interval, compare
from kb.checks.method import Measurement
from kb.methods.verdicts import Estimate, worst
from kb.model.cards import Bound
from kb.model.records import Condition, Figure

_WORDS = {"min": "at least", "max": "at most", "above": "above", "below": "below"}


def _names(name: str) -> tuple[str, str, str]:
    return name, f"{name}_lower", f"{name}_upper"


def bounds_described(name: str, meaning: str, kind: str = "The") -> dict[str, str]:
    ends = (f"{kind} one-sided 95% {side} bound on `{name}`." for side in ("lower", "upper"))
    return dict(zip(_names(name), (meaning, *ends), strict=True))


def bounds_of(name: str, found: Estimate | None) -> dict[str, float | None]:
    numbers = (found.value, found.low, found.high) if found else (None, None, None)
    return dict(zip(_names(name), numbers, strict=True))


def bounds_deciding(name: str, found: Estimate | None) -> dict[str, Estimate]:
    return dict.fromkeys(_names(name), found) if found else {}


def condition(name: str, found: Estimate, bound: Bound, descriptive: bool) -> Condition:
    """The interval decides, unless the claim is about these rows only."""
    if descriptive:
        return Condition(
            name=name, bound=bound, outcome=compare(name, found.value, bound)[0], value=found.value
        )
    return by_interval(name, found, bound)


def unmet(*conditions: Condition) -> list[str]:
    """A reason for each condition that doesn't meet."""
    reasons = []
    for each in conditions:
        if each.outcome != "meets" and isinstance(each.value, float):
            shown = Estimate(each.value, each.low, each.high) if each.interval else f"{each.value:.8g}"
            limits = (f"{_WORDS[key]} {at:g}" for key, at in each.bound if at is not None)
            doubt = "not" if each.outcome == "fails" else "not shown to be"
            reasons.append(f"{each.name} is {shown}, {doubt} {' and '.join(limits)}")
    return reasons


def concluded(
    values: Mapping[str, Any],
    estimates: Mapping[str, Estimate],
    decisive: Condition,
    figure: Figure,
    doubts: Sequence[str] = (),
) -> Measurement:
    """With a doubt it can fail, but not meet."""
    outcome = worst(decisive.outcome, "inconclusive" if doubts else "meets")
    return Measurement(values, outcome, [*unmet(decisive), *doubts], figure, estimates, [decisive])
