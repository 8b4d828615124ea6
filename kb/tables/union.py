"""Many files as one table, matched by column name."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, count, islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kb.model.findings import suggest
from kb.tables.cells import Rows, cleaned, listed, normalized, numbers_of, shown, some_files, spelling
from kb.tables.parts import Part


class Member(NamedTuple):
    part: Part
    labels: Mapping[str, str] = {}
    """The columns that its path gives."""


class Labels(NamedTuple):
    texts: list[str]
    """The distinct cells of a column, in the order in which they first occur."""
    codes: NDArray[np.int32]
    """Each row's position among them."""
    empty: int
    """The position of the empty cell, or -1."""

    def at(self, row: int) -> str:
        return self.texts[int(self.codes[row])]

    def of(self, rows: Rows) -> list[str]:
        return list(map(self.texts.__getitem__, self.codes[rows].tolist()))

    def distinct(self, rows: Rows) -> list[str]:
        return [self.texts[code] for code in np.flatnonzero(np.bincount(self.codes[rows])).tolist()]


def key_of(name: str) -> str:
    return normalized("NFC", name).strip().casefold()


class Union:
    """The rows of all members, numbered from 0. A column is known by its key, and is loaded on first use."""

    def __init__(self, members: Sequence[Member], title: str = "") -> None:
        self.parts = [member.part for member in members]
        self.title = title or some_files([part.path for part in self.parts])
        self.starts = np.cumsum([0, *(part.count for part in self.parts)])
        self.count = int(self.starts[-1])
        self.path_labels = [{key_of(n): cleaned(text) for n, text in each.labels.items()} for each in members]
        self.names: dict[str, str] = {}
        """By key, as the first file spells them."""
        self.used: set[str] = set()
        """The keys of the columns on which the result may depend."""
        for member in members:
            for name in member.labels:
                self.names.setdefault(key_of(name), name)
        for part, labels in zip(self.parts, self.path_labels, strict=True):
            for key, columns in part.keys.items():
                self.names.setdefault(key, part.names[columns[0]])
                if key in labels:
                    _require_agreement(part, key, labels[key])
        self._labels: dict[str, Labels] = {}
        self._numbers: dict[str, NDArray[np.float64]] = {}

    def find(self, name: str) -> str | None:
        key = key_of(name)
        if not self.names.get(key):
            return None
        self.used.add(key)
        return key

    def column(self, name: str) -> str:
        if (key := self.find(name)) is not None:
            return key
        _refuse_late_header(self.parts[0], name)
        names = [known for known in self.names.values() if known]
        hint = suggest(name, names, "name one of them")
        if len(self.parts) > 1:
            raise ValueError(f"{self.title} have no column {shown(name)}. They have {listed(names)}: {hint}")
        raise ValueError(f"{self.title} has no column {shown(name)}. Its columns are {listed(names)}: {hint}")

    @property
    def light(self) -> list[str]:
        """The keys of the columns that are cheap to load, which one of images isn't."""
        heavy = {
            key
            for part in self.parts
            for key, columns in part.keys.items()
            if part.count and columns[0] not in part.survey().filled
        }
        return [key for key in self.names if key not in heavy]

    def chunks(self, key: str) -> Iterator[Sequence[str]]:
        for part, labels in zip(self.parts, self.path_labels, strict=True):
            if key not in labels and (column := part.find(key)) is not None:
                part.require_one_reading(column)
                yield from part.chunks(column)
            else:
                yield [labels.get(key, "")] * part.count

    def labels(self, key: str) -> Labels:
        if key not in self._labels:
            position: defaultdict[str, int] = defaultdict(count().__next__)
            codes = map(position.__getitem__, chain.from_iterable(self.chunks(key)))
            found = np.fromiter(codes, np.int32, self.count)
            self._labels[key] = Labels(list(position), found, position.get("", -1))
        return self._labels[key]

    def numbers(self, key: str) -> NDArray[np.float64]:
        """NaN where a cell is no number."""
        if key not in self._numbers:
            self._numbers[key] = np.concatenate([np.empty(0), *map(numbers_of, self.chunks(key))])
        return self._numbers[key]

    def texts(self, key: str, rows: Rows) -> list[str]:
        """For one look at a column, which isn't kept."""
        wanted = np.zeros(self.count, np.bool_)
        wanted[rows] = True
        cells = [
            cell
            for cell, keep in zip(chain.from_iterable(self.chunks(key)), wanted.tolist(), strict=True)
            if keep
        ]
        return [cells[at] for at in (np.cumsum(wanted) - 1)[rows].tolist()]

    def owners(self, rows: Rows) -> Rows:
        """The member from which each row comes."""
        return np.searchsorted(self.starts, rows, side="right") - 1

    def origin(self, row: int) -> tuple[Part, int]:
        member = int(np.searchsorted(self.starts, row, side="right")) - 1
        return self.parts[member], int(row - self.starts[member])

    def place(self, row: int) -> str:
        part, own = self.origin(row)
        return part.place(own)

    def place_beside(self, row: int, named: int) -> str:
        """Without the file, if a message has just named a row of the same one."""
        part, own = self.origin(row)
        return part.locate(own) if part is self.origin(named)[0] else part.place(own)

    def gap(self, key: str, row: int) -> str:
        """The start of a message about an empty cell."""
        part, _ = self.origin(row)
        if key in part.keys:
            return f"{self.place(row)}: {self.names[key]} is empty"
        return f"{self.place(row)}: this file has no column {shown(self.names[key])}, so the cell is empty"


def _require_agreement(part: Part, key: str, label: str) -> None:
    column = part.keys[key][0]
    cells = part.cells(column)
    for cell in dict.fromkeys(cells):
        if cell and spelling(cell) != spelling(label):
            raise ValueError(
                f"{part.place(cells.index(cell))}: {part.names[column]} is {shown(cell)} in the file, but "
                f"{shown(label)} in its path. Give {{{part.names[column]}}} another name in `data`, or write "
                "*"
            )


def _refuse_late_header(part: Part, name: str) -> None:
    for column in range(len(part.names) if part.has_header else 0):
        for row, cell in enumerate(islice(chain.from_iterable(part.chunks(column)), 20)):
            if name.casefold() in re.split(r'\s*[;,\t"]\s*', cell.casefold()):
                raise ValueError(
                    f"{part.path} has no column {shown(name)}, only {listed(part.names)}. If "
                    f"{part.locate(row)} is the header, start each line of the title above it with #"
                )
