"""With no `unit`, each row is one. Rows that are plainly not independent give too narrow an interval."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from kb.checks.builtin.general._params import Comparing, Estimating
from kb.checks.builtin.general._systems import Systems
from kb.checks.inputs import Inputs
from kb.methods.intervals import Codes
from kb.tables import Table
from kb.tables.cells import in_card, numbers_of

_TIME = re.compile(r"(.*[_/ .])?(step|timesteps?|epoch|iter|iteration)|步数|轮次", re.IGNORECASE)
_RUN = re.compile(r"(.*[_/ .])?(seed|run)(_id|_name)?|(随机)?种子", re.IGNORECASE)
_SHORTEST_CURVE = 5
_RISING = 0.8
"""A log of several runs falls back to its first step at the start of each."""


class Doubts(NamedTuple):
    notes: Sequence[str] = ()
    is_curve: bool = False


def doubts_on_rows(inputs: Inputs, systems: Systems, params: Estimating | Comparing) -> Doubts:
    """Raises ValueError for a claim on a training curve, and for more rows than the files have."""
    if params.unit:
        return Doubts()
    table = systems.table
    results = {system.column.casefold() for system in systems.each}
    has_last = bool(inputs.selection and inputs.selection.last)
    names = [name for name in table.small_columns if name.casefold() not in results]
    # These are read also for a descriptive check, so that its snapshot has them.
    times = {name: numbers_of(table.cells(name)) for name in names if _TIME.fullmatch(name) and not has_last}
    runs = {name: np.array(table.cells(name), object) for name in names if _RUN.fullmatch(name)}
    if inputs.descriptive:
        return Doubts()
    groups = table.groups(*params.per, *params.strata)[1]
    samples = [rows for system in systems.each for rows in _split(system.rows, groups)]
    _refuse_copies(table, samples)
    for name, steps in times.items():
        if any(
            len(rows) >= _SHORTEST_CURVE and (np.diff(steps[rows]) > 0).mean() >= _RISING for rows in samples
        ):
            note = (
                f"{name} rises from row to row, as in a training curve, and the points of a curve aren't "
                f"independent. Choose one point of each run with `where: {{{in_card(name)}: …}}` or `last`. "
                f"If the rows are independent, say so with `unit: {in_card(name)}`. If the claim is about "
                "these rows only, set `descriptive: true`"
            )
            if params.question(descriptive=False).limits:
                raise ValueError(note)
            return Doubts([note], is_curve=True)
    notes = [
        f"each row counts as independent, but rows share a value of {name}. For a claim about new runs, "
        f"write `unit: {in_card(name)}` and `average_over`"
        for name, labels in runs.items()
        if any(1 < len(set(labels[rows])) < len(rows) for rows in samples)
    ]
    return Doubts(notes)


def _split(rows: Codes, groups: Codes) -> list[Codes]:
    order = rows[np.argsort(groups[rows], kind="stable")]
    return np.split(order, np.flatnonzero(np.diff(groups[order])) + 1)


def _refuse_copies(table: Table, samples: Sequence[Codes]) -> None:
    most, read = max(map(len, samples)), sum(table.rows_by_file.values())
    if most > read:
        raise ValueError(
            f"`sql` gives {most:,} rows for one result, and the files have only {read:,}. A copied row is no "
            "new unit. Check the joins, or name the independent unit with `unit`"
        )
