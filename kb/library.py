"""One reading of a knowledge base: its files, and the states derived from them on demand.

It is a snapshot. After a write, load a new one.
"""

import gc
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from kb.checks.failures import PastFailure, past_failures
from kb.checks.history import Histories
from kb.checks.plans import Plans
from kb.graph import Graph, Node
from kb.model import prose
from kb.model.cards import Check, Protocol, Source
from kb.model.config import Config
from kb.model.findings import Finding
from kb.review.baseline import Baseline
from kb.review.bindings import Binder
from kb.review.blocks import blocks
from kb.review.freezes import Freezes
from kb.review.gates import Gates, GateState
from kb.review.projection import Drift, drifts
from kb.store.cards import CardFile, load_cards, load_config
from kb.store.ledger import Ledger, load_ledger
from kb.store.tree import Tree


class Contents(NamedTuple):
    """What the files say, before anything is derived."""

    config: Config
    cards: dict[str, CardFile]
    ledger: Ledger
    findings: list[Finding]


def _load(tree: Tree) -> Contents:
    found: list[Finding] = []
    return Contents(load_config(tree, found), load_cards(tree, found), load_ledger(tree, found), found)


class Library:
    def __init__(self, tree: Tree, baseline: Baseline | None = None, loaded: Contents | None = None) -> None:
        """`loaded` stands in for reading kb.yaml, the cards and the ledger."""
        self.baseline = baseline
        self.tree = tree
        # Loading makes many objects and no garbage; collecting meanwhile costs several times the work.
        collecting = gc.isenabled()
        gc.disable()
        try:
            self.own_config, cards, self.ledger, self.load_findings = loaded or _load(tree)
            self.graph = Graph(cards)
        finally:
            if collecting:
                gc.enable()
        for old, card in self.graph.former.items():
            self.ledger.formerly.setdefault(card, []).append(old)
        self.config = baseline.rules_for(self.own_config) if baseline else self.own_config
        kept = {entry.digest: entry for entry in baseline.kept_records()} if baseline else {}
        self.lost_records = [entry for entry in kept.values() if not self.ledger.holds(entry)]
        """Records that the branch changed or deleted. They count all the same."""
        for entry in [*self.lost_records, *(baseline.later_rejections(self.graph) if baseline else ())]:
            self.ledger.add(entry)
        self.plans = Plans(self.graph, tree)
        self.binder = Binder(self.graph, tree, self.plans.code_of)
        self.gates = Gates(self.config, self.graph, self.ledger, self.binder, baseline)
        self.freezes = Freezes(self.graph, self.ledger, self.binder)
        self.histories = Histories(self.graph, self.ledger, self.plans, self.binder)

    @cached_property
    def drifts(self) -> dict[str, Drift]:
        return drifts(self.graph)

    @cached_property
    def past_failures(self) -> dict[str, list[PastFailure]]:
        return past_failures(self.graph, self.ledger, self.plans, self.histories)

    @cached_property
    def blocks(self) -> dict[str, GateState | Drift]:
        return blocks(self.graph, self.gates, self.drifts)

    def named_files(self) -> Iterator[tuple[Node, prose.Path, str]]:
        """Each path, with the card and field that name it."""
        for card_id, file in self.graph.cards.items():
            card = file.card
            named: dict[str, prose.Path] = {}
            if isinstance(card, Source):
                named = {card.file: ("file",)}
            elif isinstance(card, Protocol):
                named = {path: ("holdout", index) for index, path in enumerate(card.holdout)}
            elif isinstance(card, Check):
                plan = self.plans.of(card_id)
                named = dict.fromkeys([*plan.data, *plan.code] if plan else [], ("params",))
                named |= {
                    card.control.data if card.control else "": ("control", "data"),
                    card.data: ("data",),
                }
            for path, field in named.items():
                if path:
                    yield self.graph.nodes[card_id], field, path
