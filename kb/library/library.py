"""One reading of a knowledge base. It is a snapshot: after a write, load a new one."""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import NamedTuple

from kb.checks.history import Histories
from kb.checks.plans import Plan, Plans
from kb.checks.snapshots import with_snapshot
from kb.graph import Graph, Node
from kb.graph.former import ledger_with_todays_ids
from kb.library.claims import paths_to_refuted, unsettled_runs
from kb.library.failures import Failures
from kb.library.heirs import Heirs
from kb.library.objections import Objection, objections
from kb.library.states import CardState, state_of
from kb.library.structure import structural_faults
from kb.library.structure.links import DANGLING_LINK
from kb.library.values import Values
from kb.model.cards import Check, Protocol, Source
from kb.model.config import Config
from kb.model.findings import Finding, Level, Unsound, in_order
from kb.model.links import CLAIM_KINDS
from kb.model.meanings import Path
from kb.model.records import Entry, Run
from kb.model.schema import Schema
from kb.model.selection import entries_of
from kb.review.amendments import Amendments
from kb.review.baseline import Baseline
from kb.review.bindings import Binder
from kb.review.blocks import Blocks
from kb.review.freezes import Freezes
from kb.review.gates import Gates
from kb.review.projection import Projections
from kb.store.cards import CardFile, by_id, has_lost_declarations, is_card_file, load_card, load_config
from kb.store.gaps import Listing
from kb.store.ledger import Ledger, load_ledger
from kb.store.strays import ignored_files, stray_at
from kb.store.survey import survey_of
from kb.store.tree import CONFIG_FILE, Tree
from kb.store.validation import INVALID_ID, UNKNOWN_FIELD

_OF_UNDECLARED = (UNKNOWN_FIELD, INVALID_ID, DANGLING_LINK)
"""One slip in kb.yaml's declarations would show as these in each card that uses any, so they wait."""


class Contents(NamedTuple):
    """What the files say, before anything is derived."""

    config: Config
    cards: dict[str, CardFile]
    ledger: Ledger
    findings: list[Finding]


