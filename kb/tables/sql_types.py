"""Giving DuckDB a table whose columns have types, so that arithmetic needs no casts."""

import csv
import re
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import duckdb

from kb.tables.cells import NUMBER, may_be_two_labels, number, shown
from kb.tables.scratch import Scratch
from kb.tables.streams import MAX_ROW_BYTES
from kb.tables.union import Union

_WHOLE = re.compile(r"[+-]?[0-9]{1,18}")
_ID = re.compile(r"[+-]?(0[0-9]+|[0-9]{19,})")
"""As a number, it would lose its leading zeros or its last digits."""


class Typed(NamedTuple):
    kind: str
    has_gaps: bool
    obstacle: str = ""
    """The cell that makes text of a column of numbers."""
    merged: tuple[str, ...] = ()
    """Two cells that become one number, and may have been two labels."""


def type_of(union: Union, key: str) -> Typed:
    cells = dict.fromkeys(chain.from_iterable(union.chunks(key)))
    has_gaps = cells.pop("", False) is None
    if cells and all(cell.lower() in ("true", "false") for cell in cells):
        return Typed("BOOLEAN", has_gaps)
    obstacle = next((cell for cell in cells if number(cell) is None or _ID.fullmatch(cell)), None)
    if obstacle is not None:
        return Typed("VARCHAR", has_gaps, obstacle if any(map(NUMBER.fullmatch, cells)) else "")
    if all(map(_WHOLE.fullmatch, cells)):
        return Typed("BIGINT", has_gaps)
    padded = (cell for cell in cells if cell.endswith("0") and "." in cell and cell.rstrip("0") in cells)
    merged = next(
        ((cell.rstrip("0"), cell) for cell in padded if may_be_two_labels(cell.rstrip("0"), cell)), ()
    )
    return Typed("DOUBLE", has_gaps, merged=merged)


def quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def create(
    database: duckdb.DuckDBPyConnection,
    name: str,
    union: Union,
    types: dict[str, Typed],
    kept: Sequence[bool],
    scratch: Scratch,
) -> None:
    file = scratch.new_file()
    cells = [chain.from_iterable(union.chunks(key)) for key in types]
    with file.open("w", encoding="utf-8", newline="") as stream:
        rows = (row for row in zip(kept, *cells, strict=True) if row[0])
        csv.writer(stream, lineterminator="\r\n").writerows(rows)
    stored = {"kept": "BOOLEAN"} | {f"c{n}": typed.kind for n, typed in enumerate(types.values())}
    # DuckDB can't take the mean of true and false in every version.
    columns = [
        (f"CASE WHEN c{n} THEN 1 WHEN NOT c{n} THEN 0 END" if typed.kind == "BOOLEAN" else f"c{n}")
        + f" AS {quoted(union.names[key])}"
        for n, (key, typed) in enumerate(types.items())
    ]
    database.execute(
        f"""CREATE TABLE {quoted(name)} AS SELECT {", ".join(columns) or "kept"} FROM read_csv(?, columns = ?,
        auto_detect = false, header = false, delim = ',', quote = '"', escape = '"', comment = '',
        new_line = '\\r\\n', parallel = false, hive_partitioning = false, max_line_size = {MAX_ROW_BYTES},
        buffer_size = {2 * MAX_ROW_BYTES})""",
        [str(file), stored],
    )
    file.unlink()


def why_text(union: Union, key: str, typed: Typed) -> str:
    labels = union.labels(key)
    row = int((labels.codes == labels.texts.index(typed.obstacle)).argmax())
    name = union.names[key]
    return (
        f"{name} is text, because of {shown(typed.obstacle)} in {union.place(row)}. "
        f"`try_cast({quoted(name)} AS DOUBLE)` gives its numbers"
    )
