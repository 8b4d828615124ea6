"""From values and `expect` to an outcome."""

import math

import pytest

from kb.checks.judging import (
    by_interval,
    by_value,
    compare,
    conditions_of,
    judge,
    plain,
    precondition,
    quantity_of,
)
from kb.checks.method import Measurement
from kb.methods.verdicts import Estimate
from kb.model.cards import Bound
from kb.model.records import Condition, Result
from tests.quick import made_up_run, quick  # noqa: F401

UNSETTLED = {"difference": 11.2, "ci_low": -19.8, "ci_high": 40.4}
CLEAR = {"difference": 11.2, "ci_low": 3.0, "ci_high": 20.0}
TIE = {"difference": 0.0, "ci_low": 0.0, "ci_high": 0.0}
CVAR = {"n": 400, "cvar": 9.5, "cvar_ci_low": 8.0, "cvar_ci_high": 11.0}


def judged(values, expect, descriptive=None, **measured):
    bounds = {name: Bound.model_validate(bound) for name, bound in expect.items()}
    options = {} if descriptive is None else {"descriptive": descriptive}
    return judge(Measurement(values, **measured), bounds, **options)


def outcome(values, expect, **more):
    result = judged(values, expect, **more)
    weak = result.outcome == "meets" and any(each.uncertain for each in result.conditions)
    assert {each.outcome for each in result.conditions} <= {"meets", "fails", "inconclusive"}
    return "uncertain" if weak else result.outcome


@pytest.mark.parametrize(
    ("values", "expect", "expected"),
    [
        (UNSETTLED, {"ci_low": {"min": 0}}, "inconclusive"),
        (UNSETTLED, {"ci_high": {"max": 0}}, "inconclusive"),
        (UNSETTLED, {"difference": {"above": 0}}, "uncertain"),
        (UNSETTLED, {"difference": {"below": 0}}, "inconclusive"),
        (UNSETTLED, {"difference": {"min": 50}}, "fails"),
        (UNSETTLED, {"difference": {"equals": 11.2}}, "meets"),
        (UNSETTLED, {"difference": {"equals": 11}}, "fails"),
        (UNSETTLED, {"ci_low": {"max": 0}, "ci_high": {"min": 0}}, "meets"),
        (CLEAR, {"ci_low": {"max": 0}}, "fails"),
        (CLEAR, {"ci_low": {"above": 0}}, "meets"),
        (CLEAR, {"ci_low": {"above": 3}}, "inconclusive"),
        (CLEAR, {"ci_low": {"min": 3}}, "meets"),
        (CLEAR, {"ci_high": {"below": 20}}, "inconclusive"),
        (CLEAR, {"ci_high": {"below": 0}}, "fails"),
        (CLEAR, {"difference": {"min": 0}}, "meets"),
        (TIE, {"ci_low": {"min": 0}}, "inconclusive"),
        (TIE, {"ci_high": {"max": 0}}, "inconclusive"),
        (TIE, {"ci_low": {"above": 0}}, "fails"),
        (TIE, {"ci_low": {"min": -1}}, "meets"),
        (TIE, {"difference": {"min": 0}}, "uncertain"),
        (TIE, {"difference": {"min": 0, "above": 0}}, "fails"),
        (CVAR, {"cvar": {"max": 10}}, "uncertain"),
        (CVAR, {"cvar": {"max": 9}}, "inconclusive"),
        (CVAR, {"cvar": {"max": 7}}, "fails"),
        (CVAR, {"cvar_ci_high": {"max": 10}}, "inconclusive"),
        (CVAR, {"cvar_ci_high": {"max": 11}}, "meets"),
        (CVAR, {"n": {"min": 500}}, "fails"),
        (CVAR, {"absent": {"min": 0}}, "inconclusive"),
        ({"mean": 1, "ci_low": -1, "ci_high": 3}, {"mean": {"min": 0}}, "uncertain"),
        ({"estimate": 1, "ci_low": -1, "ci_high": 3}, {"estimate": {"min": 0}}, "uncertain"),
        (UNSETTLED | {"mean": 1}, {"mean": {"min": 0}}, "meets"),
        (UNSETTLED | {"difference_ci_low": 1, "difference_ci_high": 30}, {"difference": {"min": 0}}, "meets"),
        ({"ci_low": -1, "ci_high": 3}, {"ci_low": {"min": 0}}, "inconclusive"),
        ({"ci_low": -1}, {"ci_low": {"min": 0}}, "inconclusive"),
        ({"ci_high": 1}, {"ci_high": {"max": 0}}, "inconclusive"),
        ({"mean": 1, "ci_low": None, "ci_high": None}, {"mean": {"min": 0}}, "uncertain"),
        ({"mean": None, "ci_low": 1, "ci_high": 2}, {"mean": {"min": 0}}, "inconclusive"),
        ({"mean": 1, "ci_low": "wide", "ci_high": 2}, {"mean": {"min": 0}}, "uncertain"),
        ({"ci_low": "wide", "ci_high": "wide"}, {"ci_low": {"min": 0}}, "inconclusive"),
    ],
)
def test_an_interval_decides_a_bound(values, expect, expected):
    assert outcome(values, expect) == expected


