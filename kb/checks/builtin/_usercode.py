"""Calling a user's Python code in a process of its own.

This keeps its prints, crashes and endless loops away from kb. It is no sandbox.
"""

import pickle
import re
import sys
import tempfile
import traceback
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import AfterValidator

from kb.checks.builtin import _process
from kb.checks.builtin._watch import Watch

if TYPE_CHECKING:
    from kb.checks.inputs import Inputs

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


def drive(
    inputs: "Inputs",
    reference: str,
    driver: Driver,
    *arguments: Any,
    timeout: float,
    variables: Mapping[str, str] | None = None,
) -> Iterator[Any]:
    """What `driver(function, *arguments)` yields in a subprocess, passed on once it has finished.

    A `reference` without a colon is only a name for messages, and the driver gets no function.
    Raises ValueError if the code is missing, raises, exits, reads a file that the check doesn't declare, or
    takes over `timeout` seconds.
    """
    with tempfile.TemporaryDirectory(prefix="kb-call-") as name:
        folder = Path(name)
        (folder / "request").write_bytes(pickle.dumps((reference, driver, arguments, inputs.declared)))
        command = [sys.executable, "-P", "-m", __name__, name]
        code = _process.run(
            command, inputs.root, folder, name=reference, timeout=timeout, variables=variables or {}
        )
        if (folder / "error").exists():
            raise ValueError(_process.portable((folder / "error").read_text(encoding="utf-8"), inputs.root))
        if code or not (folder / "done").exists():
            said = _process.last_words(folder, inputs.root)
            raise ValueError(f"{reference} ended its process before it had finished (exit code {code}){said}")
        with (folder / "results").open("rb") as results:
            while results.peek(1):
                yield pickle.load(results)


def _load(file: Path) -> ModuleType:
    sys.path[:0] = [str(file.parent), str(Path.cwd())]
    module = sys.modules["kb_user_code"] = ModuleType("kb_user_code")
    module.__file__ = str(file)
    # From the source, because the record binds the source and cached bytecode may be older.
    exec(compile(file.read_bytes(), file, "exec"), vars(module))
    return module


def _serve(folder: Path) -> str:
    """Does the work, and returns what went wrong, if anything did."""
    reference, driver, arguments, declared = pickle.loads((folder / "request").read_bytes())
    path, _, name = reference.rpartition(":")
    file = Path(path).absolute()
    watch = Watch(Path.cwd())
    try:
        functions = [getattr(_load(file), name, None)] if path else []
        if not all(map(callable, functions)):
            return f"{path} has no function {name}"
        with (folder / "results").open("wb") as results:
            for result in driver(*functions, *arguments):
                pickle.dump(result, results)
    except Exception as error:
        lines = [f.lineno for f in traceback.extract_tb(error.__traceback__) if f.filename == str(file)]
        at = f" at line {lines[-1]}" if lines else ""
        return f"{reference} failed{at}: {type(error).__name__}: {error!s:.500}"
    if undeclared := watch.undeclared(declared):
        fix = "List code under `files` and data under `inputs`"
        return f"{reference} read {', '.join(undeclared[:10])}, which the check doesn't declare. {fix}"
    return ""


if __name__ == "__main__":
    problem = _serve(Path(sys.argv[1]))
    Path(sys.argv[1], "error" if problem else "done").write_text(problem, encoding="utf-8", errors="replace")
