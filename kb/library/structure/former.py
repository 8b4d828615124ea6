"""An old ID leads to one card, of the same kind. Otherwise the ledger's records would have no clear owner."""

import re
from collections.abc import Iterator

from kb.graph import Graph
from kb.model import ids
from kb.model.findings import Finding, Level, Rule
from kb.store.validation import INVALID_ID

FORMER_ID_REUSED = Rule(
    "former-id-reused",
    Level.STRUCTURAL,
    "An ID under `formerly` is also another card's ID, now or formerly. Reviews and runs recorded under it "
    "must belong to one card.",
)


def former_ids(graph: Graph) -> Iterator[Finding]:
    holders = {node_id.casefold(): node_id for node_id in graph.nodes}
    for node in graph.nodes.values():
        for index, old in enumerate(node.item.formerly):
            holder = holders.setdefault(node.sibling(old).casefold(), node.id)
            if not re.fullmatch(f"{node.kind}-{ids.SLUG}", old):
                message, hint = f"{node.id} can't have been {old}", f"write its old ID: {node.kind}-slug"
                yield INVALID_ID.at(node.place("formerly", index), message, hint, node.owner)
            elif holder != node.id:
                message, hint = f"{old} also names {holder}", f"give {holder} an ID that was never in use"
                yield FORMER_ID_REUSED.at(node.place("formerly", index), message, hint, node.owner)
