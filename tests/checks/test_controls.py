"""docs/results/checks.md, "Controls": a control must fail, and on what the claim is about."""

import pytest

from kb.checks.controls import recorded_side_failures, side_failures, with_control
from kb.model.cards import Bound
from kb.model.records import Condition, Result
from tests.quick import made_up_run

EXPECT = {"cvar": {"max": 10}, "n": {"min": 400}}
MUST_FAIL = "the control must fail, and its outcome is"


def sizes(values, expect=EXPECT, verdict=None, method_judges=False):
    bounds = {name: Bound(**bound) for name, bound in expect.items()}
    return side_failures(Result(outcome="fails", values=values), bounds, verdict, method_judges=method_judges)


@pytest.mark.parametrize(
    ("outcome", "control", "sides"),
    [
        ("meets", "fails", []),
        ("inconclusive", "fails", []),
        ("fails", "meets", []),
        ("error", "fails", ["n"]),
    ],
)
def test_a_control_improves_no_result_and_hides_no_failure(outcome, control, sides):
    result = Result(outcome=outcome)
    assert with_control(result, Result(outcome=control), sides) == result


@pytest.mark.parametrize(
    ("control", "reasons", "sides", "why"),
    [
        ("meets", ["a note"], [], f"{MUST_FAIL} meets"),
        ("inconclusive", [], [], f"{MUST_FAIL} inconclusive"),
        ("error", ["no file", "no rows"], [], f"{MUST_FAIL} error (no file; no rows)"),
        (
            "fails",
            [],
            ["n", "seeds"],
            "the control fails only on the amount of data (n, seeds). It must fail on what is claimed",
        ),
    ],
)
def test_a_check_cannot_meet_unless_its_control_fails(control, reasons, sides, why):
    result = Result(outcome="meets", values={"cvar": 1}, reasons=["its own"])
    came_out = "inconclusive" if sides else control
    row = Condition(
        name="control", bound=Bound(equals="fails"), outcome="inconclusive", value=came_out, precondition=True
    )
    assert with_control(result, Result(outcome=control, reasons=reasons), sides) == Result(
        outcome="inconclusive", values={"cvar": 1}, reasons=[why, "its own"], conditions=[row]
    )


@pytest.mark.parametrize(
    ("values", "settings", "expected"),
    [
        ({"cvar": 1, "n": 5}, {}, ["n"]),
        ({"cvar": None, "n": 5}, {}, ["n"]),
        ({"cvar": 50, "n": 5}, {}, []),
        ({"cvar": 50, "n": 400}, {}, []),
        ({"cvar": 1, "n": 5}, {"verdict": "fails", "method_judges": True}, []),
        ({"n": 5}, {"expect": {"n": {"min": 400}}}, []),
        ({"n": 5}, {"expect": {"n": {"min": 400}}, "verdict": "meets", "method_judges": True}, ["n"]),
    ],
)
def test_a_control_that_is_only_too_short_is_noticed(values, settings, expected):
    assert sizes(values, **settings) == expected


@pytest.mark.parametrize(
    ("name", "bound", "is_size"),
    [
        *((name, {"min": 1}, True) for name in ("n", "N", "n_pairs", "test_n", "num_runs", "count", "rows")),
        ("episodes", {"equals": 400}, True),
        ("seeds", {"min": 0, "equals": 5}, True),
        ("n_collisions", {"max": -2}, False),
        ("n_collisions", {"equals": 0}, False),
        ("n", {"min": 0}, False),
        ("n", {"equals": "many"}, False),
        ("mean", {"min": 1}, False),
        ("norm", {"min": 1}, False),
    ],
)
def test_a_size_is_known_by_its_name_and_a_positive_bound(name, bound, is_size):
    assert sizes({"cvar": 1, name: -1}, {"cvar": {"max": 10}, name: bound}) == ([name] if is_size else [])


@pytest.mark.parametrize(
    ("edition", "expect", "control", "expected"),
    [
        (1, EXPECT, {"cvar": 1, "n": 5}, ["n"]),
        (1, EXPECT, {"cvar": 50, "n": 5}, []),
        (1, EXPECT, None, []),
        (1, None, {"n": 5}, []),
        # The record doesn't say whether the method had a verdict of its own, which the control may have met.
        (1, {"n": {"min": 400}}, {"n": 5}, ["n"]),
        (2, EXPECT, {"cvar": 1, "n": 5}, []),
    ],
)
def test_an_older_run_is_judged_by_the_values_of_its_control(edition, expect, control, expected):
    check = made_up_run().check | ({"expect": expect} if expect else {})
    known_bad = control and Result(outcome="fails", values=control)
    assert recorded_side_failures(made_up_run(edition=edition, check=check, control=known_bad)) == expected
