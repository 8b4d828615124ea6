"""A run's figure as inline SVG, which takes its colours from the page."""

import math
from collections.abc import Callable, Iterator
from itertools import groupby, pairwise, zip_longest
from typing import NamedTuple, TypeGuard

from markupsafe import Markup

from kb.model.records import Figure, Series

WIDTH, PLOT_HEIGHT = 520, 200
STYLES = 6
"""Series cycle through this many colours, each with its own dash and marker."""

_LEFT, _RIGHT, _TOP = 62, 14, 12
_CHARACTER = 6.6
_LONGEST_LABEL = 20
_MOST_LABELS = 32
_MOST_MARKERS = 60
_MARKERS = (
    "m-3.5,0a3.5,3.5 0 1 0 7,0a3.5,3.5 0 1 0-7,0",
    "m-3,-3h6v6h-6z",
    "m0,-4l4,7h-8z",
    "m0,-4.5l4,4.5l-4,4.5l-4,-4.5z",
    "m0,4l4,-7h-8z",
    "m-1.5,-4h3v2.5h2.5v3h-2.5v2.5h-3v-2.5h-2.5v-3h2.5z",
)

Scale = Callable[[float], float]


class _Point(NamedTuple):
    x: float
    y: float
    interval: tuple[float, ...]
    label: str


def _drawable(value: float | None) -> TypeGuard[float]:
    return value is not None and abs(value) < 1e300


def ticks(low: float, high: float) -> list[float]:
    """Round numbers, evenly spaced, that span a range."""
    if high - low <= max(abs(high) * 1e-9, 1e-300):
        spread = abs(high) / 2 if abs(high) > 1e-290 else 1
        low, high = low - spread, high + spread
    power = 10.0 ** math.floor(math.log10((high - low) / 6))
    step = next(power * factor for factor in (1, 2, 5, 10, 20) if (high - low) / (power * factor) <= 6)
    return [n * step for n in range(math.floor(low / step), math.ceil(high / step) + 1)]


def chart(figure: Figure) -> Markup:
    """Empty when there is nothing to draw."""
    named = any(isinstance(x, str) for series in figure.series for x in series.x)
    names = dict.fromkeys(str(x) for series in figure.series for x in series.x) if named else {}
    categories = {name: float(index) for index, name in enumerate(names)}
    lines = [list(_points(series, categories)) for series in figure.series]
    points = [point for line in lines for point in line if point]
    if not points:
        return Markup()
    marks = [mark for mark in figure.marks if _drawable(mark.at) and not (named and mark.axis == "x")]
    bars = any(series.kind == "bar" for series in figure.series)
    xs = sorted({point.x for point in points})
    slot = 1.0 if named else min((b - a for a, b in pairwise(xs)), default=1.0)
    margin = slot / 2 if bars else 0
    across = [xs[0] - margin, xs[-1] + margin, *(mark.at for mark in marks if mark.axis == "x")]
    up = (
        [y for p in points for y in (p.y, *p.interval)]
        + [m.at for m in marks if m.axis == "y"]
        + [0.0] * bars
    )
    x_ticks = [-0.5, len(names) - 0.5] if named else ticks(min(across), max(across))
    y_ticks = ticks(min(up), max(up))
    x, y = _scale(x_ticks, _LEFT, WIDTH - _RIGHT), _scale(y_ticks, _TOP + PLOT_HEIGHT, _TOP)

    labels = [(at, name) for name, at in categories.items()] if named else _labelled(x_ticks)
    x_axis, bottom = _x_axis(labels[:: math.ceil(len(labels) / _MOST_LABELS)], x)
    shapes = [*x_axis, *_y_axis(y_ticks, y)]
    shapes.append(_text(figure.x_label, (_LEFT + WIDTH - _RIGHT) / 2, bottom + 18, "middle"))
    shapes.append(_text(figure.y_label, 12, _TOP + PLOT_HEIGHT / 2, "middle", turn=-90))
    # Bars, and points over named categories, stand side by side.
    abreast = [i for i, s in enumerate(figure.series) if s.kind == "bar" or (named and s.kind == "point")]
    width = min((x(xs[0] + slot) - x(xs[0])) * 0.84 / max(len(abreast), 1), 56)
    for index, (series, line) in enumerate(zip(figure.series, lines, strict=True)):
        shift = (abreast.index(index) - (len(abreast) - 1) / 2) * width if index in abreast else 0
        drawn = _series(series, index % STYLES, line, _shifted(x, shift), y, width)
        shapes.append(Markup('<g class="kb-s{}">{}</g>').format(index % STYLES, Markup().join(drawn)))
    shapes += _level_marks(sorted((y(mark.at), mark.label) for mark in marks if mark.axis == "y"))
    shapes += _upright_marks(sorted((x(mark.at), mark.label) for mark in marks if mark.axis == "x"))
    beside = max((len(mark.label) * _CHARACTER for mark in marks if mark.axis == "y"), default=0)
    svg = Markup('<svg viewBox="0 0 {:.0f} {:.0f}" role="img" aria-label="{}">{}</svg>')
    return svg.format(WIDTH + beside, bottom + 26, figure.title, Markup().join(shapes)) + _legend(figure)


def _points(series: Series, categories: dict[str, float]) -> Iterator[_Point | None]:
    """None is a gap."""
    for x, y, low, high in zip_longest(series.x, series.y, series.low, series.high):
        at = categories.get(str(x)) if categories else x
        if not (isinstance(at, int | float) and _drawable(at) and _drawable(y)):
            yield None
            continue
        interval = (low, high) if _drawable(low) and _drawable(high) else ()
        label = f"{series.name}, {x if isinstance(x, str) else format(at, '.6g')}: {y:.6g}"
        yield _Point(at, y, interval, label + (f" [{low:.6g}, {high:.6g}]" if interval else ""))


