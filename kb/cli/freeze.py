"""freeze and unseal."""

import click

from kb.cli import output
from kb.cli.common import open_sound, work_tree
from kb.cli.completion import card_ids
from kb.cli.turns import turn
from kb.store import git, ledger


@click.command()
@click.argument("card", metavar="ID", shell_complete=card_ids)
def freeze(card: str) -> None:
    """Lock the protocol or check ID, and seal its holdout. A later change needs an amendment."""
    tree = work_tree()
    with turn(tree.root):
        workspace = open_sound(tree)
        record = workspace.freezes.draft_freeze(card, git.user_email(tree.root))
        if earlier := workspace.freezes.standing(card):
            output.line(f"{card} has been frozen since {earlier.record.date.date()}.")
            return
        output.line(f"Froze {card} in {ledger.append(tree, workspace.ledger, record).file}")
    for path in record.holdout:
        output.line(f"{path} is sealed until `kb unseal {card}`.")
    if (holdout := workspace.freezes.holdout(card)) and holdout.runs:
        checks = ", ".join(dict.fromkeys(entry.record.card for entry in holdout.runs))
        output.line(
            ("warning", "yellow"), f": {checks} has already read the holdout, and status will say so."
        )


@click.command()
@click.argument("card", metavar="ID", shell_complete=card_ids)
@click.option("--note", default="", help="Why it is opened now.")
def unseal(card: str, note: str) -> None:
    """Open the holdout of the frozen protocol ID to checks. This can't be undone."""
    tree = work_tree()
    with turn(tree.root):
        workspace = open_sound(tree)
        record = workspace.freezes.draft_unseal(card, git.user_email(tree.root), note)
        if (holdout := workspace.freezes.holdout(card)) and holdout.unsealings:
            output.line(f"{card} has been unsealed since {holdout.unsealings[0].record.date.date()}.")
            return
        output.line(f"Unsealed {card} in {ledger.append(tree, workspace.ledger, record).file}")
