"""The ledger: one JSON file a record, at ledger/<type>s/<card>/<date>-<digest>.json."""

import hashlib
import json
import re
from bisect import insort
from codecs import BOM_UTF8
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from pydantic import ValidationError
from pydantic_core import from_json

from kb.errors import KbError
from kb.model.config import FORMAT
from kb.model.findings import Finding, Level, Place, Rule
from kb.model.records import RECORD_TYPES, Entry, R, Record, record_digest, signed_bytes
from kb.store import atomic
from kb.store.gaps import Listing
from kb.store.standins import stand_in_of
from kb.store.tree import Tree, WorkTree, is_hidden

LEDGER_FOLDER = "ledger"
MAX_BYTES = 64 << 20

DAMAGED_RECORD = Rule(
    "damaged-record",
    Level.STRUCTURAL,
    "A ledger record is cut, edited or malformed. It may have held a rejection or a failure, so nothing "
    "passes until it is restored.",
)


class Ledger:
    """The records that can be read, by type and card, oldest first. It never changes."""

    def __init__(self, entries: Iterable[Entry[Any]] = (), damaged: Iterable[str] = ()) -> None:
        self.damaged = frozenset(damaged)
        """The cards in whose folders a damaged record lies. The empty ID stands for an unknown card."""
        self._by_digest: dict[str, Entry[Any]] = {}
        self._by_card: dict[type[Record], dict[str, list[Entry[Any]]]] = {
            t: {} for t in RECORD_TYPES.values()
        }
        for entry in entries:
            # A copy of a record is the same record, not a second opinion.
            if entry.digest not in self._by_digest:
                self._by_digest[entry.digest] = entry
                own = self._by_card[type(entry.record)].setdefault(entry.record.card, [])
                insort(own, entry, key=lambda each: each.record.date)

    def __iter__(self) -> Iterator[Entry[Any]]:
        return iter(self._by_digest.values())

    def with_entries(self, entries: Iterable[Entry[Any]]) -> "Ledger":
        return Ledger([*self, *entries], self.damaged)

    def get(self, digest: str) -> Entry[Any] | None:
        return self._by_digest.get(digest)

    def holds(self, entry: Entry[Any]) -> bool:
        """Whether this ledger has the same record, with the same signature."""
        own = self.get(entry.digest)
        return own is not None and own.signature == entry.signature

    def is_damaged(self, card: str) -> bool:
        return card in self.damaged or "" in self.damaged

    def of(self, kind: type[R], card: str) -> Sequence[Entry[R]]:
        return self._by_card[kind].get(card, ())

    def every(self, kind: type[R]) -> list[Entry[R]]:
        return [entry for entries in self._by_card[kind].values() for entry in entries]


def load_ledger(tree: Tree, findings: list[Finding], listing: Listing | None = None) -> Ledger:
    """A whole record counts under any name. The listing's gaps are the caller's to report."""
    files, gaps = listing or tree.listing(LEDGER_FOLDER)
    entries, damaged = [], {""} if gaps else set()
    others = [file for file in files if not _is_named_as_record(file)]
    # Of a record and its backup, the first is the one that findings name.
    for file in (*filter(_is_named_as_record, files), *others):
        try:
            entries.append(parse_record(file, tree.read(file, MAX_BYTES + 1)))
        except (OSError, ValueError) as error:
            if isinstance(error, ValueError | FileNotFoundError) and not _is_named_as_record(file):
                continue
            steps = file.split("/")
            card = steps[2] if len(steps) == 4 else ""
            damaged.add(card)
            at = re.search(r"at line (\d+) column (\d+)$", str(error.__cause__))
            place = Place(file, int(at[1]), max(1, int(at[2]))) if at else Place(file)
            hint = "restore the file from git; records are never edited"
            findings.append(
                DAMAGED_RECORD.at(place, f"the record can't be used: {error}", hint, card or None)
            )
    return Ledger(entries, damaged)


def _is_named_as_record(file: str) -> bool:
    return ".json" in file.rpartition("/")[2] and not is_hidden(file)


def parse_record(file: str, raw: bytes) -> Entry[Any]:
    """Raises ValueError, with the cause, for anything but a whole record."""
    if len(raw) > MAX_BYTES:
        raise ValueError("it is over 64 MiB")
    try:
        # This parser stops at 200 levels, so nothing that reads a record later can run out of stack.
        stored = from_json(raw.removeprefix(BOM_UTF8), allow_inf_nan=False)
    except ValueError as error:
        if stand_in := stand_in_of(raw):
            raise ValueError(f"it is {stand_in.what}; {stand_in.fix}") from None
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


def append(tree: WorkTree, record: R, sign: Callable[[bytes], str] | None = None) -> Entry[R]:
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
    return entry
