"""Comparing a recomputed run with the ledger."""

import math
from collections.abc import Iterator
from typing import Any

from kb.model.records import Condition, Run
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
        if (entry.record.outcome == "error", entry.record.edition > 1)
        == (deciding.outcome == "error", deciding.edition > 1)
    ]
    return [
        f"{difference} in {entry.file}" for entry in results for difference in _against(fresh, entry.record)
    ]


def _against(fresh: Run, recorded: Run) -> Iterator[str]:
    edition = recorded.edition
    yield from _differences("", _comparable(fresh, edition), _comparable(recorded, edition))
    if edition == 2:
        yield from _among(fresh.conditions, recorded.conditions)
    if edition > 1:
        yield from _differences("snapshot", fresh.snapshot, recorded.snapshot)
        yield from _differences("rows", fresh.rows, recorded.rows)
        if fresh.unwatched and not recorded.unwatched:
            yield f"kb can't see {fresh.unwatched[0]}, but no such limit is recorded"


def _among(fresh: list[Condition], recorded: list[Condition]) -> Iterator[str]:
    """Edition 2 kept only some conditions, and named them in another way. It kept all that weaken a pass."""
    numbers = {"bound", "value", "low", "high", "uncertain"}
    known = [each.model_dump(include=numbers) for each in fresh]
    for each in recorded:
        if all(any(_differences("", one, each.model_dump(include=numbers))) for one in known):
            yield f"the condition on {each.name} is not as recorded"
    if sum(each.uncertain for each in fresh) != sum(each.uncertain for each in recorded):
        yield "an interval crosses its bound, but no such condition is recorded"


def _comparable(run: Run, edition: int) -> dict[str, Any]:
    """What a record of that edition shares with a new one. Older figures have other labels and lines."""
    control = {"outcome": run.control.outcome, "values": run.control.values} if run.control else None
    drawn: Any = {"series", "marks"} if edition > 2 else {"series": {"__all__": {"x", "y", "low", "high"}}}
    figure = run.figure.model_dump(include=drawn) if run.figure else None
    found: dict[str, Any] = {
        "outcome": run.outcome,
        "values": run.values,
        "control": control,
        "figure": figure,
    }
    if edition > 2:
        conditions = [each.model_dump(exclude={"interval"}) for each in run.conditions]
        found |= {"conditions": conditions, "units": run.units and run.units.count}
    return found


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
