"""The files that a path or a pattern names.

`*` is any text within a name, `**` any folders, `{name}` a label.
"""

import posixpath
import re
from collections.abc import Iterator
from functools import cache

from kb.store.tree import Tree

_WILDCARD = re.compile(r"(\*\*/|\*\*|\*|\{[^{}/]+\})")


def is_pattern(text: str) -> bool:
    return bool(_WILDCARD.search(text))


def labels_in(pattern: str, path: str) -> dict[str, str] | None:
    """What each `{name}` stands for in a path. None if the pattern doesn't match it."""
    expression, names = _compiled(posixpath.normpath(pattern))
    match = expression.fullmatch(path)
    return dict(zip(names, match.groups(), strict=True)) if match else None


def names(entry: str, path: str) -> bool:
    """Whether a path or a pattern names this file."""
    return entry == path or labels_in(entry, path) is not None


def matches(tree: Tree, text: str) -> list[tuple[str, dict[str, str]]]:
    """Sorted by path, each with its labels. A file of that very name wins. Hidden names match no wildcard."""
    if not is_pattern(text) or (tree.in_repository(text) and tree.exists(text)):
        return [(text, {})]
    if not tree.in_repository(text):
        return []
    found = (
        (path, labels_in(text, path)) for path in _candidates(tree, ".", posixpath.normpath(text).split("/"))
    )
    # A linked folder that leaves the repository is kept, so that it is refused and not passed over.
    kept = {path: labels or {} for path, labels in found if labels is not None or tree.is_folder(path)}
    return sorted(kept.items())


def _candidates(tree: Tree, folder: str, steps: list[str]) -> Iterator[str]:
    """One folder at a time, so that checkpoints beside the logs are never walked. Links are followed."""
    step, *rest = steps
    if not tree.in_repository(folder):
        yield folder
        return
    if "**" in step:
        yield from _below(tree, folder, set())
        return
    names = [step]
    if is_pattern(step):
        names = [
            name for name in tree.names_in(folder) if name[0] != "." and labels_in(step, name) is not None
        ]
    for path in (posixpath.normpath(f"{folder}/{name}") for name in names):
        if rest and tree.is_folder(path):
            yield from _candidates(tree, path, rest)
        elif not rest and tree.is_folder(path) is False:
            yield path


def _below(tree: Tree, folder: str, above: set[str]) -> Iterator[str]:
    if (place := tree.canonical(folder)) in above:
        return
    for path in (posixpath.normpath(f"{folder}/{name}") for name in tree.names_in(folder) if name[0] != "."):
        enters = tree.is_folder(path) and tree.in_repository(path)
        yield from _below(tree, path, above | {place}) if enters else [path]


@cache
def _compiled(pattern: str) -> tuple[re.Pattern[str], tuple[str, ...]]:
    names: list[str] = []
    pieces = []
    for piece in _WILDCARD.split(pattern):
        if not _WILDCARD.fullmatch(piece):
            pieces.append(re.escape(piece))
        elif piece[0] == "*":
            pieces.append({"**/": "(?:[^/]+/)*", "**": ".*", "*": "[^/]*"}[piece])
        elif piece[1:-1] in names:
            pieces.append(f"(?P=g{names.index(piece[1:-1])})")
        else:
            pieces.append(f"(?P<g{len(names)}>[^/]+)")
            names.append(piece[1:-1])
    return re.compile("".join(pieces), re.DOTALL), tuple(names)
