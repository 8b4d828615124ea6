"""docs/review/reviews.md: what a review covers, and the way to each change since."""

import pytest

from kb.model.records import Binding
from kb.review.bindings import UNAVAILABLE, Change, holds, unavailable
from tests.quick import quick  # noqa: F401


def covered(kb, card, *edition):
    binding = kb.library.binder.binding(card, *edition)
    return {*binding.cards, *binding.files}


@pytest.fixture
def paper(kb):
    kb.card("CPT-far", definition="Far.")
    kb.card("CPT-near", definition="Near.", broader="CPT-far")
    kb.formalization(concepts="CPT-near")
    kb.edit("PPR-a", file="paper.txt")
    kb.write("paper.txt", "The words of the paper.")
    return kb


PAPER = {"FRM-a", "CPT-near", "CPT-far", "PPR-a", "paper.txt"}


def test_a_review_covers_all_that_a_card_rests_on_and_the_text_of_its_source(paper):
    assert covered(paper, "FRM-a") == PAPER


def test_a_review_does_not_cover_mere_references_or_cards_that_point_at_it(paper):
    paper.claim()
    paper.formalization("FRM-b")
    paper.edit("FRM-a", about="CLM-a", overview="See [[CLM-a]].", superseded_by="FRM-b")
    paper.card("AR-a", statement="So.", premises="CLM-a", concludes="FRM-a/TH-1")
    paper.evidence(contradicts="FRM-a/TH-1")
    assert covered(paper, "FRM-a") == PAPER
    assert covered(paper, paper.project()) == PAPER | {"CLM-a-TH-1", "AR-a", "CLM-a"}


def test_a_claim_rests_on_the_argument_that_concludes_it(kb):
    kb.claim()
    kb.claim("CLM-b")
    kb.card("AR-a", statement="So.", premises="CLM-b", concludes="CLM-a")
    assert covered(kb, "CLM-a") == {"CLM-a", "AR-a", "CLM-b"}


def test_a_review_covers_a_card_that_a_part_names_and_what_a_part_rests_on(paper):
    paper.claim("CLM-far")
    paper.claim("CLM-named", assumes="CLM-far")
    paper.edit("FRM-a", observations=[{"id": "OB-1", "statement": "Seen.", "supports": "CLM-named"}])
    assert covered(paper, "FRM-a") == PAPER | {"CLM-named"}
    paper.edit("FRM-a", arguments=[{"id": "AR-1", "statement": "So.", "premises": "CLM-named"}])
    assert covered(paper, "FRM-a") == PAPER | {"CLM-named", "CLM-far"}


def test_a_review_of_a_check_covers_its_code_and_claims_and_not_its_data(paper):
    paper.write("limits.yaml", "cost: 10")
    paper.check(verifies="FRM-a/TH-1", params={"inputs": ["limits.yaml"]})
    assert covered(paper, "VER-a") == PAPER | {"VER-a", "check.py", "limits.yaml"}
    assert covered(paper, "VER-a", 1) == PAPER | {"VER-a", "check.py"}


def test_what_cannot_be_read_matches_nothing(paper):
    whole = paper.library.binder.binding("FRM-a")
    paper.remove("paper.txt")
    paper.faulty.add("CPT-far")
    broken = paper.library.binder.binding("FRM-a")
    assert (unavailable(whole), unavailable(broken)) == ([], ["CPT-far", "paper.txt"])
    assert (holds(whole, whole), holds(broken, broken)) == (True, False)


@pytest.mark.parametrize("part", ["cards", "files"])
@pytest.mark.parametrize("now", [{}, {"a": "2"}, {"a": "1", "b": "1"}, {"a": UNAVAILABLE}])
def test_any_difference_lapses_a_record(part, now):
    assert not holds(Binding(**{"cards": {}, part: {"a": "1"}}), Binding(**{"cards": {}, part: now}))


def changes_since(kb, card, then):
    binder = kb.library.binder
    return binder.changes(card, then, binder.binding(card))


def test_changes_come_with_their_way_and_the_nearest_first(paper):
    paper.check(verifies="FRM-a/TH-1")
    then = paper.library.binder.binding("VER-a")
    paper.card("CPT-new", definition="New.")
    paper.edit("CPT-near", broader="CPT-new")
    paper.remove("paper.txt")
    paper.write("check.py", "other")
    paper.edit("VER-a", title="Another title")
    changes = changes_since(paper, "VER-a", then)
    assert [str(change) for change in changes] == [
        "VER-a changed",
        "CPT-far is no longer relied on (VER-a → CPT-far)",
        "check.py changed (VER-a → check.py)",
        "CPT-near changed (VER-a → FRM-a → CPT-near)",
        "CPT-new is newly relied on (VER-a → FRM-a → CPT-near → CPT-new)",
        "paper.txt is unavailable (VER-a → FRM-a → PPR-a → paper.txt)",
    ]
    assert [change.is_file for change in changes] == [False, False, True, False, False, True]
    assert [change.how for change in changes[:2]] == ["changed", "removed"]


def test_the_way_to_a_named_card_starts_at_the_reviewed_one(kb):
    kb.claim()
    kb.evidence(supports="CLM-a")
    then = kb.library.binder.binding("EVI-a")
    kb.edit("CLM-a", statement="Other words.")
    assert changes_since(kb, "EVI-a", then) == [Change("CLM-a", False, "changed", ("EVI-a", "CLM-a"))]


@pytest.mark.parametrize(("way", "shown"), [("abcdefgh", "abcdefgh"), ("abcdefghi", "abcd…ghi")])
def test_a_long_way_is_cut_in_the_middle(way, shown):
    assert str(Change("x", False, "changed", tuple(way))) == f"x changed ({' → '.join(shown)})"
