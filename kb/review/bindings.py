"""What a review or a run depends on, and what has changed since it was recorded."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Literal

from kb.graph import Graph, path_to, walk
from kb.model import ids, prose
from kb.model.cards import Source
from kb.model.fingerprint import content_of
from kb.model.formulas.macros import Macros, used_in
from kb.model.harmless import Content, is_harmless_since
from kb.model.links import Role
from kb.model.meanings import prose_of
from kb.model.records import EDITION, Binding
from kb.store.tree import Tree

UNAVAILABLE = ""
"""Stands for the digest of a card or file that can't be read. It matches nothing, not even itself."""


@dataclass(frozen=True)
class Change:
    subject: str
    """A card's ID, a file's path, or a macro with its backslash."""
    is_file: bool
    how: Literal["changed", "added", "removed", "unavailable"]
    path: tuple[str, ...]
    """The cards from the reviewed or run one to the subject, the subject included."""

    @property
    def is_macro(self) -> bool:
        return not self.is_file and self.subject.startswith("\\")

    def __str__(self) -> str:
        words = {
            "added": "is newly relied on",
            "removed": "is no longer relied on",
            "unavailable": "is unavailable",
        }
        steps = self.path if len(self.path) < 9 else (*self.path[:4], "…", *self.path[-3:])
        way = f" ({' → '.join(steps)})" if len(steps) > 1 else ""
        return f"{self.subject} {words.get(self.how, 'changed')}{way}"


