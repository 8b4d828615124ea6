"""Reading the needs.json of Sphinx-Needs."""

import json
from pathlib import Path
from typing import Any

from kb.errors import KbError
from kb.exchange.plan import Plan
from kb.exchange.text import read_text
from kb.exchange.tools import rst
from kb.exchange.tools.items import Item, Link
from kb.exchange.tools.mapping import OTHERS, Mapping, many

DEFAULTS = Mapping(
    types={"test": "VER", "impl": "DIS", OTHERS: "CLM"},
    links={name: ["verifies", "about"] for name in ("links", "tests", "verifies")} | {OTHERS: ["about"]},
)

MAX_BYTES = 64 << 20

# What Sphinx-Needs works out or uses for layout. Some of it changes with every build.
_DERIVED = frozenset(
    {"id", "id_complete", "id_parent", "lineno", "lineno_content", "doctype", "type_name", "section_name"}
    | {"parent_need", "has_dead_links", "has_forbidden_dead_links", "is_need", "is_part", "is_modified"}
    | {"modifications", "external_css", "layout", "style", "collapse", "hide", "target_id", "content_id"}
    | {"type_color", "type_prefix", "type_style"}
)


def read(plan: Plan, path: Path, mapping: Mapping, version: str | None) -> list[Item]:
    try:
        whole = json.loads(read_text(path, MAX_BYTES), object_pairs_hook=lambda pairs: _object(path, pairs))
    except json.JSONDecodeError as error:
        raise KbError(f"{path}:{error.lineno}:{error.colno}: not JSON: {error.msg}") from None
    except (RecursionError, ValueError):
        raise KbError(f"{path}: a value is nested too deep or is too long") from None
    versions = _member(path, whole, "versions")
    if version is None:
        version = next(iter(versions)) if len(versions) == 1 else str(whole.get("current_version") or "")
    if version not in versions:
        listed = ", ".join(map(repr, versions)) or "none"
        raise KbError(f"{path} has no version {version!r}. Give --version one of its own: {listed}")
    for other in sorted(versions.keys() - {version}):
        plan.leave_out("item", f"version {other!r}", f"version {version!r} is the one imported")
    needs = _member(path, versions[version], "needs")
    schema = versions[version].get("needs_schema")
    described = _member(path, schema, "properties") if schema else {}
    properties = {name: _member(path, described, name) for name in described}
    return [_item(name, _member(path, needs, name), needs, properties, mapping) for name in sorted(needs)]


def _object(path: Path, pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise KbError(f"{path}: `{key}` is given twice in one object. Keep one of them")
        found[key] = value
    return found


def _member(path: Path, holder: Any, key: str) -> dict[str, Any]:
    if not isinstance(holder, dict) or not isinstance(member := holder.get(key), dict):
        raise KbError(f"{path} is not a needs.json of Sphinx-Needs: expected an object at `{key}`")
    return member


def _item(
    name: str, need: dict[str, Any], needs: dict[str, Any], properties: dict[str, Any], mapping: Mapping
) -> Item:
    def is_link(field: str) -> bool:
        if "field_type" in properties.get(field, {}):
            return bool(properties[field]["field_type"] == "links")
        # Files from before there was a schema.
        named = field.casefold() in mapping.links or field == "parent_needs" or f"{field}_back" in need
        return named and isinstance(need[field], list)

    def is_derived(field: str) -> bool:
        return field in _DERIVED or (field.endswith("_back") and isinstance(need[field], list))

    def is_unset(field: str) -> bool:
        about = properties.get(field, {})
        return bool(about.get("field_type") == "core" and need[field] == about.get("default"))

    links = [_link(field, str(to), needs) for field in need if is_link(field) for to in many(need[field])]
    rest = {
        field: need[field] for field in need if not (is_link(field) or is_derived(field) or is_unset(field))
    }
    title = str(rest.pop("title", None) or "")
    title = str(rest.pop("full_title", None) or title)
    text = str(rest.pop("content", None) or rest.pop("description", None) or "")
    fields = {"tags": [str(tag) for tag in many(rest.pop("tags", None))]}
    title, text = rst.inline(title, needs), rst.markdown(text, needs, is_myst=need.get("doctype") == ".md")
    return Item(name, str(need.get("type", "")), title, text, fields, rest, links)


def _link(name: str, typed: str, needs: dict[str, Any]) -> Link:
    """`REQ_1.a` names a part of REQ_1, and `REQ_1[…]` puts a condition on the link."""
    whole = typed.partition("[")[0]
    target = next((each for each in (typed, whole, whole.partition(".")[0]) if each in needs), typed)
    return Link(name, target, typed[len(target) :])
