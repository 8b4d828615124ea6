"""The data behind search, the card table and the graph. It comes as scripts, as file:// allows no fetch.

The scripts decide nothing: states, filters' values and "rests on" are the terminal's own. A card's number is
its place in the order of IDs.
"""

import json
from collections.abc import Callable, Sequence
from typing import Any

from markupsafe import escape

from kb.graph import Node
from kb.library.states import STATE_NAMES
from kb.model.cards import Concept, Formalization
from kb.model.links import CLAIM_KINDS, TERM_KINDS, Role
from kb.model.meanings import fields_of, prose_of
from kb.site.data.site import Site
from kb.site.own import OwnPage
from kb.views.filters import texts_of

_SHOWN = ("kind.", "state.", "link.", "back.", "ui.", "colon", "comma")


def _words(site: Site, _: Sequence[OwnPage]) -> dict[str, str]:
    return {key: word for key, word in site.words.items() if key.startswith(_SHOWN)}


def _cards(site: Site, _: Sequence[OwnPage]) -> dict[str, Any]:
    return {
        "cards": [_card(site, node) for node in site.in_order],
        "kinds": list(dict.fromkeys([*site.by_kind, *site.library.schema.titles])),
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
    links = (link for node in site.in_order for link in graph.outgoing(node.id))
    # Most links are written on the card that rests on the other. These are written on the one below.
    carrying = {(link.source, link.name) for link in links if link.type.role is Role.CARRIES}

    def below(card: str) -> list[tuple[int, str]]:
        return [
            (number[other], f"{'back' if (other, name) in carrying else 'link'}.{name}")
            for other, name in graph.rests_on(card).items()
        ]

    def above(card: str) -> list[tuple[int, str]]:
        return [
            (number[other], f"{'link' if (card, name) in carrying else 'back'}.{name}")
            for other, name in graph.carries(card).items()
        ]

    def linked(cards: list[str], role: Role) -> list[tuple[int, str]]:
        ends = [(link.target, "link", link) for card in cards for link in graph.outgoing(card)]
        ends += [(link.source, "back", link) for card in cards for link in graph.incoming(card)]
        kept = ((number[end], f"{side}.{link.name}") for end, side, link in ends if link.type.role is role)
        return list(dict.fromkeys(kept))

    nodes = site.in_order
    return {
        "trace": [below(node.id) for node in nodes],
        "impact": [above(node.id) for node in nodes],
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
    item, plain, fields = node.item, site.prose.plain, fields_of(type(node.item))
    prose = {path for path, _ in prose_of(item)}
    texts: list[str | tuple[str, str]] = []
    for path, typed in sorted(texts_of(node), key=lambda each: (each[0] not in prose, each[0] == ("notes",))):
        form, read = fields[str(path[0])].meaning.form, typed
        if form == "parts":
            continue
        if path in prose:
            read = plain(typed, inline=path == ("title",))
        elif form in ("pairs", "set-up") and isinstance(path[-1], str):
            read = f"{path[-1]}: {typed}"
        texts.append(read if read == typed else (read, typed))
    entry: dict[str, Any] = {"names": [plain(item.title)], "texts": texts}
    if isinstance(item, Concept):
        entry["names"] += item.aliases
    if isinstance(item, Formalization):
        entry["terms"] = [plain(definition.term) for definition in item.definitions]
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
