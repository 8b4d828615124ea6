"""The line numbers in the margin of a paper under review, which would stand inside its sentences."""

from collections.abc import Iterator
from itertools import groupby, pairwise
from statistics import median

from kb.exchange.sources.layout import SMALLER, Glyph, Line

_FEWEST = 5


def without_line_numbers(lines: list[Line]) -> list[Line]:
    """They are small, count up line by line, and stand beside all other text. Ranks aren't small."""
    upright = [line for line in lines if line.is_upright]
    if not upright:
        return lines
    size = median(glyph.size for line in upright for glyph in line.glyphs)
    numbers = [number for line in upright for number in _numbers(line) if number.size < SMALLER * size]
    digits = {glyph for number in numbers for glyph in number.glyphs}
    rest = [glyph for line in upright for glyph in line.glyphs if glyph not in digits]
    if not rest:
        return lines
    left, right = Line(rest).left, Line(rest).right
    dropped: set[Glyph] = set()
    for margin in ([n for n in numbers if n.right < left], [n for n in numbers if n.left > right]):
        values = [int(number.text) for number in sorted(margin, key=lambda number: -number.baseline)]
        if len(values) >= _FEWEST and all(b == a + 1 for a, b in pairwise(values)):
            dropped.update(glyph for number in margin for glyph in number.glyphs)
    kept = (Line([glyph for glyph in line.glyphs if glyph not in dropped]) for line in lines)
    return [line for line in kept if line.glyphs]


def _numbers(line: Line) -> Iterator[Line]:
    for piece in line.pieces():
        for is_digit, glyphs in groupby(piece.glyphs, key=lambda glyph: glyph.text.strip().isdecimal()):
            if is_digit and len((number := Line(list(glyphs))).glyphs) == len(number.text) <= 5:
                yield number
