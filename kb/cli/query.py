"""query."""

import sys
from contextlib import suppress
from datetime import date, datetime
from typing import Any, cast

import click

from kb.cli import output
from kb.cli.common import finish, json_option, work_tree
from kb.library import Library
from kb.query import Answer, ask, cell_text, tables_of

_WIDEST_PADDING = 60
_DATES = {"DATE": date, "TIMESTAMP": datetime}


@click.command()
@click.argument("sql", required=False)
@json_option
@click.option("--csv", "as_csv", is_flag=True, help="Print CSV, for a spreadsheet.")
@click.option("--tables", is_flag=True, help="List the tables, their columns and the named queries.")
def query(sql: str | None, as_json: bool, as_csv: bool, tables: bool) -> None:
    """Run one SELECT, in DuckDB's SQL, on the cards, links and ledger.

    SQL may also be the name of a query in kb.yaml, or - for standard input.

    \b
    kb query "SELECT id, title FROM cards WHERE status = 'stale'"
    """
    if as_json and as_csv:
        raise click.UsageError("give --json or --csv, not both")
    if tables == (sql is not None):
        raise click.UsageError("give either a query or --tables, which lists what a query can read")
    if sql == "-":
        sql = sys.stdin.buffer.read().decode(errors="replace")
    library = Library(work_tree())
    answer = _columns(library) if sql is None else ask(library, sql)
    if as_json:
        output.as_json({"rows": answer.as_json()})
    elif as_csv:
        _as_csv(answer)
    elif tables:
        _show_tables(library)
    else:
        _show(answer)
    finish(library)


def _columns(library: Library) -> Answer:
    rows = [[name, *column] for name, table in tables_of(library).items() for column in table.types.items()]
    return Answer(dict.fromkeys(("table", "column", "type"), "VARCHAR"), rows)


def _show_tables(library: Library) -> None:
    for name, table in tables_of(library).items():
        output.line((name, "bold"), f"  {table.about}")
        for column, column_type in table.types.items():
            output.line(f"  {column:16} ", (column_type, "dim"))
    if library.config.queries:
        output.line("Named queries:")
    for name, named in library.config.queries.items():
        output.line("  ", (name, "bold"), f"  {named.description}".rstrip())


def _typed(value: Any, column_type: str) -> str | float | date:
    """What a spreadsheet should get: a number, a date, or else text."""
    if type(value) in (int, float):
        return cast(float, value)
    if column_type in _DATES and value:
        with suppress(ValueError):  # DuckDB also has dates such as `infinity`.
            return _DATES[column_type].fromisoformat(value)
    return cell_text(value)


def _as_csv(answer: Answer) -> None:
    from kb.exchange.export.spreadsheet import sheet  # The exports are slow to import.

    rows = (map(_typed, row, answer.columns.values()) for row in answer.rows)
    # As bytes, so that no platform changes the line ends.
    sys.stdout.buffer.write(sheet([answer.columns, *rows]).encode())
    sys.stdout.buffer.flush()


def _show(answer: Answer) -> None:
    """One line a row. Nothing is cut: a long text pushes the rest of its row to the right."""
    from rich.cells import cell_len

    header, *rows = [
        [" ".join(cell_text(value).split()) for value in row] for row in (answer.columns, *answer.rows)
    ]
    widths = [min(max(map(cell_len, column)), _WIDEST_PADDING) for column in zip(header, *rows, strict=True)]

    def padded(cells: list[str]) -> str:
        spaced = (cell + " " * (width - cell_len(cell)) for cell, width in zip(cells, widths, strict=True))
        return "  ".join(spaced).rstrip()

    output.line((padded(header), "bold"))
    output.line("\n".join([*map(padded, rows), output.count(len(rows), "row")]))
