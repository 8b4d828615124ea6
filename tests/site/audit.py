"""Audits a page in a browser, on screens and on paper. audit.js has the checks."""

from pathlib import Path
from typing import NamedTuple

SCRIPT = Path(__file__).with_name("audit.js").read_text("utf-8")


class View(NamedTuple):
    width: int
    scheme: str
    media: str = "screen"


PAPER = View(680, "dark", "print")
"""A4 within the margins of base.css."""
PHONE = View(375, "light")
SCREENS = (PHONE, View(1600, "light"), View(1280, "dark"))
VIEWS = (*SCREENS, PAPER)
FONTS = ("DejaVu Sans", "Droid Sans Fallback", "DejaVu Sans Mono")
"""The widest of the common fonts. With them, every machine gives the same result."""

RULES = {
    "smallest": 11,
    # Each of these is said elsewhere on the page, or is no text to read.
    "mayHide": ".md-header__title, .md-nav__title, .headerlink, .footnote-backref, .kb-pager, .kb-ticks,"
    " .kb-math-line, .kb-listed thead",
    # What an author or a method may make as wide as they like. Every other table has all its columns in view.
    "mayScroll": "pre, math, .md-typeset__table, .kb-query, .kb-values",
    # These stand above the page, on a background of their own.
    "layers": ".kb-results, .md-sidebar--primary, .md-nav__title",
}
_ON_A_PHONE = {
    "mayHide": ":is(.kb-stacked, .kb-broad, .kb-conditions) thead, .kb-answer .kb-gauge + .kb-gauge",
    "mayScroll": ".kb-frame, :is(p, li):has(math)",
}
_ON_PAPER = {"mayHide": ".kb-screen"}

_STEADY = """
    * {{ transition: none !important; animation: none !important; }}
    :root {{ --md-text-font: "{0}", "{1}"; --md-code-font: "{2}", "{1}"; }}
""".format(*FONTS)
_PREPARE = """async ([scheme, media]) => {
    // The theme asks the system only as it loads. Later it follows its own switch.
    const isOn = () => (document.body.dataset.mdColorScheme ?? scheme) === scheme;
    const toggle = document.querySelector(`input[data-md-color-scheme=${scheme}]`);
    if (!isOn()) toggle.dispatchEvent(new Event("change"));
    // The next page shall not open in this scheme.
    if (document.body.dataset.mdColorScheme) localStorage.clear();
    if (media === "print") dispatchEvent(new Event("beforeprint"));
    else for (const each of document.querySelectorAll("details")) each.open = true;
    await new Promise(requestAnimationFrame);
    await document.fonts.ready;
    if (!isOn()) throw new Error(`not in ${scheme}`);
}"""


def rules_in(view):
    more = _ON_PAPER if view.media == "print" else _ON_A_PHONE if view.width < 600 else {}
    return RULES | {name: f"{RULES[name]}, {selector}" for name, selector in more.items()}


def show(page, view):
    page.set_viewport_size({"width": view.width, "height": 500})
    page.emulate_media(media=view.media, color_scheme=view.scheme)
    page.evaluate(_PREPARE, ["slate" if view.scheme == "dark" else "default", view.media])


def faults(page, views=VIEWS):
    """Of the open page, with all that is folded on it opened."""
    page.add_style_tag(content=_STEADY)
    found = []
    for view in views:
        show(page, view)
        found += [f"{fault} ({view.media}, {view.width})" for fault in page.evaluate(SCRIPT, rules_in(view))]
    return found
