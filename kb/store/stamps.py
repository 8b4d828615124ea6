"""Noticing that files have changed, without reading them."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress

from kb.store import patterns
from kb.store.tree import WorkTree

Stamp = tuple[int, int, int]
Stamps = dict[str, Stamp]


def stamps_of(tree: WorkTree, paths: Iterable[str]) -> Stamps:
    stamps, root = {}, str(tree.root)
    for path in paths:
        try:
            stat = os.stat(f"{root}/{path}")  # noqa: PTH116 (pathlib doubles the cost of a poll)
            stamps[path] = stat.st_mtime_ns, stat.st_ctime_ns, stat.st_size
        except OSError:
            stamps[path] = 0, 0, -1
    return stamps


def files_at(tree: WorkTree, named: Iterable[str]) -> Iterator[str]:
    """The paths that cards may name, with the files of each folder or pattern in its place."""
    for path in filter(tree.in_repository, named):
        with suppress(OSError):  # It may be removed under the walk, or hold a folder that isn't ours.
            if tree.kind(path) == "folder":
                yield from (file for file in tree.walk(path) if "/__pycache__/" not in file)
            else:
                yield from (file for file, _ in patterns.matches(tree, path))
