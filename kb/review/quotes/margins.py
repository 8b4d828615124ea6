"""Page numbers and running heads, which interrupt a sentence that goes on over a page break."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from kb.review.quotes.words import NEGATION

_DEPTH = 3
"""How many lines at the top and at the bottom of a page may be its margin."""
_LONGEST = 200


class _Line(NamedTuple):
    page: int
    at_top: bool
    start: int
    text: str


def without_margins(text: str) -> str:
    """The text with spaces in their place, so that all positions stay.

    A line counts only if it recurs at that edge of other pages, with any number in it the same or in step
    with the pages. A number that merely ends a page is content.
    """
    edges = list(_edges(text))
    recurring = _recurring([line for edge in edges for line in edge], text.rstrip().count("\f") + 1)
    margin: set[_Line] = set()
    for edge in edges:
        seen = set()
        for line in edge:
            # Of two lines that both read as the page number, the inner one is content.
            if line not in recurring or line.text.strip() in seen:
                break
            seen.add(line.text.strip())
            margin.add(line)
    kept, position = [], 0
    for start, length in sorted({(line.start, len(line.text)) for line in margin}):
        kept += [text[position:start], " " * length]
        position = start + length
    return "".join(kept) + text[position:]


def _edges(text: str) -> Iterator[list[_Line]]:
    """The lines at the top and at the bottom of each page, the outermost first."""
    offset = 0
    for number, page in enumerate(text.split("\f"), 1):
        lines = [(offset + m.start(), m[0]) for m in re.finditer(r"\S[^\r\n]*", page)]
        yield [_Line(number, True, *line) for line in lines[:_DEPTH]]
        yield [_Line(number, False, *line) for line in lines[::-1][:_DEPTH]]
        offset += len(page) + 1


def _recurring(lines: list[_Line], pages: int) -> set[_Line]:
    alike: dict[tuple[bool, str, str, int | None], list[_Line]] = defaultdict(list)
    for line in (line for line in lines if len(line.text) <= _LONGEST):
        words = " ".join(line.text.split())
        if sum(map(str.isalpha, words)) >= 4:
            alike[line.at_top, words, "", None].append(line)
        for number in re.finditer(r"(?<![\d.,])\d{1,5}(?![.,]?\d)", words):
            offset = int(number[0]) - line.page
            alike[line.at_top, words[: number.start()], words[number.end() :], offset].append(line)
    found = set()
    for (_, before, after, step), group in alike.items():
        # Odd and even pages often have different heads, and the first page has none.
        least = max(3 if NEGATION.search(before + after) else 2, min(pages // 4, 4))
        if pages == 2 and (before, after, step) == ("", "", 0):
            least = 1
        if len({line.page for line in group}) >= least:
            found.update(group)
    return found
