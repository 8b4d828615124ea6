"""Gathering the facts on each recorded failure, and the claims that it bears on.

`kb.status.failures` decides whether it still holds them back.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from kb.checks.catalogue import builtin_names
from kb.checks.plans import Plan
from kb.checks.registration import substance
from kb.checks.wordings import wording_of
from kb.library.heirs import Heir
from kb.model import ids
from kb.model.cards import Check, Claim, Theorem
from kb.model.fingerprint import content_of, digest_of
from kb.model.records import Entry, Run
from kb.model.wording import reason_in
from kb.status.claims import can_refute
from kb.status.failures import FailureFacts, PastFailure, fate_of, row_change, row_totals
from kb.status.runs import History

if TYPE_CHECKING:
    from kb.library.library import Library


class Failures:
    def __init__(self, library: "Library") -> None:
        self._library = library
        self._by_claim: dict[str, list[tuple[Entry[Run], Heir]]] = defaultdict(list)
        self._renamed: dict[tuple[str, str | None], str] = {}
        self.orphaned: list[Entry[Run]] = []
        """Those that bear on no claim any more."""
        for entry in library.ledger.every(Run):
            if entry.record.outcome == "fails":
                self._attach(entry)

    @property
    def claims(self) -> list[str]:
        """Those on which any failure bears, a current one included."""
        return list(self._by_claim)

    def of(self, claim: str, counted: list[History]) -> list[PastFailure]:
        """A current run of a check that counts for the claim is that check's state, and is left out."""
        current = {digest for history in counted for digest in history.current_digests}
        found = self._by_claim.get(claim, ())
        return [self._weigh(entry, heir) for entry, heir in found if entry.digest not in current]

    def _attach(self, entry: Entry[Run]) -> None:
        """A failure stays with the claims that it was recorded against, and follows its check too."""
        library, run = self._library, entry.record
        named = [self._today(claim, run) for claim in run.verified]
        ways = [(start, heir) for start in (*named, *run.wordings) for heir in library.heirs.of(start)]
        # What excuses or answers it for an older claim must not hide that this claim has failed too.
        ways.sort(key=lambda way: (way[1].excused_by is not None, way[1].claim != way[0]))
        checks = [run.card, *library.amendments.lineage(run.card)]
        later = (claim for check in checks for claim in library.graph.targets(check, "verifies"))
        ways += [(start, heir) for start in later for heir in library.heirs.of(start)]
        heirs: dict[str, Heir] = {}
        for _, heir in ways:
            heirs.setdefault(heir.claim, heir)
        for claim, heir in heirs.items():
            self._by_claim[claim].append((entry, heir))
        if not heirs:
            self.orphaned.append(entry)

    def _today(self, claim: str, run: Run) -> str:
        """A claim's ID, or its new one if its card has changed in nothing but its ID."""
        if claim in self._library.graph.nodes:
            return claim
        key = claim, run.binds.cards.get(ids.owner(claim))
        if key not in self._renamed:
            self._renamed[key] = next(self._under_other_ids(*key), claim)
        return self._renamed[key]

    def _under_other_ids(self, claim: str, fingerprint: str | None) -> Iterator[str]:
        old = ids.owner(claim)
        for card_id, file in self._library.graph.cards.items():
            same_kind = ids.kind_of(card_id) == ids.kind_of(old)
            if same_kind and digest_of(content_of(file.card) | {"id": old}) == fingerprint:
                yield card_id + claim.removeprefix(old)

    def _weigh(self, entry: Entry[Run], heir: Heir) -> PastFailure:
        library, run = self._library, entry.record
        scope, facet = run.check.get("scope", {}), run.check.get("facet", "")
        answering = [
            card
            for name in (run.card, *library.amendments.lineage(run.card))
            if isinstance(card := getattr(library.graph.cards.get(name), "card", None), Check)
            and any(library.amendments.covers(name, claim, scope, facet) for claim in heir.path)
        ]
        facts, rows = self._since(entry)
        fate = fate_of(replace(facts, amended=any(card.id != run.card for card in answering)))
        # A reason that was already there when the check failed explains something else.
        earlier_reasons = ("", reason_in(run.check.get("reason", "")))
        fresh = (card for card in answering if reason_in(card.reason) not in earlier_reasons)
        # No words on the check stand in for its result on the new data.
        explaining = heir.excused_by if fate == "awaits-run" else next(fresh, heir.excused_by)
        claimed = library.graph.nodes[heir.claim].item
        assert isinstance(claimed, Claim | Theorem)
        is_own = not set(run.verified).isdisjoint(library.projections.alike(heir.claim))
        # Widening or rewording a claim after its failure doesn't put the failure out of scope.
        reworded = bool(run.wordings) and wording_of(library.graph, heir.claim) not in run.wordings
        return PastFailure(
            entry=entry,
            fate=fate,
            refutes=can_refute(run.check["basis"], scope, scope if reworded else claimed.scope),
            inherited_from="" if is_own or not run.verified else run.verified[0],
            rows=rows,
            reason=explaining.reason if explaining else "",
            explained_by=explaining.id if explaining else "",
            reason_waits=explaining is not None and explaining.id in library.blocks,
        )

    def _since(self, entry: Entry[Run]) -> tuple[FailureFacts, tuple[int, int] | None]:
        """What has become of the check, and its rows then and now if its data has changed."""
        library, run = self._library, entry.record
        if run.card not in library.graph.cards:
            return FailureFacts(deleted=True), None
        plan, history = library.plans.of(run.card), library.histories.of(run.card)
        if plan is None:
            return FailureFacts(edited=True), None
        files = library.histories.binding(plan).files
        changed = run.differing(files, plan.tested(run))
        result = history.result
        passed = library.histories.first_pass_on_todays_data(plan)
        facts = FailureFacts(
            still_fails=entry.digest in history.current_digests,
            edited=_is_edited(entry, plan, files),
            new_data=bool(changed),
            new_method=run.method_version != str(plan.method.version),
            has_result=result is not None,
            frozen=bool(run.registration.freeze)
            or any(map(library.freezes.of, (run.card, plan.check.protocol))),
            rows=row_change(run, result, changed) if result and changed else "enough",
            passed_before=passed is not None and passed.date <= run.date,
        )
        return facts, row_totals(run, result) if result and changed else None


def _is_edited(entry: Entry[Run], plan: Plan, files: dict[str, str]) -> bool:
    """A rename counts. So does a new version of a method that isn't kb's, as its owner may be the author."""
    run = entry.as_written
    own_method_changed = (
        run.method_version != str(plan.method.version) and plan.method.name not in builtin_names()
    )
    return (
        substance(run.check) != substance(content_of(plan.check))
        or bool(run.differing(files, [*run.code, *plan.code]))
        or own_method_changed
    )
