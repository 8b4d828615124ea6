"""status."""

from collections import Counter

import click

from kb.checks.status import STATUSES
from kb.cli import output
from kb.cli.common import finish, json_option, work_tree
from kb.graph import Node
from kb.model.findings import suggest
from kb.model.links import CLAIM_KINDS
from kb.workspace import Summary, Workspace


def _statuses(ctx: click.Context, param: click.Parameter, given: tuple[str, ...]) -> list[str]:
    names = [name.strip() for value in given for name in value.split(",")]
    for name in names:
        if name not in STATUSES:
            raise click.BadParameter(
                f"no status {name!r}: {suggest(name, STATUSES, 'use ' + ', '.join(STATUSES))}"
            )
    return names


@click.command()
@click.argument("names", nargs=-1, metavar="[ID]...")
@json_option
@click.option(
    "--require",
    multiple=True,
    callback=_statuses,
    metavar="STATUS,…",
    help="Exit 1 unless each claim and theorem shown has one of these statuses.",
)
def status(names: tuple[str, ...], as_json: bool, require: list[str]) -> None:
    """Show derived states, and why. A formalization is shown with its theorems."""
    workspace = Workspace(work_tree())
    summaries = [workspace.summary(node) for node in _selected(workspace, names)]
    claims = [summary for summary in summaries if summary.node.kind in CLAIM_KINDS]
    if as_json:
        output.as_json({"cards": {summary.node.id: summary.as_json() for summary in summaries}})
    else:
        for summary in summaries:
            if names or summary.node.kind in CLAIM_KINDS or summary.gates or summary.details:
                _show(summary)
        tally = Counter(claim.status for claim in claims)
        if not names:
            output.line(", ".join(f"{tally[s]} {s}" for s in STATUSES if tally[s]) or "No claims yet.")
    short = [claim for claim in claims if require and claim.status not in require]
    for claim in short:
        output.line(f"{claim.node.id} is {claim.status}, not {' or '.join(require)}", err=True)
    if require and not claims:
        output.line("--require found no claim to hold to it", err=True)
    finish(workspace, failed=bool(short or (require and not claims)))


def _selected(workspace: Workspace, names: tuple[str, ...]) -> list[Node]:
    graph = workspace.graph
    named = [graph.node(name) for name in names or sorted(graph.cards)]
    theorems = {
        node.id: [part for part in graph.parts.get(node.id, ()) if part.kind == "TH"] for node in named
    }
    return list(dict.fromkeys(each for node in named for each in (node, *theorems[node.id])))


def _show(summary: Summary) -> None:
    own = (
        summary.status
        or next(iter(summary.details.values()), None)
        or next(iter(summary.gates.values()), "-")
    )
    gates = "".join(f"  [{name}: {state}]" for name, state in summary.gates.items())
    output.line(
        output.state(own, 13), (summary.node.id, "bold"), f"  {summary.node.item.title}".rstrip(), gates
    )
    for reason in summary.reasons:
        output.line(f"{'':15}{reason}")
