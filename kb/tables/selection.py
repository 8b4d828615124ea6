"""From a check's `data`, `rows`, `sql`, `where` and `last` to its rows."""

import re
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path

import numpy as np

from kb.model.selection import DataFile, Selection
from kb.store.standins import is_annexed
from kb.store.tree import WorkTree
from kb.tables import last, totals, where
from kb.tables.cells import Rows, some_files
from kb.tables.formats import Opener, file_at
from kb.tables.parts import Part, StoredPart
from kb.tables.scratch import Scratch
from kb.tables.table import Table
from kb.tables.tally import Tally
from kb.tables.union import Member, Union

_UNREAD = "can't be read, and `where` leaves it out"


def read_table(root: Path, path: str, where: Mapping[str, where.Wanted]) -> Table:
    """The rows of one file that `where` keeps."""
    return select(root, Selection.of_file(path, where))


def select(root: Path, selection: Selection) -> Table:
    """At least one row. Raises ValueError with the file, the row, the cause and the fix."""
    if not selection.files:
        raise ValueError("the check names no table. Add `data:` with its path")
    tree, scratch = WorkTree(root), Scratch()
    members = _open(tree, selection, scratch)
    parts = list({member.part.path: member.part for member in members}.values())
    _note_empty_files(selection.files, members)
    if selection.sql:
        # DuckDB takes a while to import, and only Parquet and `sql` need it.
        from kb.tables import sql

        tally = Tally(parts, sum(part.count for part in parts), {part.path: part.count for part in parts})
        union = sql.run(selection, members, tally, scratch, partial(_refuse_twice, tree))
        rows = where.keep(union, selection.where, tally)
    else:
        union = Union(members)
        tally = Tally(parts, union.count)
        rows = where.keep(union, selection.where, tally)
        _refuse_twice(tree, union, rows)
        for found in totals.find(union, rows, partial(_is_expected, selection), tally):
            raise ValueError(f"{found.finding}. {found.advice}")
        _note_unused_files(selection, union, rows, tally)
        # Counted before `last`, because a log that was cut short has as many last rows.
        for part, count in zip(union.parts, _counts(union, rows), strict=True):
            tally.rows_by_file[part.path] = tally.rows_by_file.get(part.path, 0) + count
    if selection.last:
        rows = last.keep(union, rows, selection.last, tally)
    return Table(union, rows, tally)


def _is_expected(selection: Selection, column: str, label: str) -> bool:
    """Whether the card asks for a label that looks like a total's, or the method knows it for one."""
    known = selection.summaries.get(column.casefold())
    return where.asks_for(selection.where, column, label) or bool(known and re.fullmatch(known, label))


def _open(tree: WorkTree, selection: Selection, scratch: Scratch) -> list[Member]:
    opener = Opener(tree, [file.path for file in selection.files], selection.rows, scratch)
    members = []
    for file in selection.files:
        part: Part
        try:
            part = opener.open(file.path)
        except ValueError:
            # The log of a crashed run must not stop a check that leaves it out.
            if selection.sql or not where.rules_out(selection.where, file.labels):
                raise
            file_at(tree, file.path)
            part = StoredPart(file.path, scratch)
            part.notes.append(_UNREAD)
        members.append(Member(part, file.labels))
    opener.finish()
    return members


def _note_empty_files(files: Sequence[DataFile], members: Sequence[Member]) -> None:
    """Raises if all the files of an entry are empty."""
    filled = {file.entry for file, member in zip(files, members, strict=True) if member.part.count}
    for file, (part, _) in zip(files, members, strict=True):
        if file.entry not in filled:
            raise ValueError(f"{file.path} has no rows. Export it again, with a header and at least one row")
        if not part.count and _UNREAD not in part.notes:
            part.notes.append("no rows")


def _counts(union: Union, rows: Rows) -> list[int]:
    return list(np.diff(np.searchsorted(rows, union.starts)).tolist())


def _refuse_twice(tree: WorkTree, union: Union, rows: Rows) -> None:
    """Two entries may match one file, and a link such as `latest` may lead to one."""
    seen: dict[str, str] = {}
    for part, count in zip(union.parts, _counts(union, rows), strict=True):
        # git-annex keeps equal files in one place.
        if not count or is_annexed(target := tree.from_top(part.path)):
            target = part.path
        if count and target in seen:
            twice = "is matched twice" if seen[target] == part.path else f"is the same file as {seen[target]}"
            raise ValueError(f"{part.path} {twice}, so its rows would count twice. Narrow `data` or `where`")
        if count:
            seen[target] = part.path


def _note_unused_files(selection: Selection, union: Union, rows: Rows, tally: Tally) -> None:
    """A run that never reached the step in `where` would otherwise go missing unseen."""
    unused = [
        file.path
        for file, part, count in zip(selection.files, union.parts, _counts(union, rows), strict=True)
        if part.count and not count and not where.rules_out(selection.where, file.labels)
    ]
    if unused:
        tally.note(f"`where` keeps no row of {some_files(unused)}")
