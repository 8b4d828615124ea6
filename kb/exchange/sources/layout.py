"""From the characters of a page, in the order in which they are drawn, to its lines in reading order."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise, takewhile
from statistics import median, median_low
from typing import NamedTuple

ROOT = "√"
SMALLER = 0.88
"""Type below this share of another's size is a size smaller."""
_FEWEST_COLUMN_LINES = 4
_GUTTER_EMS = 0.8


class Glyph(NamedTuple):
    text: str
    """With the space before it, if there is one."""
    left: float
    right: float
    baseline: float
    size: float
    is_upright: bool
    font: str
    """Its name, on the first page only."""

    def covers(self, other: "Glyph") -> bool:
        """For a root sign: whether the other is the first under its bar."""
        is_below = -0.1 < (self.baseline - other.baseline) / (self.size or 1) < 1.2
        return is_below and abs(other.left - self.right) < 0.2 * self.size


@dataclass
class Line:
    glyphs: list[Glyph]

    @property
    def text(self) -> str:
        drawn = "".join(glyph.text for glyph in self.glyphs).strip()
        # PDFium gives a character beyond U+FFFF as two halves.
        return drawn.encode("utf-16", "surrogatepass").decode("utf-16", "replace")

    @property
    def left(self) -> float:
        return min(glyph.left for glyph in self.glyphs)

    @property
    def right(self) -> float:
        return max(glyph.right for glyph in self.glyphs)

    @property
    def baseline(self) -> float:
        return median(glyph.baseline for glyph in self.glyphs)

    @property
    def size(self) -> float:
        return median(glyph.size for glyph in self.glyphs)

    @property
    def is_upright(self) -> bool:
        return self.glyphs[0].is_upright

    @property
    def main_size(self) -> float:
        """The size that its scripts are smaller than. A dropped capital doesn't count."""
        most = 2.1 * self.size
        return max((glyph.size for glyph in self.glyphs if glyph.size <= most), default=0)

    @property
    def main_baseline(self) -> float:
        """The lower of two, since a large operator hangs from its top."""
        least = SMALLER * self.main_size
        return median_low([glyph.baseline for glyph in self.glyphs if glyph.size >= least] or [0])

    def pieces(self) -> list["Line"]:
        """The line, cut at each gap that is wide enough for a gutter."""
        pieces = [Line(self.glyphs[:1])]
        for before, glyph in pairwise(self.glyphs):
            if abs(glyph.left - before.right) > _GUTTER_EMS * glyph.size:
                pieces.append(Line([]))
            pieces[-1].glyphs.append(glyph)
        return pieces


def reading_order(lines: list[Line]) -> list[Line]:
    """The order of drawing is kept unless it mixes two columns: it knows where floats and formulas go."""
    upright = [line for line in lines if line.is_upright]
    pieces = [piece for line in upright for piece in line.pieces()]
    gutter = _gutter_if_mixed(pieces)
    if gutter is None:
        return lines
    return _by_column(upright, gutter) + [line for line in lines if not line.is_upright]


def rejoined(drawn: Iterable[Line]) -> list[Line]:
    """PDFium starts a new line at many a script or root sign, where the page has none."""
    lines: list[Line] = []
    for line in drawn:
        if lines and _goes_on(lines[-1], line):
            last, first = lines[-1].glyphs[-1], line.glyphs[0]
            size, gap = max(first.size, last.size), first.left - max(g.right for g in lines[-1].glyphs[-8:])
            # The two digits of a fraction must not become one number.
            is_apart = gap > 0.15 * size or (gap < -0.2 * size and first.text.isdigit())
            lines[-1].glyphs += [
                first._replace(text=f" {first.text}" if is_apart else first.text),
                *line.glyphs[1:],
            ]
        else:
            lines.append(Line(list(line.glyphs)))
    return lines


def _goes_on(line: Line, rest: Line) -> bool:
    last, first = line.glyphs[-1], rest.glyphs[0]
    if not (first.is_upright and last.is_upright):
        return False
    size, gap = max(first.size, last.size), first.left - last.right
    if -0.6 * size < gap < size and abs(first.baseline - last.baseline) < 0.7 * size:
        return True
    if last.text.endswith(ROOT) and last.covers(first):
        return True
    size = line.main_size
    # A root sign or a sum hangs from its top.
    if 0 <= gap < 0.8 * size and 0 < first.baseline - line.main_baseline < size:
        return True
    # A subscript goes back to where the superscript above it began.
    above = list(takewhile(lambda glyph: glyph.size < SMALLER * size, reversed(line.glyphs)))
    return (
        bool(above)
        and first.size < SMALLER * size
        and above[-1].left - size < first.left < last.right
        and 0 < above[-1].baseline - first.baseline < size
    )


def _gutter_if_mixed(pieces: list[Line]) -> float | None:
    """Where the gutter is, if the page has two columns of prose and doesn't draw the left one first."""
    if not pieces:
        return None
    start, end = min(piece.left for piece in pieces), max(piece.right for piece in pieces)
    width = end - start
    # Only lines that fill a column count, so the cells of a table don't.
    full = [piece for piece in pieces if 0.36 * width < piece.right - piece.left < 0.52 * width]
    sides = [
        (piece, piece.left > start + 0.45 * width)
        for piece in full
        if piece.left > start + 0.45 * width or piece.right < end - 0.45 * width
    ]
    left = [piece.right for piece, is_right in sides if not is_right]
    right = [piece.left for piece, is_right in sides if is_right]
    if min(len(left), len(right)) < _FEWEST_COLUMN_LINES:
        return None
    returns = [(a, b) for (a, was_right), (b, is_right) in pairwise(sides) if was_right and not is_right]
    # A few returns downwards are footnotes, or columns that start again below a wide formula.
    is_right_first = sides[0][1] and any(b.baseline > a.baseline for a, b in returns)
    if not is_right_first and len(returns) < max(3, min(len(left), len(right)) / 4):
        return None
    return (median(left) + median(right)) / 2


def _by_column(lines: list[Line], gutter: float) -> list[Line]:
    """Top to bottom. Between two lines that cross the gutter, the left column comes before the right."""
    halves = [half for line in lines for half in _halves(line, gutter)]
    ordered: list[Line] = []
    right: list[Line] = []
    for line in sorted(halves, key=lambda line: -line.baseline):
        if line.left >= gutter:
            right.append(line)
        elif line.right <= gutter:
            ordered.append(line)
        else:
            ordered += [*right, line]
            right = []
    return ordered + right


def _halves(line: Line, gutter: float) -> list[Line]:
    pieces = line.pieces()
    if any(piece.left < gutter < piece.right for piece in pieces):
        return [line]
    left = [glyph for piece in pieces if piece.left < gutter for glyph in piece.glyphs]
    right = [glyph for piece in pieces if piece.left >= gutter for glyph in piece.glyphs]
    return [Line(glyphs) for glyphs in (left, right) if glyphs]
