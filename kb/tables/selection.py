"""From a check's `data` and `where` to its rows."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np

from kb.model.selection import Selection
from kb.store.tree import WorkTree
from kb.tables.cells import Cells, Rows, listed, shown, spelling
from kb.tables.formats import load
from kb.tables.table import Table
from kb.tables.tally import Tally
from kb.tables.totals import refuse_totals


def read_table(root: Path, path: str, where: Mapping[str, str]) -> Table:
    """The rows of the file whose cells equal the texts in `where`. There is at least one.

    Raises ValueError with the file, the row, the cause and the fix.
    """
    if not path:
        raise ValueError("the check names no table. Add `data:` with its path")
    tree = WorkTree(root)
    if not tree.in_repository(path):
        raise ValueError(f"{path} is outside the knowledge base and its git repository. Copy the table in")
    if stand_in := tree.stand_in(path):
        raise ValueError(f"{path} is {stand_in.what}, not the table: {stand_in.fix}")
    if not (root / path).is_file():
        raise ValueError(f"{path} isn't a file. Give the table's path from the folder that holds kb.yaml")
    cells = load(root / path, path)
    rows = _select(cells, where)
    refuse_totals(cells, rows, {cells.column(name) for name in where})
    tally = Tally(1, len(cells.rows))
    tally.leave_out("where", len(cells.rows) - len(rows))
    return Table(cells, rows, tally)


def _select(cells: Cells, where: Mapping[str, str]) -> Rows:
    # First every row that may have been meant, so that doubts about other rows stop nothing.
    rows = cells.rows
    columns = [(name, wanted.strip(), cells.texts(cells.column(name))) for name, wanted in where.items()]
    for name, wanted, texts in columns:
        present = texts[rows].tolist()
        key = spelling(wanted)
        alike = {text for text in set(present) if spelling(text) == key}
        if not alike:
            among = "" if len(rows) == len(cells.rows) else " among those that the rest of `where` keeps"
            raise ValueError(
                f"{cells.path}: no row has {name} = {shown(wanted)}{among}. "
                f"Change `where` to a value that is present: {listed(present)}"
            )
        rows = rows[np.array([not text or text in alike for text in present])]
    for name, wanted, texts in columns:
        if len(doubtful := rows[texts[rows] != wanted]):
            place, text = cells.place(doubtful[0]), texts[doubtful[0]]
            if not text:
                raise ValueError(
                    f"{place}: {name} is empty, so `where` can't tell whether the row belongs. "
                    "Fill in the cell, or delete the row if it is a total"
                )
            raise ValueError(
                f"{place}: {name} is {shown(text)}, which differs from {shown(wanted)} only in spelling. "
                "Spell it one way in the table and in `where`"
            )
    return rows


def select(root: Path, selection: Selection) -> Table:
    if len(selection.files) > 1 or selection.sql or selection.last or selection.rows:
        raise NotImplementedError
    path = selection.files[0].path if selection.files else ""
    return read_table(root, path, {name: str(value) for name, value in selection.where.items()})
