"""What a model's draft may not do. Each function raises Refusal, and says what to do instead.

1. It takes nothing from a person: no card, no ID, no edit, and nothing that a record or a person's card
   relies on.
2. It changes the state of no card but the model's own drafts, now or when some other gate is signed.
3. It earns no status itself.
4. It names nothing that kb would execute, and no file whose text the model could then read.
"""

import re
from collections.abc import Collection

from kb.app.drafting.marks import is_untouched
from kb.errors import Refusal
from kb.graph import Node
from kb.library import Library
from kb.model import ids
from kb.model.links import MENTIONS, Role
from kb.model.meanings import fields_of

_LEFT_TO_PEOPLE = {
    "superseded_by": "it retires a card",
    "amends": "it sets another card aside",
    "formerly": "it takes over the records of another ID",
    "from": "only `kb project` writes it, after G1",
    "reason": "it answers a failure or an objection",
    "resolution": "it closes a conflict",
    "file": "it opens a file to the model. `kb import pdf` adds a source with its text",
}
_KINDS_LEFT_TO_PEOPLE = {
    "VER": "`kb run` would execute a check, and its result would decide a status",
    "CFL": "a conflict makes its claims `contested` at once",
}
_PROJECTED_ID = re.compile("|".join(f"{card}-.+-{part}-" for part, card in ids.PROJECTED_KIND.items()), re.I)
_EARNED = ("supported", "consistent", "reported")


def require_draftable_id(library: Library, card_id: str) -> None:
    if why := _KINDS_LEFT_TO_PEOPLE.get(ids.kind_of(card_id)):
        raise Refusal(f"only a person writes a {ids.kind_of(card_id)} card: {why}. Propose it in a DIS card")
    if _PROJECTED_ID.match(card_id):
        raise Refusal(f"{card_id} has the form of a projected ID, which only `kb project` gives")
    graph, folded = library.graph, card_id.casefold()
    for other in (*graph.cards, *graph.former):
        if other.casefold() == folded and card_id not in graph.cards:
            raise Refusal(f"{card_id} is taken by {graph.current(other)}. Choose another ID")
    # Also when the card is gone: to write it again would bring its sign-offs and passes back.
    for entry in library.ledger:
        if any(card.casefold() == folded for card in (entry.record.card, *entry.record.binds.cards)):
            raise Refusal(f"the record {entry.file} covers {card_id}, so only a person may write that card")


def drafts_affected(library: Library, card_id: str, author: str) -> set[str]:
    """A card that is about to be replaced, and all that relies on it. Each must be this model's draft."""
    graph = library.graph
    if not is_untouched(graph.cards[card_id], author):
        raise Refusal(f"{card_id} is not a draft as {author} left it, so it stays. Choose another ID")
    resting = graph.dependents([card_id])
    links = (
        link for node in resting for link in graph.incoming(node) if link.name not in ("about", MENTIONS)
    )
    cards = {ids.owner(node) for node in (*resting, *(link.source for link in links))}
    for card in sorted(cards):
        if not is_untouched(graph.cards[card], author):
            raise Refusal(f"{card} relies on {card_id} and is not your draft, so only a person may change it")
    return cards


def require_modest(library: Library, card_id: str, author: str) -> None:
    """`library` holds the draft."""
    for node in (library.graph.nodes[each] for each in library.graph.with_parts(card_id)):
        if node.item.authors != [author] and (node.item.authors or not node.is_part):
            raise Refusal(f"leave out `authors` in {node.id}: a draft's only author is {author}")
        for name in sorted(node.fields().keys() & _LEFT_TO_PEOPLE.keys()):
            # An owner's field of the same name has no such power.
            if not fields_of(type(node.item))[name].meaning.is_own:
                raise Refusal(f"only a person writes `{name}`, as in {node.id}: {_LEFT_TO_PEOPLE[name]}")
        _require_no_bearing(library, node)


def _require_no_bearing(library: Library, node: Node) -> None:
    """Support counts only once the card's gate is signed. An objection or an argument counts at once."""
    for link in library.graph.outgoing(node.id):
        bears = link.type.role in (Role.BEARS, Role.CARRIES) and ids.owner(link.target) != node.owner
        if bears and not (link.name == "supports" and library.gates.of(node.owner)):
            raise Refusal(
                f"`{link.name}: {link.typed}` in {node.id} would bear on that card with no review. "
                "Name it under `about`, and say in `notes` which link a person should add"
            )


def require_same_states(before: Library, after: Library, drafts: Collection[str]) -> None:
    """Whatever way the rules above have missed."""
    for node in after.graph.nodes.values():
        state = after.state(node.id)
        if node.owner in drafts:
            if state.status in _EARNED:
                raise Refusal(
                    f"{node.id} would be `{state.status}` with no review, as no gate applies to it. "
                    "Write it as a part of a formalization"
                )
        elif _standing(before, node.id) != _standing(after, node.id):
            raise Refusal(f"this draft would change the state of {node.id}, which only a person may do")


def _standing(library: Library, node_id: str) -> object:
    state = library.state(node_id)
    return state.labelled, state.blocked, state.amended, state.open, node_id in library.projections.drifts
