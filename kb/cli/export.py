"""export."""

import sys
from pathlib import Path

import click

from kb.cli import output
from kb.cli.common import start_folder, work_tree
from kb.errors import KbError, Refusal
from kb.exchange.export import FORMATS
from kb.library import Library
from kb.store import atomic


@click.command()
@click.argument("format_name", metavar="FORMAT", type=click.Choice(list(FORMATS)))
@click.option("--out", default="-", metavar="FILE", help="Write FILE. Default: standard output.")
def export(format_name: str, out: str) -> None:
    """Write the knowledge base in another format.

    \b
    json            Everything: cards, links, statuses and the ledger
    graphml         The graph, for Gephi, yEd or networkx
    graphml-strict  The same, with node IDs that GraphML's schema allows
    dot             The graph, for Graphviz
    csv             The traceability matrix, for a spreadsheet
    bibtex          The sources
    jsonld          Provenance, in PROV terms
    """
    tree = work_tree()
    library = Library.sound(tree)
    if out == "-":
        # As bytes, so that no platform changes the line ends.
        sys.stdout.buffer.write(FORMATS[format_name](library).encode())
        sys.stdout.buffer.flush()
        return
    target = start_folder() / out
    _check_target(library, tree.root, target)
    atomic.write_text(target, FORMATS[format_name](library))
    output.line(f"wrote {target}", err=True)


def _check_target(library: Library, root: Path, target: Path) -> None:
    if target.exists() and not target.is_file():
        raise KbError(f"{target} is not a file: give --out the name of one")
    own = [
        "kb.yaml",
        "mkdocs.yml",
        "cards",
        "ledger",
        "site",
        *(path for _, _, path in library.named_files()),
    ]
    resolved = target.resolve()
    for name in own:
        if resolved.is_relative_to((root / name).resolve()):
            raise Refusal(f"{name} is part of the knowledge base: give --out another place")
