"""A user's command, which prints JSON."""

import json
import posixpath
import tempfile
from pathlib import Path
from typing import TYPE_CHECKING, Any

from kb.checks.builtin import _own, _process
from kb.checks.method import Measurement, Method
from kb.model.fields import required

if TYPE_CHECKING:
    from kb.checks.inputs import Inputs

_SCRIPTS = (".py", ".sh", ".r", ".jl", ".m", ".js", ".pl", ".rb")


class Params(_own.OwnParams):
    command: list[str] = required(
        "The program and its arguments, as a list. No shell is involved. `{data}` stands for the "
        "table's path."
    )


def _scripts(params: Params) -> list[str]:
    """The arguments that are plainly code in the knowledge base, so that they needn't be declared twice."""
    words = [word for word in params.command if not word.startswith(("-", "/")) and "\n" not in word]
    local = [
        word
        for word in words
        if word.lower().endswith(_SCRIPTS) or (word == params.command[0] and "/" in word)
    ]
    return [posixpath.normpath(word) for word in local if not word.startswith(".venv/")]


def _once(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(dict(pairs)) < len(pairs):
        raise ValueError("a key is given twice")
    return dict(pairs)


def measure(inputs: "Inputs", params: Params) -> Measurement:
    name = params.command[0]
    with _own.data_path(inputs) as data, tempfile.TemporaryDirectory(prefix="kb-command-") as temporary:
        folder, variables = Path(temporary), _own.variables(data, params)
        command = [word.replace("{data}", data) for word in params.command]
        if code := _process.run(
            command, inputs.root, folder, name=name, timeout=params.timeout, variables=variables
        ):
            raise ValueError(f"{name} exited with code {code}{_process.last_words(folder, inputs.root)}")
        if (folder / "stdout").stat().st_size > _own.MAX_ANSWER_BYTES:
            raise ValueError(f"{name} printed over 1 MiB. Print summaries, and send logs to standard error")
        try:
            answer = json.loads((folder / "stdout").read_bytes(), object_pairs_hook=_once)
        except ValueError as error:
            raise ValueError(f"{name} must print JSON alone, with logs on standard error: {error}") from None
    return _own.measurement(name, answer)


METHOD = Method(
    name="command",
    version=1,
    summary="Runs a program that prints JSON.",
    family="own",
    verdict=f"{_own.OWN_VERDICT} An exit code other than 0 is an error.",
    params=Params,
    values=_own.OPEN_VALUES,
    measure=measure,
    needs_data=lambda params: any("{data}" in word for word in params.command),
    data_files=lambda params: params.inputs,
    code_files=lambda params: [*_scripts(params), *params.files],
)
