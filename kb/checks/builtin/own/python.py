"""A user's Python function."""

import json
from dataclasses import replace
from typing import TYPE_CHECKING

from kb.checks.method import Measurement, Method
from kb.checks.own import answers
from kb.checks.own.answers import Reference, file_of
from kb.model.fields import required

if TYPE_CHECKING:
    from kb.checks.inputs import Inputs


class Params(answers.OwnParams):
    function: Reference = required("The function, as `path/to/file.py:name`.")


def measure(inputs: "Inputs", params: Params) -> Measurement:
    from kb.checks.own.calls import call

    with answers.data_path(inputs) as data:
        arguments = params.passed_on | ({"data": data} if data else {})
        with call(
            inputs, "kb_function", params.function, arguments, timeout=params.timeout, data=data
        ) as called:
            (answer,) = called.results
    return replace(answers.measurement(params.function, json.loads(answer)), unwatched=called.unwatched)


METHOD = Method(
    name="python",
    version=1,
    summary="Calls your function with `data` and any further parameters, as keyword arguments.",
    family="own",
    verdict=f"{answers.OWN_VERDICT} A failed `assert` fails; any other exception is an error.",
    params=Params,
    values=answers.OPEN_VALUES,
    measure=measure,
    needs_data=False,
    data_files=lambda params: params.inputs,
    code_files=lambda params: [file_of(params.function), *params.files],
)
