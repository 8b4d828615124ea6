"""The status of a claim or theorem: the first row of `TABLE` that applies.

The table is the one in docs/checks.md. Each row is one function. It returns the reasons for which the row
applies, so a row applies exactly when it can say why.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from kb.status.reasons import Reason, because
from kb.status.runs import CheckState

Status = Literal[
    "blocked",
    "contradicted",
    "contested",
    "stale",
    "inconclusive",
    "supported",
    "consistent",
    "reported",
    "untested",
]

STRONG_BASES = ("reanalysis", "replication")


@dataclass(frozen=True, kw_only=True)
class CheckFacts:
    """One check, as it bears on one claim."""

    id: str
    state: CheckState
    basis: str
    facet: str = ""
    scope_gaps: Sequence[str] = ()
    has_control: bool = False
    runs_disagree: bool = False
    why: str = ""
    """What its deciding run says, or what made it stale."""


class Report(NamedTuple):
    """Evidence or an observation that names the claim."""

    card: str
    blocked: bool = False
    stub: bool = False


class Dispute(NamedTuple):
    """A conflict that names the claim."""

    card: str
    has_resolution: bool = False
    blocked: bool = False

    @property
    def is_open(self) -> bool:
        """A resolution that still waits for its own gate closes nothing."""
        return not self.has_resolution or self.blocked


class Failure(NamedTuple):
    """A recorded failure that is not the current result of one of the claim's checks."""

    holds: bool
    reasons: Sequence[Reason]


@dataclass(frozen=True, kw_only=True)
class ClaimFacts:
    """All that decides a status."""

    blocks: Sequence[Reason] = ()
    checks: Sequence[CheckFacts] = ()
    """Those that count: an amended check is left out."""
    needs: Sequence[str] = ()
    about_simulation: bool = False
    supporting: Sequence[Report] = ()
    contradicting: Sequence[Report] = ()
    conflicts: Sequence[Dispute] = ()
    failures: Sequence[Failure] = ()
    changed_since_frozen: Sequence[str] = ()
    """Among its checks and their protocols."""
    stub: bool = False
    readable: bool = True
    """False when there are structural errors. An unread file may hold a failing check."""


class Standing(NamedTuple):
    status: Status
    reasons: list[Reason]
    """What decided the status comes first, then everything else that bears on the claim."""


def scope_gaps(tested: Mapping[str, str], claimed: Mapping[str, str]) -> list[str]:
    """The keys of a claim's scope that a check doesn't state with an equal value."""
    return [key for key, value in claimed.items() if tested.get(key) != value]


def blocked(facts: ClaimFacts) -> list[Reason]:
    return list(facts.blocks)


def contradicted(facts: ClaimFacts) -> list[Reason]:
    return [outcome_reason(check) for check in facts.checks if _refutes(check, facts)]


def contested(facts: ClaimFacts) -> list[Reason]:
    return [
        *(because("contradicts", card=report.card) for report in _counting(facts.contradicting)),
        *(because("conflict", card=dispute.card) for dispute in facts.conflicts if dispute.is_open),
    ]


def stale(facts: ClaimFacts) -> list[Reason]:
    return [outcome_reason(check) for check in facts.checks if check.state == "stale"]


def inconclusive(facts: ClaimFacts) -> list[Reason]:
    something_ran = any(check.state != "not-run" for check in facts.checks)
    if not something_ran and not any(failure.holds for failure in facts.failures):
        return []
    reasons = _unsettled(facts)
    if not facts.readable:
        reasons.append(because("unreadable"))
    if facts.stub:
        reasons.append(because("stub"))
    return reasons


def supported(facts: ClaimFacts) -> list[Reason]:
    strong = [check for check in facts.checks if check.state == "meets" and not _weakness(check)]
    if not {check.facet for check in strong}.issuperset(facts.needs):
        return []
    return [_strength(check) for check in strong]


def consistent(facts: ClaimFacts) -> list[Reason]:
    return [_weakness(check) or _strength(check) for check in facts.checks if check.state == "meets"]


def reported(facts: ClaimFacts) -> list[Reason]:
    return [because("reported", card=report.card) for report in _counting(facts.supporting)]


TABLE: dict[Status, Callable[[ClaimFacts], list[Reason]]] = {
    "blocked": blocked,
    "contradicted": contradicted,
    "contested": contested,
    "stale": stale,
    "inconclusive": inconclusive,
    "supported": supported,
    "consistent": consistent,
    "reported": reported,
}
STATUSES: tuple[Status, ...] = (*TABLE, "untested")


def standing(facts: ClaimFacts) -> Standing:
    rows = {status: reasons for status, row in TABLE.items() if (reasons := row(facts))}
    rows = rows or {"untested": [because("untested")]}
    reasons = [reason for row in rows.values() for reason in row]
    reasons += _unsettled(facts)
    reasons += [reason for failure in facts.failures for reason in failure.reasons]
    return Standing(next(iter(rows)), list(dict.fromkeys(reasons)))


def outcome_reason(check: CheckFacts) -> Reason:
    """The state of a check as a sentence, whatever it counts for."""
    if check.runs_disagree:
        return because("disagree", check=check.id)
    return because(check.state, check=check.id, why=check.why)


def _counting(reports: Sequence[Report]) -> list[Report]:
    return [report for report in reports if not report.blocked and not report.stub]


def _refutes(check: CheckFacts, facts: ClaimFacts) -> bool:
    """A failure out of scope, or in a simulation of a real system, doesn't show that the claim is false."""
    simulated = check.basis == "synthetic" and not facts.about_simulation
    return check.state == "fails" and not check.scope_gaps and not simulated


def _unsettled(facts: ClaimFacts) -> list[Reason]:
    """What keeps the checks from settling the claim, short of refuting it or being stale."""
    reasons = []
    for check in facts.checks:
        if check.state == "fails" and not _refutes(check, facts):
            code = "fails-out-of-scope" if check.scope_gaps else "fails-synthetic"
            reasons.append(because(code, check=check.id, keys=", ".join(check.scope_gaps), why=check.why))
        elif check.state not in ("meets", "fails", "stale"):
            reasons.append(outcome_reason(check))
    reasons += [because("frozen-changed", card=card) for card in facts.changed_since_frozen]
    facets = {check.facet for check in facts.checks}
    reasons += [because("no-facet", facet=need) for need in facts.needs if need not in facets]
    return reasons + [reason for failure in facts.failures if failure.holds for reason in failure.reasons]


def _weakness(check: CheckFacts) -> Reason | None:
    """Why a check that meets isn't strong."""
    if check.basis not in STRONG_BASES:
        return because("weak-basis", check=check.id, basis=check.basis)
    if check.scope_gaps:
        return because("weak-scope", check=check.id, keys=", ".join(check.scope_gaps))
    if not check.has_control:
        return because("weak-control", check=check.id)
    return None


def _strength(check: CheckFacts) -> Reason:
    return because("strong", check=check.id, basis=check.basis)
