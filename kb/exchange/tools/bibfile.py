"""The entries of a .bib file, with `@string` names and `#` resolved."""

import logging
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from bibtexparser import model
from bibtexparser.entrypoint import parse_string

from kb.errors import KbError
from kb.exchange.plan import Plan
from kb.exchange.text import read_text
from kb.store.yamlread import MAX_BYTES as CARD_BYTES

MAX_BYTES = 32 << 20

_MARKS = re.compile(r'\\.|[{}"#]')

# Its faults are reported here, with the file's name.
logging.getLogger("bibtexparser").addHandler(logging.NullHandler())


class Entry(NamedTuple):
    key: str
    type: str
    fields: dict[str, str]
    """LaTeX, by names in lower case."""


def entries(plan: Plan, path: Path) -> list[Entry]:
    """Raises KbError, with the line of each, if any entry is malformed."""
    text = read_text(path, MAX_BYTES)
    lines = text.split("\n")
    strings: dict[str, str] = {}
    found: dict[str, Entry] = {}
    faults: list[str] = []
    for block in parse_string(text, parse_stack=[]).blocks:
        number = (block.start_line or 0) + 1
        if isinstance(block, model.ImplicitComment):
            if stray := re.search(r"^[ \t]*@\w+", block.comment, re.MULTILINE):
                number += block.comment.count("\n", 0, stray.start())
                faults.append(f"{path}:{number}: expected {{ after {stray[0].strip()}")
            continue
        if lines[number - 1].lstrip().startswith("%"):
            plan.leave_out("item", f"line {number}", "it is commented out")
            continue
        # A repeated key or field leaves a block that can be read.
        while isinstance(block, model.ParsingFailedBlock) and block.ignore_error_block:
            block = block.ignore_error_block
        try:
            if isinstance(block, model.ParsingFailedBlock):
                raise ValueError("the entry is cut off, or lacks a brace, a quote, a comma or an =")
            if isinstance(block, model.String):
                strings[block.key.lower()] = _value(block.value, strings)
            elif isinstance(block, model.Preamble):
                plan.leave_out("item", f"line {number}", "a @preamble is not a source")
            elif isinstance(block, model.Entry):
                entry = _entry(block, strings)
                if (first := found.setdefault(entry.key, entry)) != entry:
                    raise ValueError(f"an earlier, different entry has the key {entry.key}")
                if first is not entry:
                    plan.leave_out("item", f"{entry.key} on line {number}", "it repeats an earlier entry")
        except ValueError as error:
            faults.append(f"{path}:{number}: {error}")
    if faults:
        raise KbError("\n  ".join(["nothing was imported. Mend these entries:", *faults]))
    if not found:
        raise KbError(f"{path} holds no BibTeX entry")
    return list(found.values())


def _entry(block: model.Entry, strings: dict[str, str]) -> Entry:
    if not block.key.strip():
        raise ValueError("the entry has no key")
    fields: dict[str, str] = {}
    for field in block.fields:
        name = re.sub(r"^(?:\s*%.*\n)+", "", field.key).strip().lower()
        while name in fields:
            name += "+"
        fields[name] = " ".join(_value(field.value, strings).split())
    return Entry(" ".join(block.key.split()), block.entry_type.lower(), fields)


def _value(raw: str, strings: dict[str, str]) -> str:
    """bibtexparser resolves a name that stands alone, but not one that `#` joins to more."""
    pieces, size = [], 0
    for piece in _pieces(raw):
        # A name that no @string defines, such as a month, stands for itself.
        pieces.append(piece[1:-1] if piece.startswith(("{", '"')) else strings.get(piece.lower(), piece))
        if (size := size + len(pieces[-1])) > CARD_BYTES:
            raise ValueError("a value is over 1 MiB")
    return "".join(pieces)


def _pieces(raw: str) -> Iterator[str]:
    depth, quoted, start = 0, False, 0
    closed: int | None = None
    for mark in _MARKS.finditer(raw):
        depth += {"{": 1, "}": -1}.get(mark[0], 0)
        quoted ^= mark[0] == '"' and not depth
        if depth or quoted:
            continue
        if mark[0] == "#":
            yield _piece(raw, start, closed, mark.start())
            start, closed = mark.end(), None
        elif closed is None:
            closed = mark.end()
    yield _piece(raw, start, closed, len(raw))


def _piece(raw: str, start: int, closed: int | None, end: int) -> str:
    piece = raw[start : closed or end].strip()
    after = re.sub("%.*", "", raw[closed or end : end]).strip()
    if after or ("=" in piece and not piece.startswith(("{", '"'))):
        raise ValueError(f"a comma is missing in `{' '.join(raw.split())[:60]}`")
    return piece
