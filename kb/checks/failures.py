"""Failures that no longer decide a status, and must stay in view."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Literal

from kb.checks.history import Histories
from kb.checks.plans import Plans
from kb.checks.registration import substance
from kb.graph import Graph, walk
from kb.model.cards import Check
from kb.model.fingerprint import content_of
from kb.model.records import Run
from kb.store.ledger import Entry, Ledger


@dataclass(frozen=True)
class PastFailure:
    entry: Entry[Run]
    fate: Literal["deleted", "amended", "edited", "same-inputs", "new-inputs"]
    """What has become of the check. Whether an edit loosened it can't be known, so every edit counts."""
    reason: str
    """What its authors have since given as the reason."""

    @property
    def holds(self) -> bool:
        """Whether it holds its claims at `inconclusive` at best."""
        return self.fate != "new-inputs" and not self.reason


def past_failures(
    graph: Graph, ledger: Ledger, plans: Plans, histories: Histories
) -> dict[str, list[PastFailure]]:
    """By the claim or theorem that the check verified when it failed."""
    amenders: dict[str, list[str]] = defaultdict(list)
    for _, check in graph.each(Check):
        if check.amends and not check.stub:
            amenders[check.amends].append(check.id)
    by_claim: dict[str, list[PastFailure]] = defaultdict(list)
    for entry in ledger.every(Run):
        run = entry.record
        if run.outcome != "fails":
            continue
        exists = run.card in graph.cards
        if exists and not amenders[run.card] and any(entry is e for e in histories.of(run.card).current):
            continue
        lineage = [graph.cards[c].card for c in walk([run.card], amenders.__getitem__) if c in graph.cards]
        # A reason that was already there when the check failed explains something else.
        reasons = [
            card.reason
            for card in lineage
            if isinstance(card, Check)
            and card.reason
            and (card.id, card.reason) != (run.card, run.check.get("reason"))
        ]
        fate = "amended" if amenders[run.card] else _fate(run, plans, histories) if exists else "deleted"
        failure = PastFailure(entry, fate, reasons[0] if reasons else "")  # type: ignore[arg-type]
        claims = [claim for claim in run.check.get("verifies", ()) if claim in graph.nodes]
        # When the claim was renamed too, the failure follows the check.
        for claim in claims or [target for card in lineage for target in graph.targets(card.id, "verifies")]:
            by_claim[claim].append(failure)
    return by_claim


def _fate(run: Run, plans: Plans, histories: Histories) -> str:
    plan = plans.of(run.card)
    if plan is None or substance(run.check) != substance(content_of(plan.check)):
        return "edited"
    files = histories.binding(plan).files
    if any(files.get(path) != run.binds.files.get(path) for path in run.code):
        return "edited"
    same_data = all(files.get(path) == run.binds.files.get(path) for path in run.data)
    return "same-inputs" if same_data and run.method_version == str(plan.method.version) else "new-inputs"
