"""The checks that have no current result."""

from collections.abc import Iterator
from functools import partial

from kb.app.next.tasks import Task, TaskContext
from kb.checks import runner
from kb.errors import Refusal
from kb.library import Library
from kb.library.explain import block_reasons
from kb.model.cards import Check
from kb.model.records import Run
from kb.status.runs import History


def run_tasks(context: TaskContext) -> Iterator[Task]:
    library = context.library
    for _, check in library.graph.each(Check):
        history = library.histories.of(check.id)
        if history.result or history.amended_by:
            continue
        if objection := _objection(library, history):
            yield Task("run", (check.id,), objection)
        else:
            why = "its last run is stale" if history.runs else "it has never run"
            yield Task("run", (check.id,), why, "", ("run", check.id), partial(_admit, context, check.id))


def _objection(library: Library, history: History) -> str:
    check = history.check
    if check.stub:
        return "it is a stub, and must be filled in first"
    # Trying until a check meets gives false wins. So whether to try again is never kb's suggestion.
    if failed := _failure_behind(library, history):
        return f"{failed.card} failed on {failed.date.date()}, and a new run doesn't undo that"
    if history.current:
        return f"it ended in an error, and nothing has changed: {'; '.join(history.deciding.record.reasons)}"
    return next(map(str, block_reasons(library, check.id)), "")


def _failure_behind(library: Library, history: History) -> Run | None:
    """Its own last result, or an unanswered failure of a check whose place it may have taken."""
    check = history.check.id
    results = [entry.record for entry in history.runs if entry.record.outcome != "error"]
    if results and results[-1].outcome == "fails":
        return results[-1]
    for claim in library.graph.targets(check, "verifies"):
        for failure in library.state(claim).failures:
            is_heir = failure.fate == "deleted" or failure.inherited_from
            if failure.holds and (
                is_heir or check in (failure.check, *library.amendments.lineage(failure.check))
            ):
                return failure.entry.record
    return None


def _admit(context: TaskContext, check: str) -> None:
    library = context.library
    plan = library.plans.of(check)
    assert plan, "in a sound reading, only a stub has no plan"
    job = runner.prepare(
        plan, library.graph, library.ledger, library.histories, library.freezes, library.config.python
    )
    if problems := runner.obstacles(library.tree, job):
        raise Refusal(problems[0])
