"""The rows that a run used, as one CSV file that can be committed in place of the raw logs.

Each row takes one line, whatever git does to line ends: a cell's line breaks and backslashes are escaped.
Where a part lacks some of the columns, or has them in another order, a row `PART columns` numbers its own.
"""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import chain, repeat
from pathlib import Path

import numpy as np

from kb.store.tree import WorkTree
from kb.tables.formats import file_at
from kb.tables.parts import StoredPart
from kb.tables.scratch import Scratch
from kb.tables.table import Table
from kb.tables.tally import Tally
from kb.tables.union import Member, Union

PART_COLUMN = "kb_rows"
"""The first column. It says whether a row is the `check`'s or the `control`'s."""

_ESCAPES = str.maketrans({"\\": r"\\", "\n": r"\n", "\r": r"\r"})
_ESCAPED = {"\\": "\\", "n": "\n", "r": "\r"}
_CHUNK = 2000


def text_of(tables: Mapping[str, Table]) -> str:
    """`tables` are by part. Only the columns that were used are written, so call it after the method."""
    parts = {part: _by_name(*tables[part].used_columns()) for part in sorted(tables)}
    header = list(dict.fromkeys(chain.from_iterable(parts.values())))
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow([PART_COLUMN, *(name.translate(_ESCAPES) for name, _ in header)])
    for part, columns in parts.items():
        if list(columns) != header:
            turns = {key: turn for turn, key in enumerate(columns, 1)}
            writer.writerow([f"{part} columns", *(turns.get(key, "") for key in header)])
        cells = (_escaped(columns[key]) if key in columns else repeat("") for key in header)
        writer.writerows(zip(repeat(part, len(tables[part])), *cells, strict=False))
    return text.getvalue()


def _by_name(names: list[str], columns: list[list[str]]) -> dict[tuple[str, int], list[str]]:
    """Several columns may have no name."""
    seen: Counter[str] = Counter()
    found = {}
    for name, cells in zip(names, columns, strict=True):
        found[name, seen[name]] = cells
        seen[name] += 1
    return found


def _escaped(cells: list[str]) -> list[str]:
    return [cell.translate(_ESCAPES) for cell in cells] if re.search(r"[\\\n\r]", "".join(cells)) else cells


def _unescaped(cell: str) -> str:
    return re.sub(r"\\([\\nr])", lambda match: _ESCAPED[match[1]], cell) if "\\" in cell else cell


def read(root: Path, path: str, part: str) -> Table:
    """The rows of one part as they were written. Nothing is chosen or guessed again."""
    stored = StoredPart(path, Scratch())
    try:
        with file_at(WorkTree(root), path).open(encoding="utf-8-sig") as stream:
            _fill(stored, stream, part)
    except (csv.Error, UnicodeError, _Damaged):
        raise ValueError(
            f"{path} isn't a snapshot as kb wrote it. Restore it from git, or run the check where its raw "
            "files are"
        ) from None
    if not stored.count:
        raise ValueError(f"{path} has no rows of the {part}. Run the check where its raw files are")
    tally = Tally([stored], stored.count, {path: stored.count})
    return Table(Union([Member(stored)]), np.arange(stored.count), tally)


class _Damaged(Exception):
    pass


def _fill(stored: StoredPart, lines: Iterator[str], part: str) -> None:
    csv.field_size_limit(2**31 - 1)
    reader = csv.reader(lines, strict=True)
    header = next(reader, [])
    if header[:1] != [PART_COLUMN]:
        raise _Damaged
    own = list(range(1, len(header)))
    rows: list[list[str]] = []
    numbers: list[int] = []

    def flush() -> None:
        stored.append(enumerate([_unescaped(row[at]) for row in rows] for at in own), numbers)
        rows.clear()
        numbers.clear()

    for row in filter(None, reader):
        if len(row) != len(header):
            raise _Damaged
        if row[0] == f"{part} columns":
            if stored.count or rows or not re.fullmatch(r"[0-9]*", "".join(row[1:])):
                raise _Damaged
            own = [at for _, at in sorted((int(turn), at) for at, turn in enumerate(row) if at and turn)]
        elif row[0] == part:
            rows.append(row)
            numbers.append(reader.line_num)
            if len(rows) == _CHUNK:
                flush()
    if rows:
        flush()
    for at in own:
        stored.add_column(_unescaped(header[at]))
