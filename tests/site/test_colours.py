"""Colours that the theme and the site's own styles must agree on."""

from itertools import product

from playwright.sync_api import expect

from tests.site import audit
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


def test_a_black_header_can_be_read(page, base, fonts):
    """The sweep has the usual header and a white one."""
    base.write("mkdocs.yml", "theme:\n  palette: {primary: black}\n")
    visit(page, base, "index.html")
    assert audit.faults(page) == []