def test_a_descriptive_check_speaks_of_its_own_number_and_an_end_still_of_the_truth():
    assert outcome(CVAR, {"cvar": {"max": 10}}, descriptive=True) == "meets"
    assert outcome(CVAR, {"cvar": {"max": 9}}, descriptive=True) == "fails"
    assert outcome(CVAR, {"cvar_ci_high": {"max": 10}}, descriptive=True) == "inconclusive"


def test_an_end_may_be_called_lower():
    estimates = {"lower": Estimate(5, -1, 9)}
    assert outcome({"lower": -1}, {"lower": {"min": 0}}, estimates=estimates) == "inconclusive"


def test_a_value_that_is_absent_is_not_judged_by_an_interval():
    result = judged({"mean": None, "ci_low": 1, "ci_high": 2}, {"mean": {"min": 0}})
    assert (result.conditions[0].interval, result.reasons) == ("", ["mean has no value"])


def test_a_value_that_fails_while_its_interval_meets_settles_nothing():
    assert outcome({"x": 1}, {"x": {"min": 2}}, estimates={"x": Estimate(1, 3, 4)}) == "inconclusive"


def test_a_method_may_decide_by_a_wider_interval_than_the_published_one():
    wider = {"ci_low": Estimate(11.2, -1, 25, "95% t")}
    result = judged(CLEAR, {"ci_low": {"above": 0}}, estimates=wider)
    assert (result.outcome, result.values) == ("inconclusive", CLEAR)
    assert result.reasons == ["the 95% t 11.2 [-1, 25] crosses the bound on ci_low"]
    numbers = {"value": 11.2, "low": -1, "high": 25, "interval": "95% t"}
    assert result.conditions == [
        Condition(name="ci_low", bound=Bound(above=0), outcome="inconclusive", **numbers)
    ]


@pytest.mark.parametrize(
    ("values", "expect", "reason"),
    [
        (CVAR, {"cvar": {"max": 7}}, "cvar is 9.5, above the maximum 7"),
        (CVAR, {"cvar": {"max": 10}}, "the interval 9.5 [8, 11] crosses the bound on cvar"),
        (
            CVAR,
            {"cvar": {"max": 9}},
            "cvar is 9.5, above the maximum 9, but the interval 9.5 [8, 11] crosses the bound on cvar",
        ),
        (TIE, {"ci_low": {"min": 0}}, "ci_low is 0 with no spread at all, and a tie shows no direction"),
        (CVAR, {}, "the method has no verdict of its own, and the check has no `expect`"),
    ],
)
def test_the_reason_gives_the_numbers(values, expect, reason):
    assert judged(values, expect).reasons == [reason]


