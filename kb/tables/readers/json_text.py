"""Parsing JSON so that nothing in it is rounded or lost."""

import json
from collections import Counter
from pathlib import Path
from typing import Any, TypeAlias

from kb.tables.cells import shown

MAX_BYTES = 128 << 20
MAX_VALUES = 10_000_000
"""Parsed, a value takes up to 100 bytes, however short its text."""
MAX_DEPTH = 100

Json: TypeAlias = "dict[str, Json] | list[Json] | str | bytes | bool | None"
"""A number is the bytes of its digits: that keeps them all, and still tells it from a text."""


def too_deep(path: str) -> ValueError:
    return ValueError(f"{path} is nested over {MAX_DEPTH} levels deep. Save the results in a flatter file")


def load(file: Path, path: str) -> Json:
    if file.stat().st_size > MAX_BYTES:
        raise ValueError(
            f"{path} is over {MAX_BYTES >> 20} MiB, the limit for JSON. Save the rows as .jsonl or .parquet, "
            "or an Inspect log as .eval"
        )
    return parse(file.read_bytes(), path)


def parse(content: bytes, path: str) -> Json:
    def mapping(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        found = dict(pairs)
        if len(found) < len(pairs):
            [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
            raise ValueError(f"{path} has the key {shown(printable(key))} twice in one object. Rename one")
        return found

    if sum(map(content.count, (b",", b"[", b"{"))) > MAX_VALUES:
        raise ValueError(
            f"{path} has over {MAX_VALUES:,} commas and brackets, the limit for JSON. "
            "Save the rows as .jsonl or .parquet"
        )
    try:
        document: Json = json.loads(
            content.decode("utf-8-sig"),
            object_pairs_hook=mapping,
            parse_int=str.encode,
            parse_float=str.encode,
            parse_constant=str.encode,
        )
    except UnicodeDecodeError:
        raise ValueError(f"{path} isn't UTF-8 text. Save the file as UTF-8") from None
    except RecursionError:
        raise too_deep(path) from None
    except json.JSONDecodeError as error:
        fix = "If the file was cut short, export it again"
        if error.msg == "Extra data":
            fix = "If it has one object a line, end its name in .jsonl"
        place = f"{path}, line {error.lineno}, column {error.colno}"
        raise ValueError(f"{place}: this isn't JSON ({error.msg.removesuffix(' at')}). {fix}") from None
    return document


def mapping_in(node: Json, key: str) -> "dict[str, Json]":
    """Empty if there is none."""
    found = node.get(key) if isinstance(node, dict) else None
    return found if isinstance(found, dict) else {}


def list_in(node: Json, key: str) -> "list[Json]":
    """Empty if there is none."""
    found = node.get(key) if isinstance(node, dict) else None
    return found if isinstance(found, list) else []


def printable(text: str) -> str:
    """JSON can spell half of a character, such as a cut emoji, which UTF-8 can't hold."""
    return text if text.isascii() else text.encode(errors="backslashreplace").decode()


def cell(value: Json, path: str) -> str:
    """A list or a mapping stays JSON, as it does in a .jsonl file."""
    if isinstance(value, bytes):
        return value.decode()
    if value is None:
        return ""
    return printable(value if isinstance(value, str) else _written(value, path, 0))


def _written(value: Json, path: str, depth: int) -> str:
    if depth > MAX_DEPTH:
        raise too_deep(path)
    if isinstance(value, list):
        return "[" + ",".join(_written(item, path, depth + 1) for item in value) + "]"
    if isinstance(value, dict):
        pairs = (f"{_written(key, path, 0)}:{_written(item, path, depth + 1)}" for key, item in value.items())
        return "{" + ",".join(pairs) + "}"
    return value.decode() if isinstance(value, bytes) else json.dumps(value, ensure_ascii=False)
