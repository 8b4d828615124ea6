"""kb sign --outdated."""

import subprocess

import pytest

from kb.cli import renewal
from tests.support import FRM, FRM_FILE, REVIEWER, needs

CONCEPT, OTHER = "cards/CPT-vocabulary.yaml", "FRM-b"


@pytest.fixture
def lapsed(base):
    """Two sign-offs that one change lapsed."""
    base.write("cards/FRM-b.yaml", base.read(FRM_FILE).replace(FRM, OTHER))
    base.sign()
    base.sign(OTHER)
    base.edit(CONCEPT, "title: ", "title: Fresh ")
    return base


def renew(base, *flags, **options):
    return base.kb("sign", "G1", "--outdated", *flags, **options).output


def gates(base):
    return base.gate(), base.gate(OTHER)


def test_one_change_is_shown_once_and_renews_both(lapsed):
    assert renew(lapsed, typed="y\n", code=0).count("{+Fresh") == 1
    assert gates(lapsed) == ("signed", "signed")
    assert "no outdated sign-off" in renew(lapsed, code=0)


@pytest.mark.parametrize(("typed", "first"), [("y\nn\n", "signed"), ("n\ny\n", "outdated"), ("", "outdated")])
def test_a_review_needs_all_of_its_changes_accepted(lapsed, typed, first):
    lapsed.edit("cards/FRM-b.yaml", "denser", "sparser")
    renew(lapsed, typed=typed, code=1)
    assert gates(lapsed) == (first, "outdated")


def test_reviews_that_saw_different_versions_are_asked_apart(lapsed):
    lapsed.sign()
    lapsed.edit(CONCEPT, "Fresh", "Newer")
    assert "Change 2 of 2" in renew(lapsed, "--yes", code=0)


def test_only_ones_own_sign_offs_are_renewed(lapsed):
    lapsed.edit("kb.yaml", "reviewers:\n", "reviewers:\n  - {id: cy@example.org, kind: human}\n")
    lapsed.become("cy@example.org")
    renew(lapsed, "--yes", code=0)
    lapsed.become("nobody@example.org")
    assert "not listed" in renew(lapsed, "--yes", code=1)
    assert len(lapsed.records("reviews")) == 2


def test_a_rejection_stands(lapsed):
    lapsed.kb("reject", "G1", OTHER, "--note", "Wrong.", code=0)
    assert "rejected it" in renew(lapsed, "--yes", code=1)
    assert gates(lapsed) == ("signed", "rejected")


def test_an_author_renews_nothing(lapsed):
    lapsed.edit("cards/FRM-b.yaml", "author@example.org", REVIEWER)
    renew(lapsed, "--yes")
    assert len(lapsed.records("reviews")) == 3


def test_a_structural_error_stops_it(lapsed):
    lapsed.write("cards/CPT-broken.yaml", "id: [")
    renew(lapsed, "--yes", code=1)
    assert len(lapsed.records("reviews")) == 2


def test_a_change_that_cannot_be_shown_is_left_out(base):
    base.append("cards/PPR-2506.06664.yaml", "file: paper.txt\n")
    base.write("paper.txt", "We drop half of them.\n")
    base.sign()
    base.append("paper.txt", "More.\n")
    assert "can't show how paper.txt changed" in renew(base, "--yes", code=1)
    base.write("paper.txt", "Nothing.\n")
    base.edit(FRM_FILE, "  - id: AX-1\n", "  - id: AX-1\n    quote: These words are absent.\n")
    assert "lint finds an error" in renew(base, "--yes", code=1)


def test_an_edit_made_while_reading_is_not_signed(lapsed, monkeypatch):
    def edit_and_agree(_question):
        lapsed.edit("cards/FRM-b.yaml", "denser", "sparser")
        return True

    monkeypatch.setattr(renewal, "confirmed", edit_and_agree)
    assert "FRM-b changed while you were reading" in renew(lapsed, code=1)
    assert gates(lapsed) == ("signed", "outdated")


@needs("ssh-keygen")
def test_each_record_gets_the_signature(lapsed, tmp_path):
    key = tmp_path / "key"
    subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", key], check=True)
    public = key.with_suffix(".pub").read_text().strip()
    reviewers = f"reviewers: [{{id: {REVIEWER}, kind: human, key: '{public}'}}]"
    lapsed.write("kb.yaml", f"format: 1\n{reviewers}\ngates: {{G1: {{require_signature: true}}}}\n")
    lapsed.kb("sign", "G1", FRM, "--yes", "--key", key, code=0)
    lapsed.edit(CONCEPT, "Fresh", "Newer")
    renew(lapsed, "--yes", "--key", key, code=0)
    assert gates(lapsed) == ("signed", "pending")


@pytest.mark.parametrize("arguments", [[], [FRM, "--outdated"]])
def test_it_takes_an_id_or_the_flag(base, arguments):
    base.kb("sign", "G1", *arguments, code=2)


def with_text(base, file, text):
    base.write(file, text)
    base.append("cards/PPR-2506.06664.yaml", f"file: {file}\n")


def test_a_text_with_more_changes_than_are_shown_is_left_out(base):
    with_text(base, "paper.txt", "We drop half of them.\n")
    base.edit(FRM_FILE, "  - id: AX-1\n", "  - id: AX-1\n    quote: drop half of them\n")
    base.sign()
    base.commit()
    base.write("paper.txt", "It is false that we drop half of them.\n" + "More words.\n" * 50)
    assert f"too many changes to list. See `kb review {FRM}`" in renew(base, "--yes", code=1)
    assert base.gate() == "outdated"


def test_a_text_that_the_review_never_saw_is_left_out(base):
    base.sign()
    with_text(base, "paper.txt", "We drop half of them.\n")
    assert "can't show how paper.txt changed" in renew(base, "--yes", code=1)


def test_reviews_of_different_versions_of_a_text_each_see_their_change(base):
    source = "cards/PPR-2506.06664.yaml"
    base.write("cards/FRM-b.yaml", base.read(FRM_FILE).replace(FRM, OTHER))
    with_text(base, "v1.txt", "We drop none.\n")
    base.write("v2.txt", "We drop half.\n")
    base.write("v3.txt", "We drop all.\n")
    base.sign()
    base.edit(source, "v1.txt", "v2.txt")
    base.sign(OTHER)
    base.commit()
    base.edit(source, "v2.txt", "v3.txt")
    shown = renew(base, "--yes", code=0)
    assert "[-none-]{+all+}" in shown and "[-half-]{+all+}" in shown
