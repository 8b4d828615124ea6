"""The files that cards name exist."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from kb.library import Library
from kb.model.findings import Finding, Level, Rule, suggest
from kb.model.records import Entry, Run
from kb.rules.registry import applies
from kb.store import patterns
from kb.store.locales import encoding_advice

MISSING_FILE = Rule(
    "missing-file",
    Level.WARNING,
    "A card names a file that isn't there, or is only a Git LFS or git-annex pointer. Data that a run has "
    "read or a freeze has sealed may be absent from a clone.",
)


@applies(MISSING_FILE)
def missing_files(library: Library) -> Iterator[Finding]:
    tree = library.tree
    stand_in = cache(tree.stand_in)
    absent = cache(lambda path: tree.in_repository(path) and (not tree.exists(path) or stand_in(path)))
    in_data = cache(lambda: list(tree.walk("data")))
    for node, field, path in library.named_files():
        if field == ("snapshot",) or not absent(path):
            continue
        recorded: list[Entry[Any]] = [*library.ledger.of(Run, node.id), *library.freezes.of(node.id)]
        if node.kind != "PPR" and any(_was_bound(path, entry.record.binds.files) for entry in recorded):
            continue
        if pointer := stand_in(path):
            message, hint = f"{path} is {pointer.what}, not the file", pointer.fix
        else:
            message = f"no file matches {path}" if patterns.is_pattern(path) else f"no file {path}"
            hint = encoding_advice(path) or suggest(
                path, in_data(), "paths start at the folder that holds kb.yaml"
            )
        yield MISSING_FILE.at(node.place(*field, text=path), message, hint, node.id)


def _was_bound(path: str, files: dict[str, str]) -> bool:
    if patterns.is_pattern(path):
        return any(digest and patterns.names(path, file) for file, digest in files.items())
    return bool(files.get(path))
