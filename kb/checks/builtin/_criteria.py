"""From the criteria of a method to its verdict, with a reason for each one that isn't met."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from kb.checks.builtin._shared import ONE_SIDED, TWO_SIDED, Ends, values_of
from kb.checks.judging import by_interval, compare
from kb.checks.method import Measurement, Verdict
from kb.methods.verdicts import Estimate
from kb.model.cards import Bound
from kb.model.records import Condition, Figure

_WORDS = {"min": "at least", "max": "at most", "above": "above", "below": "below"}


@dataclass
class Criteria:
    """Several criteria, of which the worst decides, and the intervals by which `expect` judges values."""

    descriptive: bool = False
    failures: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    """With a doubt, the check can fail but not meet."""
    notes: list[str] = field(default_factory=list)
    conditions: list[Condition] = field(default_factory=list)
    estimates: dict[str, Estimate] = field(default_factory=dict)

    def reported(self, name: str, found: Estimate | None, ends: Ends = TWO_SIDED) -> dict[str, Any]:
        """The values of an estimate, whose interval then decides an `expect` on any of them."""
        values = values_of(name, found, ends=ends)
        if found and found.value is not None:
            self.estimates |= dict.fromkeys(values, found)
        return values

    def bounded(self, name: str, found: Estimate | None) -> dict[str, Any]:
        """The same for one-sided bounds, named `X_lower` and `X_upper`."""
        return self.reported(name, found, ONE_SIDED)

    def condition(self, name: str, found: Estimate | float, **limits: float) -> Condition:
        """Records a condition. An interval decides, unless the claim is about these rows only."""
        bound = Bound.model_validate(limits)
        if isinstance(found, Estimate) and found.value is not None and not self.descriptive:
            made = by_interval(name, found, bound)
        else:
            value = found.value if isinstance(found, Estimate) else found
            made = Condition(name=name, bound=bound, outcome=compare(name, value, bound)[0], value=value)
        self.conditions.append(made)
        return made

    def require(self, name: str, found: Estimate, **limits: float) -> None:
        """A condition that counts towards the verdict. `limits` are those of a `Bound`."""
        made = self.condition(name, found, **limits)
        (self.failures if made.outcome == "fails" else self.doubts).extend(unmet(made))

    def measurement(self, values: Mapping[str, Any], figure: Figure) -> Measurement:
        verdict: Verdict = "fails" if self.failures else "inconclusive" if self.doubts else "meets"
        reasons = self.failures + self.doubts + self.notes
        return Measurement(values, verdict, reasons, figure, self.estimates, self.conditions)


def wanted(bound: Bound) -> str:
    return " and ".join(f"{_WORDS[key]} {at:g}" for key, at in bound if at is not None)


def unmet(made: Condition) -> list[str]:
    """The reason, unless the condition meets."""
    value = made.value if isinstance(made.value, float) else float("nan")
    shown = Estimate(value, made.low, made.high) if made.interval else f"{value:.8g}"
    doubt = "not" if made.outcome == "fails" else "not shown to be"
    return [] if made.outcome == "meets" else [f"{made.name} is {shown}, {doubt} {wanted(made.bound)}"]
