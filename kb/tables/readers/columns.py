"""Collecting rows whose fields may differ."""

from array import array
from collections.abc import Callable, Iterable, Sequence

from kb.tables.cells import shown
from kb.tables.readers.records import Records

MAX_ROWS = 5_000_000
MAX_FIELDS = 10_000


def index_name(axis: int) -> str:
    """`index`, `index_2`, `index_3` … for an axis counted from 0."""
    return f"index_{axis + 1}" if axis else "index"


def require_few_rows(count: int, path: str) -> None:
    if count > MAX_ROWS:
        raise ValueError(
            f"{path} has over {MAX_ROWS:,} rows, the limit for this kind of file. Save them as .parquet"
        )


class Columns:
    """Keeps only the cells that exist, since most rows of a training log lack most fields."""

    def __init__(self, path: str) -> None:
        self._path = path
        self._count = 0
        self._cells: dict[str, tuple[array[int], list[str]]] = {}

    def add(self, row: Iterable[tuple[str, str]]) -> None:
        require_few_rows(self._count + 1, self._path)
        for name, text in row:
            rows, texts = self._cells.get(name) or self._start(name)
            if rows and rows[-1] == self._count:
                raise ValueError(
                    f"{self._path}: two fields of one row would both be the column {shown(name)}. Rename one"
                )
            rows.append(self._count)
            texts.append(text)
        self._count += 1

    def records(self, place: Callable[[int], str], notes: Sequence[str] = ()) -> Records:
        return Records(list(self._cells), self._count, self._column, place, list(notes))

    def _start(self, name: str) -> "tuple[array[int], list[str]]":
        if len(self._cells) >= MAX_FIELDS:
            raise ValueError(
                f"{self._path} has over {MAX_FIELDS:,} different fields. Set `rows` to the part that holds "
                "the results"
            )
        self._cells[name] = array("i"), []
        return self._cells[name]

    def _column(self, name: str) -> list[str]:
        column = [""] * self._count
        for row, text in zip(*self._cells[name], strict=True):
            column[row] = text
        return column
