"""From each system's rows to one value for each independent unit."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from kb.checks.builtin.general._cells import differing, labelled
from kb.checks.builtin.general._params import Comparing, Estimating
from kb.checks.builtin.general._systems import System, Systems
from kb.methods.intervals import Codes, Floats, group_means
from kb.tables.cells import in_card


@dataclass(frozen=True)
class Averages:
    """One system's units."""

    name: str
    units: Codes
    """In rising order. The numbers mean the same for every system."""
    rows: Codes
    """One row of each unit."""
    values: Floats
    """The mean of each unit's rows."""
    repeats_first: Floats
    """The same when rows with equal labels are first averaged into one."""


def averages_of(systems: Systems, params: Estimating | Comparing) -> tuple[list[Averages], list[str]]:
    """Also what a reader should know about the averaging."""
    table = systems.table
    if not params.unit:
        return [Averages(s.name, s.rows, s.rows, s.values, s.values) for s in systems.each], []
    units = table.groups(*params.keys)[1]
    cells = table.groups(*params.keys, *params.average_over)[1] if params.average_over else units
    found, notes = [], []
    for system in systems.each:
        own_units, first, unit_of_row = np.unique(units[system.rows], return_index=True, return_inverse=True)
        values = repeats_first = group_means(system.values, unit_of_row)
        _, first_of_cell, cell_of_row = np.unique(cells[system.rows], return_index=True, return_inverse=True)
        if len(first_of_cell) < len(system.rows):
            notes.append(_repeats(systems, system, cell_of_row, params))
            if params.average_over:
                repeats_first = group_means(
                    group_means(system.values, cell_of_row), unit_of_row[first_of_cell]
                )
        found.append(Averages(system.name, own_units, system.rows[first], values, repeats_first))
    if params.average_over:
        notes += _uneven(systems, units, cells, params)
    return found, notes


def _repeats(systems: Systems, system: System, cells: Codes, params: Estimating | Comparing) -> str:
    """The note on rows with equal labels. Raises ValueError if the card seems to have missed a column."""
    columns, counts = [*params.keys, *params.average_over], np.bincount(cells)
    repeated = counts[cells] > 1
    rows = systems.table.take(system.rows[repeated])
    first = int(cells[repeated].argmin())
    cell = cells[repeated][first]
    example = labelled(columns, rows.take(np.array([first])).groups(*columns)[0][0])
    # A few seeds that were run twice are repeats. Several rows for most seeds are steps or episodes.
    is_the_rule = not params.average_over or (counts > 1).mean() > 0.5
    results = [each.column for each in systems.each]
    if is_the_rule and (names := differing(rows, cells[repeated], but=[*columns, *results])):
        start = f"{rows.place(first)}: {system.name} has {counts[cell]:,} rows for {example}"
        if advice := rows.take(cells[repeated] == cell).files_advice():
            raise ValueError(f"{start}. {advice}")
        name = in_card(names[0])
        raise ValueError(
            f"{start}, and such rows differ in {', '.join(names)}. Choose one with "
            f"`where: {{{name}: …}}` or `last`, or average them with "
            f"`average_over: [{', '.join([*map(in_card, params.average_over), name])}]`"
        )
    return (
        f"{len(cells) - len(counts):,} of the rows of {system.name} repeat another's {', '.join(columns)} "
        f"(such as {example}). A repeat is averaged into its unit like any row, and adds no unit"
    )


def _uneven(systems: Systems, units: Codes, cells: Codes, params: Estimating | Comparing) -> list[str]:
    """Different seeds are harmless, but a system that skipped a hard task has an easier average."""
    over, notes = " and ".join(params.average_over), []
    unit_of_cell = np.empty(cells.max() + 1, np.intp)
    unit_of_cell[cells] = units

    def has(system: System, codes: Codes) -> NDArray[np.bool_]:
        return np.bincount(codes[system.rows], minlength=codes.max() + 1) > 0

    ours, *others = systems.each
    for other in others:
        if isinstance(params, Comparing) and params.paired:
            count = np.count_nonzero(np.bincount(unit_of_cell[has(ours, cells) != has(other, cells)]))
            where = f" in {count:,} of the units"
        else:
            labels = systems.table.groups(*params.average_over)[1]
            count, where = np.count_nonzero(has(ours, labels) != has(other, labels)), ""
        if count:
            notes.append(f"{ours.name} and {other.name} are averaged over different values of {over}{where}")
    if notes:
        return notes
    for system in systems.each:
        sizes = np.bincount(unit_of_cell[has(system, cells)])
        if (least := sizes[sizes > 0].min()) < sizes.max():
            notes.append(f"the units of {system.name} have from {least} to {sizes.max()} values of {over}")
    return notes
