"""Recognizing an item that has a card already, under whatever ID."""

import re
from collections.abc import Iterator

from kb.exchange.tools.items import Item
from kb.graph import Graph
from kb.model.cards import Source

_ORIGIN = re.compile(r"^Imported from ([\w-]+): `(.+)`\.$", re.MULTILINE)


def origin_line(tool: str, name: str) -> str:
    """The line in a card's notes by which later imports know it, after a rename or a new mapping."""
    return f"Imported from {tool}: `{name}`."


class Known:
    def __init__(self, graph: Graph, tool: str) -> None:
        self._cards = graph.cards
        self.imported = {
            name: card
            for card, file in sorted(graph.cards.items())
            for origin, name in _ORIGIN.findall(file.card.notes)
            if origin == tool
        }
        """The card of each item that was imported from this tool before."""
        self._works = {
            identifier: source.id
            for _, source in graph.each(Source)
            for identifier in _identifiers(source.arxiv, source.doi)
        }

    def card_of(self, item: Item, proposed: str) -> str | None:
        if proposed in self._cards:
            return proposed
        works = map(self._works.get, _identifiers_of(item))
        return self.imported.get(item.name) or next(filter(None, works), None)

    def add(self, item: Item, card: str) -> None:
        """Makes a card of this import known, so that a work listed twice in one file gets one card."""
        for identifier in _identifiers_of(item):
            self._works.setdefault(identifier, card)


def _identifiers_of(item: Item) -> Iterator[str]:
    return _identifiers(item.fields.get("arxiv", ""), item.fields.get("doi", ""))


def _identifiers(arxiv: str, doi: str) -> Iterator[str]:
    if arxiv:
        yield "arxiv:" + re.sub(r"v\d+$", "", arxiv.casefold())
    if doi:
        yield "doi:" + doi.casefold()
