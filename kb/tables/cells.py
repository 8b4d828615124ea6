"""The text of a cell: how it is cleaned, compared, read as a number and shown in a message."""

import json
import math
import re
import unicodedata
from collections.abc import Iterable, Sequence
from contextlib import suppress
from decimal import Context, Decimal
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from kb.model.characters import MOST_MARKS, ZERO_WIDTH, visible

Rows = NDArray[np.intp]

BLANK = " \t\u00a0\u202f\u3000" + ZERO_WIDTH
NUMBER = re.compile(r"[+-]?([0-9]++\.?[0-9]*+|\.[0-9]+)([eE][+-]?[0-9]{1,3})?")
_QUOTES = "'\"‘’“”"
_PLAIN = re.compile(r"[1-9][0-9]*|[a-z][a-z0-9_-]*|0")
"""Most labels are spelt in the one way already, and a table may have a million of them."""


def normalized(form: Literal["NFC", "NFKC"], text: str) -> str:
    """As a card's texts are. One too long for a label stays, as normalizing can take quadratic time."""
    return unicodedata.normalize(form, visible(text)) if len(text) <= MOST_MARKS else text


def cleaned(text: str) -> str:
    """Blanks inside stay, so that `spelling` can point them out."""
    return (unicodedata.normalize("NFC", text) if len(text) <= MOST_MARKS else text).strip(BLANK)


def folded(text: str) -> str:
    """Equal for texts that differ only in case, width or spaces."""
    return " ".join(normalized("NFKC", text).split()).replace("’", "'").replace("−", "-").casefold()


def spelling(text: str) -> str:
    """Equal for texts that differ only in case, width, spaces, quotes, a full stop or a number's form."""
    if _PLAIN.fullmatch(text):
        return text
    text = folded(text)
    text = text.strip(_QUOTES).rstrip(".。") or text
    if not NUMBER.fullmatch(text):
        return text
    return format(Decimal(text).normalize(Context(prec=len(text))) or Decimal(0), "f")


def differ_clearly(labels: Sequence[str]) -> bool:
    """Whether no two of some distinct labels have one spelling, and none is NaN."""
    if all(map(_PLAIN.fullmatch, labels)):
        return "nan" not in labels
    spellings = set(map(spelling, labels))
    return len(spellings) == len(labels) and "nan" not in spellings


def number(text: str) -> float | None:
    """Python alone would read the label 1_5 as 15."""
    try:
        return float(text) if text and text.isascii() and "_" not in text else None
    except ValueError:
        return None


def numbers_of(texts: Sequence[str]) -> NDArray[np.float64]:
    """NaN where a cell is no number."""
    joined = "".join(texts)
    if joined.isascii() and "_" not in joined:
        with suppress(ValueError):
            return np.fromiter(map(float, texts), np.float64, len(texts))
    return np.array([math.nan if value is None else value for value in map(number, texts)], np.float64)


def may_be_two_labels(one: str, other: str) -> bool:
    """For two spellings of one number. 1.1 and 1.10 may be versions, and 7 and 007 may be IDs."""
    if not (NUMBER.fullmatch(one) and NUMBER.fullmatch(other)):
        return True
    if any(re.match(r"[+-]?0[0-9]", text) for text in (one, other)):
        return True
    return not float(one).is_integer() and "e" not in (one + other).lower()


def shown(text: str) -> str:
    return f"`{text[:60]}…`" if len(text) > 60 else f"`{text}`"


def listed(texts: Iterable[str]) -> str:
    distinct = list(dict.fromkeys(texts))
    more = f" and {len(distinct) - 20} more" if len(distinct) > 20 else ""
    return ", ".join(map(shown, distinct[:20])) + more


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def some_files(paths: Sequence[str]) -> str:
    return paths[0] if len(paths) == 1 else f"{paths[0]} and {counted(len(paths) - 1, 'more file')}"


def in_card(text: str) -> str:
    """As it is written inside braces in YAML."""
    is_plain = re.fullmatch(r"\w[\w./()+-]*", text) and text.lower() != "null"
    return text if is_plain else json.dumps(text, ensure_ascii=False)


def where_advice(column: str, condition: str) -> str:
    return f"`where: {{{in_card(column)}: {{{condition}}}}}`"


def how_to_exclude(column: str, texts: Sequence[str]) -> str:
    """The line of a card that leaves out the rows with these cells."""
    if not any(texts):
        return where_advice(column, "empty: false")
    values = [in_card(text if len(text) <= 200 else f"{text[:60]}…") for text in dict.fromkeys(texts)]
    return where_advice(column, f"not: [{', '.join(values[:10])}]")
