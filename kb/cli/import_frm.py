"""import frm."""

from pathlib import Path

import click

from kb.cli.imports import importer
from kb.exchange.frm.card import plan_document
from kb.exchange.frm.identity import Given
from kb.exchange.plan import Plan


@importer
@click.option("--id", "card_id", default="", metavar="FRM-SLUG", help="Default: the ID in the title line.")
@click.option("--source", default="", metavar="PPR-SLUG", help="Default: the source that the overview names.")
@click.option("--source-version", default="", metavar="VERSION", help="Default: the one that it states.")
def frm(plan: Plan, path: Path, card_id: str, source: str, source_version: str) -> None:
    """A formalization written as plain text or Markdown.

    Text that no field takes is kept in `notes`. Missing cards become stubs. A review log signs nothing.
    """
    plan_document(plan, path, Given(card_id, source, source_version.strip()))
