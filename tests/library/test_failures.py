"""docs/results/checks.md, "Failures stay in view": what became of a failure, and which reasons answer it."""

from types import SimpleNamespace

import pytest

from kb.checks import catalogue
from tests.quick import LOOSER, REASON, quick, table  # noqa: F401


@pytest.fixture
def failed(kb):
    kb.claim()
    kb.check()
    kb.run("fails")
    return kb


def test_a_current_failure_is_no_past_failure(failed):
    assert (failed.status(), failed.fates()) == ("contradicted", [])


CHANGES = {
    "a looser limit": (lambda kb: kb.edit("VER-a", expect=LOOSER), "edited"),
    "other code": (lambda kb: kb.write("check.py", "other"), "edited"),
    "a new title": (lambda kb: kb.edit("VER-a", title="Other"), "same-inputs"),
    "a reworded claim": (lambda kb: kb.edit("CLM-a", statement="Other words."), "same-inputs"),
    "fewer rows": (lambda kb: kb.write("a.csv", table(9)), "fewer-rows"),
}


@pytest.mark.parametrize("change", CHANGES)
def test_a_pass_after_this_change_needs_a_reason(failed, change):
    apply, fate = CHANGES[change]
    apply(failed)
    failed.run()
    assert (failed.status(), failed.fates()) == ("inconclusive", [(fate, True)])
    failed.edit("VER-a", reason=REASON)
    failed.run()
    assert (failed.status(), failed.fates()) == ("supported", [(fate, False)])
    assert f"the reason given: {REASON}" in failed.reasons()
    assert failed.state().failures[0].explained_by == "VER-a"


def test_new_data_needs_no_reason_and_shows_the_rows(failed):
    failed.write("a.csv", table(12))
    failed.run()
    (failure,) = failed.state().failures
    assert (failed.status(), failure.fate, failure.rows) == ("supported", "new-inputs", (10, 12))
    assert (failure.reason, failure.explained_by, failure.inherited_from) == ("", "", "")


def test_rows_are_shown_only_when_the_data_has_changed(failed):
    failed.edit("VER-a", expect=LOOSER)
    failed.run()
    assert failed.state().failures[0].rows is None


@pytest.mark.parametrize("reason", [None, REASON])
def test_a_failure_on_earlier_data_stands_until_the_check_has_a_result(failed, reason):
    failed.edit("VER-a", reason=reason)
    failed.write("a.csv", table(12))
    assert failed.fates() == [("awaits-run", True)]
    failed.run("error")
    assert failed.fates() == [("awaits-run", True)]


def test_new_data_for_the_control_alone_is_no_new_evidence(kb):
    kb.claim()
    kb.check(control={"data": "bad.csv"})
    kb.write("bad.csv", table(1))
    kb.run("fails")
    kb.write("bad.csv", table(2))
    kb.run()
    assert kb.fates() == [("same-inputs", True)]


@pytest.mark.parametrize("when", ["before", "after", "before, and its record is lost"])
@pytest.mark.parametrize("card", ["VER-a", "PRO-a"])
def test_other_data_for_a_frozen_check_needs_a_reason(kb, card, when):
    kb.claim()
    kb.card("PRO-a", rules=["One try."])
    kb.check(protocol="PRO-a" if card == "PRO-a" else None)
    freeze = kb.freeze(card) if when != "after" else None
    kb.run("fails")
    if when == "after":
        kb.freeze(card)
    elif when != "before":
        kb.entries.remove(freeze)
    kb.write("a.csv", table(12))
    kb.run()
    assert (kb.status(), kb.fates()) == ("inconclusive", [("frozen-data", True)])


@pytest.mark.parametrize(
    ("path", "text", "fate"),
    [
        ("in/limits.json", "25", "uncounted-data"),
        ("in/limits.yaml", "25", "edited"),
        ("in/conftest.py", "new", "edited"),
        ("in/helper.py", None, "edited"),
        ("in/b.csv", None, "fewer-rows"),
        ("in/c.csv", table(1), "new-inputs"),
    ],
)
def test_a_change_in_a_folder_of_inputs(kb, path, text, fate):
    for name in ("limits.json", "limits.yaml", "helper.py", "b.csv"):
        kb.write(f"in/{name}", table(3))
    kb.claim()
    kb.check(params={"inputs": ["in"]})
    kb.run("fails")
    if text:
        kb.write(path, text)
    else:
        kb.remove(path)
    kb.run()
    assert kb.fates() == [(fate, fate != "new-inputs")]


def test_going_back_to_data_that_had_met_needs_a_reason(kb):
    kb.claim()
    kb.check()
    kb.run()
    kb.write("a.csv", table(10, cost=99))
    kb.run("fails")
    kb.write("a.csv", table(10))
    kb.run()
    assert (kb.status(), kb.fates()) == ("inconclusive", [("earlier-data", True)])


def test_a_pass_of_the_same_instant_is_not_known_to_be_later(failed):
    failed.write("a.csv", table(12))
    failed.run(date=failed.entries[0].record.date)
    assert failed.fates() == [("earlier-data", True)]


def test_a_new_version_of_a_built_in_method_needs_no_reason(kb):
    kb.claim()
    kb.check()
    kb.run("fails", method_version="0")
    kb.run()
    assert (kb.status(), kb.fates()) == ("supported", [("new-inputs", False)])