@pytest.mark.parametrize(
    ("own", "expect", "expected"),
    [
        (None, {}, "inconclusive"),
        ("meets", {}, "meets"),
        ("fails", {"n": {"min": 1}}, "fails"),
        ("inconclusive", {"n": {"min": 1}}, "inconclusive"),
        ("inconclusive", {"n": {"max": 1}}, "fails"),
    ],
)
def test_expect_adds_to_the_verdict_of_the_method(own, expect, expected):
    assert outcome(CVAR, expect, verdict=own) == expected


def test_the_conditions_and_reasons_of_the_method_are_kept():
    own = by_interval("cvar", Estimate(9.5, 8, math.inf), Bound(max=20))
    assert (own.outcome, own.high, own.interval) == ("inconclusive", None, "interval")
    expect = {"n": {"max": 1}, "tail": {"min": 1}, "kind": {"equals": "a"}}
    values = {"n": 2, "tail": [1], "kind": "a"}
    result = judged(values, expect, verdict="meets", conditions=[own], reasons=["its own"])
    assert [(each.name, each.value, each.outcome) for each in result.conditions] == [
        ("cvar", 9.5, "inconclusive"),
        ("n", 2, "fails"),
        ("tail", None, "inconclusive"),
        ("kind", "a", "meets"),
    ]
    assert result.reasons == ["n is 2, above the maximum 1", "tail is not a number", "its own"]


@pytest.mark.parametrize(
    ("value", "bound", "expected"),
    [
        (None, {"min": 0}, ("inconclusive", "x has no value")),
        (1, {"min": 1, "max": 1}, ("meets", "")),
        (1, {"min": 2}, ("fails", "x is 1, below the minimum 2")),
        (1, {"above": 1}, ("fails", "x is 1, not above 1")),
        (1, {"below": 1}, ("fails", "x is 1, not below 1")),
        (1, {"above": 0, "below": 2}, ("meets", "")),
        (1.00000000001, {"max": 1}, ("fails", "x is 1.00000000001, above the maximum 1")),
        (0.1 + 0.2, {"equals": 0.3}, ("meets", "")),
        (1e6 + 1e-7, {"equals": 1e6}, ("meets", "")),
        (0, {"equals": 0}, ("meets", "")),
        (1e-13, {"equals": 0}, ("fails", "x is 1e-13, not 0")),
        (85.75, {"equals": 85.5, "tolerance": 0.25}, ("meets", "")),
        (85.8, {"equals": 85.5, "tolerance": 0.25}, ("fails", "x is 85.8, not 85.5 ± 0.25")),
        ("a", {"equals": "a"}, ("meets", "")),
        ("A", {"equals": "A"}, ("meets", "")),
        (1 / 3, {"min": 1}, ("fails", "x is 0.33333333, below the minimum 1")),
        ("a", {"equals": "A"}, ("fails", "x is a, not A")),
        ("a", {"equals": "a", "min": 0}, ("inconclusive", "x is not a number")),
        ("a", {"equals": "a", "max": 0}, ("inconclusive", "x is not a number")),
        (True, {"equals": "True"}, ("meets", "")),
        (False, {"equals": "true"}, ("fails", "x is false, not true")),
    ],
)
def test_one_number_against_a_bound(value, bound, expected):
    assert compare("x", value, Bound.model_validate(bound)) == expected


def test_values_become_json():
    class Array:
        def tolist(self):
            return [1.0, math.nan]

    assert plain({1: (Array(), math.inf, "a")}) == {"1": [[1.0, None], None, "a"]}


@pytest.mark.parametrize("bound", [{"min": 2, "max": 1}, {"above": 1, "max": 1}, {"min": 1, "below": 1}])
def test_a_bound_that_nothing_can_meet_is_refused(bound):
    with pytest.raises(ValueError, match=r"min is above max|no value lies between"):
        Bound.model_validate(bound)


def row(name, outcome, **fields):
    return Condition(name=name, bound=Bound(max=0), outcome=outcome, **fields)


