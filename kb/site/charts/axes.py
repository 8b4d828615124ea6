"""Scales, ticks and labelled lines. Labels are laid out for the narrowest screen, so they never touch."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeGuard
from unicodedata import east_asian_width

from markupsafe import Markup

from kb.model.records import Mark
from kb.site.numerals import EXACT, number

NARROWEST = 300
"""The width of a chart on a phone, in px."""
_ROOMY = 520
"""From this width on, a chart shows more ticks. charts.css has the same number."""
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
    gaps = max(len(values) - 1, 1)
    narrow, roomy = (math.ceil(needed * gaps / width) for width in (room, room + _ROOMY - NARROWEST))

    def row(stride: int, style: str) -> str:
        first = values.index(0) % stride if 0 in values else 0
        # A label at an end of the axis turns inwards.
        places = ((scale(at), scale(at) if at in scale else 50, text) for at, text in labels[first::stride])
        spans = (f'<span style="left:{x:.1f}%;translate:-{by:.0f}%">{text}</span>' for x, by, text in places)
        return f'<div class="{style}">{"".join(spans)}</div>'

    return Markup((row(roomy, "kb-ticks kb-roomy") if roomy < narrow else "") + row(narrow, "kb-ticks"))


def caption(mark: Mark) -> str:
    """A line's label, with its place unless the label gives that."""
    at = number(mark.at, 3)
    last = mark.label.replace("-", "−").split()[-1:]
    is_given = mark.at == 0 or last in ([at], [number(mark.at, 6)], [number(mark.at, EXACT)])
    return mark.label if is_given else f"{mark.label} {at}"


def under_lines(content: Markup, marks: Iterable[Mark], scale: Scale) -> Markup:
    """Upright lines through `content`. Each rises to a row of its own, where its label stands beside it."""
    places = [(scale(mark.at), mark) for mark in marks]
    # Labels that all turn the same way cross no line.
    turn = 101 if all(at < 65 for at, _ in places) else -1 if all(at > 35 for at, _ in places) else 50
    line = Markup('<div class="kb-upright" style="--kb-at:{:.3f}"><p class="kb-{}">{}</p>{}</div>')
    for at, mark in sorted(places, key=lambda place: abs(place[0] - turn)):
        content = line.format(at / 100, "after" if at < turn else "before", caption(mark), content)
    return content


def title(text: str, side: str) -> Markup:
    return Markup('<p class="kb-axis kb-{}">{}</p>').format(side, text) if text else Markup()
