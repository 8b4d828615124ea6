"""claim."""

import shlex
import sys
from contextlib import closing
from functools import partial
from typing import Any, get_args

import click

from kb.app import claim as claiming
from kb.cli import interview, output, results
from kb.cli.common import json_option, warn_if_ignored, work_tree
from kb.cli.progress import Progress
from kb.cli.selecting import (
    advice_as_flags,
    flags_of,
    from_root,
    names_in,
    selection_fields,
    selection_options,
    value_of,
    written,
)
from kb.cli.turns import say_waiting
from kb.model.cards import Basis

_LISTS = ("unit", "average_over", "strata", "per")
_PARAMS = ("column", "by", "a", "b", *_LISTS, "statistic", "paired", "margin", "claim", "at_least", "at_most")
_HEADLINES = {"compare": "difference", "estimate": "estimate", "value": "value"}
"""The deciding value of each everyday method."""


@click.command(context_settings={"allow_extra_args": True})
@click.argument("slug")
@click.argument("statement")
@click.option(
    "--data", multiple=True, metavar="PATTERN", help="A path or a pattern, in quotes. Repeat it for several."
)
@selection_options
@click.option("--column", help="The column of results.")
@click.option(
    "--by", metavar="COLUMN", help="The column that names the system. Without it, --a and --b are columns."
)
@click.option("--a", metavar="SYSTEM", help="The system that the claim is about.")
@click.option("--b", multiple=True, metavar="SYSTEM", help="The baseline. Repeat it for several.")
@click.option("--claim", type=click.Choice(interview.CLAIMS), help="What A is, compared with B.")
@click.option("--margin", metavar="NUMBER", help="The largest difference that doesn't matter.")
@click.option(
    "--paired/--unpaired", default=None, help="Whether A and B ran on the same units.  [default: paired]"
)
@click.option("--at-least", metavar="NUMBER", help="For one system: it is at least this.")
@click.option("--at-most", metavar="NUMBER", help="For one system: it is at most this.")
@click.option(
    "--equals",
    metavar="NUMBER",
    help="The figure, the --statistic or the difference is this, to these digits.",
)
@click.option(
    "--unit",
    multiple=True,
    metavar="COLUMN,…",
    help="What counts as one independent result, such as the task.",
)
@click.option(
    "--average-over",
    multiple=True,
    metavar="COLUMN,…",
    help="What is averaged within a unit, such as the seed.",
)
@click.option(
    "--strata", multiple=True, metavar="COLUMN,…", help="The tasks of a fixed suite, with seeds inside each."
)
@click.option(
    "--per", multiple=True, metavar="COLUMN,…", help="Give an estimate for each value of these columns."
)
@click.option("--statistic", type=click.Choice(["mean", "median", "iqm"]), help="[default: mean]")
@click.option("--method", help="Default: compare, estimate or value, as the other flags say.")
@click.option("--param", multiple=True, metavar="NAME=VALUE", help="Any other parameter of the method.")
@click.option("--expect", metavar="MAPPING", help="As in a card: '{cvar: {max: 10}}'.")
@click.option("--descriptive", is_flag=True, help="The claim is about these rows only.")
@click.option(
    "--snapshot", default="", metavar="PATH", help="Write the rows that were used to this .csv file."
)
@click.option(
    "--basis",
    type=click.Choice(get_args(Basis)),
    default="reanalysis",
    show_default=True,
    help="For simulated data, give synthetic.",
)
@click.option("--title", default="", help="Default: the start of the statement.")
@json_option
@click.pass_context
def claim(
    ctx: click.Context,
    /,
    slug: str,
    statement: str,
    data: tuple[str, ...],
    title: str,
    as_json: bool,
    **flags: Any,
) -> None:
    """Write the claim CLM-SLUG and its check, run it, and print the verdict.

    Exits 1 unless the claim is supported or consistent. On a terminal it asks for what is missing.

    \b
    kb claim ours-wins "Ours beats SAC." --data 'results/{method}/{task}.csv' \\
      --where step=1000000 --column reward --by method --a ours --b sac \\
      --unit task --average-over seed --claim higher
    """
    if ctx.args:
        raise click.UsageError(
            f"{ctx.args[0]} is one argument too many. Put a pattern, and the statement, in quotes"
        )
    tree = work_tree()
    claiming.require_free(tree, slug)
    asks = not as_json and on_a_terminal()
    if not data and not asks:
        raise click.UsageError("give --data, with the path or the pattern of the result files")
    data = data or (click.prompt("Path or pattern of the result files").strip("'\" "),)
    selection = selection_fields(tree.root, data, flags)
    check = _check(flags)
    if flags["snapshot"]:
        selection["snapshot"] = from_root(tree.root, flags["snapshot"])
    if (missing := interview.missing(check)) and not asks:
        raise click.UsageError(f"give {missing}. `kb data` shows the columns and their values")
    if missing:
        with advice_as_flags():
            interview.complete(tree, selection, check)
    if "last" in selection and (groups := interview.runs_of(check["params"], selection["last"]["column"])):
        # Without groups, only the longest run would have a last row.
        selection["last"].setdefault("per", groups)
    if missing:
        again = _flags_again(
            selection | {"data": list(data), "snapshot": flags["snapshot"]}, check, flags["basis"], title
        )
        output.line(
            "\nTo repeat this without questions:\n",
            shlex.join(["kb", "claim", slug, statement, *again]),
            "\n",
        )
    fields = {"basis": flags["basis"], "method": interview.method_of(check), **selection, **check}
    draft = claiming.Draft(
        slug=slug, statement=statement, title=title, check={k: v for k, v in fields.items() if v}
    )
    with closing(Progress(1)) as progress, advice_as_flags():
        done = claiming.claim(tree, draft, say_waiting, partial(progress.update, f"VER-{slug}"))
    (_show_json if as_json else _show)(done)
    warn_if_ignored(done.report.file)
    if not done.claim.is_shown:
        raise click.exceptions.Exit(1)


