"""G1: who may sign, what lapses a review, and what the ledger's reader refuses to believe."""

import json

import pytest

from kb.model.records import record_digest
from tests.support import AUTHOR, FRM, FRM_FILE, PROJECTED, REVIEWER, THEOREM


def forge(base, **changes):
    """Rewrites the only review, with a digest to match."""
    (file,) = base.records("reviews")
    stored = json.loads(file.read_text())
    stored["record"] |= changes
    stored["digest"] = record_digest(stored["record"])
    file.write_text(json.dumps(stored))


def test_a_pending_formalization_is_normal_and_cannot_be_projected(base):
    before = base.snapshot()
    assert (base.gate(), base.status(THEOREM)) == ("pending", "blocked")
    assert FRM in base.kb("gate", code=0).stdout
    base.kb("gate", "G1", FRM, code=1)
    assert "G1 on FRM-2506.06664 is pending" in base.kb("project", FRM, code=1).stderr
    assert base.snapshot() == before


def test_signing_clears_the_gate_once(base):
    assert "[ ] I read the stated version of the source." in base.sign().stdout
    base.sign()
    assert len(base.records("reviews")) == 1
    assert base.json("gate", "G1", FRM, code=0)["gates"][0]["signed_by"] == [REVIEWER]


@pytest.mark.parametrize(
    ("typed", "state"), [("y\n", "signed"), ("n\n", "pending"), ("\n", "pending"), ("", "pending")]
)
def test_sign_asks_first(base, typed, state):
    base.kb("sign", "G1", FRM, typed=typed, code=0 if state == "signed" else 1)
    assert base.gate() == state


@pytest.mark.parametrize(
    ("email", "why"),
    [(AUTHOR, "is an author"), (AUTHOR.upper(), "is an author"), ("who@example.org", "not listed")],
)
def test_authors_and_strangers_are_refused(base, email, why):
    base.become(email)
    assert why in base.sign(code=1).stderr
    assert base.records("reviews") == []
    base.kb("project", FRM, code=1)


@pytest.mark.parametrize(
    ("old", "new"),
    [(f"[{AUTHOR}]", f"[Ann <{REVIEWER}>]"), ("  - id: AX-1", f"  - id: AX-1\n    authors: {REVIEWER}")],
)
def test_an_author_is_recognised_under_a_name_or_on_a_part(base, old, new):
    base.edit(FRM_FILE, old, new)
    assert "is an author" in base.sign(code=1).stderr


def test_a_model_review_is_advisory_even_after_promotion(base):
    base.become("assistant@example.org")
    base.sign()
    assert base.gate() == "pending"
    assert "model-reviewed" in base.reasons(FRM)
    base.kb("project", FRM, code=1)
    base.edit("kb.yaml", "kind: model", "kind: human")
    assert base.gate() == "pending"


@pytest.mark.parametrize("reviewer", [AUTHOR, "who@example.org", "assistant@example.org"])
def test_the_rules_hold_on_reading_too(base, reviewer):
    base.sign()
    forge(base, reviewer=reviewer)
    assert base.gate() == "pending"
    base.kb("project", FRM, code=1)


def test_a_stub_cannot_be_signed(base):
    base.card("FRM-later", "stub: true")
    assert base.rules() == ["stub"]
    assert "stub" in base.sign("FRM-later", code=1).stderr


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [
        (FRM_FILE, "denser", "sparser"),
        (FRM_FILE, "AX-1 assumes", "AX-1 proves"),
        ("cards/PPR-2506.06664.yaml", "2025", "2024"),
        ("cards/CPT-vocabulary.yaml", "fixed", "learned"),
        ("cards/CPT-cvar.yaml", r"\eta + \frac", r"\eta - \frac"),
        ("data/paper.txt", "half", "third"),
    ],
)
def test_an_edit_lapses_the_review_and_blocks_the_claims(base, file, old, new):
    base.append("cards/CPT-vocabulary.yaml", "broader: CPT-cvar\n")
    base.append("cards/PPR-2506.06664.yaml", "file: data/paper.txt\n")
    base.write("data/paper.txt", "We drop half.\n")
    base.sign()
    base.kb("project", FRM, code=0)
    assert base.status(PROJECTED) == "reported"
    base.edit(file, old, new)
    assert (base.gate(), base.status(PROJECTED), base.status(THEOREM)) == ("outdated", "blocked", "blocked")
    assert base.rules() == ["gate-not-cleared", "gate-not-cleared"]
    assert {finding["hint"] for finding in base.findings()} == {f"a reviewer runs `kb review {FRM}`"}
    base.kb("gate", code=1)
    base.kb("project", FRM, code=1)
    base.edit(file, new, old)
    assert (base.gate(), base.status(PROJECTED)) == ("signed", "reported")


