"""What the text of `sql` refers to, and whether a check may run it."""

import json
import re
from collections.abc import Collection, Iterator
from typing import Any

import duckdb

from kb.tables.cells import listed, shown

_TABLE_FUNCTIONS = {"unnest", "range", "generate_series"}
_UNSTEADY = re.compile(
    r"(gen_)?random(_uuid)?|setseed|uuid(v\d)?|reservoir_quantile|nextval|currval|setval"
    r"|now|today|age|ago|localtime(stamp)?|transaction_timestamp|(get_)?current_\w+|txid_current|sleep\w*"
    r"|version|stats|vector_type|getenv|getvariable|(session_)?user|in_search_path|write_log"
    r"|(pg|duckdb)_\w+|json_\w*serialize\w*|get_block_size|format_type|\w+_description"
)
"""Functions of chance, of the clock and of settings. DuckDB's own flag for these is incomplete."""
_CLOCK = {"current_date", "current_time", "current_timestamp", "localtime", "localtimestamp"}
_EVERY_COLUMN = {"STAR", "POSITIONAL_REFERENCE", "PIVOT"}


class Query:
    """One SELECT that depends on nothing but the tables. Raises ValueError for any other text."""

    def __init__(self, database: duckdb.DuckDBPyConnection, text: str, tables: Collection[str]) -> None:
        self.text = text
        root = _parse(database, text)
        nodes = list(_walk(root))
        self.is_ordered = any(each["type"] == "ORDER_MODIFIER" for each in root["node"].get("modifiers", []))
        own = {entry["key"].casefold() for node in nodes for entry in node.get("cte_map", {}).get("map", [])}
        for node in nodes:
            _refuse_outside(node, tables, own)
        sources = [node for node in nodes if node.get("type") == "BASE_TABLE"]
        self.tables = [
            name for name in tables if any(each["table_name"].casefold() == name for each in sources)
        ]
        if not self.tables:
            raise ValueError(f"`sql` reads none of the check's tables. Select from one of {listed(tables)}")
        self.words = {word for node in nodes for word in _words(node)}
        """Its names and its quoted texts."""
        self.names = {word.casefold() for word in self.words}
        references = [node["column_names"] for node in nodes if node.get("type") == "COLUMN_REF"]
        lone = {names[0].casefold() for names in references if len(names) == 1}
        self.takes_every_column = any(map(_takes_every_column, nodes)) or any(
            (each.get("alias") or each["table_name"]).casefold() in lone for each in sources
        )


def _parse(database: duckdb.DuckDBPyConnection, text: str) -> Any:
    (found,) = database.execute("SELECT json_serialize_sql(?::VARCHAR)", [text]).fetchall()
    tree = json.loads(found[0])
    if tree.get("error_type") == "parser":
        raise ValueError(f"`sql` can't be parsed: {tree['error_message']}")
    if tree["error"] or len(tree["statements"]) != 1:
        hint = (
            ". A PIVOT must list its values, as in `ON method IN ('a', 'b')`"
            if "pivot" in text.lower()
            else ""
        )
        raise ValueError(f"`sql` must be one SELECT statement{hint}")
    return tree["statements"][0]


def _walk(root: Any) -> Iterator[dict[str, Any]]:
    pending = [root]
    while pending:
        node = pending.pop()
        if isinstance(node, dict):
            yield node
            pending += node.values()
        elif isinstance(node, list):
            pending += node


def _words(node: dict[str, Any]) -> list[str]:
    found = [
        *node.get("column_names", []),
        *node.get("using_columns", []),
        node.get("value"),
        node.get("text"),
    ]
    return [word for word in found if isinstance(word, str)]


def _takes_every_column(node: dict[str, Any]) -> bool:
    is_by_position = node.get("type") == "BASE_TABLE" and node.get("column_name_alias")
    return bool(str(node.get("type")) in _EVERY_COLUMN or node.get("ref_type") == "NATURAL" or is_by_position)


def _refuse_outside(node: dict[str, Any], tables: Collection[str], own: Collection[str]) -> None:
    kind = node.get("type")
    only = f"It can read only the check's own tables: {listed(tables)}"
    if kind == "BASE_TABLE":
        name = ".".join(filter(None, (node.get("catalog_name"), node.get("schema_name"), node["table_name"])))
        # A WITH elsewhere in the query must not lend its name to one of the database's own views.
        is_own = name.casefold() in own and not re.match(r"(?i)(duckdb|pg|pragma|sqlite)_", name)
        if name.casefold() not in tables and not is_own:
            raise ValueError(f"`sql` has no table {shown(name)}. {only}")
    if (
        kind == "TABLE_FUNCTION"
        and (name := node["function"].get("function_name", "")) not in _TABLE_FUNCTIONS
    ):
        raise ValueError(f"`sql` can't call {shown(name)}. {only}")
    if kind == "SHOW_REF":
        raise ValueError(f"`sql` must be one SELECT statement. {only}")
    name = node.get("function_name", "").lower()
    if kind == "COLUMN_REF" and node["column_names"][0].lower() in _CLOCK:
        name = node["column_names"][0].lower()
    if node.get("sample") or _UNSTEADY.fullmatch(name):
        what = "SAMPLE" if node.get("sample") else shown(name)
        raise ValueError(f"`sql` can't use {what}, because a check must give the same rows on every run")
