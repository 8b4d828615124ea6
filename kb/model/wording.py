"""What a text says, whatever its spacing, letter case and closing punctuation."""

import hashlib
import re
from collections.abc import Mapping
from unicodedata import normalize

from kb.model.fingerprint import canonical_bytes

_CHINESE = "\u2e80-\u9fff"
_WORD = re.compile(rf"(?:(?=\w)[{_CHINESE}]){{1,2}}|[^\W_{_CHINESE}]+")
"""Two Chinese characters count as a word. Their range also holds punctuation, such as `。`, which doesn't."""
_PLACEHOLDERS = {"todo", "tbd", "fixme", "none", "null", "nil", "reason", "noreason", "待定", "没有", "理由"}
_FEWEST_WORDS = 4


def _folded(text: str) -> str:
    return normalize("NFKC", text).casefold()


def reason_in(text: str) -> str:
    """The letters and digits of a reason, by which two are compared. Empty for `.`, `x` or `TODO`."""
    letters = "".join(_WORD.findall(_folded(text)))
    distinct = {letter for letter in letters if letter.isalpha()}
    enough = len(distinct) >= (3 if letters.isascii() else 2)
    return letters if enough and letters not in _PLACEHOLDERS else ""


def claim_digest(statement: str, scope: Mapping[str, str], title: str) -> str:
    """Equal for a claim and its copy. Runs store it, so it must never change.

    A statement as short as "It holds." says nothing by itself, so there the title counts too.
    """
    said = [_folded(statement)]
    if len(_WORD.findall(said[0])) < _FEWEST_WORDS:
        said.append(_folded(title))
    texts = ["".join(text.split()).rstrip(".。!;,") for text in said]
    return hashlib.sha256(canonical_bytes([texts, scope])).hexdigest()
