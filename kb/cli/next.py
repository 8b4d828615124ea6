"""next."""

import shlex
from pathlib import Path
from typing import Any

import click

from kb.app.next import Agenda, Ranked, agenda_of
from kb.cli import output
from kb.cli.common import json_option, start_folder, work_tree
from kb.library import Library
from kb.store import git

_SHOWN = 10


@click.command("next")
@click.option("--all", "everything", is_flag=True, help=f"Show every step, not only the first {_SHOWN}.")
@json_option
def next_(everything: bool, as_json: bool) -> None:
    """Show what you can review, project or run now, ranked by how many claims each step would unblock.

    You are git's user.email. Nothing is written or executed.
    """
    tree = work_tree()
    library, email = Library.sound(tree), git.user_email(tree.root)
    agenda = agenda_of(tree, library, email, thorough=everything)
    if as_json:
        steps, waiting = list(map(_as_json, agenda.steps)), list(map(_as_json, agenda.waiting))
        output.as_json({"you": email, "steps": steps, "waiting": waiting, "unexamined": agenda.unexamined})
    else:
        _show(library, email, agenda, None if everything else _SHOWN)


def _command(ranked: Ranked) -> str:
    folder = start_folder()
    return shlex.join(["kb", *(() if folder == Path() else ("-C", str(folder))), *ranked.task.command])


def _as_json(ranked: Ranked) -> dict[str, Any]:
    task, claims = ranked
    return {
        "action": task.action,
        "gate": task.gate or None,
        "cards": task.cards,
        "why": task.why,
        "unblocks": claims.only,
        "helps": claims.also,
        "helps_is_whole": claims.is_whole,
        **({"command": _command(ranked)} if task.command else {"people": task.people}),
    }


def _show(library: Library, email: str, agenda: Agenda, most: int | None) -> None:
    output.line(f"Next for {email}:" if agenda.steps else f"Nothing for {email} to review or run now.")
    for ranked in agenda.steps[:most]:
        first, *others = ranked.task.cards
        about = f"{first} and {len(others)} more" if others else library.graph.nodes[first].title
        output.line("\n  ", (_command(ranked), "bold"))
        output.line(f"      {' '.join(about.split())}: {ranked.task.why}")
        if effect := _effect(ranked):
            output.line(f"      {effect}")
    _more(len(agenda.steps[most:]) + agenda.unexamined if most else 0)
    for heading, for_people in (("Waiting for other people:", True), ("Not ready:", False)):
        waiting = [each for each in agenda.waiting if bool(each.task.people) == for_people]
        if waiting:
            output.line(f"\n{heading}")
        for task, claims in waiting[:most]:
            name = f"{task.gate} on {task.cards[0]}" if task.gate else f"{task.action} {task.cards[0]}"
            count = len(claims.only) + len(claims.also)
            who = f" waits for {', '.join(task.people)}" if task.people else ""
            holds_up = f" (holds up {_claims(count, claims.is_whole)})" if count else ""
            output.line("  ", (name, "bold"), who, holds_up)
            output.line(f"      {task.why}")
        _more(len(waiting[most:]) if most else 0)


def _effect(ranked: Ranked) -> str:
    only, also = len(ranked.claims.only), len(ranked.claims.also)
    verb = "gives the last missing result of" if ranked.task.action == "run" else "unblocks"
    effects = [f"{verb} {output.count(only, 'claim')}"] if only else []
    if also:
        helped = _claims(also, ranked.claims.is_whole)
        effects.append(f"helps {helped} that {'needs' if also == 1 else 'need'} something else too")
    return "; ".join(effects)


def _claims(count: int, is_exact: bool) -> str:
    return ("" if is_exact else "at least ") + output.count(count, "claim")


def _more(count: int) -> None:
    if count:
        output.line(f"\n  and {count} more: see `kb next --all`")
