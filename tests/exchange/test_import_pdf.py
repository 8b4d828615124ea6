import re

import pytest
import yaml

from kb.exchange.sources import pdf as reader
from kb.store import atomic
from tests.exchange.pdfs import BODY, PICTURE, at, page, pdf, typeset
from tests.support import needs, shared

CARD, TEXT = "cards/PPR-paper.yaml", "sources/PPR-paper.txt"
SLIP = pdf(page(*BODY, title="Early Slip"), page("A second page."))


def version(number):
    stamp = f"arXiv:9801.00020v{number}  [cs.RO]  2 Aug 2098"
    return pdf(page(*BODY, f"We ran {number} trials.", title="Early Slip", stamp=stamp))


def take(base, content, *flags, code=0, name="paper.pdf"):
    (base.root.parent / name).write_bytes(content)
    return base.kb("import", "pdf", base.root.parent / name, *flags, code=code).output


def card(base, file=CARD):
    return yaml.safe_load(base.read(file))


def test_a_pdf_becomes_a_card_and_its_text_by_page(base):
    take(base, pdf(page("We study the multi-", "plicative case."), "", page("Last page.")))
    assert base.read(TEXT) == "We study the multi-\nplicative case.\n\f\fLast page.\n\f"
    assert (card(base)["file"], card(base)["title"]) == (TEXT, "paper")
    base.kb("lint", code=0)


def test_a_dry_run_names_both_files_and_writes_none(base):
    before = base.snapshot()
    assert TEXT in take(base, SLIP, "--dry-run", "--json")
    assert base.snapshot() == before


def test_the_same_pdf_is_known_under_another_name_after_a_rename(base):
    take(base, SLIP)
    base.kb("rename", "PPR-paper", "PPR-slip", "--yes", code=0)
    before = base.snapshot()
    assert "unchanged copy (PPR-slip)" in take(base, SLIP, name="copy.pdf")
    assert base.snapshot() == before


def test_a_text_that_an_older_library_extracted_stays(base):
    take(base, SLIP)
    base.edit(TEXT, "margin", "mar gin")
    before = base.snapshot()
    take(base, SLIP)
    assert base.snapshot() == before


@pytest.mark.parametrize("lost", [CARD, TEXT])
def test_repeating_an_import_completes_it(base, lost):
    take(base, SLIP)
    before = base.snapshot()
    (base.root / lost).unlink()
    take(base, SLIP)
    assert base.snapshot() == before


@pytest.mark.parametrize("latest", ["v1", "v2"])
def test_a_new_version_is_written_beside_the_old(base, latest):
    take(base, version(1))
    base.edit("cards/PPR-9801.00020.yaml", "version: v1", f"version: {latest}")
    before = base.snapshot()
    report = take(base, version(2))
    assert "`file: sources/PPR-9801.00020.v2.txt`" in report
    assert ("`version: v2`" in report) == (latest == "v1")
    assert before.items() < base.snapshot().items()
    assert "We ran 2 trials." in base.read("sources/PPR-9801.00020.v2.txt")
    assert "Wrote 0 files" in take(base, version(2))


def test_a_card_without_a_text_is_offered_one(base):
    base.card("PPR-mine", "arxiv: '9801.00020'")
    assert "`file: sources/PPR-mine.txt`" in take(base, version(1))
    assert "We ran 1 trials." in base.read("sources/PPR-mine.txt")
    assert "file" not in card(base, "cards/PPR-mine.yaml")


def test_another_paper_with_a_taken_id_is_refused(base):
    take(base, SLIP)
    other = pdf(page(*BODY, title="Late Slip"))
    assert "PPR-paper is another paper" in take(base, other, code=1)
    take(base, other, "--id", "PPR-late")
    assert card(base, "cards/PPR-late.yaml")["title"] == "Late Slip"


def test_another_text_is_never_overwritten(base):
    base.write(TEXT, "mine")
    before = base.snapshot()
    assert "holds another text" in take(base, SLIP, code=1)
    assert base.snapshot() == before


def test_no_text_stays_when_the_card_cannot_be_written(base, monkeypatch):
    write = atomic.write_text

    def full_for_cards(path, text, **options):
        if path.suffix == ".yaml":
            raise OSError(28, "No space left on device", str(path))
        write(path, text, **options)

    monkeypatch.setattr(atomic, "write_text", full_for_cards)
    monkeypatch.delenv("KB_DEBUG")
    before = base.snapshot()
    assert "No space left" in take(base, SLIP, code=2)
    assert base.snapshot() == before


@pytest.mark.parametrize(
    ("content", "flags", "message"),
    [
        (pdf(PICTURE, PICTURE), [], "is scanned"),
        (pdf(PICTURE + at(72, 20, "Downloaded from the library")), [], "is scanned"),
        (pdf(""), [], "has no text"),
        (pdf(page(*BODY), locked=True), [], "is locked"),
        (SLIP[:60], [], "is damaged"),
        (b"<html>Sign in</html>", [], "is not a PDF"),
        (b"", [], "is not a PDF"),
        (SLIP, ["--id", "CLM-slip"], "give a source's ID"),
    ],
    ids=["scan", "stamped scan", "blank", "locked", "cut", "web page", "empty", "id"],
)
def test_what_cannot_be_imported_says_why(base, content, flags, message):
    before = base.snapshot()
    assert message in take(base, content, *flags, code=2)
    assert base.snapshot() == before


@pytest.mark.parametrize(("limit", "message"), [("MAX_PAGES", "over 1 pages"), ("MAX_BYTES", "MiB")])
def test_limits(base, monkeypatch, limit, message):
    monkeypatch.setattr(reader, limit, 1)
    assert message in take(base, SLIP, code=2)


