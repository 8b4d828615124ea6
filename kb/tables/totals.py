"""Finding a total row, which would count as one more, and often very large, observation."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kb.tables import total_labels
from kb.tables.cells import Rows, how_to_exclude, in_card, listed, number, numbers_of, shown, where_advice
from kb.tables.parts import Part
from kb.tables.tally import Tally
from kb.tables.union import Union

Named = Callable[[str, str], bool]
"""Whether the user asked for a label in a column, which makes it data."""

_MOST_WEIGHED = 20
_EMPTY_BY_NAME = 'like: ["*"]'


class Totals(NamedTuple):
    """The rows of one file that one column gives away."""

    rows: Rows
    """Counted in the union."""
    column: str
    labels: list[str]
    """Empty where the cell is."""
    finding: str

    @property
    def advice(self) -> str:
        if not self.column:
            return "Name this column in the header, so that `where` can leave out the row"
        exclude = f"If it sums up other rows, leave it out with {how_to_exclude(self.column, self.labels)}"
        if not self.labels:
            return f"{exclude}. If it is data, say so: {where_advice(self.column, _EMPTY_BY_NAME)}"
        both = ", ".join(map(in_card, ["*", *self.labels[:10]]))
        return f"{exclude}. If it is data, ask for it by name: {where_advice(self.column, f'like: [{both}]')}"


def find(union: Union, rows: Rows, named: Named, tally: Tally) -> Iterator[Totals]:
    """Among `rows`, which ascend."""
    edges = np.searchsorted(rows, union.starts)
    holding = [n for n in range(len(union.parts)) if edges[n] < edges[n + 1]]

    @cache
    def is_throughout(key: str) -> bool:
        return all(map(total_labels.is_possible, union.labels(key).distinct(rows)))

    for n in holding:
        part, start = union.parts[n], int(union.starts[n])
        file = _File(part, rows[edges[n] : edges[n + 1]] - start)
        for column in sorted(part.survey().worded):
            key = part.names[column].casefold()
            if key in union.path_labels[n] or not (found := file.labelled(column, named)):
                continue
            # Where only totals are left, there are no rows that they could be mixed with.
            if len(found.rows) < len(file.rows) or (len(holding) > 1 and not (key and is_throughout(key))):
                yield found._replace(rows=found.rows + start)
        for found in file.unlabelled():
            if not named(found.column, ""):
                yield found._replace(rows=found.rows + start)
    for key in {key: None for n in holding for key in union.path_labels[n]}:
        labels = {union.path_labels[n].get(key, "") for n in holding}
        odd = sorted(label for label in labels if total_labels.is_certain(label) and not named(key, label))
        if odd and len(odd) < len(labels):
            tally.note(f"files whose {union.names[key]} is {listed(odd)} count as data, not as totals")


class _File:
    """Rows are counted in the file."""

    def __init__(self, part: Part, rows: Rows) -> None:
        self.part = part
        self.rows = rows
        self._numbers: dict[int, NDArray[np.float64]] = {}

    def numbers(self, column: int) -> NDArray[np.float64]:
        if column not in self._numbers:
            self._numbers[column] = np.concatenate(list(map(numbers_of, self.part.chunks(column))))
        return self._numbers[column]

    def labelled(self, column: int, named: Named) -> Totals | None:
        name, cells = self.part.names[column], self.part.cells(column)
        texts = [cells[row] for row in self.rows.tolist()]
        counts = Counter(texts)
        possible = {text for text in counts if total_labels.is_possible(text) and not named(name, text)}
        if not possible:
            return None
        is_prose = any(map(total_labels.is_sentence, counts))
        others = [text for text in counts if text and text not in possible]
        among_numbers = bool(others) and all(number(text) is not None for text in others)
        certain = {text for text in possible if total_labels.is_certain(text)}
        is_data = np.array([text not in certain for text in texts])
        at: dict[str, list[int]] = {}
        for index, text in enumerate(texts):
            if text in possible:
                at.setdefault(text, []).append(index)
        found = []
        for turn, (text, indices) in enumerate(at.items()):
            is_label = text in certain and not is_prose
            is_single, ends_file = len(indices) == 1, indices[-1] == len(texts) - 1
            # A log may have thousands of metrics such as `mean_reward`, and each sum costs a pass.
            is_weighed = is_label or ends_file or turn < _MOST_WEIGHED
            if (
                (is_label and (is_single or among_numbers or total_labels.is_never_data(text)))
                or _names_its_neighbours(texts, indices[-1])
                or (is_weighed and self._closes_blocks(indices, is_data, ignore_counts=not is_label))
            ):
                found.append(text)
            elif len(counts) > 1 and (text in certain or (is_single and ends_file)):
                self.part.notes.append(f"rows whose {name} is {shown(text)} count as data, not as totals")
        if not found:
            return None
        rows = self.rows[sorted(index for text in found for index in at[text])]
        finding = f"{self.part.place(rows[-1])}: {shown(cells[rows[-1]])} looks like the label of a total row"
        return Totals(rows, name, found, finding)

    def _closes_blocks(self, indices: list[int], is_data: NDArray[np.bool_], *, ignore_counts: bool) -> bool:
        """Whether the first and the last row with a label each sum up the rows since the one before."""
        blocks = [(slice(None), indices[0])]
        if len(indices) > 1:
            blocks = [(slice(indices[0]), indices[0]), (slice(indices[-2] + 1, indices[-1]), indices[-1])]
        is_data = is_data.copy()
        is_data[indices] = False
        return all(
            self._sums_up(self.rows[block][is_data[block]], self.rows[end], ignore_counts=ignore_counts)
            for block, end in blocks
        )

    def unlabelled(self) -> Iterator[Totals]:
        rows, filled = self.rows, self.part.survey().filled
        if len(rows) < 3:
            return
        for column, count in filled.items():
            # Totals also stand above the data and between its blocks. The first column gives them away.
            most_empty = len(rows) // 3 if column == 0 else 1
            if count == self.part.count or count < len(rows) - most_empty:
                continue
            empty = np.array([not cell for chunk in self.part.chunks(column) for cell in chunk])[rows]
            if not 0 < empty.sum() <= most_empty or not (column == 0 or empty[-1]):
                continue
            row, others = rows[-1] if empty[-1] else rows[empty][0], rows[~empty]
            is_label = not np.isfinite(self.numbers(column)[others]).all()
            if is_label or (column == 0 and self.part.has_header) or self._is_unlabelled_sum(others, row):
                name = self.part.names[column]
                finding = (
                    f"{self.part.place(row)}: {shown(name) if name else 'the first column'} is empty here "
                    "and filled in the other rows, as in a total row"
                )
                yield Totals(rows[empty], name, [], finding)

    def _is_unlabelled_sum(self, block: Rows, row: int) -> bool:
        is_numbered = 0 in self.part.survey().filled and self._counts_on(0, block, row)
        return not is_numbered and self._sums_up(block, row, ignore_counts=False)

    def _counts_on(self, column: int, block: Rows, row: int) -> bool:
        """A row that carries on a count is no sum of it, although 3 is also 1 + 2."""
        around = [*block[block < row][-2:], row, *block[block > row][:2]]
        return len(around) > 2 and bool((np.diff(self.numbers(column)[around]) == 1).all())

    def _sums_up(self, block: Rows, row: int, *, ignore_counts: bool) -> bool:
        """Whether some cell of the row is the sum or the mean of the block, to the digits that it shows.

        With `ignore_counts`, counts and 0/1 outcomes are no evidence, because they often fit by accident.
        """
        for column in self.part.survey().filled if len(block) > 1 else ():
            numbers = self.numbers(column)
            above, value = numbers[block], numbers[row]
            if not (np.isfinite(value) and np.isfinite(above).all() and np.ptp(above) > 0):
                continue
            if ignore_counts and (
                np.isin(np.append(above, value), (0, 1)).all() or self._counts_on(column, block, row)
            ):
                continue
            near = np.array([above.sum(), above.mean()])
            if np.isclose(near, value, rtol=1e-9, atol=0.05).any():
                decimals = len(self.part.cells(column)[row].partition(".")[2])
                if np.isclose(near, value, rtol=1e-9, atol=0.5 * 10.0**-decimals if decimals else 0).any():
                    return True
        return False


def _names_its_neighbours(texts: list[str], index: int) -> bool:
    """As `careful Total` does, beside the rows of `careful`."""
    group = total_labels.group_of(texts[index])
    return bool(group) and number(group) is None and group in texts[max(index - 1, 0) : index + 2]
