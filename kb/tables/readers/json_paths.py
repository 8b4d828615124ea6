"""Where in a JSON document the rows are."""

from collections import deque
from collections.abc import Iterator
from itertools import islice

from kb.model.findings import suggest
from kb.tables.cells import listed, shown
from kb.tables.readers.json_text import Json, printable

TOP = "."
"""As `rows`, the whole document."""

_MOST_SEARCHED = 2000


def find(document: Json, rows: str, path: str) -> Json:
    """The list or mapping that `rows` names."""
    found = [document] if rows == TOP else list(islice(_matches(document, rows), 2))
    if len(found) > 1:
        raise ValueError(
            f"{path}: `rows: {rows}` fits two places, because a key holds a dot. Rename one of the keys"
        )
    if not found:
        raise ValueError(f"{path} has nothing at `rows: {rows}`. {advice(document, rows)}")
    if not _is_nested(found[0]):
        raise ValueError(
            f"{path}: `rows: {rows}` is one value, not a list or a mapping. {advice(document, '')}"
        )
    return found[0]


def _matches(document: Json, rows: str) -> Iterator[Json]:
    """A key may hold dots, so each key that starts the rest of the path is followed."""
    pending = [(document, rows + ".")]
    while pending:
        node, rest = pending.pop()
        if not rest:
            yield node
        elif isinstance(node, dict):
            pending += [(node[key], rest[len(key) + 1 :]) for key in node if rest.startswith(key + ".")]
        elif isinstance(node, list):
            index, _, rest = rest.partition(".")
            if index.isdecimal() and len(index) < 10 and int(index) < len(node):
                pending.append((node[int(index)], rest))


def _is_nested(node: Json) -> bool:
    return isinstance(node, dict | list)


def is_flat(node: Json) -> bool:
    return isinstance(node, dict) and not any(map(_is_nested, node.values()))


def holds_rows(node: Json) -> bool:
    """Whether it is a list, or a mapping whose entries are alike."""
    if not isinstance(node, dict):
        return isinstance(node, list)
    entries = [entry for entry in node.values() if entry is not None]
    lists = [entry for entry in entries if isinstance(entry, list)]
    if lists:
        kinds = {type(item) if _is_nested(item) else None for each in lists for item in each[:1]}
        return len(lists) == len(entries) and len(kinds) < 2
    if len(entries) == 1:
        # It may be a wrapper around the rows.
        return is_flat(entries[0])
    # Rows share a field. Sections, such as `config` and `results`, don't.
    shared: set[str] | None = None
    for entry in entries:
        if not isinstance(entry, dict):
            return False
        fields = {name for name, value in entry.items() if not _is_nested(value)}
        shared = fields if shared is None else shared & fields
    return bool(shared)


def advice(document: Json, rows: str) -> str:
    """The paths that hold rows, the nearest to the top first."""
    paths = []
    pending: deque[tuple[str, Json]] = deque([("", document)])
    for _ in range(_MOST_SEARCHED):
        if not pending:
            break
        place, node = pending.popleft()
        if place and node and (holds_rows(node) or is_flat(node)):
            paths.append(printable(place[:-1]))
        elif isinstance(node, dict) and len(place) < 1000:
            nested = ((f"{place}{key}.", child) for key, child in node.items() if _is_nested(child))
            pending += islice(nested, _MOST_SEARCHED - len(pending))
    whole = f"{shown(TOP)} for each entry at the top"
    if not paths:
        return f"Set `rows` to {whole}"
    choices = f"Set `rows` to one of {listed(paths)}, or to {whole}"
    guess = suggest(rows, paths, "") if rows else ""
    return f"{choices}: {guess}" if guess else choices
