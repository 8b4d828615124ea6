"""Calling the readers as kb.tables does."""

import json

from kb.tables.readers import reader_for


def read(file, rows=""):
    return reader_for(file.name)(file, f"data/{file.name}", rows)


def read_json(folder, content, rows=""):
    file = folder / "x.json"
    text = content if isinstance(content, str | bytes) else json.dumps(content)
    file.write_bytes(text if isinstance(text, bytes) else text.encode())
    return read(file, rows)


def table(records):
    columns = {name: list(records.column(name)) for name in records.names}
    assert all(len(column) == records.count for column in columns.values())
    return columns


def rows_of(records):
    columns = table(records)
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]
