"""pydantic's errors as findings that point into the file."""

from collections.abc import Iterator
from typing import Any, get_args

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from kb.model.fields import BLANKS, FaultAt
from kb.model.findings import Finding, Level, Rule, closest, suggest
from kb.model.meanings import Path
from kb.store import yamlslips
from kb.store.document import Document

UNKNOWN_FIELD = Rule("unknown-field", Level.STRUCTURAL, "The card has a field that its kind doesn't define.")
MISSING_FIELD = Rule("missing-field", Level.STRUCTURAL, "A required field is absent or empty.")
INVALID_VALUE = Rule("invalid-value", Level.STRUCTURAL, "A field holds a value that it doesn't take.")
INVALID_ID = Rule(
    "invalid-id",
    Level.STRUCTURAL,
    "An ID is KIND-slug; the slug holds ASCII letters, digits, `.`, `_` and `-`.",
)

MOST_PROBLEMS = 1000
"""Of one file. Any of them stops it from counting, so the rest can wait."""

_EXPECTED = {
    "string_type": ("text", "text that holds `: ` or starts with `[` or `{` needs single quotes"),
    "list_type": ("a list", "write one `- item` a line, or [a, b]"),
    "dict_type": ("a mapping", "write one `key: value` a line, or {key: value}"),
    "model_type": ("a mapping", "write one `key: value` a line, or {key: value}"),
    "int_parsing": ("a whole number", "use digits only"),
    "float_parsing": ("a number", "write it as 0.5 or 1e-3"),
    "bool_parsing": ("true or false", "write true or false"),
}


def drop_blanks(data: dict[str, Any], model: type[BaseModel]) -> dict[str, Any]:
    """Leaves out optional fields that are empty, `~` or `null`. Elsewhere these are text as typed."""
    if blank := {key for key, value in data.items() if value in BLANKS}:
        optional = {f.alias or name for name, f in model.model_fields.items() if not f.is_required()}
        return {key: value for key, value in data.items() if key not in blank or key not in optional}
    return data


def findings_of(
    error: ValidationError, model: type[BaseModel], document: Document, card: str | None, at: Path = ()
) -> Iterator[Finding]:
    """`at` is where in the document the validated data stands."""
    problems = error.errors(include_url=False)[:MOST_PROBLEMS]
    misspelt = {
        (*problem["loc"][:-1], closest(str(problem["loc"][-1]), _fields_at(model, problem["loc"][:-1])))
        for problem in problems
        if problem["type"] == "extra_forbidden"
    }
    reported = set()
    for problem in problems:
        if problem["type"] == "missing" and problem["loc"] in misspelt:
            continue
        finding = _finding(problem, model, document, card, at)
        # Each branch of a union reports the same value.
        if problem["type"] == "missing" or finding.place not in reported:
            yield finding
        if problem["type"] != "missing":
            reported.add(finding.place)


def _finding(
    problem: ErrorDetails, model: type[BaseModel], document: Document, card: str | None, at: Path
) -> Finding:
    kind, given, path = problem["type"], problem["input"], (*at, *problem["loc"])
    if isinstance(fault := problem.get("ctx", {}).get("error"), FaultAt):
        path = (*path, *fault.path)
    name = next((step for step in reversed(path) if isinstance(step, str) and "[" not in step), "the file")
    fields = _fields_at(model, problem["loc"][:-1])
    place = document.place(path, key=isinstance(fault, FaultAt))
    if kind == "extra_forbidden":
        hint = suggest(name, fields, f"the fields here are {', '.join(fields)}")
        if name == "status":
            hint = "remove it: a status is derived, and `kb status` shows it"
        return UNKNOWN_FIELD.at(document.place(path, key=True), f"unknown field `{name}`", hint, card)
    if kind == "missing" or (kind in ("string_too_short", "too_short") and not given):
        state = "is missing" if kind == "missing" else "is empty"
        hint = f"give `{name}`" + (
            f": {fields[name][0].lower()}{fields[name][1:]}" if fields.get(name) else ""
        )
        return MISSING_FIELD.at(place, f"`{name}` {state}", hint, card)
    if kind == "string_pattern_mismatch" and name == "id":
        hint = f"write {fields.get('id')}, with a slug of ASCII letters, digits, `.`, `_` and `-`"
        return INVALID_ID.at(place, f"`{given}` is not a valid ID here", hint, card)
    if kind in ("model_type", "dict_type", "list_type") and isinstance(given, str) and "：" in given:
        return yamlslips.FULL_WIDTH.at(document.place(path, text="："), *yamlslips.full_width("："), card)
    if kind in _EXPECTED:
        expected, hint = _EXPECTED[kind]
        return INVALID_VALUE.at(place, f"`{name}` must be {expected}", hint, card)
    if kind == "literal_error":
        expected = problem["ctx"]["expected"]
        hint = suggest(str(given), expected.split("'")[1::2], f"use {expected}")
        return INVALID_VALUE.at(place, f"`{name}` can't be `{given}`", hint, card)
    cause = problem["msg"].removeprefix("Value error, ").replace("Input should", "it should")
    return INVALID_VALUE.at(place, f"`{name}` is not valid", cause, card)


def _fields_at(model: type[BaseModel], path: Path) -> dict[str, str]:
    """Names and descriptions of the fields of the model that is nested at `path`."""
    for step in path:
        field = model.model_fields.get(step) if isinstance(step, str) else None
        model = (field and _model_in(field.annotation)) or model
    return {field.alias or name: field.description or "" for name, field in model.model_fields.items()}


def _model_in(annotation: Any) -> type[BaseModel] | None:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return annotation
    return next(filter(None, map(_model_in, get_args(annotation))), None)
