"""Executing a check. Nothing else in kb executes what a card names."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from kb.checks import snapshots
from kb.checks.controls import side_failures, with_control
from kb.checks.history import Histories
from kb.checks.inputs import Inputs
from kb.checks.judging import judge
from kb.checks.method import Measurement, UndeclaredReadError
from kb.checks.plans import Plan
from kb.checks.registration import register
from kb.checks.reports import old_report
from kb.checks.rows import rows_of
from kb.checks.wordings import wording_of
from kb.graph import Graph
from kb.model.fields import Model
from kb.model.fingerprint import canonical_bytes, content_of
from kb.model.records import EDITION, Binding, Registration, Result, Run
from kb.review.bindings import unavailable
from kb.review.freezes import Freezes
from kb.store.ledger import Ledger
from kb.store.locales import encoding_advice
from kb.store.patterns import is_pattern
from kb.store.tree import Tree, WorkTree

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
    seen: dict[str, dict[str, Any]]
    verifying: bool = False
    """Then nothing is written, not even a snapshot."""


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
    seen = {card: content_of(graph.cards[card].card) for card in binds.cards if card != check.id}
    registration = register(graph, ledger, freezes, histories.of(check.id), binds, plan.code)
    return Job(
        plan, binds, registration, freezes.unsealings_of(binds.files), refusals, python, wordings, seen
    )


def execute(tree: WorkTree, job: Job, progress: Progress) -> Run:
    """Runs a check and its control. The record is returned, not written."""
    plan = job.plan
    if problems := obstacles(tree, job):
        return _error(job, problems)
    inputs = {"check": _inputs(tree, job, "check", progress)}
    result, measured = _judged(plan, lambda: plan.method.measure(inputs["check"], plan.main.params))
    if result.outcome == "error":
        return record(job, result, unwatched=measured.unwatched)
    if not (plan.check.verifies or plan.check.expect or plan.control or measured.verdict):
        unjudged = {"outcome": "measured", "reasons": measured.reasons, "conditions": measured.conditions}
        result = result.model_copy(update=unjudged)
    found = _accounts(plan, inputs["check"], result) | {"units": measured.units}
    control, known_bad = None, Measurement({})
    if case := plan.control:
        # Only a snapshot needs both tables in memory at once.
        inputs = (inputs if plan.check.snapshot else {}) | {
            "control": _inputs(tree, job, "control", progress)
        }
        control, known_bad = _judged(plan, lambda: plan.method.measure(inputs["control"], case.params))
    elif (make := plan.method.own_control) and (
        made := make(inputs["check"], plan.main.params, plan.check.expect)
    ):
        control, known_bad = _judged(plan, lambda: made)
    if control:
        judges = measured.verdict is not None
        sizes = side_failures(control, plan.check.expect, known_bad.verdict, method_judges=judges)
        result = with_control(result, control, sizes)
        # A control that fails beside the point must not be shown as failing "as it must".
        control = control.model_copy(update={"outcome": "inconclusive"}) if sizes else control
    if changed := _changed_files(tree, job):
        return _error(job, [f"{path} changed during the run" for path in changed])
    if plan.check.snapshot and not plan.snapshot_of:
        try:
            found["snapshot"] = snapshots.take(tree, plan.check.snapshot, inputs, write=not job.verifying)
        except ValueError as error:
            return _error(job, [str(error)])
    unwatched = sorted({*measured.unwatched, *known_bad.unwatched})
    return record(job, result, control=control, figure=measured.figure, unwatched=unwatched, **found)


def obstacles(tree: Tree, job: Job) -> list[str]:
    """Why the check can't be run at all."""
    return job.refusals or [_absent(tree, path) for path in unavailable(job.binds)]


def _absent(tree: Tree, path: str) -> str:
    if stand_in := tree.stand_in(path):
        return f"{path} is unavailable ({stand_in.what}: {stand_in.fix})"
    absent = f"no file matches {path}" if is_pattern(path) else f"{path} is unavailable"
    return f"{absent} ({advice})" if (advice := encoding_advice(path)) else absent


def _error(job: Job, reasons: list[str]) -> Run:
    return record(job, Result(outcome="error", reasons=reasons))


def _accounts(plan: Plan, inputs: Inputs, result: Result) -> dict[str, Any]:
    """What the record says of the rows. From a snapshot, that is what the raw files gave."""
    if earlier := plan.snapshot_of:
        reading = earlier.reading
        if reading and inputs.has_read_table:
            # With other `params`, the method may have more to say.
            notes = dict.fromkeys([*reading.notes, *inputs.table.reading.notes])
            reading = reading.model_copy(update={"notes": list(notes)})
        return {"rows": earlier.rows, "reading": reading, "snapshot": earlier.snapshot}
    rows = rows_of(inputs, plan.tested())
    if plan.method.reports_on_code:
        rows[plan.main.data] = result.values["tests"]
    return {"rows": rows, "reading": inputs.table.reading if inputs.has_read_table else None}


def _changed_files(tree: WorkTree, job: Job) -> list[str]:
    plan = job.plan
    read = {path: digest for path, digest in job.binds.files.items() if path not in plan.borrowed}
    if plan.snapshot_of:
        read[plan.check.snapshot] = plan.snapshot_of.snapshot
    return [path for path, digest in read.items() if tree.fresh_digest(path) != digest]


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
        seen=job.seen,
        check=content_of(plan.check),
        method_version=str(plan.method.version),
        seed=getattr(plan.main.params, "seed", None),
        defaults=_defaults(plan.main.params),
        code=plan.code,
        data=plan.data,
        folders=plan.folders,
        registration=job.registration,
        unsealed=job.unsealed,
        **findings,
        **dict(result),
    )


def _defaults(params: Model) -> dict[str, Any]:
    """An empty one only says that an option is off."""
    unset = params.model_dump(mode="json", exclude=params.model_fields_set)
    return {name: value for name, value in unset.items() if value not in (None, "", [], {})}


def _inputs(tree: WorkTree, job: Job, part: str, progress: Progress) -> Inputs:
    """`part` is `check` or `control`."""
    plan = job.plan
    case = plan.control if part == "control" and plan.control else plan.main
    return Inputs(
        tree.root,
        case.data,
        case.selection.where,
        progress,
        declared=(*plan.data, *plan.code, *([plan.check.snapshot] if plan.snapshot_of else [])),
        declared_folders=tuple(plan.folders),
        python=job.python,
        selection=case.selection,
        descriptive=plan.check.descriptive,
        snapshot=(plan.check.snapshot, part) if plan.snapshot_of else None,
        keeps_rows=bool(plan.check.snapshot),
    )


def _judged(plan: Plan, measure: Callable[[], Measurement]) -> tuple[Result, Measurement]:
    try:
        measurement = measure()
        result = judge(measurement, plan.check.expect, descriptive=plan.check.descriptive)
        # Values that the ledger can't hold must fail here, as this check's error.
        canonical_bytes([result.model_dump(), measurement.figure and measurement.figure.model_dump()])
    except UndeclaredReadError as error:
        return Result(outcome="error", reasons=[str(error)]), Measurement({}, unwatched=error.unwatched)
    except ValueError as error:
        return Result(outcome="error", reasons=[str(error)]), Measurement({})
    except Exception as error:  # One crashing check must not stop the others.
        crash = f"the method crashed: {type(error).__name__}: {error}"
        return Result(outcome="error", reasons=[crash]), Measurement({})
    return result, measurement
