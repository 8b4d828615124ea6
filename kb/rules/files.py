"""The files that cards name exist."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from kb.library import Library
from kb.model.findings import Finding, Level, Rule, suggest
from kb.model.records import Entry, Run
from kb.rules.registry import applies

MISSING_FILE = Rule(
    "missing-file",
    Level.WARNING,
    "A card names a file that isn't there. Data that a run has read or a freeze has sealed may be "
    "absent from a clone.",
)


@applies(MISSING_FILE)
def missing_files(library: Library) -> Iterator[Finding]:
    tree = library.tree
    absent = cache(lambda path: tree.contains(path) and not tree.exists(path))
    for node, field, path in library.named_files():
        if not absent(path):
            continue
        recorded: list[Entry[Any]] = [*library.ledger.of(Run, node.id), *library.freezes.of(node.id)]
        if node.kind == "PPR" or not any(entry.record.binds.files.get(path) for entry in recorded):
            hint = suggest(path, list(tree.walk("data")), "paths start at the folder that holds kb.yaml")
            yield MISSING_FILE.at(node.place(*field, text=path), f"no file {path}", hint, node.id)
