"""Reading what was recorded before a rename as if today's IDs had always been in use.

A library does this once, as it loads. No code that reads its ledger meets an old ID.
"""

from dataclasses import replace
from typing import Any

from kb.graph.graph import Graph
from kb.model import prose
from kb.model.fields import Model
from kb.model.meanings import fields_of
from kb.model.records import Entry, Review, Run
from kb.model.schema import Schema
from kb.store.ledger import Ledger


def ledger_with_todays_ids(graph: Graph, schema: Schema, ledger: Ledger) -> Ledger:
    """IDs are part of a fingerprint, so a record of a renamed card still lapses."""
    if not graph.former:
        return ledger
    return Ledger((_entry(graph, schema, entry) for entry in ledger), map(graph.current, ledger.damaged))


def _entry(graph: Graph, schema: Schema, entry: Entry[Any]) -> Entry[Any]:
    record = entry.record

    def rekeyed(by_card: dict[str, Any]) -> dict[str, Any]:
        return {graph.current(card): value for card, value in by_card.items()}

    card = graph.current(record.card)
    changes = {"card": card, "binds": record.binds.model_copy(update={"cards": rekeyed(record.binds.cards)})}
    if isinstance(record, Review):
        # What the reviewer saw keeps its words, so that it still matches its fingerprint.
        changes["seen"] = rekeyed(record.seen)
    elif isinstance(record, Run):
        changes["check"] = with_todays_ids(graph, schema.kinds["VER"], record.check, card)
    return replace(entry, record=record.model_copy(update=changes), original=record)


def with_todays_ids(graph: Graph, model: type[Model], content: dict[str, Any], within: str) -> dict[str, Any]:
    """The content of the card `within`, or of one of its parts, in a form that no rename changes."""

    def field(name: str, value: Any) -> Any:
        info = fields_of(model).get(name)
        if info and info.holds and info.meaning.form == "parts":
            return [with_todays_ids(graph, info.holds, part, within) for part in value]
        if name != "id" and not (info and info.meaning.link):
            return _mentions(graph, value, within)
        # An owner's link may have been a number, or a list of them, when the record was made.
        if isinstance(value, list):
            return sorted(graph.current(str(target), within) for target in value)
        return graph.current(str(value), within)

    return {name: field(name, value) for name, value in content.items() if name != "formerly"}


def _mentions(graph: Graph, value: Any, within: str) -> Any:
    if isinstance(value, dict):
        return {key: _mentions(graph, member, within) for key, member in value.items()}
    if isinstance(value, list):
        return [_mentions(graph, member, within) for member in value]
    if isinstance(value, str):
        return prose.relinked(value, lambda typed: graph.current(typed, within))
    return value
