"""`--base`: a branch can't set the rules that it is judged by."""

import json
import shutil
from contextlib import contextmanager

import pytest

from kb.model.records import record_digest
from tests.support import (
    AUTHOR,
    CHECK_FILE,
    CLAIM,
    CLAIM_FILE,
    FRM,
    FRM_FILE,
    PROJECTED,
    REVIEWER,
    THEOREM,
    Base,
)

BASE = ("--base", "main")


def branch(base):
    base.commit()
    base.git("checkout", "-q", "-b", "work")


@contextmanager
def on_main(base):
    base.commit()
    base.git("checkout", "-q", "main")
    yield
    base.commit()
    base.git("checkout", "-q", "work")


def status(base):
    return base.json("status", *BASE)["cards"][CLAIM]["status"]


def record_as(base, outcome):
    """Adds a run like the only one, with another outcome."""
    (file,) = base.records("runs")
    stored = json.loads(file.read_text())
    stored["record"]["outcome"] = outcome
    other = file.with_name("other.json")
    other.write_text(json.dumps(stored | {"digest": record_digest(stored["record"])}))
    return other


def cleared(base, card=FRM):
    """Whether G1 is signed by the branch's own rules, and by the base's."""
    return tuple(base.kb("gate", "G1", card, *flags).exit_code == 0 for flags in ((), BASE))


def test_an_honest_branch_passes(base):
    branch(base)
    base.sign()
    base.kb("project", FRM, code=0)
    base.kb("run", code=0)
    base.commit()
    assert (base.findings(*BASE), cleared(base)) == ([], (True, True))


@pytest.mark.parametrize(
    ("addition", "signer"),
    [
        ("  - {id: me@example.org, kind: human}\n", "me@example.org"),
        ("gates:\n  G1: {allow_self_review: true}\n", AUTHOR),
    ],
)
def test_new_rules_take_effect_once_merged(base, addition, signer):
    branch(base)
    base.append("kb.yaml", addition)
    assert base.rules(*BASE) == ["review-rules-changed"]
    base.kb("lint", *BASE, code=0)
    base.become(signer)
    base.sign()
    base.kb("project", FRM, code=0)
    assert cleared(base) == (True, False)
    assert "gate-not-cleared" in base.rules(*BASE)
    base.git("branch", "-f", "main", base.commit())
    assert cleared(base) == (True, True)


@pytest.mark.parametrize("rule", ["reviewers: 2", "require_signature: true"])
def test_a_branch_cannot_weaken_a_gate(base, rule):
    base.append("kb.yaml", f"gates:\n  G1: {{{rule}}}\n")
    branch(base)
    base.edit("kb.yaml", rule, "")
    base.sign()
    assert cleared(base) == (True, False)


@pytest.mark.parametrize("card", [FRM, "FRM-renamed"])
def test_a_branch_cannot_drop_an_author(base, card):
    branch(base)
    text = base.read(FRM_FILE).replace(AUTHOR, REVIEWER).replace(FRM, card)
    (base.root / FRM_FILE).unlink()
    base.write(f"cards/{card}.yaml", text)
    base.become(AUTHOR)
    base.sign(card)
    assert cleared(base, card) == (True, False)
    assert base.rules(*BASE) == ["review-rules-changed", "untrusted-review"]
    base.kb("gate", *BASE, code=1)


def test_a_reviewer_retired_in_the_base_adds_nothing(base):
    base.sign()
    base.edit("kb.yaml", "kind: human", "kind: human\n    retired: true")
    branch(base)
    assert cleared(base) == (True, True)
    base.edit("kb.yaml", "retired: true", "")
    base.edit(FRM_FILE, "denser", "sparser")
    base.sign()
    assert cleared(base) == (True, False)


@pytest.mark.parametrize("merged", [True, False])
def test_a_deleted_rejection_is_an_error_and_still_stands(base, merged):
    base.sign()
    (sign_off,) = base.records("reviews")
    if not merged:
        branch(base)
    base.kb("reject", "G1", FRM, "--note", "No", code=0)
    branch(base) if merged else base.commit()
    next(file for file in base.records("reviews") if file != sign_off).unlink()
    base.commit()
    assert cleared(base) == (True, False)
    assert base.rules(*BASE) == ["ledger-rewritten"]
    assert base.json("gate", *BASE, code=1)["gates"][0]["state"] == "rejected"


