"""A private DuckDB database."""

import re
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import duckdb

MEMORY = "500MB"
MAX_GROWTH = 1 << 30
_CAP = threading.Lock()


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


@contextmanager
def capped_memory() -> Iterator[None]:
    """On Linux, the process can't grow by more than `MAX_GROWTH` meanwhile.

    DuckDB's own limit doesn't hold inside a call of a function, such as `generate_series(0, step)`.
    """
    if sys.platform != "linux":
        yield
        return
    import resource

    with _CAP:
        before = soft, hard = resource.getrlimit(resource.RLIMIT_DATA)
        with suppress(OSError, ValueError):
            for kilobytes in re.findall(rb"VmData:\s*(\d+)", Path("/proc/self/status").read_bytes()):
                cap = int(kilobytes) * 1024 + MAX_GROWTH
                if soft == resource.RLIM_INFINITY or cap < soft:
                    resource.setrlimit(resource.RLIMIT_DATA, (cap, hard))
        try:
            yield
        finally:
            resource.setrlimit(resource.RLIMIT_DATA, before)
