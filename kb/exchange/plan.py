"""What an importer makes of its input: cards as plain data, and an account of every item and link.

An importer fills a Plan and writes nothing. `kb.exchange.importing.carry_out` does the rest.
"""

from dataclasses import dataclass
from typing import Any, Literal

from kb.graph import Graph
from kb.model import ids
from kb.model.schema import Schema

Outcome = Literal["created", "unchanged", "kept", "stubbed", "linked", "noted", "left-out"]
What = Literal["item", "link"]


@dataclass(frozen=True)
class Entry:
    """What became of one item or link of the input."""

    what: What
    name: str
    """As the input knows it: a key, a line number, or `A → B`."""
    outcome: Outcome
    card: str = ""
    """The card that holds it, if one does."""
    reason: str = ""

    def as_json(self) -> dict[str, str | None]:
        return {
            "name": self.name,
            "outcome": self.outcome,
            "card": self.card or None,
            "reason": self.reason or None,
        }


@dataclass(frozen=True)
class Draft:
    name: str
    fields: dict[str, Any]

    @property
    def id(self) -> str:
        return str(self.fields["id"])


class Plan:
    def __init__(self, graph: Graph, schema: Schema) -> None:
        self.schema = schema
        self.graph = graph
        """The knowledge base as it is before the import."""
        self.drafts: list[Draft] = []
        self.stubs: dict[str, Draft] = {}
        self.wanted_by: dict[str, list[str]] = {}
        """For each stub, the cards that name it."""
        self.entries: list[Entry] = []
        self.faults: list[str] = []
        """What is wrong with each item that should have been imported, and couldn't be."""
        self._existing = {old.casefold(): node_id for old, node_id in graph.former.items()}
        self._existing |= {node_id.casefold(): node_id for node_id in graph.nodes}

    def existing(self, node_id: str) -> str | None:
        """The knowledge base's own spelling of an ID, whatever its case and after any rename, or None."""
        return self._existing.get(node_id.casefold())

    def cited_value(self, name: str) -> str | None:
        """`VER-x:name` as the knowledge base spells it, or None unless that check exists and is no stub."""
        card_id, _, value = name.partition(":")
        file = self.graph.cards.get(self.existing(card_id) or "")
        if value and file and ids.kind_of(file.card.id) == "VER" and not file.card.stub:
            return f"{file.card.id}:{value}"
        return None

    def add(self, name: str, fields: dict[str, Any]) -> None:
        """A card for the item `name`. Empty fields are dropped, and `authors` is filled in when absent."""
        self.drafts.append(Draft(name, fields))

    def stub(self, card_id: str, wanted_by: str, **fields: Any) -> str:
        """Makes sure that the card `wanted_by` can link to `card_id`, and returns the spelling to use.

        The stub is written only if no such card exists or is added, and `wanted_by` is created.
        """
        if found := self.existing(card_id):
            return found
        draft = Draft(card_id, {"id": card_id, "title": card_id, "stub": True} | fields)
        draft = self.stubs.setdefault(card_id.casefold(), draft)
        self.wanted_by.setdefault(draft.id, []).append(wanted_by)
        return draft.id

    def link(self, name: str, card: str, reason: str = "") -> None:
        """Accounts for a link that is written in `card`."""
        self.entries.append(Entry("link", name, "linked", card, reason))

    def part(self, name: str, card: str, reason: str = "") -> None:
        """Accounts for an item that becomes a part or a field of `card`."""
        self.entries.append(Entry("item", name, "created", card, reason))

    def note(self, what: What, name: str, card: str, reason: str) -> None:
        """Accounts for what has no field, and what the importer has put in the `notes` of `card`."""
        self.entries.append(Entry(what, name, "noted", card, reason))

    def leave_out(self, what: What, name: str, reason: str) -> None:
        self.entries.append(Entry(what, name, "left-out", "", reason))

    def reject(self, name: str, reason: str) -> None:
        """Leaves out an item that the user must mend. The rest is imported, and the command fails."""
        self.leave_out("item", name, reason)
        self.faults.append(f"{name}: {reason}")
