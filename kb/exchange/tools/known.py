"""Recognizing an item that has a card already, under whatever ID."""

import re

from kb.exchange.tools.items import Item
from kb.exchange.tools.works import Work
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
        self._works: dict[str, list[tuple[Work, str]]] = {}
        for _, source in graph.each(Source):
            self._add(Work.of(source), source.id)

    def card_of(self, item: Item, proposed: str) -> str | None:
        """The card that stands for the item already. One that only has the same key doesn't."""
        for card in (proposed, self.imported.get(item.name)):
            if card in self._cards and not self.other_work(item, card):
                return card
        work = Work.of(item)
        alike = (pair for identifier in work.identifiers for pair in self._works.get(identifier, []))
        return next((card for other, card in alike if work.is_identified_as(other)), None)

    def other_work(self, item: Item, card: str) -> Source | None:
        """The source with the ID `card`, if it is not the work that the item describes."""
        source = self._cards[card].card if card in self._cards else None
        return source if isinstance(source, Source) and not Work.of(item).may_be(Work.of(source)) else None

    def add(self, item: Item, card: str) -> None:
        """Makes a card of this import known, so that a work listed twice in one file gets one card."""
        self._add(Work.of(item), card)

    def _add(self, work: Work, card: str) -> None:
        for identifier in work.identifiers:
            self._works.setdefault(identifier, []).append((work, card))
