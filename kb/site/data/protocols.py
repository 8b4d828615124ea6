"""The page of protocols, each with its amendments and its checks."""

from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup

from kb.graph import walk
from kb.model.cards import Protocol
from kb.model.records import Freeze, Timing
from kb.rules.protocols import FROZEN_CARD_CHANGED
from kb.site.data.errors import LintError, errors_of
from kb.site.data.results import VERSION_DIGITS
from kb.site.data.site import Ref, Site

_DOUBTS = ("data-seen", "holdout-touched-early", "frozen-changed")


class Follower(NamedTuple):
    check: Ref
    timing: Timing | None
    doubts: Sequence[Markup]
    """Why its timing says less than it seems to."""


class Version(NamedTuple):
    ref: Ref
    reasons: Sequence[Markup]
    fingerprint: str
    amends: Markup
    reason: Markup
    impact: Markup
    followers: Sequence[Follower]


class ProtocolsPage(NamedTuple):
    protocols: Sequence[Sequence[Version]]
    """Each protocol's versions: the first, and then its amendments."""
    deleted: Sequence[LintError]
    """Cards that were frozen, and are gone."""


def has_protocols(site: Site) -> bool:
    return "PRO" in site.by_kind or any(
        entry.record.card not in site.graph.cards for entry in site.library.ledger.every(Freeze)
    )


def protocols_page(site: Site) -> ProtocolsPage:
    graph, seen, protocols = site.graph, set[str](), []
    # A preview may hold a cycle of amendments, which has no first version.
    for first in sorted(site.by_kind.get("PRO", ()), key=lambda c: (bool(graph.targets(c, "amends")), c)):
        if first not in seen:
            versions = walk([first], lambda card: sorted(graph.sources(card, "amends")))
            seen.update(versions)
            protocols.append([_version(site, card) for card in versions])
    deleted = (error for error in site.errors_on.get("", ()) if error.rule is FROZEN_CARD_CHANGED)
    return ProtocolsPage(protocols, errors_of(site, deleted))


def _version(site: Site, card: str) -> Version:
    state, prose = site.library.state(card), site.prose
    node, checks = state.node, sorted(site.graph.sources(card, "protocol"), key=str.lower)
    assert isinstance(node.item, Protocol)
    return Version(
        ref=site.ref(card),
        reasons=prose.reasons(reason for reason in state.reasons if reason.code != "not-frozen"),
        fingerprint=node.fingerprint[:VERSION_DIGITS],
        amends=prose.link(node.item.amends) if node.item.amends else Markup(),
        reason=prose.block(node.item.reason, node),
        impact=prose.block(node.item.impact, node),
        followers=[_follower(site, check) for check in checks],
    )


def _follower(site: Site, check: str) -> Follower:
    state = site.library.state(check)
    doubts = site.prose.reasons(reason for reason in state.reasons if reason.code in _DOUBTS)
    return Follower(site.ref(check), state.timing, doubts)