def test_a_failure_rewritten_as_a_pass(base):
    base.edit(CHECK_FILE, "max: 10", "max: 9")
    base.kb("run", code=1)
    branch(base)
    (file,) = base.records("runs")
    stored = json.loads(file.read_text())
    stored["record"]["outcome"] = "meets"
    file.write_text(json.dumps(stored | {"digest": record_digest(stored["record"])}))
    assert [f["message"] for f in base.findings(*BASE)] == ["this record was changed"]
    assert base.json("status", *BASE, code=1)["cards"][CLAIM]["status"] == "inconclusive"


def test_records_that_the_base_gained_since_the_fork_are_not_missing(base):
    branch(base)
    base.kb("run", code=0)
    base.commit()
    base.git("checkout", "-q", "main")
    base.sign()
    base.commit()
    base.git("checkout", "-q", "work")
    assert base.findings(*BASE) == []
    base.git("merge", "main", "-m", "merge")
    assert (base.findings(*BASE), cleared(base)) == ([], (True, True))


def test_a_base_without_settings_trusts_no_review(base):
    base.git("commit", "-q", "--allow-empty", "-m", "empty")
    base.git("checkout", "-q", "-b", "work")
    base.sign()
    assert cleared(base) == (True, False)


def test_a_knowledge_base_in_a_subfolder(base, tmp_path):
    base.sign()
    shutil.rmtree(base.root / ".git")
    base.root.rename(tmp_path / "知识 库")
    Base.create(tmp_path)
    inner = Base(tmp_path / "知识 库")
    branch(inner)
    assert cleared(inner) == (True, True)
    shutil.rmtree(inner.root / "ledger")
    assert inner.rules(*BASE) == ["ledger-rewritten"]


@pytest.mark.parametrize("revision", ["absent", "", "--all"])
def test_an_unknown_base_cannot_pass(base, revision):
    base.commit()
    assert "no revision" in base.kb("lint", f"--base={revision}", code=2).stderr


def test_a_rejection_that_the_base_gained_since_the_fork_counts(base):
    branch(base)
    base.sign()
    base.commit()
    base.git("checkout", "-q", "main")
    base.kb("reject", "G1", FRM, "--note", "No", code=0)
    base.commit()
    base.git("checkout", "-q", "work")
    assert cleared(base) == (True, False)


@pytest.mark.parametrize("rejected_on", ["the fork", "the branch", "the base since"])
def test_a_branch_cannot_leave_a_rejection_behind(base, rejected_on):
    def reject(when):
        if when == rejected_on:
            base.kb("reject", "G1", FRM, "--note", "No", code=0)

    reject("the fork")
    branch(base)
    reject("the branch")
    base.edit(FRM_FILE, f"id: {FRM}", "id: FRM-other")
    base.commit()
    base.git("checkout", "-q", "main")
    reject("the base since")
    base.commit()
    base.git("checkout", "-q", "work")
    assert base.rules(*BASE) == ["record-detached"]
    base.kb("gate", *BASE, code=1)
    base.append(FRM_FILE, f"formerly: [{FRM}]\n")
    assert base.rules(*BASE) == []


def test_what_the_base_had_orphaned_is_only_a_warning(base):
    base.kb("reject", "G1", FRM, "--note", "No", code=0)
    (base.root / FRM_FILE).unlink()
    branch(base)
    assert base.rules(*BASE) == ["orphaned-record"]


def test_a_card_cannot_adopt_anothers_failure(base):
    base.card("CLM-other", "statement: s")
    other = base.read(CHECK_FILE).replace("VER-tail", "VER-other").replace(CLAIM, "CLM-other")
    base.write("cards/other.yaml", other + "reason: A typo\n")
    base.edit(CHECK_FILE, "max: 10", "max: 1")
    base.kb("run", code=1)
    branch(base)
    (base.root / CHECK_FILE).unlink()
    base.append("cards/other.yaml", "formerly: [VER-tail]\n")
    assert base.rules(*BASE) == ["record-detached"]


