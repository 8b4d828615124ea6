"""Stretches of a source's text, exactly as its file has them, so that a quote copied from one is found."""

from collections.abc import Iterator
from typing import NamedTuple

from kb.errors import KbError, Refusal
from kb.library import Library
from kb.model.cards import Source
from kb.review.quotes import SourceText
from kb.review.quotes.letters import Letters
from kb.rules.sources import source_of
from kb.store.tree import NotText, decoded

MOST_CHARACTERS = 8000
"""Of one answer."""
_STRETCH = 400
"""A passage that is found by words is two such stretches, so the words may lie on both sides of a cut."""


class Passage(NamedTuple):
    page: int
    start: int
    text: str

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def text_of(library: Library, name: str) -> tuple[Source, SourceText]:
    """`name` is a source, or a card that has one. Raises KbError when there is no text to show."""
    node, tree = library.graph.find(name), library.tree
    source = node.item if isinstance(node.item, Source) else source_of(library.graph, node)
    if source is None:
        raise KbError(f"{node.id} is not a source, and has none")
    if not source.file:
        raise KbError(f"{source.id} has no `file`. A person adds its text with `kb import pdf`")
    if tree.digest(source.file) is None:
        raise KbError(f"{source.file}, the text of {source.id}, can't be read. See `kb lint`")
    for _, protocol in library.freezes.seals_on(library.binder.files([source.file])):
        raise Refusal(f"{source.file} is sealed by {protocol}")
    content = tree.read(source.file)
    if content.startswith(b"%PDF-"):
        raise KbError(f"{source.file} is a PDF. A person extracts its text with `kb import pdf`")
    try:
        return source, SourceText(decoded(content))
    except NotText:
        raise KbError(f"{source.file} is not UTF-8 text") from None


def page_count(source: SourceText) -> int:
    return source.text.removesuffix("\n").removesuffix("\f").count("\f") + 1


def start_of_page(source: SourceText, page: int) -> int:
    if not 1 <= page <= page_count(source):
        raise KbError(f"no page {page}: the last is {page_count(source)}")
    return sum(len(before) + 1 for before in source.text.split("\f")[: page - 1])


def passage_at(source: SourceText, start: int) -> Passage:
    """Up to the end of its page, or as much of that as one answer holds."""
    text = source.text
    if not 0 <= start <= len(text):
        raise KbError(f"no character {start}: the text has {len(text)}")
    end = text.find("\f", start, start + MOST_CHARACTERS) + 1 or _cut(text, start, MOST_CHARACTERS)
    return Passage(source.page_of(start), start, text[start:end])


def passages_with(source: SourceText, words: str) -> tuple[list[Passage], int]:
    """Those that hold every word, and how many more there are. The words as one phrase come first.

    As for a quote, line breaks, hyphens and ligatures make no difference. Nor does letter case.
    """
    wanted = [word for word in map(_bare, words.split()) if word]
    if not wanted:
        raise KbError("give some words to look for")
    phrase = "".join(wanted)
    windows = ((window, _bare(window.text)) for window in _windows(source))
    hits = [
        (phrase not in bare, index, window)
        for index, (window, bare) in enumerate(windows)
        if all(word in bare for word in wanted)
    ]
    chosen: dict[int, Passage] = {}
    for _, index, window in sorted(hits):
        if index - 1 not in chosen and index + 1 not in chosen:
            chosen[index] = window
    most = MOST_CHARACTERS // (2 * _STRETCH)
    return list(chosen.values())[:most], max(len(chosen) - most, 0)


def _bare(text: str) -> str:
    return Letters(text).text.casefold()


def _windows(source: SourceText) -> Iterator[Passage]:
    text, cuts = source.text, [0]
    while cuts[-1] < len(text):
        cuts.append(_cut(text, cuts[-1], _STRETCH))
    for start, end in zip(cuts, cuts[2:] or cuts[1:], strict=False):
        yield Passage(source.page_of(start), start, text[start:end])


def _cut(text: str, start: int, most: int) -> int:
    """Where to end a stretch: after a line if one ends near, or else after a sentence or a word."""
    end = start + most
    if end >= len(text):
        return len(text)
    places = (text.rfind(mark, start + most // 2, end) + 1 for mark in "\n。 ")
    return next(filter(None, places), end)
