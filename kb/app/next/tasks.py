"""Something that claims wait for, and whether one person can do it."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from kb.app.review import covered_errors, errors_of
from kb.errors import Refusal
from kb.library import Library
from kb.model.findings import Finding
from kb.store.tree import WorkTree

Action = Literal["renew", "review", "project", "run"]


@dataclass(frozen=True, eq=False)
class Task:
    action: Action
    cards: tuple[str, ...]
    why: str
    """Why it is due or, without a command, why this person can't do it."""
    gate: str = ""
    command: tuple[str, ...] = ()
    """The arguments of `kb`."""
    admit: Callable[[], None] | None = None
    """Raises Refusal if the command would. It reads all that the card rests on, so it is asked last."""
    people: tuple[str, ...] = ()
    """The others for whom it waits."""


@dataclass
class TaskContext:
    """One person, before one sound reading."""

    tree: WorkTree
    library: Library
    email: str

    @cached_property
    def _errors(self) -> dict[str, list[Finding]]:
        by_file = defaultdict(list)
        for finding in errors_of(self.library):
            by_file[finding.place.file].append(finding)
        return by_file

    def require_no_errors(self, card: str) -> None:
        """As `kb sign` and `kb project` do, with one pass of lint for all cards."""
        library = self.library
        files = (library.graph.cards[each].document.file for each in library.binder.binding(card).cards)
        near = [finding for file in files for finding in self._errors.get(file, ())]
        if errors := covered_errors(library, card, near):
            raise Refusal(f"lint finds an error at {errors[0].place}: {errors[0].message}")
