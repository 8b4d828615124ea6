"""Differences between two versions of a card, field by field and word by word."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal

Edit = Literal["same", "removed", "added"]

# Chinese has no spaces between words, so each character stands alone. So does each sign of a formula.
_WORD = re.compile(r"\\[A-Za-z]+|\d+(?:\.\d+)?|[^\W\d_\u2e80-\U0003ffff]+|\s+|.", re.DOTALL)
_CONTEXT = 40
_MOST_COMPARISONS = 400_000_000
"""Two texts that differ throughout, at greater length than this allows, are shown as one replacement."""


@dataclass(frozen=True)
class FieldDiff:
    field: str
    """Such as `title`, `axioms.AX-1.statement` or `expect.cvar.max`."""
    pieces: list[tuple[Edit, str]]

    @property
    def before(self) -> str:
        return "".join(text for edit, text in self.pieces if edit != "added")

    @property
    def after(self) -> str:
        return "".join(text for edit, text in self.pieces if edit != "removed")

    def brief(self) -> list[tuple[Edit, str]]:
        """The pieces on one line, with long unchanged stretches left out."""
        pieces: list[tuple[Edit, str]] = []
        for index, (edit, text) in enumerate(self.pieces):
            head = text[:_CONTEXT] if index > 0 else ""
            tail = text[-_CONTEXT:] if index < len(self.pieces) - 1 else ""
            if edit == "same" and self.pieces[1:] and len(text) > len(head) + len(tail) + 10:
                text = f"{head}…{tail}"
            pieces.append((edit, text.replace("\n", " " if edit == "same" else "↵")))
        return pieces

    def __str__(self) -> str:
        return f"{self.field}: {''.join(marked(*piece) for piece in self.brief())}"

    def as_json(self) -> dict[str, str]:
        return {"field": self.field, "before": self.before, "after": self.after}


def marked(edit: Edit, text: str) -> str:
    """The marks of `git diff --word-diff`."""
    return {"same": text, "removed": f"[-{text}-]", "added": f"{{+{text}+}}"}[edit]


def diff_words(before: str, after: str) -> list[tuple[Edit, str]]:
    from rapidfuzz.distance import Indel  # A clean knowledge base never needs it.

    vocabulary: dict[str, int] = {}
    old, new = _WORD.findall(before), _WORD.findall(after)
    old_codes, new_codes = ([vocabulary.setdefault(word, len(vocabulary)) for word in w] for w in (old, new))
    if _unmatched(old, new) > _MOST_COMPARISONS:
        return [("removed", before), ("added", after)]
    pieces: list[tuple[Edit, str]] = []
    removed = added = ""
    operations = Indel.opcodes(old_codes, new_codes).as_list()
    for index, (tag, old_from, old_to, new_from, new_to) in enumerate(operations):
        was, now = "".join(old[old_from:old_to]), "".join(new[new_from:new_to])
        # A lone space between two changes reads better as part of one change.
        if tag == "equal" and not (was == " " and 0 < index < len(operations) - 1):
            pieces += [("removed", removed), ("added", added), ("same", was)]
            removed = added = ""
        else:
            removed, added = removed + was, added + now
    pieces += [("removed", removed), ("added", added)]
    return [piece for piece in pieces if piece[1]]


def _unmatched(old: list[str], new: list[str]) -> int:
    """The size of the comparison that is left once the common start and end are set aside."""
    shortest = min(len(old), len(new))
    start = next((i for i in range(shortest) if old[i] != new[i]), shortest)
    end = next((i for i in range(shortest - start) if old[-1 - i] != new[-1 - i]), shortest - start)
    return (len(old) - start - end) * (len(new) - start - end)


def diff_content(before: dict[str, Any], after: dict[str, Any]) -> list[FieldDiff]:
    """The fields that differ between two cards' contents. Parts are matched by ID."""
    old, new = dict(_fields("", before)), dict(_fields("", after))
    return [
        FieldDiff(field, diff_words(old.get(field, ""), new.get(field, "")))
        for field in {**new, **old}
        if old.get(field) != new.get(field)
    ]


def _fields(name: str, value: Any) -> Iterator[tuple[str, str]]:
    if isinstance(value, dict):
        for key, member in value.items():
            yield from _fields(f"{name}.{key}" if name else key, member)
    elif isinstance(value, list) and value and all(isinstance(member, dict) for member in value):
        labels = [str(member.get("id") or member.get("term") or index) for index, member in enumerate(value)]
        yield name, ", ".join(labels)
        first: dict[str, int] = {}
        for index, (label, member) in enumerate(zip(labels, value, strict=True)):
            unique = label if first.setdefault(label, index) == index else f"{label}.{index}"
            yield from _fields(
                f"{name}.{unique}", {k: v for k, v in member.items() if k not in ("id", "term")}
            )
    elif isinstance(value, list):
        yield name, " | ".join(map(str, value))
    else:
        yield (
            name,
            f"{value:.15g}" if isinstance(value, float) and float(f"{value:.15g}") == value else str(value),
        )
