"""Comparing a recomputed run with the ledger."""

import math
from collections.abc import Iterator
from typing import Any

from kb.model.records import Run
from kb.status.runs import History

RELATIVE_TOLERANCE = 1e-9
ABSOLUTE_TOLERANCE = 1e-12
"""How far a recomputed value may lie from the recorded one. Sums differ in their last bits by processor."""


def mismatches(fresh: Run, history: History) -> list[str]:
    """How a recomputed run differs from the ledger. Every current result must agree with it."""
    if not history.current:
        return ["its recorded runs are stale" if history.runs else "it has no recorded run"]
    deciding = history.deciding.record
    results = [
        entry
        for entry in history.current
        if (entry.record.outcome == "error", entry.record.edition)
        == (deciding.outcome == "error", deciding.edition)
    ]
    return [
        f"{difference} in {entry.file}" for entry in results for difference in _against(fresh, entry.record)
    ]


def _against(fresh: Run, recorded: Run) -> Iterator[str]:
    yield from _differences("", _comparable(fresh), _comparable(recorded))
    if recorded.edition > 1:
        yield from _differences("conditions", _conditions(fresh), _conditions(recorded))
        yield from _differences("snapshot", fresh.snapshot, recorded.snapshot)
        yield from _differences("rows", fresh.rows, recorded.rows)
        if fresh.unwatched and not recorded.unwatched:
            yield f"kb can't see {fresh.unwatched[0]}, but no such limit is recorded"


def _conditions(run: Run) -> list[dict[str, Any]]:
    return [condition.model_dump(exclude={"interval"}) for condition in run.conditions]


def _comparable(run: Run) -> dict[str, Any]:
    control = {"outcome": run.control.outcome, "values": run.control.values} if run.control else None
    figure = run.figure.model_dump(include={"series", "marks"}) if run.figure else None
    return {"outcome": run.outcome, "values": run.values, "control": control, "figure": figure}


def _differences(name: str, fresh: Any, recorded: Any) -> Iterator[str]:
    if isinstance(fresh, dict) and isinstance(recorded, dict):
        for key in dict.fromkeys([*fresh, *recorded]):
            yield from _differences(f"{name}.{key}" if name else key, fresh.get(key), recorded.get(key))
    elif isinstance(fresh, list) and isinstance(recorded, list) and len(fresh) == len(recorded):
        found = (
            d
            for i, pair in enumerate(zip(fresh, recorded, strict=True))
            for d in _differences(f"{name}[{i}]", *pair)
        )
        yield from [first] if (first := next(found, None)) else []
    elif not _same(fresh, recorded):
        yield f"{name} is {fresh!s:.60}, but {recorded!s:.60} is recorded"


def _same(fresh: Any, recorded: Any) -> bool:
    if isinstance(fresh, float) and isinstance(recorded, int | float):
        return math.isclose(fresh, recorded, rel_tol=RELATIVE_TOLERANCE, abs_tol=ABSOLUTE_TOLERANCE)
    return bool(fresh == recorded)
