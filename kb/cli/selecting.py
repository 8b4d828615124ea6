"""The flags that choose rows, for data and claim. Each has the name of a check's field."""

import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from kb.cli.common import start_folder
from kb.model.findings import Finding
from kb.store import yamlread
from kb.store.document import Document

F = TypeVar("F", bound=Callable[..., Any])

_CONDITION = re.compile(r"(.+?)\s*(!=|>=|<=|=)\s*(.*)", re.DOTALL)
_PARTS = {"!=": "not", ">=": "min", "<=": "max"}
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
            where |= whole
            continue
        if not (match := _CONDITION.fullmatch(condition)):
            raise click.BadParameter(f"write {condition!r} as COLUMN=VALUE", param_hint="--where")
        column, sign, value = match[1], match[2], value_of(match[3])
        wanted = {_PARTS[sign]: value} if sign in _PARTS else value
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
