"""docs/text.md: the commands show a changed macro, and a paper gets it expanded."""

import pytest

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
