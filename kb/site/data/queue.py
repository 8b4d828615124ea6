"""The review queue."""

from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup

from kb.library.explain import gate_reasons
from kb.site.data.gates import AwaitedGate, awaited_gate, translated
from kb.site.data.reviews import Changes, changes_of
from kb.site.data.site import Ref, Site
from kb.status.gates import GateState, review_command

URGENCY = ("rejected", "outdated", "pending")


class Waiting(NamedTuple):
    gate: str
    state: str
    card: Ref
    reasons: Sequence[Markup]
    """Those that its state and its changes don't already give."""
    changes: Changes | None
    authors: Sequence[str]
    awaited: AwaitedGate
    blocks: int
    command: str


class Checklist(NamedTuple):
    gate: str
    kind: str
    title: str
    lines: Sequence[str]


class QueuePage(NamedTuple):
    queue: Sequence[Waiting]
    checklists: Sequence[Checklist]


def has_gates(site: Site) -> bool:
    return any(gate.kind in site.by_kind for gate in site.library.config.all_gates.values())


def queue_page(site: Site) -> QueuePage:
    unsigned = [gate for gate in site.library.gates.every() if gate.state != "signed"]
    unsigned.sort(key=lambda gate: (URGENCY.index(gate.state), gate.card, gate.name))
    return QueuePage(
        [_waiting(site, gate) for gate in unsigned],
        [
            Checklist(
                name,
                gate.kind,
                translated(site, gate.title),
                [translated(site, line) for line in gate.checklist],
            )
            for name, gate in site.library.config.all_gates.items()
        ],
    )


def _waiting(site: Site, gate: GateState) -> Waiting:
    reasons = gate_reasons(site.library.gates, gate)
    return Waiting(
        gate=gate.name,
        state=gate.state,
        card=site.ref(gate.card),
        reasons=site.prose.reasons(reason for reason in reasons if reason.code not in ("gate", "lapsed")),
        changes=changes_of(site, gate),
        authors=site.graph.nodes[gate.card].item.authors,
        awaited=awaited_gate(site, gate),
        blocks=len(site.waiting_for.get(gate.card, ())),
        command=review_command(gate.name, gate.card),
    )
