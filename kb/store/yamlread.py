"""YAML to plain data in which every scalar is text.

YAML's implicit typing would turn `1.10` into 1.1 and `no` into False, so the parser's events are read
directly and pydantic does the converting.
"""

from typing import Any
from unicodedata import normalize

import yaml
from yaml.cyaml import CBaseLoader
from yaml.events import (
    DocumentStartEvent,
    MappingEndEvent,
    MappingStartEvent,
    ScalarEvent,
    SequenceEndEvent,
    SequenceStartEvent,
    StreamEndEvent,
)

from kb.model.characters import MOST_MARKS, piles_up_marks, visible
from kb.model.findings import Finding, Level, Place, Rule
from kb.store import yamlslips
from kb.store.document import Document
from kb.store.gaps import OUTSIDE_ROOT
from kb.store.standins import stand_in_of
from kb.store.tree import NotText, Tree, decoded

MAX_BYTES = 1 << 20
MAX_DEPTH = 32
MAX_VALUES = 100_000
"""Keys and values. A list or mapping counts twice, as the parser reports its start and its end."""

UNREADABLE = Rule("unreadable-file", Level.STRUCTURAL, "A file could not be opened.")
NOT_UTF8 = Rule("not-utf8", Level.STRUCTURAL, "Text files must be UTF-8. Other encodings are not guessed.")
TOO_LARGE = Rule(
    "too-large",
    Level.STRUCTURAL,
    "A card holds at most 1 MiB and 100,000 keys and values, nested at most 32 deep.",
)
EMPTY_FILE = Rule("empty-file", Level.STRUCTURAL, "A card's file holds nothing but blanks or comments.")
SEVERAL_DOCUMENTS = Rule("multiple-documents", Level.STRUCTURAL, "A file holds one card, so no second `---`.")
UNSUPPORTED = Rule(
    "unsupported-yaml",
    Level.STRUCTURAL,
    "Anchors, aliases, tags and keys that aren't text would make a card say more than a reviewer sees.",
)
DUPLICATE_KEY = Rule(
    "duplicate-key", Level.STRUCTURAL, "YAML would silently keep the last of two equal keys."
)


class _Stop(Exception):
    def __init__(self, finding: Finding) -> None:
        self.finding = finding


def read(tree: Tree, file: str, findings: list[Finding]) -> tuple[Document, Any]:
    """A file's text and data. The data is None when a fault, added to `findings`, makes it unreadable."""
    try:
        document = Document(file, _decode(tree, file))
    except _Stop as stop:
        findings.append(stop.finding)
        return Document(file, ""), None
    return document, parse(document, findings)


def _decode(tree: Tree, file: str) -> str:
    if not tree.contains(file):
        raise _Stop(OUTSIDE_ROOT.at(Place(file), "this link leaves the knowledge base", "copy the file in"))
    try:
        raw = tree.read(file, MAX_BYTES + 1)
    except OSError as error:
        raise _Stop(UNREADABLE.at(Place(file), str(error.strerror), "check the file's permissions")) from None
    if stand_in := stand_in_of(raw):
        raise _Stop(UNREADABLE.at(Place(file), f"this is {stand_in.what}, not the file", stand_in.fix))
    if len(raw) > MAX_BYTES:
        raise _Stop(TOO_LARGE.at(Place(file), "the file is over 1 MiB", "split it, or move text to data/"))
    try:
        return decoded(raw)
    except NotText as error:
        place = Place(file, error.line)
        raise _Stop(NOT_UTF8.at(place, "the file is not UTF-8 text", "save it as UTF-8")) from None


def parse(document: Document, findings: list[Finding]) -> Any:
    """The document's data, or None when a fault, added to `findings`, makes it unreadable."""
    if conflict := yamlslips.merge_conflict(document):
        findings.append(conflict)
        return None
    try:
        data = _build(document, findings)
    except _Stop as stop:
        findings.append(stop.finding)
        return None
    except yaml.YAMLError as error:
        # The scanner reads ahead, so on a long line it can reach its own limit before `_build` reaches ours.
        if isinstance(error, yaml.MarkedYAMLError) and "nesting depth" in (error.problem or ""):
            findings.append(_too_deep(document, error.problem_mark))
            return None
        findings.extend(yamlslips.explain(document, error))
        return None
    if data is None or data == "":
        findings.append(EMPTY_FILE.at(Place(document.file), "the file is empty", "fill it in or delete it"))
        return None
    return data


