"""Symbols that pdftotext takes out of a formula and puts between the words of the line above or below.

A root sign or a nested script stands between two lines, so the program has to guess.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from kb.review.quotes.words import is_decisive

_SYMBOL = r"(?:√|[^\W\d_\u2e80-\uffff])"
_STRAYS = [
    re.compile(rf"\b(?=([a-z]{{2,}}))\1(?=((?:\s+{_SYMBOL}){{{count}}})\s+([a-z]{{2,}}|a)(?:\s|$))")
    for count in (1, 2, 3)
]
_STACKED = re.compile(r"(?<!\S)\S*?(?:√|[\^_]\{)\S*")
_SAME_COLUMN = 4
"""In characters. Letters differ in width, so this is rough."""


class Stray(NamedTuple):
    symbols: str
    left: str
    right: str
    """The words on each side."""
    rest: str
    """The quote without it."""


def possible_strays(quote: str) -> Iterator[Stray]:
    """Up to three lone letters or root signs between two words. Never a digit, nor beside a number."""
    for pattern in _STRAYS:
        for match in pattern.finditer(quote):
            left, symbols, right = match.groups()
            if not any(map(is_decisive, (left, right, "".join(symbols.split())))):
                rest = quote[: match.start(2)] + quote[match.end(2) :]
                yield Stray(" ".join(symbols.split()), left, right, rest)


def is_explained(stray: Stray, text: str, start: int, end: int) -> bool:
    """Whether the passage has those two words at a line break, or right over or under, such a formula."""
    places = list(re.compile(rf"\b{stray.left}(\s+){stray.right}\b").finditer(text, start, end))
    if len(places) != 1:
        return False
    before, after = text[: places[0].start(1)].rsplit("\n", 2), text[places[0].end(1) :].split("\n", 2)
    if "\n" in places[0][1]:
        formulas = _STACKED.findall(f"{before[-1]} {after[0]}")
    else:
        column = _width(before[-1])
        formulas = [
            formula[0]
            for line in (*before[-2:-1], *after[1:2])
            for formula in _STACKED.finditer(line)
            if abs(_width(line[: formula.start()]) - column) <= _SAME_COLUMN
        ]
    return any(set(stray.symbols.split()) <= set(_off_the_baseline(formula)) for formula in formulas)


def _width(text: str) -> int:
    return len(re.sub(r"[\^_{}]", "", text))


def _off_the_baseline(formula: str) -> str:
    """Roots, scripts, and a sum with both its limits, which hangs from its top."""
    return "".join(re.findall(r"√|[\^_]\{.*\}|\w(?=\^\{.*\}_\{)", formula))
