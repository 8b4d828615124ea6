"""import bibtex, import doorstop and import needs."""

from pathlib import Path

import click

from kb.cli.common import start_folder
from kb.cli.imports import importer
from kb.exchange.plan import Plan
from kb.exchange.tools import bibtex as bibtex_reader
from kb.exchange.tools import doorstop as doorstop_reader
from kb.exchange.tools import needs as needs_reader
from kb.exchange.tools.cards import add_cards
from kb.exchange.tools.mapping import Mapping

_map_option = click.option(
    "--map", "map_file", metavar="FILE", help="YAML with `types`, `links` and `omit`, laid over the defaults."
)


def _mapping(plan: Plan, defaults: Mapping, map_file: str | None) -> Mapping:
    return defaults.changed_by(None if map_file is None else start_folder() / map_file, plan.schema)


@importer
@_map_option
def bibtex(plan: Plan, path: Path, map_file: str | None) -> None:
    """Make sources from a BibTeX or BibLaTeX file.

    Each entry becomes PPR-KEY, unless a source has its arXiv identifier or DOI already. An entry that
    is malformed, or whose key another work has, is left out: the rest is imported, and the exit code is 1.
    """
    mapping = _mapping(plan, bibtex_reader.DEFAULTS, map_file)
    add_cards(plan, "BibTeX", bibtex_reader.read(plan, path), mapping)


@importer
@_map_option
def doorstop(plan: Plan, path: Path, map_file: str | None) -> None:
    """Make cards from the Doorstop documents under a folder.

    Items become claims, those of TST, TEST, HLT and LLT stubs of checks, and non-normative ones discussions.
    Inactive items are left out. A link becomes `verifies`, `assumes` or `about`: the first that fits.
    """
    mapping = _mapping(plan, doorstop_reader.DEFAULTS, map_file)
    add_cards(plan, "Doorstop", doorstop_reader.read(plan, path), mapping)


@importer
@_map_option
@click.option("--version", metavar="KEY", help="Which of the file's versions. Default: its current one.")
def needs(plan: Plan, path: Path, map_file: str | None, version: str | None) -> None:
    """Make cards from the needs.json of Sphinx-Needs.

    A `test` becomes the stub of a check, an `impl` a discussion, and any other need a claim. A test's
    `links`, `tests` and `verifies` to claims become `verifies`, and other links `about`.
    """
    mapping = _mapping(plan, needs_reader.DEFAULTS, map_file)
    add_cards(plan, "Sphinx-Needs", needs_reader.read(plan, path, mapping, version), mapping)
