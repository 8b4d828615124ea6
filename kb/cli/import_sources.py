"""import pdf, import csl, import arxiv and import doi."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

import click

from kb.cli.common import start_folder, work_tree
from kb.cli.imports import authors_of, import_options, importer, report
from kb.cli.turns import turn
from kb.exchange.importing import cards_folder
from kb.exchange.plan import Plan
from kb.exchange.sources import arxiv as arxiv_service
from kb.exchange.sources import csl as csl_reader
from kb.exchange.sources import doi as doi_service
from kb.exchange.sources.adding import add_paper
from kb.exchange.sources.paper import Paper
from kb.exchange.tools.cards import add_cards


def _paper_importer(get: Callable[..., Paper]) -> click.Command:
    """Makes a command of a function that gets one paper. Other commands don't wait for a download."""

    @click.command()
    @click.option("--id", "card_id", metavar="PPR-NAME", help="The ID of the card, new or existing.")
    @import_options
    @wraps(get)
    def command(
        card_id: str | None, authors: tuple[str, ...], into: str, dry_run: bool, as_json: bool, **options: Any
    ) -> None:
        tree = work_tree()
        folder, known = cards_folder(tree, into), authors_of(tree.root, authors)
        paper = get(**options)
        with turn(tree.root, dry_run=dry_run):
            result = add_paper(paper, card_id, tree, folder=folder, authors=known, dry_run=dry_run)
        report(result, dry_run=dry_run, as_json=as_json)

    return command


@_paper_importer
@click.argument("file", type=click.Path(path_type=Path, readable=False))
def pdf(file: Path) -> Paper:
    """Make a source and its text from a PDF.

    The text goes to sources/ID.txt, page by page. Quotes are checked against it.
    A copy of the PDF goes to sources/ID.pdf, which git ignores.
    """
    from kb.exchange.sources import frontpage
    from kb.exchange.sources.pdf import read_file

    return frontpage.describe(read_file(start_folder() / file), file.stem)


@importer
def csl(plan: Plan, path: Path) -> None:
    """Make sources from a CSL-JSON file.

    Each item becomes PPR-KEY, unless a source has its arXiv identifier or DOI already.
    """
    add_cards(plan, "CSL-JSON", csl_reader.read(plan, path), csl_reader.DEFAULTS)


@_paper_importer
@click.argument("identifier", metavar="ID")
@click.option("--no-text", is_flag=True, help="Make the card alone, and don't download the PDF.")
def arxiv(identifier: str, no_text: bool) -> Paper:
    """Make a source and its text from arXiv. Uses the network.

    ID is 1706.03762 for the latest version, 1706.03762v5, or the paper's address.
    """
    return arxiv_service.fetch(identifier, with_text=not no_text)


@_paper_importer
@click.argument("identifier", metavar="DOI")
def doi(identifier: str) -> Paper:
    """Make a source from a DOI. Uses the network.

    The card gets no text. Add that with `kb import pdf`.
    """
    return doi_service.fetch(identifier)
