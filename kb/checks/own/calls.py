"""Calling a user's Python code in a watched process, so that its prints, crashes and loops can't harm kb."""

import pickle
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from kb.checks.own.interpreter import find_python
from kb.checks.own.process import portable
from kb.checks.own.watching import watched

if TYPE_CHECKING:
    from kb.checks.inputs import Inputs

_WORKER = Path(__file__).parent / "guest" / "kb_worker.py"


class Called(NamedTuple):
    results: Iterator[Any]
    """What the driver yielded."""
    unwatched: list[str]


@contextmanager
def call(
    inputs: "Inputs",
    driver: str,
    reference: str,
    *arguments: Any,
    timeout: float,
    data: str = "",
    variables: Mapping[str, str] | None = None,
    needs_kb: bool = False,
) -> Iterator[Called]:
    """Runs `drive(function, *arguments)` of the module `driver` in `guest`, to its end.

    `reference` is `file.py:function`. Without a colon it is only a name for messages, and the driver gets no
    function. `data` is the table that the code is told to read. With `needs_kb`, kb's own Python and import
    path are used. Raises ValueError if the code is missing, raises, exits, reads a file that the check
    doesn't declare, or takes over `timeout` seconds.
    """
    if needs_kb:
        inputs = replace(inputs, python="")
    python = find_python(inputs.root, inputs.python)
    path = [str(Path(entry).absolute()) for entry in sys.path] if needs_kb else []
    with watched(inputs, reference) as run:
        folder = run.folder
        (folder / "request").write_bytes(pickle.dumps((driver, reference, arguments, path), protocol=4))
        finished = run.run(
            [python, str(_WORKER), str(folder)],
            timeout=timeout,
            variables=variables or {},
            meanwhile=lambda: _pass_on_progress(folder, inputs),
        )
        if (folder / "error").exists():
            problem = portable((folder / "error").read_text(encoding="utf-8"), inputs.root)
            raise ValueError(problem if needs_kb else _with_advice(problem, inputs.python))
        if finished.code or not (folder / "done").exists():
            raise ValueError(
                f"{reference} ended its process before it had finished "
                f"(exit code {finished.code}){finished.last_words}"
            )
        unwatched = run.unwatched(data)
        with (folder / "results").open("rb") as results:
            yield Called((pickle.load(results) for _ in iter(lambda: results.peek(1), b"")), unwatched)


def _pass_on_progress(folder: Path, inputs: "Inputs") -> None:
    with suppress(FileNotFoundError, ValueError):  # There may be none, or it may be half written.
        done, total, _ = (folder / "progress").read_text().split()
        inputs.progress(int(done), int(total))


def _with_advice(problem: str, python: str) -> str:
    if "ModuleNotFoundError: No module named" not in problem:
        return problem
    if python:
        return f"{problem}. Install it for {python}, the Python that kb.yaml names"
    return f"{problem}. This ran in kb's own Python: name yours with `python` in kb.yaml"
