"""Refusing a spreadsheet's total row, which would count as one more, very large, observation."""

from collections.abc import Collection

import numpy as np

from kb.tables.cells import Cells, Rows, shown

_WORDS = (
    r"(?i)((.* |sub-?)?totals?|totals? .*|sum|mean|average|avg\.?|overall|summe|gesamt"
    r"|.*(合计|总计|小计|汇总)|总和|求和|平均值?|均值) ?[:：]?"
)
_FIX = "If it is a total or an average, delete the row"


def refuse_totals(cells: Cells, rows: Rows, chosen: Collection[int]) -> None:
    """`chosen` are the columns whose value the user asked for by name."""
    # One query passes over the columns of numbers, of which a table may have a thousand.
    (has_words,) = cells.database.execute("SELECT bool_or(COLUMNS(*)[-1] > '9') FROM cells").fetchall()
    for column, worded in enumerate(has_words):
        if worded and column not in chosen:
            _refuse_labelled(cells, rows, column)
    if len(rows) > 2:
        _refuse_unlabelled(cells, rows)


def _refuse_labelled(cells: Cells, rows: Rows, column: int) -> None:
    cell = f"c{column}"
    is_word = f"CASE WHEN {cell}[-1] > '9' THEN regexp_full_match({cell}, '{_WORDS}') ELSE false END"
    labelled = cells.each(is_word)[rows]
    found = np.flatnonzero(labelled)
    if not len(found) or labelled.all():
        return
    texts = cells.texts(column)[rows[found]].tolist()
    among_numbers = np.isfinite(cells.numbers(column)[rows[~labelled]]).all()
    # A word that recurs, such as `mean` in a column of pooling methods, is an ordinary label,
    # unless each time it closes a block of rows and sums it up.
    recurs = texts.count(texts[-1]) > 1
    if recurs and not among_numbers:
        closing = found[np.array(texts) == texts[-1]]
        first, previous, last = closing[0], closing[-2], closing[-1]
        blocks = [(rows[:first], rows[first]), (rows[previous + 1 : last], rows[last])]
        if not all(_sums_up(cells, block[~np.isin(block, rows[found])], row) for block, row in blocks):
            return
    raise ValueError(
        f"{cells.place(rows[found[-1]])}: {shown(texts[-1])} looks like the label of a total row. "
        f"{_FIX}; if it is data, give it another label"
    )


def _refuse_unlabelled(cells: Cells, rows: Rows) -> None:
    suspects = [(rows[-1], column) for column, text in enumerate(cells.record(rows[-1])) if not text]
    # Totals also stand above the data and between its blocks, where the first column gives them away.
    unnamed = rows[cells.empty(0)[rows]]
    suspects += [(unnamed[0], 0)] if len(unnamed) else []
    for record, column in suspects:
        empty = cells.empty(column)[rows]
        if empty.sum() > (len(rows) // 3 if column == 0 else 1):
            continue
        others = rows[~empty]
        is_label = not np.isfinite(cells.numbers(column)[others]).all()
        if is_label or (column == 0 and cells.header_row) or _sums_up(cells, others, record):
            raise ValueError(
                f"{cells.place(record)}: {shown(cells.names[column])} is empty here and filled in the other "
                f"rows, as in a total row. {_FIX}; if it is data, fill in the cell"
            )


def _sums_up(cells: Cells, block: Rows, record: int) -> bool:
    """Whether some cell of the record is the sum or the mean of the block, to the digits that it shows."""
    # A row that carries on the count in the first column is data, although 3 is also 1 + 2.
    if len(block) > 1 and (np.diff(cells.numbers(0)[[*block[-2:], record]]) == 1).all():
        return False
    for column, text in enumerate(cells.record(record) if len(block) > 1 else ()):
        numbers = cells.numbers(column)
        above, value = numbers[block], numbers[record]
        if np.isfinite(above).all() and np.ptp(above) > 0:
            decimals = len(text.partition(".")[2])
            slack = 0.5 * 10.0**-decimals if decimals else 0
            if np.isclose([above.sum(), above.mean()], value, rtol=1e-9, atol=slack).any():
                return True
    return False
