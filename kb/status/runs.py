"""What the runs of one check come to."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from kb.model.cards import Check
from kb.model.records import Entry, Outcome, Run

CheckState = Outcome | Literal["stale", "not-run"]

_WORST_FIRST = ("fails", "inconclusive", "meets", "measured", "error")
"""A crash is no result, so it yields to any run that has one."""


@dataclass(frozen=True)
class History:
    check: Check
    runs: list[Entry[Run]]
    """Every attempt, oldest first."""
    current: list[Entry[Run]]
    """Those whose cards, files and method are as they were."""
    amended_by: list[str]
    """The amendments that replace it on all of its claims. It stays in view."""

    @cached_property
    def current_digests(self) -> set[str]:
        return {entry.digest for entry in self.current}

    @cached_property
    def disagrees(self) -> bool:
        return {"meets", "fails"} <= {entry.record.outcome for entry in self.current}

    @property
    def state(self) -> CheckState:
        if not self.current:
            return "stale" if self.runs else "not-run"
        return "inconclusive" if self.disagrees else self.deciding.record.outcome

    @property
    def shown(self) -> Run | None:
        """The run that decides the check or, when none is current, the latest."""
        if self.current:
            return self.deciding.record
        return self.runs[-1].record if self.runs else None

    @property
    def result(self) -> Run | None:
        """The deciding run, unless there is none or it is an error."""
        return self.deciding.record if self.current and self.deciding.record.outcome != "error" else None

    @cached_property
    def deciding(self) -> Entry[Run]:
        """The worst current run, and of several such the latest. Edition 1 had other rules, and yields."""

        def rank(entry: Entry[Run]) -> tuple[bool, bool, int]:
            run = entry.record
            return run.outcome == "error", run.edition == 1, _WORST_FIRST.index(run.outcome)

        return min(reversed(self.current), key=rank)
