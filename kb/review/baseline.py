"""The revision that a branch is judged against. A branch can change none of what it says."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from typing import Any

from kb.errors import KbError
from kb.graph import Graph
from kb.model import ids
from kb.model.cards import Formalization
from kb.model.config import Config, identities
from kb.model.findings import Finding
from kb.model.records import Entry, Review, Run, Unseal
from kb.store import git
from kb.store.cards import CARDS_FOLDER, CardFile, load_cards, load_config
from kb.store.gaps import Listing, linked_folder
from kb.store.history import committed_versions, has_commits, require_full_history
from kb.store.ledger import LEDGER_FOLDER, Ledger, load_ledger, parse_record
from kb.store.revision import RevisionTree
from kb.store.tree import WorkTree

_UNMET = ("fails", "inconclusive")
"""The outcomes that outweigh a pass."""


class Baseline:
    def __init__(self, work: WorkTree, revision: str) -> None:
        self.revision = revision
        self._work = work
        self._tip = RevisionTree(work, revision)
        fork = git.output(work.root, "merge-base", self._tip.commit, "HEAD", may_say_no=True).decode().strip()
        if not fork:
            raise KbError(f"{revision} and HEAD share no commit in this clone. Run `git fetch --unshallow`")
        self._fork = self._tip if fork == self._tip.commit else RevisionTree(work, fork)
        faults: list[Finding] = []
        config = load_config(self._tip, faults)
        self.config = None if any(fault.severity == "error" for fault in faults) else config
        """None when the base has no kb.yaml that can be read."""
        self._listings = {
            (tree, folder): _through_links(tree, folder)
            for tree in dict.fromkeys((self._fork, self._tip))
            for folder in (CARDS_FOLDER, LEDGER_FOLDER)
        }
        self._ledger = self._ledger_of(self._fork)

    @property
    def faults(self) -> list[Finding]:
        """What can't be seen in the base. The branch may have dropped bad news from there."""
        gaps = (gap for listing in self._listings.values() for gap in listing.gaps)
        return [gap._replace(message=f"in {self.revision}, {gap.message}").finding() for gap in gaps]

    def _ledger_of(self, tree: RevisionTree) -> Ledger:
        return load_ledger(tree, [], self._listings[tree, LEDGER_FOLDER])

    def at_fork(self) -> tuple[RevisionTree, dict[str, CardFile], Ledger]:
        """The merge base, with its cards and ledger."""
        return self._fork, self._cards[0], self._ledger

    def rules_for(self, own: Config) -> Config:
        """The branch's settings, with the base's reviewers, gates, kinds and fields.

        Without those, no reviewer is trusted.
        """
        reviewers, gates = (self.config.reviewers, self.config.gates) if self.config else ([], own.gates)
        settings = {name: getattr(own, name) for name in Config.model_fields}
        held = own.under(self.config) if self.config else {}
        return Config(**settings | held | {"reviewers": reviewers, "gates": gates})

    @cached_property
    def _merged(self) -> Ledger:
        return self._ledger if self._fork is self._tip else self._ledger_of(self._tip)

    @cached_property
    def _cards(self) -> list[dict[str, CardFile]]:
        """Those of the merge base and, if it has moved on, of the revision itself."""
        trees = dict.fromkeys((self._fork, self._tip))
        return [
            load_cards(tree, load_config(tree, []).card_schema, [], self._listings[tree, CARDS_FOLDER].files)
            for tree in trees
        ]

    @cached_property
    def forked_ids(self) -> dict[str, str]:
        """Each ID that named a card when the branch forked, old IDs included, with that card's."""
        cards = self._cards[0]
        return {name: card for card, file in cards.items() for name in (*file.card.formerly, card)}

    def is_merged(self, entry: Entry[Any]) -> bool:
        return self._merged.get(entry.digest) is not None

    def later_bad_news(self, graph: Graph) -> list[Entry[Any]]:
        """The base's rejections and unmet runs that bear on cards that the branch has or had.

        They may be newer than the fork. Each comes with the records that it refers to.
        """

        def is_known(name: str) -> bool:
            return graph.current(ids.owner(name)) in graph.cards or ids.owner(name) in self.forked_ids

        def bears(run: Run) -> bool:
            # A failure follows its check, and stays with its claim even if the branch never had the check.
            if graph.targets(graph.current(run.card), "verifies"):
                return run.outcome in _UNMET
            return run.outcome == "fails" and any(map(is_known, run.verified))

        reviews = [
            entry
            for entry in self._merged.every(Review)
            if (entry.record.verdict == "rejected" or entry.record.answers) and is_known(entry.record.card)
        ]
        runs = [entry for entry in self._merged.every(Run) if bears(entry.record)]
        opened = {digest for entry in runs for digest in entry.record.unsealed}
        return [*reviews, *runs, *(entry for entry in self._merged.every(Unseal) if entry.digest in opened)]

    def lost_from(self, ledger: Ledger) -> list[Entry[Any]]:
        """The records that a branch with this ledger has changed or deleted."""
        kept = {entry.digest: entry for entry in self._kept_records()}
        return [entry for entry in kept.values() if not ledger.holds(entry)]

    def _kept_records(self) -> Iterator[Entry[Any]]:
        """What the ledger must still hold: the merge base's records, and bad news committed since."""
        yield from self._ledger
        yield from (entry for entry, _ in _committed_bad_news(self._work, f"{self._fork.commit}..HEAD"))

    def authors(self, graph: Graph) -> dict[str, set[str]]:
        """For each of the branch's cards, its authors in the base. A renamed card keeps them."""
        authors: dict[str, set[str]] = {}
        by_trait: dict[tuple[str, str], set[str]] = {}
        for cards in self._cards:
            for card_id, file in cards.items():
                authors.setdefault(card_id, set()).update(authors_of(file))
                for trait in () if card_id in graph.cards else _traits(file):
                    by_trait.setdefault(trait, set()).update(authors_of(file))
        for card_id in graph.cards.keys() - authors.keys():
            authors[card_id] = {
                name for trait in _traits(graph.cards[card_id]) for name in by_trait.get(trait, ())
            }
        for old, card_id in graph.former.items():
            if old in authors:
                authors[card_id] |= authors[old]
        return authors


