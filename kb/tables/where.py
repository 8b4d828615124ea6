"""Keeping the rows that `where` asks for. A row that may have been meant is never left out in silence."""

import fnmatch
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kb.model.selection import Filter
from kb.tables import total_labels
from kb.tables.cells import (
    Rows,
    cleaned,
    folded,
    in_card,
    listed,
    may_be_two_labels,
    number,
    shown,
    spelling,
    where_advice,
)
from kb.tables.tally import Tally
from kb.tables.union import Union, key_of

Wanted = str | list[str] | Filter
Where = Mapping[str, Wanted]
Mask = NDArray[np.bool_]


class _Test(NamedTuple):
    """One part of the condition on a column."""

    possible: Mask
    """The rows that pass, or that may have been meant to."""
    doubtful: Mask
    doubt: Callable[[int], str] = str
    """The message for a doubtful row."""


def keep(union: Union, where: Where, tally: Tally) -> Rows:
    """At least one row."""
    # First every row that may have been meant, so that doubts about other rows stop nothing.
    kept = np.ones(union.count, np.bool_)
    tests: list[_Test] = []
    columns = [(_Column(union, name), wanted) for name, wanted in where.items()]
    for column, wanted in columns:
        before = kept.copy()
        for test in column.tests(wanted, tally):
            tests.append(test)
            kept &= test.possible
        column.require_rows(wanted, before, kept)
        tally.leave_out(f"where {column.name}", int(before.sum() - kept.sum()))
    for test in tests:
        if (doubtful := kept & test.doubtful).any():
            raise ValueError(test.doubt(int(doubtful.argmax())))
    for column, wanted in columns:
        if isinstance(wanted, list) and (lost := column.absent(wanted, kept)):
            tally.note(f"the rest of `where` leaves no row whose {column.name} is {listed(lost)}")
    return np.flatnonzero(kept)


def asks_for(where: Where, column: str, label: str) -> bool:
    """Whether the card names a label as one to keep. A lone `*` names the empty cell."""
    for name, wanted in where.items():
        if key_of(name) == key_of(column):
            values = _values(wanted.like if isinstance(wanted, Filter) else wanted)
            if label in values or (not label and values in (["*"], ["%"])):
                return True
    return False


def rules_out(where: Where, labels: Mapping[str, str]) -> bool:
    """Whether `where` surely leaves out a file, by the labels in its path alone."""
    by_key = {key_of(name): cleaned(label) for name, label in labels.items()}
    for name, wanted in where.items():
        if (label := by_key.get(key_of(name))) is None:
            continue
        if not isinstance(wanted, Filter):
            if spelling(label) not in map(spelling, _values(wanted)):
                return True
        elif label in wanted.excluded or (
            wanted.like and not _pattern(map(folded, wanted.like)).match(folded(label))
        ):
            return True
    return False


def _values(wanted: str | list[str]) -> list[str]:
    return [cleaned(value) for value in ([wanted] if isinstance(wanted, str) else wanted)]


def _pattern(likes: Iterator[str] | Sequence[str]) -> re.Pattern[str]:
    globs = (cleaned(like).replace("%", "*").replace("[", "[[]") for like in likes)
    return re.compile("|".join(map(fnmatch.translate, globs)))


def _figure(bound: float) -> str:
    return repr(bound).removesuffix(".0")


