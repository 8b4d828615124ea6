"""One card or part, whole, as JSON data."""

from typing import Any

from kb.graph import Node
from kb.library import CardState, Library
from kb.library.drafts import is_model_drafted
from kb.status.runs import History
from kb.views.runs import run_as_json


def entry_of(state: CardState) -> dict[str, Any]:
    """As in a list of cards."""
    node = state.node
    about = {"id": node.id, "title": node.title, "tags": node.item.tags, "file": node.file.document.file}
    return about | state.as_json()


def card_as_json(library: Library, node: Node) -> dict[str, Any]:
    links = sorted({(link.source, link.name) for link in library.graph.incoming(node.id)})
    return {
        **entry_of(library.state(node.id)),
        "model_drafted": is_model_drafted(library, node.id),
        "fields": node.fields(),
        "linked_from": [{"source": source, "link": link} for source, link in links],
        **(_run_json(library.histories.of(node.id)) if node.kind == "VER" else {}),
    }


def _run_json(history: History) -> dict[str, Any]:
    """`values` are only ever current. A stale run's stay under `run`."""
    run = run_as_json(history.shown) | {"current": bool(history.current)} if history.shown else None
    return {"values": history.result.values if history.result else None, "run": run}
