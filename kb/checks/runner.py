"""Executing a check. Nothing else in kb executes what a card names."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from kb.checks.controls import side_failures, with_control
from kb.checks.history import Histories
from kb.checks.inputs import Inputs
from kb.checks.judging import judge
from kb.checks.method import Measurement, UndeclaredReadError
from kb.checks.plans import Case, Plan
from kb.checks.registration import register
from kb.checks.reports import old_report
from kb.checks.rows import rows_of
from kb.checks.wordings import wording_of
from kb.graph import Graph
from kb.model.fingerprint import canonical_bytes, content_of
from kb.model.records import EDITION, Binding, Registration, Result, Run
from kb.review.bindings import unavailable
from kb.review.freezes import Freezes
from kb.store.ledger import Ledger
from kb.store.tree import WorkTree

Progress = Callable[[int, int], None]


@dataclass(frozen=True)
class Job:
    """A check that is about to run, with all that its record will say of the moment."""

    plan: Plan
    binds: Binding
    registration: Registration
    unsealed: list[str]
    refusals: list[str]
    """Why it may not run."""
    python: str
    wordings: list[str]


def prepare(
    plan: Plan, graph: Graph, ledger: Ledger, histories: Histories, freezes: Freezes, python: str
) -> Job:
    check, binds = plan.check, histories.binding(plan)
    refusals = [
        f"{path} is sealed by {protocol} until `kb unseal {protocol}`"
        for path, protocol in freezes.seals_on(binds.files)
    ]
    refusals += [
        f"{card} has changed since it was frozen (frozen-card-changed)"
        for card in (check.id, check.protocol)
        if freezes.breaches(card)
    ]
    refusals += old_report(plan, ledger, binds)
    wordings = sorted({wording_of(graph, claim) for claim in graph.targets(check.id, "verifies")} - {""})
    registration = register(graph, ledger, freezes, histories.of(check.id), binds, plan.code)
    return Job(plan, binds, registration, freezes.unsealings_of(binds.files), refusals, python, wordings)


def execute(tree: WorkTree, job: Job, progress: Progress) -> Run:
    """Runs a check and its control. The record is returned, not written."""
    plan, binds = job.plan, job.binds
    if problems := job.refusals or [f"{path} is unavailable" for path in unavailable(binds)]:
        return record(job, Result(outcome="error", reasons=problems))
    inputs = _inputs(tree, job, plan.main, progress)
    result, measured = _execute_case(plan, plan.main, inputs)
    control, unwatched, rows = None, list(measured.unwatched), {}
    if result.outcome != "error":
        rows = rows_of(inputs, plan.tested())
        if plan.method.reports_on_code:
            rows[plan.main.data] = result.values["tests"]
    del inputs  # The control's table needs the memory.
    if plan.control and result.outcome != "error":
        control, known_bad = _execute_case(plan, plan.control, _inputs(tree, job, plan.control, progress))
        judges = measured.verdict is not None
        sizes = side_failures(control, plan.check.expect, known_bad.verdict, method_judges=judges)
        result = with_control(result, control, sizes)
        unwatched += known_bad.unwatched
    if changed := [path for path, digest in binds.files.items() if tree.fresh_digest(path) != digest]:
        return record(
            job, Result(outcome="error", reasons=[f"{path} changed during the run" for path in changed])
        )
    return record(
        job, result, control=control, figure=measured.figure, unwatched=sorted(set(unwatched)), rows=rows
    )


def record(job: Job, result: Result, **findings: Any) -> Run:
    """`findings` are the further fields of the record that come from executing it."""
    plan, binds = job.plan, job.binds
    return Run(
        type="run",
        card=plan.check.id,
        date=datetime.now(UTC),
        binds=binds,
        edition=EDITION,
        wordings=job.wordings,
        check=content_of(plan.check),
        method_version=str(plan.method.version),
        seed=getattr(plan.main.params, "seed", None),
        code=plan.code,
        data=plan.data,
        folders=plan.folders,
        registration=job.registration,
        unsealed=job.unsealed,
        **findings,
        **dict(result),
    )


def _inputs(tree: WorkTree, job: Job, case: Case, progress: Progress) -> Inputs:
    declared = (*job.plan.data, *job.plan.code)
    return Inputs(tree.root, case.data, case.where, progress, declared, tuple(job.plan.folders), job.python)


def _execute_case(plan: Plan, case: Case, inputs: Inputs) -> tuple[Result, Measurement]:
    try:
        measurement = plan.method.measure(inputs, case.params)
        result = judge(measurement, plan.check.expect)
        # Values that the ledger can't hold must fail here, as this check's error.
        canonical_bytes([result.model_dump(), measurement.figure and measurement.figure.model_dump()])
    except UndeclaredReadError as error:
        return Result(outcome="error", reasons=[str(error)]), Measurement({}, unwatched=error.unwatched)
    except ValueError as error:
        return Result(outcome="error", reasons=[str(error)]), Measurement({})
    except Exception as error:  # One crashing check must not stop the others.
        return Result(
            outcome="error", reasons=[f"the method crashed: {type(error).__name__}: {error}"]
        ), Measurement({})
    return result, measurement