def test_a_scanned_page_among_others_is_reported(base):
    assert "left-out  page 2: a scan" in take(base, pdf(page(*BODY), PICTURE))


def test_properties_count_if_the_page_has_them_too(base):
    drawn = page("Jan Sample and Maria Muster", *BODY, title="EARLY SLIP")
    take(base, pdf(drawn, Title="Early Slip", Author="Sample, Jan; Maria Muster"))
    assert (card(base)["title"], card(base)["creators"]) == ("Early Slip", ["Jan Sample", "Maria Muster"])


def test_other_properties_go_to_the_notes(base):
    take(base, pdf(page(*BODY, title="Early Slip"), Title="Microsoft Word - a.doc", Author="Administrator"))
    found = card(base)
    assert found["title"] == "Early Slip" and "creators" not in found
    assert "Administrator" in found["notes"] and "a.doc" in found["notes"]


@pytest.mark.parametrize(
    ("lines", "doi"),
    [
        (["DOI: 10.1000/a(1)b."], "10.1000/a(1)b"),
        (["https://doi.org/10.1000/ab"], "10.1000/ab"),
        (["Digital Object Identifier 10.1000/AB.1"], "10.1000/AB.1"),
        (["We build on doi:10.1000/other and on", "arXiv:9801.00021v1"], None),
        (["References", "doi:10.1000/other"], None),
        (["doi:10.1000/a", "doi:10.1000/b"], None),
        (["doi:10.1000/a-", "b"], None),
    ],
)
def test_only_the_papers_own_identifiers_are_taken(base, lines, doi):
    take(base, pdf(page(*BODY, *lines)))
    assert (card(base).get("doi"), card(base).get("arxiv")) == (doi, None)


@pytest.mark.parametrize("order", ["by column", "by row", "right first"])
def test_columns_come_in_reading_order_however_they_are_drawn(order):
    left, right = ([f"{side} line {n} fills the width of a column" for n in range(8)] for side in "LR")
    left[3] = "L ends."
    cells = [
        (x, 680 - 12 * n, line) for x, lines in ((60, left), (310, right)) for n, line in enumerate(lines)
    ]
    keys = {"by column": lambda c: c[0], "by row": lambda c: -c[1], "right first": lambda c: -c[0]}
    drawn = at(200, 720, "A title across both columns", 17)
    drawn += "".join(at(*cell, font="M") for cell in sorted(cells, key=keys[order]))
    lines = reader.read(pdf(drawn), "sample").pages[0].splitlines()
    assert lines == ["A title across both columns", *left, *right]


def test_the_rows_of_a_table_stay_rows():
    drawn = "".join(at(72, 600 - 12 * n, f"Model {n}") + at(400, 600 - 12 * n, f"2{n}.4") for n in range(8))
    lines = reader.read(pdf(page(*BODY) + drawn), "sample").pages[0].splitlines()
    assert lines[4:] == [f"Model {n} 2{n}.4" for n in range(8)]


@needs("pdflatex")
@pytest.mark.parametrize("columns", ["onecolumn", "twocolumn"])
def test_a_latex_paper(base, tmp_path, columns):
    body = " ".join(f"Trial {n} confirms the efficient characterization of slip." for n in range(150))
    source = rf"""\documentclass[{columns}]{{article}}\usepackage[pdfusetitle]{{hyperref}}
        \title{{Early Detection of Slip}}\author{{Jan Sample \and Mar\'ia M\"uster}}
        \begin{{document}}\maketitle Half is $\frac12$, and $x^2$, too. {body}\end{{document}}"""
    take(base, typeset(tmp_path, source))
    text = base.read(TEXT)
    assert re.findall(r"Trial\s(\d+)\s", re.sub(r"-\n|\d+\n\f", "", text)) == [str(n) for n in range(150)]
    assert "-\n" in text and "efficient" in text and "is ^{1}_{2}, and x^{2}, too" in text
    assert card(base)["title"] == "Early Detection of Slip"
    assert card(base)["creators"] == ["Jan Sample", "María Müster"]
    assert "María Müster" in text


@needs("xelatex")
def test_a_chinese_paper_in_two_columns(base, tmp_path):
    body = "".join(f"第{n}次试验表明，滑移裕度在物体滑动之前降为零。" for n in range(120))
    source = rf"""\documentclass[twocolumn,fontset=fandol]{{ctexart}}\pagestyle{{empty}}
        \title{{机械手滑移的\\早期检测}}\author{{张三 \and 李四光}}\date{{}}
        \begin{{document}}\maketitle\thispagestyle{{empty}}摘要\par {body}\end{{document}}"""
    take(base, typeset(tmp_path, source, "xelatex"))
    assert body in "".join(base.read(TEXT).split())
    assert card(base)["title"] == "机械手滑移的早期检测"
    assert card(base)["creators"] == ["张三", "李四光"]


@pytest.mark.parametrize(("name", "stamped"), [("1706.03762-old", "v5"), ("1706.03762v7", "v7")])
def test_a_real_paper(base, name, stamped):
    file = shared(f"data/papers/{name}.pdf")
    base.kb("import", "pdf", file, code=0)
    found = card(base, "cards/PPR-1706.03762.yaml")
    assert (found["title"], found["version"]) == ("Attention Is All You Need", stamped)
    assert found["creators"][::7] == ["Ashish Vaswani", "Illia Polosukhin"] and len(found["creators"]) == 8
    assert "2.3 · 10^{19}" in base.read(found["file"]).split("\f")[7]
