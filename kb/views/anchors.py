"""Each part of a formalization beside the passage of the source that it quotes.

    for part in anchored_parts(library, "FRM-gtrs"):
        print(part.name, part.statement, part.state, part.passage and part.passage.text)

All text is the user's or the source's, as written. Whoever shows it escapes it.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, Literal, NamedTuple

from kb.errors import KbError
from kb.library import Library
from kb.model.cards import Formalization, Source
from kb.model.fingerprint import content_of
from kb.review.quotes import SourceText, Span, nearest
from kb.store.tree import Tree

CONTEXT = 300
"""About how many characters are shown on each side of a passage."""

_NO_SPACE = re.compile(
    r"(?<=[a-zA-Z]-)\r?\n(?=[a-zA-Z])|(?<=[\u3000-\u9fff\uff00-\uffef])\r?\n(?=[\u3000-\u9fff\uff00-\uffef])"
)

State = Literal["unanchored", "unchecked", "not-found", "found"]
"""`unanchored` has no quote. `unchecked` has one, but the source has no text to look in."""


class Stretch(NamedTuple):
    text: str
    is_quoted: bool
    """If not, a `[…]` leaves it out."""


@dataclass(frozen=True)
class Passage:
    """The source's own characters, with their line breaks and form feeds."""

    before: str
    stretches: tuple[Stretch, ...]
    after: str
    page: int | None
    """Where it starts, from 1. None in a text without pages."""
    last_page: int | None
    line: int

    @property
    def text(self) -> str:
        return "".join(stretch.text for stretch in self.stretches)

    @property
    def where(self) -> str:
        if self.page is None:
            return f"line {self.line}"
        return f"page {self.page}" if self.page == self.last_page else f"pages {self.page}-{self.last_page}"


@dataclass(frozen=True)
class AnchoredPart:
    name: str
    """`TH-1`, or `definition of TERM`. No two parts of a formalization share it."""
    kind: str
    """definition, axiom, theorem, observation or argument."""
    path: tuple[str, int]
    """Its section and index in the card."""
    statement: str
    quote: str
    locator: str
    details: dict[str, Any]
    """What else a review covers of it, such as `title`, `scope` and `premises`."""
    state: State
    passage: Passage | None = None
    """Only when the quote is found."""
    nearest: Passage | None = None
    """When it is not found, and some passage is much like it."""
    difference: str = ""
    """The nearest passage, with `[-words only in the quote-]` and `{+words only in the source+}`."""


def unwrapped(text: str) -> str:
    """Without the line breaks that stand for no space: after a word's hyphen, and within Chinese."""
    return _NO_SPACE.sub("", text)


def anchored_parts(library: Library, card_id: str, context: int = CONTEXT) -> list[AnchoredPart]:
    """In the card's order, with definitions first. Raises KbError unless the card is a formalization."""
    node = library.graph.nodes.get(card_id)
    if node is None or not isinstance(node.item, Formalization):
        raise KbError(f"{card_id} is not a formalization")
    source = source_card(library, card_id)
    text = source_text(library.tree, source.file) if source else None
    return [_anchored(*part, text, context) for part in _parts(node.item)]


def source_card(library: Library, card_id: str) -> Source | None:
    items = (library.graph.nodes[target].item for target in library.graph.targets(card_id, "source"))
    return next((item for item in items if isinstance(item, Source)), None)


def source_text(tree: Tree, path: str) -> SourceText | None:
    """None if there is no such file, or it isn't text. Lint says which."""
    if not path or not tree.in_repository(path) or tree.stand_in(path):
        return None
    try:
        content = tree.read(path)
        return None if content.startswith(b"%PDF-") else SourceText(content.decode("utf-8-sig"))
    except (OSError, UnicodeDecodeError):
        return None


def _parts(card: Formalization) -> Iterator[tuple[str, tuple[str, int], dict[str, Any]]]:
    content = content_of(card)
    names: set[str] = set()
    for index, definition in enumerate(content.get("definitions", ())):
        name = f"definition of {definition.pop('term')}"
        while name in names:
            name += " (again)"
        names.add(name)
        definition["statement"] = definition.pop("text")
        yield name, ("definitions", index), definition
    for (section, index), _ in card.parts():
        fields = content[section][index]
        yield fields.pop("id"), (section, index), fields


def _anchored(
    name: str, path: tuple[str, int], fields: dict[str, Any], text: SourceText | None, context: int
) -> AnchoredPart:
    statement, quote, locator = (fields.pop(field, "") for field in ("statement", "quote", "locator"))
    part = (name, path[0].removesuffix("s"), path, statement, quote, locator, fields)
    if not quote.strip():
        return AnchoredPart(*part, "unanchored")
    if text is None:
        return AnchoredPart(*part, "unchecked")
    if found := text.find(quote):
        return AnchoredPart(*part, "found", _passage(text, found.pieces, context))
    if near := nearest(text, quote):
        return AnchoredPart(*part, "not-found", None, _passage(text, (near.span,), context), near.difference)
    return AnchoredPart(*part, "not-found")


def _passage(source: SourceText, pieces: tuple[Span, ...], context: int) -> Passage:
    text, start, end = source.text, pieces[0].start, pieces[-1].end
    stretches = [Stretch(text[start : pieces[0].end], True)]
    for previous, piece in pairwise(pieces):
        stretches.append(Stretch(text[previous.end : piece.start], False))
        stretches.append(Stretch(text[piece.start : piece.end], True))
    before, after = text[max(start - context, 0) : start], text[end : end + context]
    # Half a word or number would misreport the source. Chinese has no spaces, and is cut anywhere.
    if start > context:
        before = re.sub(r"^[!-~]{1,40}", "", before)
    if end + context < len(text):
        after = re.sub(r"[!-~]{1,40}\Z", "", after)
    page, last = (source.page_of(start), source.page_of(end - 1)) if source.has_pages else (None, None)
    return Passage(before, tuple(stretches), after, page, last, text.count("\n", 0, start) + 1)
