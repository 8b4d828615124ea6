"""sign and reject."""

from functools import partial
from pathlib import Path
from typing import Literal

import click

from kb.cli import output
from kb.cli.common import confirmed, open_sound, work_tree
from kb.cli.completion import card_ids, gate_names
from kb.cli.rereview import show_changes
from kb.errors import Refusal
from kb.review import verdicts
from kb.review.gates import GateState
from kb.store import git, ledger, signatures
from kb.workspace import Workspace

_key_option = click.option(
    "--key",
    type=click.Path(exists=True, dir_okay=False, resolve_path=True, path_type=Path),
    help="The SSH key to sign the record with. Default: git's user.signingkey, ~/.ssh or ssh-agent.",
)


@click.command()
@click.argument("gate", shell_complete=gate_names)
@click.argument("card", metavar="ID", shell_complete=card_ids)
@click.option("--yes", "-y", is_flag=True, help="Confirm the checklist without being asked.")
@click.option("--note", default="", help="A remark to keep with the review.")
@_key_option
def sign(gate: str, card: str, yes: bool, note: str, key: Path | None) -> None:
    """Show GATE's checklist and what changed since the last review, then record your sign-off on ID.

    You are git's user.email.
    """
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


def _review(
    gate: str, card: str, verdict: Literal["signed", "rejected"], note: str, key: Path | None, *, ask: bool
) -> None:
    tree = work_tree()
    workspace = open_sound(tree)
    state = verdicts.gate_on(workspace.gates, workspace.graph, gate, card)
    reviewer = verdicts.admit(workspace.gates, state, git.user_email(tree.root))
    if verdict == "signed" and not (note or key) and state.is_signed_by(reviewer.id):
        output.line(f"{reviewer.id} has already signed {gate} on {card} as it stands.")
        return
    _show_brief(workspace, state, reviewer.id)
    if ask and not confirmed(f"Sign as {reviewer.id}?"):
        raise Refusal("not confirmed, so nothing was recorded. In a script, confirm with --yes")
    review = verdicts.draft(
        workspace.gates, workspace.graph, workspace.ledger, state, reviewer, verdict, note
    )
    signer = partial(signatures.sign, tree.root, keys=reviewer.key, key_file=key)
    entry = ledger.append(
        tree, workspace.ledger, review, signer if key or state.gate.require_signature else None
    )
    output.line(f"Recorded in {entry.file}" + (", with your SSH signature" if entry.signature else ""))
    if reviewer.kind == "model":
        output.line("This is a model's review: it is advisory, and clears nothing.")
    # Read again: the card may have been edited while the reviewer was thinking.
    after = Workspace(work_tree())
    state = verdicts.gate_on(after.gates, after.graph, gate, card)
    count = f" ({len(state.current)} of {state.gate.reviewers} sign-offs)" if state.gate.reviewers > 1 else ""
    output.line(f"{gate} on {card} is ", output.state(state.state), count)


def _show_brief(workspace: Workspace, state: GateState, reviewer: str) -> None:
    node = workspace.graph.nodes[state.card]
    output.line((f"{state.name} on {state.card}", "bold"), f"  {node.title} ({node.file.document.file})")
    binds = workspace.binder.binding(state.card)
    if covered := [name for name in (*binds.cards, *binds.files) if name != state.card]:
        more = f" and {len(covered) - 20} more" if len(covered) > 20 else ""
        output.line(f"The review also covers {', '.join(covered[:20])}{more}.")
    for entry in state.rejections:
        output.line(f"{entry.record.reviewer} rejected it: {entry.record.note}")
    show_changes(workspace, state, indent=0, reviewer=reviewer)
    if state.gate.title:
        output.line(f"A sign-off says: {state.gate.title}.")
    for item in state.gate.checklist:
        output.line(f"  [ ] {item}")
