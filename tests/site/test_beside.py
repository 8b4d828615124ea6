"""The preview shows each part beside its passage. A built site holds only the quotes."""

import pytest
from playwright.sync_api import expect

from tests.exchange import pdfs
from tests.exchange.test_import_pdf import take
from tests.site.pages import Page, get

QUOTE = "Slip starts at the rim."
PAPER = pdfs.pdf(
    pdfs.page(*pdfs.BODY),
    pdfs.page(
        "Aardvarks <script>evil()</script> come before.",
        QUOTE,
        "Zebras come after.",
        "We ran 12 trials on each of the quokkas.",
    ),
)
BESIDE, PDF = "/cards/FRM-slip~source.html", "/cards/PPR-paper.pdf"


@pytest.fixture
def slip(base):
    take(base, PAPER)
    base.card(
        "FRM-slip",
        f"""
        authors: [author@example.org]
        source: PPR-paper
        source_version: v1
        overview: Slip.
        definitions: [{{term: <b>rim</b>, text: The edge.}}]
        axioms:
          - {{id: AX-1, statement: Slip starts outside., quote: {QUOTE}}}
          - {{id: AX-2, statement: There are trials., quote: We ran 12 trials on each}}
        """,
    )
    return base


def test_each_part_stands_beside_its_passage(slip, preview, page):
    slip.edit("cards/FRM-slip.yaml", "ran 12", "ran 13")
    page.goto(f"http://127.0.0.1:{preview.server_port}/cards/FRM-slip.html")
    page.get_by_role("link", name="Read each part beside the source").click()
    part = page.locator("#AX-1")
    expect(part.locator("mark")).to_have_text(QUOTE)
    expect(part).to_contain_text(f"Aardvarks <script>evil()</script> come before. {QUOTE} Zebras")
    expect(part.get_by_role("link", name="Open the PDF at page 2")).to_have_attribute(
        "href", f"..{PDF}#page=2"
    )
    ours, theirs = (part.locator(side).bounding_box() for side in (".kb-statement", ".kb-source"))
    assert ours["x"] + ours["width"] <= theirs["x"]
    expect(page.locator("#term-1")).to_contain_text("<b>rim</b> Definition The edge. This part has no quote")
    expect(page.locator("#AX-2 :is(del, ins)")).to_have_text(["13", "12"])
    expect(page.locator("#AX-2 mark")).to_have_count(0)


def test_a_hint_of_lint_shows_which_words_differ(slip, preview, page):
    slip.edit("cards/FRM-slip.yaml", "ran 12", "ran 13")
    page.goto(f"http://127.0.0.1:{preview.server_port}/cards/FRM-slip.html")
    expect(page.locator(".kb-errors del")).to_have_text(["the quote", "13"])
    expect(page.locator(".kb-errors ins")).to_have_text(["the source", "12"])


def test_only_the_pdf_of_a_source_is_served(slip, preview, tmp_path_factory):
    slip.write("sources/other.pdf", PAPER)
    assert get(preview, PDF) == (200, "application/pdf", PAPER)
    assert get(preview, PDF, Host="example.org")[0] == 403
    for path in (
        "/cards/other.pdf",
        "/sources/other.pdf",
        "/cards/PPR-paper.txt",
        "/cards/../sources/PPR-paper.txt",
    ):
        assert get(preview, path)[0] == 404
    outside, copy = tmp_path_factory.mktemp("outside") / "private.pdf", slip.root / "sources/PPR-paper.pdf"
    copy.rename(outside)
    copy.symlink_to(outside)
    assert get(preview, PDF)[0] == 404


def test_without_the_pdf_the_page_says_where_to_put_it(slip, preview):
    (slip.root / "sources/PPR-paper.pdf").unlink()
    slip.edit("kb.yaml", "language: en", "language: zh")
    shown = Page(get(preview, BESIDE)[2].decode())
    assert "请将 PDF 放在： sources/PPR-paper.pdf" in shown.text and "第 2 页" in shown.text
    assert not [address for address in shown.values("href") if ".pdf" in address]
    slip.write("sources/PPR-paper.pdf", PAPER)
    assert f"..{PDF}#page=2" in Page(get(preview, BESIDE)[2].decode()).values("href")


def test_a_built_site_holds_only_the_quotes_even_after_the_text_changed(slip, preview):
    slip.commit()
    slip.sign("FRM-slip")
    slip.edit("sources/PPR-paper.txt", "12 trials", "wombat trials")
    assert b"wombat" in get(preview, "/cards/FRM-slip.html")[2]
    slip.kb("build", code=0)
    assert QUOTE in slip.read("_site/cards/FRM-slip.html")
    for file in (slip.root / "_site").rglob("*.*"):
        content = file.read_bytes().lower() if file.is_file() else b""
        assert file.suffix not in (".pdf", ".txt"), file
        for unquoted in (b"aardvarks", b"zebras", b"quokkas", b"wombat", b"%pdf-", b"~source", b"#page="):
            assert unquoted not in content, (file, unquoted)
