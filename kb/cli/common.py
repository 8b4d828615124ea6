"""What the commands share: finding and opening the knowledge base."""

from contextlib import suppress
from pathlib import Path

import click

from kb.cli import output
from kb.library import Library
from kb.review.baseline import Baseline
from kb.store import git
from kb.store.tree import WorkTree, find_root

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON alone.")
base_option = click.option(
    "--base", metavar="REV", help="Take reviewers and gates from REV, and hold the ledger to the merge base."
)


def start_folder() -> Path:
    folder: Path = click.get_current_context().obj
    return folder


def work_tree() -> WorkTree:
    return WorkTree(find_root(start_folder()))


def open_against(base: str | None) -> Library:
    """The knowledge base, judged by its own rules or by those of the revision `base`."""
    tree = work_tree()
    # An unset variable in CI gives an empty REV, which must not turn the comparison off.
    return Library(tree, None if base is None else Baseline(tree, base))


def warn_if_ignored(file: str) -> None:
    """After a record was written. If git refuses to answer, lint says so."""
    with suppress(git.GitError):
        if git.is_ignored(work_tree().root, file):
            output.warning(f"git ignores {file}, so no other clone would see it. See `kb lint`", err=True)


def confirmed(question: str) -> bool:
    try:
        return click.confirm(question)
    except click.Abort:
        return False


def finish(library: Library, *, failed: bool = False) -> None:
    """Ends a command that only reads. What it showed is incomplete when there are structural errors."""
    if errors := library.structural_errors:
        output.findings(errors, err=True)
        output.line(f"{output.count(len(errors), 'structural error')}: the above may be incomplete", err=True)
    if errors or failed:
        raise click.exceptions.Exit(1)
