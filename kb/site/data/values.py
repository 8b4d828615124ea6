"""The values that a run recorded, as text."""

import json
from collections.abc import Mapping
from typing import Annotated, Any, NamedTuple

from pydantic import BeforeValidator, ValidationError

from kb.checks.judging import conditions_of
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
    interval: str = ""
    uncertain: bool = False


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
    """The conditions of a run or its control as they were judged, and then its other values."""
    if not (run and result):
        return [
            Measure(name, shown(None), str(bound), "", True) for name, bound in history.check.expect.items()
        ]
    conditions = conditions_of(run, result)
    rows = [
        Measure(
            each.name,
            shown(result.values.get(each.name, each.value)),
            str(each.bound),
            each.outcome,
            True,
            f"[{shown(each.low)}, {shown(each.high)}] {each.interval}" if each.interval else "",
            each.uncertain,
        )
        for each in conditions
    ]
    elsewhere = {each.name for each in conditions} | ({"report"} if report_of(run) else set())
    return rows + [
        Measure(name, shown(value), "", "", not isinstance(value, list | dict))
        for name, value in result.values.items()
        if name not in elsewhere
    ]
