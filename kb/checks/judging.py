"""From a method's values to an outcome."""

import math
from collections.abc import Mapping
from typing import Any

from kb.checks.method import Measurement, Verdict
from kb.model.cards import Bound
from kb.model.records import Outcome, Result

ROUNDING = 1e-12
"""The relative difference that `equals` forgives, so that 0.1 + 0.2 equals 0.3."""


def judge(measurement: Measurement, expect: Mapping[str, Bound]) -> Result:
    """`expect` adds to the method's own verdict and never overrides it."""
    values = plain(measurement.values)
    verdicts = [measurement.verdict] if measurement.verdict else []
    reasons = []
    for name, bound in expect.items():
        verdict, reason = compare(name, values.get(name), bound)
        verdicts.append(verdict)
        reasons += [reason] if reason else []
    if not verdicts:
        verdicts.append("inconclusive")
        reasons.append("the method has no verdict of its own, and the check has no `expect`")
    worst: Outcome = next(v for v in ("fails", "inconclusive", "meets") if v in verdicts)
    return Result(outcome=worst, values=values, reasons=[*reasons, *measurement.reasons])


def compare(name: str, value: Any, bound: Bound) -> tuple[Verdict, str]:
    """The verdict on one value, and the reason unless it meets."""
    if value is None:
        return "inconclusive", f"{name} has no value"
    if isinstance(bound.equals, str):
        shown = str(value).lower() if isinstance(value, bool) else value
        if shown != (bound.equals.lower() if isinstance(value, bool) else bound.equals):
            return "fails", f"{name} is {shown}, not {bound.equals}"
        if bound.min is None and bound.max is None:
            return "meets", ""
    if not isinstance(value, int | float):
        return "inconclusive", f"{name} is not a number"
    if bound.min is not None and value < bound.min:
        return "fails", f"{name} is {_beside(value, bound.min)}, below the minimum {bound.min:.15g}"
    if bound.max is not None and value > bound.max:
        return "fails", f"{name} is {_beside(value, bound.max)}, above the maximum {bound.max:.15g}"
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
