"""Progress on standard error: bars on a terminal, and an occasional line in a log."""

import sys
import time
from typing import Any

from kb.cli import output

_SECONDS_BETWEEN_LINES = 5


class Progress:
    def __init__(self, checks: int) -> None:
        self._checks = checks
        self._finished = 0
        self._last_line = time.monotonic()
        self._tasks: dict[str, Any] = {}
        self._bars = None
        if sys.stderr.isatty():
            from rich.console import Console
            from rich.progress import Progress as Bars

            self._bars = Bars(
                console=Console(stderr=True), transient=True, redirect_stdout=False, redirect_stderr=False
            )
            self._overall = self._bars.add_task("checks", total=checks)

    def update(self, check: str, done: int, total: int) -> None:
        """A total of 0 says that the check has started."""
        if self._bars:
            if check not in self._tasks:
                self._tasks[check] = self._bars.add_task(check, total=None)
            self._bars.update(self._tasks[check], completed=done, total=total or None)
            self._bars.start()
        elif time.monotonic() - self._last_line >= _SECONDS_BETWEEN_LINES:
            share = f" {done / total:.0%}" if total else ""
            output.line(f"[{self._finished}/{self._checks}] {check}{share}", err=True)
            self._last_line = time.monotonic()

    def finish(self, check: str) -> None:
        """Clears the bars until the next update, so that a result can be printed."""
        self._finished += 1
        if self._bars and check in self._tasks:
            self._bars.remove_task(self._tasks.pop(check))
            self._bars.advance(self._overall)
        self.close()

    def close(self) -> None:
        if self._bars:
            self._bars.stop()
