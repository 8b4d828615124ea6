"""Each check of the audit fails on a page with that fault, and no other does."""

import pytest

from tests.site import audit

LONG = "a line of text that is longer than a phone is wide, and longer than paper is wide too, by some words"
WIDE = f"<div style='overflow-x: auto'><table {{}}><tr><td nowrap>{LONG}</td><td>last</td></tr></table></div>"
ON_PAPER = "<style>@media print {{ p {{ {} }} }}</style><p>text</p>"
SVG = "<svg width='200' height='40' {}><text x='5' y='20'>first</text>{}</svg>"
LABELLED = "<style>td::before {{ content: 'name'; color: {} }}</style><table><tr><td>1</td></tr></table>"
PHONE, PAPER = audit.PHONE, audit.PAPER

PLANTED = {
    "clean": (f"<p>{LONG}</p>{SVG.format('', '')}{LABELLED.format('#333')}", PHONE, []),
    "wide box": ("<div style='width: 500px; height: 5px'></div>", PHONE, ["sideways"]),
    "wide line": (f"<p style='white-space: nowrap'>{LONG}</p>", PHONE, ["cut", "sideways"]),
    "left of the page": ("<p style='margin-left: -20px'>text</p>", PHONE, ["cut"]),
    "clipped line": (f"<p style='white-space: nowrap; overflow: hidden'>{LONG}</p>", PHONE, ["cut"]),
    "clipped height": (f"<p style='height: 20px; overflow: hidden'>{LONG}</p>", PHONE, ["cut"]),
    "clipped label": (SVG.format("", "<text x='190' y='20'>second</text>"), PHONE, ["cut"]),
    "placeholder": ("<input placeholder='Search' style='width: 25px'>", PHONE, ["cut"]),
    "left of a scroller": ("<pre style='overflow: auto; text-indent: -20px'>text</pre>", PHONE, ["cut"]),
    "column out of view": (WIDE.format(""), PHONE, ["scrolls"]),
    "column that may scroll": (WIDE.format("class='kb-query'"), PHONE, []),
    "column off the paper": (WIDE.format("class='kb-query'"), PAPER, ["cut"]),
    "hidden column": (
        "<table><tr><td>1</td><td style='display: none'>2</td></tr></table>",
        PHONE,
        ["hidden"],
    ),
    "not printed": (ON_PAPER.format("display: none"), PAPER, ["hidden"]),
    "out of its box": ("<p style='width: 20px; border: 1px solid'>overflowing</p>", PHONE, ["spills"]),
    "two texts": ("<p>first</p><p style='margin-top: -30px'>second</p>", PHONE, ["overlap"]),
    "close lines": (f"<p style='line-height: 0.5'>{LONG}</p>", PHONE, ["overlap"]),
    "two labels": (SVG.format("", "<text x='20' y='24'>second</text>"), PHONE, ["overlap"]),
    "on a formula": (
        "<math><mn>1234</mn></math><span style='margin-left: -20px'>text</span>",
        PHONE,
        ["overlap"],
    ),
    "small": ("<p style='font-size: 9px'>text</p>", PHONE, ["small"]),
    "scaled down": (SVG.format("viewBox='0 0 400 80'", ""), PHONE, ["small"]),
    # WCAG's bound of 4.5 lies between these two greys.
    "dark enough": ("<p style='color: #767676'>text</p>", PHONE, []),
    "too light": ("<p style='color: #777777'>text</p>", PHONE, ["contrast"]),
    "light but large": ("<p style='color: #777777; font-size: 24px'>text</p>", PHONE, []),
    "see-through": ("<div style='opacity: 0.4'><p>text</p></div>", PHONE, ["contrast"]),
    "dark on dark": ("<div style='background: #333'><p>text</p></div>", PHONE, ["contrast"]),
    "faint label": (SVG.format("fill='#ccc'", ""), PHONE, ["contrast"]),
    "label on a bar": (SVG.format("", "<rect width='99' height='40' fill='#333'/>"), PHONE, ["contrast"]),
    "faint name of a cell": (LABELLED.format("#ccc"), PHONE, ["contrast"]),
    "faint field": ("<input value='text' style='color: #ccc'>", PHONE, ["contrast"]),
    "white on paper": (ON_PAPER.format("color: white; background: black"), PAPER, ["contrast"]),
}


@pytest.mark.parametrize(("html", "view", "expected"), PLANTED.values(), ids=list(PLANTED))
def test_a_planted_fault_is_found(blank, html, view, expected):
    blank.set_content(f"<!doctype html><article>{html}</article>")
    assert sorted({fault.partition(":")[0] for fault in audit.faults(blank, [view])}) == expected


@pytest.fixture(scope="module")
def blank(browser):
    """One page for all, since opening a page takes longer than auditing it."""
    return browser.new_page()
