"""Contradicting evidence and conflicts: a lapse never helps, and neither does a new ID."""

import pytest

from tests.quick import quick  # noqa: F401

NARROWER = "It leaves out the case that was disputed."
WAITS = "waits for a review, and counts against the claim meanwhile"


@pytest.fixture
def supported(kb):
    kb.claim()
    kb.claim("CLM-rival")
    kb.check()
    kb.run()
    return kb


def conflict(kb, between=("CLM-a", "CLM-rival"), **fields):
    kb.card("CFL-a", between=list(between), statement="Not both.", **fields)


def test_contradicting_evidence_counts_before_its_review_and_after_it_lapses(supported):
    kb = supported
    kb.gates["G2"] = {"kind": "EVI"}
    kb.evidence(contradicts="CLM-a")
    assert kb.reasons()[:2] == ["EVI-a contradicts it", f"EVI-a {WAITS}"]
    kb.review("EVI-a", gate="G2")
    assert (kb.status(), f"EVI-a {WAITS}" in kb.reasons()) == ("contested", False)
    kb.edit("EVI-a", statement="A typo was mended.")
    assert kb.status() == "contested"


def test_a_stub_contradicts(supported):
    supported.card("EVI-a", stub=True, contradicts="CLM-a")
    assert supported.status() == "contested"


@pytest.mark.parametrize(
    ("resolution", "status"), [(None, "contested"), (".", "contested"), ("The tasks differ.", "supported")]
)
def test_a_resolution_in_words_closes_a_conflict(supported, resolution, status):
    conflict(supported, resolution=resolution)
    assert supported.status() == status
    assert supported.state("CFL-a").open == (status == "contested")


def test_an_unsigned_resolution_closes_nothing(supported):
    supported.gates["G2"] = {"kind": "CFL"}
    conflict(supported, resolution="The tasks differ.")
    assert supported.reasons()[:2] == ["it is in the open conflict CFL-a", f"CFL-a {WAITS}"]
    supported.review("CFL-a", gate="G2")
    assert supported.status() == "supported"


def test_a_copy_inherits_objections(supported):
    supported.evidence(contradicts="CLM-a")
    conflict(supported)
    supported.copy("CLM-a", "CLM-b")
    assert supported.reasons("CLM-b") == [
        "EVI-a contradicts CLM-a, which this claim supersedes or repeats",
        "it supersedes or repeats CLM-a, which is in the open conflict CFL-a",
    ]


def test_a_projection_shares_the_objections_to_its_theorem_as_its_own(kb):
    kb.formalization()
    kb.review()
    kb.evidence(contradicts="FRM-a/TH-1")
    assert kb.reasons(kb.project()) == ["EVI-a contradicts it"]


def test_a_successor_is_excused_by_a_reason_that_readers_see_once_it_is_signed(kb):
    kb.claim(superseded_by="CLM-b")
    kb.claim("CLM-b", superseded_by="CLM-c")
    kb.claim("CLM-c")
    kb.evidence(contradicts="CLM-a")
    assert kb.status("CLM-c") == "contested"
    kb.edit("CLM-b", reason=NARROWER)
    assert (kb.status(), kb.status("CLM-b")) == ("contested", "untested")
    shown = f"EVI-a stands against CLM-a, which it supersedes. The reason given: {NARROWER}"
    assert kb.reasons("CLM-b")[-1] == shown
    kb.gates["G2"] = {"kind": "CLM"}
    kb.review("CLM-c", gate="G2")
    assert kb.status("CLM-c") == "contested"


@pytest.mark.parametrize("reason", [None, NARROWER])
def test_evidence_against_both_claims_counts_against_the_successor_once(kb, reason):
    kb.claim(superseded_by="CLM-b")
    kb.claim("CLM-b", reason=reason)
    kb.evidence(contradicts=["CLM-a", "CLM-b"])
    assert kb.reasons("CLM-b") == ["EVI-a contradicts it"]


def test_an_excuse_for_one_way_leaves_the_other(kb):
    kb.claim(superseded_by="CLM-b")
    kb.claim("CLM-b", reason=NARROWER)
    kb.copy("CLM-b", "CLM-copy", reason=None)
    kb.evidence(contradicts=["CLM-a", "CLM-copy"])
    assert kb.reasons("CLM-b") == ["EVI-a contradicts CLM-copy, which this claim supersedes or repeats"]
