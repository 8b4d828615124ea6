"""Whether a check may run the text of `sql`."""

import re
from collections.abc import Collection
from typing import Any

import duckdb

from kb.tables.cells import listed, shown
from kb.tables.statement import Statement

_UNSTEADY = re.compile(
    r"(gen_)?random(_uuid)?|setseed|uuid(v\d)?|reservoir_quantile|nextval|currval|setval"
    r"|now|today|age|ago|localtime(stamp)?|transaction_timestamp|(get_)?current_\w+|txid_current|sleep\w*"
    r"|version|stats|vector_type|getenv|getvariable|(session_)?user|in_search_path|write_log"
    r"|(pg|duckdb)_\w+|json_\w*serialize\w*|get_block_size|format_type|\w+_description"
)
"""Functions of chance, of the clock and of settings. DuckDB's own flag for these is incomplete."""
_CLOCK = {"current_date", "current_time", "current_timestamp", "localtime", "localtimestamp"}


class Query(Statement):
    """One SELECT that depends on nothing but the tables. Raises ValueError for any other text."""

    def __init__(self, database: duckdb.DuckDBPyConnection, text: str, tables: Collection[str]) -> None:
        super().__init__(database, text, "`sql`")
        only = f"It can read only the check's own tables: {listed(tables)}"
        self.tables = self.tables_among(tables, only)
        if self.describes:
            raise ValueError(f"`sql` must be one SELECT statement. {only}")
        for node in self.nodes:
            _refuse_unsteady(node)
        if not self.tables:
            raise ValueError(f"`sql` reads none of the check's tables. Select from one of {listed(tables)}")


def _refuse_unsteady(node: dict[str, Any]) -> None:
    name = node.get("function_name", "").lower()
    if node.get("type") == "COLUMN_REF" and node["column_names"][0].lower() in _CLOCK:
        name = node["column_names"][0].lower()
    if node.get("sample") or _UNSTEADY.fullmatch(name):
        what = "SAMPLE" if node.get("sample") else shown(name)
        raise ValueError(f"`sql` can't use {what}, because a check must give the same rows on every run")
