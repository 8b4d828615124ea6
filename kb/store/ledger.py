"""The ledger: one JSON file a record, at ledger/<type>s/<card>/<date>-<digest>.json."""

import hashlib
import json
import re
from bisect import insort
from codecs import BOM_UTF8
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar

from pydantic import ValidationError
from pydantic_core import from_json

from kb.errors import KbError
from kb.model.config import FORMAT
from kb.model.findings import Finding, Level, Place, Rule
from kb.model.records import RECORD_TYPES, Record, record_digest, signed_bytes
from kb.store import atomic
from kb.store.tree import Tree, WorkTree

LEDGER_FOLDER = "ledger"
MAX_BYTES = 64 << 20

DAMAGED_RECORD = Rule(
    "damaged-record",
    Level.STRUCTURAL,
    "A ledger record is cut, edited or malformed. It may have held a rejection or a failure, so nothing "
    "passes until it is restored.",
)

R = TypeVar("R", bound=Record)


@dataclass(frozen=True, slots=True)
class Entry(Generic[R]):
    record: R
    file: str
    digest: str
    signature: str = ""
    signed: bytes = b""
    """The bytes that the signature covers, when there is one."""


class Ledger:
    """The records that can be read, by type and card, oldest first."""

    def __init__(self) -> None:
        self._entries: dict[type[Record], dict[str, list[Entry[Any]]]] = defaultdict(dict)
        self.by_digest: dict[str, Entry[Any]] = {}
        self.damaged: set[str] = set()
        """The cards in whose folders a damaged record lies. The empty ID stands for an unknown card."""
        self.formerly: dict[str, list[str]] = {}
        """The old IDs of each renamed card. What was recorded under them is still that card's."""

    def add(self, entry: Entry[Any]) -> None:
        # A copy of a record is the same record, not a second opinion.
        if self.by_digest.setdefault(entry.digest, entry) is entry:
            entries = self._entries[type(entry.record)].setdefault(entry.record.card, [])
            insort(entries, entry, key=lambda each: each.record.date)

    def holds(self, entry: Entry[Any]) -> bool:
        """Whether this ledger has the same record, with the same signature."""
        return entry.digest in self.by_digest and self.by_digest[entry.digest].signature == entry.signature

    def of(self, kind: type[R], card: str) -> list[Entry[R]]:
        by_card = self._entries[kind]
        if card not in self.formerly:
            return by_card.get(card, [])
        entries = (entry for name in (*self.formerly[card], card) for entry in by_card.get(name, ()))
        return sorted(entries, key=lambda entry: entry.record.date)

    def every(self, kind: type[R]) -> list[Entry[R]]:
        return [entry for entries in self._entries[kind].values() for entry in entries]


def load_ledger(tree: Tree, findings: list[Finding]) -> Ledger:
    ledger = Ledger()
    for file in sorted(tree.walk(LEDGER_FOLDER)):
        if ".json" not in file.rpartition("/")[2] and tree.contains(file):
            continue
        try:
            if not tree.contains(file):
                raise ValueError("it is a link that leaves the knowledge base")
            ledger.add(parse_record(file, tree.read(file, MAX_BYTES + 1)))
        except (OSError, ValueError) as error:
            steps = file.split("/")
            card = steps[2] if len(steps) == 4 else ""
            ledger.damaged.add(card)
            at = re.search(r"at line (\d+) column (\d+)$", str(error.__cause__))
            place = Place(file, int(at[1]), max(1, int(at[2]))) if at else Place(file)
            hint = "restore the file from git; records are never edited"
            findings.append(
                DAMAGED_RECORD.at(place, f"the record can't be used: {error}", hint, card or None)
            )
    return ledger


def parse_record(file: str, raw: bytes) -> Entry[Any]:
    """Raises ValueError, with the cause, for anything but a whole record."""
    if len(raw) > MAX_BYTES:
        raise ValueError("it is over 64 MiB")
    try:
        # This parser stops at 200 levels, so nothing that reads a record later can run out of stack.
        stored = from_json(raw.removeprefix(BOM_UTF8), allow_inf_nan=False)
    except ValueError as error:
        deep = "recursion limit" in str(error)
        raise ValueError("it is nested over 200 deep" if deep else "it is cut or is not JSON") from error
    try:
        if stored["format"] != FORMAT:
            raise ValueError(f"it has format {stored['format']!r}, and this kb reads format {FORMAT}")
        payload = stored["record"]
        signed, signature = signed_bytes(payload), str(stored.get("signature", ""))
        if hashlib.sha256(signed).hexdigest() != stored["digest"]:
            raise ValueError("it no longer matches its digest")
        record = RECORD_TYPES[payload["type"]].model_validate(payload)
        return Entry(record, file, stored["digest"], signature, signed if signature else b"")
    except ValidationError as error:
        problem = error.errors()[0]
        raise ValueError(f"{'.'.join(map(str, problem['loc']))}: {problem['msg']}") from None
    except (KeyError, TypeError):
        raise ValueError("it is not a record that this kb knows") from None


def append(tree: WorkTree, ledger: Ledger, record: R, sign: Callable[[bytes], str] | None = None) -> Entry[R]:
    """Writes a new record. Its name comes from its digest, so two branches never pick the same one."""
    payload = record.model_dump(mode="json", exclude_defaults=True)
    digest = record_digest(payload)
    name = f"{record.date:%Y%m%dT%H%M%S}-{digest[:12]}.json"
    file = f"{LEDGER_FOLDER}/{payload['type']}s/{record.card}/{name}"
    stored = {"format": FORMAT, "record": payload, "digest": digest}
    if sign:
        stored["signature"] = sign(signed_bytes(payload))
    text = json.dumps(stored, indent=1, ensure_ascii=False) + "\n"
    try:
        entry = parse_record(file, text.encode())
    except ValueError as error:
        raise KbError(f"the record for {record.card} was not written, as {error}") from None
    atomic.write_text(Path(tree.root, file), text)
    ledger.add(entry)
    return entry
