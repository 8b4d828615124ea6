"""The card under a cursor: what is known of it, and what names it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from kb.graph import Link, Node
from kb.library import Library
from kb.lsp.editor_cards import EditorCards
from kb.model import ids
from kb.model.findings import Place
from kb.model.links import MENTIONS
from kb.model.meanings import main_text

_ID = re.compile(rf"(?<![A-Za-z0-9])[A-Z]{{2,8}}-{ids.SLUG}(?:/[A-Z]{{2}}-{ids.SLUG})?")
_EXCERPT_LENGTH = 600


class Named(NamedTuple):
    node: Node
    start: int
    end: int


def named_at(cards: EditorCards, file: str, offset: int) -> Named | None:
    """Found in the text, so that it works in a file that doesn't parse."""
    text, own = cards.buffers.get(file, ""), cards.readings.get(file)
    for match in _ID.finditer(text, text.rfind("\n", 0, offset) + 1, offset + 2 * ids.MAX_LENGTH):
        if own and match.start() <= offset <= match.end():
            # A slug may end in a full stop, and so may a sentence.
            for typed in (match[0], match[0].rstrip(".")):
                part = own.nodes.get(f"{own.card.card.id}/{typed}") if own.card else None
                if node := part or cards.node(typed):
                    return Named(node, match.start(), match.start() + len(typed))
    return None


def describe(library: Library, node_id: str) -> str:
    """Plain text, as `kb status` would give it."""
    node = library.graph.nodes.get(node_id)
    if node is None:
        return ""
    summary = library.state(node.id)
    own_text = main_text(node.item)
    paragraphs = [
        f"{node.id}: {node.item.title}" if node.item.title else node.id,
        "\n".join(f"{name}: {state}" for name, state in summary.labelled.items()),
        "\n".join(f"- {reason}" for reason in summary.reasons),
        own_text if len(own_text) <= _EXCERPT_LENGTH else f"{own_text[:_EXCERPT_LENGTH]}…",
    ]
    return "\n\n".join(filter(None, paragraphs))


def naming(cards: EditorCards, node_id: str) -> list[Node]:
    """The cards and parts of each file that links to a node."""
    found = sorted({file for name in (*cards.schema.links, MENTIONS) for file in cards.find(name, node_id)})
    return [node for file in found for node in cards.readings[file].nodes.values()]


def references(nodes: list[Node], node_id: str) -> list[Place]:
    links = ((node, link) for node in nodes for link in node.links if link.target == node_id)
    return sorted({place for node, link in links for place in _places(node, link)})


def _places(node: Node, link: Link) -> Iterator[Place]:
    if link.name != MENTIONS:
        yield node.place_of(link)
        return
    # A text may mention a card many times, and may hold a longer ID that starts alike.
    document = node.file.document
    mentions = re.finditer(rf"\[\[ *({re.escape(link.typed)})(?::| *\]\])", document.text)
    for match in mentions:
        before = re.split("\r\n|[\n\r\x85\u2028\u2029]", document.text[: match.start(1)])
        yield document.at(len(before) - 1, len(before[-1]), len(link.typed))
