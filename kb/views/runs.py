"""A run as `kb run`, `kb claim` and `kb show` give it."""

from typing import Any

from kb.checks.judging import conditions_of
from kb.model.records import Run


def run_as_json(run: Run) -> dict[str, Any]:
    reading = run.reading
    rows = reading.rows_used if reading else sum(run.rows.values()) if run.rows else None
    return {
        "check": run.card,
        "outcome": run.outcome,
        "values": run.values,
        "reasons": [*run.reasons, *(reading.notes if reading else ())],
        "conditions": [each.model_dump(exclude_none=True) for each in conditions_of(run, run)],
        "control": run.control.model_dump(exclude={"conditions"}) if run.control else None,
        "descriptive": bool(run.check.get("descriptive")),
        "protocol": run.registration.protocol or None,
        "timing": run.registration.timing,
        "data_seen": run.registration.data_seen,
        "reading": reading.model_dump() if reading else None,
        "rows": rows,
        "units": run.units.model_dump() if run.units else None,
        "unwatched": run.unwatched,
    }
