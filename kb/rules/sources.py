"""Cards agree with their sources: the version that was read, and the words that are quoted."""

import re
from collections.abc import Iterator
from functools import cache
from unicodedata import normalize

from kb.graph import Graph, Node
from kb.library import Library
from kb.model.cards import Evidence, Formalization, Observation, Source
from kb.model.characters import visible
from kb.model.findings import Finding, Level, Rule
from kb.rules.registry import applies

SOURCE_VERSION = Rule(
    "source-version-outdated",
    Level.WARNING,
    "A formalization is pinned to another version than its source's latest.",
)
QUOTE_NOT_FOUND = Rule(
    "quote-not-found",
    Level.ERROR,
    "A `quote` isn't in its source's `file`. Line breaks, curly quotes and ligatures are forgiven, and `[…]` "
    "stands for words left out.",
)

_TYPOGRAPHY = str.maketrans(
    {"‘": "'", "’": "'", "“": '"', "”": '"', "\u00ad": None}
    | {chr(code): normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
)
_OMISSION = re.compile(r"\[(?:…+|\.\.\.)\]")


def _source_of(graph: Graph, node: Node) -> Source | None:
    sources = (graph.nodes[target].item for target in graph.targets(node.owner, "source"))
    return next((source for source in sources if isinstance(source, Source)), None)


def _version_order(version: str) -> list[tuple[int, str]]:
    """v2 comes before v10, and is the same as 2."""
    steps = re.findall(r"\d{1,18}|[^\W\d]+", re.sub(r"^v(?=\d)", "", version.casefold()))
    return [(int(step), "") if step.isdecimal() else (-1, step) for step in steps]


@applies(SOURCE_VERSION)
def outdated_versions(library: Library) -> Iterator[Finding]:
    for node, card in library.graph.each(Formalization):
        source = _source_of(library.graph, node)
        if source is None or not source.version or card.source_version in ("", source.version):
            continue
        read, latest = _version_order(card.source_version), _version_order(source.version)
        if read != latest:
            message = f"this formalizes {card.source_version}, and {source.id} is at {source.version}"
            hint = (
                f"read {source.version} and bring the card up to date"
                if read < latest
                else f"update `version` in {source.id}"
            )
            yield SOURCE_VERSION.at(node.place("source_version"), message, hint, node.id)


def _comparable(text: str) -> str:
    """Chinese text wraps anywhere, so white space counts only between two characters that aren't Chinese."""
    spaced = " ".join(normalize("NFC", visible(text)).translate(_TYPOGRAPHY).split())
    return re.sub(r" (?=[\u2e80-\uffef])|(?<=[\u2e80-\uffef]) ", "", spaced)


def _holds(text: str, quote: str) -> bool:
    """A quote neither starts nor ends inside a word or a number: `is safe` is not in `is safer`."""
    position = 0
    pieces = [piece for piece in map(_comparable, _OMISSION.split(quote)) if piece]
    for piece in pieces:
        before = r"(?<![A-Za-z0-9])(?<!\d\.)" if re.match("[A-Za-z0-9]", piece) else ""
        after = r"(?![A-Za-z0-9]|\.\d)" if re.match("[A-Za-z0-9]", piece[-1]) else ""
        match = re.compile(before + re.escape(piece) + after).search(text, position)
        if match is None:
            return False
        position = match.end()
    return bool(pieces)


@applies(QUOTE_NOT_FOUND)
def quotes(library: Library) -> Iterator[Finding]:
    tree = library.tree

    @cache
    def is_at_hand(path: str) -> bool:
        return tree.in_repository(path) and tree.exists(path) and not tree.stand_in(path)

    @cache
    def text_of(path: str) -> str | None:
        try:
            return _comparable(tree.read(path).decode("utf-8-sig"))
        except UnicodeDecodeError:
            return None

    for node in library.graph.nodes.values():
        item = node.item
        # A projected quote is checked in its formalization, and a missing file has its own finding.
        if (
            not isinstance(item, Observation | Evidence)
            or not item.quote
            or library.graph.targets(node.id, "from")
        ):
            continue
        source = _source_of(library.graph, node)
        if source is None or not source.file or not is_at_hand(source.file):
            continue
        if (text := text_of(source.file)) is None:
            message, hint = (
                f"{source.file} is not UTF-8 text, so the quote can't be checked",
                "save it as UTF-8",
            )
        elif _holds(text, item.quote):
            continue
        else:
            message, hint = (
                f"this quote is not in {source.file}",
                "copy it exactly, with […] for words left out",
            )
        yield QUOTE_NOT_FOUND.at(node.place("quote"), message, hint, node.owner)
