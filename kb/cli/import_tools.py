"""import bibtex, import doorstop and import needs."""

from pathlib import Path
from typing import Any

import click

from kb.cli.common import start_folder
from kb.cli.imports import importer
from kb.errors import Refusal
from kb.exchange.plan import Plan
from kb.exchange.tools import bibtex as bibtex_reader
from kb.exchange.tools import doorstop as doorstop_reader
from kb.exchange.tools import needs as needs_reader
from kb.exchange.tools.cards import add_cards
from kb.exchange.tools.items import Item
from kb.exchange.tools.mapping import Mapping

_FAULTS = "kb.import.faults"

_map_option = click.option(
    "--map", "map_file", metavar="FILE", help="YAML with `types`, `links` and `omit`, laid over the defaults."
)


def _mapping(defaults: Mapping, map_file: str | None) -> Mapping:
    return defaults.changed_by(None if map_file is None else start_folder() / map_file)


def _failing_on_faults(command: click.Command) -> click.Command:
    """Fails once the good items are written and reported, if `_add` had to reject others."""
    run = command.callback
    assert run

    def callback(**options: Any) -> None:
        run(**options)
        if faults := click.get_current_context().meta[_FAULTS]:
            raise Refusal("\n  ".join(["these are left out. Mend them, and import again:", *faults]))

    command.callback = callback
    return command


def _add(plan: Plan, tool: str, items: list[Item], mapping: Mapping) -> None:
    add_cards(plan, tool, items, mapping)
    click.get_current_context().meta[_FAULTS] = plan.faults


@_failing_on_faults
@importer
@_map_option
def bibtex(plan: Plan, path: Path, map_file: str | None) -> None:
    """Make sources from a BibTeX or BibLaTeX file.

    Each entry becomes PPR-KEY, unless a source has its arXiv identifier or DOI already. An entry that
    is malformed, or whose key another work has, is left out: the rest is imported, and the exit code is 1.
    """
    mapping = _mapping(bibtex_reader.DEFAULTS, map_file)
    _add(plan, "BibTeX", bibtex_reader.read(plan, path), mapping)


@_failing_on_faults
@importer
@_map_option
def doorstop(plan: Plan, path: Path, map_file: str | None) -> None:
    """Make cards from the Doorstop documents under a folder.

    Items become claims, those of TST, TEST, HLT and LLT stubs of checks, and non-normative ones discussions.
    Inactive items are left out. A link becomes `verifies`, `assumes` or `about`: the first that fits.
    """
    mapping = _mapping(doorstop_reader.DEFAULTS, map_file)
    _add(plan, "Doorstop", doorstop_reader.read(plan, path), mapping)


@_failing_on_faults
@importer
@_map_option
@click.option("--version", metavar="KEY", help="Which of the file's versions. Default: its current one.")
def needs(plan: Plan, path: Path, map_file: str | None, version: str | None) -> None:
    """Make cards from the needs.json of Sphinx-Needs.

    A `test` becomes the stub of a check, an `impl` a discussion, and any other need a claim. A test's
    `links`, `tests` and `verifies` to claims become `verifies`, and other links `about`.
    """
    mapping = _mapping(needs_reader.DEFAULTS, map_file)
    _add(plan, "Sphinx-Needs", needs_reader.read(plan, path, mapping, version), mapping)
