"""Which condition a reader is told first, and what an older record's conditions were."""

import pytest

from kb.checks.deciding import as_judged, deciding
from kb.checks.verifying import mismatches
from kb.model.cards import Bound
from kb.model.records import Condition, Figure, Mark, Series, Units
from kb.status.runs import History
from tests.quick import entry_of, made_up_run


def row(name, outcome="meets", value=1.0, bound=None, **fields):
    return Condition(name=name, bound=Bound(**bound or {"max": 5}), outcome=outcome, value=value, **fields)


@pytest.mark.parametrize(
    ("conditions", "expect", "first"),
    [
        ([row("a"), row("b", "inconclusive"), row("c", "fails")], {}, "c"),
        ([row("a"), row("b", uncertain=True)], {}, "b"),
        ([row("own"), row("asked")], {"asked": {"max": 5}}, "asked"),
        ([row("own"), row("asked", bound={"equals": 1})], {"asked": {"equals": 1}}, "own"),
        ([row("n"), row("faults", value=0, bound={"max": 0}), row("rate")], {"n": {"max": 5}}, "rate"),
        (
            [row("rate", group="wide"), row("rate", value=4, group="narrow"), row("x", value=5)],
            {},
            "rate (narrow)",
        ),
    ],
)
def test_the_worst_and_then_the_nearest_to_the_claim_comes_first(conditions, expect, first):
    assert deciding(conditions, expect).ranked[0].label == first


def test_an_unmet_precondition_is_the_obstacle_unless_something_fails():
    few = row("n", "inconclusive", precondition=True)
    assert deciding([row("rate"), few], {}) == ([row("rate")], few)
    assert deciding([row("rate", "fails"), few], {}).obstacle is None


@pytest.mark.parametrize(
    ("outcome", "most", "expected"),
    [
        ("meets", 10, [("cvar", "meets", True)]),
        ("fails", 9, [("cvar", "fails", False)]),
        ("fails", 12, [("cvar", "meets", False), ("outcome", "fails", False)]),
    ],
)
def test_a_run_of_edition_1_is_shown_as_it_was_judged_then(outcome, most, expected):
    check = made_up_run().check | {"expect": {"cvar": {"max": most}}}
    run = made_up_run(
        outcome, edition=1, check=check, values={"cvar": 9.5, "cvar_ci_low": 8, "cvar_ci_high": 11}
    )
    assert [(each.name, each.outcome, each.uncertain) for each in as_judged(run, run)] == expected


def test_an_unsettled_run_of_edition_2_shows_no_failing_row():
    run = made_up_run("inconclusive", edition=2, conditions=[row("a", "fails")])
    assert [each.outcome for each in as_judged(run, run)] == ["inconclusive"]


def figure(y, *marks):
    series = [Series(name="s", kind="bar", x=["a"], y=[y])]
    return Figure(
        title="",
        x_label="",
        y_label="",
        series=series,
        marks=[Mark(axis="y", at=at, label="") for at in marks],
    )


@pytest.mark.parametrize(
    ("edition", "recorded", "agrees"),
    [
        (3, {}, True),
        (3, {"conditions": [row("a", uncertain=True)]}, False),
        (3, {"units": Units(count=99)}, False),
        (3, {"figure": figure(1, 0)}, False),
        (2, {"conditions": [row("old name", uncertain=True)], "figure": figure(1, 0), "units": None}, True),
        (2, {"conditions": [row("a", value=2, uncertain=True)]}, False),
        (2, {"conditions": []}, False),
        (1, {"figure": figure(2)}, False),
    ],
)
def test_a_record_is_verified_in_all_that_its_edition_kept(edition, recorded, agrees):
    usual = {
        "conditions": [row("a", uncertain=True), row("n", precondition=True)],
        "figure": figure(1),
        "units": Units(count=9),
    }
    entries = [entry_of(made_up_run(edition=edition, **usual | recorded))]
    assert (not mismatches(made_up_run(**usual), History(None, entries, entries, []))) == agrees


def test_a_new_record_of_the_same_inputs_replaces_no_result_of_edition_2():
    entries = [entry_of(made_up_run("inconclusive", edition=2)), entry_of(made_up_run())]
    assert History(None, entries, entries, []).state == "inconclusive"
