"""The conditions of a recorded result, and which of them decided it."""

import math
from collections.abc import Mapping
from typing import Any, NamedTuple

from kb.checks.controls import SIZE
from kb.checks.judging import compare, conditions_of, explained
from kb.model.cards import Bound
from kb.model.records import Condition, Result, Run

WORST_FIRST = ("fails", "inconclusive", "meets")


def as_judged(run: Run, result: Result) -> list[Condition]:
    """Those of a run or of its control, of which the worst is its outcome, whatever its edition.

    In edition 1 a value alone decided. Before edition 3 some conditions went unrecorded.
    """
    conditions = conditions_of(run, result)
    if run.edition == 1:
        conditions = [_by_its_value(each, result.values) for each in conditions]
    if result.outcome == "measured" or result.outcome == "error":
        return conditions
    if run.edition < 3 and result.outcome == "inconclusive":
        # Something that wasn't recorded has kept these from counting.
        unsettled = {"outcome": result.outcome}
        conditions = [c.model_copy(update=unsettled) if c.outcome == "fails" else c for c in conditions]
    return explained(conditions, result.outcome)


def _by_its_value(condition: Condition, values: Mapping[str, Any]) -> Condition:
    outcome = compare(condition.name, values.get(condition.name), condition.bound)[0]
    uncertain = outcome == "meets" and (condition.uncertain or condition.outcome != "meets")
    return condition.model_copy(update={"outcome": outcome, "uncertain": uncertain})


class Deciding(NamedTuple):
    ranked: list[Condition]
    """What was claimed, without the preconditions. The first is the one to tell a reader."""
    obstacle: Condition | None
    """A precondition that is unmet, where nothing has failed."""


def deciding(conditions: list[Condition], expect: Mapping[str, Any]) -> Deciding:
    """The worst comes first. Of equally bad ones, that which is nearest to the claim's own words does."""
    expected = {name: Bound.model_validate(bound) for name, bound in expect.items()}
    first: dict[tuple[str, str], int] = {}

    def rank(each: Condition) -> tuple[int, bool, int, int, float]:
        # One rule over several groups is told by its least favourable group.
        rule = first.setdefault((each.name, str(each.bound)), len(first))
        is_expected = expected.get(each.name) == each.bound
        return (
            WORST_FIRST.index(each.outcome),
            not each.uncertain,
            _distance(each, is_expected),
            rule,
            _room(each),
        )

    ranked = sorted((each for each in conditions if not each.precondition), key=rank)
    unmet = (each for each in conditions if each.precondition and each.outcome != "meets")
    obstacle = None if ranked and ranked[0].outcome == "fails" else next(unmet, None)
    return Deciding([each for each in ranked if not (obstacle and finds_nothing(each))], obstacle)


def finds_nothing(condition: Condition) -> bool:
    """It meets because there is no fault to count. That tells less than a measured number does."""
    return (
        condition.outcome == "meets"
        and not condition.interval
        and condition.value == condition.bound.max == 0
    )


def _distance(condition: Condition, is_expected: bool) -> int:
    """From the claim: its author's threshold, the method's, a figure to reproduce, no faults, the rest."""
    if SIZE.fullmatch(condition.name) or isinstance(condition.bound.equals, str):
        return 4
    if finds_nothing(condition):
        return 3
    return 2 if condition.bound.equals is not None else 0 if is_expected else 1


def _room(condition: Condition) -> float:
    """How far the value and its interval lie within the bound. It is negative beyond it."""
    if not isinstance(value := condition.value, float):
        return math.inf
    low, high = (value if end is None else end for end in (condition.low, condition.high))
    rooms = [low - at for at in condition.bound.floors] + [at - high for at in condition.bound.ceilings]
    return min(rooms, default=math.inf)
