"""The status of a claim or theorem: the first row of `TABLE` that applies.

The table is in docs/results/checks.md. Each row is one function. It returns the reasons for which the row
applies, so a row applies exactly when it can say why.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from kb.status.failures import PastFailure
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
    can_refute: bool = True
    unwatched: Sequence[str] = ()
    """What may have decided its result, and is bound to no record."""
    control_side_failures: Sequence[str] = ()
    """The sizes on which alone its control failed."""
    uncertain: Sequence[str] = ()
    """The values that are within their bounds, while their intervals are not."""
    runs_disagree: bool = False
    why: str = ""
    """What its deciding run says, or what made it stale."""


class Report(NamedTuple):
    """Evidence or an observation that names the claim."""

    card: str
    blocked: bool = False
    stub: bool = False
    inherited_from: str = ""
    """The claim that it names, when this one supersedes or repeats that."""


class Dispute(NamedTuple):
    """A conflict that names the claim."""

    card: str
    has_resolution: bool = False
    blocked: bool = False
    inherited_from: str = ""

    @property
    def is_open(self) -> bool:
        """A resolution that still waits for its own gate closes nothing."""
        return not self.has_resolution or self.blocked


@dataclass(frozen=True, kw_only=True)
class ClaimFacts:
    """All that decides a status."""

    blocks: Sequence[Reason] = ()
    checks: Sequence[CheckFacts] = ()
    """Those that count: an amended check is left out."""
    needs: Sequence[str] = ()
    supporting: Sequence[Report] = ()
    contradicting: Sequence[Report] = ()
    conflicts: Sequence[Dispute] = ()
    failures: Sequence[PastFailure] = ()
    path_to_refuted: Sequence[str] = ()
    """The way from the claim to a refuted one on which it rests."""
    changed_since_frozen: Sequence[str] = ()
    """Among its checks, their protocols, and the checks that verified it when they were frozen."""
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


def can_refute(basis: str, tested: Mapping[str, str], claimed: Mapping[str, str]) -> bool:
    """A failure out of scope, or in a simulation of a real system, doesn't show that a claim is false."""
    return not scope_gaps(tested, claimed) and (basis != "synthetic" or claimed.get("setting") == "synthetic")


def is_refuted(facts: ClaimFacts) -> bool:
    """Whether a failure that contradicts the claim is unanswered. That outlasts its going stale."""
    fails_now = any(
        check.can_refute and (check.state == "fails" or check.runs_disagree) for check in facts.checks
    )
    return fails_now or any(failure.holds and failure.refutes for failure in facts.failures)


def blocked(facts: ClaimFacts) -> list[Reason]:
    return list(facts.blocks)


def contradicted(facts: ClaimFacts) -> list[Reason]:
    return [outcome_reason(check) for check in facts.checks if check.state == "fails" and check.can_refute]


def contested(facts: ClaimFacts) -> list[Reason]:
    """Bad news counts while it is blocked or a stub, or a lapse would help the claim."""
    against: list[tuple[str, Report | Dispute]] = [("contradicts", each) for each in facts.contradicting]
    against += [("conflict", each) for each in facts.conflicts if each.is_open]
    reasons = []
    for code, each in against:
        inherited = "-inherited" if each.inherited_from else ""
        reasons.append(because(code + inherited, card=each.card, origin=each.inherited_from))
        if each.blocked:
            reasons.append(because("counts-while-blocked", card=each.card))
    return reasons


def stale(facts: ClaimFacts) -> list[Reason]:
    return [outcome_reason(check) for check in facts.checks if check.state == "stale"]


def inconclusive(facts: ClaimFacts) -> list[Reason]:
    something_ran = any(check.state != "not-run" for check in facts.checks)
    # An answered failure of its own is a run too, though its check may since have been amended.
    has_failed = any(failure.holds or not failure.inherited_from for failure in facts.failures)
    if not (something_ran or has_failed or facts.path_to_refuted):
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
    return [
        because("reported", card=each.card) for each in facts.supporting if not each.blocked and not each.stub
    ]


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


def _unsettled(facts: ClaimFacts) -> list[Reason]:
    """What keeps the checks from settling the claim in its favour."""
    reasons = []
    for check in facts.checks:
        if check.state == "fails" and not check.can_refute:
            code = "fails-out-of-scope" if check.scope_gaps else "fails-synthetic"
            reasons.append(because(code, check=check.id, keys=", ".join(check.scope_gaps), why=check.why))
        elif check.state != "meets":
            reasons.append(outcome_reason(check))
    reasons += [because("frozen-changed", card=card) for card in facts.changed_since_frozen]
    facets = {check.facet for check in facts.checks}
    reasons += [because("no-facet", facet=need) for need in facts.needs if need not in facets]
    if path := facts.path_to_refuted:
        reasons.append(because("rests-on-refuted", card=path[-1], path=" → ".join(path)))
    return reasons + [reason for failure in facts.failures if failure.holds for reason in failure.reasons]


def _weakness(check: CheckFacts) -> Reason | None:
    """Why a check that meets isn't strong."""
    if check.basis not in STRONG_BASES:
        return because("weak-basis", check=check.id, basis=check.basis)
    if check.scope_gaps:
        return because("weak-scope", check=check.id, keys=", ".join(check.scope_gaps))
    if not check.has_control:
        return because("weak-control", check=check.id)
    if check.control_side_failures:
        return because("weak-side-control", check=check.id, keys=", ".join(check.control_side_failures))
    if check.uncertain:
        return because("weak-interval", check=check.id, keys=", ".join(check.uncertain))
    if check.unwatched:
        return because("weak-unwatched", check=check.id, why="; ".join(check.unwatched))
    return None


def _strength(check: CheckFacts) -> Reason:
    return because("strong", check=check.id, basis=check.basis)
