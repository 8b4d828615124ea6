"""freeze and unseal."""

import click

from kb.app import freeze as freezing
from kb.cli import output
from kb.cli.common import warn_if_ignored, work_tree
from kb.cli.completion import card_ids
from kb.cli.turns import say_waiting


@click.command()
@click.argument("card", metavar="ID", shell_complete=card_ids)
def freeze(card: str) -> None:
    """Lock the protocol or check ID, and seal its holdout. A later change needs an amendment."""
    entry, is_new, early_readers = freezing.freeze(work_tree(), card, say_waiting)
    if not is_new:
        output.line(f"{card} has been frozen since {entry.record.date.date()}.")
        return
    output.line(f"Froze {card} in {entry.file}")
    warn_if_ignored(entry.file)
    for path in entry.record.holdout:
        output.line(f"{path} is sealed until `kb unseal {card}`.")
    if early_readers:
        output.warning(f"{', '.join(early_readers)} has already read the holdout, and status will say so.")


@click.command()
@click.argument("card", metavar="ID", shell_complete=card_ids)
@click.option("--note", default="", help="Why it is opened now.")
def unseal(card: str, note: str) -> None:
    """Open the holdout of the frozen protocol ID to checks. This can't be undone."""
    entry, is_new = freezing.unseal(work_tree(), card, note, say_waiting)
    if is_new:
        output.line(f"Unsealed {card} in {entry.file}")
        warn_if_ignored(entry.file)
    else:
        output.line(f"{card} has been unsealed since {entry.record.date.date()}.")
