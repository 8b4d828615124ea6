"""Files that aren't laid out as a table: JSON, arrays, TensorBoard events and Inspect logs."""

from pathlib import PurePosixPath

from kb.tables.readers import json_rows
from kb.tables.readers.records import Reader, Records

__all__ = ["ENDINGS", "Reader", "Records", "reader_for"]

_BY_ENDING: dict[str, Reader] = {".json": json_rows.read}

ENDINGS: tuple[str, ...] = (*_BY_ENDING,)
"""How such files are named, for a message."""


def reader_for(name: str) -> Reader | None:
    """By a file's name, without any `.gz`."""
    return _BY_ENDING.get(PurePosixPath(name).suffix.lower())
