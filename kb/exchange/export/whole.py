"""JSON: everything that kb stores and derives. docs/reference/export.md is its contract."""

import json
from typing import Any

from kb.exchange.export.text import json_text
from kb.graph import Node
from kb.library import Library, records
from kb.model.records import Entry, Freeze, Review, Run, Unseal
from kb.store.ledger import MAX_BYTES
from kb.views.network import network

VERSION = 1
"""Raised when a key is removed or changes its meaning, not when one is added."""


def as_json(library: Library) -> str:
    graph = library.graph
    return json_text(
        {
            "format": "kb-export",
            "version": VERSION,
            "settings": library.config.model_dump(mode="json", by_alias=True) | {"gates": _gates(library)},
            "cards": {card: _card(library, graph.nodes[card]) for card in sorted(graph.cards)},
            "links": [
                {"from": source, "name": name, "to": target}
                for source, target, name in network(library).edges(keys=True)
            ],
            "reviews": [_review(library, entry) for entry in records.entries(library, Review)],
            "freezes": [
                {"current": records.freeze_is_current(library, entry), **_stored(library, entry)}
                for entry in records.entries(library, Freeze)
            ],
            "unseals": [_stored(library, entry) for entry in records.entries(library, Unseal)],
            "runs": [
                {"current": records.run_is_current(library, entry), **_stored(library, entry)}
                for entry in records.entries(library, Run)
            ],
        }
    )


def _gates(library: Library) -> dict[str, Any]:
    return {name: gate.model_dump(mode="json") for name, gate in library.config.all_gates.items()}


def _card(library: Library, node: Node) -> dict[str, Any]:
    parts = library.graph.parts.get(node.id, ())
    return {
        **library.state(node.id).as_json(),
        "file": node.file.document.file,
        "fields": node.fields(),
        "parts": {part.id: library.state(part.id).as_json() for part in parts},
    }


def _review(library: Library, entry: Entry[Review]) -> dict[str, Any]:
    standing, reasons = records.review_standing(library, entry)
    return {"standing": standing, "reasons": reasons, **_stored(library, entry)}


def _stored(library: Library, entry: Entry[Any]) -> dict[str, Any]:
    """The record comes from its file, not from the model, so that its digest and signature still verify."""
    record = json.loads(library.tree.read(entry.file, MAX_BYTES))["record"]
    signature = {"signature": entry.signature} if entry.signature else {}
    return {"file": entry.file, "digest": entry.digest, **signature, "record": record}
