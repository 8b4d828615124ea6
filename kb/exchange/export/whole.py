"""JSON: everything that kb stores and derives. docs/export.md is its contract."""

import json
from typing import Any

from kb.exchange.export import records
from kb.exchange.export.text import json_text
from kb.graph import Node
from kb.model.records import Freeze, Review, Run, Unseal
from kb.network import network
from kb.store.ledger import MAX_BYTES, Entry
from kb.workspace import Workspace

VERSION = 1
"""Raised when a key is removed or changes its meaning, not when one is added."""


def as_json(workspace: Workspace) -> str:
    graph = workspace.graph
    return json_text(
        {
            "format": "kb-export",
            "version": VERSION,
            "settings": workspace.config.model_dump(mode="json") | {"gates": _gates(workspace)},
            "cards": {card: _card(workspace, graph.nodes[card]) for card in sorted(graph.cards)},
            "links": [
                {"from": source, "name": name, "to": target}
                for source, target, name in network(workspace).edges(keys=True)
            ],
            "reviews": [_review(workspace, entry) for entry in records.entries(workspace, Review)],
            "freezes": [
                {"current": records.freeze_is_current(workspace, entry), **_stored(workspace, entry)}
                for entry in records.entries(workspace, Freeze)
            ],
            "unseals": [_stored(workspace, entry) for entry in records.entries(workspace, Unseal)],
            "runs": [
                {"current": records.run_is_current(workspace, entry), **_stored(workspace, entry)}
                for entry in records.entries(workspace, Run)
            ],
        }
    )


def _gates(workspace: Workspace) -> dict[str, Any]:
    return {name: gate.model_dump(mode="json") for name, gate in workspace.config.all_gates.items()}


def _card(workspace: Workspace, node: Node) -> dict[str, Any]:
    parts = workspace.graph.parts.get(node.id, ())
    return {
        **workspace.summary(node).as_json(),
        "file": node.file.document.file,
        "fields": node.fields(),
        "parts": {part.id: workspace.summary(part).as_json() for part in parts},
    }


def _review(workspace: Workspace, entry: Entry[Review]) -> dict[str, Any]:
    standing, reasons = records.review_standing(workspace, entry)
    return {"standing": standing, "reasons": reasons, **_stored(workspace, entry)}


def _stored(workspace: Workspace, entry: Entry[Any]) -> dict[str, Any]:
    """The record comes from its file, not from the model, so that its digest and signature still verify."""
    record = json.loads(workspace.tree.read(entry.file, MAX_BYTES))["record"]
    signature = {"signature": entry.signature} if entry.signature else {}
    return {"file": entry.file, "digest": entry.digest, **signature, "record": record}
