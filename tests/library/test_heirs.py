"""docs/results/checks.md, "A new ID doesn't clear a claim": copies, successors and projections."""

import pytest

from tests.quick import LOOSER, REASON, quick, table  # noqa: F401

NARROWER = "It is narrower than the claim that failed."
STANDS, ANSWERED = [("same-inputs", True)], [("same-inputs", False)]


@pytest.fixture
def failed(kb):
    kb.claim()
    kb.check()
    kb.run("fails")
    return kb


def supersede(kb, old, new, **fields):
    kb.claim(new, **fields)
    kb.edit(old, superseded_by=new)


def heirs(kb, start="CLM-a"):
    """Each heir, with the claim whose reason excuses it."""
    return {heir.claim: heir.excused_by and heir.excused_by.id for heir in kb.library.heirs.of(start)}


def test_a_copy_is_held_until_the_failure_is_answered_for_the_original(failed):
    failed.copy("CLM-a", "CLM-b", reason=NARROWER)
    assert failed.fates("CLM-b") == [("elsewhere", True)]
    failed.edit("CLM-a", superseded_by="CLM-b")
    failed.check("VER-b", "CLM-b")
    failed.run(check="VER-b")
    assert (failed.status("CLM-b"), failed.fates("CLM-b")) == ("inconclusive", STANDS)
    failed.edit("VER-a", expect=LOOSER, reason=REASON)
    assert failed.status("CLM-b") == "supported"


def test_another_scope_makes_another_claim_and_stubs_are_no_copies(kb):
    kb.claim()
    kb.copy("CLM-a", "CLM-b", scope={"task": "x"})
    kb.card("CLM-c", stub=True)
    kb.card("CLM-d", stub=True)
    assert (heirs(kb), heirs(kb, "CLM-c")) == ({"CLM-a": None}, {"CLM-c": None})


@pytest.mark.parametrize(("reason", "fates"), [(None, STANDS), (".", STANDS), (NARROWER, ANSWERED)])
def test_a_successor_is_held_until_it_says_why(failed, reason, fates):
    supersede(failed, "CLM-a", "CLM-b", reason=reason)
    assert (failed.status(), failed.fates("CLM-b")) == ("stale", fates)


def test_a_successor_that_says_why_may_take_over_the_check(failed):
    supersede(failed, "CLM-a", "CLM-b", reason=NARROWER)
    failed.edit("VER-a", verifies="CLM-b")
    failed.run()
    assert (failed.status(), failed.status("CLM-b")) == ("inconclusive", "supported")
    assert f"the reason given: {NARROWER}" in failed.reasons("CLM-b")


def test_a_successor_that_says_why_need_not_wait_for_the_old_check(failed):
    supersede(failed, "CLM-a", "CLM-b", reason=NARROWER)
    failed.write("a.csv", table(12))
    assert failed.fates("CLM-b") == [("awaits-run", False)]


def test_bad_news_goes_forward_until_a_reason_stops_it(kb):
    kb.claim()
    supersede(kb, "CLM-a", "CLM-b")
    supersede(kb, "CLM-b", "CLM-c", reason=NARROWER)
    supersede(kb, "CLM-c", "CLM-d")
    supersede(kb, "CLM-d", "CLM-e", reason=REASON)
    kb.copy("CLM-e", "CLM-copy", reason="It supersedes nothing.")
    excused = {"CLM-c": "CLM-c", "CLM-d": "CLM-c", "CLM-e": "CLM-e", "CLM-copy": "CLM-e"}
    assert heirs(kb) == {"CLM-a": None, "CLM-b": None, **excused}
    assert heirs(kb, "CLM-c") == excused | {"CLM-c": None, "CLM-d": None}
    assert kb.library.heirs.of("CLM-a")[-1].path == ["CLM-a", "CLM-b", "CLM-c", "CLM-d", "CLM-e", "CLM-copy"]


