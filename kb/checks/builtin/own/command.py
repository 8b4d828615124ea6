"""A user's command, which prints JSON."""

import json
import posixpath
import re
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from kb.checks.method import SCRIPTS, Measurement, Method
from kb.checks.own import answers
from kb.model.fields import required

if TYPE_CHECKING:
    from kb.checks.inputs import Inputs


class Params(answers.OwnParams):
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
        if word.lower().endswith(SCRIPTS) or (word == params.command[0] and "/" in word)
    ]
    return [posixpath.normpath(word) for word in local if not re.match(r"(\.\./)*\.venv/", word)]


def _once(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(dict(pairs)) < len(pairs):
        raise ValueError("a key is given twice")
    return dict(pairs)


def measure(inputs: "Inputs", params: Params) -> Measurement:
    from kb.checks.own.watching import watched

    name = params.command[0]
    with answers.data_path(inputs) as data, watched(inputs, name) as run:
        finished = run.run(
            [word.replace("{data}", data) for word in params.command],
            timeout=params.timeout,
            variables=answers.variables(data, params),
            max_output=answers.MAX_ANSWER_BYTES,
        )
        if finished.code:
            raise ValueError(f"{name} exited with code {finished.code}{finished.last_words}")
        unwatched = run.unwatched(data)
    try:
        answer = json.loads(finished.output, object_pairs_hook=_once)
    except ValueError as error:
        raise ValueError(f"{name} must print JSON alone, with logs on standard error: {error}") from None
    return replace(answers.measurement(name, answer), unwatched=unwatched)


METHOD = Method(
    name="command",
    version=1,
    summary="Runs a program that prints JSON.",
    family="own",
    verdict=f"{answers.OWN_VERDICT} An exit code other than 0 is an error.",
    params=Params,
    values=answers.OPEN_VALUES,
    measure=measure,
    needs_data=lambda params: any("{data}" in word for word in params.command),
    data_files=lambda params: params.inputs,
    code_files=lambda params: [*_scripts(params), *params.files],
)
