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
        identifiers = _identifiers(item.fields.get("arxiv", ""), item.fields.get("doi", ""))
        return self.imported.get(item.name) or next(filter(None, map(self._works.get, identifiers)), None)


def _identifiers(arxiv: str, doi: str) -> Iterator[str]:
    if arxiv:
        yield "arxiv:" + re.sub(r"v\d+$", "", arxiv.casefold())
    if doi:
        yield "doi:" + doi.casefold()
