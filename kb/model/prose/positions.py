"""The parser's formulas, links and code, placed in the source."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import accumulate

from markdown_it.token import Token

from kb.model.prose import marks
from kb.model.prose.marks import Span
from kb.model.prose.parser import fenced_math, parser

_LINE_END = re.compile(r"\r\n?|\n")
# What Python-Markdown leaves alone in a page: its front matter, comments, and elements that hold code.
_VERBATIM = re.compile(
    r"""\A---[ \t]*\r?\n (?s:.*?) \n(?:---|\.\.\.)[ \t]*(?=\r?\n)
    | (?<!`)<!-- (?>(?s:(?!<!--|-->).)*) -->
    | (?<!`)<(pre|code|kbd|script|style|textarea)\b (?>(?s:(?!</?\1\b).)*) </\1>
    """,
    re.VERBOSE,
)
# An admonition, details, a footnote and a definition hold indented blocks, as an item of a list does.
_HOLDS_BLOCKS = re.compile(r"^([ >]*+)(?:(?:!!!|\?\?\?\+?) ++|\[\^[^\]\s$]++\]:|:   )", re.MULTILINE)


def located(source: str, *, page: bool) -> Iterator[Span]:
    """In order."""
    text = (_as_commonmark(source) if page else source).replace("\0", "\ufffd")
    starts = [0, *(end.end() for end in _LINE_END.finditer(text)), len(text)]
    position = 0
    for block in parser(page=page).parse(text, {"blocks_only": True}):
        if not block.map:
            continue
        lines = starts[block.map[0] : block.map[1] + 1] if block.nesting == 0 else []
        if latex := fenced_math(block):
            end = lines[0] + len(text[lines[0] : lines[-1]].rstrip())
            body = source[lines[1] : end].rstrip(block.markup[0]).strip()
            yield Span("display", body, text.index(block.markup, lines[0]), end, latex)
        elif block.type in ("fence", "code_block"):
            yield Span("code", block.content, lines[0], lines[-1])
        elif block.type == "inline":
            content = _Content(block.content, text, lines, position)
            position = content.end
            for span in _inline(block.content, page=page):
                inside = block.content.index(span.body, span.start)
                body = source[slice(*content.in_source(inside, inside + len(span.body)))]
                yield Span(span.kind, body, *content.in_source(span.start, span.end), span.latex)


class _Content:
    """A block's content, whose lines have lost what made them part of a quote, a list or a table.

    What they lost holds no mark of a span, so a line that has one is found at its true place.
    """

    def __init__(self, content: str, source: str, starts: list[int], position: int) -> None:
        lines = content.split("\n")
        self._offsets = [0, *accumulate(len(line) + 1 for line in lines)]
        self._shifts = []
        for index, line in enumerate(lines):
            position = max(position, starts[index])
            position = max(position, source.find(line.strip(), position, starts[index + 1]))
            self._shifts.append(position - self._offsets[index] - len(line) + len(line.lstrip()))
            position += len(line.strip())
        self.end = position

    def in_source(self, start: int, end: int) -> tuple[int, int]:
        first, last = (self._shifts[bisect_right(self._offsets, at) - 1] for at in (start, end - 1))
        return start + first, end + last


def _inline(content: str, *, page: bool) -> Iterable[Span]:
    if not marks.HAS_ADDRESS.search(content):
        return marks.scan(content)
    markdown, tokens = parser(page=page), list[Token]()
    markdown.inline.parse(content, markdown, {}, tokens)
    return (token.meta["span"] for token in tokens if token.meta)


def _as_commonmark(page: str) -> str:
    """Of the same length, and with the same blocks to CommonMark as the page has to Python-Markdown."""
    page = _VERBATIM.sub(lambda found: re.sub(r"\S", "x", found[0]), page)
    return _HOLDS_BLOCKS.sub(lambda found: f"{found[1]}-   ".ljust(len(found[0]), "x"), page)
