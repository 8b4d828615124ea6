"""What `estimate` and `compare` do with a check's rows."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from weakref import WeakKeyDictionary

import numpy as np

from kb.checks.builtin._criteria import Criteria
from kb.checks.builtin.general._best import among_the_best
from kb.checks.builtin.general._cases import layout_of
from kb.checks.builtin.general._control import false_cases
from kb.checks.builtin.general._independence import doubts_on_rows
from kb.checks.builtin.general._params import Comparing, Estimating
from kb.checks.builtin.general._report import report
from kb.checks.builtin.general._slips import slips
from kb.checks.builtin.general._systems import systems_of
from kb.checks.builtin.general._units import averages_of
from kb.checks.inputs import Inputs
from kb.checks.judging import judge
from kb.checks.method import Measurement
from kb.methods.general.findings import Case
from kb.methods.verdicts import Estimate
from kb.model.cards import Bound
from kb.tables import Table

_FIRST_CASES: WeakKeyDictionary[Table, Case] = WeakKeyDictionary()
"""The control starts from what `measure` read, because grouping a million rows again would be slow."""


def measure(inputs: Inputs, params: Estimating | Comparing) -> Measurement:
    question, systems = params.question(inputs.descriptive), systems_of(inputs, params)
    averages, notes = averages_of(systems, params)
    doubts = doubts_on_rows(inputs, systems, averages, params)
    notes += [*doubts.notes, *slips(inputs, systems, question)]
    layout = layout_of(systems.table, averages, params)
    cases = layout.cases(averages)
    measured = report(cases, params, question)
    if not all(np.allclose(each.values, each.repeats_first, rtol=1e-12, atol=0) for each in averages):
        other = report(layout.cases(averages, repeats_first=True), params, question)
        notes.append(f"if repeats are first averaged into one row, {_outcome_of(other)}")
        if other.verdict != measured.verdict and measured.verdict != "inconclusive":
            measured = _unsettled(measured, other)
    if doubts.is_curve:
        measured = _without_intervals(measured)
    if isinstance(params, Estimating) and params.per and params.direction != "none":
        best = among_the_best(systems.table, averages[0], cases, params, question)
        rows = [row | {"best": is_best} for row, is_best in zip(measured.values["table"], best, strict=True)]
        measured = replace(measured, values={**measured.values, "table": rows, "best": params.direction})
    for cause, count in systems.left_out.items():
        inputs.table.leave_out(cause, count)
    for note in (*systems.notes, *notes):
        inputs.table.note(note)
    _FIRST_CASES[inputs.table] = cases[0]
    return measured


def _without_intervals(measured: Measurement) -> Measurement:
    """That of a training curve is too narrow, so it decides no `expect`."""

    def bare(estimates: Mapping[str, Estimate]) -> dict[str, Estimate]:
        return {name: Estimate(each.value) for name, each in estimates.items()}

    members = measured.members
    return replace(
        measured,
        estimates=bare(measured.estimates),
        members=(lambda name: bare(members(name))) if members else None,
    )


def _outcome_of(other: Measurement) -> str:
    is_bare_table = "table" in other.values and not other.estimates
    return "some results in `table` change" if is_bare_table else other.reasons[0]


def _unsettled(measured: Measurement, other: Measurement) -> Measurement:
    """Nothing in the rows says which way of weighing repeats is right, so a verdict needs both."""
    reason = (
        f"the claim is not settled, because it depends on repeated rows: with every row counted, "
        f"{measured.reasons[0]}, but with repeats first averaged into one, {other.reasons[0]}"
    )
    averaged = [
        each.model_copy(update={"group": ", ".join(filter(None, [each.group, "repeats averaged first"]))})
        for each in other.conditions
    ]
    criteria = Criteria(conditions=[*measured.conditions, *averaged])
    criteria.suspend()
    criteria.need("verdict_with_repeats_averaged", other.verdict, equals=measured.verdict)
    return replace(measured, verdict=criteria.verdict, reasons=[reason], conditions=criteria.conditions)


def control(
    inputs: Inputs, params: Estimating | Comparing, expect: Mapping[str, Bound]
) -> Measurement | None:
    """One group and one baseline are enough, because a claim is about all of them.

    None if no change of the results can fail the check, as with one unit, or a rate of at least 0.
    """
    if (case := _FIRST_CASES.get(inputs.table)) is None:
        return None
    question = params.question(inputs.descriptive)
    on_results = {name: bound for name, bound in expect.items() if name != "n" and not question.limits}
    with suppress(ValueError, ArithmeticError):  # Nothing lies beyond a bound as large as a float can be.
        for false_case in false_cases(case, question, expect):
            made = report([false_case], params, question)
            if judge(made, on_results, descriptive=inputs.descriptive).outcome == "fails":
                return made
    return None
