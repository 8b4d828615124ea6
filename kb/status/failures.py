"""Whether a recorded failure still holds a claim back: the first row in `fate_of` that applies.

The table is the one in docs/results/checks.md. Only new evidence or a stated reason answers a failure.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any, Literal

from kb.model.records import Entry, Run
from kb.status.reasons import Reason, because

Fate = Literal[
    "deleted",
    "amended",
    "elsewhere",
    "edited",
    "same-inputs",
    "awaits-run",
    "frozen-data",
    "uncounted-data",
    "fewer-rows",
    "earlier-data",
    "new-inputs",
]
RowChange = Literal["enough", "fewer", "unknown"]


@dataclass(frozen=True, kw_only=True)
class FailureFacts:
    """What has become of a check since it failed."""

    deleted: bool = False
    amended: bool = False
    still_fails: bool = False
    """The failure is a current run, of a check that doesn't verify this claim."""
    edited: bool = False
    """Its set-up or its code. kb can't tell a loosened check from a corrected one, so every edit counts."""
    new_data: bool = False
    new_method: bool = False
    has_result: bool = False
    """It has a current run that is no error."""
    frozen: bool = False
    rows: RowChange = "enough"
    passed_before: bool = False
    """It had met on today's data before it failed, so that data is no new evidence."""


def fate_of(facts: FailureFacts) -> Fate:
    table: dict[Fate, bool] = {
        "amended": facts.amended,
        "deleted": facts.deleted,
        "elsewhere": facts.still_fails,
        "edited": facts.edited,
        "same-inputs": not facts.new_data and not facts.new_method,
        "awaits-run": not facts.has_result,
        "frozen-data": facts.new_data and facts.frozen,
        "fewer-rows": facts.rows == "fewer",
        "uncounted-data": facts.rows == "unknown",
        "earlier-data": facts.new_data and facts.passed_before,
    }
    return next((fate for fate, applies in table.items() if applies), "new-inputs")


def row_change(then: Run, now: Run, changed: Collection[str]) -> RowChange:
    """How the rows of a later run compare with an earlier one's. `changed` are the data files that differ."""
    before, after = counts(then, now)
    for run, rows in ((then, before), (now, after)):
        if any(path in run.data and path not in rows for path in changed):
            return "unknown"
    shrank = any(after[path] < before[path] for path in before.keys() & after.keys())
    # Among files that stay as they were, one that goes was picked out, whatever comes in its place.
    shrank |= any(before[path] for path in before.keys() - after.keys()) and not before.keys() <= {*changed}
    if then.reading and now.reading and {"last", "sql"} & now.check.keys():
        # A log that was cut short has as many last rows, and a query may drop rows that each file has.
        shrank |= (
            now.reading.rows_read < then.reading.rows_read or now.reading.rows_used < then.reading.rows_used
        )
    return "fewer" if shrank or sum(after.values()) < sum(before.values()) else "enough"


def counts(then: Run, now: Run) -> tuple[Mapping[str, int], Mapping[str, int]]:
    """The rows of two runs, by file. A run of edition 1 has none, but its method may give `n`."""
    if min(then.edition, now.edition) > 1:
        return then.rows, now.rows
    before, after = (
        {str(run.check["data"]): n} if "data" in run.check and type(n := run.values.get("n")) is int else {}
        for run in (then, now)
    )
    return before, after


def row_totals(then: Run, now: Run) -> tuple[int, int] | None:
    before, after = counts(then, now)
    return (sum(before.values()), sum(after.values())) if before and after else None


@dataclass(frozen=True, kw_only=True)
class PastFailure:
    """A failure as it bears on one claim, of which it is not a current result."""

    entry: Entry[Run]
    fate: Fate
    refutes: bool = True
    """While current, it would have contradicted the claim."""
    inherited_from: str = ""
    """The claim that it was recorded against, when that is another."""
    rows: tuple[int, int] | None = None
    """Then and now, when the data has changed."""
    reason: str = ""
    explained_by: str = ""
    """The card that gives the reason."""
    reason_waits: bool = False
    """That card is blocked."""

    @property
    def check(self) -> str:
        return self.entry.record.card

    @property
    def holds(self) -> bool:
        """Whether it holds the claim at `inconclusive` at best."""
        return self.fate != "new-inputs" and (not self.reason or self.reason_waits)

    @property
    def reasons(self) -> list[Reason]:
        run = self.entry.as_written
        why = run.reasons[0] if run.reasons else "by the method's own verdict"
        reasons = [because(f"failed-{self.fate}", check=run.card, date=run.date.date(), why=why)]
        if self.inherited_from:
            reasons.append(because("failure-inherited", check=self.check, card=self.inherited_from))
        if self.rows:
            before, after = self.rows
            reasons.append(
                because("rows", check=self.check, date=run.date.date(), before=before, after=after)
            )
        if self.reason:
            reasons.append(because("failure-explained", reason=self.reason))
        elif self.fate == "elsewhere":
            reasons.append(because("failure-holds-here", check=self.check))
        elif self.fate not in ("new-inputs", "same-inputs", "awaits-run"):
            reasons.append(because("failure-holds", check=self.check))
        return reasons

    def as_json(self) -> dict[str, Any]:
        before, after = self.rows or (None, None)
        return {
            "check": self.check,
            "record": self.entry.digest,
            "date": self.entry.record.date.isoformat(),
            "reasons": self.entry.record.reasons,
            "holds": self.holds,
            "reason": self.reason or None,
            "rows_before": before,
            "rows_after": after,
        }
