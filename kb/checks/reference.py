"""Describing methods from their declarations, for `kb methods` and for the manual alike."""

import json
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any

from kb.checks.method import Method

NO_VERDICT = "It has none of its own: `expect` decides."

_FIRST = ("value", "estimate", "compare")
_BOUNDS = {"minimum": "≥", "exclusiveMinimum": ">", "maximum": "≤", "exclusiveMaximum": "<"}
_TYPES = {"string": "text", "integer": "whole number", "boolean": "true or false", "object": "mapping"}

_ELSEWHERE = {"general": "../results/claims", "own": "../results/own-code"}


def page_of(family: str) -> str:
    """Where the manual describes a family of methods, from docs/methods."""
    return f"{_ELSEWHERE.get(family, family)}.md"


def in_order(methods: Iterable[Method[Any]]) -> list[Method[Any]]:
    """The general methods first, as most claims need one. Then by family, with other packages last."""

    def place(method: Method[Any]) -> tuple[int, bool, str, str]:
        rank = _FIRST.index(method.name) if method.name in _FIRST else len(_FIRST)
        return rank, not method.family, method.family, method.name

    return sorted(methods, key=place)


def describe(method: Method[Any]) -> dict[str, Any]:
    schema = method.params.model_json_schema()
    return {
        "name": method.name,
        "version": method.version,
        "summary": method.summary,
        "family": method.family,
        "verdict": method.verdict or NO_VERDICT,
        "params": list(_parameters(schema, schema.get("$defs", {}), "")),
        "values": dict(method.values),
        "functions": list(method.functions),
    }


def _parameters(schema: dict[str, Any], known: dict[str, Any], prefix: str) -> Iterator[dict[str, Any]]:
    required = schema.get("required", ())
    for name, field in sorted(schema.get("properties", {}).items(), key=lambda pair: pair[0] not in required):
        yield {
            "name": prefix + name,
            "type": _type(field, known),
            "required": name in required,
            "default": field.get("default"),
            "description": field.get("description", ""),
        }
        if nested := _nested(field, known):
            yield from _parameters(nested, known, f"{prefix}{name}.")


def _resolved(field: dict[str, Any], known: dict[str, Any]) -> dict[str, Any]:
    field = next((choice for choice in field.get("anyOf", ()) if choice.get("type") != "null"), field)
    return dict(known[field["$ref"].rpartition("/")[2]]) if "$ref" in field else field


def _nested(field: dict[str, Any], known: dict[str, Any]) -> dict[str, Any] | None:
    field = _resolved(field, known)
    member = field.get("items") or field.get("additionalProperties")
    return field if "properties" in field else _nested(member, known) if isinstance(member, dict) else None


def _type(field: dict[str, Any], known: dict[str, Any]) -> str:
    field = _resolved(field, known)
    if choices := field.get("enum") or ([field["const"]] if "const" in field else []):
        return " or ".join(f"`{choice}`" for choice in choices)
    if field.get("type") == "array":
        return f"list of {_type(field['items'], known)}" if field.get("items") else "list"
    bounds = ", ".join(f"{sign} {field[key]:.15g}" for key, sign in _BOUNDS.items() if key in field)
    return f"{_TYPES.get(field.get('type', ''), field.get('type', 'any'))} {bounds}".strip()


def default_of(parameter: dict[str, Any]) -> str:
    """`required`, the default, or nothing."""
    default = parameter["default"]
    if parameter["required"] or default in (None, "", []):
        return "required" if parameter["required"] else ""
    return f"`{default if isinstance(default, str) else json.dumps(default)}`"


def as_markdown(methods: list[Method[Any]]) -> str:
    lines = [
        "# Method reference",
        "",
        "Generated from the methods' declarations by `kb methods --markdown`.",
        "",
    ]
    for family, members in groupby(in_order(methods), lambda method: method.family):
        lines += [
            f"## [{family}]({page_of(family)})" if family else "## From other packages",
            "",
        ]
        for described in map(describe, members):
            lines += _section(described)
    return "\n".join(lines)


def _section(method: dict[str, Any]) -> list[str]:
    def row(*cells: str) -> str:
        return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"

    functions = ", ".join(f"`{name}`" for name in method["functions"])
    return [
        *(f"### {method['name']}", "", f"{method['summary']} Version {method['version']}.", ""),
        *(f"**Verdict.** {method['verdict']}", ""),
        *("| Parameter | Type | Default | Means |", "|---|---|---|---|"),
        *(row(f"`{p['name']}`", p["type"], default_of(p), p["description"]) for p in method["params"]),
        *("", "| Value | Means |", "|---|---|"),
        *(row(f"`{name}`", meaning) for name, meaning in method["values"].items()),
        *(("", f"In a notebook: {functions}.") if functions else ()),
        "",
    ]
