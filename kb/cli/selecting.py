"""The flags that choose rows, for data and claim. Each has the name of a check's field."""

import json
import os
import re
import shlex
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

import click

from kb.cli.common import start_folder
from kb.errors import KbError
from kb.model.findings import Finding
from kb.store import yamlread
from kb.store.document import Document

F = TypeVar("F", bound=Callable[..., Any])

_CONDITION = re.compile(r"(.+?)\s*(!=|>=|<=|=)\s*(.*)", re.DOTALL)
_PARTS = {"!=": "not", ">=": "min", "<=": "max"}
_FIELD = re.compile(r"`(where|last|rows|unit|average_over|strata|paired|descriptive|snapshot): ([^`]+)`")
_PHRASES = {
    "Set `rows`": "Set `--rows`",
    "or `last`": "or `--last`",
    "with `last`": "with `--last`",
    "use the method `estimate`": "add `--statistic mean`",
}
_OPTIONS = (
    click.option(
        "--where",
        multiple=True,
        metavar="COLUMN=VALUE",
        help="Keep these rows. Also !=, >= and <=, or a list or filter as in a card: 'task={like: dog-*}'.",
    ),
    click.option(
        "--last", default="", metavar="COLUMN", help="Keep the last row of each group, by this column."
    ),
    click.option(
        "--last-per", multiple=True, metavar="COLUMN,…", help="The columns that make a group for --last."
    ),
    click.option("--rows", default="", metavar="PATH", help="In JSON: the dotted path to the rows."),
    click.option("--sql", default="", metavar="QUERY", help="A DuckDB query on the table `data`."),
)


def selection_options(command: F) -> F:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


def selection_fields(root: Path, data: tuple[str, ...], options: dict[str, Any]) -> dict[str, Any]:
    """The fields of a check. It takes its flags out of `options`."""
    last, per = options.pop("last"), names_in(options.pop("last_per"))
    if per and not last:
        raise click.UsageError("--last-per goes with --last")
    paths = [from_root(root, path) for path in data]
    fields = {
        "data": paths[0] if len(paths) == 1 else paths,
        "rows": options.pop("rows"),
        "sql": options.pop("sql"),
        "where": where_of(options.pop("where")),
        "last": {"column": last, **({"per": per} if per else {})} if last else {},
    }
    return {name: value for name, value in fields.items() if value}


def from_root(root: Path, path: str) -> str:
    """A path is typed from the folder in which kb was started. A card gives it from the root."""
    return Path(os.path.relpath(start_folder().resolve() / path, root)).as_posix()


def names_in(given: tuple[str, ...]) -> list[str]:
    return [name.strip() for value in given for name in re.split("[,，]", value) if name.strip()]


def where_of(conditions: tuple[str, ...]) -> dict[str, Any]:
    where: dict[str, Any] = {}
    for condition in conditions:
        if condition.startswith("{") and isinstance(whole := value_of(condition), dict):
            added = whole
        elif match := _CONDITION.fullmatch(condition):
            sign, value = match[2], value_of(match[3])
            added = {match[1]: {_PARTS[sign]: value} if sign in _PARTS else value}
        else:
            raise click.BadParameter(
                f"write {condition!r} as COLUMN=VALUE, or with !=, >= or <=", param_hint="--where"
            )
        for column, wanted in added.items():
            where[column] = _both(column, where[column], wanted) if column in where else wanted
    return where


def _both(column: str, first: Any, second: Any) -> Any:
    """`task=a task=b` keeps either, `task!=a task!=b` neither, and `step>=1 step<=9` what lies between."""
    if not isinstance(first, dict) and not isinstance(second, dict):
        return [*listed(first), *listed(second)]
    if isinstance(first, dict) and isinstance(second, dict) and first.keys() & second.keys() <= {"not"}:
        excluded = [*listed(first.get("not", [])), *listed(second.get("not", []))]
        return first | second | ({"not": excluded} if excluded else {})
    raise click.BadParameter(f"the conditions on {column} don't go together", param_hint="--where")


def listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def value_of(text: str) -> Any:
    """Text, or a list or a mapping as a card would have it."""
    if not text.startswith(("[", "{")):
        return text
    faults: list[Finding] = []
    value = yamlread.parse(Document("", text), faults)
    if value is None:
        raise click.UsageError(f"{text!r} can't be read: {faults[0].message}")
    return value


@contextmanager
def advice_as_flags() -> Iterator[None]:
    """Messages give their advice as the lines of a card. Here there is no card yet, only flags."""
    try:
        yield
    except KbError as error:
        if type(error) is not KbError:
            raise
        message = _FIELD.sub(_as_flag, str(error))
        for in_a_card, as_flag in _PHRASES.items():
            message = message.replace(in_a_card, as_flag)
        raise KbError(message) from None


def _as_flag(advice: re.Match[str]) -> str:
    name, text = advice[1], advice[2]
    field = yamlread.parse(Document("", f"{{{name}: {text}}}"), [])
    return f"`{shlex.join(flags_of(field))}`" if isinstance(field, dict) else advice[0]


def _flag(name: str) -> str:
    return f"--{name.replace('_', '-')}"


def flags_of(fields: dict[str, Any]) -> list[str]:
    """The arguments that give these fields and parameters of a check."""
    flags: list[str] = []
    for name, value in fields.items():
        if name == "where":
            flags += [each for pair in value.items() for each in ("--where", _condition(*pair))]
        elif name == "last":
            flags += ["--last", value["column"], *flags_of({"last_per": value.get("per", [])})]
        elif name == "paired":
            flags.append("--paired" if value == "true" else "--unpaired")
        elif name == "descriptive":
            flags.append("--descriptive")
        else:
            flags += [each for item in listed(value) for each in (_flag(name), written(item))]
    return flags


def _condition(column: str, wanted: Any) -> str:
    text = f"{column}={written(wanted)}"
    is_clear = not re.search(r"^[{]|=|[!<>]$", column)
    return text if is_clear else json.dumps({column: wanted}, ensure_ascii=False)


def written(value: Any, *, inside: bool = False) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}: {written(each, inside=True)}" for key, each in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(written(each, inside=True) for each in value) + "]"
    is_plain = not inside or re.fullmatch(r"\w[\w./+-]*", value)
    return str(value) if is_plain else json.dumps(value, ensure_ascii=False)
