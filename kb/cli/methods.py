"""methods."""

from typing import Any

import click

from kb.checks import reference
from kb.checks.catalogue import find_method, load_method, method_names
from kb.cli import output
from kb.cli.common import json_option
from kb.errors import KbError
from kb.model.findings import suggest


@click.command()
@click.argument("name", required=False)
@json_option
@click.option("--markdown", is_flag=True, help="Print the reference as Markdown.")
def methods(name: str | None, as_json: bool, markdown: bool) -> None:
    """List the methods that a check can name, or show one's parameters, values and verdict."""
    found = [load_method(name)] if name else map(find_method, method_names())
    chosen = reference.in_order(method for method in found if method)
    if name and not chosen:
        raise KbError(f"no method {name}: {suggest(name, method_names(), '`kb methods` lists them')}")
    if as_json:
        output.as_json({"methods": [reference.describe(method) for method in chosen]})
    elif markdown:
        click.echo(reference.as_markdown(chosen), nl=False)
    elif name:
        _show(reference.describe(chosen[0]))
    else:
        width = max(len(method.name) for method in chosen) + 2
        for family in dict.fromkeys(method.family for method in chosen):
            output.line((family or "other packages", "bold"))
            for method in (method for method in chosen if method.family == family):
                output.line(f"  {method.name:{width}}{method.summary}")


def _show(method: dict[str, Any]) -> None:
    output.line((method["name"], "bold"), f" (version {method['version']}): {method['summary']}")
    output.line(("\nVerdict: ", "bold"), method["verdict"])
    output.line(("\nParameters:", "bold"))
    for parameter in method["params"]:
        default = reference.default_of(parameter)
        traits = [
            parameter["type"],
            *([default if parameter["required"] else f"default {default}"] if default else []),
        ]
        output.line(
            f"  {parameter['name']} ",
            (f"({'; '.join(traits)})", "dim"),
            f"\n      {parameter['description']}",
        )
    output.line(("\nValues:", "bold"))
    for value, meaning in method["values"].items():
        output.line(f"  {value}: {meaning}")
    if method["functions"]:
        output.line(("\nIn a notebook: ", "bold"), ", ".join(method["functions"]))
