"""Tables of results, read through DuckDB. No row is dropped silently and no value is guessed."""

from kb.checks.tables.selection import read_table
from kb.checks.tables.table import Table

__all__ = ["Table", "read_table"]
