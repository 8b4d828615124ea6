"""From a method's values to an outcome."""

import math
import re
from collections.abc import Iterator, Mapping
from typing import Any

from kb.checks.method import Measurement, Verdict
from kb.methods.verdicts import Estimate, verdict, worst
from kb.model.cards import Bound
from kb.model.records import Condition, Result, Run

OWN_VERDICT = "outcome"
"""The name of the condition that stands for a verdict which came without conditions."""
ROUNDING = 1e-12
"""The relative difference that `equals` forgives, so that 0.1 + 0.2 equals 0.3."""
_END = re.compile(r"(?:(?P<estimate>.+)_)?(?:ci_)?(?P<side>low|high|upper|lower)")
_USUAL_ENDS = re.compile(r"(?:(?P<estimate>.+)_)?ci_(?:low|high)")
_PRIMARY = ("difference", "estimate", "mean")
"""The value whose interval is a bare `ci_low` and `ci_high`: the first of these that there is."""


def judge(measurement: Measurement, expect: Mapping[str, Bound], *, descriptive: bool = False) -> Result:
    """The outcome is that of the worst condition. `expect` adds to the method's, and overrides none."""
    values = plain(measurement.values)
    conditions, reasons, failed = explained(measurement.conditions, measurement.verdict), [], []
    for name, bound in expect.items():
        condition, reason = max(_readings(measurement, values, name, bound, descriptive), key=_badness)
        conditions.append(condition)
        reasons += [reason] if reason else []
        failed += [reason] if condition.outcome == "fails" else []
    if not (measurement.verdict or expect):
        conditions.append(precondition(by_value("thresholds", 0, Bound(min=1))))
        reasons.append("the method has no verdict of its own, and the check has no `expect`")
    reasons = _in_order(measurement, reasons, failed)
    outcome = worst(*(each.outcome for each in conditions))
    return Result(outcome=outcome, values=values, reasons=reasons, conditions=conditions)


def _readings(
    measurement: Measurement, values: Mapping[str, Any], name: str, bound: Bound, descriptive: bool
) -> Iterator[tuple[Condition, str]]:
    """One entry of `expect`, for the value and then for each baseline or group that it stands for."""
    estimate = measurement.estimates.get(name) or estimate_among(values, name)
    yield _expected(name, values.get(name), bound, estimate, descriptive)
    for group, own in measurement.members(name).items() if measurement.members else ():
        condition, reason = _expected(name, own.value, bound, own, descriptive)
        yield condition.model_copy(update={"group": group}), f"{reason} ({group})"


def _badness(reading: tuple[Condition, str]) -> tuple[bool, bool, bool]:
    condition, _ = reading
    return condition.outcome == "fails", condition.outcome == "inconclusive", condition.uncertain


def explained(conditions: list[Condition], stated: Verdict | None) -> list[Condition]:
    """The conditions, and one for a stated verdict that doesn't follow from them."""
    found = worst(*(each.outcome for each in conditions))
    if stated is None or (conditions and worst(found, stated) == found):
        return list(conditions)
    return [
        *conditions,
        Condition(name=OWN_VERDICT, bound=Bound(equals="meets"), outcome=stated, value=stated),
    ]


def _in_order(measurement: Measurement, reasons: list[str], failed: list[str]) -> list[str]:
    """A past failure is shown by its first reason alone, so that one must say what failed."""
    if not measurement.states_result:
        return [*reasons, *measurement.reasons]
    sentence, *rest = measurement.reasons
    if failed:
        sentence += f". That fails `expect`: {'; '.join(failed)}"
    return [sentence, *(reason for reason in reasons if reason not in failed), *rest]


def conditions_of(run: Run, result: Result) -> list[Condition]:
    """Those of a run or of its control. Edition 1 kept none, so they come from its values."""
    if run.edition > 1:
        return result.conditions
    expect = {name: Bound.model_validate(bound) for name, bound in run.check.get("expect", {}).items()}
    return judge(Measurement(result.values), expect).conditions if expect else []


def precondition(condition: Condition) -> Condition:
    """The same, as something without which a check can't meet. It never fails one."""
    outcome = "meets" if condition.outcome == "meets" else "inconclusive"
    return condition.model_copy(update={"outcome": outcome, "precondition": True})


def by_value(name: str, value: Any, bound: Bound) -> Condition:
    """The condition that the value itself lies within a bound."""
    value = plain(value)
    shown = value if isinstance(value, float | int | str) else None
    return Condition(name=name, bound=bound, outcome=compare(name, value, bound)[0], value=shown)


def by_interval(name: str, estimate: Estimate, bound: Bound) -> Condition:
    """The condition that the whole interval lies within a bound."""
    limits = {"at_least": bound.min, "at_most": bound.max, "above": bound.above, "below": bound.below}
    value, low, high = plain([estimate.value, estimate.low, estimate.high])
    return Condition(
        name=name,
        bound=bound,
        outcome=verdict(Estimate(estimate.value, low, high), **limits),
        value=value,
        low=low,
        high=high,
        interval=estimate.interval or "interval",
    )


