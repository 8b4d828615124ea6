"""What changed in meaning between two readings of a knowledge base."""

import hashlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from kb.library import Library
from kb.library.explain import gate_reasons
from kb.library.states import check_reasons
from kb.model import ids
from kb.model.fingerprint import content_of
from kb.model.queries import house_rules
from kb.paper.manuscript import Use
from kb.paper.papers import Papers, Sentence, sentence_of
from kb.review.worddiff import FieldDiff, diff_content
from kb.store import standins
from kb.store.tree import CONFIG_FILE, Tree

How = Literal["added", "removed", "changed"]


@dataclass(frozen=True)
class Edit:
    """A card, a file that cards name, or the review rules."""

    id: str
    how: How
    diffs: list[FieldDiff]

    def as_json(self) -> dict[str, Any]:
        return {"id": self.id, "how": self.how, "diffs": [diff.as_json() for diff in self.diffs]}


@dataclass(frozen=True)
class Shift:
    """A derived state that differs. None stands for a card or a gate that doesn't exist on that side."""

    id: str
    before: str | None
    after: str | None
    reasons: list[str]
    gate: str = ""

    def as_json(self) -> dict[str, Any]:
        gate = {"gate": self.gate} if self.gate else {}
        return {"id": self.id, **gate, "before": self.before, "after": self.after, "reasons": self.reasons}


class Unfetched(NamedTuple):
    """A file that a card names, and that one side has without its content."""

    side: Literal["before", "after"]
    path: str
    what: str
    fix: str


@dataclass(frozen=True)
class Comparison:
    cards: list[Edit]
    files: list[Edit]
    config: list[FieldDiff]
    reviews: list[Shift]
    runs: list[Shift]
    claims: list[Shift]
    sentences: list[Sentence]
    """Those of the new side's manuscripts whose card, value or status differs."""
    lost_records: list[str]
    structural_errors: dict[str, int]
    """By side. With any, that side's states may be incomplete."""
    unfetched: list[Unfetched]

    def as_json(self) -> dict[str, Any]:
        listed = ("cards", "files", "config", "reviews", "runs", "claims")
        return {name: [item.as_json() for item in getattr(self, name)] for name in listed} | {
            "sentences": [each._asdict() for each in self.sentences],
            "lost_records": self.lost_records,
            "structural_errors": self.structural_errors,
            "unfetched": [each._asdict() for each in self.unfetched],
        }


def compare(before: Library, after: Library) -> Comparison:
    def reviews(side: Library) -> dict[tuple[str, str], str]:
        return {(state.card, state.name): state.state for state in side.gates.every()}

    def runs(side: Library) -> dict[tuple[str, str], str]:
        return {
            (card, ""): side.histories.of(card).state
            for card in side.graph.cards
            if ids.kind_of(card) == "VER"
        }

    def claims(side: Library) -> dict[tuple[str, str], str]:
        return {(claim.node.id, ""): str(claim.status) for claim in side.claims()}

    def shifts(
        states: Callable[[Library], dict[tuple[str, str], str]], why: Callable[[str, str], list[Any]]
    ) -> list[Shift]:
        old, new = states(before), states(after)
        return [
            Shift(key[0], old.get(key), new.get(key), list(map(str, why(*key))) if key in new else [], key[1])
            for key in sorted(old.keys() | new.keys())
            if old.get(key) != new.get(key)
        ]

    cards = _cards(before, after)
    paths = sorted({path for side in (before, after) for _, _, path in side.named_files()})
    claim_shifts = shifts(claims, lambda claim, _: after.state(claim).reasons)
    return Comparison(
        cards=cards,
        files=[Edit(path, how, []) for path in paths if (how := _file_change(before.tree, after.tree, path))],
        config=diff_content(_review_rules(before), _review_rules(after)),
        reviews=shifts(
            reviews,
            lambda card, gate: [
                r for r in gate_reasons(after.gates, after.gates.of(card)[gate]) if r.code != "gate"
            ],
        ),
        runs=shifts(runs, lambda card, _: check_reasons(after, after.histories.of(card))[:1]),
        claims=claim_shifts,
        sentences=_sentences(before, after, {each.id for each in cards} | {each.id for each in claim_shifts}),
        lost_records=sorted(entry.file for entry in before.ledger if not after.ledger.holds(entry)),
        structural_errors={"before": _errors(before), "after": _errors(after)},
        unfetched=[*_unfetched("before", before.tree, paths), *_unfetched("after", after.tree, paths)],
    )


