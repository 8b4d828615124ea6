"""The rows that a method works on."""

import csv
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kb.model.records import Reading
from kb.tables.cells import Cells, Rows, shown, spelling
from kb.tables.tally import Tally


class Table:
    """At least one row, in the file's order. Column names match in any case.

    A column comes back whole or not at all: a cell that doesn't fit raises ValueError with its row.
    """

    def __init__(self, cells: Cells, rows: Rows, tally: Tally) -> None:
        self._cells = cells
        self._tally = tally
        self._rows = rows
        self._converted: dict[tuple[str, int], NDArray[Any]] = {}

    def __len__(self) -> int:
        return len(self._rows)

    @property
    def columns(self) -> list[str]:
        """The names as the file spells them."""
        return [name for name in self._cells.names if name]

    @property
    def reading(self) -> Reading:
        """Of the whole selection, also in a table that `take` or `split` made from it."""
        return self._tally.reading

    def note(self, text: str) -> None:
        """Tells the run's reader something about the rows. The same text is kept once."""
        self._tally.note(text)

    def leave_out(self, cause: str, count: int) -> None:
        """Counts rows that the method doesn't use. Counts add up, so report each row once."""
        self._tally.leave_out(cause, count)

    @property
    def rows_by_file(self) -> dict[str, int]:
        """The rows used of each file, also where that is none. After `sql`, the rows read."""
        return {self._cells.path: len(self)}

    def has(self, name: str) -> bool:
        return self._cells.find(name) is not None

    def place(self, index: int) -> str:
        """`data/x.csv, row 7` for an index into this table. It rereads the file, so keep it for errors."""
        return self._cells.place(self._rows[index])

    def empty(self, name: str) -> NDArray[np.bool_]:
        """Which cells are empty, for a method that gives a missing value a meaning."""
        return self._column(name, "empty", self._cells.empty)

    def cells(self, name: str) -> list[str]:
        """Trimmed, and "" where a cell is empty."""
        return list(self._column(name, "texts", self._cells.texts))

    def texts(self, name: str) -> list[str]:
        """Trimmed, and never empty."""
        texts = self._column(name, "texts", self._cells.texts)
        self._require(name, texts != "", "text")
        return list(texts)

    def numbers(self, name: str) -> NDArray[np.float64]:
        """Always finite."""
        numbers = self._column(name, "numbers", self._cells.numbers)
        self._require(name, np.isfinite(numbers), "a finite number")
        return numbers

    def integers(self, name: str) -> NDArray[np.int64]:
        """Whole numbers, which may be written as 5.0."""
        numbers = self.numbers(name)
        exact = (numbers == np.rint(numbers)) & (np.abs(numbers) < 2**53)
        self._require(name, exact, "a whole number below 2^53")
        return numbers.astype(np.int64)

    def flags(self, name: str) -> NDArray[np.bool_]:
        """From 0, 1, true and false, in any case."""
        code = "CASE WHEN lower(c{0}) IN ('1', '1.0', 'true') THEN 1 "
        code += "WHEN lower(c{0}) IN ('0', '0.0', 'false') THEN 0 ELSE -1 END"
        flags = self._column(name, "flags", lambda column: self._cells.each(code.format(column)))
        self._require(name, flags >= 0, "0, 1, true or false")
        return flags.astype(np.bool_)

    def take(self, indices: NDArray[Any]) -> "Table":
        """The rows at some indices or under a mask, which must keep at least one."""
        part = Table(self._cells, self._rows[indices], self._tally)
        if not len(part):
            raise ValueError(f"{self._cells.path} has no rows that the method can use")
        part._converted = self._converted
        return part

    def groups(self, *names: str) -> tuple[list[tuple[str, ...]], Rows]:
        """The distinct labels in some columns, sorted as text, and each row's position among them."""
        columns = [self._labels(name) for name in names]
        codes = np.zeros(len(self), np.intp)
        first = codes[:1]
        for labels, own in columns:
            _, first, codes = np.unique(codes * len(labels) + own, return_index=True, return_inverse=True)
        return list(zip(*(labels[own[first]] for labels, own in columns), strict=True)) or [()], codes

    def split(self, *names: str) -> dict[tuple[str, ...], "Table"]:
        """One table for each of `groups`."""
        keys, codes = self.groups(*names)
        parts = np.split(np.argsort(codes, kind="stable"), np.cumsum(np.bincount(codes))[:-1])
        return {key: self.take(part) for key, part in zip(keys, parts, strict=True)}

    def require_unique(self, *names: str) -> None:
        """Raises unless the columns, taken together, tell every row from every other."""
        keys, codes = self.groups(*names)
        if len(keys) < len(self):
            repeated = int(np.argmax(np.bincount(codes) > 1))
            first, second = np.flatnonzero(codes == repeated)[:2]
            unit = ", ".join(f"{n} {shown(text)}" for n, text in zip(names, keys[repeated], strict=True))
            raise ValueError(
                f"{self.place(second)}: {unit} is also in row {self._cells.row_number(self._rows[first])}, "
                "and a unit may count only once. Delete the repeat, or narrow the rows with `where`"
            )

    def write_csv(self, file: Path) -> None:
        """These rows as a clean CSV file: UTF-8, commas, one header row."""
        columns = (self._cells.texts(column)[self._rows] for column in range(len(self._cells.names)))
        with file.open("w", encoding="utf-8", newline="") as stream:
            writer = csv.writer(stream, lineterminator="\n")
            writer.writerow(self._cells.names)
            writer.writerows(zip(*columns, strict=True))

    def _labels(self, name: str) -> tuple[NDArray[Any], Rows]:
        texts = self.texts(name)
        labels = sorted(set(texts))
        spellings = set(map(spelling, labels))
        if "nan" in spellings or len(spellings) < len(labels):
            self._refuse_doubtful_label(name, texts, labels)
        del spellings
        position = {label: i for i, label in enumerate(labels)}
        return np.array(labels, object), np.fromiter(map(position.__getitem__, texts), np.intp, len(texts))

    def _refuse_doubtful_label(self, name: str, texts: list[str], labels: list[str]) -> None:
        seen: dict[str, str] = {}
        for label in labels:
            if label.lower() == "nan":
                raise ValueError(f"{self.place(texts.index(label))}: {name} is NaN. Fill in the label")
            if (other := seen.setdefault(spelling(label), label)) != label:
                raise ValueError(
                    f"{self.place(texts.index(label))}: {name} is {shown(label)} here and {shown(other)} "
                    "elsewhere. Spell it one way, or give different things clearly different labels"
                )

    def _column(self, name: str, kind: str, convert: Callable[[int], NDArray[Any]]) -> NDArray[Any]:
        column = self._cells.column(name)
        if (kind, column) not in self._converted:
            self._converted[kind, column] = convert(column)
        return self._converted[kind, column][self._rows]

    def _require(self, name: str, fits: NDArray[np.bool_], wanted: str) -> None:
        if fits.all():
            return
        index = int(np.argmin(fits))
        text = self._cells.record(self._rows[index])[self._cells.column(name)]
        fix = "Correct the cell, or delete the row if it isn't data"
        if re.fullmatch(r"[+-]?[\d. ]*,[\d,.]+([eE][+-]?\d+)?", text):
            fix = "A comma may mark decimals or thousands: write a decimal point and no thousands separator"
        elif text.startswith("−"):
            fix = "Write the minus sign (U+2212) as a hyphen"
        others = int(np.count_nonzero(~fits)) - 1
        raise ValueError(
            f"{self.place(index)}: {name} is {shown(text) if text else 'empty'}, not {wanted}"
            f"{f' (nor in {others} more rows)' if others else ''}. {fix}"
        )
