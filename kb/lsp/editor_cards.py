"""A knowledge base as the editor has it: the files on disk, with open buffers in their place."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress

from kb.graph import Node
from kb.library import Contents
from kb.lsp import files
from kb.lsp.files import Changes, Reading, Records
from kb.model import ids
from kb.model.cards import Concept, Formalization
from kb.rules.terms import names_of
from kb.store.cards import by_id
from kb.store.strays import ignored_files
from kb.store.survey import Survey
from kb.store.tree import CONFIG_FILE

Key = tuple[str, ...]
"""What a file is found by: ("id", folded ID), ("term", kind, name), ("projects", ID) or (link, target)."""


class EditorCards:
    def __init__(self, first: Changes) -> None:
        assert first.records
        self.tree, self.records = first.tree, first.records
        self.schema = first.schema
        """That of the saved kb.yaml."""
        self.readings: dict[str, Reading] = {}
        self.buffers: dict[str, str] = {}
        self._saved: dict[str, Reading] = {}
        self._index: dict[Key, set[str]] = defaultdict(set)
        self._ids: dict[tuple[str, ...], list[str]] = {}
        self.take(first)

    def take(self, changes: Changes) -> None:
        self.tree, self.stamps, self.survey = changes.tree, changes.stamps, changes.survey
        self.records = changes.records or self.records
        for file, reading in changes.readings.items():
            if reading:
                self._saved[file] = reading
            else:
                self._saved.pop(file, None)
            if file not in self.buffers:
                self._put(file, reading)
        if changes.schema is not self.schema:
            self.schema = changes.schema
            for file, text in self.buffers.items():
                self.edit(file, text)

    def edit(self, file: str, text: str | None) -> None:
        """None closes the buffer, and the saved file counts again."""
        if text is None:
            self.buffers.pop(file, None)
            self._put(file, self._saved.get(file))
        else:
            self.buffers[file] = text
            self._put(file, files.read_buffer(self.tree.root, self.schema, file, text))

    def _put(self, file: str, reading: Reading | None) -> None:
        if old := self.readings.pop(file, None):
            for key in set(keys_of(old)):
                self._index[key].remove(file)
                if not self._index[key]:
                    del self._index[key]
        if reading:
            self.readings[file] = reading
            for key in keys_of(reading):
                self._index[key].add(file)
        if list(old.nodes if old else ()) != list(reading.nodes if reading else ()):
            self._ids.clear()

    def find(self, *key: str) -> list[str]:
        return sorted(self._index.get(key, ()))

    def holders(self, node_id: str) -> list[str]:
        """The files whose card has, or formerly had, the ID of this node's card."""
        return self.find("id", ids.owner(node_id).casefold())

    def node(self, node_id: str) -> Node | None:
        nodes = (self.readings[file].nodes.get(node_id) for file in self.holders(node_id))
        return next(filter(None, nodes), None)

    def nodes(self) -> Iterator[Node]:
        """In lint's order. Of two cards with one ID, the first counts."""
        firsts: dict[str, Reading] = {}
        for file in sorted(self.readings):
            if card := self.readings[file].card:
                firsts.setdefault(card.card.id.casefold(), self.readings[file])
        return (node for reading in firsts.values() for node in reading.nodes.values())

    def ids_of(self, kinds: tuple[str, ...]) -> list[str]:
        """No kinds means all. Kept between keystrokes, most of which change no ID."""
        if kinds not in self._ids:
            self._ids[kinds] = [node.id for node in self.nodes() if not kinds or node.kind in kinds]
        return self._ids[kinds]

    def text(self, file: str) -> str:
        """A file as the editor shows it, which for one on disk is without its BOM."""
        if (text := self.buffers.get(file)) is None and self.tree.contains(file):
            with suppress(OSError):
                text = self.tree.read(file, 1 << 20).decode("utf-8-sig", "replace")
        return text or ""


def contents(
    readings: dict[str, Reading], records: Records, survey: Survey, cards: Iterable[str] | None = None
) -> Contents:
    """What loading these files would give. `cards` limits the ledger to their records."""
    config = readings[CONFIG_FILE].config
    assert config
    findings = [*records.findings, *(finding for each in readings.values() for finding in each.findings)]
    loaded = by_id((readings[file].card for file in sorted(readings)), findings)
    ledger = records.ledger(cards)
    findings += ignored_files((each.stray for each in readings.values()), loaded)
    findings += survey.findings(loaded.values(), ledger)
    return Contents(config, loaded, ledger, findings)


def keys_of(reading: Reading) -> Iterator[Key]:
    if reading.card is None:
        return
    card = reading.card.card
    yield from (("id", name.casefold()) for name in (card.id, *card.formerly))
    terms = [definition.term for definition in card.definitions] if isinstance(card, Formalization) else []
    for term in (card.title, *card.aliases) if isinstance(card, Concept) else terms:
        yield from (("term", card.id[:3], name) for name in names_of(term))
    for node in reading.nodes.values():
        if node.is_part and node.kind in ids.PROJECTED_KIND:
            yield "projects", ids.projected_id(node.id)
        yield from ((link.name, link.target) for link in node.links)