@pytest.mark.parametrize(("bound", "expected"), [("1", "contradicted"), ("10", "inconclusive")])
def test_a_failure_that_the_base_gained_since_the_fork_counts(base, bound, expected):
    base.edit(CHECK_FILE, "synthetic", "reanalysis")
    base.edit(CHECK_FILE, "max: 10", "max: 1")
    branch(base)
    with on_main(base):
        base.kb("run", code=1)
    if bound != "1":
        base.edit(CHECK_FILE, "max: 1", f"max: {bound}")
        base.kb("run", code=0)
    assert (status(base), base.rules(*BASE)) == (expected, [])


@pytest.mark.parametrize(("claim", "holds"), [(CLAIM, True), ("CLM-new", False)])
def test_a_later_failure_of_a_check_that_the_branch_never_had(base, claim, holds):
    base.kb("run", code=0)
    branch(base)
    with on_main(base):
        base.card("CLM-new", "statement: s")
        check = base.read(CHECK_FILE).replace("VER-tail", "VER-new").replace("max: 10", "max: 1")
        base.write("cards/new.yaml", check.replace(CLAIM, claim))
        base.kb("run", "VER-new", code=1)
    assert (status(base) == "inconclusive", base.rules(*BASE)) == (holds, [])


def test_a_later_inconclusive_run_outweighs_a_pass(base):
    base.kb("run", code=0)
    branch(base)
    with on_main(base):
        record_as(base, "inconclusive")
    assert status(base) == "inconclusive" != base.status()


@pytest.mark.parametrize(("outcome", "rules"), [("inconclusive", ["ledger-rewritten"]), ("error", [])])
def test_which_runs_may_be_withdrawn(base, outcome, rules):
    base.kb("run", code=0)
    branch(base)
    file = record_as(base, outcome)
    base.commit()
    file.unlink()
    assert base.rules(*BASE) == base.rules("--history") == rules


@pytest.fixture
def disputed(base):
    base.card("EVI-no", f"statement: s\nsource: PPR-2506.06664\ncontradicts: [{CLAIM}]")
    base.card("CLM-rival", "statement: r")
    base.write(CLAIM_FILE, f"id: {CLAIM}\ntitle: t\nstatement: s\n")
    base.card("CFL-open", f"statement: c\nbetween: [{CLAIM}, CLM-rival]")
    base.card("CFL-closed", f"statement: c\nbetween: [{CLAIM}, CLM-rival]\nresolution: Settled.")
    return base


def dropped(base):
    found = [each for each in base.findings(*BASE) if each["rule"] == "objection-dropped"]
    assert all(each["severity"] == "warning" for each in found)
    return sorted((each["message"].split()[0], each["card"]) for each in found)


@pytest.mark.parametrize("how", ["deleted", "unlinked", "made a stub"])
def test_dropping_contradicting_evidence_is_pointed_out(disputed, how):
    branch(disputed)
    disputed.kb("rename", CLAIM, "CLM-renamed", "--yes", code=0)
    disputed.kb("rename", "EVI-no", "EVI-renamed", "--yes", code=0)
    assert dropped(disputed) == []
    file = "cards/EVI-renamed.yaml"
    if how == "deleted":
        (disputed.root / file).unlink()
    elif how == "unlinked":
        disputed.edit(file, "contradicts", "about")
    else:
        disputed.append(file, "stub: true\n")
    assert dropped(disputed) == [("EVI-no", "CLM-renamed")]


def test_only_an_open_conflict_of_a_kept_claim_is_missed(disputed):
    branch(disputed)
    disputed.append("cards/CFL-open.yaml", "resolution: Settled.\n")
    assert dropped(disputed) == []
    for card in ("CFL-open", "CFL-closed", "CLM-rival"):
        (disputed.root / f"cards/{card}.yaml").unlink()
    assert dropped(disputed) == [("CFL-open", CLAIM)]


def test_an_objection_may_move_between_a_theorem_and_its_projection(signed):
    signed.card("EVI-no", f"statement: s\nsource: PPR-2506.06664\ncontradicts: [{PROJECTED}]")
    branch(signed)
    signed.edit("cards/EVI-no.yaml", PROJECTED, THEOREM)
    assert dropped(signed) == []
    for card in ("EVI-no", PROJECTED):
        (signed.root / f"cards/{card}.yaml").unlink()
    assert dropped(signed) == [("EVI-no", FRM)]
