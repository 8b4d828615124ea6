"""Talking to `worker.py`. One worker serves all the queries of a process, in turn."""

import atexit
import json
import os
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

MAX_SECONDS: float = 30
MAX_MEMORY = 1 << 30
TOO_LARGE = "the query needs too much memory. Select fewer rows or columns, and check its joins"

# With -P, no file of the knowledge base can pose as a module.
_START = "import sys; sys.path[:] = sys.argv[1:]; from kb.query.worker import main; main()"


class _Worker:
    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._turn = threading.Lock()
        atexit.register(self._stop)

    def ask(self, request: dict[str, Any]) -> dict[str, Any]:
        line = json.dumps(request | {"seconds": MAX_SECONDS}, ensure_ascii=False).encode(errors="replace")
        with self._turn:
            start = time.monotonic()
            try:
                reply = self._exchange(line)
            except BaseException:
                self._stop()  # Or its answer would be taken for that of the next query.
                raise
            if reply.endswith(b"\n"):
                answer: dict[str, Any] = json.loads(reply)
                return answer
            last_words = self._stop()
        if time.monotonic() - start >= MAX_SECONDS and not last_words:
            return {
                "error": f"the query took over {MAX_SECONDS} seconds. Check that each join has its condition"
            }
        return {"error": f"DuckDB stopped, perhaps for lack of memory. {last_words}".strip()}

    def _exchange(self, line: bytes) -> bytes:
        if self._process is None or self._process.poll() is not None:
            self._start()
        assert self._process and self._process.stdin and self._process.stdout
        with suppress(BrokenPipeError):
            self._process.stdin.writelines((line, b"\n"))
            self._process.stdin.flush()
        return self._process.stdout.readline()

    def _start(self) -> None:
        self._stop()
        self._errors = tempfile.TemporaryFile()  # noqa: SIM115 (closed in `_stop`)
        folders = [*filter(None, sys.path), str(Path(__file__).parents[2])]
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", _START, *folders],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._errors,
            # NumPy would reserve memory for a thread on each core.
            env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
        )

    def _stop(self) -> str:
        """Gives the last line that it printed as an error."""
        process, self._process = self._process, None
        if process is None:
            return ""
        with suppress(BrokenPipeError), process:
            process.kill()
        with self._errors as errors:
            errors.seek(0)
            return errors.read().decode(errors="replace").strip().rpartition("\n")[2]


@cache
def _worker_of(pid: int) -> _Worker:
    """A forked process must not share its parent's pipes."""
    return _Worker()


def ask_worker(**request: Any) -> dict[str, Any]:
    """The answer has an `error` if the query failed."""
    return _worker_of(os.getpid()).ask(request)
