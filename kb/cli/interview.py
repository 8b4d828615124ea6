"""Asking for what `kb claim` wasn't given, with the columns and values that the files hold."""

from decimal import Decimal
from typing import Any

import click

from kb.app.preview import Column, preview
from kb.cli import output
from kb.cli.data import described, show_columns
from kb.cli.selecting import listed, where_of
from kb.errors import KbError
from kb.store.tree import WorkTree

CLAIMS = ("higher", "lower", "not-lower", "not-higher", "same")
COMPARING = frozenset({"by", "a", "b", "claim"})
"""Any of these parameters makes a check a comparison."""
_KINDS = {
    "compare": "one system against another",
    "estimate": "one system against a bound",
    "value": "one figure",
}


def method_of(check: dict[str, Any]) -> str:
    """Empty when nothing says which."""
    params = check["params"]
    if "method" in check:
        return str(check["method"])
    if params.keys() & COMPARING:
        return "compare"
    if "value" in check["expect"]:
        return "value"
    return "estimate" if params.keys() & {"at_least", "at_most"} or check["expect"] else ""


def missing(check: dict[str, Any]) -> str:
    """The flags without which no verdict can be given. Empty when there are none."""
    method, params, decided = method_of(check), check["params"], bool(check["expect"])
    if not method:
        return "--a, --b and --claim to compare; or --at-least or --at-most; or --equals for one figure"
    if method == "compare" and params.keys() & COMPARING == {"claim"}:
        return "--a and --b to compare two systems; for one, give --at-least or --at-most in place of --claim"
    needed = {
        "--column": "column" not in params and (method in ("estimate", "value") or "by" in params),
        "--a": method == "compare" and "a" not in params,
        "--b": method == "compare" and "b" not in params,
        "--claim": method == "compare" and "claim" not in params and not decided,
        "--margin": params.get("claim") == "same" and "margin" not in params,
        "--unit": "by" in params
        and not params.keys() & {"unit", "strata"}
        and params.get("paired") != "false",
        "--at-least or --at-most": method == "estimate"
        and not (decided or params.keys() & {"at_least", "at_most"}),
        "--equals": method == "value" and not decided,
    }
    return ", ".join(flag for flag, is_missing in needed.items() if is_missing)


def runs_of(params: dict[str, Any], step: str) -> list[str]:
    """The columns that together name one run."""
    roles = ("by", "per", "strata", "unit", "average_over")
    return [name for role in roles for name in listed(params.get(role, [])) if name != step]


def figure_of(text: str) -> str:
    """A number with the digits that were typed. 85.7% is 0.857."""
    try:
        number = Decimal(text.removesuffix("%").replace("−", "-")).scaleb(-2 if text.endswith("%") else 0)
    except ArithmeticError:
        number = Decimal("nan")
    if not number.is_finite():
        raise click.UsageError(f"{text!r} is not a number")
    return str(number)


def expecting(figure: str, name: str = "value") -> dict[str, Any]:
    """85.7 stands for anything that rounds to it."""
    number = Decimal(figure_of(figure))
    half_a_digit = Decimal(5).scaleb(int(number.as_tuple().exponent) - 1)
    return {name: {"equals": f"{number:f}", "tolerance": f"{half_a_digit:f}"}}


def complete(tree: WorkTree, selection: dict[str, Any], check: dict[str, Any]) -> None:
    """Fills in both `selection` and `check`."""
    found = preview(tree, selection, 0)
    show_columns(found)
    columns, params = {column.name: column for column in found.columns}, check["params"]
    numeric = [
        name for name, column in columns.items() if column.span or {*column.values} <= {"true", "false"}
    ]
    if not (method := method_of(check)):
        output.line(*(f"\n  {name:10}{meaning}" for name, meaning in _KINDS.items()))
        method = _choice("What kind of claim is it", list(_KINDS))
    check["method"] = method
    if method == "compare":
        _systems(params, columns, numeric)
    elif "column" not in params:
        params["column"] = _choice("Which column holds the result", numeric)
    if method != "value" and not params.keys() & {"unit", "strata"}:
        _units(params, list(columns))
    if not selection.keys() & {"where", "last", "sql"}:
        _rows(tree, selection, params)
    _claimed(check)


