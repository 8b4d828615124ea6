"""The result table of an `estimate` with `per`, as text that LaTeX, Markdown and the site each lay out."""

from collections.abc import Sequence
from statistics import median
from typing import NamedTuple

from pydantic import BaseModel, ValidationError

from kb.model.citations import decimals_for, labels_of, written
from kb.model.records import Run
from kb.paper.manuscript import Language
from kb.paper.words import say

_MOST_COLUMNS = 4
"""With more tasks than this, and than systems, the tasks go down the page."""


class _Row(BaseModel):
    per: dict[str, str]
    n: int
    estimate: float | None
    ci_low: float | None
    ci_high: float | None
    interval: str | None = None
    best: bool = False


class Cell(NamedTuple):
    value: str = "–"
    beside: str = ""
    """Its interval, and its n unless all cells have the same."""
    bold: bool = False


class ResultTable(NamedTuple):
    header: Sequence[str]
    rows: Sequence[tuple[str, Sequence[Cell]]]
    notes: Sequence[str]


def table_of(run: Run, form: str, language: Language) -> ResultTable | None:
    """None for a run that has no such table. The first of `per` names the system, and the others the task."""
    params, per = run.check.get("params", {}), labels_of(run)
    try:
        rows = [_Row.model_validate(row) for row in run.values["table"]]
        by_place = {(row.per[per[0]], ", ".join(row.per[name] for name in per[1:])): row for row in rows}
    except (KeyError, IndexError, TypeError, ValidationError):
        return None
    systems, tasks = (list(dict.fromkeys(place[side] for place in by_place)) for side in (0, 1))
    sizes, cells = {row.n for row in rows}, {}
    for task in tasks:
        rivals = {system: by_place[system, task] for system in systems if (system, task) in by_place}
        decimals = _decimals(list(rivals.values()))
        for system, row in rivals.items():
            cells[system, task] = _cell(row, form, decimals, with_n=len(sizes) > 1)
    statistic = say(f"statistic.{params.get('statistic', 'mean')}", language)
    size = say("table.n", language, n=min(sizes)) if len(sizes) == 1 else say("table.each-n", language)
    joint = any("together" in (row.interval or "") for row in rows)
    notes = [say("table.joint" if joint else "table.cells", language, statistic=statistic, size=size)]
    if any(row.best for row in rows):
        best = say("table.lowest" if run.values.get("best") == "lowest" else "table.highest", language)
        notes.append(say("table.best" if run.check.get("descriptive") else "table.bold", language, best=best))
    if len(tasks) > max(_MOST_COLUMNS, len(systems)):
        lines = [(task, [cells.get((system, task), Cell()) for system in systems]) for task in tasks]
        return ResultTable([", ".join(per[1:]), *systems], lines, notes)
    lines = [(system, [cells.get((system, task), Cell()) for task in tasks]) for system in systems]
    return ResultTable([per[0], *(task or str(params.get("column", "")) for task in tasks)], lines, notes)


def _decimals(rows: list[_Row]) -> int | None:
    """The systems of one task are rounded alike."""
    widths = [row.ci_high - row.ci_low for row in rows if row.ci_low is not None and row.ci_high is not None]
    return decimals_for(0, median(filter(None, widths))) if any(widths) else None


def _cell(row: _Row, form: str, decimals: int | None, *, with_n: bool) -> Cell:
    value, low, high = (
        "?" if number is None else written(number, form, decimals).replace("-", "−")
        for number in (row.estimate, row.ci_low, row.ci_high)
    )
    interval = "" if row.ci_low is None and row.ci_high is None else f"[{low}, {high}]"
    return Cell(value, f"{interval} ({row.n})".strip() if with_n else interval, row.best)
