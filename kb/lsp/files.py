"""Reading one file at a time, from disk or from an editor's buffer, and noticing which ones changed."""

import io
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any, BinaryIO

from kb.graph import Graph, Node
from kb.model.config import Config
from kb.model.findings import Finding
from kb.model.records import Entry
from kb.model.schema import BUILT_IN, Schema
from kb.store.cards import CARDS_FOLDER, CardFile, is_card_file, load_card, load_config
from kb.store.gaps import Listing
from kb.store.ledger import LEDGER_FOLDER, Ledger, load_ledger
from kb.store.stamps import Stamp, Stamps, files_at, stamps_of
from kb.store.strays import Stray, stray_at
from kb.store.survey import Survey, survey_of
from kb.store.tree import CONFIG_FILE, Tree, WorkTree


@dataclass(slots=True, eq=False)
class Reading:
    """kb.yaml or a file under cards/, by itself."""

    findings: list[Finding] = field(default_factory=list)
    config: Config | None = None
    card: CardFile | None = None
    stray: Stray | None = None
    nodes: dict[str, Node] = field(default_factory=dict)
    """The card and its parts, each with its links as written."""


class Records:
    """The ledger as it was read."""

    def __init__(self, tree: Tree, listing: Listing) -> None:
        self.findings: list[Finding] = []
        self._read = load_ledger(tree, self.findings, listing)
        self._by_card: dict[str, list[Entry[Any]]] = {}
        for entry in self._read:
            self._by_card.setdefault(entry.record.card, []).append(entry)

    def ledger(self, cards: Iterable[str] | None = None) -> Ledger:
        """The records of these cards, or of all."""
        if cards is None:
            return self._read
        return Ledger((entry for card in cards for entry in self._by_card.get(card, ())), self._read.damaged)


@dataclass
class Changes:
    """How the disk differs from an earlier look at it."""

    tree: WorkTree
    stamps: Stamps
    survey: Survey
    schema: Schema
    readings: dict[str, Reading | None]
    """None for a file that is gone."""
    records: Records | None
    """None when the ledger is as it was."""


class _Disk(WorkTree):
    """Saving one card must not make the next pass read every table again."""

    def fresh_digest(self, path: str) -> str | None:
        return _digest(self.root, path, stamps_of(self, [path])[path]) if self.in_repository(path) else None


@lru_cache(maxsize=1 << 16)
def _digest(root: Path, path: str, stamp: Stamp) -> str | None:
    return WorkTree(root).fresh_digest(path)


class _Buffer(WorkTree):
    def __init__(self, root: Path, text: str) -> None:
        super().__init__(root)
        self._text = text

    def open(self, path: str) -> BinaryIO:
        return io.BytesIO(self._text.encode(errors="surrogatepass"))


def is_linted(file: str) -> bool:
    """Whether lint reads this path as settings or as a card."""
    return file == CONFIG_FILE or (file.startswith(f"{CARDS_FOLDER}/") and is_card_file(file))


def read_buffer(root: Path, schema: Schema, file: str, text: str) -> Reading:
    return _read(_Buffer(root, text), schema, file)


def _read(tree: Tree, schema: Schema, file: str) -> Reading:
    reading = Reading()
    if file == CONFIG_FILE:
        reading.config = load_config(tree, reading.findings)
    elif not is_card_file(file):
        reading.stray = stray_at(tree, schema, file)
    elif card := load_card(tree, schema, file, reading.findings):
        reading.card, reading.nodes = card, Graph({card.card.id: card}).nodes
    return reading


def look(
    root: Path,
    before: Stamps,
    named: Iterable[str],
    surveyed: Survey | None = None,
    schema: Schema = BUILT_IN,
) -> Changes | None:
    """Reads what has changed since `before`, `surveyed` and `schema`. `named` are the paths that cards name.

    Only this asks git, so a keystroke never does.
    """
    tree = _Disk(root)
    survey = survey_of(tree)
    cards = {CONFIG_FILE, *survey.cards.files}
    stamps = stamps_of(tree, {*cards, *survey.ledger.files, *files_at(tree, ["data", *named])})
    changed = {path for path in stamps.keys() | before.keys() if stamps.get(path) != before.get(path)}
    if not changed and survey == surveyed:
        return None
    if CONFIG_FILE in changed and (saved := load_config(tree, []).card_schema) is not schema:
        schema, changed = saved, changed | cards
    readings = {
        file: _read(tree, schema, file) if file in cards else None
        for file in changed
        if file in cards or file.startswith(f"{CARDS_FOLDER}/")
    }
    same_records = surveyed is not None and surveyed.ledger == survey.ledger
    in_ledger = not same_records or any(path.partition("/")[0] == LEDGER_FOLDER for path in changed)
    return Changes(
        tree, stamps, survey, schema, readings, Records(tree, survey.ledger) if in_ledger else None
    )
