"""Reading a column of results, and saying how to exclude in the card what can't be used."""

import json
import re
from collections.abc import Iterable, Sequence

import numpy as np

from kb.methods.intervals import Codes, Floats
from kb.tables import Table

_MOST_NAMED = 5


def numbers(table: Table, column: str) -> Floats:
    """`true` and `false` count as 1 and 0."""
    if (empty := table.empty(column)).any():
        others = f" (and in {empty.sum() - 1:,} more rows)" if empty.sum() > 1 else ""
        raise ValueError(
            f"{table.place(int(empty.argmax()))}: {column} is empty{others}. "
            f"To leave such rows out, add {where_filled(column)}"
        )
    try:
        return table.numbers(column)
    except ValueError as error:
        try:
            return table.flags(column).astype(np.float64)
        except ValueError:
            raise error from None


def differing(table: Table, groups: Codes, but: Iterable[str]) -> list[str]:
    """The first few columns whose cells differ within some group of rows."""
    _, first, own = np.unique(groups, return_index=True, return_inverse=True)
    skipped, names = {name.casefold() for name in but}, list[str]()
    for name in table.columns:
        if name.casefold() not in skipped and len(names) < _MOST_NAMED:
            cells = np.array(table.cells(name), object)
            if (cells != cells[first][own]).any():
                names.append(name)
    return names


def flow(text: str) -> str:
    """As it must be typed between braces in YAML."""
    return text if re.fullmatch(r"\w([\w./ -]*\w)?", text) else json.dumps(text, ensure_ascii=False)


def where_filled(column: str) -> str:
    return f"`where: {{{flow(column)}: {{empty: false}}}}`"


def where_not(column: str, labels: Sequence[str]) -> str:
    listed = ", ".join(map(flow, labels[:20]))
    return f"`where: {{{flow(column)}: {{not: [{listed}{', …' if len(labels) > 20 else ''}]}}}}`"


def labelled(columns: Sequence[str], labels: Sequence[str]) -> str:
    """Such as `task dog-run, seed 2`."""
    return ", ".join(f"{column} {label}" for column, label in zip(columns, labels, strict=True))
