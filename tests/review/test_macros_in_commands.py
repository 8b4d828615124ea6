"""docs/reference/text.md: the commands show a changed macro, and a paper gets it expanded."""

import pytest

from kb.app.steps import steps_of
from kb.library import Library
from kb.store.tree import WorkTree
from tests.support import CLAIM, CLAIM_FILE, FRM, FRM_FILE


@pytest.fixture
def defined(base):
    base.append("kb.yaml", "macros:\n  top: '\\max(#1)'\n")
    base.edit(FRM_FILE, "denser", "$\\top{d}$ denser")
    base.sign()
    base.commit()
    return base


def test_a_changed_macro_is_shown_and_signed_again(defined):
    defined.edit("kb.yaml", "\\max", "\\min")
    assert defined.gate() == "outdated"
    assert r"[-\max-]{+\min+}" in defined.kb("gate", "G1", FRM).stdout
    assert r"[-\max-]{+\min+}" in defined.kb("sign", "G1", "--outdated", "--yes", code=0).stdout
    assert defined.gate() == "signed"


def test_under_base_the_macros_of_the_branch_count(defined):
    assert "gate-not-cleared" not in defined.rules("--base", "HEAD")
    defined.kb("gate", "G1", FRM, "--base", "HEAD", code=0)
    defined.edit("kb.yaml", "\\max", "\\min")
    defined.kb("gate", "G1", FRM, "--base", "HEAD", code=1)


@pytest.mark.parametrize("paper", ["paper.tex", "paper.md"])
def test_an_appendix_needs_no_macro(defined, paper):
    defined.edit(CLAIM_FILE, "[[CPT-cvar]]", "$\\top{c}$")
    texts = {"paper.tex": f"\\kbclaim{{{CLAIM}}}{{So.}}", "paper.md": f"<!-- kb {CLAIM} -->So.<!-- /kb -->"}
    defined.write(paper, texts[paper])
    defined.append("kb.yaml", f"papers: {paper}\n")
    assert "$\\max(c)$" in defined.kb("paper", "appendix", code=0).stdout


def test_a_macro_is_a_step_of_a_review_and_its_answer_lapses_with_it(defined):
    before = steps_of(Library(WorkTree(defined.root)), FRM)[-1]
    defined.edit("kb.yaml", "\\max", "\\min")
    after = steps_of(Library(WorkTree(defined.root)), FRM)[-1]
    assert before.says_the_same(before.content) and not after.says_the_same(before.content)
    assert r"[-\max-]{+\min+}" in str(after.changes_since(before.content)[0])
    assert r"\min(#1)" in defined.kb("review", FRM, typed="a\n" * 30).stdout


def test_reviews_that_saw_different_definitions_are_each_shown_their_own_change(defined):
    defined.edit("kb.yaml", "\\max", "\\sup")
    defined.write("cards/FRM-b.yaml", defined.read(FRM_FILE).replace(f"id: {FRM}", "id: FRM-b"))
    defined.sign("FRM-b")
    defined.edit("kb.yaml", "\\sup", "\\min")
    shown = defined.kb("sign", "G1", "--outdated", "--yes", code=0).stdout
    assert r"[-\max-]{+\min+}" in shown and r"[-\sup-]{+\min+}" in shown
