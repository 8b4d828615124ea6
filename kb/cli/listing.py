"""list."""

from collections.abc import Collection

import click

from kb.cli import output
from kb.cli.common import finish, json_option, work_tree
from kb.cli.completion import kind_names
from kb.library import Library
from kb.library.states import STATE_NAMES
from kb.model.findings import suggest
from kb.views.cards import entry_of
from kb.views.filters import matching


def _known(option: str, given: tuple[str, ...], choices: Collection[str]) -> set[str]:
    """An option takes several names, in any letter case."""
    known = {choice.casefold(): choice for choice in choices}
    names = [name.strip() for value in given for name in value.replace("，", ",").split(",")]
    for name in names:
        if name.casefold() not in known:
            hint = suggest(name, choices, f"use {', '.join(choices)}")
            raise click.BadParameter(f"no {option} {name!r}: {hint}", param_hint=f"'--{option}'")
    return {known[name.casefold()] for name in names}


@click.command("list")
@click.option(
    "--kind", "kinds", multiple=True, metavar="KIND,…", shell_complete=kind_names, help="Keep these kinds."
)
@click.option(
    "--status",
    "states",
    multiple=True,
    metavar="STATUS,…",
    callback=lambda ctx, param, given: _known("status", given, STATE_NAMES),
    shell_complete=lambda ctx, param, typed: [name for name in STATE_NAMES if name.startswith(typed)],
    help="Keep these statuses, gate states, outcomes or states of a freeze.",
)
@click.option(
    "--tag",
    "tags",
    multiple=True,
    metavar="TAG",
    help="Keep what has this tag. Repeat it for all of several.",
)
@click.option(
    "--text", "texts", multiple=True, metavar="WORDS", help="Keep what holds each word, in any field."
)
@json_option
def list_(
    kinds: tuple[str, ...], states: set[str], tags: tuple[str, ...], texts: tuple[str, ...], as_json: bool
) -> None:
    """List the cards. With a filter, list the cards and inline parts that pass all of them."""
    library = Library(work_tree())
    known_kinds = _known("kind", kinds, library.schema.titles)
    found = matching(library, kinds=known_kinds, states=states, tags=tags, text=" ".join(texts))
    if as_json:
        output.as_json({"cards": [entry_of(summary) for summary in found]})
    else:
        width = min(40, max((len(summary.node.id) for summary in found), default=0))
        for summary in found:
            node = summary.node
            label = " ".join((node.item.title or getattr(node.item, "statement", "")).split())
            state = output.state(summary.headline or "-", 13)
            output.line(state, (node.id.ljust(width), "bold"), f"  {label[:100]}{'…' * (len(label) > 100)}")
        if not found:
            output.line("No card matches." if library.graph.cards else "No cards yet.", err=True)
    finish(library)
