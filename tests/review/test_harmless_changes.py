"""A harmless change lapses no record, and lifts no bad news."""

import pytest

from kb.checks.registration import timing_of
from kb.model.fingerprint import content_of
from tests.quick import BO, quick  # noqa: F401


@pytest.fixture
def paper(kb):
    kb.formalization()
    kb.write("a.txt", "The text.")
    kb.edit("PPR-a", file="a.txt")
    return kb


def state(kb, card="FRM-a", gate="G1"):
    return kb.library.gates.on(gate, card).state


def move(kb, text="The text.", to="b.txt"):
    kb.write(to, text)
    kb.edit("PPR-a", file=to)


def tidy(kb):
    move(kb)
    kb.edit("PPR-a", year=2026)
    kb.edit("FRM-a", overview="A\npaper.")


def test_a_review_stands_and_only_other_changes_are_listed(paper):
    signed = paper.review()
    tidy(paper)
    assert state(paper) == "signed"
    paper.edit("FRM-a", overview="A book.")
    assert state(paper) == "outdated"
    assert [each.subject for each in paper.library.gates.changes(signed)] == ["FRM-a"]


def test_a_moved_file_with_another_text_or_none_lapses(paper):
    paper.review()
    move(paper, "Another text.")
    assert state(paper) == "outdated"
    paper.remove("b.txt")
    assert state(paper) == "outdated"


def test_a_file_that_another_source_still_names_stays_bound(paper):
    paper.card("PPR-b", file="a.txt")
    paper.evidence(source="PPR-b")
    paper.edit("FRM-a", arguments=[{"id": "AR-1", "statement": "So.", "premises": ["EVI-a"]}])
    paper.review()
    move(paper)
    assert state(paper) == "signed"
    paper.write("a.txt", "Another text.")
    assert state(paper) == "outdated"


def test_a_false_or_absent_copy_carries_nothing(paper):
    paper.review(seen={})
    binds = paper.library.binder.binding("FRM-a")
    paper.edit("FRM-a", overview="A book.")
    paper.review(by=BO, binds=binds)
    assert state(paper) == "outdated"


def test_a_card_that_is_read_in_part_carries_nothing(paper):
    paper.review()
    paper.faulty.add("PPR-a")
    assert state(paper) == "outdated"


@pytest.mark.parametrize("renamed", [False, True])
def test_the_rejected_text_is_rejected_however_it_is_tidied(paper, renamed):
    paper.review(verdict="rejected")
    paper.edit("FRM-a", overview="A book.")
    paper.review()
    paper.edit("FRM-a", overview="A paper.")
    tidy(paper)
    if renamed:
        paper.move("FRM-a", "FRM-b", formerly=["FRM-a"])
    assert state(paper, "FRM-b" if renamed else "FRM-a") == "rejected"


def test_an_answered_rejection_stays_answered(paper):
    paper.review(verdict="rejected")
    paper.review()
    tidy(paper)
    assert state(paper) == "signed"


def test_filling_in_what_was_rejected_brings_the_rejection_back(paper):
    paper.edit("PPR-a", year=1999)
    paper.review(verdict="rejected")
    paper.edit("PPR-a", year=None)
    paper.review()
    assert state(paper) == "signed"
    paper.edit("PPR-a", year=1999, doi="10.1/a")
    assert state(paper) == "rejected"


def test_a_projection_does_not_drift_by_a_rewrap(paper):
    claim = paper.project(statement="This is what\nFRM-a proves.")
    assert not paper.library.projections.drifts
    paper.edit(claim, statement="This is what\n\nFRM-a proves.")
    assert claim in paper.library.projections.drifts


@pytest.mark.parametrize("outcome", ["meets", "fails"])
def test_a_run_stays_current(paper, outcome):
    paper.check(verifies="FRM-a/TH-1")
    run = paper.run(outcome)
    tidy(paper)
    paper.edit("VER-a", title="A\ntitle")
    assert paper.library.histories.of("VER-a").state == outcome
    paper.edit("FRM-a", overview="A book.")
    assert paper.library.histories.of("VER-a").state == "stale"
    assert paper.library.histories.staleness(run.record) == ["FRM-a changed (VER-a → FRM-a)"]


def test_a_source_that_is_also_code_may_not_move(paper):
    paper.gates["G2"] = {"kind": "VER"}
    paper.write("code/a.py", "The text.")
    paper.write("code/check.py", "def check(data): ...")
    paper.edit("PPR-a", file="code/a.py")
    paper.check(verifies="FRM-a/TH-1", params={"inputs": ["code"]})
    paper.run()
    paper.review("VER-a", gate="G2")
    paper.remove("code/a.py")
    move(paper)
    assert paper.library.histories.of("VER-a").state == "stale"
    assert state(paper, "VER-a", "G2") == "outdated"


def test_a_run_without_copies_goes_stale_but_never_leaves_a_pass_alone(kb):
    kb.claim(statement="It holds.")
    kb.check()
    kb.run("fails", seen={})
    kb.edit("CLM-a", statement="It\nholds.")
    assert kb.library.histories.of("VER-a").state == "stale"
    kb.edit("CLM-a", statement="It holds.")
    kb.run()
    kb.edit("CLM-a", statement="It\nholds.")
    assert kb.library.histories.of("VER-a").state == "inconclusive"


def test_a_freeze_stands_and_a_later_run_is_under_it(kb):
    kb.claim()
    kb.card("PRO-a", rules=["Use ten seeds."])
    kb.check(protocol="PRO-a")
    kb.freeze("PRO-a")
    kb.edit("PRO-a", rules=["Use\nten seeds."])
    assert kb.library.freezes.state("PRO-a") == "frozen"
    run = kb.run().record
    assert timing_of(kb.library.ledger, run) == "frozen"
    kb.edit("PRO-a", rules=["Use two seeds."])
    assert kb.library.freezes.state("PRO-a") == "changed"
    assert run.seen["PRO-a"] != content_of(kb.library.graph.cards["PRO-a"].card)
    forged = kb.run(registration=run.registration, seen=run.seen).record
    assert timing_of(kb.library.ledger, forged) == "post-hoc"
