"""What the page of every card has, and the page of a kind that needs no more."""

from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup

from kb.graph import Node
from kb.library.states import CardState
from kb.paper.papers import Sentence
from kb.site.data.errors import LintError, errors_of
from kb.site.data.fields import Field, Statement, backlinks_of, fields_of, statement_of
from kb.site.data.gates import AwaitedGate, awaited_gates
from kb.site.data.reviews import Changes, LoggedReview, changes_of, review_log
from kb.site.data.site import Ref, RefOf, Site

_ALWAYS_SHOWN = 3
_ROUTINE_REASONS = ("meets", "strong", "weak-basis", "reported", "run-frozen", "run-post-hoc")
"""In a long list these are folded away, as each check says the same below. Bad news never is."""


class Standing(NamedTuple):
    """The derived state in words, with its reasons."""

    meaning: str
    """The key of a sentence, or empty."""
    reasons: Sequence[Markup]
    folded: Sequence[Markup]
    blocks: Sequence[Markup]
    """Links to what waits for its review."""
    awaited: Sequence[AwaitedGate]


class Card(NamedTuple):
    ref: Ref
    errors: Sequence[LintError]
    standing: Standing | None
    traceability: Sequence[Field]
    used_in: Sequence[str]
    """Files and lines only: a site may be public before the manuscript is."""
    gated: bool
    reviews: Sequence[LoggedReview]
    changes: Sequence[Changes]


class CardPage(NamedTuple):
    card: Card
    statement: Statement
    fields: Sequence[Field]


def card_page(site: Site, node: Node) -> CardPage:
    return CardPage(card_of(site, node), statement_of(site, node), fields_of(site, node))


def card_of(site: Site, node: Node, traced: Sequence[Field] = (), ref: RefOf | None = None) -> Card:
    """`traced` goes before the backlinks, which `ref` names."""
    state, gates = site.library.state(node.id), site.library.gates.of(node.id).values()
    return Card(
        ref=site.ref(node.id),
        errors=errors_of(site, site.errors_on.get(node.owner, ())),
        standing=_standing(site, state) if state.status or state.reasons else None,
        traceability=[*traced, *backlinks_of(site, node, ref or site.ref)],
        used_in=list(dict.fromkeys(f"{each.file}:{each.line}" for each in _sentences(site, state))),
        gated=bool(state.gates),
        reviews=review_log(site, node.id),
        changes=[changes for gate in gates if (changes := changes_of(site, gate))],
    )


def _sentences(site: Site, state: CardState) -> list[Sentence]:
    """A claim is also used where a value of one of its checks is."""
    if not site.papers.uses:
        return []
    alike = site.library.projections.alike(state.node.id)
    return site.papers.sentences({*alike, *(history.check.id for history in state.counted)})


def _standing(site: Site, state: CardState) -> Standing:
    first, rest = state.reasons[:_ALWAYS_SHOWN], state.reasons[_ALWAYS_SHOWN:]
    own = set(site.graph.with_parts(state.node.id))
    return Standing(
        meaning=_meaning(site, state),
        reasons=site.prose.reasons(first + [each for each in rest if each.code not in _ROUTINE_REASONS]),
        folded=site.prose.reasons(each for each in rest if each.code in _ROUTINE_REASONS),
        blocks=[site.prose.link(each) for each in site.waiting_for.get(state.node.id, ()) if each not in own],
        awaited=awaited_gates(site, state),
    )


def _meaning(site: Site, state: CardState) -> str:
    if state.node.id in site.library.projections.drifts:
        return "drifted"
    if state.status:
        return f"means.{state.status}"
    return f"fidelity.{state.gates['G1']}" if "G1" in state.gates else ""
