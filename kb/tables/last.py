"""Keeping the last row of each group."""

import numpy as np

from kb.model.selection import Last
from kb.tables.cells import Rows, counted, how_to_exclude, in_card, shown, some_files, spelling
from kb.tables.table import Table
from kb.tables.tally import Tally
from kb.tables.union import Union


def keep(union: Union, rows: Rows, last: Last, tally: Tally) -> Rows:
    table = Table(union, rows, tally)
    steps = table.numbers(last.column)
    keys, groups = table.groups(*last.per)
    ends = np.full(len(keys), -np.inf)
    np.maximum.at(ends, groups, steps)
    final = np.flatnonzero(steps == ends[groups])
    _, first = np.unique(groups[final], return_index=True)
    chosen = final[first]
    if len(final) > len(chosen):
        _require_same(union, rows[final], rows[chosen[groups[final]]], last)
    tally.leave_out(f"not the last {last.column}", len(rows) - len(final))
    tally.leave_out("repeats a last row", len(final) - len(chosen))
    if ends.min() < ends.max():
        low, high = (f"{end:,.15g}" for end in (ends.min(), ends.max()))
        tally.note(
            f"the {counted(len(keys), 'group')} end at different values of {last.column}, from {low} to "
            f"{high}"
        )
    if len(passed_over := np.setdiff1d(union.owners(rows), union.owners(rows[chosen]))):
        files = some_files([union.parts[owner].path for owner in passed_over])
        tally.note(f"`last` keeps no row of {files}, because another file of the same group goes further")
    return rows[np.sort(chosen)]


def _require_same(union: Union, final: Rows, chosen: Rows, last: Last) -> None:
    """`chosen` has, for each row at the end of a group, the one that stands for it."""
    repeats, chosen = final[final != chosen], chosen[final != chosen]
    step = union.column(last.column)
    for key in union.light:
        if key == step or not union.names[key]:
            continue
        cells = union.texts(key, np.concatenate([repeats, chosen]))
        for at, (own, other) in enumerate(zip(cells, cells[len(repeats) :], strict=False)):
            if own != other and spelling(own) != spelling(other):
                name = union.names[key]
                per = ", ".join(map(in_card, [*last.per, name]))
                fix = (
                    f"If they are different runs, write `last: {{column: {in_card(last.column)}, "
                    f"per: [{per}]}}`. Otherwise choose one with `where` or `sql`"
                )
                if not (own and other):
                    fix = f"To keep the rows that have it, write {how_to_exclude(name, [''])}"
                raise ValueError(
                    f"{union.place(repeats[at])} and {union.place_beside(chosen[at], repeats[at])} both have "
                    f"the last {last.column} of their group, but {name} is {_said(own)} in one and "
                    f"{_said(other)} in the other. {fix}"
                )


def _said(text: str) -> str:
    return shown(text) if text else "empty"
