"""Looking at the rows that a check would read, without running it."""

from collections import Counter
from dataclasses import dataclass
from functools import partial
from typing import Any

from pydantic import ValidationError

from kb.checks.plans import selection_of
from kb.errors import KbError, Refusal
from kb.library import Library
from kb.model.cards import Check
from kb.model.partial import partial as with_nothing_required
from kb.model.records import Reading
from kb.store import patterns
from kb.store.tree import WorkTree

MOST_VALUES = 200


@dataclass(frozen=True)
class Column:
    name: str
    empty: int
    distinct: int
    values: list[str]
    """The first MOST_VALUES distinct ones, in order."""
    span: tuple[float, float] | None
    """The least and the greatest, when every filled cell is a number."""


@dataclass(frozen=True)
class Preview:
    files: list[str]
    reading: Reading
    columns: list[Column]
    rows: list[dict[str, str]]
    """The first few."""


def preview_of_check(tree: WorkTree, card: str, limit: int) -> Preview:
    library = Library.sound(tree)
    check = library.graph.find(card).item
    if not isinstance(check, Check):
        raise KbError(f"{card} is not a check. Give a check's ID, or the path or pattern of its data")
    return _preview(tree, library, check, limit)


def preview(tree: WorkTree, fields: dict[str, Any], limit: int) -> Preview:
    """`fields` are those of a check that choose its rows."""
    try:
        check = with_nothing_required(Check).model_validate(
            {"id": "VER-preview", "title": "Preview", **fields}
        )
    except ValidationError as error:
        problem = error.errors()[0]
        place = ".".join(str(step) for step in problem["loc"] if "[" not in str(step))
        raise KbError(f"{place}: {problem['msg'].removeprefix('Value error, ')}") from None
    # A damaged record might be a seal.
    return _preview(tree, Library.sound(tree), check, limit)


def _preview(tree: WorkTree, library: Library, check: Check, limit: int) -> Preview:
    from kb.tables import select, snapshots

    selection = selection_of(check, check.data, check.where, partial(patterns.matches, tree))
    plan = library.plans.of(check.id) if library.graph.cards.get(check.id) else None
    files = list(dict.fromkeys(file.path for file in selection.files))
    borrowed = plan.borrowed if plan else {}
    if sealed := library.freezes.seals_on(library.binder.files(files) | dict(borrowed)):
        path, protocol = sealed[0]
        raise Refusal(f"{path} is sealed by {protocol} until `kb unseal {protocol}`")
    try:
        table = (
            snapshots.read(tree.root, check.snapshot, "check") if borrowed else select(tree.root, selection)
        )
        cells = {name: table.cells(name) for name in table.small_columns}
    except ValueError as error:
        raise KbError(str(error)) from None
    rows = [
        {name: column[index] for name, column in cells.items()} for index in range(min(limit, len(table)))
    ]
    columns = [_column(name, column) for name, column in cells.items()]
    if borrowed:
        table.note(f"the raw files are absent, so these rows are from the snapshot {check.snapshot}")
    return Preview([check.snapshot] if borrowed else files, table.reading, columns, rows)


def _column(name: str, cells: list[str]) -> Column:
    counts = Counter(cells)
    empty = counts.pop("", 0)
    try:
        values = sorted(counts, key=float)
        span = (float(values[0]), float(values[-1])) if values else None
    except ValueError:
        values, span = sorted(counts), None
    finite = span if span and all(abs(end) < float("inf") for end in span) else None
    return Column(name, empty, len(values), values[:MOST_VALUES], finite)
