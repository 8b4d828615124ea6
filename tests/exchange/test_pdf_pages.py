"""What a page shows by size and position: scripts, line numbers, ligatures and the names under the title."""

import pytest

from kb.exchange.sources.frontpage import describe
from kb.exchange.sources.pdf import read
from tests.exchange.pdfs import BODY, at, page, pdf, typeset
from tests.support import needs

FORMULAS = {
    r"$2.3\cdot10^{19}$": "2.3 · 10^{19}",
    "$10^{-9}$": "10^{−9}",
    "$2^{2^3}$": "2^{2^{3}}",
    "$W_i^Q$": "W_{i}^{Q}",
    r"$\sqrt{d_k}$": "√d_{k}",
    r"$\frac1{\sqrt n}$": "^{1}_{√n}",
    r"$\hat\mu$": "µ\u0302",
    r"\textsc{Small} 12": "Small 12",
}


@needs("pdflatex")
def test_scripts_and_roots_keep_their_place(tmp_path):
    body = "\n\n".join(f"We get {formula} in the end." for formula in FORMULAS)
    content = typeset(tmp_path, rf"\documentclass{{article}}\begin{{document}}{body}\end{{document}}")
    lines = read(content, "sample").pages[0].splitlines()[:-1]
    assert lines == [f"We get {text} in the end." for text in FORMULAS.values()]


@pytest.mark.parametrize(
    ("size", "step", "are_kept"),
    [(6, 1, False), (10, 1, True), (6, 2, True)],
    ids=["margin", "ranks", "data"],
)
def test_only_line_numbers_are_dropped(size, step, are_kept):
    drawn = "".join(
        at(50, 700 - 12 * n, str(8 + step * n), size) + at(72, 700 - 12 * n, BODY[0]) for n in range(8)
    )
    lines = read(pdf(drawn), "sample").pages[0].splitlines()
    assert lines == [f"{8 + step * n} {BODY[0]}" if are_kept else BODY[0] for n in range(8)]


def test_a_ligature_that_only_the_encoding_names():
    content = pdf(page(*BODY, r"\214e e\200ect", r"a \201 b"), encoding="128 /f_f /mystery 140 /T_h")
    assert read(content, "sample").pages[0].splitlines()[4:] == ["The effect", "a \ufffd b"]


def creators(*rows, abstract="Abstract"):
    """A row has its cells parted by `|`. One that starts with `~` is in another font."""
    drawn = at(72, 730, "Early Slip", 17)
    for n, row in enumerate([*rows, "", abstract, *BODY]):
        for column, cell in enumerate(row.lstrip("~").split("|")):
            drawn += at(72 + 200 * column, 700 - 14 * n, cell, font="M" if row.startswith("~") else "F")
    return describe(read(pdf(drawn), "sample"), "paper").fields["creators"]


@pytest.mark.parametrize(
    "rows",
    [
        ["Jan Sample, Ann B. Example and Li van Test", "Some University"],
        ["Jan Sample*, Ann B. Example,", "Li van Test"],
        ["Jan Sample|Ann B. Example", "~Blue Sky|Blue Sky", "Li van Test", "~Blue Sky"],
    ],
)
def test_the_names_under_the_title(rows):
    assert creators(*rows) == ["Jan Sample", "Ann B. Example", "Li van Test"]


@pytest.mark.parametrize(
    "rows",
    [
        ["Jan Sample", "Blue Sky"],
        ["Jan Sample", "Some University", "New Town"],
        ["Jan Sample, Some University"],
        ["Jan Sample Ann Example"],
        ["Anonymous Authors"],
        ["A study of grasping", "Jan Sample"],
    ],
)
def test_in_doubt_there_are_no_names(rows):
    assert creators(*rows) == []


def test_without_an_abstract_there_are_no_names():
    assert creators("Jan Sample", abstract="Contents") == []
