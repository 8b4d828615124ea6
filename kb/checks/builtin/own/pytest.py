"""A user's pytest tests, by node ID."""

import posixpath
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

from pydantic import AfterValidator

from kb.checks.method import Measurement, Method
from kb.checks.own import answers, suites
from kb.model.fields import Filled, Many, required
from kb.store.tree import WorkTree

if TYPE_CHECKING:
    from kb.checks.inputs import Inputs


def _node_id(text: str) -> str:
    if text.startswith(("-", "@")):
        raise ValueError("give a node ID such as tests/test_x.py::test_y, not an option")
    path, separator, rest = text.partition("::")
    return posixpath.normpath(path) + separator + rest


class Params(answers.OwnParams):
    tests: Many[Annotated[Filled, AfterValidator(_node_id)]] = required(
        "Node IDs, such as `tests/test_x.py::test_y`; files; or folders."
    )


def _selects(selector: str, name: str) -> bool:
    return selector in (".", name) or name.startswith((f"{selector}::", f"{selector}/", f"{selector}["))


def measure(inputs: "Inputs", params: Params) -> Measurement:
    from kb.checks.own.calls import call
    from kb.checks.own.process import portable

    # pytest gives no full name to a test outside its root folder.
    leaves_root = any(test.partition("/")[0] == ".." for test in params.tests)
    top = WorkTree(inputs.root).top if leaves_root else inputs.root
    with (
        answers.data_path(inputs) as data,
        call(
            inputs,
            "kb_pytest",
            "pytest",
            params.tests,
            str(top),
            timeout=params.timeout,
            data=data,
            variables=answers.variables(data, params),
        ) as called,
    ):
        ((code, interrupted, found),) = called.results
    cases = []
    for name, result, message in found:
        file, separator, test = name.partition("::")
        spelt = posixpath.relpath((top / file).as_posix(), inputs.root.as_posix())
        cases.append(suites.Case(spelt + separator + test, result, portable(message, inputs.root)))
    unmatched = [test for test in params.tests if not any(_selects(test, case.name) for case in cases)]
    measurement = suites.verdict(cases, unmatched, [suites.INTERRUPTED] if interrupted else [])
    if code and measurement.verdict == "meets":
        raise ValueError(f"pytest exited with code {code}, although no test failed")
    return replace(measurement, unwatched=called.unwatched)


METHOD = Method(
    name="pytest",
    version=1,
    summary="Runs your pytest tests.",
    family="own",
    verdict=suites.VERDICT,
    params=Params,
    values=suites.VALUES,
    measure=measure,
    needs_data=False,
    data_files=lambda params: params.inputs,
    code_files=lambda params: [*(test.partition("::")[0] for test in params.tests), *params.files],
)
