"""`VER-x:difference:.1f` cites a value of a check. How such a value is found in a run, and written."""

import math
import re
from collections.abc import Iterator, Mapping
from decimal import ROUND_HALF_UP, Decimal, localcontext
from typing import Any, NamedTuple

from kb.model.records import Run

Scalar = bool | int | float | str

FORMAT = re.compile(r"\+?,?(?:(?:\.\d{1,2})?[feg%]|d)|\+?,?")
FORMAT_HINT = "write a format such as .1f, .1%, +.2f, .2e or ,d"
_LOOKS_LIKE_FORMAT = re.compile(r"[+,.\d]*[a-z%]?")
_USUAL_DIGITS = 4
_DIGITS_OF_UNCERTAINTY = 2


class Citation(NamedTuple):
    check: str
    name: str
    format: str = ""

    @classmethod
    def parse(cls, text: str) -> "Citation":
        """A name may hold colons, as a task's label may."""
        check, _, rest = text.partition(":")
        name, colon, ending = rest.rpartition(":")
        if colon and _LOOKS_LIKE_FORMAT.fullmatch(ending.strip()):
            return cls(check.strip(), name.strip(), ending.strip())
        return cls(check.strip(), rest.strip())

    def __str__(self) -> str:
        return ":".join(filter(None, self))


def scalars(values: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Scalar]]:
    """Each single value by its name. One inside a mapping or a list has a dotted name."""
    for name, value in values.items():
        if isinstance(value, list):
            yield from scalars({str(index): member for index, member in enumerate(value)}, f"{prefix}{name}.")
        elif isinstance(value, dict):
            yield from scalars(value, f"{prefix}{name}.")
        elif value is not None:
            yield f"{prefix}{name}", value


def citable(run: Run) -> Iterator[tuple[str, Scalar]]:
    """A row of a table goes by its labels, as in `table.sac.walker.estimate`: its position may change."""
    values, per = dict(run.values), labels_of(run)
    for name, rows in run.values.items():
        if rows and isinstance(rows, list) and all(isinstance(row, dict) for row in rows):
            labels = [[*(row.get("per", {}).get(each) for each in per), row.get("baseline")] for row in rows]
            keys = [".".join(str(label) for label in each if label is not None) for each in labels]
            if all(keys) and len(set(keys)) == len(keys):
                values[name] = dict(zip(keys, rows, strict=True))
    return scalars(values)


def labels_of(run: Run) -> list[str]:
    """The columns that `per` names, in the card's order."""
    per = run.check.get("params", {}).get("per", []) if run.check["method"] in ("estimate", "compare") else []
    return [per] if isinstance(per, str) else per


def decimals_for(low: float, high: float) -> int | None:
    """Those that show two digits of an interval's half-width. None for an interval with no width."""
    half = (high - low) / 2
    return max(0, _DIGITS_OF_UNCERTAINTY - 1 - math.floor(math.log10(half))) if half > 0 else None


def written(value: Scalar, form: str = "", decimals: int | None = None) -> str:
    """`decimals` applies without a format. Raises ValueError for a format that doesn't fit.

    A half is rounded away from zero, as a reader would: 0.125 is 0.13.
    """
    if not FORMAT.fullmatch(form):
        raise ValueError(f"{form} is no format")
    if isinstance(value, bool | str):
        if form:
            raise ValueError(f"{value} is no number, so it takes no format")
        return str(value).lower() if isinstance(value, bool) else value
    number, style = Decimal(repr(value)), form.lstrip("+,")
    if style in ("", "d"):
        style = ".0f" if style or isinstance(value, int) else _usual(number, decimals)
    with localcontext(rounding=ROUND_HALF_UP):
        return format(number, f"{'+' if '+' in form else ''}z{',' if ',' in form else ''}{style}")


def _usual(number: Decimal, decimals: int | None) -> str:
    if decimals is None:
        exact = -int(number.normalize().as_tuple().exponent)
        decimals = max(0, min(exact, _USUAL_DIGITS - 1 - number.adjusted()))
    return f".{decimals}f" if decimals <= 7 else ".2e"
