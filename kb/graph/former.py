"""Reading what was recorded before a rename as if today's IDs had always been in use."""

from typing import Any

from kb.graph.graph import Graph
from kb.model import prose
from kb.model.links import LINKS


def respelt(graph: Graph, text: str, within: str) -> str:
    """Prose of the card `within`, with today's full ID in each `[[ID]]`."""
    for span in reversed(list(prose.spans(text))):
        if span.kind == "link":
            text = f"{text[: span.start]}[[{graph.current(span.body, within)}]]{text[span.end :]}"
    return text


def regardless_of_ids(graph: Graph, content: Any, within: str, field: str = "") -> Any:
    """A card's content in a form that no rename changes."""
    if isinstance(content, dict):
        return {
            name: regardless_of_ids(graph, value, within, name)
            for name, value in content.items()
            if name != "formerly"
        }
    if isinstance(content, list):
        members = [regardless_of_ids(graph, member, within, field) for member in content]
        return sorted(members, key=str) if field in LINKS else members
    if not isinstance(content, str):
        return content
    return (
        graph.current(content, within) if field == "id" or field in LINKS else respelt(graph, content, within)
    )
