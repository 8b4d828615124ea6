"""Reading a knowledge base from Python. Every name here is promised for good, and hands out plain data."""

from __future__ import annotations

import os
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from kb.errors import KbError
from kb.graph import Node
from kb.library import Library
from kb.query import ask
from kb.rules import all_findings
from kb.store.tree import WorkTree, find_root

if TYPE_CHECKING:
    import networkx as nx

__all__ = ["Card", "Finding", "KbError", "KnowledgeBase", "State", "open"]


@dataclass(frozen=True, kw_only=True)
class Card:
    """A card, or an inline part under its full ID."""

    id: str
    kind: str
    title: str
    file: str
    fields: dict[str, Any]
    """By their names in YAML. A field that has its default value is absent."""


@dataclass(frozen=True, kw_only=True)
class State:
    """What kb derives for a card or a part."""

    status: str | None
    """None unless it is a claim, a theorem, evidence or an observation."""
    outcome: str | None
    """None unless it is a check."""
    gates: dict[str, str]
    reasons: list[str]


@dataclass(frozen=True, kw_only=True)
class Finding:
    """One finding of `kb lint`."""

    rule: str
    severity: str
    file: str
    line: int
    column: int
    card: str | None
    message: str
    hint: str


class KnowledgeBase:
    """One reading of a knowledge base, from `kb.open`. After a file has changed, open it again."""

    def __init__(self, path: str | os.PathLike[str] = ".") -> None:
        start = Path(path).expanduser()
        # Searching upward from a mistyped path could open some other knowledge base.
        if not start.exists():
            raise KbError(f"{start} doesn't exist")
        self._root = find_root(start)
        self._library = Library(WorkTree(self._root))

    def __repr__(self) -> str:
        return f"kb.open({str(self._root)!r})"

    @property
    def root(self) -> Path:
        """The folder that holds kb.yaml."""
        return self._root

    def cards(self, *, parts: bool = False) -> list[Card]:
        """The cards in the order of their IDs; with `parts`, the inline parts too."""
        nodes = sorted(self._library.graph.nodes.items())
        return [_card(node) for _, node in nodes if parts or not node.is_part]

    def card(self, id: str) -> Card:
        """A card or a part, by its ID or an old one. Raises KbError when there is none."""
        return _card(self._library.graph.find(id))

    def state(self, id: str) -> State:
        """Its status, and why. Raises KbError when there is no such card or part."""
        state = self._library.state(self._library.graph.find(id).id)
        return State(
            status=state.status,
            outcome=state.outcome,
            gates=dict(state.gates),
            reasons=[str(reason) for reason in state.reasons],
        )

    def findings(self) -> list[Finding]:
        """What `kb lint` finds."""
        return [Finding(**finding.as_json()) for finding in all_findings(self._library)]

    def query(self, sql: str) -> list[dict[str, Any]]:
        """The rows of a SELECT, or of a query that kb.yaml names. Raises KbError when it fails."""
        return ask(self._library, sql).as_json()

    def graph(self) -> nx.MultiDiGraph[str]:
        """A new graph of the cards and parts, with an edge from each to what it links to."""
        from kb.views.network import network  # networkx is slow to import.

        return network(self._library)


def open(path: str | os.PathLike[str] = ".") -> KnowledgeBase:
    """Reads the knowledge base at or above `path`. Nothing is written or executed."""
    return KnowledgeBase(path)


def _card(node: Node) -> Card:
    return Card(
        id=node.id, kind=node.kind, title=node.title, file=node.file.document.file, fields=node.fields()
    )
