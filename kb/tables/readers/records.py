"""What a reader of a structured file gives."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path


@dataclass(frozen=True)
class Records:
    names: Sequence[str]
    count: int
    """0 only for an event file without scalars, which has a note."""
    column: Callable[[str], Sequence[str]]
    """The cells of one column as text, "" where there is none. A number reads back exactly."""
    place: Callable[[int], str]
    """Where the user finds a row, such as `log_history[7]`. It takes an index from 0."""
    notes: Sequence[str] = field(default_factory=list)
    """What a reader of the result must be told. Each starts with the file's path."""


Reader = Callable[[Path, str, str], Records]
"""Takes a file, its path for messages, and the check's `rows`. Raises ValueError with the cause."""
