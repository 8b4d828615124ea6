"""Reading Parquet. Files of one schema share each query, and a column is read when it is asked for."""

import shutil
import weakref
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import duckdb

from kb.tables import engine, total_labels
from kb.tables.cells import some_files
from kb.tables.parts import Part, Survey, packed
from kb.tables.scratch import Scratch, Span

_FILES = "read_parquet($files, hive_partitioning = false, filename = 'kb_parquet_file')"
_MOST_LIGHT_BYTES = 200
"""A column with more in each row holds images or documents, and no labels or figures."""
_CHUNK = 10_000


class ParquetPart(Part):
    batch: "_Batch"

    def __init__(self, file: Path, path: str, scratch: Scratch) -> None:
        super().__init__(path)
        self.copy = str(shutil.copyfile(file, scratch.new_file()))
        self.found = Survey(set(), {})

    def chunks(self, column: int) -> Iterator[Sequence[str]]:
        return self.batch.chunks(self.copy, column)

    def locate(self, row: int) -> str:
        return f"row {row + 1}"

    def survey(self) -> Survey:
        return self.found


def open_all(parts: Sequence[ParquetPart], scratch: Scratch) -> None:
    """Gives the parts their columns and rows."""
    database = engine.connect(spill=scratch.new_file())
    weakref.finalize(scratch, database.close)
    try:
        schemas = _schemas(database, parts)
    except duckdb.Error as error:
        raise _unreadable(error, {part.copy: part.path for part in parts}) from None
    alike = defaultdict(list)
    for part in parts:
        part.name_columns(_names(schemas[part.copy]), part.path)
        alike[tuple(schemas[part.copy])].append(part)
    for group in alike.values():
        batch = _Batch(database, group, scratch)
        for part in group:
            part.batch = batch


def _schemas(database: duckdb.DuckDBPyConnection, parts: Sequence[ParquetPart]) -> dict[str, list[Any]]:
    query = "SELECT file_name, name, num_children, type, converted_type, logical_type, scale, precision"
    schemas = defaultdict(list)
    found = database.execute(f"{query} FROM parquet_schema(?)", [[part.copy for part in parts]])
    for file, *field in found.fetchall():
        schemas[file].append(tuple(field))
    return schemas


def _names(schema: list[Any]) -> list[str]:
    """As stored. A query would rename those that differ only in case."""
    names, nested = [], 0
    for name, children, *_ in schema[1:]:
        if not nested:
            names.append(name)
        nested = max(nested - 1, 0) + (children or 0)
    return names


def _unreadable(error: duckdb.Error, paths: dict[str, str]) -> ValueError:
    cause = str(error).splitlines()[0]
    copy = max((copy for copy in paths if copy in cause), key=len, default=None)
    if copy is not None:
        return ValueError(f"{paths[copy]} can't be read: {cause.replace(copy, paths[copy])}. Export it again")
    return ValueError(f"{some_files(list(paths.values()))} can't be read: {cause}. Export it again")


class _Batch:
    """Files of one schema. Their column names never appear in SQL."""

    def __init__(
        self, database: duckdb.DuckDBPyConnection, parts: list[ParquetPart], scratch: Scratch
    ) -> None:
        self._database = database
        self._scratch = scratch
        self._paths = {part.copy: part.path for part in parts}
        self._spans: dict[int, dict[str, list[Span]]] = {}
        try:
            self._survey(parts)
        except duckdb.Error as error:
            raise _unreadable(error, self._paths) from None
        self._counts = {part.copy: part.count for part in parts}

    def _ask(self, query: str) -> duckdb.DuckDBPyConnection:
        return self._database.execute(query, {"files": list(self._paths)})

    def _light_columns(self, width: int) -> dict[int, bool]:
        """Those that are cheap to read, and whether each is text."""
        size = "sum(total_uncompressed_size) / greatest(sum(num_values), 1000)"
        sizes = dict(
            self._ask(f"SELECT path_in_schema, {size} FROM parquet_metadata($files) GROUP BY 1").fetchall()
        )
        kinds = self._ask(f"DESCRIBE SELECT * FROM {_FILES}").fetchall()
        return {
            column: kind == "VARCHAR"
            for column, (name, kind, *_) in enumerate(kinds[:width])
            if not (kind == "BLOB" or kind.endswith("]") or kind.startswith(("STRUCT", "MAP")))
            and sizes.get(name, 0) <= _MOST_LIGHT_BYTES
        }

    def _survey(self, parts: list[ParquetPart]) -> None:
        light = self._light_columns(len(parts[0].names))
        stems = "|".join(total_labels.STEMS)
        facts = ["kb_parquet_file", "count(*)"]
        for column, is_text in light.items():
            cell = f"#{column + 1}"
            if is_text:
                is_short = f"strlen({cell}) <= {4 * total_labels.LONGEST}"
                worded = f"bool_or({is_short} AND regexp_matches({cell}, '(?i){stems}'))"
                facts += [f"count(CASE WHEN {cell} <> '' THEN 1 END)", worded, f"avg(strlen({cell}))"]
            else:
                facts += [f"count({cell})", "false", "0"]
        query = f"SELECT {', '.join(facts)} FROM {_FILES} GROUP BY kb_parquet_file"
        by_copy = {part.copy: part for part in parts}
        for file, count, *found in self._ask(query).fetchall():
            part = by_copy[file]
            part.count = count
            for column, filled, is_worded, size in zip(
                light, found[::3], found[1::3], found[2::3], strict=True
            ):
                # A long text that repeats is small in the file, and large once it is read.
                if (size or 0) <= _MOST_LIGHT_BYTES:
                    part.found.filled[column] = filled
                    if is_worded:
                        part.found.worded.add(column)

    def chunks(self, copy: str, column: int) -> Iterator[Sequence[str]]:
        if column not in self._spans:
            self._spans[column] = self._load(column)
        return (self._scratch.get(span).decode().split("\0") for span in self._spans[column][copy])

    def _load(self, column: int) -> dict[str, list[Span]]:
        try:
            query = f"SELECT coalesce(#{column + 1}::VARCHAR, '') AS cell FROM {_FILES}"
            cells = self._ask(query).fetchnumpy()["cell"].tolist()
        except duckdb.Error as error:
            raise _unreadable(error, self._paths) from None
        spans, start = {}, 0
        for copy, count in self._counts.items():
            end = start + count
            chunks = (cells[at : min(at + _CHUNK, end)] for at in range(start, end, _CHUNK))
            spans[copy], start = [self._scratch.put(packed(chunk).encode()) for chunk in chunks], end
        return spans
