"""Finding math, `[[ID]]` and `[[ID:value]]` in Markdown. Lint, rename and the site share this one reading.

`marks` says where each starts and ends, `parser` makes that a rule of Markdown, and `positions` places what
the parser finds in the source.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache

from kb.model.prose import marks
from kb.model.prose.marks import Span

__all__ = ["Span", "code_spans", "read", "relinked", "replaced", "spans"]

# Without any of these, a text is plain paragraphs, and the parser needn't be loaded.
_STARTS_A_BLOCK = re.compile(r"^(?:[ \t>#=|:_+-]|\*(?!\*?\w)|```|~~~|\d+[.)])|\r|\0", re.MULTILINE)


def read(text: str, *, page: bool = False) -> Iterable[Span]:
    """The formulas, links, code and unclosed marks of a card's text or of the owner's page, in order."""
    may_join_paragraphs = "\n\n" in text and ("$$" in text or "\\[" in text or "\\begin" in text)
    if page or may_join_paragraphs or _STARTS_A_BLOCK.search(text) or marks.HAS_ADDRESS.search(text):
        return _parsed(text, page)
    return marks.scan(text)


@lru_cache(maxsize=1 << 15)
def _parsed(text: str, page: bool) -> tuple[Span, ...]:
    from kb.model.prose.positions import located

    return tuple(located(text, page=page))


def spans(text: str, *, page: bool = False) -> Iterator[Span]:
    """The formulas and links of a text, in order. Code holds none."""
    if marks.may_hold_spans(text):
        yield from (span for span in read(text, page=page) if span.kind not in ("code", "unclosed"))


def code_spans(text: str) -> Iterator[tuple[int, int]]:
    """Where each code span and code block starts and ends."""
    return ((span.start, span.end) for span in read(text) if span.kind == "code")


def replaced(text: str, found: Iterable[Span], by: Callable[[Span], str]) -> str:
    pieces, end = [], 0
    for span in found:
        pieces += [text[end : span.start], by(span)]
        end = span.end
    return "".join([*pieces, text[end:]])


def relinked(text: str, target: Callable[[str], str]) -> str:
    """The text with each `[[ID]]` as `target` spells it."""
    links = (span for span in spans(text) if span.kind == "link") if "[[" in text else ()
    return replaced(
        text, links, lambda span: f"[[{target(span.target)}{span.body.removeprefix(span.target)}]]"
    )
