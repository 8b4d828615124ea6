"""Colours that the theme and the site's own styles must agree on."""

from itertools import product

import pytest
from playwright.sync_api import expect

from tests.site.reader import visit
from tests.support import CLAIM, FRM

COLOURS = """all => all.map(each => {
    const style = getComputedStyle(each);
    return [style.color, style.backgroundColor, style.fill, style.stroke];
})"""


def test_print_from_dark_mode_is_print_from_light_mode(page, base):
    base.kb("run", code=0)
    visit(page, base, "index.html")
    site = page.url.removesuffix("index.html")
    for path in ("index", "library/matrix", f"cards/{FRM}", f"cards/{CLAIM}"):
        page.goto(f"{site}{path}.html")
        page.add_style_tag(content="* { transition: none !important; }")
        colours = {}
        for scheme, media in product(("default", "slate"), ("screen", "print")):
            page.evaluate("scheme => document.body.dataset.mdColorScheme = scheme", scheme)
            page.emulate_media(media=media)
            colours[scheme, media] = page.locator("article *").evaluate_all(COLOURS)
        assert colours["slate", "screen"] != colours["default", "screen"], path
        assert colours["slate", "print"] == colours["default", "print"], path


def test_print_shows_what_the_screen_folds_away(page, base):
    for number in range(12):
        base.card(f"FRM-n{number}", "stub: true")
    visit(page, base, "index.html")
    folded = page.locator("details li").last
    expect(folded).to_be_hidden()
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    expect(folded).to_be_visible()
    page.evaluate("dispatchEvent(new Event('afterprint'))")
    expect(folded).to_be_hidden()


@pytest.mark.parametrize("primary", ["white", "black"])
def test_the_search_box_reads_on_any_header_and_on_a_phone(page, base, primary):
    base.write("mkdocs.yml", f"theme:\n  palette: {{primary: {primary}}}\n")
    page.set_viewport_size({"width": 375, "height": 700})
    visit(page, base, "index.html")
    box = page.get_by_role("searchbox")
    expect(box).to_have_css("background-color", "rgb(255, 255, 255)")
    expect(box).to_have_css("color", "rgba(0, 0, 0, 0.87)")
    assert box.evaluate(
        """box => {
            const pen = document.createElement("canvas").getContext("2d");
            const { font, paddingLeft } = getComputedStyle(box);
            pen.font = font;
            return pen.measureText(box.placeholder).width <= box.clientWidth - 2 * parseFloat(paddingLeft);
        }"""
    )
