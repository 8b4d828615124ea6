"""rename."""

from collections.abc import Callable

import click

from kb.app import renaming
from kb.app.renaming.effects import Effects
from kb.app.renaming.plan import Rename
from kb.cli import output
from kb.cli.common import confirmed, work_tree
from kb.cli.completion import card_ids
from kb.cli.turns import say_waiting
from kb.errors import Refusal


@click.command()
@click.argument("old", shell_complete=card_ids)
@click.argument("new")
@click.option("--dry-run", is_flag=True, help="Say what it would do, and write nothing.")
@click.option("--yes", is_flag=True, help="Don't ask.")
def rename(old: str, new: str, dry_run: bool, yes: bool) -> None:
    """Give the card or part OLD the ID NEW, and update every link to it.

    It first says which reviews would lapse and which runs would go stale. The ledger is not touched, and
    rejections and failures follow the card. If it is interrupted, run it again.
    """
    if yes and not dry_run:
        _write(old, new, _show)
        return
    forecast = renaming.foresee(work_tree(), old, new, None if dry_run else say_waiting)
    _show(forecast)
    if dry_run:
        output.line("Nothing was written.")
    elif confirmed("Rename?"):
        _write(old, new, renaming.unchanged_from(forecast))
    else:
        raise Refusal("not confirmed, so nothing was written. In a script, confirm with --yes")


def _write(old: str, new: str, approve: Callable[[renaming.Forecast], None]) -> None:
    try:
        done = renaming.rename(work_tree(), old, new, approve, say_waiting)
    except (OSError, KeyboardInterrupt):
        output.line("The rename is not finished. The same command will finish it.", err=True)
        raise
    output.line(f"Renamed {old} to {done.of(old)}.")


def _show(forecast: renaming.Forecast) -> None:
    """Ends the command when nothing is left to do."""
    if forecast.is_done:
        old, new = next(iter(forecast.plan.ids.items()))
        output.line(f"{old} has been renamed to {new} already, and nothing is left to do.")
        raise click.exceptions.Exit(0)
    _show_effects(forecast.effects)
    _show_plan(forecast.plan)


def _show_plan(plan: Rename) -> None:
    for before, after in plan.ids.items():
        output.line(f"rename {before} → {after}")
    for file in plan.texts:
        output.line(f"edit   {file}")
    for file, target in plan.moves.items():
        output.line(f"move   {file} → {target}")


def _show_effects(effects: Effects) -> None:
    for review in effects.lapsed:
        output.line(("This lapses", "yellow"), f" {review.gate} on {review.card}, by {review.reviewer}.")
    if not effects.lapsed:
        output.line("No review lapses.")
    for check in effects.stale:
        output.line(("This makes", "yellow"), f" the runs of {check} stale.")
    if not effects.stale:
        output.line("No run goes stale.")
    for review in effects.rejections:
        output.line(f"The rejection of {review.card} at {review.gate}, by {review.reviewer}, still stands.")
    for check in dict.fromkeys(failure.check for failure in effects.failures):
        output.line(f"A recorded failure still stands, until {check} or its amendment gives a new `reason`.")
    for shift in effects.claims:
        output.line(f"{shift.id} goes from {shift.before} to {shift.after}.")
