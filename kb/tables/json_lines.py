"""Reading JSON Lines. Nested fields become dotted columns."""

import json
from collections.abc import Iterator, Sequence
from itertools import chain, repeat
from pathlib import Path
from typing import Any

from kb.tables.cells import cleaned, shown
from kb.tables.parts import StoredPart
from kb.tables.readers import json_text
from kb.tables.readers.columns import MAX_FIELDS
from kb.tables.scratch import Scratch, Span
from kb.tables.streams import blocks_of_lines

_Field = tuple[str, ...]
_NUMBERS_AS_TEXT = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=str)


class _Lines(StoredPart):
    """A field that holds objects is also a column of JSON text. It is seldom used, so it is made late."""

    def __init__(self, path: str, scratch: Scratch) -> None:
        super().__init__(path, scratch)
        self.whole: dict[int, str] = {}
        """The field of each such column."""
        self._kept: list[tuple[int, Span]] = []

    def keep(self, lines: list[str]) -> None:
        """For the rows that are appended next."""
        self._kept.append((self.count, self._scratch.put("\0".join(lines).encode())))

    def chunks(self, column: int) -> Iterator[Sequence[str]]:
        if column not in self.whole:
            yield from super().chunks(column)
            return
        cells = list(chain.from_iterable(super().chunks(column)))
        for start, span in self._kept:
            lines = self._scratch.get(span).decode().split("\0")
            objects = _objects(lines, list(self._lines[start : start + len(lines)]), self.path)
            for row, each in enumerate(objects, start):
                if isinstance(value := each.get(self.whole[column]), dict):
                    cells[row] = cleaned(json_text.cell(value, self.path))
        yield cells


def read(file: Path, path: str, scratch: Scratch) -> StoredPart:
    part = _Lines(path, scratch)
    nested: dict[str, None] = {}
    columns: dict[_Field, int] = {}
    start, is_flat = 1, True
    for block in blocks_of_lines(file, path):
        numbers = [number for number, line in enumerate(block, start) if not line.isspace()]
        lines = [block[number - start] for number in numbers]
        start += len(block)
        flat = _flat_objects(lines) if is_flat else None
        is_flat = flat is not None
        found = []
        objects = flat or _objects(lines, numbers, path)
        pairs = () if is_flat else chain.from_iterable(map(dict.items, objects))
        if holders := {key: None for key, value in pairs if type(value) is dict}:
            nested |= holders
            part.keep(lines)
        for field, cells in _fields(objects, (), path):
            if field not in columns:
                columns[field] = part.add_column(json_text.printable(".".join(field)))
            if len(columns) > MAX_FIELDS:
                raise ValueError(
                    f"{path} has over {MAX_FIELDS:,} different fields. Export only those that the check needs"
                )
            found.append((columns[field], cells))
        part.append(found, numbers)
    for key in nested:
        column = columns[key,] if (key,) in columns else part.add_column(json_text.printable(key))
        part.whole[column] = key
    return part


def _flat_objects(lines: list[str]) -> list[Any] | None:
    """The quick way for most logs. With one colon for each key, nothing is nested and no key repeats."""
    text = ",".join(lines)
    try:
        objects = [] if "[" in text else _NUMBERS_AS_TEXT.decode(f"[{text}]")
    except (ValueError, RecursionError):
        return None
    are_objects = len(objects) == len(lines) and set(map(type, objects)) <= {dict}
    return objects if are_objects and sum(map(len, objects)) == text.count(":") else None


def _objects(lines: list[str], numbers: list[int], path: str) -> list[Any]:
    """One call parses many lines much faster than one call a line, which is kept for finding a fault."""
    try:
        objects = json_text.parse(f"[{','.join(lines)}]".encode(), path)
    except ValueError:
        objects = None
    if isinstance(objects, list) and len(objects) == len(lines) and set(map(type, objects)) <= {dict}:
        return objects
    return [_object(line, f"{path}, row {number}") for line, number in zip(lines, numbers, strict=True)]


def _object(line: str, place: str) -> json_text.Json:
    try:
        is_object = isinstance(json.loads(line, parse_int=str), dict)
    except (ValueError, RecursionError):
        is_object = False
    if not is_object:
        raise ValueError(f"{place}: {shown(line.strip())} isn't a JSON object. Write one whole object a line")
    return json_text.parse(line.encode(), place)


def _fields(objects: list[Any], parent: _Field, path: str) -> Iterator[tuple[_Field, Sequence[str]]]:
    if len(parent) > json_text.MAX_DEPTH:
        raise json_text.too_deep(path)
    for key in dict.fromkeys(chain.from_iterable(objects)):
        field = (*parent, key)
        values: list[Any] = list(map(dict.get, objects, repeat(key)))
        kinds = set(map(type, values))
        if kinds == {bytes}:
            yield field, b" ".join(values).decode().split(" ")
        elif kinds == {str}:
            yield field, values
        elif dict not in kinds:
            yield field, [json_text.cell(value, path) for value in values]
        else:
            yield from _fields([value if isinstance(value, dict) else {} for value in values], field, path)
            if kinds - {dict, type(None)}:
                yield (
                    field,
                    ["" if isinstance(value, dict) else json_text.cell(value, path) for value in values],
                )
