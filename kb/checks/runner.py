"""Executing a check. Nothing else in kb executes what a card names."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from kb.checks.history import Histories
from kb.checks.inputs import Inputs
from kb.checks.judging import judge, with_control
from kb.checks.method import Measurement
from kb.checks.plans import Case, Plan
from kb.checks.registration import register
from kb.graph import Graph
from kb.model.fingerprint import canonical_bytes, content_of
from kb.model.records import Binding, Registration, Result, Run
from kb.review.bindings import unavailable
from kb.review.freezes import Freezes
from kb.status.runs import History
from kb.store.ledger import Ledger
from kb.store.tree import WorkTree

RELATIVE_TOLERANCE = 1e-9
ABSOLUTE_TOLERANCE = 1e-12
"""How far a recomputed value may lie from the recorded one. Sums differ in their last bits by processor."""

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
    registration = register(graph, ledger, freezes, histories.of(check.id), binds)
    return Job(plan, binds, registration, freezes.unsealings_of(binds.files), refusals, python)


def execute(tree: WorkTree, job: Job, progress: Progress) -> Run:
    """Runs a check and its control. The record is returned, not written."""
    plan, binds = job.plan, job.binds
    if problems := job.refusals or [f"{path} is unavailable" for path in unavailable(binds)]:
        return record(job, Result(outcome="error", reasons=problems))
    result, measured = _execute_case(tree, job, plan.main, progress)
    control, unwatched = None, list(measured.unwatched)
    if plan.control and result.outcome != "error":
        control, known_bad = _execute_case(tree, job, plan.control, progress)
        result = with_control(result, control)
        unwatched += known_bad.unwatched
    if changed := [path for path, digest in binds.files.items() if tree.fresh_digest(path) != digest]:
        return record(
            job, Result(outcome="error", reasons=[f"{path} changed during the run" for path in changed])
        )
    return record(job, result, control=control, figure=measured.figure, unwatched=sorted(set(unwatched)))


def record(job: Job, result: Result, **findings: Any) -> Run:
    """`findings` are the further fields of the record that come from executing it."""
    plan, binds = job.plan, job.binds
    return Run(
        type="run",
        card=plan.check.id,
        date=datetime.now(UTC),
        binds=binds,
        check=content_of(plan.check),
        method_version=str(plan.method.version),
        seed=getattr(plan.main.params, "seed", None),
        code=plan.code,
        data=plan.data,
        registration=job.registration,
        unsealed=job.unsealed,
        **findings,
        **dict(result),
    )


def _execute_case(tree: WorkTree, job: Job, case: Case, progress: Progress) -> tuple[Result, Measurement]:
    plan = job.plan
    try:
        inputs = Inputs(
            tree.root,
            case.data,
            case.where,
            progress,
            (*plan.data, *plan.code),
            tuple(plan.folders),
            job.python,
        )
        measurement = plan.method.measure(inputs, case.params)
        result = judge(measurement, plan.check.expect)
        # Values that the ledger can't hold must fail here, as this check's error.
        canonical_bytes([result.model_dump(), measurement.figure and measurement.figure.model_dump()])
    except ValueError as error:
        return Result(outcome="error", reasons=[str(error)]), Measurement({})
    except Exception as error:  # One crashing check must not stop the others.
        return Result(
            outcome="error", reasons=[f"the method crashed: {type(error).__name__}: {error}"]
        ), Measurement({})
    return result, measurement


def mismatches(fresh: Run, history: History) -> list[str]:
    """How a recomputed run differs from the ledger. Every current result must agree with it."""
    if not history.current:
        return ["its recorded runs are stale" if history.runs else "it has no recorded run"]
    results = [entry for entry in history.current if entry.record.outcome != "error"] or history.current
    return [
        f"{difference} in {entry.file}"
        for entry in results
        for difference in _differences("", _comparable(fresh), _comparable(entry.record))
    ]


def _comparable(run: Run) -> dict[str, Any]:
    control = {"outcome": run.control.outcome, "values": run.control.values} if run.control else None
    figure = run.figure.model_dump(include={"series", "marks"}) if run.figure else None
    return {"outcome": run.outcome, "values": run.values, "control": control, "figure": figure}


def _differences(name: str, fresh: Any, recorded: Any) -> Iterator[str]:
    if isinstance(fresh, dict) and isinstance(recorded, dict):
        for key in dict.fromkeys([*fresh, *recorded]):
            yield from _differences(f"{name}.{key}" if name else key, fresh.get(key), recorded.get(key))
    elif isinstance(fresh, list) and isinstance(recorded, list) and len(fresh) == len(recorded):
        found = (
            d
            for i, pair in enumerate(zip(fresh, recorded, strict=True))
            for d in _differences(f"{name}[{i}]", *pair)
        )
        yield from [first] if (first := next(found, None)) else []
    elif not _same(fresh, recorded):
        yield f"{name} is {fresh!s:.60}, but {recorded!s:.60} is recorded"


def _same(fresh: Any, recorded: Any) -> bool:
    if isinstance(fresh, float) and isinstance(recorded, int | float):
        return math.isclose(fresh, recorded, rel_tol=RELATIVE_TOLERANCE, abs_tol=ABSOLUTE_TOLERANCE)
    return bool(fresh == recorded)
