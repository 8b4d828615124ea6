"""A manuscript as kb reads it, whether it is LaTeX or Markdown."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate
from typing import Literal, NamedTuple

from kb.model.citations import Citation
from kb.model.findings import Finding, Level, Place, Rule
from kb.store.document import Document

UNREADABLE = Rule("paper-unreadable", Level.ERROR, "A file of a manuscript can't be read, or a mark in it.")

BREAK = "\x1e"
"""In prose: no sentence goes on past it."""
CITED = "⌗"
"""In prose: stands for a value that kb fills in."""

_SENTENCE_END = re.compile(
    rf"{BREAK}|\n[ \t\r]*\n|[。！？]|"
    r"(?<!e\.g)(?<!i\.e)(?<!\bal)(?<!\bvs)(?<!\bcf)(?<!Fig)(?<!Tab)(?<!Sec)(?<!\bEq)[.!?](?=\s)"
)
_CHINESE = re.compile("[一-鿿]")
_QUOTE_REACH = 400

Language = Literal["en", "zh"]


class Range(NamedTuple):
    start: int
    end: int

    def of(self, text: str) -> str:
        return text[self.start : self.end]


class Region:
    """Ranges that may overlap. Whether another meets one of them takes no pass over them all."""

    def __init__(self, ranges: Iterable[Range]) -> None:
        ordered = sorted(ranges)
        self._starts = [each.start for each in ordered]
        self._reach = list(accumulate((each.end for each in ordered), max, initial=0))

    def meets(self, other: Range) -> bool:
        return self._reach[bisect_left(self._starts, other.end)] > other.start


@dataclass(frozen=True)
class Use:
    """One mark in a manuscript."""

    kind: Literal["value", "table", "claim", "appendix"]
    cites: Citation
    """Only a value has a name. For a claim, `check` is the claim's ID."""
    at: Range
    body: Range
    """A claim's words. In Markdown, also what kb wrote."""
    key: str = ""
    """In LaTeX: its name in kb-values.tex."""


class TypedTable(NamedTuple):
    cells: Range
    context: Range
    """With its caption."""


@dataclass(eq=False)
class Page:
    """One file."""

    document: Document
    source: str
    """Its text, with blanks for what a reader never sees."""
    prose: str = ""
    """Its words, with blanks for all markup. All three texts have the same length."""
    uses: list[Use] = field(default_factory=list)
    tables: list[TypedTable] = field(default_factory=list)
    figures: list[Range] = field(default_factory=list)
    """Numbers that stand alone and are results all the same, such as the body of a macro."""
    macros: list[tuple[str, Range]] = field(default_factory=list)
    """The name and the body of each macro that it defines."""
    faults: list[Finding] = field(default_factory=list)

    @property
    def is_latex(self) -> bool:
        return not self.document.file.lower().endswith((".md", ".markdown"))

    def place(self, at: Range) -> Place:
        return self.document.span(*at)

    @cached_property
    def sentences(self) -> list[Range]:
        ends = [match.end() for match in _SENTENCE_END.finditer(self.prose)]
        return [Range(*pair) for pair in zip([0, *ends], [*ends, len(self.prose)], strict=True)]

    def sentences_at(self, at: Range) -> list[Range]:
        first, last = (
            bisect_right(self.sentences, offset, key=lambda each: each.start)
            for offset in (at.start, at.end - 1)
        )
        return self.sentences[first - 1 : last]

    def quote(self, use: Use) -> str:
        """The sentence that holds a mark, as it was typed."""
        around = self.sentences_at(use.at) if use.kind in ("value", "claim") else [use.at]
        if use.kind in ("table", "appendix") and use.body.start > use.at.start:
            around = [Range(use.at.start, use.body.start)]
        start = max(around[0].start, use.at.start - _QUOTE_REACH)
        end = min(around[-1].end, use.body.start + 2 * _QUOTE_REACH)
        words = len(self.prose[start:end].lstrip(f" \t\r\n{BREAK}"))
        start = min(use.at.start, end - words)
        return " ".join(
            self.source[start : max(end - (self.prose[end - 1] == BREAK), use.body.start)].split()
        )


@dataclass(eq=False)
class Manuscript:
    main: str
    pages: list[Page] = field(default_factory=list)
    faults: list[Finding] = field(default_factory=list)
    values_file: str = ""
    """Empty for Markdown."""
    loads_values: bool = False

    @property
    def uses(self) -> list[tuple[Page, Use]]:
        return [(page, use) for page in self.pages for use in page.uses]

    @cached_property
    def language(self) -> Language:
        return language_of("".join(page.prose for page in self.pages))


def one_line(text: str) -> str:
    """With one space for each run of white space and unprintable characters."""
    return " ".join("".join(each if each.isprintable() else " " for each in text).split())


def language_of(prose: str) -> Language:
    """An author's name or an example doesn't make an English text Chinese."""
    return "zh" if len(_CHINESE.findall(prose)) > len(re.findall("[A-Za-z]+", prose)) else "en"


class Canvas:
    """A text in which pieces are painted over, while every other character keeps its position."""

    def __init__(self, text: str) -> None:
        self._characters = list(text)

    def paint(self, start: int, end: int, shown: str = "") -> None:
        self._characters[start:end] = shown.ljust(end - start)[: end - start]

    def __str__(self) -> str:
        return "".join(self._characters)
