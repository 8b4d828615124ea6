"""The rows that a run used, as one CSV file that can be committed in place of the raw logs."""

from collections.abc import Mapping
from pathlib import Path

from kb.tables.table import Table

PART_COLUMN = "kb_rows"
"""The first column. It says whether a row is the `check`'s or the `control`'s."""


def text_of(tables: Mapping[str, Table]) -> str:
    """`tables` are by part. Only the columns that were used are written."""
    raise NotImplementedError


def read(root: Path, path: str, part: str) -> Table:
    raise NotImplementedError
