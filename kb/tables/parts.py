"""One file's cells as trimmed text, a column at a time."""

from abc import ABC, abstractmethod
from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, count
from typing import NamedTuple

from kb.tables import total_labels
from kb.tables.cells import cleaned, normalized, shown
from kb.tables.scratch import Scratch, Span

MAX_COLUMNS = 1000


class Survey(NamedTuple):
    """What can be known cheaply, so that most files need no search for total rows."""

    worded: set[int]
    """The columns that may hold a total's label."""
    filled: dict[int, int]
    """The number of cells that aren't empty, for each column that is cheap to load."""


class Part(ABC):
    has_header = False
    """A text table, such as a spreadsheet may have saved."""

    def __init__(self, path: str) -> None:
        self.path = path
        self.count = 0
        self.names: list[str] = []
        self.notes: list[str] = []
        self.keys: dict[str, list[int]] = {}
        """The columns by their name in any case. One without a name is known by its turn."""
        self._unnamed = count()

    @abstractmethod
    def chunks(self, column: int) -> Iterator[Sequence[str]]:
        """All the cells of a column in order, some at a time."""

    @abstractmethod
    def locate(self, row: int) -> str:
        """Where the user finds a row in the file, such as `row 7`."""

    @abstractmethod
    def survey(self) -> Survey: ...

    def require_one_reading(self, column: int) -> None:  # noqa: B027 (most formats leave no doubt)
        """Raises if a column that a check uses could mean two things."""

    def cells(self, column: int) -> list[str]:
        return list(chain.from_iterable(self.chunks(column)))

    def place(self, row: int) -> str:
        return f"{self.path}, {self.locate(int(row))}"

    def add_column(self, name: str) -> int:
        name = normalized("NFC", name).strip()
        self.keys.setdefault(name.casefold() or f"\0{next(self._unnamed)}", []).append(len(self.names))
        self.names.append(name)
        return len(self.names) - 1

    def name_columns(self, names: Sequence[str], place: str) -> None:
        """For a file with a fixed header."""
        if len(names) > MAX_COLUMNS:
            raise ValueError(
                f"{self.path} has {len(names):,} columns, and the limit is {MAX_COLUMNS:,}. "
                "Export only those that the check needs"
            )
        for name in names:
            self.add_column(name)
        for key in self.keys:
            self.find(key, place)

    def find(self, key: str, place: str = "") -> int | None:
        if key not in self.keys:
            return None
        first, *others = self.keys[key]
        if others:
            raise ValueError(
                f"{place or self.path}: columns {first + 1} and {others[0] + 1} are both named "
                f"{shown(self.names[first])}, case aside. Rename one"
                + (", or add the header if it is missing" if self.has_header else "")
            )
        return first


def packed(cells: Sequence[str]) -> str:
    """The cleaned cells with NUL between them."""
    text = "\0".join(cells)
    if text.count("\0") >= len(cells):
        return packed([cell.replace("\0", "␀") for cell in cells]) if cells else ""
    if not text.isascii():
        return "\0".join(map(cleaned, cells))
    return "\0".join([cell.strip(" \t") for cell in cells]) if " " in text or "\t" in text else text


class StoredPart(Part):
    """A file that is parsed once. Its columns wait in the scratch space until they are asked for."""

    def __init__(self, path: str, scratch: Scratch) -> None:
        super().__init__(path)
        self._scratch = scratch
        self._lines = array("q")
        self._spans: defaultdict[int, list[tuple[int, Span]]] = defaultdict(list)
        self._survey = Survey(set(), {})

    def append(self, columns: Iterable[tuple[int, Sequence[str]]], lines: Sequence[int]) -> None:
        """Adds one row for each line. A column that isn't given is empty in these rows."""
        for column, cells in columns:
            text = packed(cells)
            content = text.encode(errors="backslashreplace")
            self._spans[column].append((self.count, self._scratch.put(content)))
            empty = text.split("\0").count("") if "\0\0" in f"\0{text}\0" else 0
            self._survey.filled[column] = self._survey.filled.get(column, 0) + len(lines) - empty
            if column not in self._survey.worded and total_labels.may_occur(content):
                self._survey.worded.add(column)
        self._lines.extend(lines)
        self.count += len(lines)

    def chunks(self, column: int) -> Iterator[Sequence[str]]:
        done = 0
        for start, span in self._spans[column]:
            if start > done:
                yield [""] * (start - done)
            cells = self._scratch.get(span).decode().split("\0")
            done = start + len(cells)
            yield cells
        if done < self.count:
            yield [""] * (self.count - done)

    def locate(self, row: int) -> str:
        return f"row {self._lines[row]}"

    def survey(self) -> Survey:
        return self._survey
