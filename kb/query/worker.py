"""The process in which DuckDB runs a query. It answers each line of JSON with one line.

DuckDB is locked down as for a check's `sql`. Its own limits don't hold inside one call of a function, such
as `range(1000000000)`. A query may come from a page, a branch or a model, so this process has limits too.
"""

import faulthandler
import json
import os
import signal
import sys
from collections.abc import Callable
from contextlib import closing, suppress
from typing import Any

import duckdb

from kb.query.process import MAX_MEMORY, TOO_LARGE
from kb.tables import engine
from kb.tables.cells import listed
from kb.tables.sql_types import quoted
from kb.tables.statement import Statement

Message = dict[str, Any]


def inspect(database: duckdb.DuckDBPyConnection, request: Message) -> Message:
    """What the query needs. Raises ValueError if it may not run."""
    statement, offered = Statement(database, request["sql"], "the query"), request["tables"]
    tables = statement.tables_among(offered, f"It can read only these tables: {listed(offered)}")
    return {
        "tables": offered if statement.describes else tables,
        "names": None if statement.takes_every_column else sorted(statement.names),
    }


def run(database: duckdb.DuckDBPyConnection, request: Message) -> Message:
    while request["tables"]:
        _create(database, **request["tables"].pop())
    # As a subquery, it gets names that are all different.
    sql = [request["sql"]]
    described = database.execute("DESCRIBE FROM query(?)", sql).fetchall()
    columns = {name: column_type for name, column_type, *_ in described}
    # As JSON, every type arrives as plain data.
    cells = ", ".join(f"#{n + 1}" for n in range(len(columns)))
    select = f"SELECT json_array({cells}) FROM query(?) LIMIT {request['max_rows'] + 1}"
    rows = database.execute(select, sql).fetchall()
    if len(rows) > request["max_rows"] or sum(len(row) for (row,) in rows) > request["max_characters"]:
        return {"is_too_long": True}
    return {"columns": columns, "rows": f"[{','.join(row for (row,) in rows)}]"}


def _create(
    database: duckdb.DuckDBPyConnection, name: str, types: dict[str, str], batches: list[list[str]], view: str
) -> None:
    """A batch has a JSON array for each column."""
    stored = f"stored.{name}" if view else name
    columns = ", ".join(f"{quoted(column)} {each}" for column, each in types.items())
    database.execute(f"CREATE SCHEMA IF NOT EXISTS stored; CREATE TABLE {stored} ({columns})")
    values = ", ".join(f"""unnest(from_json_strict(?, '["{each}"]'))""" for each in types.values())
    while batches:
        database.execute(f"INSERT INTO {stored} SELECT {values}", batches.pop(0))
    if view:
        database.execute(f"CREATE VIEW {name} AS {view.format(rows=stored)}")


def _answer(request: Message) -> Message:
    step: Callable[[duckdb.DuckDBPyConnection, Message], Message] = inspect if request["inspect"] else run
    try:
        with closing(engine.connect(spill=None, threads=1)) as database:
            engine.lock_down(database)
            return step(database, request)
    except (duckdb.OutOfMemoryException, MemoryError):
        return {"error": TOO_LARGE}
    except RecursionError:
        return {"error": "the query is nested too deeply"}
    except duckdb.Error as error:
        return {"error": f"the query failed: {str(error).splitlines()[0].rstrip('.!')}"}
    except ValueError as error:
        return {"error": str(error)}


def _limit_memory() -> None:
    with suppress(ImportError, ValueError, OSError):  # Not every system has this limit, or lets it be raised.
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY, MAX_MEMORY))


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # On Ctrl-C, the parent ends this process.
    _limit_memory()
    nowhere = os.open(os.devnull, os.O_WRONLY)
    while line := sys.stdin.buffer.readline():
        request = json.loads(line)
        del line
        # This timer needs neither DuckDB's consent nor the interpreter's, and works when the parent is gone.
        faulthandler.dump_traceback_later(request["seconds"], exit=True, file=nowhere)
        answer = _answer(request)
        faulthandler.cancel_dump_traceback_later()
        sys.stdout.buffer.write(json.dumps(answer).encode() + b"\n")
        sys.stdout.buffer.flush()
