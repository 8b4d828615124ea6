"""Reading a column of results, and finding what tells rows apart."""

from collections.abc import Iterable, Sequence

import numpy as np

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


def differing(table: Table, groups: Codes, but: Iterable[str]) -> list[str]:
    """The first few columns whose cells differ within some group of rows. Columns of images aren't read."""
    _, first, own = np.unique(groups, return_index=True, return_inverse=True)
    skipped, names = {name.casefold() for name in but}, list[str]()
    for name in table.small_columns:
        if name.casefold() not in skipped and len(names) < _MOST_NAMED:
            cells = np.array(table.cells(name), object)
            if (cells != cells[first][own]).any():
                names.append(name)
    return names


def labelled(columns: Sequence[str], labels: Sequence[str]) -> str:
    """Such as `task dog-run, seed 2`."""
    return ", ".join(f"{column} {label}" for column, label in zip(columns, labels, strict=True))
