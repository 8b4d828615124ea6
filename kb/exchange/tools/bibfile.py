"""The entries of a .bib file, with `@string` names and `#` resolved."""

import logging
import re
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from bibtexparser import model
from bibtexparser.entrypoint import parse_string

from kb.errors import KbError
from kb.exchange.plan import Plan
from kb.exchange.text import read_text
from kb.exchange.tools.bibcomments import without_comments
from kb.store.yamlread import MAX_BYTES as CARD_BYTES

MAX_BYTES = 32 << 20

_ENTRY_BYTES = CARD_BYTES * 3 // 4
_STRAY = re.compile(r"[ \t]*(@(?!comment)\w+)", re.IGNORECASE)
_MORE_FIELDS = re.compile(r",\s*[\w-]+\s*=")
_MARKS = re.compile(r'\\.|[{}"#]')

# Its faults are reported here, with the file's name.
logging.getLogger("bibtexparser").addHandler(logging.NullHandler())


class Entry(NamedTuple):
    key: str
    type: str
    fields: dict[str, str]
    """LaTeX, by names in lower case."""
    line: int = 0


def entries(plan: Plan, path: Path) -> list[Entry]:
    """The entries that can be read, of which several may have one key. The plan gets the others' faults.

    Raises KbError if there is none.
    """
    text, commented_out = without_comments(read_text(path, MAX_BYTES))
    for number in commented_out:
        plan.leave_out("item", f"line {number}", "it is commented out")
    strings: dict[str, str] = {}
    found: list[Entry] = []
    for block, following in pairwise([*parse_string(text, parse_stack=[]).blocks, None]):
        assert block
        number = (block.start_line or 0) + 1
        # A repeated key or field leaves a block that can be read.
        while isinstance(block, model.ParsingFailedBlock) and block.ignore_error_block:
            block = block.ignore_error_block
        try:
            if isinstance(block, model.ParsingFailedBlock):
                raise ValueError("the entry is cut off, or lacks a brace, a quote, a comma or an =")
            if isinstance(block, model.ImplicitComment):
                for offset, line in enumerate(block.comment.split("\n")):
                    if stray := _STRAY.match(line):
                        plan.reject(f"{path.name}:{number + offset}", f"expected {{ after {stray[1]}")
            elif isinstance(block, model.String):
                strings[block.key.lower()] = _value(block.value, strings)
            elif isinstance(block, model.Preamble):
                plan.leave_out("item", f"line {number}", "a @preamble is not a source")
            elif isinstance(block, model.Entry):
                if isinstance(following, model.ImplicitComment) and _MORE_FIELDS.match(following.comment):
                    raise ValueError("a } too many ends the entry before its last fields")
                found.append(_entry(block, strings, number))
        except ValueError as error:
            plan.reject(f"{path.name}:{number}", str(error))
    if not found:
        raise KbError("\n  ".join([f"{path} holds no BibTeX entry that can be read", *plan.faults]))
    return found


def _entry(block: model.Entry, strings: dict[str, str], line: int) -> Entry:
    if not block.key.strip():
        raise ValueError("the entry has no key")
    fields: dict[str, str] = {}
    for field in block.fields:
        name = field.key.strip().lower()
        while name in fields:
            name += "+"
        fields[name] = " ".join(_value(field.value, strings).split())
    if sum(len(f"{name}{value}".encode()) for name, value in fields.items()) > _ENTRY_BYTES:
        raise ValueError(f"the entry is over {_ENTRY_BYTES >> 10} KiB, which a card can't hold")
    return Entry(" ".join(block.key.split()), block.entry_type.lower(), fields, line)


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
    after = raw[closed or end : end].strip()
    if after or ("=" in piece and not piece.startswith(("{", '"'))):
        raise ValueError(f"a comma is missing in `{' '.join(raw.split())[:60]}`")
    return piece
