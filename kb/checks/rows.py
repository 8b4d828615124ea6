"""How many rows a run's result rests on. After a failure, a pass on fewer needs a reason."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from kb.checks.inputs import Inputs

_HEADER_LINES = {".csv": 1, ".tsv": 1, ".jsonl": 0, ".ndjson": 0}


def rows_of(inputs: Inputs, paths: Iterable[str]) -> dict[str, int]:
    """By file. One that is no table is left out: it might hold anything, such as a threshold."""
    rows = {}
    for path in paths:
        suffix = Path(path).suffix.lower()
        with suppress(ValueError, OSError):
            if path == inputs.data:
                rows[path] = inputs.arrays.longest if suffix == ".npz" else len(inputs.table)
            elif suffix in _HEADER_LINES:
                with (inputs.root / path).open("rb") as lines:
                    rows[path] = max(0, sum(bool(line.strip()) for line in lines) - _HEADER_LINES[suffix])
    return rows
