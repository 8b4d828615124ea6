"""Which rows of a result table are the best of their task, or can't be told from it."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from kb.checks.builtin.general._params import Estimating
from kb.checks.builtin.general._units import Averages
from kb.methods._checked import members
from kb.methods.general.choice import fit_of
from kb.methods.general.claims import Question
from kb.methods.general.findings import Case
from kb.methods.general.samples import Sample
from kb.methods.intervals import Codes
from kb.methods.verdicts import verdict
from kb.tables import Table


def among_the_best(
    table: Table, averages: Averages, cases: Sequence[Case], params: Estimating, question: Question
) -> list[bool]:
    """The first column of `per` names the system. Each is compared with the best, as `compare` would do it.

    With Bonferroni's correction, a system that is truly the best is left out of at most 2.5% of tables.
    """
    units, strata = (_by_case(table, averages, params, names) for names in (params.keys, params.strata))
    rivals = defaultdict(list)
    for index, case in enumerate(cases):
        rivals[tuple(case.group[name] for name in params.per[1:])].append(index)
    lowest, marked = params.direction == "lowest", [False] * len(cases)

    def is_behind(index: int, best: int, level: float) -> bool:
        if set(strata[index]) != set(strata[best]):
            return False  # Systems that ran on different suites can't be compared.
        paired = bool(params.unit) and np.array_equal(np.sort(units[best]), np.sort(units[index]))
        ours, theirs = (_in_order(cases[each].a, units[each]) for each in (best, index))
        gap = fit_of(question.statistic, ours, theirs, paired=paired)(level)
        if not gap.interval:  # The same gap on every unit has no paired interval.
            gap = fit_of(question.statistic, ours, theirs, paired=False)(level)
        return (verdict(gap, below=0) if lowest else verdict(gap, above=0)) == "meets"

    for indices in (each for each in rivals.values() if each[1:]):
        scores = {index: cases[index].a.statistic(question.statistic) for index in indices}
        best = (min if lowest else max)(indices, key=scores.__getitem__)
        level = 1 - (1 - question.level) / (len(indices) - 1)
        for index in indices:
            ties = scores[index] == scores[best]
            marked[index] = ties or not (question.descriptive or is_behind(index, best, level))
    return marked


def _by_case(table: Table, averages: Averages, params: Estimating, columns: list[str]) -> list[Codes]:
    """Numbers for the labels of each case's units, in its order. They mean the same for every system."""
    keys, groups = table.groups(*params.per)
    labels = table.groups(*(name for name in columns if name not in params.per))[1][averages.rows]
    return [labels[rows] for rows in members(groups[averages.rows], len(keys))]


def _in_order(sample: Sample, units: Codes) -> Sample:
    order = np.argsort(units, kind="stable")
    return Sample(sample.values[order], sample.strata[order])
