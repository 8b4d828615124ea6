"""The conditions of a method. Its verdict follows from them, and from nothing else."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from kb.checks.builtin._shared import ONE_SIDED, TWO_SIDED, Ends, values_of
from kb.checks.judging import by_interval, by_value, precondition
from kb.checks.method import Measurement, Verdict
from kb.methods.verdicts import Estimate, worst
from kb.model.cards import Bound
from kb.model.records import Condition, Figure, Units

_WORDS = {"min": "at least", "max": "at most", "above": "above", "below": "below", "equals": "exactly"}


@dataclass
class Criteria:
    """Conditions, of which the worst decides, and the intervals by which `expect` judges values.

    `limits` are those of a `Bound`. A `group` is the slice, the seed or the comparison that a row is about.
    """

    descriptive: bool = False
    conditions: list[Condition] = field(default_factory=list)
    estimates: dict[str, Estimate] = field(default_factory=dict)
    failures: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """These three lists explain, in this order. They decide nothing."""

    def reported(self, name: str, found: Estimate | None, ends: Ends = TWO_SIDED) -> dict[str, Any]:
        """The values of an estimate, whose interval then decides an `expect` on any of them."""
        values = values_of(name, found, ends=ends)
        if found and found.value is not None:
            self.estimates |= dict.fromkeys(values, found)
        return values

    def bounded(self, name: str, found: Estimate | None) -> dict[str, Any]:
        """The same for one-sided bounds, named `X_lower` and `X_upper`."""
        return self.reported(name, found, ONE_SIDED)

    def condition(
        self, name: str, found: Estimate | float | None, group: str = "", **limits: Any
    ) -> Condition:
        """Records a condition. An interval decides, unless the claim is about these rows only."""
        bound = Bound.model_validate(limits)
        if isinstance(found, Estimate) and found.value is not None and not self.descriptive:
            made = by_interval(name, found, bound)
        else:
            made = by_value(name, found.value if isinstance(found, Estimate) else found, bound)
        self.conditions.append(made.model_copy(update={"group": group}))
        return self.conditions[-1]

    def overrule(self, **fields: Any) -> None:
        """Changes the last condition, where an estimator has judged it with an allowance for rounding."""
        self.conditions[-1] = self.conditions[-1].model_copy(update=fields)

    def require(self, name: str, found: Estimate | float, group: str = "", **limits: Any) -> None:
        """A condition, with the usual reason unless it meets."""
        made = self.condition(name, found, group, **limits)
        (self.failures if made.outcome == "fails" else self.doubts).extend(unmet(made))

    def forbid(self, name: str, amount: Any, *reasons: str) -> None:
        """Something of which any amount above 0 fails the check."""
        if self.condition(name, amount, max=0).outcome == "fails":
            self.failures += reasons

    def need(self, name: str, value: Any, *reasons: str, group: str = "", **limits: Any) -> bool:
        """A precondition, such as enough data. Without it, the check can fail but not meet."""
        made = precondition(by_value(name, value, Bound.model_validate(limits)))
        self.conditions.append(made.model_copy(update={"group": group}))
        if made.outcome != "meets":
            self.doubts += reasons
        return made.outcome == "meets"

    def suspend(self) -> None:
        """For numbers that can't be trusted either way: what has failed so far is only unsettled."""
        self.doubts, self.failures = self.doubts + self.failures, []
        self.conditions = [
            each.model_copy(update={"outcome": "inconclusive"}) if each.outcome == "fails" else each
            for each in self.conditions
        ]

    @property
    def verdict(self) -> Verdict | None:
        """Preconditions alone make no pass. Then `expect` decides."""
        found = worst(*(each.outcome for each in self.conditions))
        return None if found == "meets" and all(each.precondition for each in self.conditions) else found

    def measurement(
        self, values: Mapping[str, Any], figure: Figure | None = None, units: Units | None = None
    ) -> Measurement:
        reasons = self.failures + self.doubts + self.notes
        return Measurement(
            values, self.verdict, reasons, figure, self.estimates, self.conditions, units=units
        )


def counted(count: Any, noun: str = "units", *by: str) -> Units:
    """`by` are the columns that tell one from another."""
    return Units(count=int(count), noun=noun, by=list(by))


def wanted(bound: Bound) -> str:
    return " and ".join(
        f"{word} {at:g}" for key, word in _WORDS.items() if (at := getattr(bound, key)) is not None
    )


def unmet(made: Condition) -> list[str]:
    """The reason, unless the condition meets."""
    value = made.value if isinstance(made.value, float) else float("nan")
    shown = Estimate(value, made.low, made.high) if made.interval else f"{value:.8g}"
    doubt = "not" if made.outcome == "fails" else "not shown to be"
    return [] if made.outcome == "meets" else [f"{made.label} is {shown}, {doubt} {wanted(made.bound)}"]
