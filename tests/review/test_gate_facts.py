"""The facts on a gate are gathered from the right cards and records. tests/status says what they come to."""

from types import SimpleNamespace

import pytest

from kb.errors import KbError
from kb.store import signatures
from tests.quick import ANN, AUTHOR, BO, MODEL, quick  # noqa: F401

KEY = "ssh-ed25519 AAAAkey"


@pytest.fixture
def paper(kb):
    kb.formalization()
    return kb


def gate(kb, card="FRM-a", name="G1"):
    return kb.library.gates.on(name, card)


def base_with(kb, records=(), authors=None):
    """Stands in for the revision that `--base` names."""
    kb.baseline = SimpleNamespace(
        faults=[],
        rules_for=lambda config: config,
        lost_from=lambda ledger: [],
        later_bad_news=lambda graph: [],
        authors=lambda graph: {card: authors for card in graph.cards if authors},
        is_merged=lambda entry: entry in records,
    )


def test_an_edit_lapses_a_review_and_undoing_it_restores_the_review(paper):
    signed = paper.review()
    paper.edit("FRM-a", notes="Notes lapse nothing.")
    assert gate(paper).state == "signed"
    paper.edit("PPR-a", version="v2")
    assert gate(paper).state == "outdated"
    assert [str(each) for each in paper.library.gates.changes(signed)] == ["PPR-a changed (FRM-a → PPR-a)"]
    paper.edit("PPR-a", version=None)
    assert (gate(paper).name, gate(paper).card, gate(paper).state) == ("G1", "FRM-a", "signed")


def test_a_reviewer_is_one_person_in_any_letter_case(paper):
    paper.gates["G1"] = {"reviewers": 2}
    paper.review(reviewer=ANN.upper())
    paper.review()
    assert (gate(paper).state, gate(paper).void) == ("pending", [])


@pytest.mark.parametrize(
    "fields",
    [
        {"authors": [f"Ann <{ANN.title()}>"]},
        {"theorems": [{"id": "TH-1", "statement": "It holds.", "authors": [ANN]}]},
    ],
)
@pytest.mark.parametrize("spelling", [ANN, ANN.upper()])
def test_an_author_cannot_sign_in_any_letter_case(paper, fields, spelling):
    paper.edit("FRM-a", **fields)
    paper.review(reviewer=spelling)
    assert gate(paper).state == "pending"
    assert "is an author of FRM-a" in gate(paper).void[0].why


def test_a_model_or_a_removed_reviewer_clears_nothing(paper):
    paper.review(by=MODEL)
    paper.review()
    del paper.reviewers[ANN]
    assert gate(paper).state == "pending"


def test_a_stub_cannot_be_signed(paper):
    paper.edit("FRM-a", stub=True)
    paper.review()
    assert (gate(paper).state, gate(paper).void[0].why) == ("pending", "FRM-a is a stub")


@pytest.mark.parametrize(("folder", "state"), [("FRM-a", "pending"), ("", "pending"), ("FRM-b", "signed")])
def test_a_damaged_record_might_be_a_rejection(paper, folder, state):
    paper.review()
    paper.damaged.add(folder)
    assert gate(paper).state == state


@pytest.mark.parametrize(
    ("required", "key", "signature", "state", "calls"),
    [
        (True, KEY, "good", "signed", 1),
        (True, KEY, "bad", "pending", 1),
        (True, KEY, "", "pending", 0),
        (True, [], "good", "pending", 0),
        (False, KEY, "bad", "signed", 0),
    ],
)
def test_a_signature_is_verified_where_it_matters(paper, monkeypatch, required, key, signature, state, calls):
    asked = []

    def verify(message, signature, keys):
        asked.append((message, keys))
        return signature == "good"

    monkeypatch.setattr(signatures, "verify", verify)
    paper.gates["G1"] = {"require_signature": required}
    paper.reviewers[ANN]["key"] = key
    entry = paper.review(signature=signature)
    assert gate(paper).state == state
    assert asked == [(entry.signed, [KEY])] * calls


def test_the_base_keeps_authors_that_a_branch_drops(paper):
    paper.review()
    base_with(paper, authors={ANN})
    assert gate(paper).state == "pending"
    assert paper.library.gates.is_author(AUTHOR, "FRM-a")


def test_a_retired_reviewer_keeps_only_the_records_that_the_base_holds(paper):
    signed = paper.review()
    paper.reviewers[ANN]["retired"] = True
    assert gate(paper).state == "signed"
    base_with(paper, [signed])
    assert gate(paper).state == "signed"
    base_with(paper, [])
    assert gate(paper).state == "pending"


@pytest.mark.parametrize(("edition", "changes"), [(1, []), (2, ["limits.yaml"])])
def test_a_review_keeps_the_meaning_of_its_edition(kb, edition, changes):
    kb.gates["G2"] = {"kind": "VER"}
    kb.claim()
    kb.check(params={"inputs": ["limits.yaml"]})
    kb.write("limits.yaml", "10")
    signed = kb.review("VER-a", gate="G2", edition=edition, binds=kb.library.binder.binding("VER-a", edition))
    kb.write("limits.yaml", "25")
    assert gate(kb, "VER-a", "G2").state == ("outdated" if changes else "signed")
    assert [change.subject for change in kb.library.gates.changes(signed)] == changes


