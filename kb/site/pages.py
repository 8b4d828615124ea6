"""The generated pages: which addresses there are, and the content at each, made only when it is asked for."""

from collections.abc import Callable
from functools import cached_property, partial
from typing import NamedTuple

from kb.graph import Node
from kb.site.addresses import UP, beside_page_of, page_of
from kb.site.data.beside import beside_page
from kb.site.data.card import card_page
from kb.site.data.check import check_page
from kb.site.data.claim import claim_page
from kb.site.data.formalization import formalization_page
from kb.site.data.glossary import glossary_page, has_terms
from kb.site.data.home import home_page
from kb.site.data.indexes import cards_page, claims_page, has_cards, has_claims, kind_page
from kb.site.data.matrix import matrix_page
from kb.site.data.protocols import has_protocols, protocols_page
from kb.site.data.queue import has_gates, queue_page
from kb.site.data.reports import reports_page
from kb.site.data.site import Site
from kb.site.markup import Templates, escaped
from kb.site.shell import Layout

HOME = "index.md"
FOLDERS = ("cards", "kinds", "library")

_CARD_PAGES: dict[str, tuple[str, Callable[[Site, Node], object]]] = {
    "FRM": ("formalization.html", formalization_page),
    "VER": ("check.html", check_page),
    "CLM": ("claim.html", claim_page),
    "TH": ("claim.html", claim_page),
}
"""The template and the data of each kind that has more than card.html."""
_LIBRARY_PAGES: dict[str, tuple[Callable[[Site], object], Callable[[Site], object]]] = {
    "claims": (has_claims, claims_page),
    "cards": (has_cards, cards_page),
    "matrix": (has_claims, matrix_page),
    "reviews": (has_gates, queue_page),
    "protocols": (has_protocols, protocols_page),
    "reports": (reports_page, reports_page),
    "glossary": (has_terms, glossary_page),
    "graph": (has_cards, cards_page),
}
"""Whether a page has anything to show, and its data. Every page's menu asks the first, so it is quick."""
_WIDE = ("cards", "matrix", "graph")


class Content(NamedTuple):
    title: str
    html: str


class MenuEntry(NamedTuple):
    title: str
    layout: Layout


class Pages:
    """A page's name is its address without `.html`."""

    def __init__(self, site: Site) -> None:
        self._site = site
        self._words = site.words
        self._render = Templates(site.words, unsound=bool(site.library.structural_errors)).render
        self._spanning = {name: data_of for name, (exists, data_of) in _LIBRARY_PAGES.items() if exists(site)}

    @cached_property
    def menu(self) -> dict[str, MenuEntry]:
        """Index pages only: an engine takes time quadratic in the pages of its menu."""
        entries = {}
        if "FRM" in self._site.by_kind:
            entries["kinds/FRM"] = MenuEntry(self._words["kinds.FRM"], "plain")
        for name in self._spanning:
            layout: Layout = "wide" if name in _WIDE else "contents"
            entries[f"library/{name}"] = MenuEntry(self._words[f"page.{name}"], layout)
        return entries

    @cached_property
    def inner(self) -> dict[str, Callable[[], Content]]:
        """What makes each page but the home page, by name."""
        site = self._site
        makers: dict[str, Callable[[], Content]] = {}
        makers |= {f"library/{name}": partial(self._library_page, name) for name in self._spanning}
        makers |= {f"kinds/{kind}": partial(self._kind_page, kind) for kind in site.by_kind}
        for node in site.graph.nodes.values():
            if node.kind == "TH" or not node.is_part:
                template, data_of = _CARD_PAGES.get(node.kind, ("card.html", card_page))
                makers[page_of(node.id)] = partial(self._card_page, node, template, data_of)
            if node.kind == "FRM" and site.is_preview:
                makers[beside_page_of(node.id)] = partial(self._card_page, node, "beside.html", beside_page)
        return makers

    def home(self, *, titled: bool) -> str:
        """The overview of the library. It has no title under the owner's own home page."""
        return self._render("home.html", home_page(self._site, titled=titled), root="")

    def notice(self, address: str) -> str:
        """What stands above one of the owner's pages."""
        return self._render("own.html", None, root=UP * address.count("/"))

    def _library_page(self, name: str) -> Content:
        html = self._render(f"library/{name}.html", self._spanning[name](self._site))
        return Content(escaped(self._words[f"page.{name}"]), html)

    def _kind_page(self, kind: str) -> Content:
        html = self._render("kind.html", kind_page(self._site, kind))
        return Content(escaped(self._words[f"kinds.{kind}"]), html)

    def _card_page(self, node: Node, template: str, data_of: Callable[[Site, Node], object]) -> Content:
        title = self._site.prose.plain(node.item.title) or node.id
        return Content(escaped(title), self._render(template, data_of(self._site, node)))
