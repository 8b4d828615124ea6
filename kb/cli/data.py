"""data."""

from dataclasses import asdict
from typing import Any

import click
from rich.cells import cell_len, set_cell_size

from kb.app.preview import Column, Preview, preview, preview_of_check
from kb.cli import output, results
from kb.cli.common import json_option, start_folder, work_tree
from kb.cli.selecting import advice_as_flags, selection_fields, selection_options

_MOST_LISTED = 8
_WIDEST_CELL = 24
_MOST_COLUMNS = 10


@click.command()
@click.argument("data", nargs=-1, required=True, metavar="PATTERN... | ID")
@selection_options
@click.option("--limit", type=click.IntRange(0), default=5, show_default=True, help="How many rows to print.")
@json_option
def data(data: tuple[str, ...], limit: int, as_json: bool, **options: Any) -> None:
    """Preview the rows of some files, or of the check ID. Nothing is written, and a sealed file is refused.

    \b
    kb data 'results/{method}/{task}.csv' --where step=1000000
    """
    tree = work_tree()
    fields = selection_fields(tree.root, data, options)
    if len(data) == 1 and data[0].startswith("VER-") and not (start_folder() / data[0]).exists():
        if fields.keys() != {"data"}:
            raise click.UsageError(
                "a check chooses its own rows. To try others, give its pattern in place of its ID"
            )
        found = preview_of_check(tree, data[0], limit)
    else:
        with advice_as_flags():
            found = preview(tree, fields, limit)
    if as_json:
        output.as_json({**asdict(found), "reading": found.reading.model_dump()})
    else:
        show_columns(found)
        _show_rows(found)


def show_columns(found: Preview) -> None:
    output.line(results.accounts(found.reading))
    for note in found.reading.notes:
        output.line(note)
    width = min(40, max(cell_len(column.name) for column in found.columns)) + 2
    for column in found.columns:
        output.line(
            "  ", (column.name + " " * max(2, width - cell_len(column.name)), "bold"), described(column)
        )


def described(column: Column) -> str:
    if column.span and column.distinct > _MOST_LISTED:
        text = f"{column.distinct:,} numbers from {column.values[0]} to {column.span[1]:.15g}"
    else:
        more = f" and {column.distinct - _MOST_LISTED:,} more" if column.distinct > _MOST_LISTED else ""
        text = ", ".join(map(_cut, column.values[:_MOST_LISTED])) + more
    return "; ".join(filter(None, (text, f"empty in {column.empty:,} rows" if column.empty else "")))


def _show_rows(found: Preview) -> None:
    names = [column.name for column in found.columns[:_MOST_COLUMNS]]
    lines = [list(map(_cut, names)), *([_cut(row[name]) for name in names] for row in found.rows)]
    widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]
    more = "  …" if found.columns[_MOST_COLUMNS:] else ""
    for index, cells in enumerate(lines if found.rows else ()):
        text = "  ".join(map(set_cell_size, cells, widths)).rstrip() + more
        output.line("" if index else "\n", (text, "" if index else "bold"))


def _cut(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= _WIDEST_CELL else f"{text[: _WIDEST_CELL - 1]}…"