def test_a_reason_that_was_copied_from_the_old_claim_excuses_nothing(kb):
    kb.claim(reason=NARROWER)
    supersede(kb, "CLM-a", "CLM-b", reason=NARROWER.lower())
    assert heirs(kb) == {"CLM-a": None, "CLM-b": None}


def test_a_longer_way_without_an_excuse_outweighs_a_shorter_one_with_it(kb):
    kb.claim()
    supersede(kb, "CLM-a", "CLM-b", reason=NARROWER)
    kb.copy("CLM-a", "CLM-copy", reason=NARROWER)
    assert heirs(kb) == {"CLM-a": None, "CLM-copy": None, "CLM-b": None}


def test_a_theorem_may_be_superseded_within_its_formalization(kb):
    old = {"id": "TH-1", "statement": "The old words.", "superseded_by": "TH-2"}
    kb.formalization(theorems=[old, {"id": "TH-2", "statement": "The new words."}])
    assert heirs(kb, "FRM-a/TH-1") == {"FRM-a/TH-1": None, "FRM-a/TH-2": None}


def test_a_reason_excuses_no_failure_of_the_successor_itself(kb):
    kb.claim()
    supersede(kb, "CLM-a", "CLM-b", reason=NARROWER)
    kb.check(verifies=["CLM-a", "CLM-b"])
    kb.run("fails")
    kb.edit("VER-a", expect=LOOSER)
    kb.run()
    assert (kb.status("CLM-b"), kb.fates("CLM-b")) == ("inconclusive", [("edited", True)])


def test_an_answer_for_the_old_claim_is_none_for_a_successor_that_failed_too(kb):
    kb.claim()
    supersede(kb, "CLM-a", "CLM-b")
    kb.check(verifies=["CLM-a", "CLM-b"])
    kb.run("fails")
    kb.edit("VER-a", verifies="CLM-a", reason=REASON)
    assert (kb.fates(), kb.fates("CLM-b")) == ([("edited", False)], [("edited", True)])


def test_rewording_the_old_claim_does_not_let_its_copy_excuse_itself(failed):
    failed.copy("CLM-a", "CLM-b", reason=NARROWER)
    failed.edit("CLM-a", statement="Something else entirely.", superseded_by="CLM-b")
    assert failed.fates("CLM-b") == [("same-inputs", True)]


def test_a_reason_that_waits_for_a_gate_holds_those_that_rely_on_it(failed):
    failed.gates["G2"] = {"kind": "CLM"}
    supersede(failed, "CLM-a", "CLM-b", reason=NARROWER)
    supersede(failed, "CLM-b", "CLM-c")
    failed.review("CLM-c", gate="G2")
    assert (failed.status("CLM-c"), failed.fates("CLM-c")) == ("blocked", STANDS)
    failed.review("CLM-b", gate="G2")
    assert (failed.status("CLM-c"), failed.fates("CLM-c")) == ("untested", ANSWERED)


def test_a_superseded_formalization_hands_on_to_the_theorem_with_the_same_id(kb):
    theorems = [{"id": f"TH-{n}", "statement": f"The new theorem number {n}."} for n in (1, 2)]
    kb.formalization(superseded_by="FRM-b")
    kb.formalization("FRM-b", theorems=theorems)
    projected = kb.project("FRM-b")
    assert heirs(kb, "FRM-a/TH-1") == {"FRM-a/TH-1": None, "FRM-b/TH-1": None, projected: None}
    assert heirs(kb, "FRM-a/TH-2") == {"FRM-b/TH-2": None}, "the old theorem may have been deleted"
    assert heirs(kb, "FRM-a/TH-3") == {}
    kb.edit(projected, reason=NARROWER)
    assert heirs(kb, "FRM-a/TH-1") == {"FRM-a/TH-1": None, "FRM-b/TH-1": projected, projected: projected}


def test_a_theorem_and_its_drifted_projection_share_bad_news(kb):
    kb.formalization()
    projected = kb.project(statement="Words that the theorem doesn't have.")
    assert heirs(kb, projected) == heirs(kb, "FRM-a/TH-1") == {"FRM-a/TH-1": None, projected: None}
