"""Quotes are in their sources, and hold the numbers of the statements that they anchor.

The readers of quotes and numbers are slow to import, so they are loaded only when there is a quote.
"""

import re
from collections.abc import Iterator
from decimal import Decimal
from functools import cache
from typing import TYPE_CHECKING, NamedTuple
from unicodedata import normalize

from kb.graph import Graph, Node
from kb.library import Library
from kb.model import prose
from kb.model.cards import Formalization, Source
from kb.model.findings import Finding, Level, Rule
from kb.rules.registry import applies
from kb.rules.sources import source_of

if TYPE_CHECKING:
    from kb.model.numbers import Typed
    from kb.review.quotes import SourceText

QUOTE_NOT_FOUND = Rule(
    "quote-not-found",
    Level.ERROR,
    "A `quote` isn't in its source's `file`. What extraction does to a text is forgiven: line and page "
    "breaks, hyphens at a line's end, ligatures and math letters. A changed number, sign or negation is not. "
    "`[…]` stands for words left out.",
)
FAR_APART = Rule(
    "quote-far-apart",
    Level.WARNING,
    "A `[…]` in a quote leaves out more than a long paragraph. The passages may be unrelated.",
)
GARBLED = Rule(
    "quote-garbled",
    Level.WARNING,
    "A quote is in its source, but copying has garbled a formula. An exponent has dropped to the baseline, "
    "as in `1020` for `10^{20}`, or a symbol has strayed in from another line. It would mislead its readers.",
)
NUMBER_NOT_IN_QUOTE = Rule(
    "number-not-in-quote",
    Level.WARNING,
    "A statement has a number that its `quote` lacks. Names such as `Table 2` and `GPT-4` don't count.",
)

_FIGURE = re.compile(
    r"(?P<sign>(?<![\w)%])[-−–])?(?P<digits>\d+(?:\.\d+)?|\.\d+)(?P<power>[eE][-−+]?\d{1,2}(?!\d))?"
)
_THOUSANDS = re.compile(r"(?<=\d)(?:,|\{,\}|[ \u2009\u202f])(?=\d{3}(?!\d))")
_ENGLISH = "zero one two three four five six seven eight nine ten eleven twelve"
_SPELLED = {word: value for value, word in enumerate(_ENGLISH.split())}
_SPELLED |= {word: value for value, word in enumerate("零一二三四五六七八九十")} | {"两": 2}


class Anchor(NamedTuple):
    """A quote, with the text that it backs."""

    node: Node
    path: tuple[str | int, ...]
    field: str
    statement: str
    quote: str


def _anchors(graph: Graph) -> Iterator[Anchor]:
    for node in graph.nodes.values():
        item = node.item
        if isinstance(item, Formalization):
            for index, definition in enumerate(item.definitions):
                if definition.quote:
                    yield Anchor(node, ("definitions", index), "text", definition.text, definition.quote)
        # A projected quote is checked in its formalization.
        elif (quote := vars(item).get("quote")) and not graph.targets(node.id, "from"):
            yield Anchor(node, (), "statement", vars(item).get("statement") or "", quote)


@applies(QUOTE_NOT_FOUND, FAR_APART, GARBLED)
def quotes(library: Library) -> Iterator[Finding]:
    tree = library.tree

    @cache
    def text_of(path: str) -> "SourceText | tuple[str, str] | None":
        """The text, or why it has none and what to do. A missing file has its own finding."""
        from kb.review.quotes import SourceText

        if not tree.in_repository(path) or not tree.exists(path) or tree.stand_in(path):
            return None
        content = tree.read(path)
        if content.startswith(b"%PDF-"):
            return "is a PDF", f"run `kb import pdf {path}`, and give the text that it writes as `file`"
        try:
            return SourceText(content.decode("utf-8-sig"))
        except UnicodeDecodeError:
            return "is not UTF-8 text", "save it as UTF-8"

    for anchor in _anchors(library.graph):
        source = source_of(library.graph, anchor.node)
        if source is None or not source.file or (text := text_of(source.file)) is None:
            continue
        if not isinstance(text, tuple):
            yield from _compared(anchor, source, text)
        else:
            message = f"{source.file} {text[0]}, so the quote can't be checked"
            yield _at_quote(QUOTE_NOT_FOUND, anchor, message, text[1])


