"""The canonical form of a card, and its SHA-256. Stored reviews depend on every detail here."""

import hashlib
import json
from typing import Any

from kb.model.cards import Item
from kb.model.fields import Model
from kb.model.meanings import fields_of

_PREFIX = b"kb-card-1\n"
_encode = json.JSONEncoder(
    sort_keys=True, separators=(",", ":"), ensure_ascii=False, allow_nan=False, check_circular=False
).encode


def canonical_bytes(data: Any) -> bytes:
    """JSON with sorted keys and no spaces, in UTF-8."""
    return _encode(data).encode()


def content_of(item: Item) -> dict[str, Any]:
    """What a card says: its fields without defaults, tags and notes, and with lists of links sorted."""
    content = item.model_dump(by_alias=True, exclude_defaults=True)
    _reduce(type(item), content)
    return content


def _reduce(model: type[Model], content: dict[str, Any]) -> None:
    content.pop("tags", None)
    content.pop("notes", None)
    fields = fields_of(model)
    for name, value in content.items():
        field = fields[name]
        if field.meaning.link and field.is_list:
            content[name] = sorted(set(value))
        elif field.meaning.form == "parts" and field.holds:
            for part in value:
                _reduce(field.holds, part)


def digest_of(content: dict[str, Any]) -> str:
    return hashlib.sha256(_PREFIX + canonical_bytes(content)).hexdigest()


def fingerprint(item: Item) -> str:
    return digest_of(content_of(item))
