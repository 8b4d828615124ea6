"""Where a quote stands in a text."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import cached_property
from itertools import islice, pairwise
from typing import NamedTuple

from kb.review.quotes import meaning
from kb.review.quotes.letters import UNKNOWN, Letters
from kb.review.quotes.ligatures import with_unnamed_ligatures
from kb.review.quotes.margins import without_margins
from kb.review.quotes.scripts import superscripts_first
from kb.review.quotes.strays import is_explained, possible_strays

FAR = 1000
"""A `[…]` that leaves out more characters than this, about a long paragraph, joins passages far apart."""
_OMISSION = re.compile(r"\[(?:…+|\.\.\.)\]")
_EFFORT = 20
"""How many times over a text is compared with one piece. Only a text that repeats itself gets there."""
_MOST_STRAYS = 20


class Span(NamedTuple):
    """Offsets in the original text."""

    start: int
    end: int


class _Place(NamedTuple):
    start: int
    end: int
    is_flattened: bool


class Found(NamedTuple):
    pieces: tuple[Span, ...]
    """One for each stretch of the quote between its `[…]`."""
    page: int
    """Where it starts, from 1. A form feed ends a page."""
    last_page: int
    is_flattened: bool = False
    """The quote has lost a script that a number depends on, such as `1020` for `10^{20}`."""
    stray: str = ""
    """Symbols that the quote has from a formula on a neighbouring line."""

    @property
    def span(self) -> Span:
        return Span(self.pieces[0].start, self.pieces[-1].end)

    @property
    def longest_omission(self) -> int:
        return max((after.start - before.end for before, after in pairwise(self.pieces)), default=0)

    @property
    def is_far_apart(self) -> bool:
        return self.longest_omission > FAR


def pieces_of(quote: str) -> list[Letters]:
    return [piece for piece in map(Letters, _OMISSION.split(quote)) if piece.text]


class SourceText:
    """A source's text, prepared once for any number of quotes."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._breaks = [match.start() for match in re.finditer("\f", text)]

    @property
    def has_pages(self) -> bool:
        return bool(self._breaks)

    def page_of(self, offset: int) -> int:
        return bisect_right(self._breaks, offset - 1) + 1

    @cached_property
    def body(self) -> Letters:
        """Without page numbers and running heads."""
        return Letters(without_margins(self.text) if self._breaks else self.text)

    @cached_property
    def _other_readings(self) -> list[Letters]:
        """With the margins, and with stacked scripts in a viewer's order."""
        texts = (self.text, superscripts_first(self.body.original))
        return [Letters(text) for text in texts if text != self.body.original]

    def find(self, quote: str) -> Found | None:
        """The first place that has the quote. With `[…]`, the place where its pieces are closest."""
        if found := self._find_in_any_reading(quote):
            return found
        for stray in islice(possible_strays(quote), _MOST_STRAYS if self.has_pages else 0):
            found = self._find_in_any_reading(stray.rest)
            if found and is_explained(stray, self.text, *found.span):
                return found._replace(stray=stray.symbols)
        return None

    def _find_in_any_reading(self, quote: str) -> Found | None:
        pieces = pieces_of(quote)
        if not pieces:
            return None
        if found := self._find(self.body, pieces):
            return found
        if UNKNOWN in self.body.text:
            unnamed = [with_unnamed_ligatures(piece, self.body) for piece in pieces]
            if found := self._find(self.body, unnamed):
                return found
        for text in self._other_readings:
            # Where the readings agree, the first has ruled: a page break doesn't part `not` from `safe`.
            found = self._find(text, pieces)
            if found and text.original[slice(*found.span)] != self.body.original[slice(*found.span)]:
                return found
        return None

    def _find(self, text: Letters, pieces: list[Letters]) -> Found | None:
        if not all(piece.text in text.text for piece in pieces):
            return None
        most = None if pieces[1:] else 1
        distinct = {piece.original: piece for piece in pieces}
        places_of = {
            typed: list(islice(_places(text, piece, self.has_pages), most))
            for typed, piece in distinct.items()
        }
        places = [places_of[piece.original] for piece in pieces]
        chains = sorted(_chains(places), key=lambda chain: chain[-1].end - chain[0].start)
        for rank, chain in enumerate(chains):
            found = Found(
                tuple(Span(place.start, place.end) for place in chain),
                self.page_of(chain[0].start),
                self.page_of(chain[-1].end - 1),
                any(place.is_flattened for place in chain),
            )
            # A distant place doesn't make up for a near one that says the opposite.
            if rank and found.is_far_apart:
                break
            if not any(
                meaning.hides_negation_or_sign(text.original[a.start : a.end], text.original[a.end : b.start])
                for a, b in pairwise(chain)
            ):
                return found
        return None


def _chains(places: list[list[_Place]]) -> Iterator[tuple[_Place, ...]]:
    """Each way to take one place of every piece, in order, that holds no shorter way."""
    position = 0
    while True:
        for spans in places:
            index = bisect_left(spans, position, key=lambda span: span.start)
            if index == len(spans):
                return
            position = spans[index].end
        chain = []
        for spans in reversed(places):
            chain.append(spans[bisect_right(spans, position, key=lambda span: span.end) - 1])
            position = chain[-1].start
        yield tuple(reversed(chain))
        position = chain[0].end if places[_EFFORT:] else position + 1


def _places(text: Letters, piece: Letters, is_from_pdf: bool) -> Iterator[_Place]:
    size, start = len(piece.text), -1
    for _ in range(_EFFORT * len(text.text) // size + 1):
        start = text.text.find(piece.text, start + 1)
        if start < 0:
            return
        if (
            meaning.may_start(text, start, piece.gap(0))
            and meaning.may_end(text, start + size, piece.gap(size))
            and all(
                meaning.same_gap(piece, at, text, start + at)
                for at in range(1, size)
                if at in piece.gaps or start + at in text.gaps
            )
        ):
            lost = meaning.lost_scripts(piece, text, start)
            if lost is None or (lost and not is_from_pdf):
                continue
            # A dash at either end, such as a sign, belongs to the passage.
            lead, trail = len(piece.gap(0).lstrip()), len(piece.gap(size).rstrip())
            first, last = text.span(start, start + size)
            yield _Place(first - lead, last + trail, any(meaning.misreads_when_flat(text, at) for at in lost))
