"""Which rows belong to which system, and which rows are left out."""

from collections import Counter
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from kb.checks.builtin.general._cells import numbers
from kb.checks.builtin.general._params import Comparing, Estimating
from kb.checks.inputs import Inputs
from kb.methods.intervals import Codes, Floats
from kb.model.findings import suggest
from kb.tables import Table
from kb.tables.cells import counted, listed, shown


@dataclass(frozen=True)
class System:
    name: str
    column: str
    rows: Codes
    """Positions in `Systems.table`."""
    values: Floats


@dataclass(frozen=True)
class Systems:
    table: Table
    """The rows that are used."""
    each: list[System]
    """`a` comes first."""
    left_out: Counter[str]
    notes: list[str]

    def is_result(self, column: str) -> bool:
        return any(column.casefold() == system.column.casefold() for system in self.each)


def systems_of(inputs: Inputs, params: Estimating | Comparing) -> Systems:
    table, left_out, notes = inputs.table, Counter[str](), []
    if isinstance(params, Estimating):
        columns = {params.column: params.column}
    else:
        columns = {name: params.column or name for name in (params.a, *params.b)}
    owns = np.ones((len(columns), len(table)), np.bool_)
    if isinstance(params, Comparing) and params.by:
        owns = _rows_by(table, params.by, list(columns))
        used = owns.sum(axis=0) > 0
        left_out[f"{params.by} not in a or b"] = int((~used).sum())
        table, owns = table.take(used), owns[:, used]
    unmeasured, count = _unmeasured(inputs, table, params, list(columns.values()), owns)
    if count:
        what, keys = " or ".join(dict.fromkeys(columns.values())), " and ".join(_scored_alike(params))
        left_out[f"files without {what}"] = int(unmeasured.sum())
        notes.append(f"left out {counted(count, 'value')} of {keys}, whose files have no column {what}")
        table, owns = table.take(~unmeasured), owns[:, ~unmeasured]
    each = []
    for (name, column), own in zip(columns.items(), owns, strict=True):
        if not own.any():
            raise ValueError(f"the files of {name} have no column {column}")
        each.append(System(name, column, np.flatnonzero(own), numbers(table.take(own), column)))
    return Systems(table, each, +left_out, notes)


def _rows_by(table: Table, by: str, names: list[str]) -> NDArray[np.bool_]:
    keys, codes = table.groups(by)
    labels = [label for (label,) in keys]
    for name in names:
        if name not in labels:
            hint = suggest(name, labels, "name one of them in `a` and `b`, or widen `data` and `where`")
            raise ValueError(f"no selected row has {by} = {shown(name)}. There are {listed(labels)}: {hint}")
    return np.array([codes == labels.index(name) for name in names])


def _scored_alike(params: Estimating | Comparing) -> list[str]:
    """The columns that name what is left out whole or not at all. In a suite that is a task, not a run."""
    is_unpaired = isinstance(params, Comparing) and not params.paired
    return [*params.per, *params.strata] if params.strata or (is_unpaired and params.per) else params.keys


def _unmeasured(
    inputs: Inputs, table: Table, params: Estimating | Comparing, columns: list[str], owns: NDArray[np.bool_]
) -> tuple[NDArray[np.bool_], int]:
    """The rows of units that no system's files have a column for, and the number of those units.

    Such a unit is scored by something else. An empty cell, or a column that only one system lacks, may be a
    run that crashed, and leaving that out could favour a system.
    """
    lacking = np.array([_lacking(inputs, table, column) for column in columns])
    if not _scored_alike(params) or not (lacking & owns).any():
        return np.zeros(len(table), np.bool_), 0
    keys, units = table.groups(*_scored_alike(params))
    unmeasured = np.bincount(units, (owns & ~lacking).any(axis=0), len(keys)) == 0
    if isinstance(params, Comparing) and not params.paired:
        # Here a unit may belong to one system only, and then no other system would lose it.
        unmeasured &= np.all([np.bincount(units, own, len(keys)) > 0 for own in owns], axis=0)
    return unmeasured[units], int(unmeasured.sum())


def _lacking(inputs: Inputs, table: Table, column: str) -> NDArray[np.bool_]:
    """A snapshot is one file. It is written only after the raw files have passed this test."""
    return table.empty(column) if inputs.snapshot else table.lacks(column)
