"""status."""

from typing import Any

import click

from kb.cli import output
from kb.cli.common import base_option, finish, json_option, open_against
from kb.cli.completion import card_ids
from kb.cli.labels import drafted
from kb.cli.rereview import changes_json, show_changes
from kb.graph import Node
from kb.library import CardState, Library
from kb.model.findings import suggest
from kb.model.links import CLAIM_KINDS
from kb.rules.baseline import rewritten_records
from kb.status.claims import STATUSES
from kb.status.gates import GateState
from kb.views.matrix import claims_by_status


def _statuses(ctx: click.Context, param: click.Parameter, given: tuple[str, ...]) -> list[str]:
    names = [name.strip() for value in given for name in value.split(",")]
    for name in names:
        if name not in STATUSES:
            raise click.BadParameter(
                f"no status {name!r}: {suggest(name, STATUSES, 'use ' + ', '.join(STATUSES))}"
            )
    return names


@click.command()
@click.argument("names", nargs=-1, metavar="[ID]...", shell_complete=card_ids)
@json_option
@base_option
@click.option(
    "--require",
    multiple=True,
    callback=_statuses,
    metavar="STATUS,…",
    help="Exit 1 unless each claim and theorem shown has one of these statuses.",
)
def status(names: tuple[str, ...], as_json: bool, base: str | None, require: list[str]) -> None:
    """Show derived states, and why. A formalization is shown with its theorems."""
    library = open_against(base)
    summaries = [library.state(node.id) for node in _selected(library, names)]
    claims = [summary for summary in summaries if summary.node.kind in CLAIM_KINDS]
    if as_json:
        output.as_json({"cards": {summary.node.id: _as_json(library, summary) for summary in summaries}})
    else:
        for summary in summaries:
            if names or summary.node.kind in CLAIM_KINDS or summary.gates or summary.details:
                _show(library, summary, named=bool(names))
        if not names:
            _show_tally(library, shown=len(claims))
    short = [claim for claim in claims if require and claim.status not in require]
    for claim in short:
        output.line(f"{claim.node.id} is {claim.status}, not {' or '.join(require)}", err=True)
    if require and not claims:
        output.line("--require found no claim to hold to it", err=True)
    output.findings(rewritten_records(library), err=True)
    finish(library, failed=bool(short or (require and not claims) or library.lost_records))


def _selected(library: Library, names: tuple[str, ...]) -> list[Node]:
    graph = library.graph
    named = [graph.node(name) for name in names or sorted(graph.cards)]
    theorems = {
        node.id: [part for part in graph.parts.get(node.id, ()) if part.kind == "TH"] for node in named
    }
    return list(dict.fromkeys(each for node in named for each in (node, *theorems[node.id])))


def _show_tally(library: Library, shown: int) -> None:
    tally = {status: len(claims) for status, claims in claims_by_status(library).items()}
    if sum(tally.values()) < shown:
        output.line("A projected theorem is counted once, as its claim:")
    output.line(", ".join(f"{count} {status}" for status, count in tally.items()) or "No claims yet.")


def _as_json(library: Library, summary: CardState) -> dict[str, Any]:
    states = library.gates.of(summary.node.id)
    changes = {name: found for name, state in states.items() if (found := changes_json(library, state))}
    return summary.as_json() | ({"changes": changes} if changes else {})


def _show(library: Library, summary: CardState, *, named: bool) -> None:
    """The diff behind an outdated review is shown on the reviewed card, and on a claim asked for by name."""
    states = list(library.gates.of(summary.node.id).values())
    cause = library.blocks.get(summary.node.id)
    if named and not summary.node.is_part and isinstance(cause, GateState) and cause.card != summary.node.id:
        states.append(cause)
    gates = "".join(f"  [{name}: {state}]" for name, state in summary.gates.items())
    output.line(
        output.state(summary.headline or "-", 13),
        (summary.node.id, "bold"),
        f"  {summary.node.item.title}".rstrip(),
        gates,
        drafted(library, summary.node.id),
    )
    for reason in summary.reasons:
        if reason.code != "lapsed" or not states:
            output.line(f"{'':15}{reason}")
    for state in states:
        show_changes(library, state, indent=15)
