"""run."""

from typing import Any

import click

from kb.checks import runner
from kb.checks.plans import Plan
from kb.checks.reasons import TIMINGS
from kb.cli import output
from kb.cli.common import json_option, open_sound, work_tree
from kb.errors import KbError, Refusal
from kb.model.links import CLAIM_KINDS
from kb.model.records import Run
from kb.store import ledger
from kb.workspace import Workspace


@click.command()
@click.argument("names", nargs=-1, metavar="[ID]...")
@json_option
@click.option(
    "--verify", is_flag=True, help="Write nothing; exit 0 when outcomes and values match the ledger."
)
def run(names: tuple[str, ...], as_json: bool, verify: bool) -> None:
    """Run checks and record them. An ID is a check, or a claim or formalization whose checks to run.

    Exits 1 unless every check meets.
    """
    tree = work_tree()
    workspace = open_sound(tree)
    reports = []
    for plan in _selected(workspace, names, verify):
        history = workspace.histories.of(plan.check.id)
        job = runner.prepare(plan, workspace.graph, workspace.ledger, workspace.histories, workspace.freezes)
        if verify and job.refusals and not history.runs and not names:
            output.line(f"{plan.check.id} has no run to verify yet: {job.refusals[0]}", err=True)
            continue
        result = runner.execute(tree, job, lambda done, total: None)
        report = _report(result)
        if verify:
            report["mismatches"] = runner.mismatches(result, history)
        elif job.refusals:
            output.line(f"refused: {plan.check.id} was not run: {'; '.join(job.refusals)}", err=True)
        else:
            ledger.append(tree, workspace.ledger, result)
        reports.append(report)
        if not as_json:
            _show(report)
    passed = sum(not report["mismatches"] if verify else report["outcome"] == "meets" for report in reports)
    if as_json:
        output.as_json({"runs": reports})
    elif reports:
        output.line(
            f"{passed} of {output.count(len(reports), 'check')} {'matched the ledger' if verify else 'met'}"
        )
    else:
        output.line("No checks to run.")
    if passed < len(reports):
        raise click.exceptions.Exit(1)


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
    }


def _show(report: dict[str, Any]) -> None:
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
    for detail in filter(None, details):
        output.line(f"{'':15}{detail}")
    for mismatch in report.get("mismatches", ()):
        output.line(f"{'':15}", ("mismatch", "red"), f": {mismatch}")
