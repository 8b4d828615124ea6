"""Running checks and recording them, or verifying what is recorded."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from kb.checks import runner
from kb.checks.parallel import Progress, run_all
from kb.checks.plans import Plan
from kb.checks.verifying import mismatches
from kb.errors import KbError, Refusal
from kb.library import Library
from kb.model.links import CLAIM_KINDS
from kb.model.records import Result, Run
from kb.status.failures import row_totals
from kb.store import ledger
from kb.store.tree import WorkTree
from kb.views.runs import run_as_json

_NOT_COMPUTED = "not computed: it has no current run to verify. `kb run` runs it and records the result"
_NOT_SHOWN = "it no longer ends in an error. `kb run` shows the result and records it"
"""A result that is seen and not recorded would be a free trial."""


@dataclass(frozen=True)
class Report:
    """What became of one check."""

    run: Run
    refusals: list[str]
    """With any, nothing was executed or recorded."""
    mismatches: list[str] | None = None
    """When verifying: how it differs from the ledger."""
    rows_before: int | None = None
    """Of the last result on other data, when this is the first on today's."""
    file: str = ""
    """Where it was recorded."""
    from_snapshot: str = ""
    """The snapshot that was read in place of absent raw files."""

    @property
    def passed(self) -> bool:
        return self.run.outcome == "meets" if self.mismatches is None else not self.mismatches

    def as_json(self) -> dict[str, Any]:
        return {
            **run_as_json(self.run),
            "rows_before": self.rows_before,
            "from_snapshot": self.from_snapshot or None,
            **({} if self.mismatches is None else {"mismatches": self.mismatches}),
        }


class Session:
    """The checks that one command runs: those named, those of a named claim or formalization, or all."""

    def __init__(self, tree: WorkTree, names: tuple[str, ...], *, only_stale: bool, verify: bool) -> None:
        self._tree, self._verify = tree, verify
        self._library = library = Library.sound(tree)
        self._jobs: list[runner.Job] = []
        self.passed_over: dict[str, str] = {}
        """Checks that may not run yet, and so have nothing to verify, each with the cause."""
        for plan in _selected(library, names, verify):
            history = library.histories.of(plan.check.id)
            if only_stale and history.state not in ("stale", "not-run", "error"):
                continue
            job = runner.prepare(
                plan, library.graph, library.ledger, library.histories, library.freezes, library.config.python
            )
            if verify and job.refusals and not history.runs and not names:
                self.passed_over[plan.check.id] = job.refusals[0]
            elif verify and not history.current:
                self._jobs.append(replace(job, refusals=[_NOT_COMPUTED]))
            else:
                self._jobs.append(replace(job, verifying=verify))
        self.checks = [job.plan.check.id for job in self._jobs]

    def run(self, workers: int, finished: Callable[[Report], None], progress: Progress) -> None:
        """Each run is recorded as it ends, so an interruption loses no finished one."""
        run_all(
            self._tree, self._jobs, workers, lambda job, run: finished(self._conclude(job, run)), progress
        )

    def _conclude(self, job: runner.Job, run: Run) -> Report:
        histories = self._library.histories
        history = histories.of(run.card)
        snapshot = job.plan.check.snapshot if job.plan.snapshot_of else ""
        if self._verify and run.outcome != "error" and history.result is None:
            hidden = runner.record(job, Result(outcome="error", reasons=[_NOT_SHOWN]))
            return Report(hidden, [], ["only an error is recorded"])
        if self._verify:
            return Report(run, job.refusals, mismatches(run, history), from_snapshot=snapshot)
        if job.refusals:
            return Report(run, job.refusals)
        entry = ledger.append(self._tree, run)
        earlier = None if history.result else histories.last_on_other_data(job.plan)
        totals = row_totals(earlier, run) if earlier else None
        return Report(
            run, [], rows_before=totals[0] if totals else None, file=entry.file, from_snapshot=snapshot
        )


def _selected(library: Library, names: tuple[str, ...], verify: bool) -> list[Plan]:
    def counts(check: str) -> bool:
        history = library.histories.of(check)
        return not history.check.stub and (not history.amended_by or (verify and bool(history.current)))

    graph = library.graph
    chosen = [] if names else [c for c in sorted(graph.cards) if graph.nodes[c].kind == "VER" and counts(c)]
    for node in map(graph.node, names):
        if node.kind == "VER":
            chosen.append(node.id)
            continue
        claims = [part for part in graph.with_parts(node.id) if graph.nodes[part].kind in CLAIM_KINDS]
        checks = [h.check.id for claim in claims for h in library.state(claim).checks if counts(h.check.id)]
        if not checks:
            raise KbError(f"{node.id} is not a check, and no check verifies it")
        chosen += checks
    plans = {check: library.plans.of(check) for check in chosen}
    if stubs := [check for check, plan in plans.items() if plan is None]:
        raise Refusal(f"{', '.join(stubs)} is a stub, and can't run")
    return [plan for plan in plans.values() if plan]
