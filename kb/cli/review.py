"""sign and reject."""

from typing import Literal

import click

from kb.cli import output
from kb.cli.common import open_sound, work_tree
from kb.errors import Refusal
from kb.review import verdicts
from kb.review.gates import GateState
from kb.store import git, ledger
from kb.workspace import Workspace


@click.command()
@click.argument("gate")
@click.argument("card", metavar="ID")
@click.option("--yes", "-y", is_flag=True, help="Confirm the checklist without being asked.")
@click.option("--note", default="", help="A remark to keep with the review.")
def sign(gate: str, card: str, yes: bool, note: str) -> None:
    """Show GATE's checklist and what changed since the last review, then record your sign-off on ID.

    You are git's user.email.
    """
    _review(gate, card, "signed", note, ask=not yes)


@click.command()
@click.argument("gate")
@click.argument("card", metavar="ID")
@click.option("--note", required=True, help="What is wrong.")
def reject(gate: str, card: str, note: str) -> None:
    """Reject ID at GATE. The rejection stands until you sign."""
    if not note.strip():
        raise click.BadParameter("say what is wrong", param_hint="--note")
    _review(gate, card, "rejected", note, ask=False)


def _review(gate: str, card: str, verdict: Literal["signed", "rejected"], note: str, *, ask: bool) -> None:
    tree = work_tree()
    workspace = open_sound(tree)
    state = verdicts.gate_on(workspace.gates, workspace.graph, gate, card)
    reviewer = verdicts.admit(workspace.gates, state, git.user_email(tree.root))
    if verdict == "signed" and not note and _has_signed(state, reviewer.id):
        output.line(f"{reviewer.id} has already signed {gate} on {card} as it stands.")
        return
    _show_brief(workspace, state)
    if ask and not _confirmed(f"Sign as {reviewer.id}?"):
        raise Refusal("not confirmed, so nothing was recorded. In a script, confirm with --yes")
    review = verdicts.draft(
        workspace.gates, workspace.graph, workspace.ledger, state, reviewer, verdict, note
    )
    entry = ledger.append(tree, workspace.ledger, review)
    output.line(f"Recorded in {entry.file}")
    if reviewer.kind == "model":
        output.line("This is a model's review: it is advisory, and clears nothing.")
    # Read again: the card may have been edited while the reviewer was thinking.
    after = Workspace(work_tree())
    output.line(
        f"{gate} on {card} is ", output.state(verdicts.gate_on(after.gates, after.graph, gate, card).state)
    )


def _has_signed(state: GateState, email: str) -> bool:
    def by_them(entries: list) -> bool:  # type: ignore[type-arg]
        return any(entry.record.reviewer.casefold() == email.casefold() for entry in entries)

    return by_them(state.current) and not by_them(state.rejections)


def _confirmed(question: str) -> bool:
    try:
        return click.confirm(question)
    except click.Abort:
        return False


def _show_brief(workspace: Workspace, state: GateState) -> None:
    node = workspace.graph.nodes[state.card]
    output.line((f"{state.name} on {state.card}", "bold"), f"  {node.title} ({node.file.document.file})")
    binds = workspace.binder.binding(state.card)
    if covered := [name for name in (*binds.cards, *binds.files) if name != state.card]:
        more = f" and {len(covered) - 20} more" if len(covered) > 20 else ""
        output.line(f"The review also covers {', '.join(covered[:20])}{more}.")
    for entry in state.rejections:
        output.line(f"{entry.record.reviewer} rejected it: {entry.record.note}")
    for entry in state.lapsed[-1:]:
        output.line(f"Since {entry.record.reviewer} signed on {entry.record.date.date()}:")
        for change in workspace.gates.changes(entry):
            output.line(f"  {change}")
    if state.gate.title:
        output.line(f"A sign-off says: {state.gate.title}.")
    for item in state.gate.checklist:
        output.line(f"  [ ] {item}")