def _build(document: Document, findings: list[Finding]) -> Any:
    next_event: Any = CBaseLoader(document.text).get_event
    may_be_cut = " #" in document.text
    top: list[Any] = []
    holder: Any = top
    key: str | None = None
    # The open collections around `holder`, and the keys that each has had.
    stack: list[tuple[Any, dict[str, Any] | None]] = []
    keys: dict[str, Any] | None = None
    for _ in range(MAX_VALUES + 4):  # The stream and the document also start and end.
        event = next_event()
        kind = type(event)
        if kind is ScalarEvent:
            if event.anchor or event.tag:
                raise _unsupported(document, event)
            value = event.value
            value = value.strip() if value.isascii() else _normalized(document, event)
            if event.style:
                value = _trimmed(value)
                if event.style == '"':
                    findings.extend(yamlslips.eaten_latex(document, event))
            elif may_be_cut:
                findings.extend(yamlslips.cut_text(document, event))
            if keys is None:
                holder.append(value)
            elif key is not None:
                holder[key] = value
                key = None
            else:
                key = value
                if key in keys:
                    findings.append(_duplicate(document, keys[key], event))
                elif "：" in key:
                    findings.extend(yamlslips.full_width_key(document, event))
                keys[key] = event
        elif kind is MappingStartEvent or kind is SequenceStartEvent:
            if event.anchor or event.tag or (keys is not None and key is None):
                raise _unsupported(document, event)
            if len(stack) == MAX_DEPTH:
                raise _Stop(_too_deep(document, event.start_mark))
            child: Any = {} if kind is MappingStartEvent else []
            if keys is None:
                holder.append(child)
            else:
                holder[key] = child
            stack.append((holder, keys))
            holder, key, keys = child, None, {} if kind is MappingStartEvent else None
        elif kind is MappingEndEvent or kind is SequenceEndEvent:
            holder, keys = stack.pop()
        elif kind is StreamEndEvent:
            return top[0] if top else None
        elif kind is DocumentStartEvent and top:
            place = document.between(event.start_mark, event.end_mark)
            raise _Stop(SEVERAL_DOCUMENTS.at(place, "a second document starts here", "keep one card a file"))
        elif kind is yaml.AliasEvent:
            raise _unsupported(document, event)
    message = f"the file holds over {MAX_VALUES:,} keys and values"
    raise _Stop(TOO_LARGE.at(document.at(event.start_mark.line, 0), message, "split it"))


def _normalized(document: Document, event: Any) -> str:
    value = event.value
    if len(value) <= MOST_MARKS and value.isprintable():  # No odd space is.
        return normalize("NFC", value.strip())
    value = visible(value)
    if piles_up_marks(value):
        place = document.between(event.start_mark, event.end_mark)
        raise _Stop(TOO_LARGE.at(place, f"over {MOST_MARKS:,} combining marks in a row", "delete them"))
    if not event.style and (slip := yamlslips.false_space(document, event)):
        raise _Stop(slip)
    return normalize("NFC", _trimmed(value.strip()))


def _trimmed(text: str) -> str:
    """Editors and hooks trim the ends of lines on saving, which must lapse no review."""
    if " \n" in text or "\t\n" in text:
        return "\n".join(line.rstrip(" \t") for line in text.split("\n"))
    return text


def _too_deep(document: Document, mark: Any) -> Finding:
    return TOO_LARGE.at(
        document.at(mark.line, mark.column), f"nested more than {MAX_DEPTH} deep", "flatten it"
    )


def _unsupported(document: Document, event: Any) -> _Stop:
    if isinstance(event, yaml.AliasEvent):
        what = "an alias (*)"
    elif event.anchor:
        what = "an anchor (&) for an alias"
    else:
        what = "a tag (!)" if event.tag else "a list or mapping used as a key"
    place = document.between(event.start_mark, event.end_mark)
    hint = "write the value out; if it is text, put it in single quotes"
    return _Stop(UNSUPPORTED.at(place, f"YAML reads this as {what}, which cards don't allow", hint))


def _duplicate(document: Document, first: Any, second: Any) -> Finding:
    lines = f"lines {first.start_mark.line + 1} and {second.start_mark.line + 1}"
    place = document.between(second.start_mark, second.end_mark)
    return DUPLICATE_KEY.at(place, f"`{second.value}` is given twice, on {lines}", "keep one of them")
