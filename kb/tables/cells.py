"""A file's cells as trimmed text, in a private DuckDB table whose columns are c0, c1, …

The user's column names never appear in SQL as identifiers.
"""

import re
import shutil
import tempfile
import unicodedata
import weakref
from collections.abc import Callable, Iterable
from decimal import Context, Decimal
from pathlib import Path
from typing import Any, Literal

import duckdb
import numpy as np
from numpy.typing import NDArray

from kb.model.characters import MOST_MARKS, ZERO_WIDTH, visible
from kb.model.findings import suggest

Rows = NDArray[np.intp]

MAX_COLUMNS = 1000
BLANK = " \t\u00a0\u202f\u3000" + ZERO_WIDTH
_QUOTES = "'\"‘’“”"
_PLAIN = re.compile(r"[1-9][0-9]*|[a-z][a-z0-9_-]*")
"""Most labels are spelt in the one way already, and a table may have a million of them."""
_NUMBER = re.compile(r"[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]{1,3})?")


def _normalized(form: Literal["NFC", "NFKC"], text: str) -> str:
    """As a card's texts are. One too long for a label stays, as normalizing can take quadratic time."""
    return unicodedata.normalize(form, visible(text)) if len(text) <= MOST_MARKS else text


def spelling(text: str) -> str:
    """Equal for texts that differ only in case, width, spaces, quotes, a full stop or a number's form."""
    if _PLAIN.fullmatch(text):
        return text
    text = " ".join(_normalized("NFKC", text).split()).replace("’", "'").replace("−", "-")
    text = text.strip(_QUOTES).rstrip(".。") or text
    if not _NUMBER.fullmatch(text):
        return text.casefold()
    return format(Decimal(text).normalize(Context(prec=len(text))) or Decimal(0), "f")


def shown(text: str) -> str:
    return f"`{text[:60]}…`" if len(text) > 60 else f"`{text}`"


def listed(texts: Iterable[str]) -> str:
    distinct = list(dict.fromkeys(texts))
    more = f" and {len(distinct) - 20} more" if len(distinct) > 20 else ""
    return ", ".join(map(shown, distinct[:20])) + more


def _discard(database: duckdb.DuckDBPyConnection, folder: Path) -> None:
    database.close()
    shutil.rmtree(folder, ignore_errors=True)


class Cells:
    """A loader names the columns, fills the table `cells`, and says which of its records are rows."""

    def __init__(self, path: str) -> None:
        self.path = path
        self.names: list[str] = []
        self.rows: Rows = np.empty(0, np.intp)
        """The records that aren't blank, in order."""
        self.header_row: int | None = None
        self.row_number: Callable[[int], int] = lambda record: record + 1
        """Where the user finds a record. It may read the file again, so it is for errors only."""
        self.folder = Path(tempfile.mkdtemp(prefix="kb-table-"))
        self.database = duckdb.connect(
            config={
                "autoinstall_known_extensions": False,
                "autoload_known_extensions": False,
                "temp_directory": str(self.folder / "spill"),
                "memory_limit": "400MB",
                "threads": 2,
            }
        )
        weakref.finalize(self, _discard, self.database, self.folder)
        self.database.execute("SET enable_progress_bar = false")

    def fill(self, columns: Iterable[str], source: str, parameters: list[Any]) -> None:
        """Makes the table from one SQL expression a column."""
        # Trimming a set of characters is slow, and a cell that is ASCII without blanks needs none.
        plain = "strlen({0}) = length({0}) AND NOT contains({0}, ' ') AND NOT contains({0}, chr(9))"
        normal = f"CASE WHEN strlen({{0}}) > {MOST_MARKS} THEN {{0}} ELSE nfc_normalize({{0}}) END"
        trimmed = f"CASE WHEN {plain} THEN {{0}} ELSE trim({normal}, '{BLANK}') END AS c{{1}}"
        cells = ", ".join(trimmed.format(cell, i) for i, cell in enumerate(columns))
        self.database.execute(f"CREATE TABLE cells AS SELECT {cells} FROM {source}", parameters)

    def each(self, expression: str) -> NDArray[Any]:
        """An expression, which must never be NULL, for every record."""
        return np.asarray(self.database.execute(f"SELECT {expression} AS v FROM cells").fetchnumpy()["v"])

    def texts(self, column: int) -> NDArray[Any]:
        return self.each(f"coalesce(c{column}, '')")

    def empty(self, column: int) -> NDArray[np.bool_]:
        return self.each(f"coalesce(c{column}, '') = ''")

    def numbers(self, column: int) -> NDArray[np.float64]:
        """NaN where a cell is no number. DuckDB alone would read the label 1_5 as 15."""
        number = f"CASE WHEN NOT contains(c{column}, '_') THEN try_cast(c{column} AS DOUBLE) END"
        return self.each(f"coalesce({number}, 'nan'::DOUBLE)")

    def record(self, record: int) -> list[str]:
        found = self.database.execute("SELECT * FROM cells WHERE rowid = ?", [int(record)]).fetchall()
        return [cell or "" for cell in found[0]]

    def place(self, record: int) -> str:
        return f"{self.path}, row {self.row_number(int(record))}"

    def find(self, name: str) -> int | None:
        wanted = name.strip().casefold()
        return next((i for i, known in enumerate(self.names) if known and known.casefold() == wanted), None)

    def column(self, name: str) -> int:
        if (column := self.find(name)) is not None:
            return column
        for record in self.rows[:20] if self.header_row else ():
            if name.casefold() in re.split(r'\s*[;,\t"]\s*', ",".join(self.record(record)).casefold()):
                raise ValueError(
                    f"{self.path}, row {self.header_row}: this row has no column {shown(name)}, and row "
                    f"{self.row_number(int(record))} looks like the header. Delete any title above the header"
                )
        names = [known for known in self.names if known]
        hint = suggest(name, names, "name one of them")
        raise ValueError(f"{self.path} has no column {shown(name)}. Its columns are {listed(names)}: {hint}")

    def name_columns(self, names: Iterable[str]) -> None:
        self.names = [_normalized("NFC", name).strip() for name in names]
        if len(self.names) > MAX_COLUMNS:
            raise ValueError(
                f"{self.path} has {len(self.names):,} columns, and the limit is {MAX_COLUMNS:,}. "
                "Export only those that the check needs"
            )
        seen: dict[str, int] = {}
        for column, name in enumerate(self.names):
            if name and (first := seen.setdefault(name.casefold(), column)) != column:
                place = f"{self.path}, row {self.header_row}" if self.header_row else self.path
                raise ValueError(
                    f"{place}: columns {first + 1} and {column + 1} are both named {shown(name)}, case "
                    "aside. Rename one, or add the header if it is missing"
                )