@pytest.mark.parametrize(
    ("stated", "given", "expected", "is_added"),
    [
        ("meets", [], "meets", True),
        ("fails", [], "fails", True),
        ("meets", ["meets"], "meets", False),
        ("fails", ["meets", "fails"], "fails", False),
        ("fails", ["inconclusive"], "fails", True),
        ("inconclusive", ["meets"], "inconclusive", True),
        ("meets", ["fails"], "fails", False),
    ],
)
def test_a_verdict_and_its_conditions_cannot_disagree(stated, given, expected, is_added):
    own = [row("x", each) for each in given]
    result = judged({}, {}, verdict=stated, conditions=own)
    added = Condition(name="outcome", bound=Bound(equals="meets"), outcome=stated, value=stated)
    assert (result.outcome, result.conditions) == (expected, [*own, added] if is_added else own)


def test_a_check_without_a_threshold_has_a_row_that_says_so():
    lacking = {"bound": Bound(min=1), "outcome": "inconclusive", "value": 0, "precondition": True}
    assert judged({}, {}).conditions == [Condition(name="thresholds", **lacking)]


@pytest.mark.parametrize(("own", "expected"), [("meets", "meets"), ("fails", "inconclusive")])
def test_a_precondition_fails_no_check(own, expected):
    assert precondition(row("x", own)) == row("x", expected, precondition=True)


def test_a_condition_on_a_value_takes_it_as_json():
    assert by_value("x", math.nan, Bound(max=0)) == row("x", "inconclusive")


@pytest.mark.parametrize(
    ("name", "interval", "values", "expected"),
    [
        ("cvar_ci_high", "95%", CVAR, "cvar"),
        ("cvar_ci_high", "", CVAR, "cvar_ci_high"),
        ("cvar", "95%", CVAR, "cvar"),
        ("rate_upper", "95%", CLEAR, "rate"),
        ("ci_low", "95%", CLEAR, "difference"),
        ("low", "95%", CLEAR, "difference"),
        ("simultaneous_low", "95%", {"mean": 1}, "mean"),
        ("ci_low", "95%", {}, "estimate"),
    ],
)
def test_a_bound_on_an_end_is_about_the_estimate(name, interval, values, expected):
    assert quantity_of(row(name, "meets", interval=interval), values) == expected


def test_a_run_of_edition_1_is_read_by_its_interval():
    check = made_up_run().check | {"expect": {"cvar": {"max": 10}}}
    old, new = (made_up_run(edition=edition, values=CVAR, check=check) for edition in (1, 2))
    assert [(each.name, each.uncertain) for each in conditions_of(old, old)] == [("cvar", True)]
    assert conditions_of(new, new) == []
    bare = made_up_run(edition=1, values=CVAR)
    assert conditions_of(bare, bare) == []


@pytest.mark.parametrize(("values", "expect"), [(CVAR, {"cvar": {"max": 10}}), (TIE, {"ci_low": {"min": 0}})])
def test_an_older_pass_that_its_interval_does_not_settle_is_weak(kb, values, expect):
    kb.claim()
    kb.check(expect=expect)
    kb.run(edition=1, values=values)
    weak = f"VER-a meets on these rows, but the interval of {next(iter(expect))} crosses the bound"
    assert (kb.status(), kb.reasons()) == ("consistent", [weak])


def test_a_pass_names_each_interval_that_crosses_and_no_other(kb):
    kb.claim()
    kb.check(control=None)
    control = Result(outcome="fails")
    settled = judged(CVAR, {"cvar": {"max": 12}})
    kb.run(conditions=settled.conditions, control=control)
    assert kb.status() == "supported"
    kb.entries.clear()
    crossing = judged(CVAR | UNSETTLED, {"cvar": {"max": 10}, "difference": {"min": 0}})
    kb.run(conditions=crossing.conditions, control=control)
    assert "the interval of cvar, difference crosses" in kb.reasons()[0]


