"""Freezing a protocol or a check, and the holdouts that a frozen protocol seals."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from kb.graph import Graph
from kb.model import ids
from kb.model.records import Binding, Entry, Freeze, Run, Unseal
from kb.review.amendments import Amendments
from kb.review.bindings import UNAVAILABLE, Binder
from kb.store.ledger import Ledger

FreezeState = Literal["frozen", "changed", "not-frozen"]
HoldoutState = Literal["sealed", "unsealed", "touched"]


@dataclass(frozen=True)
class Holdout:
    """What has happened to the data that a frozen protocol holds out, wherever a copy of it was used."""

    unsealings: Sequence[Entry[Unseal]]
    """This protocol's own."""
    opened_elsewhere: list[Entry[Unseal]]
    """Other protocols' unsealings of the same data."""
    runs: list[Entry[Run]]

    @property
    def state(self) -> HoldoutState:
        return (
            "touched" if self.runs else "unsealed" if self.unsealings or self.opened_elsewhere else "sealed"
        )

    def was_open_for(self, run: Run) -> bool:
        return any(entry.digest in run.unsealed for entry in self.unsealings)


class Freezes:
    def __init__(self, graph: Graph, ledger: Ledger, binder: Binder, amendments: Amendments) -> None:
        self._amendments = amendments
        self._graph = graph
        self._ledger = ledger
        self._binder = binder

    def of(self, card_id: str) -> Sequence[Entry[Freeze]]:
        return self._ledger.of(Freeze, card_id)

    def breaches(self, card_id: str) -> list[tuple[Entry[Freeze], str]]:
        """Each freeze of a card that no longer holds, with the card, file or macro that changed."""
        if not (frozen := self.of(card_id)):
            return []
        amended = bool(self._amendments.replacing(card_id))
        same = [entry for entry in frozen if self._is_of_todays_card(entry.record)]
        # Two branches may have frozen different texts. Keeping one and amending it settles that.
        changed = [] if amended and same else [entry for entry in frozen if entry not in same]
        found = [(entry, card_id) for entry in changed]
        return found + [
            (entry, name)
            for entry in same
            for name in (*self._changed_files(entry.record, amended), *self._changed_macros(entry.record))
        ]

    def _changed_macros(self, freeze: Freeze) -> list[str]:
        differing = freeze.binds.macros.items() ^ self._binder.macros([freeze.card]).items()
        return sorted({name for name, _ in differing})

    def _is_of_todays_card(self, freeze: Freeze) -> bool:
        if freeze.card not in self._graph.cards:
            return False
        now = Binding.model_construct(cards=self._binder.cards([freeze.card]), files={})
        return self._binder.carried(freeze.binds, {freeze.card: freeze.content}, now).cards == now.cards

    def _changed_files(self, freeze: Freeze, amended: bool) -> list[str]:
        """An amendment often shares the code, and a holdout is often absent from a clone."""
        then, code = freeze.binds.files, self._binder.code_of(freeze.card, freeze.edition)
        now = self._binder.files(freeze.holdout if amended else [*freeze.holdout, *code])
        absent = [path for path in freeze.holdout if now[path] == UNAVAILABLE]
        changed = [path for path, digest in now.items() if digest != then.get(path) and path not in absent]
        # A file that was deleted from a declared folder is no longer among `code`.
        return changed if amended else changed + [path for path in then if path not in now]

    def checks_of(self, claim: str) -> Sequence[str]:
        """The checks that verified a claim when they were frozen. They may since have left it, or gone."""
        return self._checks_by_claim.get(claim, ())

    @cached_property
    def _checks_by_claim(self) -> dict[str, list[str]]:
        checks = defaultdict(list)
        for freeze in (entry.record for entry in self._ledger.every(Freeze)):
            # On a protocol, a field of this name is the owner's.
            if ids.kind_of(freeze.card) == "VER":
                for claim in freeze.content.get("verifies", ()):
                    checks[self._graph.current(claim)].append(freeze.card)
        return checks

    def state(self, card_id: str) -> FreezeState:
        return "changed" if self.breaches(card_id) else "frozen" if self.of(card_id) else "not-frozen"

    def standing(self, card_id: str) -> Entry[Freeze] | None:
        """The freeze of a card that is frozen and unchanged."""
        if self.breaches(card_id):
            return None
        return next((entry for entry in self.of(card_id) if self._is_of_todays_card(entry.record)), None)

    @cached_property
    def _holders(self) -> dict[str, list[str]]:
        """The digest of each held-out file, with the protocols that hold it out."""
        holders = defaultdict(list)
        for entry in self._ledger.every(Freeze):
            for path in entry.record.holdout:
                holders[entry.record.binds.files.get(path, UNAVAILABLE)].append(entry.record.card)
        holders.pop(UNAVAILABLE, None)
        return dict(holders)

    def seals_on(self, files: dict[str, str]) -> list[tuple[str, str]]:
        """(path, protocol) for each of these files that is sealed: by its content, or by its path if it was
        edited.
        """
        held = [
            (path, protocol) for path, digest in files.items() for protocol in self._holders.get(digest, ())
        ]
        for freeze in (entry.record for entry in self._ledger.every(Freeze)):
            sealed = set(map(self._binder.tree.canonical, freeze.holdout))
            held += [
                (path, freeze.card)
                for path in files
                if sealed and self._binder.tree.canonical(path) in sealed
            ]
        return list(dict.fromkeys(pair for pair in held if not self._ledger.of(Unseal, pair[1])))

    def unsealings_of(self, files: dict[str, str]) -> list[str]:
        """Digests of the records that opened any of these files."""
        protocols = {protocol for digest in files.values() for protocol in self._holders.get(digest, ())}
        return sorted(entry.digest for protocol in protocols for entry in self._ledger.of(Unseal, protocol))

    @cached_property
    def _readers(self) -> dict[str, list[Entry[Run]]]:
        readers = defaultdict(list)
        for entry in self._ledger.every(Run):
            for digest in set(entry.record.binds.files.values()):
                readers[digest].append(entry)
        return readers

    def readers_of(self, digests: Iterable[str]) -> list[Entry[Run]]:
        """The runs that read a file with one of these digests."""
        runs = (entry for digest in digests for entry in self._readers.get(digest, ()))
        return list({entry.digest: entry for entry in runs}.values())

    def holdout(self, card_id: str) -> Holdout | None:
        """None unless the card was frozen with a holdout."""
        digests = {
            entry.record.binds.files.get(path) for entry in self.of(card_id) for path in entry.record.holdout
        }
        held = sorted(self._holders.keys() & digests)
        if not held:
            return None
        others = sorted({protocol for digest in held for protocol in self._holders[digest]} - {card_id})
        return Holdout(
            self._ledger.of(Unseal, card_id),
            [entry for protocol in others for entry in self._ledger.of(Unseal, protocol)],
            self.readers_of(held),
        )
