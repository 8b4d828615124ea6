"""What the text of a query refers to. DuckDB parses it, and nothing is run."""

import json
import re
from collections.abc import Collection, Iterator
from typing import Any

import duckdb

from kb.tables.cells import shown

_TABLE_FUNCTIONS = {"unnest", "range", "generate_series"}
_EVERY_COLUMN = {"STAR", "POSITIONAL_REFERENCE", "PIVOT"}


class Statement:
    """One SELECT. Raises ValueError for any other text. `subject` is what messages call it."""

    def __init__(self, database: duckdb.DuckDBPyConnection, text: str, subject: str) -> None:
        self.text = text
        self._subject = subject
        root = self._parse(database)
        self.nodes = nodes = list(_walk(root))
        self.is_ordered = any(each["type"] == "ORDER_MODIFIER" for each in root["node"].get("modifiers", []))
        self.describes = any(node.get("type") == "SHOW_REF" for node in nodes)
        """It has a SHOW, a DESCRIBE or a SUMMARIZE."""
        self._sources = [node for node in nodes if node.get("type") == "BASE_TABLE"]
        self.words = {word for node in nodes for word in _words(node)}
        """Its names and its quoted texts."""
        self.names = {word.casefold() for word in self.words}
        references = [node["column_names"] for node in nodes if node.get("type") == "COLUMN_REF"]
        lone = {names[0].casefold() for names in references if len(names) == 1}
        harmless = {id(star) for node in nodes for star in _order_by_all(node)}
        others = (node for node in nodes if id(node) not in harmless)
        self.takes_every_column = any(map(_takes_every_column, others)) or any(
            (each.get("alias") or each["table_name"]).casefold() in lone for each in self._sources
        )

    def _parse(self, database: duckdb.DuckDBPyConnection) -> Any:
        (found,) = database.execute("SELECT json_serialize_sql(?::VARCHAR)", [self.text]).fetchall()
        tree = json.loads(found[0])
        if tree.get("error_type") == "parser":
            raise ValueError(f"{self._subject} can't be parsed: {tree['error_message']}")
        if tree["error"] or len(tree["statements"]) != 1:
            hint = ". A PIVOT must list its values, as in `ON method IN ('a', 'b')`"
            is_pivot = "pivot" in self.text.lower()
            raise ValueError(f"{self._subject} must be one SELECT statement{hint if is_pivot else ''}")
        return tree["statements"][0]

    def tables_among(self, offered: Collection[str], hint: str) -> list[str]:
        """Those that it reads. Raises ValueError if it reads anything else, such as a file."""
        own = {
            entry["key"].casefold() for node in self.nodes for entry in node.get("cte_map", {}).get("map", [])
        }
        for node in self._sources:
            path = (node.get("catalog_name"), node.get("schema_name"), node["table_name"])
            name = ".".join(filter(None, path))
            # A WITH elsewhere in the query must not lend its name to one of the database's own views.
            is_own = name.casefold() in own and not re.match(r"(?i)(duckdb|pg|pragma|sqlite)_|.*\.", name)
            if name.casefold() not in offered and not is_own:
                raise ValueError(f"{self._subject} has no table {shown(name)}. {hint}")
        for node in (node for node in self.nodes if node.get("type") == "TABLE_FUNCTION"):
            if (name := node["function"].get("function_name", "")) not in _TABLE_FUNCTIONS:
                raise ValueError(f"{self._subject} can't call {shown(name)}. {hint}")
        read = {node["table_name"].casefold() for node in self._sources}
        return [name for name in offered if name in read]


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


def _order_by_all(node: dict[str, Any]) -> Iterator[Any]:
    """The parser writes it as a star, though it stands only for the columns that were selected."""
    for modifier in node.get("modifiers", []):
        match modifier.get("orders"):
            case [
                {"expression": {"type": "STAR", "expr": None, "exclude_list": [], "replace_list": []} as star}
            ]:
                yield star


def _takes_every_column(node: dict[str, Any]) -> bool:
    is_by_position = node.get("type") == "BASE_TABLE" and node.get("column_name_alias")
    return bool(str(node.get("type")) in _EVERY_COLUMN or node.get("ref_type") == "NATURAL" or is_by_position)