@pytest.mark.parametrize(("version", "fate"), [("acme 1", "edited"), ("acme 2", "same-inputs")])
def test_a_new_version_of_another_package_counts_as_an_edit(kb, monkeypatch, request, version, fate):
    point = SimpleNamespace(dist=SimpleNamespace(name="acme", version="2"))
    monkeypatch.setattr(catalogue, "_entry_points", lambda: {"acme": point})
    request.addfinalizer(catalogue.find_method.cache_clear)
    kb.claim()
    kb.check(method="acme")
    kb.run("fails", method_version=version)
    kb.edit("VER-a", title="Other")
    kb.run()
    assert kb.fates() == [(fate, True)]


@pytest.mark.parametrize(("n", "fate"), [(10, "new-inputs"), (9, "fewer-rows"), (None, "uncounted-data")])
def test_a_failure_of_edition_1_is_compared_by_its_value_n(kb, n, fate):
    kb.claim()
    kb.check()
    kb.run("fails", edition=1, values={"n": 10})
    kb.write("a.csv", table(50))
    kb.run(values={"n": n})
    assert kb.fates() == [(fate, fate != "new-inputs")]


def test_deleting_a_check_leaves_its_failure(failed):
    failed.move("VER-a", "VER-b", reason=REASON)
    failed.run(check="VER-b")
    assert (failed.status(), failed.fates()) == ("inconclusive", [("deleted", True)])
    failed.edit("VER-b", amends="VER-a")
    failed.run(check="VER-b")
    assert (failed.status(), failed.fates()) == ("supported", [("amended", False)])


def test_renaming_a_check_counts_as_an_edit(failed):
    failed.move("VER-a", "VER-b", formerly=["VER-a"])
    failed.run(check="VER-b")
    assert failed.fates() == [("edited", True)]


def test_turning_a_check_into_a_stub_leaves_its_failure(failed):
    failed.edit("VER-a", stub=True)
    assert (failed.status(), failed.fates()) == ("stale", [("edited", True)])


@pytest.mark.parametrize("reason", [".", "TODO", REASON, REASON.upper() + "!"])
def test_a_reason_must_be_new_and_in_words(kb, reason):
    kb.claim()
    kb.check(reason=REASON)
    kb.run("fails")
    kb.edit("VER-a", expect=LOOSER, reason=reason)
    kb.run()
    assert kb.fates() == [("edited", True)]


@pytest.mark.parametrize(
    ("fields", "holds"),
    [({}, False), ({"verifies": "CLM-b"}, True), ({"scope": None}, True), ({"facet": "y"}, True)],
)
@pytest.mark.parametrize("check", ["VER-a", "VER-b"])
def test_a_reason_counts_only_on_a_check_that_tests_as_much(kb, check, fields, holds):
    kb.claim(scope={"task": "t"}, needs=["x", "y"])
    kb.claim("CLM-b")
    kb.check(scope={"task": "t"}, facet="x")
    kb.run("fails")
    kb.move("VER-a", "VER-new")
    kb.move("VER-new", check, reason=REASON, amends=None if check == "VER-a" else "VER-a", **fields)
    assert [stands for _, stands in kb.fates()] == [holds]


def test_a_reason_that_waits_for_a_gate_answers_nothing(failed):
    failed.gates["G2"] = {"kind": "VER"}
    failed.move("VER-a", "VER-b", amends="VER-a", reason=REASON)
    assert (failed.status(), failed.fates()) == ("blocked", [("amended", True)])
    failed.review("VER-b", gate="G2")
    assert failed.fates() == [("amended", False)]


def test_an_amendment_that_never_ran_leaves_the_claim_inconclusive(failed):
    failed.evidence(supports="CLM-a")
    failed.copy("VER-a", "VER-b", amends="VER-a", reason=REASON)
    assert failed.status() == "inconclusive"


@pytest.mark.parametrize("check", ["VER-a", "VER-b"])
def test_a_failure_follows_its_check_and_its_amendments_and_stays_behind_too(failed, check):
    failed.claim("CLM-b")
    failed.copy("VER-a", check, verifies="CLM-b", amends=None if check == "VER-a" else "VER-a")
    failed.run(check=check)
    assert failed.status("CLM-b") == "inconclusive"
    assert failed.state("CLM-b").failures[0].inherited_from == "CLM-a"
    assert failed.status() == ("inconclusive" if check == "VER-a" else "contradicted")


@pytest.mark.parametrize("edition", [1, 2])
def test_a_failure_finds_a_claim_that_was_given_a_new_id(kb, edition):
    kb.claim("CLM-other")
    kb.claim()
    kb.check()
    kb.run("fails", edition=edition)
    del kb.cards["VER-a"]
    kb.move("CLM-a", "CLM-b")
    assert (kb.fates("CLM-b"), kb.fates("CLM-other")) == ([("deleted", True)], [])
    assert kb.library.failures.orphaned == []


def test_a_failure_of_edition_1_finds_a_theorem_whose_formalization_has_a_new_id(kb):
    kb.formalization()
    kb.check(verifies="FRM-a/TH-1")
    kb.run("fails", edition=1)
    kb.run("fails", edition=1)
    del kb.cards["VER-a"]
    kb.move("FRM-a", "FRM-b")
    assert kb.fates("FRM-b/TH-1") == [("deleted", True)] * 2


def test_a_failure_finds_the_words_that_its_claim_had_then(failed):
    failed.copy("CLM-a", "CLM-b", title="Another title")
    failed.edit("CLM-a", statement="Something else entirely.")
    assert failed.fates("CLM-b") == [("same-inputs", True)]


def test_a_failure_with_no_claim_left_is_orphaned(failed):
    failed.cards.clear()
    failed.claim("CLM-b")
    assert failed.library.failures.orphaned == failed.entries
    assert failed.fates("CLM-b") == []
