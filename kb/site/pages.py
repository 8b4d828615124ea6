"""The generated pages, as Markdown files.

A page's finished HTML stands in its front matter, and theme/kb.html prints it. So no Markdown extension
reads a card's text, and the engine has only the headings to convert, for the table of contents.
"""

import json
import re
from collections.abc import Iterator
from typing import Any

from mkdocs.utils.meta import get_data

from kb.site.markup import Renderer, escaped, page_of

HOME = "index.md"
FOLDERS = ("cards", "kinds", "library")

_TEMPLATES = {"FRM": "formalization.html", "VER": "check.html", "CLM": "claim.html", "TH": "claim.html"}
_WIDE = ("cards", "matrix", "graph")
_HEADING = re.compile(r'<h2 id="([\w-]+)">([^<]*)</h2>')
# Characters that YAML refuses or takes for line breaks.
_UNPRINTABLE = re.compile("[\x7f-\x9f\u2028\u2029\ud800-\udfff\ufeff\ufffe\uffff]")


class Pages:
    def __init__(self, renderer: Renderer) -> None:
        self._renderer = renderer
        self._words = renderer.words
        overview, cards = renderer.overview, renderer.library.graph.cards
        holds = {
            "claims": overview.rows,
            "cards": cards,
            "matrix": overview.rows,
            "reviews": next(renderer.library.gates.every(), None),
            "protocols": overview.protocols,
            "reports": overview.reports,
            "glossary": overview.terms,
            "graph": cards,
        }
        self._spanning = [name for name, content in holds.items() if content]

    def nav(self) -> list[dict[str, Any]]:
        """Index pages only: MkDocs takes time quadratic in the pages of its nav."""
        entries = [{self._words[f"page.{name}"]: f"library/{name}.md"} for name in self._spanning]
        if "FRM" in self._renderer.overview.by_kind:
            entries.insert(0, {self._words["kinds.FRM"]: "kinds/FRM.md"})
        return entries

    def home(self, owners: str | None) -> str:
        """The overview of the library, after the owner's own home page if there is one."""
        html = self._renderer.render("home.html", "", titled=owners is None)
        if owners is None:
            return page(html, hide=["toc"])
        markdown, meta = get_data(owners)
        kept = {
            name: escaped(meta[name]) for name in ("title", "description") if isinstance(meta.get(name), str)
        }
        return page(html, markdown, own=True, hide=["toc"], **kept)

    def inner(self) -> Iterator[tuple[str, str]]:
        """The path and text of each other page."""
        render, words = self._renderer.render, self._words
        for name in self._spanning:
            html, hide = render(f"library/{name}.html"), ["toc"] * (name in _WIDE)
            yield f"library/{name}.md", page(html, title=words[f"page.{name}"], hide=hide)
        for kind in self._renderer.overview.by_kind:
            yield f"kinds/{kind}.md", page(render("kind.html", kind=kind), title=words[f"kinds.{kind}"])
        for node in self._renderer.library.graph.nodes.values():
            if node.kind == "TH" or not node.is_part:
                html = render(_TEMPLATES.get(node.kind, "card.html"), node=node, item=node.item)
                yield f"{page_of(node.id)}.md", page(html, title=escaped(node.item.title or node.id))


def page(html: str, markdown: str | None = None, **meta: Any) -> str:
    if markdown is None:
        headings = [f"## {title} {{#{anchor}}}" for anchor, title in _HEADING.findall(html)]
        markdown = "\n".join(["# kb {#top}", *headings]) if headings[1:] else ""
    html = _UNPRINTABLE.sub(lambda match: f"&#{ord(match[0])};", html)
    # JSON on one line is YAML that no text can break out of.
    front = json.dumps({"template": "kb.html", **meta, "html": html}, ensure_ascii=False)
    return f"---\n{front}\n---\n{markdown}\n"
