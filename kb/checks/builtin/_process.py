"""Running a user's program with a time limit."""

import os
import signal
import subprocess
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

_STEADY = {"PYTHONDONTWRITEBYTECODE": "1", "PYTHONHASHSEED": "0", "PYTHONUTF8": "1"}
# These could switch assertions off or pick other tests, and no record would show it.
_DROPPED = ("PYTHONOPTIMIZE", "PYTEST_ADDOPTS", "KB_DATA", "KB_PARAMS")


def run(
    arguments: Sequence[str],
    root: Path,
    folder: Path,
    *,
    name: str,
    timeout: float,
    variables: Mapping[str, str],
) -> int:
    """The exit code. What the program prints goes to `stdout` and `stderr` in `folder`.

    Raises ValueError if it can't start, or takes over `timeout` seconds.
    """
    environment = {key: value for key, value in os.environ.items() if key not in _DROPPED}
    with (folder / "stdout").open("wb") as stdout, (folder / "stderr").open("wb") as stderr:
        try:
            process = subprocess.Popen(
                arguments,
                cwd=root,
                env=environment | _STEADY | dict(variables),
                stdin=subprocess.DEVNULL,
                stdout=stdout,
                stderr=stderr,
                start_new_session=True,
            )
        except OSError as error:
            raise ValueError(f"{name} can't be started: {error.strerror}") from None
    try:
        return process.wait(timeout)
    except subprocess.TimeoutExpired:
        raise ValueError(f"{name} ran for over {timeout:g} s. Mend it, or raise `timeout`") from None
    finally:
        _stop(process)


def _stop(process: "subprocess.Popen[bytes]") -> None:
    """Ends the process, and any workers that it started."""
    if sys.platform != "win32":
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()
    process.wait()


def last_words(folder: Path, root: Path) -> str:
    """The last line that the program wrote to standard error, for a message."""
    with (folder / "stderr").open("rb") as stream:
        stream.seek(max(0, (folder / "stderr").stat().st_size - 500))
        lines = stream.read().decode(errors="replace").strip().splitlines()
    return f": {portable(lines[-1], root)}" if lines else ""


def portable(text: str, root: Path) -> str:
    """A message without the path of this clone, since it goes into the ledger."""
    return text.replace(f"{root}{os.sep}", "")
