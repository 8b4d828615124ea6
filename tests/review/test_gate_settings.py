"""Gates that owners configure, and SSH signatures."""

import json
import shutil
import subprocess

import pytest

from kb.model.records import record_digest
from tests.support import AUTHOR, CHECK, CHECK_FILE, CLAIM_FILE, FRM, FRM_FILE, REVIEWER, THEOREM

SECOND = "second@example.org"


def test_two_reviewers_are_two_people(base):
    base.append(
        "kb.yaml", f"  - {{id: {SECOND}, kind: human}}\ngates:\n  G1: {{reviewers: 2, checklist: [Ours]}}\n"
    )
    assert "[ ] Ours" in base.sign().stdout
    base.become(REVIEWER.upper())
    base.kb("sign", "G1", FRM, "--yes", "--note", "again", code=0)
    assert base.gate() == "pending"
    assert "1 of the 2" in base.reasons(FRM)
    base.become(SECOND)
    base.sign()
    assert base.gate() == "signed"
    base.edit(FRM_FILE, "denser", "sparser")
    base.sign()
    assert base.gate() == "outdated"


def test_self_review_counts_only_while_it_is_allowed(base):
    base.append("kb.yaml", "gates:\n  G1: {allow_self_review: true}\n")
    base.become(AUTHOR)
    base.sign()
    assert base.gate() == "signed"
    assert "signed by an author" in base.reasons(FRM)
    base.edit("kb.yaml", "true", "false")
    assert (base.gate(), base.rules()) == ("pending", ["void-review"])


@pytest.mark.parametrize(
    ("retired", "state"), [("true", "signed"), ("2999-01-01", "signed"), ("2001-01-01", "pending")]
)
def test_a_retired_reviewer_keeps_earlier_reviews_and_adds_none(base, retired, state):
    base.sign()
    base.edit("kb.yaml", "kind: human", f"kind: human\n    retired: {retired}")
    assert base.gate() == state
    assert "retired" in base.kb("reject", "G1", FRM, "--note", "No", code=1).stderr


def test_a_gate_on_checks_binds_the_claim_too(base):
    base.append("kb.yaml", "gates:\n  G2: {kind: VER, checklist: [This check tests this claim]}\n")
    base.kb("run", code=0)
    assert base.status() == "blocked"
    base.sign(CHECK, "G2")
    assert base.status() == "consistent"
    base.edit(CLAIM_FILE, "at most 10", "at most 5")
    base.kb("run", code=0)
    assert (base.gate(CHECK, "G2"), base.status()) == ("outdated", "blocked")


def test_a_gate_on_any_kind_blocks_what_rests_on_it(base):
    base.append("kb.yaml", "gates:\n  terms: {kind: CPT}\n  G3: {kind: PRO}\n")
    base.card("PRO-p", "rules: R")
    base.append(CHECK_FILE, "protocol: PRO-p\n")
    base.sign()
    assert base.status(THEOREM) == "blocked"
    base.sign("CPT-vocabulary", "terms")
    assert base.status(THEOREM) == "reported"
    base.sign("CPT-cvar", "terms")
    assert base.status() == "blocked"
    base.sign("PRO-p", "G3")
    assert base.status() == "untested"


@pytest.mark.parametrize(
    "gate", ["G1: {kind: VER}", "G1: {reviewers: 0}", "G2: {checklist: [x]}", "G2: {kind: VRE}"]
)
def test_a_gate_that_would_guard_nothing_is_an_error(base, gate):
    base.append("kb.yaml", f"gates:\n  {gate}\n")
    assert base.rules() == ["invalid-value"]


def keygen(path):
    subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-C", "test", "-f", path], check=True)
    return path.with_suffix(".pub").read_text().strip()


@pytest.fixture
def keyed(base, tmp_path, monkeypatch):
    """G1 and G9, both on formalizations, require signatures. The reviewer's key is in their ~/.ssh."""
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("SSH_AUTH_SOCK", raising=False)
    (tmp_path / ".ssh").mkdir()
    base.key = keygen(tmp_path / ".ssh/mine")
    base.edit("kb.yaml", "kind: human", f"kind: human\n    key: {base.key}")
    base.append(
        "kb.yaml", "gates:\n  G1: {require_signature: true}\n  G9: {kind: FRM, require_signature: true}\n"
    )
    return base


