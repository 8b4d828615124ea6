"""`kb review`: no verdict without an answer to everything as it stands, and no answer lost."""

import json
import re
import shutil
import subprocess

import click
import pytest

from kb.app import walkthrough
from kb.errors import Refusal
from tests.support import AUTHOR, FRM, FRM_FILE, REVIEWER, needs

SOURCE, CONCEPT = "PPR-2506.06664", "CPT-vocabulary"
UNANCHORED = ["definition of 词表 dropout", "TH-1", "OB-1", "AR-1"]
STEPS = [*UNANCHORED, "AX-1", FRM, CONCEPT, SOURCE]
ALL = "a" * len(STEPS)
FILLER = "Other words.\n" * 40
ARGUMENT = re.compile(r"arguments:.*?(?=commentary:)", re.DOTALL)


@pytest.fixture
def paper(base):
    base.write("paper.txt", f"A title\n{FILLER}\fWe hope that dense vocabularies trans-\nfer. Or not.")
    base.append(f"cards/{SOURCE}.yaml", "file: paper.txt\n")
    base.edit(FRM_FILE, "  - id: AX-1\n", "  - id: AX-1\n    quote: dense vocabularies transfer\n")
    return base


def walk(base, answers, *flags, code=0):
    return base.kb("review", FRM, *flags, typed="".join(f"{each}\n" for each in answers), code=code).output


def asked(shown):
    return re.findall(r"^\[\d+/\d+\] (.+?)  ", shown, re.MULTILINE)


def records(base):
    return [file.read_text() for file in base.records("reviews")]


def test_a_walk_shows_everything_and_signs(paper):
    shown = walk(paper, ALL + "sy")
    assert asked(shown) == STEPS
    assert "The source, page 2:" in shown
    assert "  | We hope that\n  > dense vocabularies trans-fer\n  | . Or not.\n" in shown
    assert "Equal token counts" in shown
    assert "scope.train_vocabulary: 16384" in shown
    assert "[ ] I read the stated version" in shown
    assert paper.gate() == "signed"
    assert asked(walk(paper, "sy")) == []
    assert len(records(paper)) == 1


@pytest.mark.parametrize(("verdict", "state"), [("r", "rejected"), ("sy", "signed")])
def test_the_record_carries_the_comments(paper, verdict, state):
    walk(paper, ["a", "c", "太强", "c", " ", "Which table?"], code=1)
    walk(paper, ALL[3:] + verdict)
    assert paper.gate() == state
    assert "TH-1: 太强 | OB-1: Which table?" in json.dumps(json.loads(records(paper)[0]), ensure_ascii=False)


def test_a_rejection_needs_a_reason(paper):
    walk(paper, [*ALL, "r", ""], code=1)
    assert not records(paper)
    walk(paper, ["r", "Section 4 is missing"])
    assert "Section 4 is missing" in records(paper)[0]


def test_an_answer_can_be_changed(paper):
    assert asked(walk(paper, ["a", "b", "c", "Hm", *ALL[1:], "e", "a", "s", "y"]))[-1] == STEPS[0]
    assert "Hm" not in records(paper)[0]


@pytest.mark.parametrize("ending", ["", "q", "s", "sn", ["s", ""], ["", "y", "x"]])
def test_only_a_confirmed_checklist_signs(paper, ending):
    walk(paper, [*ALL, *ending], code=1)
    assert not records(paper)


def test_answers_are_kept_for_one_reviewer_and_out_of_git(paper):
    paper.commit()
    walk(paper, "aaa", code=1)
    assert paper.git("status", "--porcelain", "--ignored") == ""
    paper.become("assistant@example.org")
    assert "clears nothing" in walk(paper, ALL + "sy")
    assert paper.gate() == "pending"
    paper.become(REVIEWER.upper())
    assert asked(walk(paper, "", code=1)) == [STEPS[3]]
    assert asked(walk(paper, "", "--restart", code=1)) == [STEPS[0]]


def test_outside_git_answers_are_kept_elsewhere(paper, tmp_path, monkeypatch):
    shutil.move(paper.root / ".git/config", tmp_path / "gitconfig")
    shutil.rmtree(paper.root / ".git")
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(tmp_path / "gitconfig"))
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    before = paper.snapshot()
    walk(paper, "a", code=1)
    assert asked(walk(paper, "", code=1)) == [STEPS[1]]
    assert paper.snapshot() == before


def test_ctrl_c_loses_no_answer(paper, monkeypatch):
    typed = ["a", "a"]

    def prompt(question):
        if not typed:
            raise KeyboardInterrupt
        return typed.pop()

    with monkeypatch.context() as patch:
        patch.setattr(click, "prompt", prompt)
        assert "Nothing was recorded" in walk(paper, "", code=1)
    assert asked(walk(paper, "", code=1)) == [STEPS[2]]


def test_a_damaged_answer_is_asked_again(paper):
    walk(paper, ALL, code=1)
    next((paper.root / ".git/kb-review").rglob("*.json")).write_text("{")
    assert len(asked(walk(paper, "asy"))) == 1


