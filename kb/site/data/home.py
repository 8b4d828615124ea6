"""The home page: what the library holds, and what needs attention."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from kb.rules.orphans import orphaned_records
from kb.site.data.indexes import claims_by_status
from kb.site.data.queue import URGENCY
from kb.site.data.site import Ref, Site


class StructuralError(NamedTuple):
    place: str
    rule: str
    message: str
    hint: str


class Tally(NamedTuple):
    status: str
    claims: int
    share: float
    """Of the largest tally."""


class HomePage(NamedTuple):
    title: str | None
    """None under the owner's own home page."""
    errors: Sequence[StructuralError]
    holdings: Mapping[str, int]
    """How many cards there are of each kind."""
    tallies: Sequence[Tally]
    attention: Mapping[str, Sequence[Ref]]
    """The cards that somebody should act on, by cause."""
    orphans: Sequence[str]
    """Bad news that has no card left to stand on."""


def home_page(site: Site, *, titled: bool) -> HomePage:
    library = site.library
    counts = {status: len(claims) for status, claims in claims_by_status(site).items()}
    return HomePage(
        title=library.config.title if titled else None,
        errors=[
            StructuralError(str(e.place), e.rule.name, e.message, e.hint) for e in library.structural_errors
        ],
        holdings={kind: len(cards) for kind, cards in site.by_kind.items()},
        tallies=[Tally(status, n, round(n / max(counts.values()), 3)) for status, n in counts.items()],
        attention=_attention(site),
        orphans=list(dict.fromkeys(finding.message for finding in orphaned_records(library))),
    )


def _attention(site: Site) -> dict[str, list[Ref]]:
    states = {card: site.library.state(card) for card in sorted(site.graph.cards)}
    found = {gate: [card for card in states if gate in states[card].gates.values()] for gate in URGENCY}
    found["changed"] = [card for card in states if states[card].freeze == "changed"]
    found["failed"] = [row.claim.id for row in site.rows if row.failed]
    found["drifted"] = sorted(site.library.projections.drifts)
    checks = [card for card in site.by_kind.get("VER", ()) if not states[card].amended]
    for outcome in ("stale", "error", "not-run"):
        found[outcome] = [card for card in checks if states[card].outcome == outcome]
    found["conflicts"] = [card for card in states if states[card].open]
    return {cause: site.refs(cards) for cause, cards in found.items() if cards}
