"""Superscripts and subscripts, written as in LaTeX so that ten to the twentieth doesn't become 1020."""

import math
import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from kb.exchange.sources.layout import ROOT, SMALLER, Glyph, Line

_RAISED_EMS, _LOWERED_EMS, _ATTACHED_EMS = 0.2, 0.08, 0.12
_WIDEST_STACK_EMS = 8
_NEVER_A_SCRIPT = re.compile("[\u3000-\u9fff\uff00-\uffef.,;:]")
"""A text layer from OCR gives these any size and height. They may go on with a script, but start none."""


class Run(NamedTuple):
    mark: str
    """`^`, `_`, or empty on the baseline."""
    glyphs: list[Glyph]


def marked_text(line: Line) -> str:
    """Such as `2.3 · 10^{19}` and `W_{i}^{Q}`."""
    if not line.is_upright:
        return line.text
    # The cells of a table, or a formula and a note far to its right, each have their own baseline.
    cells: list[list[Glyph]] = []
    right, size = -math.inf, line.main_size
    for glyph in line.glyphs:
        if not cells or not -_WIDEST_STACK_EMS * size < glyph.left - right < size:
            cells.append([])
            right = glyph.right
        cells[-1].append(glyph)
        right = max(right, glyph.right)
    return Line([glyph for cell in cells for glyph in _marked(_under_roots(cell))]).text


def runs(glyphs: list[Glyph]) -> list[Run]:
    return [
        Run(mark, [glyph for _, glyph in group])
        for mark, group in groupby(zip(_marks(glyphs), glyphs, strict=True), key=lambda pair: pair[0])
    ]


def _marks(glyphs: list[Glyph]) -> Iterator[str]:
    size, baseline = Line(glyphs).main_size, Line(glyphs).main_baseline
    mark, first = "", glyphs[0]
    for glyph in glyphs:
        # A script's own script may be at any height.
        if not (mark and glyph.size < SMALLER * first.size):
            before, shift = mark, (glyph.baseline - baseline) / (size or 1)
            mark = "^" if shift > _RAISED_EMS else "_" if shift < -_LOWERED_EMS else ""
            if glyph.size >= SMALLER * size or (mark != before and _NEVER_A_SCRIPT.search(glyph.text)):
                mark = ""
            if mark != before:
                first = glyph
        yield mark


def _marked(glyphs: list[Glyph]) -> list[Glyph]:
    written: list[Glyph] = []
    for is_script, group in groupby(runs(glyphs), key=lambda run: bool(run.mark)):
        stack = list(group)
        # PDFium sees a space after a slanted letter, where there is none.
        left = min(run.glyphs[0].left for run in stack)
        is_attached = written and left - written[-1].right < _ATTACHED_EMS * written[-1].size
        space = " " if stack[0].glyphs[0].text[0] == " " and not is_attached else ""
        # From left to right, as pdftotext has it. A fraction has no base, and keeps its numerator first.
        if len(stack) == 2 and not space and stack[1].glyphs[0].left < stack[0].glyphs[0].left - 0.01:
            stack.reverse()
        for mark, inner in stack:
            if is_script:
                inner = _marked(inner)
                inner[0] = inner[0]._replace(text=f"{space}{mark}{{{inner[0].text.lstrip()}")
                inner[-1] = inner[-1]._replace(text=f"{inner[-1].text}}}")
                space = ""
            written += inner
    return written


def _under_roots(drawn: list[Glyph]) -> list[Glyph]:
    """A root sign hangs from its bar. It goes before what it covers, and on that baseline."""
    glyphs = list(drawn)
    for root in (glyph for glyph in drawn if glyph.text.endswith(ROOT)):
        at = glyphs.index(root)
        covered = [glyph for glyph in glyphs[at + 1 : at + 8] if root.covers(glyph)]
        if covered:
            first = min(covered, key=lambda glyph: glyph.baseline)
            to = glyphs.index(first)
            if to > at + 1 and root.text[0] == " ":
                glyphs[at + 1] = glyphs[at + 1]._replace(text=f" {glyphs[at + 1].text.lstrip()}")
            glyphs[at + 1 : to + 1] = [
                *glyphs[at + 1 : to],
                root._replace(baseline=first.baseline),
                first._replace(text=first.text.lstrip()),
            ]
            del glyphs[at]
    return glyphs
