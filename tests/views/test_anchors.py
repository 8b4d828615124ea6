"""Each part of a formalization beside its passage."""

import pytest

from kb.errors import KbError
from kb.library import Library
from kb.store.tree import WorkTree
from kb.views.anchors import anchored_parts
from tests.support import FRM, FRM_FILE


def parts(base, quote, text=None, **options):
    base.edit(FRM_FILE, "  - id: AX-1\n", f"  - id: AX-1\n    quote: {quote}\n")
    if text is not None:
        base.write("paper.txt", text)
        base.append("cards/PPR-2506.06664.yaml", "file: paper.txt\n")
    return {part.name: part for part in anchored_parts(Library(WorkTree(base.root)), FRM, **options)}


def test_a_passage_has_its_page_its_omission_and_whole_words_around_it(base):
    found = parts(base, "We keep […] tokens", "One\f16384 so. We keep half the tokens of 16384.", context=7)
    assert list(found) == ["definition of 词表 dropout", "AX-1", "TH-1", "OB-1", "AR-1"]
    passage = found["AX-1"].passage
    assert passage.stretches == (("We keep", True), (" half the ", False), ("tokens", True))
    assert (passage.before, passage.after, passage.where) == (" so. ", " of ", "page 2")
    assert (found["OB-1"].state, found["OB-1"].locator) == ("unanchored", "Section 3")


def test_a_miss_has_only_a_nearest_passage(base):
    part = parts(base, "We keep 9 of the tokens", "Title\nWe keep 8 of the tokens.")["AX-1"]
    assert (part.state, part.passage, part.nearest.where) == ("not-found", None, "line 2")
    assert "[-9-]{+8+}" in part.difference


@pytest.mark.parametrize("text", [None, b"%PDF-1.4 We keep", b"\xff We keep"])
def test_without_a_text_a_quote_is_unchecked(base, text):
    assert parts(base, "We keep", text)["AX-1"].state == "unchecked"


def test_only_a_formalization_has_parts(base):
    with pytest.raises(KbError, match="not a formalization"):
        anchored_parts(Library(WorkTree(base.root)), "CPT-cvar")
