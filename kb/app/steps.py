"""The steps of `kb review`. Between them, they hold everything that a review of a formalization binds."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from kb.errors import Refusal
from kb.library import Library
from kb.model.cards import PART_SECTIONS, Axiom, Source
from kb.model.fields import Model
from kb.model.fingerprint import content_of
from kb.model.harmless import is_harmless
from kb.review.quotes.versions import Quote, quotes_from
from kb.review.rereview import diff_file
from kb.review.sourcediff import text_diff
from kb.review.worddiff import FieldDiff, diff_content
from kb.rules.quotes import QUOTE_NOT_FOUND, quotes, unquoted_numbers
from kb.store.tree import content_digest
from kb.views.anchors import AnchoredPart, anchored_parts, source_card

_ORDER = ("unanchored", "not-found", "unchecked", "found")


@dataclass(frozen=True)
class Step:
    """One thing to accept or comment on."""

    key: str
    name: str
    role: str
    fields: dict[str, Any]
    """What our cards say."""
    source: str = ""
    """What the source says: a part's passage in its context, or the whole of a file."""
    digest: str = ""
    """Of that file. A part without a passage was judged against all of the source, so it has one too."""
    part: AnchoredPart | None = None
    linked: dict[str, str] = field(default_factory=dict)
    """The statements that a part names, such as its premises. They have steps of their own."""
    warnings: list[str] = field(default_factory=list)
    quotes: list[Quote] | None = None
    """For a source with a text: what the review quotes from it."""
    model: type[Model] = Model
    """Says which of the fields are prose."""

    @property
    def content(self) -> dict[str, Any]:
        """What an answer is bound to. Not the page or line, which an edit far away would move."""
        return {"fields": self.fields, "source": self.source, "digest": self.digest}

    def says_the_same(self, seen: dict[str, Any]) -> bool:
        """An answer outlasts the changes that a review outlasts, such as a re-wrap."""
        is_same_text = (seen.get("source"), seen.get("digest")) == (self.source, self.digest)
        return is_same_text and is_harmless(self.model, seen.get("fields", {}), self.fields, same_text=True)

    def changes_since(self, seen: dict[str, Any]) -> list[FieldDiff]:
        diffs = diff_content(seen.get("fields", {}), self.fields)
        if (before := seen.get("source", "")) != self.source:
            is_paper = self.quotes is not None
            diffs += (
                text_diff(self.quotes or [], before, self.source)
                if is_paper
                else [diff_file(before, self.source)]
            )
        return diffs


def steps_of(library: Library, card: str) -> list[Step]:
    """The parts, unanchored ones first. Then the rest of the card, and what else the review covers."""
    binding = library.binder.binding(card)
    steps = list(_part_steps(library, card))
    own = library.graph.cards[card].card
    rest = {
        name: value for name, value in content_of(own).items() if name not in ("definitions", *PART_SECTIONS)
    }
    steps.append(Step(card, card, "the rest of the card", rest, model=type(own)))
    texts = {path: _text(library, path, digest) for path, digest in binding.files.items()}
    others = dict(texts)
    for other in sorted(binding.cards.keys() - {card}):
        item = library.graph.cards[other].card
        path = item.file if isinstance(item, Source) else ""
        others.pop(path, None)
        text, digest = texts.get(path, ""), binding.files.get(path, "")
        quoted = list(quotes_from(library.graph, other, binding.cards)) if path else None
        role = "a card that the review covers"
        steps.append(
            Step(other, other, role, content_of(item), text, digest, quotes=quoted, model=type(item))
        )
    for path, text in others.items():
        role = "a file that the review covers"
        steps.append(Step(f"file {path}", path, role, {"file": path}, text, binding.files[path]))
    for macro, meaning in sorted(binding.macros.items()):
        steps.append(Step(f"macro {macro}", macro, "a macro that the review covers", {"stands for": meaning}))
    return steps


def _text(library: Library, path: str, digest: str) -> str:
    content = library.tree.read(path)
    if content_digest([content]) != digest:
        raise Refusal(f"{path} changed while kb was reading it. Run this again")
    return content.decode("utf-8-sig", "replace").replace("\r\n", "\n").rstrip("\n")


def _part_steps(library: Library, card: str) -> Iterator[Step]:
    parts = anchored_parts(library, card)
    warnings = _warnings(library, card, parts)
    source = source_card(library, card)
    digest = library.binder.binding(card).files.get(source.file, "") if source else ""
    for part in sorted(parts, key=lambda part: _ORDER.index(part.state)):
        key = f"{card}/{part.name}"
        said = {"statement": part.statement, **part.details, "locator": part.locator, "quote": part.quote}
        passage = part.passage or part.nearest
        yield Step(
            key,
            part.name,
            "" if part.kind == "definition" else part.kind,
            {name: value for name, value in said.items() if value != ""},
            " ".join((passage.before + passage.text + passage.after).split()) if passage else "",
            digest="" if part.passage else digest,
            part=part,
            linked=_linked(library, key),
            warnings=warnings[part.name],
            # A definition is shown with an axiom's fields: statement, locator and quote.
            model=Axiom if part.kind == "definition" else type(library.graph.nodes[key].item),
        )


def _linked(library: Library, node_id: str) -> dict[str, str]:
    nodes = library.graph.nodes
    links = nodes[node_id].links if node_id in nodes else []
    said = {k.typed: vars(nodes[k.target].item).get("statement") for k in links if k.target in nodes}
    return {name: statement for name, statement in said.items() if statement}


def _warnings(library: Library, card: str, parts: list[AnchoredPart]) -> dict[str, list[str]]:
    """Lint's warnings on quotes, by the part in which they stand."""
    node = library.graph.nodes[card]
    places = {part.name: node.place(*part.path) for part in parts}
    starts = sorted((place.line, place.column, name) for name, place in places.items())
    found: dict[str, list[str]] = defaultdict(list)
    for finding in (*quotes(library), *unquoted_numbers(library)):
        place = finding.place
        if place.file == node.file.document.file and finding.rule != QUOTE_NOT_FOUND:
            above = [name for line, column, name in starts if (line, column) <= (place.line, place.column)]
            if above:
                found[above[-1]].append(finding.message)
    return found
