"""A private DuckDB database."""

from contextlib import suppress
from pathlib import Path

import duckdb

MEMORY = "500MB"


def connect(*, spill: Path | None, threads: int = 2) -> duckdb.DuckDBPyConnection:
    """Without `spill`, work that outgrows the memory fails."""
    database = duckdb.connect(
        config={
            "autoinstall_known_extensions": False,
            "autoload_known_extensions": False,
            "python_enable_replacements": False,
            "temp_directory": str(spill or ""),
            "memory_limit": MEMORY,
            "threads": threads,
        }
    )
    database.execute("SET enable_progress_bar = false")
    return database


def lock_down(database: duckdb.DuckDBPyConnection) -> None:
    """From here on it reaches no file, network or extension, and no setting can change."""
    # Only some builds have time zones. Those that do would use the machine's.
    with suppress(duckdb.Error):
        database.execute("SET TimeZone = 'UTC'; SET Calendar = 'gregorian'")
    database.execute("SET enable_external_access = false; SET lock_configuration = true")
