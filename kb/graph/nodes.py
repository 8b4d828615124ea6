"""A card or part as a node, and a link as it was written."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from kb.model.cards import Item
from kb.model.findings import Place
from kb.model.fingerprint import fingerprint
from kb.model.links import LinkType
from kb.model.meanings import Path
from kb.store.cards import CardFile


class Link(NamedTuple):
    source: str
    name: str
    """The field's name, PART_OF or MENTIONS."""
    target: str
    """The full ID, which may name no node."""
    typed: str
    """The ID as the author typed it."""
    path: Path
    type: LinkType


@dataclass(slots=True, eq=False)
class Node:
    """A card, or an inline part under its full ID."""

    id: str
    kind: str
    item: Item
    file: CardFile
    path: Path = ()
    links: list[Link] = field(default_factory=list)
    """Every link as written, the dangling and mistyped ones included."""
    _fingerprint: str = ""

    @property
    def is_part(self) -> bool:
        return bool(self.path)

    @property
    def owner(self) -> str:
        return self.file.card.id

    @property
    def title(self) -> str:
        return self.item.title or self.item.id

    @property
    def fingerprint(self) -> str:
        if not self._fingerprint:
            self._fingerprint = fingerprint(self.item)
        return self._fingerprint

    def fields(self) -> dict[str, Any]:
        """A new copy as JSON data, by the names in YAML, without those at their default."""
        return self.item.model_dump(mode="json", by_alias=True, exclude_defaults=True)

    def sibling(self, local_id: str) -> str:
        """The full ID that this node would have if its `id` field were `local_id`."""
        return f"{self.owner}/{local_id}" if self.is_part else local_id

    def place(self, *path: str | int, text: str = "") -> Place:
        """Where a field of this node stands; without a path, its ID."""
        return self.file.document.place((*self.path, *(path or ("id",))), text=text)

    def may_link_to(self, link: Link) -> tuple[str, ...]:
        """The kinds that one of its links takes. Empty means any."""
        return link.type.allowed_from(self.kind)

    def place_of(self, link: Link) -> Place:
        return self.place(*link.path, text=link.typed)
