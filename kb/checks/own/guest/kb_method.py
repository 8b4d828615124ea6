"""The driver of a method from another package. Unlike the other drivers, it runs in kb's own Python."""

import json
import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from kb.checks.catalogue import load_method
from kb.checks.inputs import Inputs
from kb.checks.judging import plain
from kb.checks.method import Measurement


def drive(name: str, fields: dict[str, Any], given: dict[str, Any]) -> Iterator[Measurement | str]:
    """The measurement, or the reason why there is none. `fields` are those of Inputs, except `progress`."""
    progress = Path(sys.argv[1], "progress")

    def report(done: int, total: int) -> None:
        progress.write_text(f"{done} {total} end")

    try:
        measured = _measure(name, Inputs(progress=report, **fields), given)
    except ValueError as error:
        yield str(error)
    else:
        # As JSON, because unpickling an object of the package would import it in kb's own process.
        yield replace(measured, values=json.loads(json.dumps(plain(measured.values))))


def _measure(name: str, inputs: Inputs, given: dict[str, Any]) -> Measurement:
    method = load_method(name)
    assert method is not None
    try:
        params = method.params.model_validate(given)
    except ValidationError as error:
        problems = (f"params.{'.'.join(map(str, each['loc']))}: {each['msg']}" for each in error.errors())
        raise ValueError("; ".join(problems)) from None
    if undeclared := sorted({*method.data_files(params), *method.code_files(params)} - {*inputs.declared}):
        raise ValueError(
            f"{name} reads {', '.join(undeclared)}. List code under `files` and data under `inputs`"
        )
    return method.measure(inputs, params)
