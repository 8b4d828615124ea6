"""Taking turns, for commands whose writes depend on what they have just read."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

OnWait = Callable[[], None]
"""Called once, when another command must finish first."""


@contextmanager
def locked(folder: Path, on_wait: OnWait) -> Iterator[None]:
    """Waits for any other holder. Hold it over no question to the user, and no check.

    The lock is on the folder itself, so it needs no file and no disk space, and it dies with its process.
    Windows can't lock a folder; there, `atomic` alone keeps one command from overwriting another's work.
    """
    if sys.platform == "win32":
        yield
        return
    import fcntl

    descriptor = os.open(folder, os.O_RDONLY)
    try:
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            on_wait()
            fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield
    finally:
        os.close(descriptor)
