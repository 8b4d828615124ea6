"""Failures that no longer decide a status, and must stay in view."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cache, partial
from typing import Literal

from kb.checks.history import Histories
from kb.checks.plans import Plans
from kb.checks.registration import substance
from kb.graph import Graph, walk
from kb.model import ids
from kb.model.cards import Check
from kb.model.fingerprint import content_of, digest_of
from kb.model.records import Entry, Run
from kb.store.ledger import Ledger

Fate = Literal["deleted", "amended", "edited", "same-inputs", "new-inputs"]


@dataclass(frozen=True)
class PastFailure:
    entry: Entry[Run]
    fate: Fate
    """What has become of the check. Whether an edit loosened it can't be known, so every edit counts."""
    reason: str
    """What its authors have since given as the reason."""
    explained_by: str
    """The check that gives it."""
    check: str
    """The check that failed, by today's ID."""

    @property
    def holds(self) -> bool:
        """Whether it holds its claims at `inconclusive` at best."""
        return self.fate != "new-inputs" and not self.reason


def past_failures(
    graph: Graph, ledger: Ledger, plans: Plans, histories: Histories
) -> dict[str, list[PastFailure]]:
    """By the claim or theorem that the check verified when it failed.

    Under "" are those that have none left.
    """
    amenders: dict[str, list[str]] = defaultdict(list)
    for _, check in graph.each(Check):
        if check.amends and not check.stub:
            amenders[check.amends].append(check.id)
    renamed = cache(partial(_renamed, graph))
    by_claim: dict[str, list[PastFailure]] = defaultdict(list)
    for entry in ledger.every(Run):
        run = entry.record
        if run.outcome != "fails":
            continue
        failed = run.card
        exists = failed in graph.cards
        if exists and not amenders[failed] and entry.digest in histories.of(failed).current_digests:
            continue
        cards = (
            graph.cards[card].card for card in walk([failed], amenders.__getitem__) if card in graph.cards
        )
        lineage = [card for card in cards if isinstance(card, Check)]
        # A reason that was already there when the check failed explains something else.
        stale_reason = (failed, run.check.get("reason", ""))
        reasons = [
            (card.reason, card.id)
            for card in lineage
            if card.reason and (card.id, card.reason) != stale_reason
        ]
        fate: Fate = (
            "amended"
            if amenders[failed]
            else _fate(entry.as_written, failed, plans, histories)
            if exists
            else "deleted"
        )
        reason, explained_by = reasons[0] if reasons else ("", "")
        failure = PastFailure(entry, fate, reason, explained_by, failed)
        verified = run.check["verifies"]
        claims = [c if c in graph.nodes else renamed(c, run.binds.cards.get(ids.owner(c))) for c in verified]
        # When the claim was reworded under a new ID, the failure follows the check.
        followed = [target for card in lineage for target in graph.targets(card.id, "verifies")]
        for claim in [claim for claim in claims if claim] or followed or [""]:
            by_claim[claim].append(failure)
    return by_claim


def _renamed(graph: Graph, claim: str, fingerprint: str | None) -> str:
    """The new ID of a claim, or of a theorem, whose card changed in nothing but its ID."""
    old = ids.owner(claim)
    for card_id, file in graph.cards.items():
        if (
            ids.kind_of(card_id) == ids.kind_of(old)
            and digest_of(content_of(file.card) | {"id": old}) == fingerprint
        ):
            return new if (new := card_id + claim.removeprefix(old)) in graph.nodes else ""
    return ""


def _fate(run: Run, check: str, plans: Plans, histories: Histories) -> Fate:
    plan = plans.of(check)
    if plan is None or substance(run.check) != substance(content_of(plan.check)):
        return "edited"
    files = histories.binding(plan).files
    if any(files.get(path) != run.binds.files.get(path) for path in run.code):
        return "edited"
    same_data = all(files.get(path) == run.binds.files.get(path) for path in run.data)
    return "same-inputs" if same_data and run.method_version == str(plan.method.version) else "new-inputs"
