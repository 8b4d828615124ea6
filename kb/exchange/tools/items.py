"""What a reader finds in another tool's files, and the IDs that those items get."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple
from unicodedata import combining, normalize

_LONGEST_SLUG = 100


class Link(NamedTuple):
    name: str
    target: str
    detail: str = ""
    """What follows the target as typed, such as the name of a part. Only the notes can hold it."""


@dataclass
class Item:
    name: str
    type: str
    title: str = ""
    text: str = ""
    """Markdown, in which `[[name]]` refers to another item."""
    fields: dict[str, Any] = field(default_factory=dict)
    """Fields of the card, under their names in kb."""
    rest: dict[str, Any] = field(default_factory=dict)
    """Everything else, statuses and review stamps included, for the notes."""
    links: list[Link] = field(default_factory=list)

    def label(self, link: Link) -> str:
        return f"{self.name} {link.name} → {link.target}{link.detail}"


def slugs(names: Iterable[str]) -> dict[str, str]:
    """A slug for each name. A digest of the name tells apart those that would be the same."""
    plain = {name: _plain(name) for name in names}
    uses = Counter(slug.casefold() for slug in plain.values())
    return {name: slug if uses[slug.casefold()] == 1 else _marked(slug, name) for name, slug in plain.items()}


def _plain(name: str) -> str:
    letters = "".join(each for each in normalize("NFKD", name) if not combining(each))
    slug = re.sub(r"[^A-Za-z0-9._-]+", "-", letters).strip("._-")
    whole = slug and letters.isascii() and len(slug) <= _LONGEST_SLUG
    return slug if whole else _marked(slug[:_LONGEST_SLUG], name)


def _marked(slug: str, name: str) -> str:
    return f"{slug}-{hashlib.sha256(ascii(name).encode()).hexdigest()[:6]}".lstrip("-")