def _sentences(before: Library, after: Library, changed: set[str]) -> list[Sentence]:
    def differs(card: str, use: Use) -> bool:
        if card in changed or ids.owner(card) in changed:
            return True
        if use.kind == "value":
            return before.values.cite(use.cites)[:2] != after.values.cite(use.cites)[:2]
        # A claim may keep its status on other numbers.
        checks = after.projections.sources(card, "verifies") if use.kind == "claim" else [card]
        return any(_result(before, check) != _result(after, check) for check in checks)

    uses = ((card, page, use) for card, own in Papers(after).uses.items() for page, use in own)
    return sorted({sentence_of(page, use, card) for card, page, use in uses if differs(card, use)})


def _result(side: Library, check: str) -> object:
    return side.values.source(check).standing.state, side.values.of(check)


def _errors(side: Library) -> int:
    """Before the knowledge base existed there was nothing, which is no fault."""
    return len(side.structural_errors) if side.graph.cards or side.tree.exists(CONFIG_FILE) else 0


def _how(old: object, new: object) -> How:
    return "added" if not old else "changed" if new else "removed"


def _cards(before: Library, after: Library) -> list[Edit]:
    edits = []
    for card in sorted(before.graph.cards.keys() | after.graph.cards.keys()):
        old, new = before.graph.nodes.get(card), after.graph.nodes.get(card)
        if not (old and new):
            edits.append(Edit(card, _how(old, new), []))
        elif old.file.document.text != new.file.document.text and old.fingerprint != new.fingerprint:
            edits.append(Edit(card, "changed", diff_content(content_of(old.item), content_of(new.item))))
    return edits


def _file_change(before: Tree, after: Tree, path: str) -> How | None:
    """None if it is the same, or if nothing tells whether it is."""
    old, new = (tree.digest(path) or tree.stand_in(path) for tree in (before, after))
    if old and new and not (isinstance(old, str) and isinstance(new, str)):
        old, new = _lfs_name(before, path), _lfs_name(after, path)
        return "changed" if old and new and old != new else None
    return _how(old, new) if old != new else None


def _lfs_name(tree: Tree, path: str) -> str:
    """What Git LFS calls the content, which its pointer gives too. Empty for any other stand-in."""
    if tree.digest(path):
        name = hashlib.sha256()
        with tree.open(path) as content:
            while chunk := content.read(1 << 20):
                name.update(chunk)
        return name.hexdigest()
    return standins.lfs_object(tree.read(path, standins.MAX_BYTES)) if tree.exists(path) else ""


def _unfetched(side: Literal["before", "after"], tree: Tree, paths: list[str]) -> Iterator[Unfetched]:
    for path in paths:
        if not tree.digest(path) and (stand_in := tree.stand_in(path)):
            yield Unfetched(side, path, *stand_in)


def _review_rules(side: Library) -> dict[str, Any]:
    def stated(settings: Any) -> dict[str, Any]:
        return dict(settings.model_dump(mode="json", by_alias=True, exclude_defaults=True, exclude={"id"}))

    config = side.config
    return {
        "reviewers": {reviewer.id: stated(reviewer) for reviewer in config.reviewers},
        "gates": {name: stated(gate) for name, gate in config.all_gates.items()},
        # A kind has a title here even if it has nothing else, or to add one would show as no change.
        "kinds": {kind: {"title": kind} | stated(own) for kind, own in config.kinds.items()},
        "fields": {name: stated(field) for name, field in config.declared("fields").items()},
        "queries": {name: stated(query) for name, query in house_rules(config.queries).items()},
    }
