"""Units that are plainly not independent give too narrow an interval. With no `unit`, each row is one."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from kb.checks.builtin.general._params import Comparing, Estimating
from kb.checks.builtin.general._systems import Systems
from kb.checks.builtin.general._units import Averages
from kb.checks.inputs import Inputs
from kb.methods.intervals import Codes, Floats, group_means
from kb.tables import Table
from kb.tables.cells import in_card, numbers_of

_TIME = re.compile(r"(.*[_/ .])?(step|timesteps?|epoch|iter|iteration)|步数|轮次", re.IGNORECASE)
_RUN = re.compile(r"(.*[_/ .])?(seed|run)(_id|_name)?|(随机)?种子", re.IGNORECASE)
_OTHER_UNIT = re.compile(
    r"(.*[_/ .])?seed[_ ].+|id|(doc|sample|question|problem|example|item|prompt)_id", re.IGNORECASE
)
_SHORTEST_CURVE = 5
_FEWEST_COPIED = 5
_CHANCE = 2.5
"""In standard errors. Neighbours among independent units are more alike than this under 1% of the time."""
_RISING = 0.8
"""A log of several runs falls back to its first step at the start of each."""


class Doubts(NamedTuple):
    notes: Sequence[str] = ()
    is_curve: bool = False


def doubts_on_rows(
    inputs: Inputs, systems: Systems, averages: Sequence[Averages], params: Estimating | Comparing
) -> Doubts:
    """Raises ValueError for a claim on a training curve, and for more rows than the files have."""
    if params.unit:
        return Doubts() if inputs.descriptive else _doubts_on_steps(systems.table, averages, params)
    table = systems.table
    has_last = bool(inputs.selection and inputs.selection.last)
    names = [name for name in table.small_columns if not systems.is_result(name)]
    # These are read also for a descriptive check, so that its snapshot has them.
    times = {name: numbers_of(table.cells(name)) for name in names if _TIME.fullmatch(name) and not has_last}
    runs = {name: np.array(table.cells(name), object) for name in names if _RUN.fullmatch(name)}
    if inputs.descriptive:
        return Doubts()
    groups = table.groups(*params.per, *params.strata)[1]
    samples = [rows for system in systems.each for rows in _split(system.rows, groups)]
    _refuse_copies(table, samples)
    for name, steps in times.items():
        if any(_rises(steps[rows]) for rows in samples):
            sign = f"{name} rises from row to row"
            if name == "epoch" and table.has("id"):
                way_out = "If each epoch repeats the same samples, write `unit: id` and `average_over: epoch`"
            else:
                way_out = f"If the rows are independent, say so with `unit: {in_card(name)}`"
            return _curve(sign, name, way_out, params)
    runs |= {name: np.array(table.peek(name), object) for name in names if _OTHER_UNIT.fullmatch(name)}
    notes = [
        f"each row counts as independent, but rows share a value of {name}. Such rows may be alike, and "
        f"then the interval is too narrow. To count them once, write `unit: {in_card(name)}` and "
        "`average_over`"
        for name, labels in runs.items()
        if any(1 < len(set(labels[rows])) < len(rows) for rows in samples)
    ]
    if inputs.selection and inputs.selection.sql:
        notes += _copies_by_a_join(systems)
    return Doubts(notes)


def _rises(steps: Floats) -> bool:
    """Several rows may share a step, as the episodes of one evaluation do."""
    changes = np.diff(steps)
    changes = changes[changes != 0]
    return len(changes) + 1 >= _SHORTEST_CURVE and bool((changes > 0).mean() >= _RISING)


def _curve(sign: str, name: str, way_out: str, params: Estimating | Comparing) -> Doubts:
    note = (
        f"{sign}, as in a training curve, and the points of a curve aren't independent. "
        f"Choose one point of each run with `where: {{{in_card(name)}: …}}` or `last`. "
        f"{way_out}. If the claim is about these rows only, set `descriptive: true`"
    )
    if params.question(descriptive=False).limits:
        raise ValueError(note)
    return Doubts([note], is_curve=True)


def _doubts_on_steps(table: Table, averages: Sequence[Averages], params: Estimating | Comparing) -> Doubts:
    """A card may name the step as its unit, but the results can show that steps aren't independent."""
    name = next(filter(_TIME.fullmatch, params.unit), None)
    if name is None:
        return Doubts()
    steps = numbers_of(table.cells(name))
    samples = table.groups(*params.per, *params.strata)[1]
    runs = table.groups(*(key for key in params.keys if key != name))[1]
    for each in averages:
        if _neighbours_are_alike(each.values, steps[each.rows], runs[each.rows], samples[each.rows]):
            way_out = "To judge whole curves, make the run the unit, and average over its points"
            return _curve(f"neighbouring values of {name} have similar results", name, way_out, params)
    return Doubts([f"each value of {name} counts as independent. The points of a training curve aren't"])


def _neighbours_are_alike(values: Floats, steps: Floats, runs: Codes, samples: Codes) -> bool:
    """By the autocorrelation of the ranks, which a curve's first few points can't dominate."""
    _, level, counts = np.unique(values, return_inverse=True, return_counts=True)
    ranks = (np.cumsum(counts) - counts / 2)[level]
    samples = np.unique(samples, return_inverse=True)[1]
    order = np.lexsort((steps, runs))
    errors = (ranks - group_means(ranks, samples)[samples])[order]
    products = (errors[1:] * errors[:-1])[np.diff(runs[order]) == 0]
    return bool(products.sum() > _CHANCE * np.sqrt(len(products)) * np.mean(errors**2))


def _copies_by_a_join(systems: Systems) -> list[str]:
    """A join on too few columns repeats every result. So may a coarse scale, and so this is only a note."""
    for system in systems.each:
        counts = np.unique(system.values, return_counts=True)[1]
        if len(counts) >= _FEWEST_COPIED and counts.min() > 1:
            return [
                f"each row counts as independent, but `sql` gives every value of {system.column} more than "
                "once. If a join copied rows, the interval is too narrow. Check the joins, or write `unit`"
            ]
    return []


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
