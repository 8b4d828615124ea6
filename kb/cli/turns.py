"""How a writing command waits for another."""

from contextlib import AbstractContextManager, nullcontext
from pathlib import Path

from kb.cli import output
from kb.store.lock import locked


def say_waiting() -> None:
    output.line("waiting for another kb command to finish writing", err=True)


def turn(root: Path, *, dry_run: bool = False) -> AbstractContextManager[None]:
    """Read the knowledge base within this, and no other command changes a card before you have written."""
    return nullcontext() if dry_run else locked(root, say_waiting)
