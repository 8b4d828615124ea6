"""The values that a run recorded, as text."""

import json
from collections.abc import Mapping
from typing import Annotated, Any, NamedTuple

from pydantic import BeforeValidator, ValidationError

from kb.checks.judging import compare
from kb.model.cards import Bound
from kb.model.fields import Model
from kb.model.records import Result, Run
from kb.status.runs import History


def shown(value: Any) -> str:
    if value is None:
        return "—"
    if isinstance(value, float):
        return f"{value:.8g}"
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, default=str)


Pairs = Mapping[str, str]


def pairs(values: Mapping[str, Any]) -> Pairs:
    return {name: shown(value) for name, value in values.items()}


class Measure(NamedTuple):
    name: str
    value: str
    threshold: str
    verdict: str
    """Empty when there is no threshold or no run."""
    scalar: bool


class Grid(Model):
    title: str
    columns: list[str]
    rows: list[list[Annotated[str, BeforeValidator(shown)]]]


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


def measures(history: History, run: Run | None, result: Result | None) -> list[Measure]:
    """The values of a run or its control, against the thresholds that the check had when it ran."""
    expect = history.check.expect
    if run:
        expect = {name: Bound.model_validate(bound) for name, bound in run.check.get("expect", {}).items()}
    values = result.values if result else {}
    rows = []
    for name in dict.fromkeys([*expect, *values]):
        value, bound = values.get(name), expect.get(name)
        verdict = compare(name, value, bound)[0] if result and bound else ""
        if bound or name != "report" or not report_of(run):
            rows.append(
                Measure(name, shown(value), _threshold(bound), verdict, not isinstance(value, list | dict))
            )
    return rows


def _threshold(bound: Bound | None) -> str:
    limits = (
        (("≥", bound.min), ("≤", bound.max), ("=", bound.equals), ("±", bound.tolerance)) if bound else ()
    )
    return " ".join(
        f"{sign} {limit if isinstance(limit, str) else format(limit, '.15g')}"
        for sign, limit in limits
        if limit is not None
    )