class Library:
    """The cards, settings and ledger of a knowledge base, and the state of each card."""

    def __init__(self, tree: Tree, baseline: Baseline | None = None, loaded: Contents | None = None) -> None:
        """`loaded` stands in for reading kb.yaml, the cards and the ledger."""
        with _without_collecting():
            self.own_config, cards, own_ledger, found = loaded or contents_of(tree, baseline=baseline)
            self.graph = Graph(cards)
        self.tree = tree
        self.baseline = baseline
        self.config = baseline.rules_for(self.own_config) if baseline else self.own_config
        self.schema = self.config.card_schema
        self.lost_records = baseline.lost_from(own_ledger) if baseline else []
        """Records that the branch changed or deleted. They count all the same."""
        if baseline:
            own_ledger = own_ledger.with_entries([*self.lost_records, *baseline.later_bad_news(self.graph)])
        self.ledger = ledger_with_todays_ids(self.graph, self.schema, own_ledger)
        self.projections = Projections(self.graph)
        self.amendments = Amendments(self.graph, self.projections)
        self.heirs = Heirs(self.graph, self.projections)
        self.plans = Plans(self.graph, tree, self._on_its_snapshot)
        self.binder = Binder(self.graph, tree, self.plans.code_of, self.config.macros)
        self.gates = Gates(self.config, self.graph, self.ledger, self.binder, baseline)
        self.freezes = Freezes(self.graph, self.ledger, self.binder, self.amendments)
        self.histories = Histories(self.graph, self.ledger, self.plans, self.binder, self.amendments)
        self.failures = Failures(self)
        self.values = Values(self)
        faults = [*found, *structural_faults(self)]
        if has_lost_declarations(tree, self.own_config, found):
            faults = [f for f in faults if f.place.file == CONFIG_FILE or f.rule not in _OF_UNDECLARED]
        self.faults = in_order(faults)
        """What was wrong in reading it. `kb.rules` adds the other findings of lint."""
        self.structural_errors = [fault for fault in self.faults if fault.rule.level is Level.STRUCTURAL]
        self._states: dict[str, CardState] = {}

    @classmethod
    def sound(cls, tree: Tree) -> "Library":
        """For a command that must see all of it. Raises Unsound when there are structural errors."""
        library = cls(tree)
        if library.structural_errors:
            raise Unsound(library.structural_errors)
        return library

    def state(self, node_id: str) -> CardState:
        """What the terminal, JSON, the site and the editor all show of a card or part."""
        if node_id not in self._states:
            self._states[node_id] = state_of(self, self.graph.nodes[node_id])
        return self._states[node_id]

    def claims(self) -> Iterator[CardState]:
        """The state of every claim and theorem."""
        return (self.state(node.id) for node in self.graph.nodes.values() if node.kind in CLAIM_KINDS)

    def _on_its_snapshot(self, plan: Plan) -> Plan:
        runs = reversed(self.ledger.of(Run, plan.check.id))
        return with_snapshot(plan, (entry.record for entry in runs), self.tree)

    @cached_property
    def blocks(self) -> Blocks:
        return Blocks(self.graph, self.gates, self.projections.drifts)

    @cached_property
    def objections(self) -> dict[str, list[Objection]]:
        return objections(self)

    @cached_property
    def paths_to_refuted(self) -> dict[str, tuple[str, ...]]:
        return paths_to_refuted(self)

    @cached_property
    def unsettled(self) -> dict[str, list[Entry[Run]]]:
        return unsettled_runs(self)

    def named_files(self) -> Iterator[tuple[Node, Path, str]]:
        """Each path, with the card and field that name it."""
        for card_id, file in self.graph.cards.items():
            card = file.card
            named: dict[str, Path] = {}
            if isinstance(card, Source):
                named = {card.file: ("file",)}
            elif isinstance(card, Protocol):
                named = {path: ("holdout", index) for index, path in enumerate(card.holdout)}
            elif isinstance(card, Check):
                plan = self.plans.of(card_id)
                named = dict.fromkeys([*plan.data, *plan.code] if plan else [], ("params",))
                named |= dict.fromkeys(
                    plan.control.paths if plan and plan.control else (), ("control", "data")
                )
                named |= dict.fromkeys(plan.main.paths if plan else entries_of(card.data), ("data",))
                named[card.snapshot] = ("snapshot",)
            for path, field in named.items():
                if path:
                    yield self.graph.nodes[card_id], field, path

    def watched_paths(self) -> set[str]:
        """The files, folders and patterns outside cards/ and ledger/ on which a state depends."""
        plans = filter(None, map(self.plans.of, self.graph.cards))
        return {path for _, _, path in self.named_files()}.union(*(plan.places for plan in plans))


def contents_of(
    tree: Tree,
    read_card: Callable[[Tree, Schema, str, list[Finding]], CardFile | None] = load_card,
    read_ledger: Callable[[Tree, list[Finding], Listing], Ledger] = load_ledger,
    baseline: Baseline | None = None,
) -> Contents:
    found: list[Finding] = []
    survey, config = survey_of(tree), load_config(tree, found)
    schema = (baseline.rules_for(config) if baseline else config).card_schema
    cards = by_id(
        (read_card(tree, schema, file, found) for file in survey.cards.files if is_card_file(file)), found
    )
    ledger = read_ledger(tree, found, survey.ledger)
    found += ignored_files((stray_at(tree, schema, file) for file in survey.other_files), cards)
    found += survey.findings(cards.values(), ledger)
    return Contents(config, cards, ledger, found)


@contextmanager
def _without_collecting() -> Iterator[None]:
    """Loading makes many objects and no garbage. Collecting meanwhile costs several times the work."""
    collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if collecting:
            gc.enable()
