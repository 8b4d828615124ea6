"""The values that a run recorded, as text and tables."""

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, Any, NamedTuple

from pydantic import BeforeValidator, ValidationError

from kb.model.fields import Model
from kb.model.records import Run
from kb.site.numerals import number

MOST_ROWS = 200
MOST_COLUMNS = 24
_DIGITS = 6
_DIGITS_IN_A_TABLE = 4
_ENDS = ("ci_low", "ci_high")


def shown(value: Any, digits: int = _DIGITS) -> str:
    if value is None or value in ([], {}):
        return "—"
    if isinstance(value, float):
        return number(value, digits)
    if isinstance(value, list | dict):
        return _listed(value, digits)
    return value if isinstance(value, str) else json.dumps(value, default=str)


def _listed(value: list[Any] | dict[str, Any], digits: int) -> str:
    def member(each: Any) -> str:
        return f"({shown(each, digits)})" if each and isinstance(each, list | dict) else shown(each, digits)

    if isinstance(value, dict):
        return ", ".join(f"{name}: {member(each)}" for name, each in value.items())
    return ", ".join(map(member, value[:MOST_ROWS])) + (", …" if value[MOST_ROWS:] else "")


Pairs = Mapping[str, str]


def pairs(values: Mapping[str, Any]) -> Pairs:
    """Settings, which are never rounded."""
    return {name: shown(value, 15) for name, value in values.items()}


class Nested(NamedTuple):
    """A value that holds others."""

    name: str
    columns: Sequence[str]
    rows: Sequence[Sequence[str]]
    left_out: int


class Values(NamedTuple):
    plain: Pairs
    nested: Sequence[Nested]


def values_of(run: Run) -> Values:
    plain, nested = {}, []
    for name, value in run.values.items():
        if name == "report" and report_of(run):
            continue
        if _holds_rows(value):
            nested.append(_nested(name, value))
        else:
            plain[name] = shown(value)
    return Values(plain, nested)


def _holds_rows(value: Any) -> bool:
    if isinstance(value, list):
        return any(isinstance(each, dict) for each in value)
    return isinstance(value, dict) and bool(value)


def _nested(name: str, value: Any) -> Nested:
    records = list(_records(value, ()))
    cells = [
        ({"": " / ".join(path)} if path else {}) | _cells(record) for path, record in records[:MOST_ROWS]
    ]
    columns = sorted(dict.fromkeys(column for row in cells for column in row), key=bool)
    if len(columns) > MOST_COLUMNS:
        rows = [[" / ".join(path), shown(record, _DIGITS_IN_A_TABLE)] for path, record in records[:MOST_ROWS]]
        return Nested(name, ["", ""], rows, len(records) - len(rows))
    rows = [[row.get(column, "—") for column in columns] for row in cells]
    return Nested(name, [column.strip() for column in columns], rows, len(records) - len(rows))


def _records(value: Any, path: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], Any]]:
    """The rows of a table, each with the keys that lead to it."""
    if isinstance(value, list) and _holds_rows(value):
        yield from ((path, each) for each in value)
    elif isinstance(value, dict) and value and (not path or _only_leads_on(value)):
        for key, member in value.items():
            yield from _records(member, (*path, key))
    else:
        yield path, value


def _only_leads_on(mapping: dict[str, Any]) -> bool:
    members = [each for each in mapping.values() if each is not None]
    return bool(members) and all(isinstance(each, dict) for each in members)


def _cells(record: Any) -> dict[str, str]:
    """The two ends of an interval share a cell."""
    if not isinstance(record, dict):
        return {} if record is None else {" ": shown(record, _DIGITS_IN_A_TABLE)}
    cells = {}
    for name, value in record.items():
        stem = name.removesuffix(_ENDS[0]).removesuffix(_ENDS[1])
        if name == stem or not all(stem + end in record for end in _ENDS):
            cells[name] = shown(value, _DIGITS_IN_A_TABLE)
        else:
            cells[f"{stem}ci"] = f"[{shown([record[stem + end] for end in _ENDS], _DIGITS_IN_A_TABLE)}]"
    return cells


class Grid(Model):
    title: str
    columns: list[str]
    rows: list[list[Annotated[str, BeforeValidator(lambda cell: shown(cell))]]]


class ReportPart(Model):
    id: str
    title: str
    notes: list[str]
    tables: list[Grid]


class Report(Model):
    """The report of a `data-utility` run, as it is read back from the ledger."""

    front: ReportPart
    parts: list[ReportPart]


def report_of(run: Run | None) -> Report | None:
    if run is None or run.check.get("method") != "data-utility":
        return None
    try:
        return Report.model_validate(run.values.get("report"))
    except ValidationError:
        return None
