"""Printing. Users' text is never read as markup, and its control characters never reach the terminal."""

import json
import os
import sys
from collections.abc import Iterable
from typing import Any

import click

from kb.model.findings import Finding
from kb.review.worddiff import FieldDiff, marked

_CONTROLS = dict.fromkeys((*range(9), *range(11, 32), *range(127, 160), *range(8234, 8239)), "�")
_COLOURS = {
    "red": ("error", "contradicted", "fails", "rejected"),
    "yellow": ("warning", "contested", "stale", "inconclusive", "outdated"),
    "magenta": ("blocked",),
    "green": ("supported", "meets", "signed"),
    "cyan": ("consistent",),
}
_STYLE_OF = {word: colour for colour, words in _COLOURS.items() for word in words}
_EXCERPT_WIDTH = 100

Piece = str | tuple[str, str]
"""Text, or text with a rich style."""


def state(word: str, width: int = 0) -> Piece:
    return word.ljust(width), _STYLE_OF.get(word, "")


def count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def line(*pieces: Piece, err: bool = False) -> None:
    styled = [(piece, "") if isinstance(piece, str) else piece for piece in pieces]
    styled = [(text.translate(_CONTROLS), style) for text, style in styled]
    if (sys.stderr if err else sys.stdout).isatty() and not os.environ.get("NO_COLOR"):
        # Pipes and CI never pay for importing the console.
        from rich.console import Console
        from rich.text import Text

        Console(stderr=err).print(Text.assemble(*styled), soft_wrap=True)
    else:
        click.echo("".join(text for text, _ in styled), err=err)


def warning(text: str, *, err: bool = False) -> None:
    line(("warning", "yellow"), f": {text}", err=err)


def as_json(data: Any) -> None:
    click.echo(json.dumps(data, indent=2, ensure_ascii=False))


def diffs(found: Iterable[FieldDiff], *, indent: int) -> None:
    styles = {"same": "", "removed": "red", "added": "green"}
    for diff in found:
        line(
            " " * indent,
            (f"{diff.field}: ", "dim"),
            *((marked(*piece), styles[piece[0]]) for piece in diff.brief()),
        )


def findings(found: Iterable[Finding], *, err: bool = False) -> None:
    for finding in found:
        from rich.cells import cell_len  # A clean knowledge base never needs it.

        place, colour = finding.place, _STYLE_OF[finding.severity]
        label = f"{finding.severity}[{finding.rule.name}]"
        line((f"{place}:", "bold"), " ", (label, colour), f" {finding.message}", err=err)
        gutter = f"{place.line:5} | "
        blank = "| ".rjust(len(gutter))
        if not place.excerpt.strip():
            line(blank, finding.hint, err=err)
            continue
        before, marked, after = _window(place.excerpt.replace("\t", " "), place.column - 1, place.length)
        line((gutter, "dim"), before + marked + after, err=err)
        carets = " " * cell_len(before) + "^" * max(1, cell_len(marked))
        line((blank, "dim"), (carets, colour), f" {finding.hint}", err=err)


def _window(text: str, start: int, length: int) -> tuple[str, str, str]:
    """The line before, at and after the finding. A long line is cut around it."""
    end = start + min(length, _EXCERPT_WIDTH // 2)
    if len(text) <= _EXCERPT_WIDTH:
        return text[:start], text[start : start + length], text[start + length :]
    left, right = max(0, start - 30), end + 20
    opening = "…" if left > 0 else ""
    closing = "…" if right < len(text) else ""
    return opening + text[left:start], text[start:end], text[end:right] + closing
