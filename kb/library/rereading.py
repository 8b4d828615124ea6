"""Reading one knowledge base again and again, parsing only the files that changed."""

from pathlib import Path

from kb.library.library import Library, contents_of
from kb.model.findings import Finding
from kb.model.schema import Schema
from kb.store.cards import CardFile, load_card
from kb.store.gaps import Listing
from kb.store.ledger import Ledger, load_ledger
from kb.store.stamps import Stamp
from kb.store.tracking import Digests, TrackedTree
from kb.store.tree import Tree


class Rereader:
    def __init__(self, root: Path) -> None:
        self._digests: Digests = {}
        self._cards: dict[str, tuple[tuple[Stamp, Schema], CardFile | None, list[Finding]]] = {}
        self._ledger: tuple[object, Ledger, list[Finding]] = None, Ledger(), []
        self.tree = TrackedTree(root, self._digests)
        """That of the last reading, even if the reading failed."""

    def read(self) -> Library:
        self.tree = TrackedTree(self.tree.root, self._digests)
        return Library(self.tree, loaded=contents_of(self.tree, self._read_card, self._read_ledger))

    def _read_card(self, tree: Tree, schema: Schema, file: str, findings: list[Finding]) -> CardFile | None:
        stamp = self.tree.stamp(file), schema
        if file not in self._cards or self._cards[file][0] != stamp:
            own: list[Finding] = []
            self._cards[file] = stamp, load_card(tree, schema, file, own), own
        _, card, own = self._cards[file]
        findings += own
        return card

    def _read_ledger(self, tree: Tree, findings: list[Finding], listing: Listing) -> Ledger:
        state = listing, list(map(self.tree.stamp, listing.files))
        if self._ledger[0] != state:
            own: list[Finding] = []
            self._ledger = state, load_ledger(tree, own, listing), own
        _, ledger, own = self._ledger
        findings += own
        return ledger
