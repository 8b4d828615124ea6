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
        _require_same(union, rows, rows[final], rows[chosen[groups[final]]], last)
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


def _require_same(union: Union, rows: Rows, final: Rows, chosen: Rows, last: Last) -> None:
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
                fix = f"To keep the rows that have it, write {how_to_exclude(name, [''])}"
                if own and other:
                    fix = _how_to_part(union, rows, final, np.array([repeats[at], chosen[at]]), last)
                raise ValueError(
                    f"{union.place(repeats[at])} and {union.place_beside(chosen[at], repeats[at])} both have "
                    f"the last {last.column} of their group, but {name} is {_said(own)} in one and "
                    f"{_said(other)} in the other. {fix}"
                )


def _how_to_part(union: Union, rows: Rows, final: Rows, pair: Rows, last: Last) -> str:
    """Only a label can name a run. With a result in `per`, nearly every row of a curve is a last one."""
    labels = []
    for key in union.light:
        codes = union.labels(key).codes
        if union.names[key] and key != union.column(last.column) and codes[pair[0]] != codes[pair[1]]:
            count = len(np.unique(codes[rows]))
            if count <= max(len(final), len(rows) / 2):
                labels.append((count, union.names[key]))
    if not labels:
        return "No column names their runs. Choose one with `where` or `sql`, or add a {label} to `data`"
    per = ", ".join(map(in_card, [*last.per, min(labels, key=lambda label: label[0])[1]]))
    return (
        f"If they are different runs, write `last: {{column: {in_card(last.column)}, per: [{per}]}}`. "
        "Otherwise choose one with `where` or `sql`"
    )


def _said(text: str) -> str:
    return shown(text) if text else "empty"
