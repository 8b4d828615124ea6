"""run."""

from contextlib import closing, suppress
from typing import Any

import click

from kb.checks import runner
from kb.checks.parallel import run_all
from kb.checks.plans import Plan
from kb.checks.reasons import TIMINGS
from kb.cli import output
from kb.cli.common import json_option, open_sound, work_tree
from kb.cli.completion import card_ids
from kb.cli.progress import Progress
from kb.errors import KbError, Refusal
from kb.model.links import CLAIM_KINDS
from kb.model.records import Run
from kb.store import ledger
from kb.workspace import Workspace


@click.command()
@click.argument("names", nargs=-1, metavar="[ID]...", shell_complete=card_ids)
@json_option
@click.option("--stale", is_flag=True, help="Run only the checks that have no current result.")
@click.option(
    "--verify", is_flag=True, help="Write nothing; exit 0 when outcomes and values match the ledger."
)
@click.option(
    "--jobs", "-j", type=click.IntRange(1, 256), default=1, metavar="N", help="Run N checks at once."
)
def run(names: tuple[str, ...], as_json: bool, stale: bool, verify: bool, jobs: int) -> None:
    """Run checks and record them. An ID is a check, or a claim or formalization whose checks to run.

    Exits 1 unless every check meets. Each run is recorded as it ends, so Ctrl-C loses no finished one.
    """
    if stale and verify:
        raise click.UsageError("--verify compares current runs, so it doesn't go with --stale")
    tree = work_tree()
    workspace = open_sound(tree)
    chosen = _jobs(workspace, names, stale, verify)
    reports: list[dict[str, Any]] = []
    progress = Progress(len(chosen))

    def finished(job: runner.Job, result: Run) -> None:
        report = _report(result)
        if not verify and not job.refusals:
            ledger.append(tree, workspace.ledger, result)
        progress.finish(result.card)
        if verify:
            report["mismatches"] = runner.mismatches(result, workspace.histories.of(result.card))
        elif job.refusals:
            output.line(f"refused: {result.card} was not run: {'; '.join(job.refusals)}", err=True)
        reports.append(report)
        if not as_json:
            _show(report, brief=len(chosen) > 1 and not names)

    with suppress(KeyboardInterrupt), closing(progress):
        run_all(tree, chosen, jobs, finished, progress.update)
    passed = sum(not report["mismatches"] if verify else report["outcome"] == "meets" for report in reports)
    if as_json:
        order = {job.plan.check.id: index for index, job in enumerate(chosen)}
        output.as_json({"runs": sorted(reports, key=lambda report: order[report["check"]])})
    elif chosen:
        output.line(
            f"{passed} of {output.count(len(chosen), 'check')} {'matched the ledger' if verify else 'met'}"
        )
    else:
        output.line("No check is stale." if stale else "No checks to run.")
    if len(reports) < len(chosen):
        kept = "" if verify else ". Those are recorded; go on with `kb run --stale`"
        raise KbError(f"interrupted after {len(reports)} of {output.count(len(chosen), 'check')}{kept}")
    if passed < len(reports):
        raise click.exceptions.Exit(1)


def _jobs(workspace: Workspace, names: tuple[str, ...], stale: bool, verify: bool) -> list[runner.Job]:
    jobs = []
    for plan in _selected(workspace, names, verify):
        history = workspace.histories.of(plan.check.id)
        if stale and history.state not in ("stale", "not-run", "error"):
            continue
        job = runner.prepare(plan, workspace.graph, workspace.ledger, workspace.histories, workspace.freezes)
        if verify and job.refusals and not history.runs and not names:
            output.line(f"{plan.check.id} has no run to verify yet: {job.refusals[0]}", err=True)
        else:
            jobs.append(job)
    return jobs


def _selected(workspace: Workspace, names: tuple[str, ...], verify: bool) -> list[Plan]:
    def counts(check: str) -> bool:
        history = workspace.histories.of(check)
        return not history.check.stub and (not history.amended_by or (verify and bool(history.current)))

    graph = workspace.graph
    chosen = [] if names else [c for c in sorted(graph.cards) if graph.nodes[c].kind == "VER" and counts(c)]
    for node in map(graph.node, names):
        if node.kind == "VER":
            chosen.append(node.id)
            continue
        claims = [part for part in graph.with_parts(node.id) if graph.nodes[part].kind in CLAIM_KINDS]
        checks = [
            h.check.id for claim in claims for h in workspace.statuses.of(claim).checks if counts(h.check.id)
        ]
        if not checks:
            raise KbError(f"{node.id} is not a check, and no check verifies it")
        chosen += checks
    plans = {check: workspace.plans.of(check) for check in chosen}
    if stubs := [check for check, plan in plans.items() if plan is None]:
        raise Refusal(f"{', '.join(stubs)} is a stub, and can't run")
    return [plan for plan in plans.values() if plan]


def _report(result: Run) -> dict[str, Any]:
    control = result.control.model_dump() if result.control else None
    return {
        "check": result.card,
        "outcome": result.outcome,
        "values": result.values,
        "reasons": result.reasons,
        "control": control,
        "protocol": result.registration.protocol or None,
        "timing": result.registration.timing,
        "data_seen": result.registration.data_seen,
    }


def _show(report: dict[str, Any], *, brief: bool) -> None:
    """`brief` leaves out the values, and all about a check that meets."""
    output.line(output.state(report["outcome"], 13), (report["check"], "bold"))
    scalars = {name: value for name, value in report["values"].items() if not isinstance(value, list | dict)}
    shown = [
        f"{name}={value:.8g}" if isinstance(value, float) else f"{name}={value}"
        for name, value in scalars.items()
    ]
    details = ["  ".join(shown), *report["reasons"]]
    if report["control"] and report["control"]["outcome"] == "fails":
        details.append("the control fails, as it must")
    if report["protocol"] and report["outcome"] != "error":
        details.append(f"{report['protocol']}: {TIMINGS[report['timing']]}")
    if brief:
        details = [] if report["outcome"] == "meets" else report["reasons"]
    for detail in filter(None, details):
        output.line(f"{'':15}{detail}")
    for mismatch in report.get("mismatches", ()):
        output.line(f"{'':15}", ("mismatch", "red"), f": {mismatch}")