class _Column:
    def __init__(self, union: Union, name: str) -> None:
        self.name = name
        self._union = union
        self._key = union.column(name)
        self._labels = union.labels(self._key)
        self._spellings: list[str] = []
        self._empty: Mask = self._labels.codes == self._labels.empty

    def _rows(self, by_label: Sequence[bool]) -> Mask:
        return np.array(by_label, np.bool_)[self._labels.codes]

    def _spelt(self) -> list[str]:
        self._spellings = self._spellings or list(map(spelling, self._labels.texts))
        return self._spellings

    def tests(self, wanted: Wanted, tally: Tally) -> Iterator[_Test]:
        if not isinstance(wanted, Filter):
            values = _values(wanted)
            same, alike = self._compare(values)
            unknown = self._empty & ~same
            yield _Test(alike | unknown, alike & ~same, lambda row: self._misspelt(row, values))
            yield self._undecided(unknown, self._as_filter(values))
            return
        if wanted.empty is not None:
            yield _Test(self._empty == wanted.empty, np.zeros_like(self._empty))
        if excluded := _values(wanted.excluded):
            same, alike = self._compare(excluded)
            yield _Test(~same, alike & ~same, lambda row: self._misspelt(row, excluded))
            in_paths = {labels.get(self._key) for labels in self._union.path_labels}
            if absent := [each for each in self.absent(excluded, np.ones_like(same)) if each not in in_paths]:
                tally.note(f"`where` leaves out {self.name} {listed(absent)}, which no row has")
        if wanted.like:
            yield self._like(wanted.like)
        has_range = wanted.min is not None or wanted.max is not None
        if has_range:
            yield self._range(wanted)
        if wanted.like or has_range:
            matches_empty = not has_range and _pattern(wanted.like).match("")
            if not matches_empty:
                yield self._undecided(self._empty, _written(wanted))

    def _compare(self, values: Sequence[str]) -> tuple[Mask, Mask]:
        """The rows that have one of the values, and those that have it in any spelling."""
        texts, exact = self._labels.texts, set(values)
        by_spelling = {spelling(value): value for value in values}
        alike = {code: by_spelling[key] for code, key in enumerate(self._spelt()) if key in by_spelling}
        same = {code for code in alike if texts[code] in exact}
        rewritten = {code for code in alike.keys() - same if not may_be_two_labels(texts[code], alike[code])}
        if rewritten and all(
            number(text) is not None or not text or total_labels.is_certain(text) for text in texts
        ):
            same |= {code for code in rewritten if not self._shares_a_file(code, alike)}
        return np.isin(self._labels.codes, list(same)), np.isin(self._labels.codes, list(alike))

    def _shares_a_file(self, code: int, alike: Mapping[int, str]) -> bool:
        """A tool writes a number in one way. Two ways in one file may be two labels."""
        codes = self._labels.codes
        others = [other for other, value in alike.items() if value == alike[code] and other != code]
        own, rest = (self._union.owners(np.flatnonzero(np.isin(codes, each))) for each in ([code], others))
        return bool(np.isin(own, rest).any())

    def _like(self, likes: Sequence[str]) -> _Test:
        exact, loose = _pattern(likes), _pattern(map(folded, likes))
        same = self._rows([bool(exact.match(text)) for text in self._labels.texts])
        alike = self._rows([bool(loose.match(folded(text))) for text in self._labels.texts])

        def doubt(row: int) -> str:
            text = self._labels.at(row)
            return (
                f"{self._union.place(row)}: {self.name} is {shown(text)}, which would match {listed(likes)} "
                "but for its spelling. Add it to `like` or to `not`"
            )

        return _Test(same | alike | self._empty, alike & ~same & ~self._empty, doubt)

    def _range(self, wanted: Filter) -> _Test:
        numbers = self._union.numbers(self._key)
        low = -np.inf if wanted.min is None else wanted.min
        high = np.inf if wanted.max is None else wanted.max

        def doubt(row: int) -> str:
            text = self._labels.at(row)
            return (
                f"{self._union.place(row)}: {self.name} is {shown(text)}, which `min` and `max` can't place. "
                f"To leave out such rows, add `not: [{in_card(text)}]` beside them"
            )

        return _Test(~((numbers < low) | (numbers > high)), np.isnan(numbers) & ~self._empty, doubt)

    def _undecided(self, rows: Mask, condition: str) -> _Test:
        def doubt(row: int) -> str:
            return (
                f"{self._union.gap(self._key, row)}, so `where` can't tell whether the row belongs. It may "
                "be a total. To leave out such rows, write "
                f"{where_advice(self.name, f'{condition}, empty: false')}"
            )

        return _Test(np.ones_like(rows), rows, doubt)

    def _as_filter(self, values: Sequence[str]) -> str:
        if len(values) == 1 and (bound := number(values[0])) is not None:
            return f"min: {_figure(bound)}, max: {_figure(bound)}"
        return f"like: [{', '.join(map(in_card, values))}]"

    def _misspelt(self, row: int, values: Sequence[str]) -> str:
        text = self._labels.at(row)
        value = next(value for value in values if spelling(value) == spelling(text))
        return (
            f"{self._union.place(row)}: {self.name} is {shown(text)}, which differs from {shown(value)} only "
            "in spelling. In `where`, spell it as the table does, or list each spelling that you mean"
        )

    def absent(self, values: Sequence[str], among: Mask) -> list[str]:
        """The values that none of these rows has, in any spelling."""
        spellings = self._spelt()
        present = {
            spellings[code] for code in np.flatnonzero(np.bincount(self._labels.codes[among])).tolist()
        }
        return [value for value in _values(list(values)) if spelling(value) not in present]

    def require_rows(self, wanted: Wanted, before: Mask, after: Mask) -> None:
        """Raises for a value or a pattern that no row has, and where no row is left."""
        among = "" if before.all() else " among those that the rest of `where` keeps"
        if isinstance(wanted, Filter):
            texts = list(map(folded, self._labels.texts)) if wanted.like else []
            unmatched = [like for like in wanted.like if not any(map(_pattern([folded(like)]).match, texts))]
            if unmatched:
                asked, among = f"like {listed(unmatched)}", ""
            elif not after.any():
                asked = f"with `{_written(wanted)}`"
            else:
                return
        elif missing := self.absent(_values(wanted), np.ones_like(before)):
            asked, among = f"= {listed(missing)}", ""
        elif len(self.absent(_values(wanted), before)) == len(_values(wanted)):
            asked = f"= {listed(_values(wanted))}"
        else:
            return
        present = self._labels.distinct(np.flatnonzero(before)) if among else self._labels.texts
        raise ValueError(
            f"{self._union.title}: no row has {self.name} {asked}{among}. "
            f"Change `where` to a value that is present: {listed(present)}"
        )


def _written(wanted: Filter) -> str:
    """As in a card."""
    parts = [
        f"{name}: {_figure(bound)}"
        for name, bound in (("min", wanted.min), ("max", wanted.max))
        if bound is not None
    ]
    for name, values in (("not", wanted.excluded), ("like", wanted.like)):
        if values:
            parts.append(f"{name}: [{', '.join(map(in_card, values))}]")
    if wanted.empty is not None:
        parts.append(f"empty: {str(wanted.empty).lower()}")
    return ", ".join(parts)