def lost_in_history(work: WorkTree, ledger: Ledger) -> list[tuple[Entry[Any], str]]:
    """The bad news that HEAD's history holds and this ledger doesn't, each with the commit that added it."""
    require_full_history(work.root)
    committed = _committed_bad_news(work, "HEAD") if has_commits(work.root) else ()
    first = {entry.digest: (entry, commit) for entry, commit in committed}
    return [(entry, commit) for entry, commit in first.values() if not ledger.holds(entry)]


def _committed_bad_news(work: WorkTree, commits: str) -> Iterator[tuple[Entry[Any], str]]:
    """Newest first."""
    for file, commit, content in committed_versions(work, LEDGER_FOLDER, commits):
        with suppress(ValueError):
            entry = parse_record(file, content)
            if not _may_be_withdrawn(entry.record):
                yield entry, commit


def _through_links(tree: RevisionTree, folder: str) -> Listing:
    """Linked folders are followed here, so that a branch that mends one can pass."""
    found, pending, seen = Listing([], []), [folder], {tree.from_top(folder)}
    while pending:
        files, gaps = tree.listing(pending.pop())
        found.files.extend(files)
        for gap in gaps:
            if gap != linked_folder(gap.path):
                found.gaps.append(gap)
            elif tree.from_top(gap.path) not in seen:
                seen.add(tree.from_top(gap.path))
                pending.append(gap.path)
    return found


def authors_of(file: CardFile) -> set[str]:
    """Those who wrote a card or one of its parts."""
    parts = [part for _, part in file.card.parts()] if isinstance(file.card, Formalization) else []
    return identities(author for item in (file.card, *parts) for author in item.authors)


def _traits(file: CardFile) -> list[tuple[str, str]]:
    """What a card still shares with itself after a change of ID."""
    card = file.card
    traits = [file.document.file, card.title, getattr(card, "source", ""), *getattr(card, "verifies", ())]
    return [(ids.kind_of(card.id), trait) for trait in traits if trait]


def _may_be_withdrawn(record: Any) -> bool:
    """Dropping an unmerged sign-off, pass or crash can only make a branch look worse."""
    if isinstance(record, Review):
        return record.verdict == "signed"
    return isinstance(record, Run) and record.outcome not in _UNMET