def on_a_terminal() -> bool:
    return sys.stdin.isatty()


def _flags_again(selection: dict[str, Any], check: dict[str, Any], basis: str, title: str) -> list[str]:
    """An error writes nothing, and must not cost the user their answers."""
    own = {name: value for name, value in check["params"].items() if name in _PARAMS}
    others = [f"{name}={written(value)}" for name, value in check["params"].items() if name not in own]
    fields = selection | own | check | {"params": None, "param": others, "title": title}
    fields["basis"] = "" if basis == "reanalysis" else basis
    return flags_of({name: value for name, value in fields.items() if value})


def _check(flags: dict[str, Any]) -> dict[str, Any]:
    """The fields of the check that say what is measured and claimed."""
    given = flags | {name: names_in(flags[name]) for name in _LISTS} | {"b": list(flags["b"])}
    params = {name: _as_typed(given[name]) for name in _PARAMS if given[name] not in (None, [])}
    for name in params.keys() & {"at_least", "at_most", "margin"}:
        params[name] = interview.figure_of(params[name])
    for pair in flags["param"]:
        name, sign, value = pair.partition("=")
        if not sign:
            raise click.BadParameter(f"write {pair!r} as NAME=VALUE", param_hint="--param")
        params[name] = value_of(value)
    check = {"params": params, "expect": value_of(flags["expect"] or "{}")}
    if not isinstance(check["expect"], dict):
        raise click.BadParameter("write it as '{NAME: {max: NUMBER}}'", param_hint="--expect")
    if flags["method"]:
        check["method"] = flags["method"]
    if flags["equals"] is not None:
        is_summary = params.keys() & {"statistic", *_LISTS}
        method = flags["method"] or ("compare" if params.keys() & interview.COMPARING else "")
        name = _HEADLINES.get(method, "estimate" if is_summary else "value")
        check["expect"] |= interview.expecting(flags["equals"], name)
    if flags["descriptive"]:
        check["descriptive"] = "true"
    if (
        not flags["method"]
        and params.keys() & {"at_least", "at_most"}
        and interview.method_of(check) != "estimate"
    ):
        raise click.UsageError(
            "--at-least and --at-most are for one system, so they don't go with --a, --b, --by, --claim or "
            "--equals. For the least gain over a baseline, give --claim higher and --margin"
        )
    return check


def _as_typed(value: Any) -> Any:
    if isinstance(value, bool):
        return str(value).lower()
    return value[0] if isinstance(value, list) and len(value) == 1 else value


def _show(done: claiming.Claimed) -> None:
    run, state = done.report.run, done.claim
    lines = [*run.reasons, *([results.accounts(run.reading)] if run.reading else []), *results.cautions(run)]
    output.line(output.state(str(state.status), 13), (state.node.id, "bold"))
    # The claim's own reasons repeat the run, unless something else holds the claim back.
    held_back = run.outcome == "meets" and state.status != "supported"
    other_reasons = [each for each in map(str, state.reasons) if not each.endswith(tuple(lines))]
    caveats = [str(each) for each in state.reasons if each.code == "number-not-checked"]
    for line in [*lines, *(other_reasons if held_back else caveats)]:
        output.line(" " * 15, line)
    output.line(
        f"Wrote {' and '.join(done.files)}, with basis {run.check['basis']}. Commit them with ledger/."
    )
    if run.outcome == "meets" and not state.is_shown:
        output.line(f"The check meets, but the claim is {state.status}. See `kb status {state.node.id}`.")
    if state.is_shown and (name := next((n for n in _HEADLINES.values() if n in run.values), None)):
        cited = f"\\kbclaim{{{state.node.id}}}{{your words}} and \\kbvalue{{{run.card}}}{{{name}}}"
        output.line(f"In a paper, write {cited}. Then run `kb paper sync main.tex`.")


def _show_json(done: claiming.Claimed) -> None:
    about = {"claim": done.claim.node.id, "status": done.claim.status, "files": done.files}
    output.as_json(about | {"runs": [done.report.as_json()]})
