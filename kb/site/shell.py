"""A page of the theme with gaps for a title, a table of contents and content.

The engine draws a shell once, and any number of pages are stamped into it. So a card costs the engine
nothing, and no Markdown extension ever reads a card's text.
"""

import json
import re
from typing import Any, Literal
from urllib.parse import quote

from kb.errors import KbError

Layout = Literal["contents", "plain", "wide", "full"]
"""With a table of contents; with its column empty; without that column; without the menu too."""

_HIDDEN = {"wide": ["toc"], "full": ["navigation", "toc"]}

_GAP = "kbgap7c1e"
"""Starts the name of each gap. Letters and digits pass through Markdown and any theme unchanged."""
CONTENT, TITLE = f"{_GAP}content", f"{_GAP}title"
_GAPS = re.compile(f"{_GAP}(content|title|headings|page)")
# Two sample headings show what the theme puts within an entry, and between one entry and the next.
_SAMPLES = f"# kb {{#top}}\n## {_GAP}name1 {{#{_GAP}id1}}\n## {_GAP}name2 {{#{_GAP}id2}}\n"
_DRAWN_SAMPLES = re.compile(f"{_GAP}id1(.*?){_GAP}name1(.*?){_GAP}id2\\1{_GAP}name2", re.DOTALL)
_OWN_ADDRESS = re.compile(f"cards/{_GAP}shell[a-z]+")
_HEADING = re.compile(r'<h2 id="([\w-]+)">([^<]*)</h2>')


def shared_page(layout: Layout) -> str:
    """The shell of the pages that aren't in the menu, without its ending."""
    return f"cards/{_GAP}shell{layout}"


def source(layout: Layout, markdown: str = "", **meta: Any) -> str:
    """The Markdown file from which an engine draws a shell."""
    # JSON on one line is YAML that no text can break out of.
    front = json.dumps({"template": "kb.html", "hide": _HIDDEN.get(layout, []), **meta})
    return f"---\n{front}\n---\n{_SAMPLES if layout == 'contents' else ''}{markdown}\n"


def headings_of(html: str) -> list[tuple[str, str]]:
    """The anchor and the HTML of each section's heading."""
    return _HEADING.findall(html)


class Shell:
    def __init__(self, html: str) -> None:
        drawn = _DRAWN_SAMPLES.search(html)
        self._within, self._between = drawn.groups() if drawn else ("", "")
        html = _OWN_ADDRESS.sub(f"{_GAP}page", _DRAWN_SAMPLES.sub(f"{_GAP}headings", html))
        self._pieces = _GAPS.split(html)
        """The theme's HTML and the names of gaps, in turns."""
        if any(_GAP in piece for piece in self._pieces):
            raise KbError("the site can't be built: this version of the theme draws pages in an unknown way")

    def stamp(self, address: str, title: str, content: str) -> str:
        """`title` and `content` are HTML. They are never searched for gaps."""
        headings = headings_of(content) or [("top", title)]
        fillings = {
            "content": content,
            "title": title,
            "headings": self._between.join(f"{anchor}{self._within}{name}" for anchor, name in headings),
            "page": quote(address.removesuffix(".html")),
        }
        pieces = self._pieces.copy()
        pieces[1::2] = map(fillings.__getitem__, pieces[1::2])
        return "".join(pieces)
