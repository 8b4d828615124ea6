"""The rows that a method works on."""

import csv
import re
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kb.methods._checked import members
from kb.model.records import Reading
from kb.tables.cells import (
    Rows,
    counted,
    differ_clearly,
    folded,
    how_to_exclude,
    listed,
    number,
    shown,
    spelling,
)
from kb.tables.tally import Tally
from kb.tables.union import Union, key_of

_FLAGS = {"1": 1, "true": 1, "0": 0, "false": 0}


class Table:
    """At least one row, in the order of the files. Column names match in any case.

    A column comes back whole or not at all: a cell that doesn't fit raises ValueError with its row.
    """

    def __init__(self, union: Union, rows: Rows, tally: Tally) -> None:
        self._union = union
        self._rows = rows
        self._tally = tally

    def __len__(self) -> int:
        return len(self._rows)

    @property
    def columns(self) -> list[str]:
        """The names as the files spell them, after those that `data` gives in braces."""
        self._union.used.update(key for key in self._union.light if self._union.names[key])
        return [name for name in self._union.names.values() if name]

    @property
    def small_columns(self) -> list[str]:
        """Without a Parquet file's images, lists and documents, which may not fit in memory."""
        return [name for key in self._union.light if (name := self._union.names[key])]

    @property
    def reading(self) -> Reading:
        """Of the whole selection, also in a table that `take` or `split` made from it."""
        return self._tally.reading

    @property
    def rows_by_file(self) -> dict[str, int]:
        """The rows that `where` keeps of each file, also where that is none. After `sql`, the rows read."""
        return dict(self._tally.rows_by_file)

    def note(self, text: str) -> None:
        """Tells the run's reader something about the rows. The same text is kept once."""
        self._tally.note(text)

    def leave_out(self, cause: str, count: int) -> None:
        """Counts rows that the method doesn't use. Counts add up, so report each row once."""
        self._tally.leave_out(cause, count)

    def has(self, name: str) -> bool:
        """Whether any of the files has the column."""
        return self._union.find(name) is not None

    def lacks(self, name: str) -> NDArray[np.bool_]:
        """Which rows come from a file that has no such column at all."""
        union, key = self._union, self._union.column(name)
        has = [
            key in part.keys or key in path for part, path in zip(union.parts, union.path_labels, strict=True)
        ]
        return np.asarray(~np.array(has)[union.owners(self._rows)])

    def place(self, index: int) -> str:
        """`data/x.csv, row 7` for an index into this table."""
        return self._union.place(self._rows[index])

    def files_advice(self) -> str:
        """What to do if these rows should be one, and each is from a file that no label tells apart."""
        union, owners = self._union, self._union.owners(self._rows).tolist()
        labels = {tuple(union.path_labels[owner].items()) for owner in owners}
        if len(owners) < 2 or len(set(owners)) < len(owners) or len(labels) > 1:
            return ""
        return (
            f"Each is from another file: {listed(union.parts[owner].path for owner in owners)}. "
            "Narrow `data`, or write {run} in place of its * to get the column `run`"
        )

    def empty(self, name: str) -> NDArray[np.bool_]:
        """Which cells are empty, for a method that gives a missing value a meaning."""
        labels = self._union.labels(self._union.column(name))
        return np.asarray(labels.codes[self._rows] == labels.empty)

    def cells(self, name: str) -> list[str]:
        """Trimmed, and "" where a cell is empty."""
        return self._union.labels(self._union.column(name)).of(self._rows)

    def peek(self, name: str) -> list[str]:
        """The cells of a column that only a note depends on. A snapshot doesn't keep it for that."""
        return self._union.labels(key_of(name)).of(self._rows)

    def texts(self, name: str) -> list[str]:
        """Trimmed, and never empty."""
        self._require(name, ~self.empty(name), "text")
        return self.cells(name)

    def numbers(self, name: str) -> NDArray[np.float64]:
        """Always finite."""
        numbers = self._union.numbers(self._union.column(name))[self._rows]
        self._require(name, np.isfinite(numbers), "a finite number")
        return numbers

    def integers(self, name: str) -> NDArray[np.int64]:
        """Whole numbers, which may be written as 5.0."""
        numbers = self.numbers(name)
        exact = (numbers == np.rint(numbers)) & (np.abs(numbers) < 2**53)
        self._require(name, exact, "a whole number below 2^53")
        return numbers.astype(np.int64)

    def flags(self, name: str) -> NDArray[np.bool_]:
        """From 0, 1, true and false, in any case. A number may be written as 1.00."""
        labels = self._union.labels(self._union.column(name))
        codes, own = np.unique(labels.codes[self._rows], return_inverse=True)
        flags = np.array([_flag(labels.texts[code]) for code in codes.tolist()])[own]
        self._require(name, flags >= 0, "0, 1, true or false")
        return flags.astype(np.bool_)

    def take(self, indices: NDArray[Any]) -> "Table":
        """The rows at some indices or under a mask, which must keep at least one."""
        part = Table(self._union, self._rows[indices], self._tally)
        if not len(part):
            raise ValueError(f"{self._union.title} has no rows that the method can use")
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
        parts = members(codes, len(keys))
        return {key: self.take(part) for key, part in zip(keys, parts, strict=True)}

    def require_unique(self, *names: str) -> None:
        """Raises unless the columns, taken together, tell every row from every other."""
        codes = np.zeros(len(self), np.intp)
        for labels, own in map(self._distinct, names):
            _, codes = np.unique(codes * len(labels) + own, return_inverse=True)
        if codes.max() + 1 == len(self):
            return
        keys, codes = self.groups(*names)
        repeated = int(np.argmax(np.bincount(codes) > 1))
        first, second = self._rows[codes == repeated][:2]
        unit = ", ".join(f"{n} {shown(text)}" for n, text in zip(names, keys[repeated], strict=True))
        raise ValueError(
            f"{self._union.place(second)}: {unit} is also in {self._union.place_beside(first, second)}, and "
            "a unit may count only once. Name a column that tells them apart, or keep one with `where` or "
            "`last`"
        )

    def write_csv(self, file: Path) -> None:
        """These rows as a clean CSV file: UTF-8, commas, one header row."""
        self._union.used.update(self._union.names)
        names, columns = self.used_columns()
        with file.open("w", encoding="utf-8", newline="") as stream:
            writer = csv.writer(stream, lineterminator="\n")
            writer.writerow(names)
            writer.writerows(zip(*columns, strict=True))

    def used_columns(self) -> tuple[list[str], list[list[str]]]:
        """The names and the cells of the columns that anything has asked for so far."""
        keys = [key for key in self._union.names if key in self._union.used]
        return [self._union.names[key] for key in keys], [self._union.texts(key, self._rows) for key in keys]

    def _labels(self, name: str) -> tuple[NDArray[Any], Rows]:
        labels, own = self._distinct(name)
        order = np.array(sorted(range(len(labels)), key=labels.__getitem__))
        return np.array(labels, object)[order], np.argsort(order)[own]

    def _distinct(self, name: str) -> tuple[list[str], Rows]:
        """The labels in these rows, of which none is doubtful, and each row's position among them."""
        self._require(name, ~self.empty(name), "text")
        column = self._union.labels(self._union.column(name))
        codes, own = np.unique(column.codes[self._rows], return_inverse=True)
        labels = list(map(column.texts.__getitem__, codes))
        if not differ_clearly(labels):
            self._refuse_doubtful_label(name, sorted(labels))
        return labels, own

    def _refuse_doubtful_label(self, name: str, labels: list[str]) -> None:
        texts = self.cells(name)
        seen: dict[str, str] = {}
        for label in labels:
            if label.lower() == "nan":
                raise ValueError(
                    f"{self.place(texts.index(label))}: {name} is NaN. Fill in the label, or leave out such "
                    f"rows with {how_to_exclude(name, [label])}"
                )
            if (other := seen.setdefault(spelling(label), label)) != label:
                row, other_row = (self._rows[texts.index(text)] for text in (label, other))
                raise ValueError(
                    f"{self._union.place(row)}: {name} is {shown(label)} here and {shown(other)} in "
                    f"{self._union.place_beside(other_row, row)}. Spell it one way, in the files or with "
                    "`sql`, or give different things clearly different labels"
                )

    def _require(self, name: str, fits: NDArray[np.bool_], wanted: str) -> None:
        if fits.all():
            return
        key, row = self._union.column(name), self._rows[int(np.argmin(fits))]
        text = self._union.labels(key).at(row)
        fix = f"To leave out such rows, write {how_to_exclude(name, [text])}"
        if re.fullmatch(r"[+-]?[\d.\s]*,[\d,.]+([eE][+-]?\d+)?", text):
            fix = "A comma may mark decimals or thousands: write a decimal point and no thousands separator"
        elif text.startswith("−"):
            fix = "Write the minus sign (U+2212) as a hyphen"
        elif not text.isascii() and number(folded(text)) is not None:
            fix = "Write it with the digits 0 to 9"
        elif text:
            bad_cells = list(filter(None, self._union.labels(key).distinct(self._rows[~fits])))
            fix = f"Correct the cell, or leave out such rows with {how_to_exclude(name, bad_cells)}"
        found = f"{self._union.place(row)}: {name} is {shown(text)}" if text else self._union.gap(key, row)
        others = int(np.count_nonzero(~fits)) - 1
        more = f" (nor in {counted(others, 'more row')})" if others else ""
        raise ValueError(f"{found}, not {wanted}{more}. {fix}")


def _flag(text: str) -> int:
    """-1 for what is no flag."""
    return _FLAGS.get(re.sub(r"^([01])\.0+$", r"\1", text).lower(), -1)
