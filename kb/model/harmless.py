"""Whether a change to a card leaves it saying what it said. docs/reference/cards.md lists those that do."""

import re
from collections.abc import Mapping
from typing import Any

from kb.model.fields import Model
from kb.model.fingerprint import canonical_bytes, digest_of
from kb.model.meanings import FieldInfo, Meaning, fields_of
from kb.model.rewrap import is_rewrap

Content = dict[str, Any]

ANY_OWN_FIELD = FieldInfo("", "", Meaning("prose", is_own=True), "", False, False, None)
"""Stands for an owner's field whose declaration isn't at hand."""

_VERSIONED = re.compile(r"v\d|version", re.IGNORECASE)


def is_harmless(model: type[Model], then: Content, now: Content, *, same_text: bool = False) -> bool:
    """Both are as `content_of` gives them. `same_text`: the two `file`s have one digest."""
    if str(then.get("id")).startswith("PPR-"):
        now = {name: value for name, value in now.items() if name in then or not _may_fill(name, now)}
        if same_text and "file" in then and "file" in now:
            now["file"] = then["file"]
    return _same_fields(model, then, now)


def is_harmless_since(
    model: type[Model], fingerprint: str | None, then: Content, now: Content, *, same_text: bool = False
) -> bool:
    """For a record's copy of a card. A copy that isn't what the fingerprint names could hide a change."""
    return digest_of(then) == fingerprint and is_harmless(model, then, now, same_text=same_text)


def says_the_same(field: FieldInfo | None, then: Any, now: Any) -> bool:
    """Whether two values of a field differ at most in how their prose is wrapped, or in its declared type."""
    if field and field.meaning.is_own:
        old, new = _as_typed(then), _as_typed(now)
        is_prose = field.meaning.form == "prose"
        return old == new or (is_prose and len(old) == len(new) and all(map(is_rewrap, old, new)))
    if field and (field.holds or field.meaning.form in ("prose", "quote")):
        if isinstance(then, list) and isinstance(now, list):
            return len(then) == len(now) and all(
                says_the_same(field, *pair) for pair in zip(then, now, strict=True)
            )
        if field.holds and isinstance(then, dict) and isinstance(now, dict):
            return _same_fields(field.holds, then, now)
        if isinstance(then, str) and isinstance(now, str):
            return is_rewrap(then, now)
    # To Python, 1 equals 1.0 and True. To a fingerprint it doesn't.
    return canonical_bytes(then) == canonical_bytes(now)


def _as_typed(value: Any) -> list[str]:
    """Declaring `list: true` or `type: number` changes how a value is stored, and not what the card says."""
    return [str(member) for member in (value if isinstance(value, list) else [value])]


def _same_fields(model: type[Model], then: Mapping[str, Any], now: Mapping[str, Any]) -> bool:
    fields = fields_of(model)
    return then.keys() == now.keys() and all(
        says_the_same(fields.get(name), then[name], now[name]) for name in then
    )


def _may_fill(field: str, source: Content) -> bool:
    """Only a field that doesn't say which text was read. A `url` does, unless a `file` settles that."""
    if field in ("arxiv", "doi") or (field == "url" and "file" in source):
        return not _VERSIONED.search(source[field])
    return field in ("creators", "year")
