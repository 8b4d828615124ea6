"""The charts that the families draw."""

from collections.abc import Iterable, Mapping
from typing import Any, Literal

from kb.methods.verdicts import Estimate
from kb.model.records import Figure, Mark, Series

Marks = Mapping[str, float | None]
"""Where each labelled line lies. One at None is left out."""


def chart(title: str, x_label: str, y_label: str, *series: Series, **marks: Marks) -> Figure:
    """`marks` go under the name of their axis, `x` or `y`."""
    lines = [
        Mark.model_validate({"axis": axis, "at": at, "label": label})
        for axis, own in marks.items()
        for label, at in own.items()
        if at is not None
    ]
    return Figure(title=title, x_label=x_label, y_label=y_label, series=list(series), marks=lines)


def on_axis(figure: Figure, axis: Literal["x", "y"], *values: str) -> Figure:
    """Says that these values are read along that axis, so that the site can draw their thresholds."""
    return figure.model_copy(update={"axes": dict.fromkeys(values, axis)})


def bars(name: str, x: Iterable[Any], y: Iterable[Any]) -> Series:
    return Series(name=name, kind="bar", x=list(x), y=list(y))


def with_intervals(
    name: str, found: Mapping[Any, Estimate | None], kind: Literal["bar", "point"] = "point"
) -> Series:
    ends = [(each.value, each.low, each.high) if each else (None, None, None) for each in found.values()]
    y, low, high = ([row[i] for row in ends] for i in range(3))
    return Series(name=name, kind=kind, x=list(found), y=y, low=low, high=high)
