"""A new version of a paper: the quotes that stand, moved or changed, on import and in a lapsed review."""

import pytest

from kb.review.quotes import SourceText
from kb.review.quotes.versions import Quote, compare
from tests.exchange.pdfs import BODY, page, pdf
from tests.exchange.test_import_pdf import take

SOURCE, FRM = "PPR-9801.00020", "FRM-slip"
STANDS, MOVES = "Grip force rises before the load does.", "Slip starts at the rim of the contact."
GOES = "Wet objects were excluded from everything."
REPORT = [
    f"quotes that still stand (1 of 4): {FRM} “grip”",
    f"{FRM}/AX-1 moved: page 2 → 3",
    f"{FRM}/AX-2 changed (page 2): We ran [-12-]{{+15+}} trials with each of the fingers.",
    f"{FRM}/AX-3 is gone: it was on page 2, and no passage of the new text is like it",
]


def paper(version, *pages):
    return pdf(
        page(*BODY, STANDS, title="Early Slip", stamp=f"arXiv:9801.00020v{version}  [cs.RO]  2 Aug 2098"),
        *pages,
    )


OLD = paper(1, page(MOVES, "We ran 12 trials with each of the fingers.", GOES))
NEW = paper(2, page("We ran 15 trials with each of the fingers."), page(MOVES))


@pytest.fixture
def quoted(base):
    take(base, OLD)
    base.card(
        FRM,
        f"""
        authors: [author@example.org]
        source: {SOURCE}
        source_version: v1
        overview: Slip.
        definitions: [{{term: grip, text: A force., quote: {STANDS}}}]
        axioms:
          - {{id: AX-1, statement: Slip starts outside., quote: {MOVES}}}
          - {{id: AX-2, statement: There are trials., quote: We ran 12 trials with each of the fingers.}}
          - {{id: AX-3, statement: Objects are dry., quote: {GOES}}}
        """,
    )
    return base


def lines(output):
    return [line.strip() for line in output.splitlines()]


def test_an_import_says_what_became_of_each_quote(quoted):
    assert lines(take(quoted, NEW, "--dry-run"))[-5:-1] == REPORT
    changes = quoted.json("import", "pdf", quoted.root.parent / "paper.pdf")["quotes"]
    assert [(c["outcome"], c["old_page"], c["new_page"]) for c in changes] == [
        ("stands", 1, 1),
        ("moved", 2, 3),
        ("changed", 2, 2),
        ("gone", 2, None),
    ]


@pytest.mark.parametrize("in_place", [True, False])
def test_a_lapsed_review_says_the_same_and_no_reflow(quoted, in_place):
    quoted.commit()
    quoted.sign(FRM)
    take(quoted, NEW)
    quoted.append(f"sources/{SOURCE}.v2.txt", "An appendix that nobody quotes.\n" * 300)
    if in_place:
        quoted.write(f"sources/{SOURCE}.txt", quoted.read(f"sources/{SOURCE}.v2.txt"))
    else:
        quoted.edit(f"cards/{SOURCE}.yaml", ".txt", ".v2.txt")
    shown = lines(quoted.kb("status", FRM).output)
    assert [line for line in shown if line in REPORT] == REPORT
    assert "text: too many changes to list. Read the new text around each quote" in shown
    assert max(map(len, shown)) < 300


def test_a_quote_that_the_old_text_lacked_is_not_said_to_stand():
    quotes = [Quote("a", "the new words"), Quote("b", "nowhere at all"), Quote("c", "both have this")]
    changes = compare(quotes, SourceText("both have this"), SourceText("the new words, and both have this"))
    assert [(c.outcome, c.new_page) for c in changes] == [("new", None), ("missing", None), ("stands", None)]


def test_the_pdf_is_kept_out_of_git_and_of_reviews(quoted):
    copy = quoted.root / f"sources/{SOURCE}.pdf"
    assert copy.read_bytes() == OLD
    quoted.commit()
    assert quoted.git("ls-files", "sources").split() == ["sources/.gitignore", f"sources/{SOURCE}.txt"]
    quoted.sign(FRM)
    copy.unlink()
    assert quoted.gate(FRM) == "signed"
    assert "keeps it out of git" in take(quoted, OLD)
    assert copy.read_bytes() == OLD


def test_a_pdf_is_never_put_beside_another_versions_text(quoted):
    take(quoted, NEW)
    copy = quoted.root / f"sources/{SOURCE}.v2.pdf"
    assert copy.read_bytes() == NEW
    copy.unlink()
    quoted.edit(f"cards/{SOURCE}.yaml", ".txt", ".v2.txt")
    take(quoted, OLD)
    assert not copy.exists()


def test_the_owners_gitignore_stays(base):
    base.write("sources/.gitignore", "*.tmp\n")
    assert "add `*.pdf` to sources/.gitignore" in take(base, OLD)
    assert base.read("sources/.gitignore") == "*.tmp\n"