def _expected(
    name: str, value: Any, bound: Bound, estimate: Estimate | None, descriptive: bool
) -> tuple[Condition, str]:
    """One entry of `expect`, with the reason unless it plainly meets.

    An interval decides what is claimed of the truth. `equals`, and a ceiling on a low end or a floor on a
    high end, speak of the number itself.
    """
    outcome, reason = compare(name, value, bound)
    as_number = by_value(name, value, bound), reason
    side = end["side"][:3] if (end := _END.fullmatch(name)) else ""
    on_the_number = (bound.ceilings if side == "low" else bound.floors) if side else descriptive
    if estimate is None or outcome == "inconclusive" or bound.equals is not None or on_the_number:
        return as_number
    condition = by_interval(name, estimate, bound)
    if outcome == "meets" and estimate.low == estimate.high == estimate.value in (bound.min, bound.max):
        tie = f"{name} is {value:.8g} with no spread at all, and a tie shows no direction"
        return condition.model_copy(update={"outcome": "inconclusive"} if side else {"uncertain": True}), tie
    if condition.outcome == outcome:
        return condition, reason
    crossing = f"the {condition.interval} {estimate} crosses the bound on {name}"
    if outcome == "meets" and not side:
        return condition.model_copy(update={"outcome": "meets", "uncertain": True}), crossing
    unsettled = condition.model_copy(update={"outcome": "inconclusive"})
    return unsettled, f"{reason}, but {crossing}" if reason else crossing


def quantity_of(condition: Condition, values: Mapping[str, Any]) -> str:
    """The name of a condition's `value`. A bound on an end of an interval records the estimate itself."""
    end = _END.fullmatch(condition.name)
    if not (end and condition.interval):
        return condition.name
    named = end["estimate"] or ""
    is_bare = named in ("", "ci", "simultaneous")
    return (_primary(values) or "estimate") if is_bare else named.removesuffix("_ci")


def _primary(values: Mapping[str, Any]) -> str:
    return next((each for each in _PRIMARY if each in values), "")


def estimate_among(values: Mapping[str, Any], name: str) -> Estimate | None:
    """The interval that values give by their names, for the estimate `name` or for one of its ends."""
    primary = _primary(values)
    point = (end["estimate"] or primary) if (end := _USUAL_ENDS.fullmatch(name)) else name
    prefix = "" if point == primary and f"{point}_ci_low" not in values else f"{point}_"
    if f"{prefix}ci_low" not in values and f"{prefix}ci_high" not in values:
        return None
    numbers = [values.get(key) for key in (point, f"{prefix}ci_low", f"{prefix}ci_high")]
    value, low, high = (each if isinstance(each, int | float) else None for each in numbers)
    known = [each for each in (value, low, high) if each is not None]
    return Estimate(known[0], low, high) if known else None


def compare(name: str, value: Any, bound: Bound) -> tuple[Verdict, str]:
    """The verdict on one value, and the reason unless it meets."""
    if value is None:
        return "inconclusive", f"{name} has no value"
    if isinstance(bound.equals, str):
        shown = str(value).lower() if isinstance(value, bool) else value
        if shown != (bound.equals.lower() if isinstance(value, bool) else bound.equals):
            return "fails", f"{name} is {shown}, not {bound.equals}"
        if not bound.floors and not bound.ceilings:
            return "meets", ""
    if not isinstance(value, int | float):
        return "inconclusive", f"{name} is not a number"
    if bound.min is not None and value < bound.min:
        return "fails", f"{name} is {_beside(value, bound.min)}, below the minimum {bound.min:.15g}"
    if bound.max is not None and value > bound.max:
        return "fails", f"{name} is {_beside(value, bound.max)}, above the maximum {bound.max:.15g}"
    if bound.above is not None and value <= bound.above:
        return "fails", f"{name} is {_beside(value, bound.above)}, not above {bound.above:.15g}"
    if bound.below is not None and value >= bound.below:
        return "fails", f"{name} is {_beside(value, bound.below)}, not below {bound.below:.15g}"
    if isinstance(bound.equals, float):
        slack = (bound.tolerance or 0) + ROUNDING * max(abs(value), abs(bound.equals))
        if abs(value - bound.equals) > slack:
            within = f" ± {bound.tolerance:g}" if bound.tolerance else ""
            return "fails", f"{name} is {_beside(value, bound.equals)}, not {bound.equals:.15g}{within}"
    return "meets", ""


def _beside(value: float, limit: float) -> str:
    """A value with enough digits to tell it from the limit."""
    return f"{value:.8g}" if f"{value:.8g}" != f"{limit:.8g}" else repr(value)


def plain(value: Any) -> Any:
    """JSON data from a method's values. NaN and infinity become None, which never meets."""
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, Mapping):
        return {str(key): plain(member) for key, member in value.items()}
    if isinstance(value, list | tuple):
        return [plain(member) for member in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value
