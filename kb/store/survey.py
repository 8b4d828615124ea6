"""Which files lie under cards/ and ledger/, and what may be missing there, now or from the next clone."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from kb.model.findings import Finding, Level, Place, Rule
from kb.store.cards import CARDS_FOLDER, CardFile, is_card_file
from kb.store.checkout import Checkout, checkout_of
from kb.store.gaps import Listing
from kb.store.ledger import LEDGER_FOLDER, Ledger
from kb.store.tree import Tree

IGNORED_RECORD = Rule(
    "ignored-record",
    Level.ERROR,
    "git ignores a record of the ledger. No other clone would see it, though it may be a failure.",
)
IGNORED_CARD = Rule("ignored-card", Level.WARNING, "git ignores a card, so no other clone would see it.")

LEDGER_GITIGNORE = """\
# Every record is committed, even if another .gitignore has a line such as `runs/`.
!*/
!*.json
!/.gitignore
"""
_KEEP_RECORDS = f"end {LEDGER_FOLDER}/.gitignore with the lines `!*/` and `!*.json`"
KEEP_LEDGER = f"add the line `!/{LEDGER_FOLDER}` to the .gitignore beside kb.yaml"
"""git doesn't look for a .gitignore inside a folder that it ignores."""


@dataclass(frozen=True)
class Survey:
    cards: Listing
    ledger: Listing
    ignored: dict[str, str]

    @property
    def other_files(self) -> list[str]:
        """Those under cards/ that aren't read as cards."""
        return [file for file in self.cards.files if not is_card_file(file)]

    def findings(self, cards: Iterable[CardFile], ledger: Ledger) -> Iterator[Finding]:
        """`cards` and `ledger` are what was read. git may ignore any other file."""
        yield from (gap.finding() for gap in (*self.cards.gaps, *self.ledger.gaps))
        if not self.ignored:
            return
        for card in cards:
            if pattern := self.ignored.get(card.document.file):
                message, hint = f"git ignores this card, by {pattern}", "change that line, or move the card"
                yield IGNORED_CARD.at(Place(card.document.file), message, hint, card.card.id)
        by_folder: dict[str, list[str]] = {}
        for file in sorted(entry.file for entry in ledger if self.ignored.get(entry.file)):
            by_folder.setdefault("/".join(file.split("/")[:-1][:2]), []).append(file)
        for folder, (first, *others) in by_folder.items():
            more = f" and {len(others)} more in {folder}/" if others else ""
            message = f"git ignores this record{more}, by {self.ignored.get(first)}"
            hint = KEEP_LEDGER if LEDGER_FOLDER in self.ignored else _KEEP_RECORDS
            yield IGNORED_RECORD.at(Place(first), message, f"{hint}, and commit the records")


def survey_of(tree: Tree) -> Survey:
    listings = {folder: tree.listing(folder) for folder in (CARDS_FOLDER, LEDGER_FOLDER)}
    checkout = checkout_of(tree.disk, listings) if tree.disk else Checkout()
    cards, ledger = listings.values()
    for gap in checkout.gaps:
        listing = ledger if gap.path.partition("/")[0] == LEDGER_FOLDER else cards
        # git knows the cause better than the disk does.
        listing.gaps[:] = [*(each for each in listing.gaps if each.path != gap.path), gap]
        if gap.path in listing.files:
            listing.files.remove(gap.path)
    return Survey(cards, ledger, checkout.ignored)
