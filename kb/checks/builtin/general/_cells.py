"""Reading a column of results, and finding what tells rows apart."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from kb.methods.intervals import Codes, Floats
from kb.tables import Table

_MOST_NAMED = 5


def numbers(table: Table, column: str) -> Floats:
    """`true` and `false` count as 1 and 0."""
    try:
        return table.numbers(column)
    except ValueError:
        if {"true", "false"}.isdisjoint(cell.lower() for cell in set(table.cells(column))):
            raise
    return table.flags(column).astype(np.float64)


def in_files_without(table: Table, column: str) -> NDArray[np.bool_]:
    """Which rows come from a file that has no such column at all."""
    union = table._union
    key = union.column(column)
    has = [key in part.keys or key in path for part, path in zip(union.parts, union.path_labels, strict=True)]
    return ~np.array(has)[union.owners(table._rows)]


def differing(table: Table, groups: Codes, but: Iterable[str]) -> list[str]:
    """The first few columns whose cells differ within some group of rows. Columns of images aren't read."""
    _, first, own = np.unique(groups, return_index=True, return_inverse=True)
    skipped, names = {name.casefold() for name in but}, list[str]()
    for name in filter(None, map(table._union.names.get, table._union.light)):
        if name.casefold() not in skipped and len(names) < _MOST_NAMED:
            cells = np.array(table.cells(name), object)
            if (cells != cells[first][own]).any():
                names.append(name)
    return names


def labelled(columns: Sequence[str], labels: Sequence[str]) -> str:
    """Such as `task dog-run, seed 2`."""
    return ", ".join(f"{column} {label}" for column, label in zip(columns, labels, strict=True))
