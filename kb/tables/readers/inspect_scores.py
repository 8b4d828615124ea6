"""Inspect's scores as numbers."""

import math
from collections.abc import Iterator

from kb.tables.readers.json_text import Json, cell, mapping_in, printable

_GRADES = {"C": "1", "P": "0.5", "I": "0", "N": "0"}
_WORDS = {"yes": "1", "true": "1", "no": "0", "false": "0"}


def number(text: str) -> float | None:
    try:
        value = float(text)
    except ValueError:
        return None
    return value if math.isfinite(value) else None


def scores_of(sample: dict[str, Json], path: str) -> Iterator[tuple[str, str, str]]:
    """The scorer, the part of its score if that is a mapping, and the cell. What is unscored is left out."""
    for scorer, score in mapping_in(sample, "scores").items():
        value = score.get("value") if isinstance(score, dict) else None
        for part, each in value.items() if isinstance(value, dict) else [("", value)]:
            if each is not None and each != b"NaN":
                yield printable(scorer), printable(part), _converted(each, path)


def _converted(value: Json, path: str) -> str:
    """As Inspect's default `value_to_float`, but what that counts as 0 with a warning stays as it is."""
    text = cell(value, path)
    if isinstance(value, bytes):
        return text
    if known := _GRADES.get(text) or _WORDS.get(text.lower()):
        return known
    return text if number(text) is None else repr(number(text))
