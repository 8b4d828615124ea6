"""A check can't meet unless its known-bad case fails, and fails on what the claim is about."""

import re
from collections.abc import Mapping

from kb.checks.judging import by_value, compare, precondition
from kb.checks.method import Verdict
from kb.model.cards import Bound
from kb.model.records import Result, Run

CONTROL = "control"
"""The name of the precondition that a control which doesn't fail leaves unmet."""
SIZE = re.compile(
    r"n|n_.+|.+_n|num_.+|count|size|total|len|length|sample_size|(.+_)?(row|sample|episode)_count"
    r"|rows|units|samples|episodes|steps|pairs|seeds|runs|trials|batches|observations|pixels|rays|tests"
    r"|collectors|spot_checked|strata",
    re.IGNORECASE,
)
"""The names under which methods, and users' code, say how much data there was."""


def with_control(result: Result, control: Result, side_conditions: list[str]) -> Result:
    """`side_conditions` are those on which alone the control failed, if it did."""
    if result.outcome in ("fails", "error") or (control.outcome == "fails" and not side_conditions):
        return result
    if control.outcome == "fails":
        names = ", ".join(side_conditions)
        reason = f"the control fails only on the amount of data ({names}). It must fail on what is claimed"
    else:
        cause = f" ({'; '.join(control.reasons)})" if control.reasons and control.outcome != "meets" else ""
        reason = f"the control must fail, and its outcome is {control.outcome}{cause}"
    outcome = "inconclusive" if side_conditions else control.outcome
    conditions = [*result.conditions, precondition(by_value(CONTROL, outcome, Bound(equals="fails")))]
    reasons = [reason, *result.reasons]
    return result.model_copy(update={"outcome": "inconclusive", "reasons": reasons, "conditions": conditions})


def side_failures(
    control: Result, expect: Mapping[str, Bound], verdict: Verdict | None, *, method_judges: bool
) -> list[str]:
    """The sizes for which a control fails, when nothing else fails it. `verdict` is the method's on it.

    A check that asks for nothing but a size is about that size.
    """
    sizes = {name for name, bound in expect.items() if SIZE.fullmatch(name) and _asks_for_enough(bound)}
    failed = [
        name for name, bound in expect.items() if compare(name, control.values.get(name), bound)[0] == "fails"
    ]
    is_about_size = sizes == expect.keys() and not method_judges
    return [] if is_about_size or verdict == "fails" or not sizes.issuperset(failed) else failed


def recorded_side_failures(run: Run) -> list[str]:
    """A run of edition 1 could meet with such a control. It didn't keep the method's own verdict."""
    if run.edition > 1 or run.control is None:
        return []
    expect = {name: Bound.model_validate(bound) for name, bound in run.check.get("expect", {}).items()}
    return side_failures(run.control, expect, None, method_judges=True)


def _asks_for_enough(bound: Bound) -> bool:
    """`n_collisions: {max: 0}` limits something bad. It doesn't ask for data."""
    return any(isinstance(least, float) and least > 0 for least in (*bound.floors, bound.equals))
