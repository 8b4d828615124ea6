"""project."""

import click

from kb.app import project as projecting
from kb.cli import output
from kb.cli.common import work_tree
from kb.cli.completion import card_ids
from kb.cli.turns import say_waiting


@click.command()
@click.argument("card", metavar="ID", shell_complete=card_ids)
def project(card: str) -> None:
    """Turn the theorems of the formalization ID into claims, and its observations into evidence.

    Refused unless G1 is signed. Fields and comments that authors added to projected cards are kept.
    """
    result = projecting.project(work_tree(), card, say_waiting)
    for verb, cards in (("created", result.created), ("updated", result.updated)):
        for projected in cards:
            output.line(f"{verb} {projected}")
    for drift in result.orphaned:
        output.line(
            ("orphaned", "yellow"), f" {drift.card}: {drift.origin} is gone, so delete or rename this card"
        )
    output.line(
        f"{len(result.created)} created, {len(result.updated)} updated, {len(result.unchanged)} unchanged"
    )
