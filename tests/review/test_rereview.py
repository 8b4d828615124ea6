"""What changed since a review, in any clone."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kb.review.worddiff import FieldDiff, diff_content, diff_words
from tests.support import FRM, FRM_FILE, PROJECTED, Base

DIFF = "axioms.AX-1.statement: A scorer trained on a [-denser-]{+sparser+} vocabulary"


@pytest.mark.parametrize(
    "command", [["gate"], ["gate", "G1", FRM], ["status"], ["status", PROJECTED], ["sign", "G1", FRM]]
)
def test_the_changed_word_is_shown(signed, command):
    signed.edit(FRM_FILE, "denser", "sparser")
    assert DIFF in signed.kb(*command, typed="n\n").stdout


def test_the_path_to_a_distant_change_and_a_chinese_diff(base):
    base.card("CPT-cost", "definition: 每个回合的平均代价不超过预算")
    base.append("cards/CPT-vocabulary.yaml", "broader: CPT-cost\n")
    base.sign()
    base.edit("cards/CPT-cost.yaml", "平均", "最大")
    shown = base.kb("gate").stdout
    assert f"CPT-cost changed ({FRM} → CPT-vocabulary → CPT-cost)" in shown
    assert "每个回合的[-平均-]{+最大+}代价" in shown
    (change,) = base.json("gate")["gates"][0]["changes"]
    assert (change["path"], change["diffs"][0]["after"]) == (
        [FRM, "CPT-vocabulary", "CPT-cost"],
        "每个回合的最大代价不超过预算",
    )
    assert base.summary(FRM)["changes"] == {"G1": [change]}


def test_a_newly_used_concept_is_shown_whole(signed):
    signed.edit(FRM_FILE, "[CPT-vocabulary]", "[CPT-cvar]")
    shown = signed.kb("gate").stdout
    assert "{+Conditional value at risk+}" in shown
    assert "CPT-vocabulary is no longer relied on" in shown


def test_after_a_squash_merge_in_a_shallow_crlf_clone(base, tmp_path):
    base.append("cards/PPR-2506.06664.yaml", "file: data/paper.txt\n")
    base.write("data/paper.txt", "Intro\nWe drop half of them.\n")
    base.commit()
    base.git("checkout", "-q", "-b", "review")
    base.sign()
    base.kb("run", code=0)
    base.commit()
    base.git("checkout", "-q", "main")
    base.git("merge", "--squash", "review")
    base.commit()
    base.git("branch", "-D", "review")

    def clone(name):
        base.git(
            "clone",
            "-q",
            "--depth",
            "1",
            "-c",
            "core.autocrlf=true",
            base.root.as_uri(),
            str(tmp_path / name),
        )
        assert b"\r\n" in (tmp_path / name / "data/paper.txt").read_bytes()
        return Base(tmp_path / name)

    whole = clone("whole")
    assert (whole.findings("--base", "HEAD"), whole.gate(), whole.status()) == ([], "signed", "consistent")
    assert whole.kb("diff", "HEAD", code=0).stdout == "Nothing changed in meaning.\n"

    base.edit(FRM_FILE, "denser", "sparser")
    base.edit("data/paper.txt", "half", "most")
    base.commit()
    assert "We drop [-half-]{+most+} of them." in base.kb("gate").stdout
    shown = clone("edited").kb("gate").stdout
    assert DIFF in shown
    assert f"data/paper.txt changed ({FRM} → PPR-2506.06664 → data/paper.txt)" in shown


def test_a_review_on_one_branch_and_an_edit_on_another(base):
    base.commit()
    base.git("checkout", "-q", "-b", "review")
    base.sign()
    base.commit()
    base.git("checkout", "-q", "main")
    base.edit("cards/CPT-vocabulary.yaml", "fixed", "learned")
    edit = base.commit()
    base.git("merge", "review", "-m", "merge")
    assert base.gate() == "outdated"
    base.git("revert", "--no-edit", edit)
    assert base.gate() == "signed"


def test_a_sign_off_from_another_branch_does_not_answer_a_rejection(base):
    base.commit()
    base.git("checkout", "-q", "-b", "no")
    base.kb("reject", "G1", FRM, "--note", "Wrong", code=0)
    base.commit()
    base.git("checkout", "-q", "main")
    base.sign()
    base.commit()
    base.git("merge", "no", "-m", "merge")
    assert base.gate() == "rejected"


def test_a_sign_in_a_formula_is_a_word():
    (diff,) = diff_content({"statement": r"$\eta-\frac{1}{2}$"}, {"statement": r"$\eta+\frac{1}{2}$"})
    assert str(diff) == r"statement: $\eta[---]{+++}\frac{1}{2}$"


@given(*[st.text(alphabet="ab 词表\\$1.\n", max_size=40)] * 2)
def test_a_diff_holds_both_texts(before, after):
    diff = FieldDiff("text", diff_words(before, after))
    assert (diff.before, diff.after) == (before, after)
    assert any(edit != "same" for edit, _ in diff.pieces) == (before != after)
