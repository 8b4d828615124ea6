"""Running a user's program with the watcher in each of its Python processes."""

import ast
import os
import shutil
import tempfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import kb
from kb.checks.method import UndeclaredReadError
from kb.checks.own import process, reads
from kb.checks.own.guest import watcher
from kb.checks.own.interpreter import find_python
from kb.checks.own.reads import Event
from kb.store import git
from kb.store.tree import WorkTree

if TYPE_CHECKING:
    from kb.checks.inputs import Inputs

_REPRODUCIBLE_ENV = {"PYTHONDONTWRITEBYTECODE": "1", "PYTHONHASHSEED": "0", "PYTHONUTF8": "1"}
# These could switch assertions off, pick other tests or bring old bytecode, and no record would show it.
_DROPPED = ("PYTHONOPTIMIZE", "PYTEST_ADDOPTS", "PYTHONPYCACHEPREFIX", "KB_DATA", "KB_PARAMS")
# Hypothesis and Numba would otherwise keep caches beside the code, and read them in the next run.
_TEMPORARY = ("TMPDIR", "HYPOTHESIS_STORAGE_DIRECTORY", "NUMBA_CACHE_DIR")


class Watched:
    """One run of a program. `folder` is for the files that kb exchanges with it."""

    def __init__(self, inputs: "Inputs", folder: Path, name: str) -> None:
        self.folder = folder
        self._inputs, self._name = inputs, name
        self._top = WorkTree(inputs.root).top
        self._startup = folder / "startup"

    def run(
        self,
        arguments: Sequence[str],
        *,
        timeout: float,
        variables: Mapping[str, str],
        max_output: int | None = None,
        meanwhile: Callable[[], None] = lambda: None,
    ) -> process.Finished:
        root, environment = self._inputs.root, self._environment() | dict(variables)
        places = [str(root), str(self._top), str(Path(kb.__file__).resolve().parent)]
        (self.folder / "tmp").mkdir()
        self._startup.mkdir()
        shutil.copyfile(watcher.__file__, self._startup / "sitecustomize.py")
        (self._startup / watcher.PLACES).write_bytes(os.fsencode("\0".join(places)))
        watcher.Watcher(str(self._startup), *places).launch(None, arguments, root, environment)
        return process.run(
            arguments,
            root,
            self.folder,
            environment,
            name=self._name,
            timeout=timeout,
            max_output=max_output,
            meanwhile=meanwhile,
        )

    def _environment(self) -> dict[str, str]:
        inherited = git.environment(self._inputs.root)
        environment = {key: value for key, value in inherited.items() if key not in _DROPPED}
        leading = {"PYTHONPATH": str(self._startup)}
        if self._inputs.python:
            leading["PATH"] = str(Path(find_python(self._inputs.root, self._inputs.python)).parent)
        for key, first in leading.items():
            environment[key] = os.pathsep.join(filter(None, (first, environment.get(key))))
        return environment | _REPRODUCIBLE_ENV | dict.fromkeys(_TEMPORARY, str(self.folder / "tmp"))

    def unwatched(self, data: str = "") -> list[str]:
        """What kb couldn't see. `data` is the table that the program was given, which may be temporary.

        Raises if the program read a file of the repository that the check doesn't declare.
        """
        inputs, root = self._inputs, self._inputs.root
        declared = [Path(os.path.normpath(root / path)) for path in inputs.declared]
        places = reads.Places(
            root=root,
            top=self._top,
            home=Path(os.path.realpath(os.path.expanduser("~"))),  # noqa: PTH111 (there may be no home)
            temporary=[
                self.folder,
                *([Path(data).resolve().parent] if data and not inputs.is_whole_file else []),
            ],
            declared=frozenset([*declared, *(path.resolve() for path in declared)]),
            declared_folders=[(root / path).resolve() for path in inputs.declared_folders],
        )
        with (self._startup / watcher.LOG).open(encoding="ascii") as log:
            undeclared, unwatched = reads.judge([_event(line) for line in log], places)
        if undeclared:
            raise UndeclaredReadError(self._name, undeclared)
        return unwatched


@contextmanager
def watched(inputs: "Inputs", name: str) -> Iterator[Watched]:
    """`name` stands for the program in messages."""
    # The prefix is short, because multiprocessing puts sockets below it, whose paths have a low limit.
    with tempfile.TemporaryDirectory(prefix="kb-", ignore_cleanup_errors=True) as folder:
        yield Watched(inputs, Path(folder).resolve(), name)


def _event(line: str) -> Event:
    try:
        event = Event(*ast.literal_eval(line))
    except (SyntaxError, ValueError, TypeError):
        return Event("lost")
    return _as_interpreter(event) if event.kind == "launch" else event


def _as_interpreter(launch: Event) -> Event:
    """The launch of a script whose first line names Python is a launch of that Python."""
    try:
        with Path(launch.target).open("rb") as program:
            first = program.readline(500) if Path(launch.target).is_absolute() else b""
    except OSError:
        return launch
    words = os.fsdecode(first[2:]).split() if first.startswith(b"#!") else []
    if words and reads.program_name(words[0]) == "env":
        words = [word for word in words[1:2] if word != "-S"] + words[2:]
    if words and reads.is_python(words[0]):
        return launch._replace(target=words[0], more=tuple(words[1:]))
    return launch