def _scale(span: list[float], start: float, end: float) -> Scale:
    return lambda value: start + (value - span[0]) / (span[-1] - span[0]) * (end - start)


def _shifted(scale: Scale, shift: float) -> Scale:
    return lambda value: scale(value) + shift


def _labelled(values: list[float]) -> list[tuple[float, str]]:
    """With the fewest digits that tell the ticks apart."""
    digits = next((n for n in (6, 9) if len({f"{v:.{n}g}" for v in values}) == len(values)), 12)
    return [(value, f"{value:.{digits}g}".replace("-", "−")) for value in values]


def _x_axis(labels: list[tuple[float, str]], x: Scale) -> tuple[list[Markup], float]:
    """The labels, slanted if they would touch, and where they end."""
    base, longest = _TOP + PLOT_HEIGHT, max(len(label) for _, label in labels)
    if longest * _CHARACTER < (WIDTH - _LEFT - _RIGHT) / len(labels):
        return [_text(label, x(at), base + 16, "middle") for at, label in labels], base + 18
    cut = [(at, name if len(name) <= _LONGEST_LABEL else f"{name[:_LONGEST_LABEL]}…") for at, name in labels]
    texts = [_text(label, x(at) + 3, base + 11, "end", turn=-50) for at, label in cut]
    return texts, base + 14 + min(longest, _LONGEST_LABEL) * _CHARACTER * 0.75


def _y_axis(values: list[float], y: Scale) -> Iterator[Markup]:
    for value, label in _labelled(values):
        yield _path("kb-zero" if value == 0 else "kb-rule", f"M{_LEFT},{y(value):.1f}H{WIDTH - _RIGHT}")
        yield _text(label, _LEFT - 6, y(value) + 4, "end")


def _series(
    series: Series, style: int, line: list[_Point | None], x: Scale, y: Scale, width: float
) -> Iterator[Markup]:
    points = list(filter(None, line))
    stretches = [list(filter(None, group)) for _, group in groupby(line, bool)]
    dense = series.kind == "line" and len(points) > _MOST_MARKERS
    if series.kind == "line":
        joined = ("L".join(f"{x(p.x):.1f},{y(p.y):.1f}" for p in stretch) for stretch in stretches if stretch)
        yield _path("kb-curve", "".join(f"M{steps}" for steps in joined))
    for point in [stretch[0] for stretch in stretches if len(stretch) == 1] if dense else points:
        if series.kind == "bar":
            # A bar of zero keeps a hairline, to tell it from a missing one.
            outline = f"M{x(point.x) - width / 2:.1f},{y(0):.1f}V{y(point.y):.1f}h{width:.1f}V{y(0):.1f}z"
            yield _path("kb-bar", outline, point.label)
        else:
            yield _path("kb-dot", f"M{x(point.x):.1f},{y(point.y):.1f}{_MARKERS[style]}", point.label)
    spans = [(x(point.x), *map(y, point.interval)) for point in points if point.interval]
    if spans:
        whiskers = (f"M{at - 3:.1f},{low:.1f}h6m-3,0V{high:.1f}m-3,0h6" for at, low, high in spans)
        yield _path("kb-whisker", "".join(whiskers))


def _level_marks(marks: list[tuple[float, str]]) -> Iterator[Markup]:
    """Labels stand beside the plot, each at least a line below the last."""
    baseline = 0.0
    for at, label in marks:
        baseline = max(at + 4, baseline + 13)
        yield _path("kb-mark", f"M{_LEFT},{at:.1f}H{WIDTH - _RIGHT}")
        yield _text(label, WIDTH - _RIGHT + 5, baseline, "start")


def _upright_marks(marks: list[tuple[float, str]]) -> Iterator[Markup]:
    yield from (_path("kb-mark", f"M{at:.1f},{_TOP}v{PLOT_HEIGHT}") for at, _ in marks)
    for index, (at, label) in enumerate(marks):
        shift, anchor = (4, "start") if at < WIDTH * 0.75 else (-4, "end")
        yield _text(label, at + shift, _TOP + 12 + 15 * (index % 5), anchor)


def _legend(figure: Figure) -> Markup:
    entry = Markup('<li><svg viewBox="0 0 24 12" class="kb-s{}" aria-hidden="true">{}</svg> {}</li>')
    entries = []
    for index, series in enumerate(figure.series):
        dot = _path("kb-dot", f"M12,6{_MARKERS[index % STYLES]}")
        sample = {"bar": _path("kb-bar", "M5,1h14v10h-14z"), "line": _path("kb-curve", "M0,6h24") + dot}
        entries.append(entry.format(index % STYLES, sample.get(series.kind, dot), series.name))
    return Markup('<ul class="kb-legend">{}</ul>').format(Markup().join(entries)) if entries[1:] else Markup()


def _path(style: str, steps: str, label: str = "") -> Markup:
    title = Markup("<title>{}</title>").format(label) if label else ""
    return Markup('<path class="{}" d="{}">{}</path>').format(style, steps, title)


def _text(text: str, x: float, y: float, anchor: str, turn: int = 0) -> Markup:
    place = f"translate({x:.1f},{y:.1f})" + (f"rotate({turn})" if turn else "")
    return Markup('<text transform="{}" text-anchor="{}">{}</text>').format(place, anchor, text)
