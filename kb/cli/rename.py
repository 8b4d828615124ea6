"""rename."""

import click

from kb import renaming
from kb.cli import output
from kb.cli.common import confirmed, work_tree
from kb.cli.completion import card_ids
from kb.cli.turns import turn
from kb.errors import Refusal
from kb.store.tree import WorkTree
from kb.workspace import Workspace


@click.command()
@click.argument("old", shell_complete=card_ids)
@click.argument("new")
@click.option("--dry-run", is_flag=True, help="Say what it would do, and write nothing.")
@click.option("--yes", is_flag=True, help="Don't ask.")
def rename(old: str, new: str, dry_run: bool, yes: bool) -> None:
    """Give the card or part OLD the ID NEW, and update every link to it.

    It first says which reviews would lapse and which runs would go stale. The ledger is not touched, and
    rejections and failures follow the card. If it is interrupted, run it again.
    """
    tree = work_tree()
    with turn(tree.root, dry_run=dry_run):
        plan, effects = _foresee(tree, old, new)
        if not plan.texts and not plan.moves:
            output.line(f"{old} has been renamed to {plan.of(old)} already, and nothing is left to do.")
            return
        _show_effects(effects)
        _show_plan(plan)
        if dry_run:
            output.line("Nothing was written.")
            return
        if yes:
            _write(tree, plan, old)
            return
    # Others may write while the question waits, so the answer holds only if nothing that was shown differs.
    if not confirmed("Rename?"):
        raise Refusal("not confirmed, so nothing was written. In a script, confirm with --yes")
    with turn(tree.root):
        if _foresee(work_tree(), old, new) != (plan, effects):
            raise Refusal("the knowledge base has changed meanwhile, so nothing was written. Run this again")
        _write(tree, plan, old)


def _foresee(tree: WorkTree, old: str, new: str) -> tuple[renaming.Rename, renaming.Effects]:
    workspace = Workspace(tree)
    try:
        if not all(file.whole for file in workspace.graph.cards.values()):
            raise renaming.Unsound(workspace.structural_errors)
        plan = renaming.plan(tree, workspace.graph, old, new)
        return plan, renaming.effects_of(workspace, plan)
    except renaming.Unsound as refusal:
        output.findings(refusal.findings, err=True)
        raise


def _write(tree: WorkTree, plan: renaming.Rename, old: str) -> None:
    try:
        plan.write(tree)
    except (OSError, KeyboardInterrupt):
        output.line("The rename is not finished. The same command will finish it.", err=True)
        raise
    output.line(f"Renamed {old} to {plan.of(old)}.")


def _show_plan(plan: renaming.Rename) -> None:
    for before, after in plan.ids.items():
        output.line(f"rename {before} → {after}")
    for file in plan.texts:
        output.line(f"edit   {file}")
    for file, target in plan.moves.items():
        output.line(f"move   {file} → {target}")


def _show_effects(effects: renaming.Effects) -> None:
    for review in effects.lapsed:
        output.line(("This lapses", "yellow"), f" {review.gate} on {review.card}, by {review.reviewer}.")
    if not effects.lapsed:
        output.line("No review lapses.")
    for check in effects.stale:
        output.line(("This makes", "yellow"), f" the runs of {check} stale.")
    if not effects.stale:
        output.line("No run goes stale.")
    for review in effects.rejections:
        output.line(f"The rejection of {review.card} at {review.gate}, by {review.reviewer}, still stands.")
    for check in dict.fromkeys(failure.check for failure in effects.failures):
        output.line(f"A recorded failure still stands, until {check} or its amendment gives a new `reason`.")
    for shift in effects.claims:
        output.line(f"{shift.id} goes from {shift.before} to {shift.after}.")
