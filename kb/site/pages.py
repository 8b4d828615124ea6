"""The generated pages, as Markdown files.

A page's finished HTML stands in its front matter, and theme/kb.html prints it. So no Markdown extension
reads a card's text, and the engine has only the headings to convert, for the table of contents.
"""

import json
import re
from collections.abc import Callable, Iterator
from typing import Any

from mkdocs.utils.meta import get_data

from kb.graph import Node
from kb.site.addresses import beside_page_of, page_of
from kb.site.data.beside import beside_page
from kb.site.data.card import card_page
from kb.site.data.check import check_page
from kb.site.data.claim import claim_page
from kb.site.data.formalization import formalization_page
from kb.site.data.glossary import glossary_page
from kb.site.data.home import home_page
from kb.site.data.indexes import cards_page, claims_page, kind_page
from kb.site.data.matrix import matrix_page
from kb.site.data.protocols import protocols_page
from kb.site.data.queue import queue_page
from kb.site.data.reports import reports_page
from kb.site.data.site import Site
from kb.site.markup import Templates, escaped

HOME = "index.md"
FOLDERS = ("cards", "kinds", "library")

_CARD_PAGES: dict[str, tuple[str, Callable[[Site, Node], object]]] = {
    "FRM": ("formalization.html", formalization_page),
    "VER": ("check.html", check_page),
    "CLM": ("claim.html", claim_page),
    "TH": ("claim.html", claim_page),
}
"""The template and the data of each kind that has more than card.html."""
_LIBRARY_PAGES: dict[str, Callable[[Site], object | None]] = {
    "claims": claims_page,
    "cards": cards_page,
    "matrix": matrix_page,
    "reviews": queue_page,
    "protocols": protocols_page,
    "reports": reports_page,
    "glossary": glossary_page,
    "graph": cards_page,
}
"""A page that would be empty has no data, and is left out."""
_WIDE = ("cards", "matrix", "graph")
_HEADING = re.compile(r'<h2 id="([\w-]+)">([^<]*)</h2>')
# Characters that YAML refuses or takes for line breaks.
_UNPRINTABLE = re.compile("[\x7f-\x9f\u2028\u2029\ud800-\udfff\ufeff\ufffe\uffff]")


class Pages:
    def __init__(self, site: Site) -> None:
        self._site = site
        self._words = site.words
        self._render = Templates(site.words, unsound=bool(site.library.structural_errors)).render
        self._spanning = {name: data for name, data_of in _LIBRARY_PAGES.items() if (data := data_of(site))}

    def nav(self) -> list[dict[str, Any]]:
        """Index pages only: MkDocs takes time quadratic in the pages of its nav."""
        entries = [{self._words[f"page.{name}"]: f"library/{name}.md"} for name in self._spanning]
        if "FRM" in self._site.by_kind:
            entries.insert(0, {self._words["kinds.FRM"]: "kinds/FRM.md"})
        return entries

    def home(self, owners: str | None) -> str:
        """The overview of the library, after the owner's own home page if there is one."""
        html = self._render("home.html", home_page(self._site, titled=owners is None), root="")
        if owners is None:
            return page(html, hide=["toc"])
        markdown, meta = get_data(owners)
        kept = {
            name: escaped(meta[name]) for name in ("title", "description") if isinstance(meta.get(name), str)
        }
        return page(html, markdown, own=True, hide=["toc"], **kept)

    def inner(self) -> Iterator[tuple[str, str]]:
        """The path and text of each other page."""
        site, render, words = self._site, self._render, self._words
        for name, data in self._spanning.items():
            html, hide = render(f"library/{name}.html", data), ["toc"] if name in _WIDE else []
            yield f"library/{name}.md", page(html, title=words[f"page.{name}"], hide=hide)
        for kind in site.by_kind:
            html = render("kind.html", kind_page(site, kind))
            yield f"kinds/{kind}.md", page(html, title=words[f"kinds.{kind}"])
        for node in site.graph.nodes.values():
            if node.kind == "TH" or not node.is_part:
                template, data_of = _CARD_PAGES.get(node.kind, ("card.html", card_page))
                html = render(template, data_of(site, node))
                yield f"{page_of(node.id)}.md", page(html, title=escaped(node.item.title or node.id))
            if node.kind == "FRM" and site.is_preview:
                html, title = (
                    render("beside.html", beside_page(site, node)),
                    escaped(node.item.title or node.id),
                )
                yield f"{beside_page_of(node.id)}.md", page(html, title=title, hide=["navigation", "toc"])


def page(html: str, markdown: str | None = None, **meta: Any) -> str:
    if markdown is None:
        headings = [f"## {title} {{#{anchor}}}" for anchor, title in _HEADING.findall(html)]
        markdown = "\n".join(["# kb {#top}", *headings]) if headings[1:] else ""
    html = _UNPRINTABLE.sub(lambda match: f"&#{ord(match[0])};", html)
    # JSON on one line is YAML that no text can break out of.
    front = json.dumps({"template": "kb.html", **meta, "html": html}, ensure_ascii=False)
    return f"---\n{front}\n---\n{markdown}\n"
