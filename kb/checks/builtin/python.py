"""A user's Python function."""

import inspect
import json
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any

from pydantic import ConfigDict, validate_call

from kb.checks.builtin import _own
from kb.checks.builtin._usercode import Reference, drive, file_of
from kb.checks.method import Measurement, Method
from kb.model.fields import required

if TYPE_CHECKING:
    from kb.checks.inputs import Inputs


class Params(_own.OwnParams):
    function: Reference = required("The function, as `path/to/file.py:name`.")


def _call(function: Callable[..., Any], arguments: dict[str, Any]) -> Iterator[str]:
    """Runs in the subprocess. The function's own annotations convert its arguments, which arrive as text."""
    inspect.signature(function).bind(**arguments)
    try:
        answer = validate_call(config=ConfigDict(arbitrary_types_allowed=True))(function)(**arguments)
    except AssertionError as error:
        answer = {"outcome": "fails", "reasons": [f"an assertion failed: {error!s:.500}".rstrip(": ")]}
    yield json.dumps(answer, default=_unwrapped)


def _unwrapped(value: Any) -> Any:
    if hasattr(value, "tolist"):
        return value.tolist()
    raise TypeError(f"a {type(value).__name__} can't be recorded. Return numbers, texts, lists and mappings")


def measure(inputs: "Inputs", params: Params) -> Measurement:
    with _own.data_path(inputs) as data:
        arguments = params.passed_on | ({"data": data} if data else {})
        (answer,) = drive(inputs, params.function, _call, arguments, timeout=params.timeout)
    return _own.measurement(params.function, json.loads(answer))


METHOD = Method(
    name="python",
    version=1,
    summary="Calls your function with `data` and any further parameters, as keyword arguments.",
    family="own",
    verdict=f"{_own.OWN_VERDICT} A failed `assert` fails; any other exception is an error.",
    params=Params,
    values=_own.OPEN_VALUES,
    measure=measure,
    needs_data=False,
    data_files=lambda params: params.inputs,
    code_files=lambda params: [file_of(params.function), *params.files],
)
