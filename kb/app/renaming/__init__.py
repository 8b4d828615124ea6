"""Giving a card or a part another ID."""

from collections.abc import Callable
from contextlib import nullcontext
from typing import NamedTuple

from kb.app.renaming.effects import Effects, effects_of
from kb.app.renaming.plan import Rename, plan
from kb.errors import Refusal
from kb.library import Library
from kb.model.findings import Unsound
from kb.store.lock import OnWait, locked
from kb.store.tree import WorkTree


class Forecast(NamedTuple):
    """What a rename would write, and what that would do."""

    plan: Rename
    effects: Effects

    @property
    def is_done(self) -> bool:
        return not self.plan.texts and not self.plan.moves


def foresee(tree: WorkTree, old: str, new: str, on_wait: OnWait | None) -> Forecast:
    """Writes nothing. With `on_wait`, it waits for any command that is writing."""
    with locked(tree.root, on_wait) if on_wait else nullcontext():
        return _forecast(tree, old, new)


def rename(
    tree: WorkTree, old: str, new: str, approve: Callable[[Forecast], None], on_wait: OnWait
) -> Rename:
    """`approve` sees the forecast before anything is written, and raises to stop. Others wait meanwhile."""
    with locked(tree.root, on_wait):
        forecast = _forecast(tree, old, new)
        approve(forecast)
        forecast.plan.write(tree)
    return forecast.plan


def unchanged_from(shown: Forecast) -> Callable[[Forecast], None]:
    """Others may write while a question waits. The answer holds only if nothing that was shown differs."""

    def approve(forecast: Forecast) -> None:
        if forecast != shown:
            raise Refusal("the knowledge base has changed meanwhile, so nothing was written. Run this again")

    return approve


def _forecast(tree: WorkTree, old: str, new: str) -> Forecast:
    library = Library(tree)
    # An unread card may link to the old ID.
    if not all(file.whole for file in library.graph.cards.values()):
        raise Unsound(library.structural_errors)
    planned = plan(tree, library.graph, old, new)
    return Forecast(planned, effects_of(library, planned))
