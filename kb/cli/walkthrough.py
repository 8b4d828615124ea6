"""review: the questions of a walk through a formalization."""

from pathlib import Path

import click

from kb.app.review import Reviewing
from kb.app.steps import Step
from kb.app.walkthrough import GATE, EditedMeanwhile, Walk, begin
from kb.cli import output
from kb.cli.common import work_tree
from kb.cli.completion import card_ids
from kb.cli.keyboard import heeding_ctrl_c
from kb.cli.review import record, show_brief, show_state
from kb.cli.steps import indented, show_step
from kb.model.findings import Stopped


@click.command()
@click.argument("card", metavar="ID", shell_complete=card_ids)
@click.option("--restart", is_flag=True, help="Forget your earlier answers on this card.")
@click.option(
    "--key",
    type=click.Path(exists=True, dir_okay=False, resolve_path=True, path_type=Path),
    help="The SSH key to sign the record with, as for `kb sign`.",
)
def review(card: str, restart: bool, key: Path | None) -> None:
    """Go through the formalization ID beside its source, then sign or reject it at G1.

    Accept or comment on each part. Stop at any time: the next run asks only what is new or edited.
    """
    root = work_tree().root
    walk = begin(root, card, restart=restart)
    while True:
        try:
            with heeding_ctrl_c():
                _introduce(walk)
                _ask_steps(walk, walk.unanswered)
                reviewing, note = _ask_verdict(walk)
            break
        except EditedMeanwhile as edited:
            output.warning(f"{edited}, so nothing is recorded yet")
            walk = begin(root, card)
        except (click.Abort, KeyboardInterrupt):
            output.line()
            output.line(f"Nothing was recorded. Your answers are kept: go on with `kb review {card}`.")
            raise click.exceptions.Exit(1) from None
    _record(reviewing, note, key)


def _introduce(walk: Walk) -> None:
    state, reviewer = walk.reading.state, walk.reading.reviewer.id
    left = f"{len(walk.unanswered)} of {output.count(len(walk.steps), 'step')} to answer"
    output.line((f"{GATE} on {state.card}", "bold"), f", as {reviewer}: {left}")
    if state.is_signed_by(reviewer):
        output.line("You have already signed it as it stands.")
    if any(step.part and step.part.passage for step in walk.unanswered):
        output.line("In the source, > marks the quote, | its context, and ~ what a […] leaves out.")


def _ask_steps(walk: Walk, steps: list[Step]) -> None:
    index = 0
    while index < len(steps):
        step = steps[index]
        show_step(step, f"{index + 1}/{len(steps)}", walk.answers.get(step.key))
        choice = _choose("accept", "comment", "back") if index else _choose("accept", "comment")
        if choice == "back":
            index -= 1
            continue
        walk.answer(step, _ask_text("Comment") if choice == "comment" else "")
        index += 1


def _ask_verdict(walk: Walk) -> tuple[Reviewing, str]:
    while True:
        walk.conclude("rejected")  # An edit is shown before the verdict is asked for, as well as after.
        output.line()
        show_brief(walk.reading)
        if walk.commented:
            output.line("Your comments, which the record will carry:")
        for step in walk.commented:
            indented(f"{step.name}: {walk.answers[step.key].comment}")
        choice = _choose("sign", "reject", "edit comments" if walk.commented else "back")
        if choice == "reject":
            remark = "" if walk.commented else _ask_text("What is wrong")
            return walk.conclude("rejected"), walk.note(remark)
        if choice != "sign":
            _ask_steps(walk, walk.commented or walk.steps)
        elif click.confirm(_sign_question(walk)):
            try:
                return walk.conclude("signed"), walk.note()
            except Stopped as stopped:
                output.findings(stopped.findings)
                output.line(f"It can't be signed: {stopped}.")


def _sign_question(walk: Walk) -> str:
    despite = f", despite {output.count(len(walk.commented), 'comment')}" if walk.commented else ""
    return f"Confirm the checklist, and sign as {walk.reading.reviewer.id}{despite}?"


def _choose(*choices: str) -> str:
    """There is no default, so that a stray Enter accepts nothing. Raises Abort to quit."""
    offered = (*choices, "quit")
    while True:
        question = ", ".join(f"[{choice[0]}]{choice[1:]}" for choice in offered)
        typed = click.prompt(question).strip().lower()
        chosen = next((choice for choice in offered if typed in (choice[0], choice)), None)
        if chosen == "quit":
            raise click.Abort
        if chosen:
            return chosen


def _ask_text(question: str) -> str:
    text = ""
    while not text:
        text = click.prompt(question).encode(errors="replace").decode().strip()
    return text


def _record(reviewing: Reviewing, note: str, key: Path | None) -> None:
    if not reviewing.adds_nothing or note or key:
        record(reviewing, note, key)
    state = show_state(reviewing)
    if state.state == "signed":
        output.line(f"Next: `kb project {state.card}`.")