REJECTED = {
    "theorems": [{"id": "TH-1", "statement": "It holds."}],
    "observations": [{"id": "OB-1", "statement": "Seen.", "supports": "TH-1"}],
}


@pytest.mark.parametrize(
    ("still_mended", "state"),
    [(None, "rejected"), ("the card", "outdated"), ("the file", "outdated"), ("its source", "outdated")],
)
def test_the_rejected_text_stays_rejected_under_new_ids(paper, still_mended, state):
    paper.edit("FRM-a", **REJECTED)
    paper.edit("PPR-a", file="paper.txt")
    paper.write("paper.txt", "The rejected copy.")
    paper.review(verdict="rejected")
    paper.edit("FRM-a", overview="Mended.")
    paper.review()
    assert gate(paper).state == "signed"
    paper.move("FRM-a", "FRM-b", formerly=["FRM-a"], overview="A paper.")
    theorems = [{"id": "TH-2", "statement": "It holds.", "formerly": ["TH-1"]}]
    paper.edit("FRM-b", theorems=theorems, observations=[REJECTED["observations"][0] | {"supports": "TH-2"}])
    if still_mended == "the card":
        paper.edit("FRM-b", overview="Mended.")
    elif still_mended == "the file":
        paper.write("paper.txt", "A better copy.")
    elif still_mended == "its source":
        paper.edit("PPR-a", version="v2")
    assert gate(paper, "FRM-b").state == state


def test_a_rejected_field_that_was_emptied_and_filled_in_again_stays_rejected_under_a_new_id(paper):
    paper.edit("PPR-a", year=1999)
    paper.review(verdict="rejected")
    paper.edit("PPR-a", year=None)
    paper.review()
    assert gate(paper).state == "signed"
    paper.edit("PPR-a", year=1999)
    paper.move("FRM-a", "FRM-b", formerly=["FRM-a"])
    paper.review("FRM-b", BO)
    assert gate(paper, "FRM-b").state == "rejected"


def test_a_rejection_that_a_new_concept_answered_does_not_come_back(paper):
    paper.review(verdict="rejected")
    paper.card("CPT-new", definition="What was missing.")
    paper.edit("FRM-a", concepts=["CPT-new"])
    paper.review()
    paper.edit("FRM-a", overview="Edited again.")
    paper.review(by=BO)
    assert gate(paper).state == "signed"


def test_a_rejection_of_edition_1_stays_with_a_renamed_check(kb):
    kb.gates["G2"] = {"kind": "VER"}
    kb.claim()
    kb.check(params={"inputs": ["limits.yaml"]})
    kb.write("limits.yaml", "10")
    binds = kb.library.binder.binding("VER-a", 1)
    kb.review("VER-a", gate="G2", verdict="rejected", edition=1, binds=binds)
    kb.edit("VER-a", title="Mended")
    kb.review("VER-a", gate="G2")
    kb.move("VER-a", "VER-b", formerly=["VER-a"], title="A title")
    kb.review("VER-b", BO, "G2")
    assert gate(kb, "VER-b", "G2").state == "rejected"


def test_only_cards_of_its_kind_have_a_gate(paper):
    paper.gates["G2"] = {"kind": "AX"}
    paper.edit("FRM-a", axioms=[{"id": "AX-1", "statement": "Given."}])
    paper.card("AX-a", statement="Given.")
    gates = paper.library.gates
    assert [(state.name, state.card) for state in gates.every()] == [("G1", "FRM-a"), ("G2", "AX-a")]
    assert gates.of("FRM-a/AX-1") == gates.of("PPR-a") == {}


@pytest.mark.parametrize(
    ("name", "card", "message"),
    [
        ("fidelity", "FRM-a", "no gate fidelity: the gates are G1, Methods"),
        ("Method", "FRM-a", "no gate Method: did you mean Methods?"),
        ("G1", "PPR-a", "G1 applies to FRM cards, not to PPR-a"),
        ("G1", "FRM-a/TH-1", "G1 applies to FRM cards, not to FRM-a/TH-1; FRM-a covers its parts"),
    ],
)
def test_a_wrong_gate_or_card_is_explained(paper, name, card, message):
    paper.gates["Methods"] = {"kind": "VER"}
    with pytest.raises(KbError) as raised:
        gate(paper, card, name)
    assert str(raised.value) == message


def test_a_card_in_place_of_a_gate_or_at_the_wrong_gate(kb):
    kb.gates = {"G2": {"kind": "CLM"}}
    kb.claim()
    with pytest.raises(KbError, match="CLM-a is a card"):
        kb.library.gates.named("CLM-a")
    with pytest.raises(KbError, match="; use `kb sign G2 CLM-a`"):
        kb.library.gates.on("G1", "CLM-a")
