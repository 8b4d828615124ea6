"""Files in, rows out. No row is dropped silently and no value is guessed."""

from kb.tables.selection import read_table, select
from kb.tables.table import Table

__all__ = ["Table", "read_table", "select"]