class Binder:
    def __init__(
        self, graph: Graph, tree: Tree, code_of: Callable[[str, int], list[str]], macros: Macros
    ) -> None:
        """`code_of` gives the paths of the user's code that a card executes, by a record's edition."""
        self._graph = graph
        self.tree = tree
        self.code_of = code_of
        self._macros = macros
        self._macros_of: dict[str, dict[str, str]] = {}
        self._bindings: dict[tuple[str, int], Binding] = {}

    def binding(self, card_id: str, edition: int = EDITION) -> Binding:
        """A card, its code, what it names and rests on, the texts of those sources, and their macros."""
        if (card_id, edition) not in self._bindings:
            cards = self.cards(map(ids.owner, self._reach(card_id)))
            files = self.files([*self.code_of(card_id, edition), *self._source_files(cards)])
            self._bindings[card_id, edition] = Binding.model_construct(
                cards=cards, files=files, macros=self.macros(cards)
            )
        return self._bindings[card_id, edition]

    def cards(self, card_ids: Iterable[str]) -> dict[str, str]:
        nodes = (self._graph.nodes[card_id] for card_id in card_ids)
        return {node.id: node.fingerprint if node.file.whole else UNAVAILABLE for node in nodes}

    def files(self, paths: Iterable[str]) -> dict[str, str]:
        return {path: self.tree.digest(path) or UNAVAILABLE for path in paths}

    def macros(self, card_ids: Iterable[str]) -> dict[str, str]:
        """Those that the cards' formulas use, directly or through others. No record covers notes."""
        used: dict[str, str] = {}
        for card in card_ids if self._macros else ():
            if card not in self._macros_of:
                items = (self._graph.nodes[each].item for each in self._graph.with_parts(card))
                texts = (text for item in items for path, text in prose_of(item) if path != ("notes",))
                formulas = (span.latex for text in texts for span in prose.spans(text))
                self._macros_of[card] = used_in(formulas, self._macros)
            used |= self._macros_of[card]
        return used

    def _source_files(self, card_ids: Iterable[str]) -> dict[str, str]:
        """Path to the source that names it."""
        items = (self._graph.nodes[card_id].item for card_id in card_ids)
        return {item.file: item.id for item in items if isinstance(item, Source) and item.file}

    def _reach(self, card_id: str) -> dict[str, str | None]:
        graph = self._graph

        def foundations(node_id: str) -> Iterator[str]:
            own = ids.owner(node_id) == card_id
            for target, link in graph.rests_on(node_id).items():
                # An outside argument that concludes one of a formalization's theorems is not its content.
                if not (own and node_id != card_id and link == "concludes"):
                    yield target
            if own:
                yield from graph.targets(node_id, "verifies")

        own_nodes = graph.with_parts(card_id)
        reached = walk(own_nodes, foundations)
        # What the card says of a claim means something else once that claim is reworded.
        for link in (link for node_id in own_nodes for link in graph.outgoing(node_id)):
            if link.type.role is not Role.REFERS:
                reached.setdefault(link.target, link.source)
        return reached

    def carried(
        self, then: Binding, seen: Mapping[str, Content], now: Binding, fixed: Collection[str] = ()
    ) -> Binding:
        """`then`, with today's fingerprints and paths wherever a card has changed harmlessly.

        `seen` is the record's copy of the cards. `fixed` are the paths of code and data, which may not move.
        """
        if then.cards == now.cards:
            return then
        cards, files = dict(then.cards), dict(then.files)
        for card, fingerprint in now.cards.items():
            if card not in seen or fingerprint in (UNAVAILABLE, then.cards.get(card)):
                continue
            item = self._graph.cards[card].card
            content = content_of(item)
            old, new = str(seen[card].get("file")), str(content.get("file"))
            moved = old != new and is_same_text(then, old, now, new) and old not in fixed and new not in fixed
            if is_harmless_since(type(item), then.cards.get(card), seen[card], content, same_text=moved):
                cards[card] = fingerprint
                if moved:
                    files.setdefault(new, then.files[old])
                    # Another source may still name the old path.
                    files = {path: files[path] for path in files if path != old or old in now.files}
        return Binding.model_construct(cards=cards, files=files, macros=then.macros)

    def changes(self, card_id: str, then: Binding, now: Binding) -> list[Change]:
        """How `now` differs from `then`, with the way from the card to each difference."""
        reached = self._reach(card_id)
        entry_of: dict[str, str] = {}
        for node_id in reached:
            entry_of.setdefault(ids.owner(node_id), node_id)
        sources = self._source_files(entry_of)

        def way(card: str) -> tuple[str, ...]:
            steps = path_to(reached, entry_of[card]) if card in entry_of else [card_id, card]
            return tuple(dict.fromkeys(map(ids.owner, steps)))

        found = [Change(card, False, how, way(card)) for card, how in _differences(then.cards, now.cards)]
        for path, how in _differences(then.files, now.files):
            found.append(Change(path, True, how, (*way(sources.get(path, card_id)), path)))
        for macro, how in _differences(then.macros, now.macros):
            user = next((card for card in entry_of if macro in self.macros([card])), card_id)
            found.append(Change(macro, False, how, (*way(user), macro)))
        return sorted(found, key=lambda change: (len(change.path), change.subject))


def holds(then: Binding, now: Binding) -> bool:
    """Whether a record made with `then` is current."""
    is_same = then.cards == now.cards and then.files == now.files and then.macros == now.macros
    return is_same and not unavailable(now)


def is_same_text(then: Binding, old: str, now: Binding, new: str) -> bool:
    """Whether the file at `new` now is the one that was at `old` then."""
    return then.files.get(old, UNAVAILABLE) == now.files.get(new) != UNAVAILABLE


def unavailable(binding: Binding) -> list[str]:
    return [name for part in (binding.cards, binding.files) for name in part if part[name] == UNAVAILABLE]


def _differences(
    then: dict[str, str], now: dict[str, str]
) -> Iterator[tuple[str, Literal["changed", "added", "removed", "unavailable"]]]:
    for name, digest in now.items():
        if digest == UNAVAILABLE:
            yield name, "unavailable"
        elif name not in then:
            yield name, "added"
        elif then[name] != digest:
            yield name, "changed"
    for name in then.keys() - now.keys():
        yield name, "removed"
