"""The graph of a knowledge base."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import TypeVar

from kb.errors import KbError
from kb.graph.nodes import Link, Node
from kb.graph.walks import cycles_in, walk
from kb.model import ids, prose
from kb.model.cards import Formalization, Item
from kb.model.findings import suggest
from kb.model.links import MENTION, MENTIONS, PART_OF, Role
from kb.model.meanings import link_fields, prose_of
from kb.store.cards import CardFile

T = TypeVar("T", bound=Item)

_NOTHING: Mapping[str, str] = {}


class Graph:
    def __init__(self, cards: dict[str, CardFile]) -> None:
        self.cards = cards
        self.nodes: dict[str, Node] = {}
        self.parts: dict[str, list[Node]] = {}
        """The inline parts of each formalization."""
        self.broken: list[Link] = []
        """Links that dangle or point at the wrong kind. No query follows them."""
        self._outgoing: dict[str, list[Link]] = defaultdict(list)
        self._incoming: dict[str, list[Link]] = defaultdict(list)
        self._sources: dict[tuple[str, str], dict[str, None]] = {}
        # Plain dictionaries: importing networkx costs more than linting a small library.
        self._below: dict[str, dict[str, str]] = defaultdict(dict)
        self._above: dict[str, dict[str, str]] = defaultdict(dict)
        for file in cards.values():
            self._add_nodes(file)
        self.former = {
            node.sibling(old): node.id
            for node in self.nodes.values()
            for old in node.item.formerly
            if node.sibling(old) not in self.nodes and ids.kind_of(old) == node.kind
        }
        """Each ID that a rename gave up, with today's. An old part stands under today's formalization."""
        for node in self.nodes.values():
            for upper, lower, name in self._connect(node):
                # Of two links between a pair, the upper card's names the step, in any order of files.
                if upper == node.id or lower not in self._below[upper]:
                    self._below[upper][lower] = self._above[lower][upper] = name

    def _add_nodes(self, file: CardFile) -> None:
        card = file.card
        self.nodes[card.id] = Node(card.id, ids.kind_of(card.id), card, file)
        if isinstance(card, Formalization):
            parts = self.parts[card.id] = []
            for path, part in card.parts():
                if part.id and (full := f"{card.id}/{part.id}") not in self.nodes:
                    self.nodes[full] = Node(full, ids.kind_of(part.id), part, file, path)
                    parts.append(self.nodes[full])

    def _connect(self, node: Node) -> Iterator[tuple[str, str, str]]:
        node.links.extend(self._written_links(node))
        if node.is_part:
            yield node.id, node.owner, PART_OF
        for link in node.links:
            target = self.nodes.get(link.target)
            allowed = node.may_link_to(link)
            if target is None or (allowed and target.kind not in allowed):
                self.broken.append(link)
                continue
            self._outgoing[node.id].append(link)
            self._incoming[link.target].append(link)
            role = link.type.role
            if role is Role.RESTS:
                yield node.id, link.target, link.name
            elif role is Role.CARRIES:
                yield link.target, node.id, link.name

    def _written_links(self, node: Node) -> Iterator[Link]:
        given = node.item.model_fields_set
        for field, link_type in link_fields(type(node.item)):
            for path, typed in field.values(node.item) if field.attribute in given else ():
                yield Link(node.id, field.name, self.resolve(typed, node.owner), typed, path, link_type)
        if node.file.document.may_hold("[["):
            for path, text in sorted(prose_of(node.item), key=lambda pair: str(pair[0])):
                for span in prose.spans(text):
                    if span.kind == "link":
                        yield Link(
                            node.id,
                            MENTIONS,
                            self.resolve(span.target, node.owner),
                            span.target,
                            path,
                            MENTION,
                        )

    def resolve(self, typed: str, within: str) -> str:
        """The full ID of a name typed in the card `within`. A formalization's own parts come first."""
        if within in self.parts and (full := f"{within}/{typed}") in self.nodes:
            return full
        return typed

    def current(self, name: str, within: str = "") -> str:
        """Today's full ID for a name that may be from before a rename. An unknown name stays as it is."""
        if within in self.parts and (own := self.current(f"{within}/{name}")) in self.nodes:
            return own
        card, slash, part = name.partition("/")
        full = self.former.get(card, card) + slash + part
        return self.former.get(full, full)

    def node(self, node_id: str) -> Node:
        """The node that a user named. Raises KbError, with a suggestion, when there is none."""
        if node := self.nodes.get(node_id):
            return node
        if (renamed := self.current(node_id)) in self.nodes:
            raise KbError(f"{node_id} was renamed to {renamed}")
        if with_kind := [card for card in self.cards if card.partition("-")[2] == node_id]:
            raise KbError(f"no card {node_id}: did you mean {' or '.join(with_kind)}?")
        raise KbError(f"no card {node_id}: {suggest(node_id, self.nodes, '`kb list` shows the cards')}")

    def find(self, name: str) -> Node:
        """As `node`, but an old ID finds it too."""
        return self.node(self.current(name))

    def each(self, model: type[T]) -> Iterator[tuple[Node, T]]:
        """The nodes of one model, each with its item."""
        for node in self.nodes.values():
            if isinstance(node.item, model):
                yield node, node.item

    def outgoing(self, node_id: str) -> list[Link]:
        return self._outgoing.get(node_id, [])

    def incoming(self, node_id: str) -> list[Link]:
        return self._incoming.get(node_id, [])

    def targets(self, node_id: str, name: str) -> list[str]:
        """What a node points at through one link type."""
        return list(dict.fromkeys(link.target for link in self.outgoing(node_id) if link.name == name))

    def sources(self, node_id: str, name: str) -> list[str]:
        """What points at a node through one link type."""
        if node_id not in self._incoming:
            return []
        # Kept, or each of a protocol's thousand checks would go through the links of them all.
        if (node_id, name) not in self._sources:
            links = self._incoming[node_id]
            self._sources[node_id, name] = dict.fromkeys(link.source for link in links if link.name == name)
        return list(self._sources[node_id, name])

    def with_parts(self, node_id: str) -> list[str]:
        return [node_id, *(part.id for part in self.parts.get(node_id, ()))]

    def rests_on(self, node_id: str) -> Mapping[str, str]:
        """What a node rests on directly, each with the name of the link."""
        return self._below.get(node_id, _NOTHING)

    def carries(self, node_id: str) -> Mapping[str, str]:
        """What rests directly on a node, each with the name of the link."""
        return self._above.get(node_id, _NOTHING)

    def foundations(self, starts: Iterable[str]) -> dict[str, str | None]:
        """Everything that `starts` rest on, each with the node through which it was first reached."""
        return walk(starts, self.rests_on)

    def dependents(self, starts: Iterable[str]) -> dict[str, str | None]:
        """Everything that rests on `starts`, each with the node through which it was first reached."""
        return walk(starts, self.carries)

    def cycles(self) -> list[list[str]]:
        """One closed path for each group of cards in a circle of "rests on", `amends` or `superseded_by`."""
        # Most nodes carry nothing or rest on nothing, and so lie on no circle.
        inner = self._below.keys() & self._above.keys()
        relations: list[Mapping[str, Iterable[str]]] = [
            {
                upper: [n for n in lower if n in inner]
                for upper, lower in self._below.items()
                if upper in inner
            }
        ]
        for name in ("amends", "superseded_by"):
            naming = (node.id for node in self.nodes.values() if node.item.__dict__.get(name))
            relations.append({node_id: self.targets(node_id, name) for node_id in naming})
        return [cycle for relation in relations for cycle in cycles_in(relation)]
