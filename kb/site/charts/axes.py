"""Scales, ticks and labelled lines. Labels are laid out for the narrowest screen, so they never touch."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeGuard
from unicodedata import east_asian_width

from markupsafe import Markup

from kb.model.records import Mark
from kb.site.numerals import number

NARROWEST = 300
"""The width of a chart on a phone, in px."""
CHARACTER = 7.8
"""The width of a digit in a wide font of 12 px."""


class Scale(NamedTuple):
    low: float
    high: float

    def __call__(self, value: float) -> float:
        """In percent."""
        return (value - self.low) / (self.high - self.low) * 100


def drawable(value: object) -> TypeGuard[float]:
    return isinstance(value, int | float) and abs(value) < 1e300


def width_of(text: str) -> float:
    wide = 0 if text.isascii() else sum(east_asian_width(sign) in "WF" for sign in text)
    return (len(text) + wide * 0.6) * CHARACTER


def ticks(low: float, high: float) -> list[float]:
    """Round numbers, evenly spaced, that span a range. They cross 0 only if the range does."""
    if high - low <= max(abs(high) * 1e-9, 1e-290):
        low, high = sorted((high / 2, high * 1.5)) if abs(high) > 1e-280 else (0.0, 1.0)
    power = 10.0 ** math.floor(math.log10((high - low) / 6))
    step = next(power * factor for factor in (1, 2, 5, 10, 20) if (high - low) / (power * factor) <= 6)
    return [n * step for n in range(math.floor(low / step + 1e-9), math.ceil(high / step - 1e-9) + 1)]


def labelled(values: Sequence[float]) -> list[tuple[float, str]]:
    """With the fewest digits that tell the ticks apart."""
    digits = next((n for n in (6, 9) if len({f"{v:.{n}g}" for v in values}) == len(values)), 12)
    return [(v, min(number(v, digits), f"{v:.{digits}g}".replace("-", "−"), key=len)) for v in values]


def across(values: Sequence[float], scale: Scale, room: float) -> Markup:
    """The labels of a level axis that is `room` wide at least. Some are left out if they would touch."""
    labels = labelled(values)
    needed = 1.5 * max(width_of(label) for _, label in labels) + 4
    stride = math.ceil(needed / (room / max(len(values) - 1, 1)))
    first = values.index(0) % stride if 0 in values else 0
    spans = "".join(
        f'<span style="left:{scale(at):.1f}%;translate:-{scale(at) if at in scale else 50:.0f}%">{label}</span>'
        for at, label in labels[first::stride]
    )
    return Markup(f'<div class="kb-ticks">{spans}</div>')


def caption(mark: Mark) -> str:
    """A line's label, with its place unless the label gives that."""
    at = number(mark.at, 3)
    is_given = mark.at == 0 or mark.label.replace("-", "−").endswith((f" {at}", f" {number(mark.at, 12)}"))
    return mark.label if is_given else f"{mark.label} {at}"


def under_lines(content: Markup, marks: Iterable[Mark], scale: Scale) -> Markup:
    """Upright lines through `content`. Each rises to a row of its own, where its label stands beside it."""
    for mark in sorted(marks, key=lambda mark: abs(scale(mark.at) - 50)):
        at = scale(mark.at)
        line = Markup('<div class="kb-upright" style="--kb-at:{:.3f}"><p class="kb-{}">{}</p>{}</div>')
        content = line.format(at / 100, "after" if at < 50 else "before", caption(mark), content)
    return content


def title(text: str, side: str) -> Markup:
    return Markup('<p class="kb-axis kb-{}">{}</p>').format(side, text) if text else Markup()
