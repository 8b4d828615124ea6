"""Finding a method by name: built in, or from another package's entry point."""

import importlib
import math
from dataclasses import fields, replace
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pydantic import ConfigDict, Field

from kb.checks import builtin
from kb.checks.method import Declaring, Measurement, Method

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

    from kb.checks.inputs import Inputs

ENTRY_POINT_GROUP = "kb.methods"


@cache
def _builtin_modules() -> dict[str, str]:
    """Found by their file names, so that lint imports only the methods that checks name."""
    files = sorted(Path(builtin.__path__[0]).glob("*/[!_]*.py"))
    return {
        file.stem.replace("_", "-"): f"{builtin.__name__}.{file.parent.name}.{file.stem}" for file in files
    }


@cache
def builtin_names() -> list[str]:
    return sorted(_builtin_modules())


@cache
def _entry_points() -> dict[str, "EntryPoint"]:
    from importlib.metadata import entry_points  # Slow, and most libraries use built-in methods alone.

    return {point.name: point for point in entry_points(group=ENTRY_POINT_GROUP)}


def method_names() -> list[str]:
    return sorted({*builtin_names(), *_entry_points()})


@cache
def find_method(name: str) -> Method[Any] | None:
    """A built-in name always means the built-in method. Another package's code isn't imported here."""
    if name in builtin_names():
        method: Method[Any] = importlib.import_module(_builtin_modules()[name]).METHOD
        return method
    if name not in _entry_points():
        return None
    package = _entry_points()[name].dist
    assert package is not None
    return Method(
        name=name,
        version=f"{package.name} {package.version}",
        summary=f"From the package {package.name}.",
        params=_Unchecked,
        values={"*": "Whatever the method returns."},
        measure=partial(_measure_foreign, name),
        needs_data=False,
        data_files=lambda params: params.inputs,
        code_files=lambda params: params.files,
    )


def load_method(name: str) -> Method[Any] | None:
    """The method's own declaration, which for another package's means importing it."""
    if name in builtin_names() or name not in _entry_points():
        return find_method(name)
    method = _entry_points()[name].load()
    if not isinstance(method, Method):
        raise ValueError(f"the entry point {name} is not a kb.plugin.Method")
    return method


class _Unchecked(Declaring):
    """Reading a card must not run the code that it names, so these parameters are checked by `kb run`."""

    model_config = ConfigDict(extra="allow")

    seed: int | None = Field(None, description="Passed on to the method, and kept in the record.")


def _measure_foreign(name: str, inputs: "Inputs", given: _Unchecked) -> Measurement:
    """In a watched process, because an editable package's code changes while its version doesn't."""
    from kb.checks.own.calls import call

    sent = {field.name: getattr(inputs, field.name) for field in fields(inputs) if field.name != "progress"}
    params = given.model_dump(exclude={"files", "inputs"}, exclude_none=True)
    with call(inputs, "kb_method", name, name, sent, params, timeout=math.inf, needs_kb=True) as called:
        (measured,) = called.results
    if not isinstance(measured, Measurement):
        raise ValueError(measured)
    if inputs.keeps_rows:
        # The snapshot is taken in this process, which can't know which columns the other one used.
        for column in inputs.table.small_columns:
            inputs.table.empty(column)
    return replace(measured, unwatched=sorted({*measured.unwatched, *called.unwatched}))
