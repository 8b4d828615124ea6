"""The shape of a table, and the columns that the fields of a schema give to `cards`."""

import json
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, Literal, NamedTuple, get_origin

from kb.graph import Graph, Node
from kb.model.cards import Item
from kb.model.fields import Filled
from kb.model.meanings import FieldInfo, fields_of
from kb.model.schema import Schema

TEXT, TEXTS = "VARCHAR", "VARCHAR[]"


class Column(NamedTuple):
    type: str
    """DuckDB's name for it."""
    value: Callable[[Any], Any]
    """From a row, as JSON data."""


class Table(NamedTuple):
    about: str
    rows: Callable[[], Sequence[Any]]
    columns: Mapping[str, Column]
    view: str = ""
    """If given, the rows are stored out of sight as `{rows}`, and a query sees this SELECT on them."""
    view_columns: Mapping[str, str] = {}

    @property
    def types(self) -> Mapping[str, str]:
        """Of the columns that a query sees."""
        return self.view_columns or {name: column.type for name, column in self.columns.items()}


def field_columns(schema: Schema, graph: Graph) -> dict[str, Column]:
    """One for each name, with a type that holds the values of every kind that has the name."""
    types: dict[str, set[str]] = defaultdict(set)
    for model in (*schema.kinds.values(), *schema.parts.values()):
        for name, field in fields_of(model).items():
            types[name].add(_type_of(model, field))
    common = {name: _common(found) for name, found in types.items()}
    return {name: Column(each, partial(_cell, graph, name, each)) for name, each in common.items()}


def _type_of(model: type[Item], field: FieldInfo) -> str:
    form, annotation = field.meaning.form, model.model_fields[field.attribute].annotation
    if form == "parts" or annotation == str | list[Filled]:
        return TEXTS
    if form == "pairs":
        return "MAP(VARCHAR, VARCHAR)"
    if annotation is bool:
        return "BOOLEAN"
    is_text = annotation is str or get_origin(annotation) is Literal
    if field.holds or (form == "set-up" and not is_text):
        return "JSON"
    one = {"number": "DOUBLE" if field.meaning.is_own else "BIGINT", "date": "DATE"}.get(form, TEXT)
    return f"{one}[]" if field.is_list else one


def _common(types: set[str]) -> str:
    members = {each.removesuffix("[]") for each in types}
    one = members.pop() if len(members) == 1 else "DOUBLE" if members == {"BIGINT", "DOUBLE"} else TEXT
    return f"{one}[]" if any(each.endswith("[]") for each in types) else one


def _cell(graph: Graph, name: str, column_type: str, node: Node) -> Any:
    field = fields_of(type(node.item)).get(name)
    value = getattr(node.item, field.attribute) if field else None
    if field is None or value is None or value == "":
        return None
    members = value if isinstance(value, list) else [value]
    if field.meaning.form in ("link", "parts"):
        typed = members if field.meaning.link else [part.id for part in members]
        members = [graph.resolve(each, node.owner) for each in typed]
    elif members and not isinstance(members[0], str):
        [dumped] = node.item.model_dump(mode="json", by_alias=True, include={field.attribute}).values()
        members = dumped if isinstance(value, list) else [dumped]
    if column_type in (TEXT, TEXTS):
        members = [
            each if isinstance(each, str) else json.dumps(each, ensure_ascii=False) for each in members
        ]
    return members if field.is_list or column_type.endswith("[]") else members[0]
