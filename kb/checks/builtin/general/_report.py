"""From findings to a measurement: values, conditions, the sentence and the figure."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from kb.checks.builtin._criteria import Criteria, counted
from kb.checks.builtin._figures import on_axis
from kb.checks.builtin._shared import deciding, values_of
from kb.checks.builtin.general._cells import labelled
from kb.checks.builtin.general._params import Comparing, Estimating
from kb.checks.judging import by_interval, by_value
from kb.checks.method import Measurement
from kb.methods.general.choice import fit_of
from kb.methods.general.claims import Question
from kb.methods.general.findings import Case, Finding, findings_of, least_favourable, span_of, units_needed
from kb.methods.general.sentences import Names, advice, sentence
from kb.methods.verdicts import Estimate
from kb.model.cards import Bound
from kb.model.records import Condition, Figure, Mark, Series

_FIELDS = {"at_least": "min", "at_most": "max", "above": "above", "below": "below"}


def report(cases: Sequence[Case], params: Estimating | Comparing, question: Question) -> Measurement:
    findings, names = findings_of(cases, question), _names(params)
    chosen, main = least_favourable(findings, question), _main(cases[0])
    # `expect` may bound either side, so only what holds for every baseline and group may meet it.
    span = span_of(findings, chosen)
    shown = chosen if question.limits else replace(chosen, found=span)
    needed = units_needed(chosen, question)
    values = _values(shown, question) | {"n": min(case.n for case in cases), "units_needed": needed}
    reasons = [sentence(shown, question, names, findings), advice(chosen, question, names, needed)]
    estimates = deciding(main, span, "")
    if chosen.case.b:
        values["baseline"] = chosen.case.baseline
        estimates |= _own_intervals(chosen, question)
    if params.per:
        values["table"] = [_labels(each.case) | _row(each, question) for each in findings]
    elif len(findings) > 1:
        values["baselines"] = {each.case.baseline: _row(each, question) for each in findings}
    members = partial(_members, findings, question) if len(findings) > 1 else None
    if params.per and len(findings) > 1 and not question.limits:
        members = None
        values = {name: value if name in ("n", "table") else None for name, value in values.items()}
        count = len({tuple(case.group.values()) for case in cases})
        reasons, estimates = (
            [f"`table` has a result for each {' and '.join(params.per)}: {count:,} in all"],
            {},
        )
    conditions = [_condition(each, question, len(findings) > 1) for each in findings if each.verdict]
    by = [*params.strata, *params.unit]
    # Unpaired systems have units of their own, and the count is that of the smallest.
    has_groups = params.per or (isinstance(params, Comparing) and not params.paired)
    return Measurement(
        values,
        Criteria(conditions=conditions).verdict,
        [reason for reason in reasons if reason],
        on_axis(_figure(findings, params, question), "y", main),
        estimates,
        conditions,
        states_result=True,
        units=counted(min(case.n for case in cases), "units a group" if has_groups else "units", *by),
        members=members,
    )


def _members(findings: Sequence[Finding], question: Question, name: str) -> dict[str, Estimate]:
    if name == _main(findings[0].case):
        return {_label(each.case): each.found for each in findings}
    sides = ((each.case, {"a": each.case.a, "b": each.case.b}.get(name)) for each in findings if each.case.b)
    return {_label(case): fit_of(question.statistic, side)(question.level) for case, side in sides if side}


def _main(case: Case) -> str:
    return "difference" if case.b else "estimate"


def _values(finding: Finding, question: Question) -> dict[str, Any]:
    case = finding.case
    sides = {"a": case.a, "b": case.b} if case.b else {}
    return {
        "n": case.n,
        **{name: sample.statistic(question.statistic) for name, sample in sides.items()},
        **values_of(_main(case), finding.found, ""),
        "interval": finding.found.interval or None,
    }


def _row(finding: Finding, question: Question) -> dict[str, Any]:
    return _values(finding, question) | {"verdict": finding.verdict}


def _labels(case: Case) -> dict[str, Any]:
    return {"per": dict(case.group), **({"baseline": case.baseline} if case.b else {})}


def _own_intervals(chosen: Finding, question: Question) -> dict[str, Estimate]:
    """So that an `expect` on `a` or `b` isn't decided by the bare number."""
    assert chosen.case.b
    sides = {"a": chosen.case.a, "b": chosen.case.b}
    return {name: fit_of(question.statistic, sample)(question.level) for name, sample in sides.items()}


def _label(case: Case) -> str:
    group = labelled(list(case.group), list(case.group.values()))
    return ", ".join(filter(None, [group, f"vs {case.baseline}" if case.b else ""]))


def _condition(finding: Finding, question: Question, is_one_of_several: bool) -> Condition:
    assert finding.verdict
    bound = Bound.model_validate({_FIELDS[limit]: at for limit, at in question.limits.items()})
    name, found = _main(finding.case), finding.found
    made = by_value(name, found.value, bound) if question.descriptive else by_interval(name, found, bound)
    group = _label(finding.case) if is_one_of_several else ""
    return made.model_copy(update={"group": group, "outcome": finding.verdict})


def _names(params: Estimating | Comparing) -> Names:
    subject = params.column if isinstance(params, Estimating) else params.a
    units = "runs" if params.strata else _plural(params.unit, "units") if params.unit else "rows"
    return Names(subject, units, _plural(params.strata, "strata"))


def _plural(columns: list[str], otherwise: str) -> str:
    """`tasks` for the column `task` or `task_id`, where adding an s is safe."""
    word = (
        re.fullmatch(r"([a-z]{2,}[^\W\d_sxyzh])(_id|_name)?", columns[0].lower())
        if len(columns) == 1
        else None
    )
    return f"{word[1]}s" if word and word[1].isascii() else otherwise


def _figure(findings: Sequence[Finding], params: Estimating | Comparing, question: Question) -> Figure:
    measured = " ".join(
        filter(None, ["IQM" if params.statistic == "iqm" else params.statistic, params.column])
    )
    subject = _names(params).subject
    by_baseline: dict[str, list[Finding]] = {}
    for finding in findings:
        by_baseline.setdefault(finding.case.baseline if params.per else "", []).append(finding)
    series = [
        Series(
            name=f"{subject} − {baseline}" if baseline else _main(each[0].case),
            kind="point",
            x=[", ".join(f.case.group.values()) or _system(f.case, subject) for f in each],
            y=[f.found.value for f in each],
            low=[] if question.descriptive else [f.found.low for f in each],
            high=[] if question.descriptive else [f.found.high for f in each],
        )
        for baseline, each in by_baseline.items()
    ]
    marks = [
        Mark(axis="y", at=at, label=f"{name.replace('_', ' ')} {at:g}")
        for name, at in question.limits.items()
    ]
    if isinstance(params, Comparing):
        measured = f"difference in {measured}"
        marks = marks or [Mark(axis="y", at=0, label="no difference")]
    title = f"The {measured}" + ("" if question.descriptive else ", with its interval")
    return Figure(title=title, x_label=", ".join(params.per), y_label=measured, series=series, marks=marks)


def _system(case: Case, subject: str) -> str:
    return f"{subject} − {case.baseline}" if case.b else subject
