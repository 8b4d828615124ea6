"""Freezing a protocol or a check, and opening a holdout."""

from datetime import UTC, datetime
from typing import NamedTuple

from kb.errors import KbError, Refusal
from kb.library import Library
from kb.model.cards import Check, Protocol
from kb.model.fingerprint import content_of
from kb.model.records import EDITION, Binding, Entry, Freeze, Unseal
from kb.model.wording import reason_in
from kb.review.bindings import unavailable
from kb.store import git, ledger
from kb.store.lock import OnWait, locked
from kb.store.tree import WorkTree


class Frozen(NamedTuple):
    entry: Entry[Freeze]
    is_new: bool
    early_readers: list[str]
    """The checks that had read the holdout already."""


class Unsealed(NamedTuple):
    entry: Entry[Unseal]
    is_new: bool


def freeze(tree: WorkTree, card_id: str, on_wait: OnWait) -> Frozen:
    """Raises Refusal when the card can't be frozen as it stands."""
    with locked(tree.root, on_wait):
        library = Library.sound(tree)
        record = _freeze_of(library, card_id, git.user_email(tree.root))
        if earlier := library.freezes.standing(card_id):
            return Frozen(earlier, False, [])
        entry = ledger.append(tree, record)
    readers = library.freezes.readers_of(record.binds.files[path] for path in record.holdout)
    return Frozen(entry, True, list(dict.fromkeys(run.record.card for run in readers)))


def unseal(tree: WorkTree, card_id: str, note: str, on_wait: OnWait) -> Unsealed:
    """Raises Refusal unless the card is a frozen, unchanged protocol with a holdout."""
    with locked(tree.root, on_wait):
        library, by = Library.sound(tree), git.user_email(tree.root)
        if not isinstance(library.graph.node(card_id).item, Protocol):
            raise KbError(f"only a PRO has a holdout, not {card_id}")
        frozen = library.freezes.standing(card_id)
        if frozen is None:
            how = "has changed since it was" if library.freezes.of(card_id) else "is not"
            raise Refusal(f"{card_id} {how} frozen")
        if not frozen.record.holdout:
            raise Refusal(f"{card_id} has no holdout")
        if earlier := library.ledger.of(Unseal, card_id):
            return Unsealed(earlier[0], False)
        now, binds = datetime.now(UTC), frozen.record.binds
        record = Unseal(type="unseal", card=card_id, date=now, binds=binds, by=by, note=note)
        return Unsealed(ledger.append(tree, record), True)


def _freeze_of(library: Library, card_id: str, by: str) -> Freeze:
    card, binder = library.graph.node(card_id).item, library.binder
    if not isinstance(card, Protocol | Check):
        raise KbError(f"only a PRO or a VER can be frozen, not {card_id}")
    if card.stub:
        raise Refusal(f"{card_id} is a stub")
    if library.freezes.breaches(card_id):
        raise Refusal(f"{card_id} has changed since it was frozen. Restore it, and amend it in a new card")
    if card.amends and not (reason_in(card.reason) and card.impact):
        raise Refusal(f"{card_id} is an amendment, so it needs a `reason` and an `impact`")
    holdout = card.holdout if isinstance(card, Protocol) else []
    binds = Binding(
        cards=binder.cards([card_id]),
        files=binder.files([*holdout, *binder.code_of(card_id, EDITION)]),
        macros=binder.macros([card_id]),
    )
    if missing := unavailable(binds):
        raise Refusal(f"the freeze would cover {', '.join(missing)}, which is not a file that can be read")
    now, content = datetime.now(UTC), content_of(card)
    return Freeze(
        type="freeze",
        card=card_id,
        date=now,
        binds=binds,
        edition=EDITION,
        by=by,
        content=content,
        holdout=holdout,
    )
