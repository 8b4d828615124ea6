"""Files that aren't laid out as a table: JSON, arrays, TensorBoard events and Inspect logs."""

from pathlib import PurePosixPath

from kb.tables.readers import inspect_archive, json_rows, npz, tensorboard_events
from kb.tables.readers.records import Reader, Records

__all__ = ["ENDINGS", "Reader", "Records", "reader_for"]

_BY_ENDING: dict[str, Reader] = {".json": json_rows.read, ".npz": npz.read, ".eval": inspect_archive.read}
_TABLES = (".csv", ".tsv", ".txt", ".jsonl", ".ndjson", ".parquet")

ENDINGS: tuple[str, ...] = (*_BY_ENDING, "events.out.tfevents.*")
"""How such files are named, for a message."""


def reader_for(name: str) -> Reader | None:
    """By a file's name, without any `.gz`."""
    file = PurePosixPath(name.lower())
    # An event file's name ends in a host's name or a number. Such a file exported as a table is a table.
    if ".tfevents." in file.name + "." and file.suffix not in (*_BY_ENDING, *_TABLES):
        return tensorboard_events.read
    return _BY_ENDING.get(file.suffix)
