"""Decimal commas, which a spreadsheet writes together with semicolons."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

_COMMA = re.compile(r"[+-]?([0-9]+|[1-9][0-9]{0,2}(\.[0-9]{3})+),[0-9]+([eE][+-]?[0-9]+)?")
_POINT = re.compile(r"[+-]?[0-9]*\.[0-9]+([eE][+-]?[0-9]+)?")
_EITHER = re.compile(r"[+-]?[1-9][0-9]{0,2}[.,][0-9]{3}")
"""The mark may stand for decimals or for thousands."""


class Marks(NamedTuple):
    """An example of each way in which some cells write numbers, or "" for none."""

    comma: str
    point: str
    comma_or_thousands: str
    point_or_thousands: str


def marks_of(cells: Iterable[str]) -> Marks:
    found = dict.fromkeys(Marks._fields, "")
    for cell in cells:
        kind, pattern = ("comma", _COMMA) if "," in cell else ("point", _POINT)
        if _EITHER.fullmatch(cell):
            kind += "_or_thousands"
        if not found[kind] and pattern.fullmatch(cell):
            found[kind] = cell
    return Marks(**found)


def has_decimal_commas(column: Marks, file: Sequence[Marks]) -> bool:
    """Whether a column's commas can only be decimal marks."""
    if column.point or column.point_or_thousands:
        return False
    return bool(column.comma or (column.comma_or_thousands and _only_commas(file)))


def doubtful_point(column: Marks, file: Sequence[Marks]) -> str:
    """A cell such as 1.234, where the file's other numbers have decimal commas."""
    return column.point_or_thousands if _only_commas(file) else ""


def _only_commas(file: Sequence[Marks]) -> bool:
    return any(marks.comma for marks in file) and not any(marks.point for marks in file)


def with_points(cells: Sequence[str]) -> list[str]:
    return [cell.replace(".", "").replace(",", ".") if _COMMA.fullmatch(cell) else cell for cell in cells]
