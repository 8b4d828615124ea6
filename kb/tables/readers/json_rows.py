"""The rows of a JSON file."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path

from kb.tables.cells import shown
from kb.tables.readers import inspect_samples, json_paths
from kb.tables.readers.columns import Columns, index_name, require_few_rows
from kb.tables.readers.json_text import MAX_DEPTH, Json, cell, list_in, load, printable, too_deep
from kb.tables.readers.records import Records

MAX_NAME = 1000

_Steps = tuple[str | int, ...]
"""The way from what `rows` names to one row: a mapping's key, then the indices of lists."""


def read(file: Path, path: str, rows: str) -> Records:
    document = load(file, path)
    if not isinstance(document, dict | list) or not document:
        raise ValueError(f"{path} has no rows. Export it again, with a list or a mapping of results")
    if rows:
        node = json_paths.find(document, rows, path)
        if not node:
            raise ValueError(f"{path} has no rows: `{rows}` is empty")
        records = _table(node, "" if rows == json_paths.TOP else rows, path)
        if inspect_samples.is_log(document):
            note = f"{path}: with `rows`, kb doesn't check that an Inspect log is complete"
            return replace(records, notes=[note])
        return records
    if inspect_samples.is_log(document):
        return inspect_samples.table(document, list_in(document, "samples"), path)
    if json_paths.is_flat(document):
        columns = Columns(path)
        columns.add(_fields(document, "", path, 0))
        return columns.records(lambda _: "the top level")
    if json_paths.holds_rows(document):
        return _table(document, "", path)
    raise ValueError(f"{path} can be read as a table in several ways. {json_paths.advice(document, '')}")


def _table(node: Json, start: str, path: str) -> Records:
    require_few_rows(_count(node), path)
    columns = Columns(path)
    for steps, item in _items(node, path):
        columns.add(_row(steps, item, path))

    @cache
    def every_way() -> list[_Steps]:
        return [steps for steps, _ in _items(node, path)]

    def place(index: int) -> str:
        parts = (f"[{step}]" if isinstance(step, int) else f".{step}" for step in every_way()[index])
        return printable((start + "".join(parts))[0 if start or isinstance(node, list) else 1 :])

    return columns.records(place)


def _count(node: Json) -> int:
    """Counting takes far less time than making the rows."""
    count, pending = 0, [list(node.values()) if isinstance(node, dict) else node]
    while pending:
        if isinstance(items := pending.pop(), list):
            inner = [item for item in items if isinstance(item, list) and item]
            count += len(items) - len(inner)
            pending += inner
    return count


def _items(node: Json, path: str) -> Iterator[tuple[_Steps, Json]]:
    if isinstance(node, dict):
        for key, entry in node.items():
            yield from _elements((key,), entry, path)
    else:
        yield from _elements((), node, path)


def _elements(steps: _Steps, node: Json, path: str) -> Iterator[tuple[_Steps, Json]]:
    if len(steps) > MAX_DEPTH:
        raise too_deep(path)
    if not isinstance(node, list):
        yield steps, node
    elif not node:
        # A game without scores must show as a gap. With no row, it would leave the mean unseen.
        yield steps, None
    else:
        for index, item in enumerate(node):
            yield from _elements((*steps, index), item, path)


def _row(steps: _Steps, item: Json, path: str) -> list[tuple[str, str]]:
    row = [("key", printable(steps[0]))] if isinstance(steps[0], str) else []
    indices = steps[len(row) :]
    if isinstance(item, dict):
        # An object's own fields tell it from the others in its list.
        indices = indices[:-1]
    row += [(index_name(axis), str(index)) for axis, index in enumerate(indices)]
    if not isinstance(item, dict):
        return row if item is None else [*row, ("value", cell(item, path))]
    taken = {name for name, _ in row}
    fields = _fields(item, "", path, len(steps))
    return row + [(f"value.{name}" if name.casefold() in taken else name, text) for name, text in fields]


def _fields(node: Json, prefix: str, path: str, depth: int) -> Iterator[tuple[str, str]]:
    if depth > MAX_DEPTH:
        raise too_deep(path)
    for key, value in node.items() if isinstance(node, dict) else ():
        name = prefix + printable(key)
        if len(name) > MAX_NAME:
            raise ValueError(
                f"{path}: the name of the field {shown(name)} is over {MAX_NAME:,} characters. If it names "
                "a row, set `rows` to the mapping that holds it"
            )
        if isinstance(value, dict) and value:
            yield from _fields(value, name + ".", path, depth + 1)
        else:
            yield name, cell(value, path)
