"""Files that aren't laid out as a table: JSON, arrays, TensorBoard events and Inspect logs."""

from kb.tables.readers.records import Reader, Records

__all__ = ["ENDINGS", "Reader", "Records", "reader_for"]

ENDINGS: tuple[str, ...] = ()
"""How such files are named, for a message."""


def reader_for(name: str) -> Reader | None:
    """By a file's name, without any `.gz`."""
    return None
