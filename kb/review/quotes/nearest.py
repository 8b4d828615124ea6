"""For a quote that isn't in a text: the passage that is most like it, and the words that differ."""

import re
from collections import Counter
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import chain
from typing import NamedTuple

from kb.review.quotes.finding import SourceText, Span, pieces_of
from kb.review.quotes.letters import Letters
from kb.review.quotes.scripts import SCRIPT

_TOKEN = re.compile(
    r"(?:[-−+±]?\d+(?:[.,]\d+)*"
    r"|[^\W\d_\u2e80-\u9fff]+(?:(?:-[ \t]*\r?\n\s*|[-'’\ufffe])[^\W\d_\u2e80-\u9fff]+)*"
    rf"|{SCRIPT}|\S)(?:{SCRIPT})*"
)
_MOST_WORDS = 400
_SAMPLES = 60
_CONTEXT = 6
_SHORT = 10
"""A piece of so few characters stands in many places. It is looked for with the others."""


class Nearest(NamedTuple):
    span: Span
    page: int
    difference: str
    """The passage, with `[-words only in the quote-]` and `{+words only in the source+}`."""
    words_differ: bool
    """If not, the fault is in a space or at an end, and `difference` has one more word on each side."""


class _Edit(NamedTuple):
    quoted: list[re.Match[str]]
    passage: list[re.Match[str]]
    is_forgiven: bool
    starts_a_word: bool


def nearest(source: SourceText, quote: str) -> Nearest | None:
    """None if nothing is much like it. Of a quote with `[…]`, the first piece that is missing is shown."""
    pieces = pieces_of(quote)
    absent = (piece.original for piece in pieces if piece.text not in source.body.text)
    cut = (piece.original for piece in pieces if len(piece.text) > _SHORT and not source.find(piece.original))
    missing = next(chain(absent, cut), None)
    # If each piece is there, the fault lies in their order or in what is left out.
    typed = missing or " ".join(piece.original for piece in pieces)
    ours = list(_TOKEN.finditer(typed))[:_MOST_WORDS]
    window = _window(source.body, Letters(typed[: ours[-1].end()]).text) if ours else None
    if window is None:
        return None
    theirs = list(_TOKEN.finditer(source.body.original, *window))
    matcher = SequenceMatcher(None, _keys(ours), _keys(theirs), autojunk=False)
    blocks = matcher.get_matching_blocks()[:-1]
    if 2 * sum(block.size for block in blocks) < len(ours):
        return None
    first, last = blocks[0], blocks[-1]
    start, end = max(first.b - first.a, 0), last.b + len(ours) - last.a
    passage = theirs[start:end]
    span = Span(passage[0].start(), passage[-1].end())
    edits = list(_edits(ours, passage, source.has_pages))
    differ = not all(edit.is_forgiven for edit in edits)
    shown = _difference(edits) if differ else _text(theirs[max(start - 1, 0) : end + 1])
    return Nearest(span, source.page_of(span.start), shown, differ)


def _window(text: Letters, quote: str) -> Span | None:
    """Short samples of the quote vote for where it starts."""
    size = min(6 if quote.isascii() else 3, max(len(quote) // 3, 1))
    slack = 20 + len(quote) // 4
    votes: Counter[int] = Counter()
    for at in range(0, len(quote) - size + 1, len(quote) // _SAMPLES + 1):
        index, near = -1, set()
        for _ in range(200):
            index = text.text.find(quote[at : at + size], index + 1)
            if index < 0:
                break
            near |= {(index - at) // slack, (index - at) // slack + 1}
        votes.update(sorted(near))
    if not votes:
        return None
    middle = votes.most_common(1)[0][0] * slack
    start = min(max(middle - 2 * slack, 0), len(text.text) - 1)
    end = min(middle + len(quote) + 2 * slack, len(text.text))
    return Span(text.origin(start)[0], text.origin(max(end - 1, start))[1])


def _keys(tokens: list[re.Match[str]]) -> list[str]:
    words = (Letters(token[0]) for token in tokens)
    return [word.gap(0) + word.text for word in words]


def _edits(ours: list[re.Match[str]], theirs: list[re.Match[str]], has_pages: bool) -> Iterator[_Edit]:
    """What matching forgives, such as `x2` for `x_{2}`, would hide the difference that matters."""
    for edit, a, a_end, b, b_end in SequenceMatcher(None, _keys(ours), _keys(theirs), False).get_opcodes():
        quoted, passage = ours[a:a_end], theirs[b:b_end]
        is_forgiven = edit == "equal"
        if edit == "replace":
            alone = SourceText(_typed(passage) + ("\f" if has_pages else ""))
            found = alone.find(_typed(quoted))
            is_forgiven = found is not None and found.span == (0, len(_typed(passage)))
        first = (passage or quoted)[0]
        starts_a_word = first.string[max(first.start() - 1, 0)].isspace() or (a, b).count(0) == 1
        yield _Edit(quoted, passage, is_forgiven, starts_a_word)


def _difference(edits: list[_Edit]) -> str:
    shown = ""
    for quoted, passage, is_forgiven, starts_a_word in edits:
        if starts_a_word:
            shown += " "
        if not is_forgiven:
            shown += f"[-{_text(quoted)}-]" if quoted else ""
            shown += f"{{+{_text(passage)}+}}" if passage else ""
        elif len(passage) > 3 * _CONTEXT:
            shown += f"{_text(passage[:_CONTEXT])} … {_text(passage[-_CONTEXT:])}"
        else:
            shown += _text(passage)
    return shown.strip()


def _typed(tokens: list[re.Match[str]]) -> str:
    return tokens[0].string[tokens[0].start() : tokens[-1].end()]


def _text(tokens: list[re.Match[str]]) -> str:
    return "".join(filter(str.isprintable, " ".join(_typed(tokens).split())))
