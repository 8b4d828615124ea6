"""The files that cards name stay inside the knowledge base, and exist."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from kb.library import Library
from kb.model.findings import Finding, Level, Rule, suggest
from kb.model.records import Run
from kb.rules.registry import applies
from kb.store.ledger import Entry
from kb.store.yamlread import OUTSIDE_ROOT

MISSING_FILE = Rule(
    "missing-file",
    Level.WARNING,
    "A card names a file that isn't there. Data that a run has read or a freeze has sealed may be "
    "absent from a clone.",
)


@applies(OUTSIDE_ROOT)
def paths_outside(library: Library) -> Iterator[Finding]:
    inside = cache(library.tree.contains)
    for node, field, path in library.named_files():
        if not inside(path):
            hint = "copy the file into data/, and write its path from the root with forward slashes"
            message = f"{path} is not a path inside the knowledge base"
            yield OUTSIDE_ROOT.at(node.place(*field, text=path), message, hint, node.id)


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
