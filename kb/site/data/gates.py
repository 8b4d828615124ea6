"""What a reader needs to know of a gate that isn't signed: what it is, and who can sign it."""

from collections.abc import Sequence
from typing import NamedTuple

from kb.library import CardState
from kb.model.config import Reviewer
from kb.site.data.site import Site
from kb.status.gates import GateState, objection_to_signing


class AwaitedGate(NamedTuple):
    name: str
    card: str
    title: str
    """What a signature says. It may be empty."""
    needs: int
    """How many people must sign."""
    signers: Sequence[str]
    """Who can, and hasn't yet."""
    is_stub: bool


def awaited_gates(site: Site, state: CardState) -> list[AwaitedGate]:
    """The gates that the reasons for its state name."""
    named = (dict(reason.details) for reason in state.reasons if reason.code in ("gate", "check-gate"))
    gates = dict.fromkeys((each["card"], each["gate"]) for each in named)
    return [awaited_gate(site, site.library.gates.of(card)[name]) for card, name in gates]


def awaited_gate(site: Site, state: GateState) -> AwaitedGate:
    is_stub = site.graph.cards[state.card].card.stub

    def can_sign(reviewer: Reviewer) -> bool:
        by_author = site.library.gates.is_author(reviewer.id, state.card)
        return (
            reviewer.kind == "human"
            and not reviewer.retired
            and not objection_to_signing(state.gate, stub=is_stub, by_author=by_author)
            and not state.is_signed_by(reviewer.id)
            and (bool(reviewer.key) or not state.gate.require_signature)
        )

    return AwaitedGate(
        name=state.name,
        card=state.card,
        title=translated(site, state.gate.title).rstrip(".。"),
        needs=state.gate.reviewers,
        signers=[each.name or each.id for each in site.library.config.reviewers if can_sign(each)],
        is_stub=is_stub,
    )


def translated(site: Site, sentence: str) -> str:
    """A sentence of G1's defaults, in the site's language. An owner's own sentence stays as it is."""
    return site.words.get(f"phrase.{sentence}", sentence)
