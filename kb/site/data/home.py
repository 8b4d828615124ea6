"""The home page: what the library is about, what it holds, and what needs attention."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from kb.rules.orphans import orphaned_records
from kb.site.data.errors import LintError, errors_of
from kb.site.data.queue import URGENCY
from kb.site.data.site import Ref, Site
from kb.views.filters import folded
from kb.views.matrix import claims_by_status

_MOST_FORMALIZATIONS = 6
_MOST_TOPICS = 12


class Faulty(NamedTuple):
    card: Ref | None
    """None for errors about no card, or about one that is gone."""
    errors: Sequence[LintError]


class Tally(NamedTuple):
    status: str
    claims: int
    share: float
    """Of the largest tally."""


class HomePage(NamedTuple):
    title: str | None
    """None under the owner's own home page."""
    faulty: Sequence[Faulty]
    formalizations: Sequence[Ref]
    """The first few."""
    topics: Sequence[tuple[str, int]]
    """The most used tags, each with the number of cards and parts that have it."""
    holdings: Mapping[str, int]
    """How many cards there are of each kind."""
    tallies: Sequence[Tally]
    attention: Mapping[str, Sequence[Ref]]
    """The cards that somebody should act on, by cause."""
    orphans: Sequence[str]
    """Bad news that has no card left to stand on."""


def home_page(site: Site, *, titled: bool) -> HomePage:
    library = site.library
    claims = claims_by_status(library)
    counts = {status: len(members) for status, members in claims.items()}
    return HomePage(
        title=library.config.title if titled else None,
        faulty=[
            Faulty(site.ref(card) if card else None, errors_of(site, errors))
            for card, errors in sorted(site.errors_on.items())
        ],
        formalizations=site.refs(site.by_kind.get("FRM", [])[:_MOST_FORMALIZATIONS]),
        topics=_topics(site),
        holdings={kind: len(cards) for kind, cards in site.by_kind.items()},
        tallies=[Tally(status, n, round(n / max(counts.values()), 3)) for status, n in counts.items()],
        attention=_attention(site, sorted(claim for members in claims.values() for claim in members)),
        orphans=list(dict.fromkeys(finding.message for finding in orphaned_records(library))),
    )


def _topics(site: Site) -> list[tuple[str, int]]:
    spelling, counts = dict[str, str](), Counter[str]()
    for _, node in sorted(site.graph.nodes.items()):
        counts.update(list(dict.fromkeys(spelling.setdefault(folded(tag), tag) for tag in node.item.tags)))
    return counts.most_common(_MOST_TOPICS)


def _attention(site: Site, claims: list[str]) -> dict[str, list[Ref]]:
    state = site.library.state
    states = {card: state(card) for card in sorted(site.graph.cards)}
    found = {gate: [card for card in states if gate in states[card].gates.values()] for gate in URGENCY}
    found["changed"] = [card for card in states if states[card].freeze == "changed"]
    found["failed"] = [claim for claim in claims if any(each.holds for each in state(claim).failures)]
    found["drifted"] = sorted(site.library.projections.drifts)
    checks = [card for card in site.by_kind.get("VER", ()) if not states[card].amended]
    for outcome in ("stale", "error", "not-run"):
        found[outcome] = [card for card in checks if states[card].outcome == outcome]
    found["conflicts"] = [card for card in states if states[card].open]
    return {cause: site.refs(cards) for cause, cards in found.items() if cards}
