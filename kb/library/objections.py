"""The contradicting evidence and the conflicts that stand against each claim."""

from collections import defaultdict
from typing import TYPE_CHECKING, NamedTuple

from kb.model.cards import Claim

if TYPE_CHECKING:
    from kb.library.library import Library


class Objection(NamedTuple):
    """Evidence that contradicts a claim, or a conflict, as it reaches that claim or an heir of it."""

    card: str
    link: str
    inherited_from: str
    excused_by: Claim | None


def objections(library: "Library") -> dict[str, list[Objection]]:
    """By claim. A reason that still waits for its own gate excuses nothing."""
    graph, found = library.graph, defaultdict(list)
    for node in graph.nodes.values():
        for link in (link for link in graph.outgoing(node.id) if link.name in ("contradicts", "between")):
            for claim, _, excuse in library.heirs.of(link.target):
                inherited_from = "" if link.target in library.projections.alike(claim) else link.target
                counts = excuse is not None and excuse.id not in library.blocks
                found[claim].append(Objection(node.id, link.name, inherited_from, excuse if counts else None))
    return {claim: _each_card_once(against) for claim, against in found.items()}


def _each_card_once(against: list[Objection]) -> list[Objection]:
    """Of the ways in which one card reaches a claim, the one that counts most."""
    by_card: dict[str, Objection] = {}
    for each in sorted(against, key=lambda each: (each.excused_by is not None, bool(each.inherited_from))):
        by_card.setdefault(each.card, each)
    return list(by_card.values())
