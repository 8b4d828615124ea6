"""One reading of a knowledge base: its files, and the states derived from them on demand.

It is a snapshot. After a write, load a new one.
"""

import gc
from functools import cached_property

from kb.checks.history import Histories
from kb.checks.plans import Plans
from kb.graph import Graph
from kb.model.findings import Finding
from kb.review.bindings import Binder
from kb.review.blocks import blocks
from kb.review.gates import Gates, GateState
from kb.review.projection import Drift, drifts
from kb.store.cards import load_cards, load_config
from kb.store.ledger import load_ledger
from kb.store.tree import Tree


class Library:
    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        self.load_findings: list[Finding] = []
        # Loading makes many objects and no garbage; collecting meanwhile costs several times the work.
        collecting = gc.isenabled()
        gc.disable()
        try:
            self.config = load_config(tree, self.load_findings)
            self.graph = Graph(load_cards(tree, self.load_findings))
            self.ledger = load_ledger(tree, self.load_findings)
        finally:
            if collecting:
                gc.enable()
        self.plans = Plans(self.graph)
        self.binder = Binder(self.graph, tree, self.plans.code_of)
        self.gates = Gates(self.config, self.graph, self.ledger, self.binder)
        self.histories = Histories(self.graph, self.ledger, self.plans, self.binder)

    @cached_property
    def drifts(self) -> dict[str, Drift]:
        return drifts(self.graph)

    @cached_property
    def blocks(self) -> dict[str, GateState | Drift]:
        return blocks(self.graph, self.gates, self.drifts)
