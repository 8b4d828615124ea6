"""A private DuckDB database."""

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