def test_a_new_run_outweighs_the_verdict_of_an_older_kb_on_the_same_data(kb):
    kb.claim()
    kb.check(expect={"ci_low": {"min": 0}})
    kb.run("fails", edition=1, values=UNSETTLED)
    kb.run("error")
    assert kb.status() == "contradicted"
    kb.run("inconclusive", values=UNSETTLED)
    assert kb.status() == "inconclusive"


def test_tries_that_settled_nothing_stay_in_view_when_a_check_meets(kb):
    def attempt(check, values):
        result = judged(values, {"ci_low": {"above": 0}, "absent": {"min": 0}})
        kb.run("inconclusive", check, conditions=result.conditions)

    kb.claim()
    kb.check("VER-b")
    kb.check()
    attempt("VER-b", UNSETTLED)
    attempt("VER-a", UNSETTLED)
    attempt("VER-a", CLEAR)
    kb.edit("VER-a", where={"task": "easy"})
    assert not any("unsettled" in reason for reason in kb.reasons())
    kb.run()
    said = "{} earlier run(s) of {} left this claim unsettled, the last on 2026-01-02"
    assert kb.reasons()[-1] == said.format(1, "VER-a")
    del kb.cards["VER-b"]
    assert (kb.status(), kb.reasons()[-1]) == ("supported", said.format(2, "VER-b, VER-a"))


def test_a_sentence_that_states_the_result_comes_first_and_says_what_failed():
    expect = {"cvar": {"max": 10}, "n": {"max": 1, "min": 0}, "cvar_ci_low": {"min": 12}}
    own = {"reasons": ["the CVaR is 9.5", "a note"], "states_result": True}
    crossing = "the interval 9.5 [8, 11] crosses the bound on cvar"
    failed = "n is 400, above the maximum 1; cvar_ci_low is 8, below the minimum 12"
    assert judged(CVAR, expect, **own).reasons == [
        f"the CVaR is 9.5. That fails `expect`: {failed}",
        crossing,
        "a note",
    ]
    assert judged(CVAR, {"cvar": {"max": 10}}, **own).reasons == ["the CVaR is 9.5", crossing, "a note"]


@pytest.mark.parametrize(
    ("far", "descriptive", "outcome", "group", "reasons"),
    [
        (Estimate(2, 1, 3, "interval"), False, "meets", "", []),
        (Estimate(4, 3, 6, "interval"), False, "meets", "far", ["crosses the bound on gap (far)"]),
        (Estimate(4, 3, 6, "interval"), True, "meets", "", []),
        (Estimate(6, 4, 7, "interval"), False, "inconclusive", "far", ["crosses the bound on gap (far)"]),
        (Estimate(6, 4, 7, "interval"), True, "fails", "far", ["gap is 6, above the maximum 5 (far)"]),
        (Estimate(7, 6, 8, "interval"), False, "fails", "far", ["gap is 7, above the maximum 5 (far)"]),
    ],
)
def test_expect_holds_for_each_member_of_a_value(far, descriptive, outcome, group, reasons):
    members = {"gap": {"near": Estimate(1, 0, 2, "interval"), "far": far}}
    measured = Measurement({"gap": 1}, members=members.__getitem__)
    result = judge(measured, {"gap": Bound(max=5)}, descriptive=descriptive)
    assert [(each.name, each.outcome, each.group) for each in result.conditions] == [("gap", outcome, group)]
    assert all(said.endswith(end) for said, end in zip(result.reasons, reasons, strict=True))


def test_of_several_members_the_worst_is_shown():
    members = {"wide": Estimate(4, 3, 6), "open": Estimate(6, 4, 7), "far": Estimate(7, 6, 8)}
    for worst in ("far", "open", "wide"):
        result = judge(Measurement({"gap": 1}, members=lambda _: members), {"gap": Bound(max=5)})
        assert [each.group for each in result.conditions] == [worst]
        del members[worst]
