"""Links point at something, at the right kind, and never in a circle."""

from collections.abc import Iterator
from functools import cache
from itertools import count

from kb.graph import Graph, Link
from kb.model import ids
from kb.model.findings import Finding, Level, Rule, closest
from kb.model.records import Run
from kb.model.schema import PART_KINDS
from kb.review.projection import origin_is_gone
from kb.store.ledger import Ledger
from kb.store.yamlslips import FULL_WIDTH, FULL_WIDTH_MARKS, full_width

DANGLING_LINK = Rule("dangling-link", Level.STRUCTURAL, "A link or a `[[ID]]` names no card or part.")
WRONG_LINK_KIND = Rule("wrong-link-kind", Level.STRUCTURAL, "A link points at a kind that it doesn't take.")
CYCLE = Rule("cycle", Level.STRUCTURAL, "Cards rest on, amend or supersede one another in a circle.")

_MOST_SEARCHES = 500
"""Each suggestion searches every ID, so a library with thousands of broken links gets them for the first."""


def broken_links(graph: Graph, ledger: Ledger) -> Iterator[Finding]:

    searches = count()

    @cache
    def guess(typed: str, within: str, kinds: tuple[str, ...]) -> str | None:
        if next(searches) > _MOST_SEARCHES:
            return None
        own = [ids.local(p.id) for p in graph.parts.get(within, ()) if not kinds or p.kind in kinds]
        others = [node.id for node in graph.nodes.values() if not kinds or node.kind in kinds]
        in_full = next((other for other in others if ids.local(other) == typed), None)
        return closest(typed, own) or in_full or closest(typed, others)

    for link in graph.broken:
        node = graph.nodes[link.source]
        kinds = node.may_link_to(link)
        if link.target in graph.nodes:
            message = f"`{link.name}` can't point at {link.typed}"
            yield WRONG_LINK_KIND.at(
                node.place_of(link), message, f"it takes {' or '.join(kinds)}", node.owner
            )
        elif (renamed := graph.current(link.typed, node.owner)) in graph.nodes:
            old = f"{node.owner}/{link.typed}" if "/" in renamed and "/" not in link.typed else link.typed
            hint = f"write {renamed}, or have `kb rename {old} {renamed}` mend every such link"
            yield DANGLING_LINK.at(
                node.place_of(link), f"{link.typed} was renamed to {renamed}", hint, node.owner
            )
        elif mark := next((mark for mark in link.typed if mark in FULL_WIDTH_MARKS), None):
            yield FULL_WIDTH.at(node.place(*link.path, text=mark), *full_width(mark), node.owner)
        elif not _explained_elsewhere(graph, ledger, link):
            inside = node.owner if node.owner in graph.parts else ""
            is_local = inside and "/" not in link.typed and ids.kind_of(link.typed) in PART_KINDS.values()
            message = f"no card {link.typed}" + (" in this formalization" if is_local else "")
            if "," in link.typed:
                hint = f"write several links as a list: [{link.typed}]"
            elif found := guess(link.typed, inside, kinds):
                hint = f"did you mean {found}?"
            else:
                hint = "create it with `kb new`, or remove the link"
            yield DANGLING_LINK.at(node.place_of(link), message, hint, node.owner)


def _explained_elsewhere(graph: Graph, ledger: Ledger, link: Link) -> bool:
    holder = graph.cards.get(ids.owner(link.target) if "/" in link.target else ids.owner(link.source))
    if holder and not holder.whole and ("/" in link.target or _lost_parts(graph, holder.card.id)):
        return True
    if link.name == "from":
        return origin_is_gone(graph, link.target)
    # An amendment is how a deleted check's failure gets its reason.
    return link.name == "amends" and ids.kind_of(link.source) == "VER" and bool(ledger.of(Run, link.target))


def _lost_parts(graph: Graph, card_id: str) -> bool:
    """Whether a faulty formalization has parts whose IDs couldn't be read."""
    card = graph.cards[card_id].card
    return card_id in graph.parts and any(not part.id for _, part in card.parts())  # type: ignore[attr-defined]


def cycles(graph: Graph) -> Iterator[Finding]:
    for cycle in graph.cycles():
        pair = {cycle[0], cycle[1]}
        link = next(k for end in cycle[:2] for k in graph.outgoing(end) if {k.source, k.target} == pair)
        node = graph.nodes[link.source]
        steps = cycle if len(cycle) <= 20 else [*cycle[:10], f"… {len(cycle) - 15} more", *cycle[-5:]]
        yield CYCLE.at(
            node.place_of(link), f"a cycle: {' → '.join(steps)}", "remove one of these links", node.owner
        )
