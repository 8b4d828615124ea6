"""The data behind search, the card table and the graph. It comes as scripts, as file:// allows no fetch.

The scripts decide nothing: states, filters' values and "rests on" are the terminal's own. A card's number is
its place in the order of IDs.
"""

import json
import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from markupsafe import escape
from mkdocs.utils.meta import get_data

from kb.graph import Node
from kb.library.states import STATE_NAMES
from kb.model import ids
from kb.model.cards import KINDS, PART_SECTIONS, Concept, Formalization
from kb.model.links import CLAIM_KINDS, LINKS, Role
from kb.model.texts import prose_of
from kb.site.data.site import Site
from kb.site.mentions import TERM_KINDS
from kb.views.filters import texts_of

_SHOWN = ("kind.", "state.", "link.", "back.", "ui.", "colon", "comma")


class OwnPage(NamedTuple):
    address: str
    title: str
    text: str


def _words(site: Site, _: Sequence[OwnPage]) -> dict[str, str]:
    return {key: word for key, word in site.words.items() if key.startswith(_SHOWN)}


def _cards(site: Site, _: Sequence[OwnPage]) -> dict[str, Any]:
    return {
        "cards": [_card(site, node) for node in site.in_order],
        "kinds": list(dict.fromkeys([*site.by_kind, *ids.PROJECTED_KIND, *KINDS])),
        "states": STATE_NAMES,
        "former": dict(sorted(site.graph.former.items())),
    }


def _card(site: Site, node: Node) -> dict[str, Any]:
    ref = site.ref(node.id)
    return {
        "id": node.id,
        "kind": node.kind,
        "url": ref.address,
        "html": ref.heading,
        "marks": ref.marks,
        "states": sorted(site.library.state(node.id).names),
        "caveats": [site.words[key] for key in ref.caveats],
        "tags": node.item.tags,
    }


def _links(site: Site, _: Sequence[OwnPage]) -> dict[str, Any]:
    """Each neighbour of each card is its number, and the key of the word that joins them."""
    graph, alike = site.graph, site.library.projections.alike
    number = {node.id: index for index, node in enumerate(site.in_order)}
    roles = {name: link.role for name, link in LINKS.items()}

    def steps(neighbours: Mapping[str, str], word: str, word_if_carried: str) -> list[tuple[int, str]]:
        return [
            (number[other], f"{word_if_carried if roles.get(name) is Role.CARRIES else word}.{name}")
            for other, name in neighbours.items()
        ]

    def linked(cards: list[str], role: Role) -> list[tuple[int, str]]:
        """A mention has no role, and only refers."""
        ends = [
            *((link.target, "link", link.name) for card in cards for link in graph.outgoing(card)),
            *((link.source, "back", link.name) for card in cards for link in graph.incoming(card)),
        ]
        kept = (
            (number[end], f"{side}.{name}")
            for end, side, name in ends
            if roles.get(name, Role.REFERS) is role
        )
        return list(dict.fromkeys(kept))

    nodes = site.in_order
    return {
        "trace": [steps(graph.rests_on(node.id), "link", "back") for node in nodes],
        "impact": [steps(graph.carries(node.id), "back", "link") for node in nodes],
        "bearing": [linked(alike(n.id) if n.kind in CLAIM_KINDS else [n.id], Role.BEARS) for n in nodes],
        "refers": [linked([node.id], Role.REFERS) for node in nodes],
    }


def _texts(site: Site, own_pages: Sequence[OwnPage]) -> dict[str, Any]:
    pages = [
        {"url": page.address, "html": escape(page.title), "names": [page.title], "texts": [page.text]}
        for page in own_pages
    ]
    return {"cards": [_searchable(site, node) for node in site.in_order], "pages": pages}


def _searchable(site: Site, node: Node) -> dict[str, Any]:
    """A text is one string, or two where it reads otherwise than it was typed. Prose comes first.

    The texts of a formalization's parts are left to the parts.
    """
    item, prose = node.item, {path for path, _ in prose_of(node.item)}
    fields = [(path, text) for path, text in texts_of(node) if path[0] not in PART_SECTIONS]
    fields.sort(key=lambda field: (field[0] not in prose, field[0][0] == "notes"))
    texts: list[str | tuple[str, str]] = []
    for path, typed in fields:
        read = _plain(typed) if path in prose else f"{path[1]}: {typed}" if path[0] == "scope" else typed
        texts.append(read if read == typed else (read, typed))
    entry: dict[str, Any] = {"names": [_plain(item.title)], "texts": texts}
    if isinstance(item, Concept):
        entry["names"] += item.aliases
    if isinstance(item, Formalization):
        entry["terms"] = [_plain(definition.term) for definition in item.definitions]
    if node.kind in TERM_KINDS:
        entry["defines"] = True
    return entry


SCRIPTS: dict[str, Callable[[Site, Sequence[OwnPage]], Any]] = {
    "words": _words,
    "cards": _cards,
    "links": _links,
    "texts": _texts,
}
"""Every page loads the words. The others are loaded when they are needed."""


def script(name: str, site: Site, own_pages: Sequence[OwnPage]) -> str:
    data = json.dumps(SCRIPTS[name](site, own_pages), ensure_ascii=False, separators=(",", ":"))
    return f"(window.kbData ??= {{}}).{name} = {data};\n"


def scripts(site: Site, own_pages: Mapping[str, str]) -> dict[str, str]:
    """By file name. `own_pages` has the Markdown of the owner's pages, by path."""
    pages = [_own_page(path, markdown) for path, markdown in own_pages.items()]
    return {f"{name}.js": script(name, site, pages) for name in SCRIPTS}


def _own_page(path: str, source: str) -> OwnPage:
    markdown = get_data(source)[0]
    heading = re.search(r"^# +(.+)", markdown, re.MULTILINE)
    address = re.sub(r"(^|/)README$", r"\1index", path.removesuffix(".md")) + ".html"
    return OwnPage(address, _plain(heading[1]) if heading else path, _plain(markdown))


def _plain(markdown: str) -> str:
    return " ".join(re.sub(r"\*\*|\[\[|\]\]|`", "", markdown).split())
