"""From the text of a query to its rows."""

import json
import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from kb.errors import KbError
from kb.library import Library
from kb.model.findings import closest, suggest
from kb.model.queries import QUERY_NAME
from kb.query.columns import Table
from kb.query.process import ask_worker
from kb.query.tables import tables_of

MAX_LENGTH = 100_000
MAX_ROWS = 500_000
MAX_CHARACTERS = 50_000_000
_BATCH = 5_000
_LISTING = "`kb query --tables` lists the tables and their columns"
_UNKNOWN_COLUMN = re.compile(r'(?:Referenced column|column named|Column) "(.+?)"')


class QueryError(KbError):
    """The query was refused, failed, or passed a limit."""


class Answer(NamedTuple):
    columns: dict[str, str]
    """Each name, with its type in DuckDB."""
    rows: list[list[Any]]
    """JSON data."""

    def as_json(self) -> list[dict[str, Any]]:
        return [dict(zip(self.columns, row, strict=True)) for row in self.rows]


def ask(library: Library, text: str) -> Answer:
    """`text` is one SELECT, or the name of a query in kb.yaml. Raises QueryError."""
    text, named = text.removeprefix("\ufeff").strip(), library.config.queries
    if text not in named and QUERY_NAME.fullmatch(text):
        hint = suggest(text, named, "give a SELECT, or a name under `queries` in kb.yaml")
        raise QueryError(f"no query {text}: {hint}")
    return select(library, named[text].sql if text in named else text)


def select(library: Library, sql: str) -> Answer:
    """As `ask`, but the text is never taken for a name."""
    tables = tables_of(library)
    if len(sql) > MAX_LENGTH:
        raise QueryError(f"the query has over {MAX_LENGTH:,} characters")
    needs = ask_worker(inspect=True, sql=sql, tables=list(tables))
    if "error" in needs:
        raise QueryError(needs["error"] + _on_parsing(sql, needs["error"]))
    try:
        packed = [_packed(name, tables[name], needs["names"]) for name in needs["tables"]]
    except KbError as error:
        raise QueryError(str(error)) from None
    found = ask_worker(
        inspect=False, sql=sql, tables=packed, max_rows=MAX_ROWS, max_characters=MAX_CHARACTERS
    )
    if "error" in found:
        raise QueryError(found["error"] + _on_running(found["error"], tables, needs["tables"]))
    if "is_too_long" in found:
        raise QueryError(
            f"the query gives over {MAX_ROWS:,} rows or {MAX_CHARACTERS:,} characters. Add a WHERE or a LIMIT"
        )
    # JSON has no NaN or Infinity, so they become text.
    return Answer(found["columns"], json.loads(found["rows"], parse_constant=str))


def cell_text(value: Any) -> str:
    """A value as a reader sees it."""
    if isinstance(value, list):
        return "; ".join(map(cell_text, value))
    if isinstance(value, float):
        return repr(value).removesuffix(".0")
    return "" if value is None else value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def _packed(name: str, table: Table, names: list[str] | None) -> dict[str, Any]:
    """With the columns that the query names, or all of them. The first stays, so that rows can be counted."""
    first, rows = next(iter(table.columns)), table.rows()
    columns = {
        key: column
        for key, column in table.columns.items()
        if names is None or table.view or key == first or key.casefold() in names
    }
    batches = [
        [
            json.dumps([column.value(row) for row in rows[start : start + _BATCH]], ensure_ascii=False)
            for column in columns.values()
        ]
        for start in range(0, len(rows), _BATCH)
    ]
    types = {key: column.type for key, column in columns.items()}
    return {"name": name, "types": types, "batches": batches, "view": table.view}


def _on_parsing(sql: str, error: str) -> str:
    if "parsed" not in error:
        return ""
    if sql.lower().endswith(".sql"):
        return ". To run the query in a file, use `kb query - < FILE`"
    if re.search("[‘’“”，（）；]", sql):
        return ". Outside a quoted text, use ASCII quotes, commas and brackets"
    return '. A column that has the name of a keyword needs double quotes, as "from" and "freeze" do'


def _on_running(error: str, tables: Mapping[str, Table], read: list[str]) -> str:
    """DuckDB's own suggestions know only the columns that it was given."""
    if not (unknown := _UNKNOWN_COLUMN.search(error)):
        if "[]" in error or "LIST" in error:
            return ". For a column that is a list, write `'x' IN tags`, or `unnest(tags)`"
        return f". {_LISTING}" if "Binder Error" in error else ""
    name = unknown[1]
    if holders := [table for table in tables if name.lower() in tables[table].types]:
        return f". `{name}` is a column of {' and '.join(f'`{table}`' for table in holders)}"
    if guess := closest(name, [column for table in read for column in tables[table].types]):
        return f". Did you mean `{guess}`?"
    return f". Text needs single quotes, as in kind = 'CLM'. {_LISTING}"
