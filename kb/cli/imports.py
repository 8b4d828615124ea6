"""import: the group, and the options and the report that every format shares."""

import importlib
from collections import Counter
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

import click

from kb.cli import output
from kb.cli.common import json_option, start_folder, work_tree
from kb.cli.turns import turn
from kb.errors import KbError, Refusal
from kb.exchange.importing import Result, cards_folder, carry_out
from kb.exchange.plan import Plan
from kb.library import Library
from kb.review.quotes import versions
from kb.store.git import answer

FORMATS = {
    "frm": "import_frm",
    "pdf": "import_sources",
    "arxiv": "import_sources",
    "doi": "import_sources",
    "csl": "import_sources",
    "bibtex": "import_tools",
    "doorstop": "import_tools",
    "needs": "import_tools",
}
"""For each format, the module of kb.cli that has a command of that name."""

_COLOURS = {"created": "green", "stubbed": "yellow", "kept": "yellow", "noted": "yellow", "left-out": "red"}


class _Formats(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(FORMATS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in FORMATS:
            return None
        command: click.Command = getattr(importlib.import_module(f"kb.cli.{FORMATS[cmd_name]}"), cmd_name)
        return command


@click.group("import", cls=_Formats, subcommand_metavar="FORMAT PATH")
def import_() -> None:
    """Make cards from a document or from another tool's files.

    An import overwrites nothing, changes nothing when repeated, and accounts for each item and link.
    """


def import_options(command: Callable[..., None]) -> Callable[..., None]:
    author_help = "Who wrote the cards. Default: git's user."
    for option in (
        json_option,
        click.option("--dry-run", is_flag=True, help="Report, and write nothing."),
        click.option("--into", default=".", metavar="FOLDER", help="Put new cards in cards/FOLDER."),
        click.option("--author", "authors", multiple=True, metavar="EMAIL", help=author_help),
    ):
        command = option(command)
    return command


def importer(fill: Callable[..., None]) -> click.Command:
    """Makes `kb import NAME PATH` of `NAME(plan, path, **own_options)`, which fills the plan.

    The function's own `click.option`s go below this decorator.
    """

    @click.command()
    @click.argument("path", type=click.Path(path_type=Path, readable=False))
    @import_options
    @wraps(fill)
    def command(
        path: Path, authors: tuple[str, ...], into: str, dry_run: bool, as_json: bool, **options: Any
    ) -> None:
        tree = work_tree()
        folder, known = cards_folder(tree, into), authors_of(tree.root, authors)
        with turn(tree.root, dry_run=dry_run):
            library = Library(tree)
            plan = Plan(library.graph, library.schema)
            fill(plan, start_folder() / path, **options)
            result = carry_out(plan, library, tree, folder=folder, authors=known, dry_run=dry_run)
        report(result, dry_run=dry_run, as_json=as_json)

    return command


def authors_of(root: Path, given: tuple[str, ...]) -> list[str]:
    for author in given:
        if not author.strip():
            raise KbError("--author is empty. Give an e-mail address")
        if "@" not in author:
            warning = (
                f"gates know people by e-mail address, so nothing keeps {author} from signing these cards"
            )
            output.warning(warning, err=True)
    if authors := list(dict.fromkeys(given)) or answer(root, "config", "user.email").split():
        return authors
    raise KbError(
        "git doesn't know who you are. Give --author, or run `git config user.email you@example.org`"
    )


def report(result: Result, *, dry_run: bool, as_json: bool) -> None:
    """Fails once the good items are reported, if others had to be left out."""
    (_report_json if as_json else _report)(result, dry_run)
    if result.faults:
        raise Refusal("\n  ".join(["these are left out. Mend them, and import again:", *result.faults]))


def _report_json(result: Result, dry_run: bool) -> None:
    accounts = {
        f"{what}s": [entry.as_json() for entry in result.entries if entry.what == what]
        for what in ("item", "link")
    }
    if result.quotes:
        accounts["quotes"] = [change.as_json() for change in result.quotes]
    output.as_json({"dry_run": dry_run, "files": [*result.files, *result.other_files], **accounts})


def _report(result: Result, dry_run: bool) -> None:
    holders = {entry.card for entry in result.entries if entry.card and entry.outcome != "stubbed"}
    for entry in sorted(result.entries, key=lambda entry: entry.what):
        # When everything goes into one card, the first line names it for all.
        is_needed = len(holders) > 1 or entry is result.entries[0]
        card = f" ({entry.card})" if is_needed and entry.card and entry.card not in entry.name else ""
        reason = f": {entry.reason}" if entry.reason else ""
        output.line((entry.outcome.ljust(10), _COLOURS.get(entry.outcome, "")), entry.name, card, reason)
    for what in ("item", "link"):
        if counts := Counter(entry.outcome for entry in result.entries if entry.what == what):
            totals = ", ".join(f"{number} {outcome}" for outcome, number in counts.items())
            output.line(f"{output.count(counts.total(), what)}: {totals}")
    if result.quotes:
        output.line("In the new text:")
        output.diffs(versions.report(result.quotes), indent=2)
    files = output.count(len(result.files) + len(result.other_files), "file")
    output.line(f"Dry run: would write {files}." if dry_run else f"Wrote {files}.")
