"""sign and reject."""

from pathlib import Path

import click

from kb.app.review import Reviewing, begin
from kb.cli import output
from kb.cli.common import confirmed, warn_if_ignored, work_tree
from kb.cli.completion import card_ids, gate_names
from kb.cli.labels import drafted
from kb.cli.renewal import sign_outdated
from kb.cli.rereview import show_changes
from kb.errors import Refusal
from kb.model.records import Verdict
from kb.status.gates import GateState

_key_option = click.option(
    "--key",
    type=click.Path(exists=True, dir_okay=False, resolve_path=True, path_type=Path),
    help="The SSH key to sign the record with. Default: git's user.signingkey, ~/.ssh or ssh-agent.",
)


@click.command()
@click.argument("gate", shell_complete=gate_names)
@click.argument("card", metavar="[ID]", required=False, shell_complete=card_ids)
@click.option(
    "--outdated", is_flag=True, help="In place of ID: renew your outdated sign-offs, change by change."
)
@click.option("--yes", "-y", is_flag=True, help="Confirm the checklist without being asked.")
@click.option("--note", default="", help="A remark to keep with the review.")
@_key_option
def sign(gate: str, card: str | None, outdated: bool, yes: bool, note: str, key: Path | None) -> None:
    """Show GATE's checklist and what changed since the last review, then record your sign-off on ID.

    You are git's user.email.
    """
    if outdated == (card is not None):
        raise click.UsageError("give the gate, and then either an ID or --outdated: `kb sign G1 FRM-x`")
    if card is None:
        sign_outdated(gate, note, key, ask=not yes)
    else:
        _review(gate, card, "signed", note, key, ask=not yes)


@click.command()
@click.argument("gate", shell_complete=gate_names)
@click.argument("card", metavar="ID", shell_complete=card_ids)
@click.option("--note", required=True, help="What is wrong.")
@_key_option
def reject(gate: str, card: str, note: str, key: Path | None) -> None:
    """Reject ID at GATE. The rejection stands until you sign."""
    if not note.strip():
        raise click.BadParameter("say what is wrong", param_hint="--note")
    _review(gate, card, "rejected", note, key, ask=False)


def _review(gate: str, card: str, verdict: Verdict, note: str, key: Path | None, *, ask: bool) -> None:
    reviewing = begin(work_tree(), gate, card, verdict)
    reviewer = reviewing.reviewer
    if reviewing.adds_nothing and not (note or key):
        output.line(f"{reviewer.id} has already signed {gate} on {card} as it stands.")
        return
    show_brief(reviewing)
    if ask and not confirmed(f"Sign as {reviewer.id}?"):
        raise Refusal("not confirmed, so nothing was recorded. In a script, confirm with --yes")
    record(reviewing, note, key)
    show_state(reviewing)


def record(reviewing: Reviewing, note: str, key: Path | None) -> None:
    entry = reviewing.record(note, key)
    output.line(f"Recorded in {entry.file}" + (", with your SSH signature" if entry.signature else ""))
    warn_if_ignored(entry.file)


def show_state(reviewing: Reviewing) -> GateState:
    """Prints the gate as it now stands, and returns it."""
    if reviewing.reviewer.kind == "model":
        output.line("This is a model's review: it is advisory, and clears nothing.")
    state = reviewing.state_now()
    count = f" ({len(state.current)} of {state.gate.reviewers} sign-offs)" if state.gate.reviewers > 1 else ""
    output.line(f"{state.name} on {state.card} is ", output.state(state.state), count)
    return state


def show_brief(reviewing: Reviewing) -> None:
    library, state = reviewing.library, reviewing.state
    node = library.graph.nodes[state.card]
    output.line(
        (f"{state.name} on {state.card}", "bold"),
        f"  {node.title} ({node.file.document.file})",
        drafted(library, node.id),
    )
    if covered := reviewing.covered:
        more = f" and {len(covered) - 20} more" if len(covered) > 20 else ""
        output.line(f"The review also covers {', '.join(covered[:20])}{more}.")
    for entry in state.rejections:
        output.line(f"{entry.record.reviewer} rejected it: {entry.record.note}")
    show_changes(library, state, indent=0, reviewer=reviewing.reviewer.id)
    if state.gate.title:
        output.line(f"A sign-off says: {state.gate.title}.")
    for item in state.gate.checklist:
        output.line(f"  [ ] {item}")
