"""Calling a user's Python function in a process of its own.

This keeps its prints, crashes and endless loops away from kb. It is no sandbox.
"""

import os
import pickle
import re
import signal
import subprocess
import sys
import tempfile
import traceback
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from types import ModuleType
from typing import Annotated, Any

from pydantic import AfterValidator

Driver = Callable[..., Iterable[Any]]
"""A module-level function of kb. It gets the user's function and the arguments, and yields plain data."""


def _reference(text: str) -> str:
    if text and not re.fullmatch(r".+\.py:[^\W\d]\w*", text):
        raise ValueError("write it as path/to/file.py:function")
    return text


Reference = Annotated[str, AfterValidator(_reference)]
"""`tools/file.py:function`, from the root of the knowledge base. It may be empty."""


def file_of(reference: str) -> str:
    return reference.rpartition(":")[0]


def drive(root: Path, reference: str, driver: Driver, *arguments: Any, timeout: float) -> Iterator[Any]:
    """What `driver(function, *arguments)` yields in a subprocess, passed on once it has finished.

    Raises ValueError if the function is missing, raises, exits or takes over `timeout` seconds.
    """
    with tempfile.TemporaryDirectory(prefix="kb-call-") as name:
        folder = Path(name)
        (folder / "request").write_bytes(pickle.dumps((reference, driver, arguments)))
        process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__, name],
            cwd=root,
            env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1", "PYTHONHASHSEED": "0", "PYTHONUTF8": "1"},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        try:
            code = process.wait(timeout)
        except subprocess.TimeoutExpired:
            raise ValueError(f"{reference} ran for over {timeout:g} s. Mend it, or raise `timeout`") from None
        finally:
            _stop(process)
        if (folder / "error").exists():
            raise ValueError((folder / "error").read_text(encoding="utf-8"))
        if code or not (folder / "done").exists():
            raise ValueError(f"{reference} ended its process before it had finished (exit code {code})")
        with (folder / "results").open("rb") as results:
            while results.peek(1):
                yield pickle.load(results)


def _stop(process: "subprocess.Popen[bytes]") -> None:
    """Ends the process, and any workers that it started."""
    if sys.platform != "win32":
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()
    process.wait()


def _load(file: Path) -> ModuleType:
    sys.path[:0] = [str(file.parent), str(Path.cwd())]
    module = sys.modules["kb_user_code"] = ModuleType("kb_user_code")
    module.__file__ = str(file)
    # From the source, because the record binds the source and cached bytecode may be older.
    exec(compile(file.read_bytes(), file, "exec"), vars(module))
    return module


def _serve(folder: Path) -> None:
    reference, driver, arguments = pickle.loads((folder / "request").read_bytes())
    path, _, name = reference.rpartition(":")
    file = Path(path).absolute()
    try:
        function = getattr(_load(file), name, None)
        if not callable(function):
            (folder / "error").write_text(f"{path} has no function {name}", encoding="utf-8")
            return
        with (folder / "results").open("wb") as results:
            for result in driver(function, *arguments):
                pickle.dump(result, results)
        (folder / "done").touch()
    except Exception as error:
        lines = [f.lineno for f in traceback.extract_tb(error.__traceback__) if f.filename == str(file)]
        at = f" at line {lines[-1]}" if lines else ""
        message = f"{reference} failed{at}: {type(error).__name__}: {error!s:.500}"
        (folder / "error").write_text(message, encoding="utf-8", errors="replace")


if __name__ == "__main__":
    _serve(Path(sys.argv[1]))
