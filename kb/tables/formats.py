"""Loading CSV, TSV, JSON Lines and Parquet.

DuckDB reads a copy under a plain name, so that nothing in the user's path is taken for a glob, a partition
or a URL. Its sniffer stays off, because it skips rows that it takes for titles or comments.
"""

import csv
import json
import shutil
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import duckdb
import numpy as np

from kb.tables.cells import BLANK, Cells, shown

MAX_ROW_BYTES = 8_000_000


def load(file: Path, path: str) -> Cells:
    loader = _LOADERS.get(Path(path).suffix.lower())
    if loader is None:
        raise ValueError(f"{path} isn't a table that kb reads. Save it as one of {', '.join(_LOADERS)}")
    cells = Cells(path)
    try:
        loader(cells, file)
    except (duckdb.Error, csv.Error) as error:
        cause = str(error).splitlines()[0].replace(str(cells.folder / "copy"), path)
        raise ValueError(f"{path} can't be read: {cause}. Export it again") from None
    if not len(cells.rows):
        raise ValueError(f"{path} has no rows. Export it again, with a header and at least one row")
    return cells


def _text_copy(cells: Cells, file: Path) -> Path:
    """A copy with LF line ends and no BOM."""
    copy, lines, unended = cells.folder / "copy", 0, 0
    try:
        with (
            file.open(encoding="utf-8-sig") as source,
            copy.open("w", encoding="utf-8", newline="") as target,
        ):
            while block := source.read(1 << 20):
                if "\0" in block:
                    raise UnicodeError
                target.write(block)
                # Only a line that spans blocks can be too long.
                head, _, rest = block.partition("\n")
                unended += len(head.encode())
                if unended > MAX_ROW_BYTES:
                    raise ValueError(f"{cells.path}, row {lines + 1} is over 8 MB. Keep long texts out of it")
                if len(head) < len(block):
                    lines, unended = lines + block.count("\n"), len(rest.rpartition("\n")[2].encode())
    except UnicodeError:
        with file.open(encoding="utf-8", errors="replace") as source:
            row = next(n for n, line in enumerate(source, 1) if "\ufffd" in line or "\0" in line)
        raise ValueError(f"{cells.path}, row {row}: this isn't UTF-8 text. Save the file as UTF-8") from None
    return copy


def _records(copy: Path, separator: str) -> Iterator[tuple[int, list[str]]]:
    """Each record that isn't blank, with the line on which it starts."""
    csv.field_size_limit(max(csv.field_size_limit(), MAX_ROW_BYTES))
    with copy.open(encoding="utf-8", newline="") as stream:
        reader = csv.reader(stream, delimiter=separator, skipinitialspace=True)
        line = 1
        for fields in reader:
            if any(field.strip(BLANK) for field in fields):
                yield line, fields
            line = reader.line_num + 1


def _separator(copy: Path) -> str:
    """The separator that splits the header, and the first row alike, into the most cells."""

    def fit(separator: str) -> tuple[bool, int]:
        widths = [len(fields) for _, fields in islice(_records(copy, separator), 2)] or [0]
        return widths[0] > 1 and widths[0] == widths[-1], widths[0]

    return max(",;\t", key=fit)


def _delimited(cells: Cells, file: Path) -> None:
    copy = _text_copy(cells, file)
    separator = _separator(copy)
    header_row, header = next(_records(copy, separator), (0, []))
    if not header:
        return
    cells.header_row = header_row
    cells.name_columns(header)
    columns = [f"c{i}" for i in range(len(header))]
    # No cell holds NUL, so NULL stands only for a cell that a short row lacks.
    source = f"""read_csv(?, auto_detect = false, header = false, delim = ?, quote = '"', escape = '"',
        comment = '', columns = ?, nullstr = ?, null_padding = true, strict_mode = true, parallel = false,
        max_line_size = {MAX_ROW_BYTES}, buffer_size = {2 * MAX_ROW_BYTES}, hive_partitioning = false)"""
    try:
        cells.fill(columns, source, [str(copy), separator, dict.fromkeys(columns, "VARCHAR"), "\0"])
    except duckdb.Error:
        _explain_shape(cells, copy, separator)
        raise
    filled = cells.each(" OR ".join(f"coalesce({column}, '') <> ''" for column in columns))
    records = np.flatnonzero(filled)
    if (filled & cells.each(f"{columns[-1]} IS NULL")).any():
        _explain_shape(cells, copy, separator)
        raise ValueError(f"{cells.path} has rows with too few cells. Check its quotes")
    if len(header) == 1:
        _refuse_gaps(cells, copy, separator)
    cells.rows = records[1:]
    cells.row_number = lambda record: next(
        islice(_records(copy, separator), int(np.searchsorted(records, record)), None)
    )[0]
    _refuse_open_quote(cells, copy, separator)


