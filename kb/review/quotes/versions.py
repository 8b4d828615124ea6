"""What became of each quote in a new version of its source."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Literal, NamedTuple

from kb.graph import Graph
from kb.model.cards import Formalization
from kb.review.quotes.finding import SourceText
from kb.review.quotes.nearest import nearest
from kb.review.worddiff import Edit, FieldDiff

Outcome = Literal["stands", "moved", "changed", "gone", "new", "missing"]
"""`new` is found only in the new version, and `missing` in neither."""

_MARKED = re.compile(r"\[-(?P<removed>.+?)-\]|\{\+(?P<added>.+?)\+\}")
_MOST_NAMES = 8


class Quote(NamedTuple):
    name: str
    """The ID of its part or card. A definition has its term after the card's ID."""
    text: str


class QuoteChange(NamedTuple):
    name: str
    outcome: Outcome
    old_page: int | None
    new_page: int | None
    """None where the quote isn't found, or the text has no pages."""
    difference: str = ""
    """The nearest passage, with `[-words only in the quote-]` and `{+words only in the new text+}`."""

    def as_json(self) -> dict[str, Any]:
        return self._asdict()


def quotes_from(graph: Graph, source: str, cards: Iterable[str]) -> Iterator[Quote]:
    """The quotes that these cards take from a source. A projected quote counts in its formalization."""
    for card in cards:
        if source not in graph.targets(card, "source") or graph.targets(card, "from"):
            continue
        item = graph.nodes[card].item
        if isinstance(item, Formalization):
            yield from (Quote(f"{card} “{d.term}”", d.quote) for d in item.definitions if d.quote)
        for node_id in graph.with_parts(card):
            if quote := vars(graph.nodes[node_id].item).get("quote"):
                yield Quote(node_id, quote)


def compare(quotes: Iterable[Quote], before: SourceText, after: SourceText) -> list[QuoteChange]:
    return [_compared(quote, before, after) for quote in quotes]


def _compared(quote: Quote, before: SourceText, after: SourceText) -> QuoteChange:
    old, new = before.find(quote.text), after.find(quote.text)
    old_page = old.page if old and before.has_pages else None
    new_page = new.page if new and after.has_pages else None
    if old is None:
        return QuoteChange(quote.name, "new" if new else "missing", None, new_page)
    if new:
        has_moved = old_page and new_page and old_page != new_page
        return QuoteChange(quote.name, "moved" if has_moved else "stands", old_page, new_page)
    if near := nearest(after, quote.text):
        page = near.page if after.has_pages else None
        return QuoteChange(quote.name, "changed", old_page, page, near.difference)
    return QuoteChange(quote.name, "gone", old_page, None)


def report(changes: Sequence[QuoteChange]) -> list[FieldDiff]:
    """One line for all the quotes that stand, and one for each other quote."""
    lines = []
    if standing := [change.name for change in changes if change.outcome == "stands"]:
        names = ", ".join(standing[:_MOST_NAMES])
        if rest := standing[_MOST_NAMES:]:
            names += f" and {len(rest)} more"
        lines.append(
            FieldDiff(f"quotes that still stand ({len(standing)} of {len(changes)})", [("same", names)])
        )
    return lines + [_line(change) for change in changes if change.outcome != "stands"]


def _line(change: QuoteChange) -> FieldDiff:
    name, outcome, old, new, difference = change
    if outcome == "changed":
        pages = f" (page {old} → {new})" if old and new and old != new else f" (page {new})" if new else ""
        return FieldDiff(f"{name} changed{pages}", list(pieces_of_difference(difference)))
    if outcome == "moved":
        return FieldDiff(f"{name} moved", [("same", f"page {old} → {new}")])
    if outcome == "gone":
        was = f"it was on page {old}, and " if old else ""
        return FieldDiff(f"{name} is gone", [("same", f"{was}no passage of the new text is like it")])
    where = "only in the new text" if outcome == "new" else "in neither text"
    return FieldDiff(name, [("same", f"its quote is {where}" + (f", on page {new}" if new else ""))])


def pieces_of_difference(difference: str) -> Iterator[tuple[Edit, str]]:
    position = 0
    for match in _MARKED.finditer(difference):
        if match.start() > position:
            yield "same", difference[position : match.start()]
        yield ("removed", match["removed"]) if match["removed"] else ("added", match["added"])
        position = match.end()
    if difference[position:]:
        yield "same", difference[position:]