EDITS = [
    (FRM_FILE, "the same number", "another number", ["TH-1"], "{+another+}"),
    (FRM_FILE, "train_vocabulary: 16384", "train_vocabulary: 9", ["TH-1"], "{+9+}"),
    (FRM_FILE, "say nothing", "say much", [FRM], "{+much+}"),
    (FRM_FILE, "theorems:\n", "theorems:\n  - {id: TH-2, statement: New.}\n", ["TH-2"], "New."),
    (f"cards/{CONCEPT}.yaml", "title: ", "title: Big ", [CONCEPT], "{+Big"),
    ("paper.txt", "We hope", "We deny", [*UNANCHORED, "AX-1", SOURCE], "{+deny+}"),
    ("paper.txt", "A title", "A retraction", [*UNANCHORED, SOURCE], "{+retraction+}"),
    ("kb.yaml", "format: 1", "format: 1\ngates: {G1: {checklist: [I ran it.]}}", [], "[ ] I ran it."),
]


@pytest.mark.parametrize(("file", "old", "new", "again", "words"), EDITS)
def test_an_edit_at_the_last_question_is_not_signed_unseen(paper, monkeypatch, file, old, new, again, words):
    def confirm(question):
        paper.edit(file, old, new)
        return True

    with monkeypatch.context() as patch:
        patch.setattr(click, "confirm", confirm)
        shown = walk(paper, ALL + "s" + "a" * len(again), code=1)
    assert not records(paper)
    after = shown.partition("edited meanwhile")[2]
    assert asked(after) == again
    assert words in after
    walk(paper, "sy")
    assert paper.gate() == "signed"


def test_a_removed_part_is_shown(paper):
    walk(paper, ALL, code=1)
    paper.write(FRM_FILE, ARGUMENT.sub("", paper.read(FRM_FILE)))
    shown = walk(paper, "a", code=1)
    assert asked(shown) == ["AR-1"]
    assert "[-Train on the dense" in shown
    assert asked(walk(paper, "sy")) == []


def test_the_use_case_gives_no_verdict_on_a_step_without_an_answer(paper):
    with pytest.raises(Refusal, match="no answer"):
        walkthrough.begin(paper.root, FRM).conclude("signed")


@pytest.mark.parametrize(("email", "why"), [(AUTHOR, "self-review"), ("who@example.org", "not listed")])
def test_who_may_not_sign_is_told_at_once(paper, email, why):
    paper.become(email)
    shown = walk(paper, ALL + "sy", code=1)
    assert why in shown
    assert not asked(shown)


def test_a_false_quote_can_only_be_rejected(paper):
    paper.edit(FRM_FILE, "quote: dense", "quote: hope that sparse")
    shown = walk(paper, [*ALL, "s", "y", "r", "False quote"])
    assert "[-sparse-]{+dense+}" in shown
    assert (paper.gate(), len(records(paper))) == ("rejected", 1)


def test_a_warning_stands_at_its_part(paper):
    paper.edit(FRM_FILE, "unseen candidates", "77 candidates")
    assert re.search(r"\] AX-1[^[]*77 is not in the quote", walk(paper, ALL, code=1))


def test_text_stays_text(paper):
    typed = r'overview: "[red]x\e[2J\u2067\n[9/9] Forged  step"  #'
    paper.edit(FRM_FILE, "overview:", typed.replace(r"\e[2J", ""))
    paper.edit("paper.txt", "Or not.", "\x1b[2J\rOr\x9b not.")
    shown = walk(paper, ALL, code=1)
    assert asked(shown) == STEPS
    assert "[red]x" in shown
    assert "�[2J" in shown
    assert not set(shown) & set("\x1b\x9b\r\u2067")


@needs("ssh-keygen")
def test_a_required_signature_is_made(paper, tmp_path):
    key = tmp_path / "key"
    subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", key], check=True)
    paper.append("kb.yaml", "gates: {G1: {require_signature: true}}\n")
    assert "has no `key`" in walk(paper, "", code=1)
    public = key.with_suffix(".pub").read_text().strip()
    paper.edit("kb.yaml", "kind: human\n", f"kind: human\n    key: {public}\n")
    assert "with your SSH signature" in walk(paper, ALL + "sy", "--key", key)
    assert paper.gate() == "signed"


def test_a_rewrap_or_a_filled_field_asks_nothing_again(paper):
    walk(paper, ALL, code=1)
    paper.edit(FRM_FILE, "quote: dense vocabularies transfer", 'quote: "dense vocabularies\\ntransfer"')
    paper.append(f"cards/{SOURCE}.yaml", "doi: 10.1000/a\n")
    assert asked(walk(paper, "", code=1)) == []
    paper.edit(FRM_FILE, "vocabularies\\ntransfer", "vocabularies\\n\\ntransfer")
    assert asked(walk(paper, "", code=1)) == ["AX-1"]


def test_a_new_version_is_told_quote_by_quote(paper):
    walk(paper, ALL + "sy")
    paper.write("paper.txt", "New words here.\n" * 99 + "\f\fWe hope that dense vocabularies transfer.")
    shown = walk(paper, ALL, code=1).rpartition("Edited since you answered")[2]
    assert f"{FRM}/AX-1 moved: page 2 → 3" in shown
    assert "New words" not in shown


def test_a_table_keeps_its_rows(paper):
    paper.write("paper.txt", "Base 27.3 38.1\nBig 28.4 41.8\nIn 20\nruns, dense vocabularies transfer.")
    assert "  | Base 27.3 38.1\n  | Big 28.4 41.8\n  | In 20 runs,\n" in walk(paper, ALL, code=1)


def test_a_garbled_number_is_shown_as_the_source_has_it(paper):
    paper.write("paper.txt", "It takes 10^{20} steps.\f")
    paper.edit(FRM_FILE, "dense vocabularies transfer", "takes 1020 steps")
    shown = walk(paper, ALL, code=1)
    assert "> takes 10^{20} steps" in shown and "a number reads wrongly" in shown