def _systems(params: dict[str, Any], columns: dict[str, Column], numeric: list[str]) -> None:
    if "by" not in params and not {params.get("a"), *listed(params.get("b", []))} & columns.keys():
        by = _choice(
            "Which column names the system (Enter if each has a column of its own)", list(columns), ""
        )
        params |= {"by": by} if by else {}
    if "by" in params and "column" not in params:
        params["column"] = _choice("Which column holds the result", numeric)
    if "by" in params and params["by"] not in columns:
        raise KbError(f"there is no column {params['by']}. The columns are {', '.join(columns)}")
    systems = columns[params["by"]].values if "by" in params else numeric
    if "a" not in params:
        params["a"] = _choice("Which system is the claim about", systems)
    if "b" not in params:
        params["b"] = _choice("Which is the baseline", [each for each in systems if each != params["a"]])


def _units(params: dict[str, Any], columns: list[str]) -> None:
    free = [name for name in columns if name not in (params.get(role) for role in ("column", "by", "a", "b"))]
    if not free:
        return
    output.line(
        "\nA unit is one independent result. For a claim about tasks, it is the task; on one task, the seed."
    )
    if "by" in params and params.get("paired") != "false":
        params["unit"] = _choice("Which column names the unit", free)
    elif unit := _choice("Which column names the unit (Enter if each row is one)", free, ""):
        params["unit"] = unit
    rest = [name for name in free if name != params.get("unit")]
    asks = "unit" in params and "average_over" not in params and rest
    if asks and (over := _choice("Which column is averaged within a unit (Enter for none)", rest, "")):
        params["average_over"] = over


def _rows(tree: WorkTree, selection: dict[str, Any], params: dict[str, Any]) -> None:
    """Asks until the user gives no more conditions, and shows what each leaves."""
    conditions: list[str] = []
    output.line(
        "\nKeep only some rows? Give a condition such as step=1000000, or `last step` for each run's end."
    )
    while answer := click.prompt("Condition (Enter when done)", default="", show_default=False).strip():
        tried = dict(selection)
        try:
            if answer.startswith("last "):
                step = answer.removeprefix("last ").strip()
                groups = runs_of(params, step)
                tried["last"] = {"column": step, **({"per": groups} if groups else {})}
            else:
                tried["where"] = where_of((*conditions, answer))
            found = preview(tree, tried, 0)
        except (KbError, click.UsageError) as error:
            output.line(("error", "red"), f": {error}")
            continue
        conditions += [] if answer.startswith("last ") else [answer]
        selection |= tried
        for column in found.columns:
            output.line(f"  {column.name}: {described(column)}")


def _claimed(check: dict[str, Any]) -> None:
    params = check["params"]
    if "--claim" in missing(check):
        params["claim"] = _choice(f"Compared with the baseline, {params['a']} is", list(CLAIMS))
    if "--margin" in missing(check):
        params["margin"] = click.prompt("The largest difference that doesn't matter", value_proc=figure_of)
    if "--at-least" in missing(check):
        side = _choice("The result is", ["at-least", "at-most"])
        params[side.replace("-", "_")] = click.prompt(
            side.replace("-", " ").capitalize(), value_proc=figure_of
        )
    if "--equals" in missing(check):
        check["expect"] |= click.prompt("The figure, as you state it", value_proc=expecting)


def _choice(question: str, choices: list[str], default: str | None = None) -> str:
    if not choices:
        raise KbError(f"{question}? These files have nothing that fits")
    offered = ", ".join(choices[:20]) + (", …" if choices[20:] else "")
    output.line(f"\n{question}? ", (offered, "dim"))
    allowed = click.Choice([*choices, *([] if default is None else [default])])
    return str(
        click.prompt(
            ">", type=allowed, default=default, show_default=False, show_choices=False, prompt_suffix=" "
        )
    )
