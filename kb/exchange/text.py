"""Text on its way in: from a user's file, and into a card."""

import re
from pathlib import Path
from typing import Any
from unicodedata import normalize

from kb.errors import KbError
from kb.model.characters import MOST_MARKS, piles_up_marks, visible
from kb.store.tree import NotText, decoded

_LINE_END = re.compile("\r\n|[\r\v\f\x85\u2028\u2029]")
_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff\U0010ffff]")


def read_text(path: Path, limit: int) -> str:
    """A UTF-8 file of at most `limit` bytes, without its BOM or zero-width spaces, and with LF line ends."""
    # Opening a pipe or a device would wait for ever.
    if not path.is_file():
        raise KbError(f"{path} is not a file" if path.exists() else f"no file {path}")
    with path.open("rb") as stream:
        raw = stream.read(limit + 1)
    if raw.startswith(b"%PDF-"):
        raise KbError(f"{path} is a PDF, and this import reads text. To add a paper, use `kb import pdf`")
    if len(raw) > limit:
        size = f"{limit >> 20} MiB" if limit >> 20 else f"{limit >> 10} KiB"
        raise KbError(f"{path} is over {size}, the most that this import reads. Split it")
    try:
        text = visible(decoded(raw))
    except NotText as error:
        raise KbError(f"{path}:{error.line}: the file is not UTF-8 text. Save it as UTF-8") from None
    if piles_up_marks(text):
        raise KbError(f"{path} has over {MOST_MARKS} combining marks in a row, so it is not text")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def printable(text: str) -> str:
    """Text that YAML can hold without escapes, which would hide LaTeX from whoever reads the card."""
    text = visible(_UNPRINTABLE.sub("\ufffd", _LINE_END.sub("\n", text))).expandtabs(4)
    return normalize("NFC", "\n".join(line.rstrip() for line in text.split("\n")))


def fenced(code: str, language: str = "") -> str:
    """A code block, in which nothing is read as math or as a link."""
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", code))])
    return "\n".join([fence + language, code.strip("\n"), fence])


def labelled_link(target: str, label: str) -> str:
    """A card's link has no text of its own, so the text of `[[ID|text]]` goes before it."""
    label = label.strip()
    return f"{label} ([[{target}]])" if label and label != target else f"[[{target}]]"


def tidied(value: Any) -> Any:
    """Plain data with its texts printable and its empty values dropped."""
    if isinstance(value, str):
        return printable(value).strip()
    if isinstance(value, dict):
        pairs = ((key, tidied(member)) for key, member in value.items())
        return {key: member for key, member in pairs if member not in (None, "", [], {})}
    if isinstance(value, list | tuple):
        return [member for member in map(tidied, value) if member not in (None, "", [], {})]
    return value
