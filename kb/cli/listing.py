"""list."""

from collections.abc import Callable, Collection, Iterator
from typing import Any, get_args
from unicodedata import normalize

import click

from kb.checks.status import STATUSES
from kb.cli import output
from kb.cli.common import finish, json_option, work_tree
from kb.graph import Node
from kb.model import ids
from kb.model.cards import KINDS
from kb.model.findings import suggest
from kb.model.records import Outcome
from kb.review.gates import State
from kb.workspace import Summary, Workspace

_KINDS = (*KINDS, *ids.PROJECTED_KIND)
_STATES = (
    *STATUSES,
    *get_args(State),
    *get_args(Outcome),
    "not-run",
    "amended",
    "frozen",
    "changed",
    "not-frozen",
)


def _among(noun: str, choices: Collection[str]) -> dict[str, Any]:
    """The settings of an option that takes several known names, in any letter case."""
    known = {choice.casefold(): choice for choice in choices}

    def read(ctx: click.Context, param: click.Parameter, given: tuple[str, ...]) -> set[str]:
        names = [name.strip() for value in given for name in value.replace("，", ",").split(",")]
        for name in names:
            if name.casefold() not in known:
                hint = suggest(name, choices, f"use {', '.join(known.values())}")
                raise click.BadParameter(f"no {noun} {name!r}: {hint}")
        return {known[name.casefold()] for name in names}

    return {
        "multiple": True,
        "metavar": f"{noun.upper()},…",
        "callback": read,
        "shell_complete": lambda ctx, param, typed: [c for c in known.values() if c.startswith(typed)],
    }


@click.command("list")
@click.option("--kind", "kinds", **_among("kind", _KINDS), help="Keep these kinds.")
@click.option(
    "--status",
    "states",
    **_among("status", _STATES),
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
    kinds: set[str], states: set[str], tags: tuple[str, ...], texts: tuple[str, ...], as_json: bool
) -> None:
    """List the cards. With a filter, list the cards and inline parts that pass all of them."""
    workspace = Workspace(work_tree())
    words = _folded(" ".join(texts)).split()
    tests: list[tuple[object, Callable[[Node], bool]]] = [
        (kinds, lambda node: node.kind in kinds),
        (tags, lambda node: set(map(_folded, tags)) <= set(map(_folded, node.item.tags))),
        (words, lambda node: _holds(node, words)),
        (states, lambda node: not states.isdisjoint(states_of(workspace.summary(node)))),
    ]
    filters = [test for given, test in tests if given] or [lambda node: not node.is_part]
    nodes = (node for _, node in sorted(workspace.graph.nodes.items()))
    found = [workspace.summary(node) for node in nodes if all(test(node) for test in filters)]
    if as_json:
        output.as_json({"cards": [entry_of(summary) for summary in found]})
    else:
        width = min(40, max((len(summary.node.id) for summary in found), default=0))
        for summary in found:
            node = summary.node
            label = " ".join((node.item.title or getattr(node.item, "statement", "")).split())
            state = output.state(next(iter(states_of(summary)), "-"), 13)
            output.line(state, (node.id.ljust(width), "bold"), f"  {label[:100]}{'…' * (len(label) > 100)}")
        if not found:
            output.line("No card matches." if workspace.graph.cards else "No cards yet.", err=True)
    finish(workspace)


def states_of(summary: Summary) -> list[str]:
    """Every derived state of a card, the most telling first."""
    details = summary.details
    amended = ["amended"] * (summary.node.kind == "VER" and any(r.code == "amended" for r in summary.reasons))
    unsigned = [state for state in summary.gates.values() if state != "signed"]
    states = (summary.status, *amended, *unsigned, details.get("outcome"), details.get("freeze"))
    return list(dict.fromkeys(filter(None, (*states, *summary.gates.values()))))


def entry_of(summary: Summary) -> dict[str, Any]:
    node = summary.node
    about = {"id": node.id, "title": node.title, "tags": node.item.tags, "file": node.file.document.file}
    return about | summary.as_json()


def _folded(text: str) -> str:
    """Letter case and the full-width forms of a Chinese keyboard make no difference."""
    return normalize("NFKC", text).casefold()


def _holds(node: Node, words: list[str]) -> bool:
    text = _folded("\n".join([node.id, *_texts(node.item.model_dump(exclude_defaults=True))]))
    return all(word in text for word in words)


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, dict | list):
        for member in value.values() if isinstance(value, dict) else value:
            yield from _texts(member)
    else:
        yield str(value)