def _refuse_gaps(cells: Cells, copy: Path, separator: str) -> None:
    expected = None
    for line, fields in islice(_records(copy, separator), 1, None):
        if expected and line > expected:
            raise ValueError(
                f"{cells.path}, row {expected}: in a table of one column, a blank row may be a missing "
                "value. Fill it in or delete it"
            )
        expected = line + 1 + fields[0].count("\n")


def _refuse_open_quote(cells: Cells, copy: Path, separator: str) -> None:
    """A quote that is never closed would swallow the rest of the file."""
    with copy.open("rb") as stream:
        quotes = sum(block.count(b'"') for block in iter(lambda: stream.read(1 << 20), b""))
    if quotes % 2:
        _explain_shape(cells, copy, separator)


def _explain_shape(cells: Cells, copy: Path, separator: str) -> None:
    """Raises for the first row that is badly quoted, or wider or narrower than the header."""
    width, line = len(cells.names), 1
    with copy.open(encoding="utf-8", newline="") as stream:
        reader = csv.reader(stream, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            for fields in reader:
                if len(fields) != width and any(field.strip(BLANK) for field in fields):
                    fix = "Give each row one cell a column, and delete notes and totals"
                    if len(fields) > width:
                        fix = "Delete any title above the header, write decimals with a point, and quote text"
                    raise ValueError(
                        f"{cells.path}, row {line}: {shown(separator.join(fields))} has {len(fields)} "
                        f"cell(s), but the header in row {cells.header_row} has {width}. {fix}"
                    )
                line = reader.line_num + 1
        except csv.Error as error:
            raise ValueError(
                f'{cells.path}, row {line}: a quote is out of place ({error}). Close it, or write "" in text'
            ) from None


def _lines(copy: Path) -> Iterator[tuple[int, str]]:
    with copy.open(encoding="utf-8") as stream:
        yield from ((number, line) for number, line in enumerate(stream, 1) if line.strip())


def _json_lines(cells: Cells, file: Path) -> None:
    copy = _text_copy(cells, file)
    source = "read_ndjson_objects(?, hive_partitioning = false)"
    try:
        query = f"SELECT json_type(json), json_keys(json) FROM {source} GROUP BY ALL ORDER BY ALL"
        shapes = cells.database.execute(query, [str(copy)]).fetchall()
    except duckdb.Error:
        _explain_json(cells, copy)
        raise
    if any(kind != "OBJECT" or len(set(keys)) < len(keys) for kind, keys in shapes):
        _explain_json(cells, copy)
    names = list(dict.fromkeys(key for _, keys in shapes for key in keys))
    if not names:
        return
    cells.name_columns(names)
    pointers = ["/" + name.replace("~", "~0").replace("/", "~1") for name in names]
    cells.fill(
        (f"v[{i + 1}]" for i in range(len(names))),
        f"(SELECT json_extract_string(json, ?::VARCHAR[]) AS v FROM {source})",
        [pointers, str(copy)],
    )
    cells.rows = cells.each("rowid")
    cells.row_number = lambda record: next(islice(_lines(copy), record, None))[0]


def _explain_json(cells: Cells, copy: Path) -> None:
    for number, line in _lines(copy):
        try:
            pairs = json.loads(line, object_pairs_hook=tuple)
        except (ValueError, RecursionError):
            pairs = None
        place = f"{cells.path}, row {number}: {shown(line.strip())}"
        if not isinstance(pairs, tuple):
            raise ValueError(f"{place} isn't a JSON object. Write one whole object a line")
        if len(dict(pairs)) < len(pairs):
            raise ValueError(f"{place} has the same key twice. Rename one")


def _parquet(cells: Cells, file: Path) -> None:
    copy = str(shutil.copyfile(file, cells.folder / "copy"))
    # The schema has the names as stored. A query would rename those that differ only in case.
    schema = cells.database.execute("SELECT name, num_children FROM parquet_schema(?)", [copy]).fetchall()
    names, nested = [], 0
    for name, children in schema[1:]:
        if not nested:
            names.append(name)
        nested = max(nested - 1, 0) + (children or 0)
    cells.name_columns(names)
    columns = (f"#{i + 1}::VARCHAR" for i in range(len(names)))
    cells.fill(columns, "read_parquet(?, hive_partitioning = false)", [copy])
    cells.rows = cells.each("rowid")


_LOADERS = {
    ".csv": _delimited,
    ".tsv": _delimited,
    ".txt": _delimited,
    ".jsonl": _json_lines,
    ".ndjson": _json_lines,
    ".parquet": _parquet,
}