def test_what_a_review_does_not_cover(base):
    base.append(FRM_FILE, "about: [CPT-cvar]\n")
    base.sign()
    base.edit("cards/CPT-cvar.yaml", "mean cost", "cost")
    base.card("AX-outside", "statement: S")
    base.card("AR-outside", f"statement: S\npremises: AX-outside\nconcludes: {THEOREM}")
    assert base.gate() == "signed"


def test_a_review_covers_what_the_parts_name(base):
    base.card("AX-outside", "statement: S")
    base.edit(FRM_FILE, "premises: [AX-1]", "premises: [AX-1, AX-outside]")
    base.edit(FRM_FILE, "supports: [TH-1]", "supports: [TH-1, CLM-tail-within-budget]")
    base.sign()
    base.card("AX-outside", "statement: Not S")
    assert base.gate() == "outdated"
    base.sign()
    base.edit("cards/CLM-tail-within-budget.yaml", "at most", "above")
    assert base.gate() == "outdated"


def test_a_card_with_an_unknown_field_is_not_the_card_that_was_signed(signed):
    signed.append(FRM_FILE, "extra: unseen\n")
    assert signed.gate() == "outdated"


def test_a_rejection_stands_until_its_reviewer_signs(base):
    base.append("kb.yaml", "  - {id: second@example.org, kind: human}\n")
    base.sign()
    base.kb("reject", "G1", FRM, "--note", "AX-1 overstates", code=0)
    base.become("second@example.org")
    base.edit(FRM_FILE, "transfers", "may transfer")
    base.sign()
    assert base.gate() == "rejected"
    assert "AX-1 overstates" in base.reasons(THEOREM)
    base.become(REVIEWER)
    base.sign()
    assert base.gate() == "signed"
    base.edit(FRM_FILE, "may transfer", "transfers")
    assert base.gate() == "rejected"


def test_naming_the_rejecter_as_an_author_does_not_lift_the_rejection(base):
    base.kb("reject", "G1", FRM, "--note", "No", code=0)
    base.edit(FRM_FILE, f"[{AUTHOR}]", f"[{REVIEWER}]")
    base.become(AUTHOR)
    base.sign()
    assert base.gate() == "rejected"


@pytest.mark.parametrize(
    "damage",
    [lambda text: text[: len(text) // 2], lambda text: text.replace("Wrong", "Right"), lambda text: "[]"],
)
def test_a_damaged_rejection_is_never_a_pass(signed, damage):
    signed.kb("reject", "G1", FRM, "--note", "Wrong", code=0)
    file = next(file for file in signed.records("reviews") if "Wrong" in file.read_text())
    file.write_text(damage(file.read_text()))
    assert "damaged-record" in signed.rules()
    assert (signed.gate(), signed.status(PROJECTED)) == ("pending", "blocked")


def test_two_branches_merge_without_conflict(base):
    base.commit()
    for branch in ("one", "two"):
        base.git("checkout", "-q", "-b", branch, "main")
        base.card(f"DIS-{branch}", "text: T")
        base.sign()
        base.kb("project", FRM, code=0)
        base.kb("run", code=0)
        base.commit()
    base.git("merge", "one", "-m", "merge")
    assert (len(base.records("reviews")), len(base.records("runs"))) == (2, 2)
    assert (base.findings(), base.gate(), base.status()) == ([], "signed", "consistent")


@pytest.mark.parametrize(
    ("file", "old", "rule"), [(FRM_FILE, FRM, "orphaned-record"), ("kb.yaml", REVIEWER, "void-review")]
)
def test_a_rejection_does_not_vanish_unnoticed(base, file, old, rule):
    base.kb("reject", "G1", FRM, "--note", "No", code=0)
    base.edit(file, old, f"{old}.new")
    assert base.rules() == [rule]
