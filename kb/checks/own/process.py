"""Running a user's program, with limits on its time and its output."""

import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, NamedTuple

from kb.store.tree import WorkTree

_LAST_BYTES = 500
_SECONDS_BETWEEN_LOOKS = 0.1
# It waits for the end of its input, which comes only if kb dies. No handler in kb could answer SIGKILL.
_GUARD = 'read group; read end; [ -z "$group" ] || kill -s KILL -- "-$group"; rm -rf -- "$0"'


class Finished(NamedTuple):
    code: int
    output: bytes
    last_words: str
    """The last line on standard error, after a colon, for a message."""


def run(
    arguments: Sequence[str],
    root: Path,
    scratch: Path,
    environment: Mapping[str, str],
    *,
    name: str,
    timeout: float,
    max_output: int | None,
    meanwhile: Callable[[], None],
) -> Finished:
    """Standard output is discarded if `max_output` is None. `scratch` is removed if kb is killed.

    Raises ValueError if the program can't start, takes over `timeout` seconds, or prints too much.
    """
    with _guard(scratch) as announce:
        try:
            process = subprocess.Popen(
                arguments,
                cwd=root,
                env=environment,
                bufsize=0,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL if max_output is None else subprocess.PIPE,
                stderr=subprocess.PIPE,
                start_new_session=True,
                preexec_fn=announce,
            )
        except OSError as error:
            raise ValueError(f"{name} can't be started: {error.strerror}") from None
        try:
            output, errors = _Tail(process.stdout, max_output or 0), _Tail(process.stderr, _LAST_BYTES)
            deadline = time.monotonic() + timeout
            while process.poll() is None and not output.overflowed:
                if time.monotonic() > deadline:
                    raise ValueError(f"{name} ran for over {timeout:g} s. Mend it, or raise `timeout`")
                _leave_if_orphaned()
                meanwhile()
                with suppress(subprocess.TimeoutExpired):
                    process.wait(_SECONDS_BETWEEN_LOOKS)
        finally:
            _stop(process)
    printed, lines = output.finish(), errors.finish().decode(errors="replace").strip().splitlines()
    if output.overflowed:
        limit = f"{(max_output or 0) >> 20} MiB"
        raise ValueError(f"{name} printed over {limit}. Print summaries, and send logs to standard error")
    return Finished(process.returncode, printed, f": {portable(lines[-1], root)}" if lines else "")


class _Tail:
    """Empties a pipe as it fills, and keeps its last `limit` bytes."""

    def __init__(self, pipe: IO[bytes] | None, limit: int) -> None:
        self.overflowed = False
        self._kept = bytearray()
        self._reader = threading.Thread(target=self._read, args=(pipe, limit), daemon=True)
        self._reader.start()

    def _read(self, pipe: IO[bytes] | None, limit: int) -> None:
        if pipe is None:
            return
        with pipe:
            while chunk := pipe.read(1 << 16):
                self._kept += chunk
                self.overflowed |= len(self._kept) > limit
                del self._kept[:-limit]

    def finish(self) -> bytes:
        self._reader.join(5)  # A child that has left the process group may hold the pipe for ever.
        return bytes(self._kept)


@contextmanager
def _guard(scratch: Path) -> Iterator[Callable[[], object] | None]:
    """Gives a function by which a new process names its group, to be ended if kb dies.

    The process calls it before the program starts. If kb did so afterwards, it could die in between.
    """
    if sys.platform == "win32":
        yield None
        return
    with subprocess.Popen(
        ["/bin/sh", "-c", _GUARD, scratch],
        bufsize=0,
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    ) as guard:
        assert guard.stdin
        send = guard.stdin.write
        try:
            yield lambda: send(b"%d\n" % os.getpid())
        finally:
            guard.kill()


def _leave_if_orphaned() -> None:
    """Under `kb run --jobs` this process is a worker, which would outlive a killed kb."""
    from multiprocessing import parent_process

    if (parent := parent_process()) and not parent.is_alive():
        raise SystemExit(1)


def _stop(process: "subprocess.Popen[bytes]") -> None:
    """Ends the process, and any workers that it started."""
    if sys.platform != "win32":
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()
    process.wait()


def portable(text: str, root: Path) -> str:
    """A message without the path of this clone, since it goes into the ledger."""
    for steps, folder in enumerate((root, *root.parents)):
        text = text.replace(f"{folder}{os.sep}", "../" * steps)
        if folder == WorkTree(root).top:
            break
    return text
