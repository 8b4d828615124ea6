"""From units to what is estimated: a case for each group of `per` and each baseline."""

from dataclasses import dataclass

import numpy as np

from kb.checks.builtin.general._cells import labelled
from kb.checks.builtin.general._params import Comparing, Estimating
from kb.checks.builtin.general._units import Averages
from kb.methods._checked import members
from kb.methods.general.findings import Case
from kb.methods.general.samples import Sample
from kb.methods.intervals import Codes
from kb.tables import Table
from kb.tables.cells import in_card, where_advice

_MOST_LISTED = 100


@dataclass(frozen=True)
class Layout:
    """The rows' groups and strata."""

    labels: list[dict[str, str]]
    groups: Codes
    strata: Codes

    def cases(self, averages: list[Averages], *, repeats_first: bool = False) -> list[Case]:
        ours, *others = (self._samples(each, repeats_first) for each in averages)
        if not others:
            return [Case(sample, group=labels) for sample, labels in zip(ours, self.labels, strict=True)]
        return [
            Case(ours[group], samples[group], baseline.name, labels)
            for group, labels in enumerate(self.labels)
            for samples, baseline in zip(others, averages[1:], strict=True)
        ]

    def _samples(self, system: Averages, repeats_first: bool) -> list[Sample]:
        values, groups = system.repeats_first if repeats_first else system.values, self.groups[system.rows]
        strata = self.strata[system.rows]
        parts = members(groups, len(self.labels))
        return [Sample(values[part], np.unique(strata[part], return_inverse=True)[1]) for part in parts]


def layout_of(table: Table, averages: list[Averages], params: Estimating | Comparing) -> Layout:
    """Raises ValueError unless the systems have the same groups and strata and, if paired, the same units."""
    keys, groups = table.groups(*params.per)
    suite = [*params.per, *params.strata]
    strata = table.groups(*suite)[1] if params.strata else groups
    for other in averages[1:]:
        both = averages[0], other
        _require_partners(table, suite, both, [strata[each.rows] for each in both], "")
        if isinstance(params, Comparing) and params.paired:
            otherwise = ". If the systems didn't run on the same units, add `paired: false`"
            _require_partners(table, params.keys, both, [each.units for each in both], otherwise)
    return Layout([dict(zip(params.per, key, strict=True)) for key in keys], groups, strata)


def _require_partners(
    table: Table, columns: list[str], systems: tuple[Averages, Averages], codes: list[Codes], otherwise: str
) -> None:
    alone = [each.rows[~np.isin(codes[i], codes[1 - i])] for i, each in enumerate(systems)]
    if not any(map(len, alone)):
        return
    has = 0 if len(alone[0]) else 1
    example = labelled(columns, table.take(alone[has]).groups(*columns)[0][0])
    unpaired_rows = table.take(np.concatenate(alone))
    keys = unpaired_rows.groups(*columns)[0]
    # `where` excludes by one column, so the advice takes the column that loses the fewest rows.
    choices = [(name, sorted({key[i] for key in keys})) for i, name in enumerate(columns)]
    column, labels = min(choices, key=lambda c: sum(map(set(c[1]).__contains__, table.cells(c[0]))))
    others = f" ({len(keys):,} in all have no partner)" if len(keys) > 1 else ""
    listed = ", ".join(map(in_card, labels[:_MOST_LISTED])) + (", …" if len(labels) > _MOST_LISTED else "")
    way_out = f"To leave {'them' if others else 'it'} out, add {where_advice(column, f'not: [{listed}]')}"
    if not np.isin(codes[0], codes[1]).any():
        way_out = "They have none in common"
    raise ValueError(
        f"{systems[has].name} has {example}, and {systems[1 - has].name} doesn't{others}. "
        f"{way_out}{otherwise}"
    )
