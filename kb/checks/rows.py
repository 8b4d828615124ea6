"""How many rows a run's result rests on. After a failure, a pass on fewer needs a reason."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from kb.checks.inputs import Inputs

_HEADER_LINES = {".csv": 1, ".tsv": 1, ".jsonl": 0, ".ndjson": 0}


def rows_of(inputs: Inputs, paths: Iterable[str]) -> dict[str, int]:
    """By file. One that kb didn't read as a table, and that may hold a mere threshold, is left out."""
    rows: dict[str, int] = {}
    suffix = Path(inputs.data).suffix.lower()
    with suppress(ValueError, OSError):
        if inputs.has_read_table or not inputs.is_whole_file or suffix in (*_HEADER_LINES, ".parquet"):
            rows |= inputs.table.rows_by_file
        elif suffix == ".npz":
            rows[inputs.data] = inputs.arrays.longest
    for path in paths:
        header = _HEADER_LINES.get(Path(path).suffix.lower())
        if path not in rows and header is not None:
            with suppress(OSError), (inputs.root / path).open("rb") as lines:
                rows[path] = max(0, sum(bool(line.strip()) for line in lines) - header)
    return rows