def tamper(base, change):
    (file,) = base.records("reviews")
    stored = json.loads(file.read_text())
    change(stored)
    file.write_text(json.dumps(stored | {"digest": record_digest(stored["record"])}))


def test_a_signed_record_clears_the_gate_with_any_line_ends(keyed):
    assert "with your SSH signature" in keyed.sign().stdout
    (file,) = keyed.records("reviews")
    file.write_bytes(file.read_bytes().replace(b"\n", b"\r\n"))
    assert (keyed.gate(), keyed.findings()) == ("signed", [])


def test_the_key_may_be_named_or_come_from_git(keyed, tmp_path):
    shutil.move(tmp_path / ".ssh", tmp_path / "keys")
    assert "--key" in keyed.sign(code=1).stderr
    keyed.kb("sign", "G9", FRM, "--yes", "--key", tmp_path / "keys/mine", code=0)
    keyed.git("config", "user.signingkey", str(tmp_path / "keys/mine"))
    keyed.sign()
    assert keyed.summary(FRM)["gates"] == {"G1": "signed", "G9": "signed"}


def test_the_wrong_key_writes_nothing(keyed, tmp_path):
    keygen(tmp_path / "other")
    assert "not your key" in keyed.kb("sign", "G1", FRM, "--yes", "--key", tmp_path / "other", code=1).stderr
    assert keyed.records("reviews") == []


@pytest.mark.parametrize(
    "change",
    [
        lambda stored: stored.pop("signature"),
        lambda stored: stored.update(signature="junk"),
        lambda stored: stored["record"].update(note="edited"),
        lambda stored: stored["record"].update(gate="G9"),
    ],
    ids=["stripped", "junk", "edited", "moved to another gate"],
)
def test_a_tampered_record_clears_nothing(keyed, change):
    keyed.sign()
    tamper(keyed, change)
    assert keyed.summary(FRM)["gates"] == {"G1": "pending", "G9": "pending"}
    assert keyed.rules() == ["void-review"]
    [finding] = keyed.findings()
    command = "sign G9" if '"G9"' in keyed.read(finding["file"]) else "review"
    assert finding["hint"] == f"a reviewer runs `kb {command} {FRM}`"


def test_a_record_moved_to_another_card_clears_nothing(keyed):
    keyed.write("cards/copy.yaml", keyed.read(FRM_FILE).replace(FRM, "FRM-copy"))
    keyed.sign()
    shutil.copytree(keyed.root / "ledger/reviews" / FRM, keyed.root / "ledger/reviews/FRM-copy")
    assert keyed.gate("FRM-copy") == "pending"
    shutil.rmtree(keyed.root / "ledger/reviews" / FRM)

    def retarget(stored):
        stored["record"]["card"] = "FRM-copy"
        cards = stored["record"]["binds"]["cards"]
        del cards[FRM]
        cards["FRM-copy"] = keyed.summary("FRM-copy")["fingerprint"]

    tamper(keyed, retarget)
    assert keyed.gate("FRM-copy") == "pending"
    keyed.edit("kb.yaml", "G1: {require_signature: true}", "G1: {}")
    assert keyed.gate("FRM-copy") == "signed", "without signatures, this forgery works"


def test_a_replaced_or_removed_key_clears_nothing(keyed, tmp_path):
    keyed.sign()
    new = keygen(tmp_path / "new")
    keyed.edit("kb.yaml", keyed.key, f"[{new}, {keyed.key}]")
    assert keyed.gate() == "signed"
    keyed.edit("kb.yaml", f", {keyed.key}", "")
    assert keyed.gate() == "pending"
    keyed.edit("kb.yaml", f"[{new}]", "")
    assert keyed.gate() == "pending"
    assert "has no `key`" in keyed.sign(code=1).stderr


def test_stripping_the_signature_of_a_rejection_does_not_lift_it(keyed):
    keyed.kb("reject", "G1", FRM, "--note", "No", code=0)
    tamper(keyed, lambda stored: stored.pop("signature"))
    assert keyed.gate() == "rejected"
