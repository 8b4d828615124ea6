"""The derived state of a card or part. Every front end shows this one value, so they can't disagree."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple, get_args

from kb.checks.registration import timing_of
from kb.graph import Node
from kb.library import claims, explain
from kb.library.numbers import unchecked_numbers
from kb.model.cards import Conflict
from kb.model.links import CLAIM_KINDS
from kb.model.records import Outcome, Timing
from kb.review.freezes import FreezeState, HoldoutState
from kb.status.claims import STATUSES, Status, outcome_reason, standing
from kb.status.failures import PastFailure
from kb.status.gates import State
from kb.status.reasons import Reason, because
from kb.status.runs import CheckState, History

if TYPE_CHECKING:
    from kb.library.library import Library
    from kb.model.numbers import Typed

STATE_NAMES = tuple(
    dict.fromkeys(
        (*STATUSES, *get_args(State), *get_args(Outcome), "not-run", "amended", *get_args(FreezeState))
    )
)


class Mark(NamedTuple):
    """One state of a card, with its gate if it is a gate's."""

    state: str
    gate: str = ""


@dataclass(frozen=True, kw_only=True, slots=True)
class CardState:
    """What a kind doesn't have is None or empty."""

    node: Node
    reasons: list[Reason]
    gates: dict[str, State] = field(default_factory=dict)
    blocked: bool = False
    """It rests on a gate that isn't signed, or on a drifted projection."""
    status: Status | None = None
    """Of a claim, a theorem, evidence or an observation."""
    checks: Sequence[History] = ()
    """All that verify a claim."""
    counted: Sequence[History] = ()
    """Those of `checks` that no amendment replaces."""
    failures: Sequence[PastFailure] = ()
    unchecked: Sequence["Typed"] = ()
    """The results in a claim's statement that match nothing in its checks."""
    outcome: CheckState | None = None
    amended: bool = False
    timing: Timing | None = None
    data_seen: bool = False
    freeze: FreezeState | None = None
    holdout: HoldoutState | None = None
    open: bool | None = None
    """Of a conflict."""

    @property
    def is_shown(self) -> bool:
        """Whether a paper may state this claim. It takes more than a check that meets."""
        return self.status in ("supported", "consistent")

    @property
    def marks(self) -> list[Mark]:
        """The states that stand beside its name, the most telling first."""
        gates = [Mark(state, gate) for gate, state in self.gates.items()]
        unsigned = [mark for mark in gates if mark.state != "signed"]
        marks = [Mark(self.status), *unsigned] if self.status else list(unsigned)
        if self.blocked and not marks and not self.node.is_part:
            marks.append(Mark("blocked"))
        if self.freeze and (self.node.kind == "PRO" or self.freeze == "changed"):
            marks.append(Mark(self.freeze))
        if self.outcome:
            marks.append(Mark(self.outcome))
        return marks + [mark for mark in gates if mark.state == "signed"]

    @property
    def headline(self) -> str:
        """The one word for it in a list. Empty when it has no state."""
        return "amended" if self.amended else next((mark.state for mark in self.marks), "")

    @property
    def names(self) -> set[str]:
        """Which of STATE_NAMES apply to it."""
        names = (self.freeze, "amended" if self.amended else None)
        return {name for name in names if name} | {mark.state for mark in self.marks}

    @property
    def details(self) -> dict[str, Any]:
        """The states that only checks or protocols have, by their keys in JSON."""
        if self.node.kind == "VER":
            run = {"outcome": self.outcome, "timing": self.timing, "data_seen": self.data_seen}
            return run | {"freeze": self.freeze}
        return {"freeze": self.freeze, "holdout": self.holdout} if self.node.kind == "PRO" else {}

    @property
    def labelled(self) -> dict[str, str]:
        """Each state that is a word, by its key in JSON or its gate."""
        states = {"status": self.status, **self.details, **self.gates}
        return {name: state for name, state in states.items() if isinstance(state, str)}

    def as_json(self) -> dict[str, Any]:
        return {
            "kind": self.node.kind,
            "fingerprint": self.node.fingerprint,
            "status": self.status,
            "gates": dict(self.gates),
            "reasons": [str(reason) for reason in self.reasons],
            **self.details,
            **(
                {"failures": [each.as_json() for each in self.failures]}
                if self.node.kind in CLAIM_KINDS
                else {}
            ),
        }


def state_of(library: "Library", node: Node) -> CardState:
    reasons = explain.block_reasons(library, node.id)
    own: dict[str, Any] = {}
    if node.kind in CLAIM_KINDS:
        bearing = claims.bearing_on(library, node)
        status, reasons = standing(claims.facts_of(library, node, bearing))
        reasons += claims.notes_on(library, node, bearing)
        unchecked = unchecked_numbers(getattr(node.item, "statement", ""), bearing.counted)
        reasons += [because("number-not-checked", number=each.text) for each in unchecked]
        own = {"status": status, "unchecked": unchecked, **bearing._asdict()}
    elif node.kind in ("EVI", "OB"):
        own = {"status": "blocked" if reasons else "untested" if node.file.card.stub else "reported"}
    elif node.kind == "VER":
        history = library.histories.of(node.id)
        reasons += check_reasons(library, history)
        own = {"outcome": history.state, "amended": bool(history.amended_by)}
        if history.current:
            run = history.deciding.record
            own |= {"timing": timing_of(library.ledger, run), "data_seen": run.registration.data_seen}
    elif isinstance(node.item, Conflict):
        own = {"open": claims.dispute(library, node.id).is_open}
    if node.kind in ("PRO", "VER"):
        holdout = library.freezes.holdout(node.id)
        own |= {"freeze": library.freezes.state(node.id), "holdout": holdout.state if holdout else None}
        reasons += explain.freeze_reasons(library.freezes, node)
    gates = library.gates.of(node.id)
    reasons += [reason for gate in gates.values() for reason in explain.gate_reasons(library.gates, gate)]
    return CardState(
        node=node,
        reasons=list(dict.fromkeys(reasons)),
        gates={name: gate.state for name, gate in gates.items()},
        blocked=node.id in library.blocks,
        **own,
    )


def check_reasons(library: "Library", history: History) -> list[Reason]:
    """The first is its outcome."""
    return [
        outcome_reason(claims.check_facts(library, history, {})),
        *(because("amended", check=history.check.id, card=card) for card in history.amended_by),
        *explain.data_reasons(library, history),
        *explain.registration_reasons(library.ledger, library.freezes, history),
    ]