def _compared(anchor: Anchor, source: Source, text: "SourceText") -> Iterator[Finding]:
    from kb.review.quotes import nearest

    found = text.find(anchor.quote)
    if found is None:
        hint = "copy it exactly, with […] for words left out, but never for a negation"
        if near := nearest(text, anchor.quote):
            line = text.text.count("\n", 0, near.span.start) + 1
            where = f"page {near.page}" if text.has_pages else f"line {line}"
            how = "[-the quote-]{+the source+}" if near.words_differ else "other spacing or other ends"
            hint = f"the nearest passage is on {where}, with {how}: {near.difference}"
        yield _at_quote(QUOTE_NOT_FOUND, anchor, f"this quote is not in {source.file}", hint)
        return
    if found.is_flattened or found.stray:
        message = "this quote has lost a superscript or subscript, so a number reads wrongly"
        if found.stray:
            message = f"this quote has a stray `{found.stray}` from another line"
        words = " […] ".join(" ".join(text.text[start:end].split()) for start, end in found.pieces)
        yield _at_quote(GARBLED, anchor, message, f"write it as in {source.file}: {words}")
    if found.is_far_apart:
        message = f"a […] here leaves out {found.longest_omission:,} characters of {source.file}"
        if found.page != found.last_page:
            message += f", between pages {found.page} and {found.last_page}"
        yield _at_quote(FAR_APART, anchor, message, "quote one passage, or give each passage its own part")


def _at_quote(rule: Rule, anchor: Anchor, message: str, hint: str) -> Finding:
    return rule.at(anchor.node.place(*anchor.path, "quote"), message, hint, anchor.node.owner)


@applies(NUMBER_NOT_IN_QUOTE)
def unquoted_numbers(library: Library) -> Iterator[Finding]:
    for anchor in _anchors(library.graph):
        quoted = _figures(anchor.quote)
        lacking = {t.text: t for t in _numbers_of(anchor.statement) if not _is_among(t, quoted)}
        for typed in lacking.values():
            shown = anchor.statement[typed.start : typed.end].rstrip(" %\\")
            place = anchor.node.place(*anchor.path, anchor.field, text=shown)
            hint = "correct the number, or quote the words that give it"
            yield NUMBER_NOT_IN_QUOTE.at(place, f"{typed.text} is not in the quote", hint, anchor.node.owner)


def _numbers_of(statement: str) -> Iterator["Typed"]:
    """Not those in code, in links, or in formulas that are more than a figure."""
    from kb.model.numbers import numbers_in, plain_math

    plain = list(statement)
    for start, end in prose.code_spans(statement):
        plain[start:end] = " " * (end - start)
    for span in prose.spans(statement):
        shown = " " * (span.end - span.start)
        if span.kind != "link":
            shown = (
                " " * (statement.index(span.body, span.start) - span.start) + plain_math(span.body)
            ).ljust(len(shown))
        plain[span.start : span.end] = shown
    return numbers_in("".join(plain))


def _figures(quote: str) -> set[Decimal]:
    """Every number of a quote, also in a name or as a word."""
    quote = normalize("NFKC", re.sub("[²³¹⁰-₉]+", r" \g<0>", quote))
    found = {Decimal(_SPELLED[w]) for w in re.findall(r"[a-z]+|\w", quote.lower()) if w in _SPELLED}
    for match in _FIGURE.finditer(f"{quote}\n{_THOUSANDS.sub('', quote)}"):
        value = Decimal(match["digits"] + (match["power"] or "").replace("−", "-"))
        found.add(-value if match["sign"] else value)
    return found


def _is_among(typed: "Typed", quoted: set[Decimal]) -> bool:
    """`Falls by 3` agrees with −3, and 25% with 0.25. A rounded number is another number."""
    values = {typed.value} if typed.signed else {typed.value, -typed.value}
    if typed.percent:
        values |= {value / 100 for value in values}
    return not quoted.isdisjoint(values)
