"""The label at the start of an entry: `AX-1（title）：text`, or `term：text`."""

import re
from typing import NamedTuple

from kb.model import ids, prose

PART_ID = r"(?:AX|TH|OB|AR)[-‑][A-Za-z0-9]++(?>(?:[._-][A-Za-z0-9]++)*)"

_OPENING, _CLOSING = "(（[【", ")）]】"
_LONGEST_LABEL = 400
_ID = re.compile(rf"(?:\[\[|[`\[])?({PART_ID})(?:\]\]|[`\]])?\s*")
_SEPARATOR = re.compile(r"\s*(?:[:：]|[.。](?!\.)|[—–-]{1,2}\s|—{1,2}|\Z)\s*")
_NOT_A_LABEL = re.compile(r"\.\.|[…~～,，、/&]|[–—-]\S|(?:and|or|to|through|is|are)\b|[与和及或至到的]")
_CANDIDATE = re.compile(r"[(（\[【]\**CANDIDATE\**[)）\]】]|\ACANDIDATE\b[:：]?|\bCANDIDATE\Z")
_ADDRESS = re.compile(r"https?://[!-~]+")


class Part(NamedTuple):
    id: str
    title: str
    statement: str


def masked(text: str) -> str:
    """The text at the same length, with formulas and web addresses blanked and typeset hyphens made plain.

    The text of `[[ID|text]]` and the value of `[[ID:value]]` become spaces, since they hold no cue.
    """
    pieces, cursor = [], 0
    for span in prose.spans(text):
        if span.kind != "link":
            pieces += [text[cursor : span.start], "\0" * (span.end - span.start)]
            cursor = span.end
        elif detail := re.search("[|:]", text[span.start : span.end]):
            start = span.start + detail.start()
            pieces += [text[cursor:start], " " * (span.end - 2 - start)]
            cursor = span.end - 2
    plain = "".join([*pieces, text[cursor:]]).replace("‑", "-")
    return _ADDRESS.sub(lambda address: "\0" * len(address[0]), plain)


def _unbolded(text: str) -> tuple[str, int]:
    """The text without the emphasis that opens it, and where that ended."""
    for mark in ("**", "__", "*"):
        if text.startswith(mark) and (end := masked(text).find(mark, len(mark), _LONGEST_LABEL)) > 0:
            return text[len(mark) : end] + text[end + len(mark) :], end - len(mark)
    return text, 0


def _outside_brackets(text: str, marks: str) -> int | None:
    """The index of the first of `marks` that stands in no bracket and no formula."""
    depth, plain = 0, masked(text)[:_LONGEST_LABEL].partition("\n")[0]
    for index, mark in enumerate(plain):
        depth = max(0, depth + (mark in _OPENING) - (mark in _CLOSING))
        is_ratio = mark == ":" and plain[index + 1 : index + 2].isdigit()
        if not depth and mark in marks and not is_ratio:
            return index
    return None


def _plain(label: str) -> str:
    label = label.strip()
    return label[2:-2].strip() if label.startswith("**") and label.endswith("**") else label


def labelled(text: str) -> tuple[str, str] | None:
    """The label and the text of `label: text`, `label — text` or `**label** text`."""
    text, bold_end = _unbolded(text)
    colon, dash = _outside_brackets(text, ":："), _outside_brackets(text, "—")
    if dash and dash == len(text[:bold_end]) + 1:
        colon = None
    if (end := colon or dash) is not None:
        rest = text[end + 1 :] if colon else text[end:].lstrip("—")
        return text[:end].strip(), rest.strip()
    return (text[:bold_end].strip(), text[bold_end:].strip()) if bold_end else None


def term_of(text: str) -> tuple[str, str] | None:
    """A definition's term and text. The word CANDIDATE marks a term, and is no part of it."""
    found = labelled(_CANDIDATE.sub("", text, count=1).strip() if text.startswith("CANDIDATE") else text)
    term = _plain(_CANDIDATE.sub("", found[0])) if found else ""
    return (term, found[1]) if found and term and found[1] and "。" not in term else None


def part_of(text: str, *, marked: bool) -> Part | None:
    """The part that a text defines. Unless it is `marked` as an entry, it may be a sentence about a part."""
    text, bold_end = _unbolded(text)
    if not (match := _ID.match(text)) or len(match[1]) > ids.MAX_LENGTH:
        return None
    part_id, rest, title = match[1].replace("‑", "-"), text[match.end() :], ""
    marked = marked or bool(bold_end)
    if rest[:1] in tuple(_OPENING) and (end := _outside_brackets(rest, _CLOSING)):
        title, rest = rest[1:end], rest[end + 1 :]
    elif not _SEPARATOR.match(rest):
        if not marked or _NOT_A_LABEL.match(rest):
            return None
        if bold_end > match.end():
            title, rest = text[match.end() : bold_end].rstrip(":： "), text[bold_end:]
        elif not bold_end and (found := labelled(rest)) and not re.search(r"。|\. ", found[0]):
            return Part(part_id, _plain(found[0]), found[1])
    separator = _SEPARATOR.match(rest)
    if not separator and not marked:
        return None
    return Part(part_id, _plain(title), rest[separator.end() if separator else 0 :].strip())
