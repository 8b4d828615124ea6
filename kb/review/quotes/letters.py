"""A text as its bare characters, with the spaces and dashes between them kept apart as gaps.

Extraction adds and drops spaces and hyphens. So a quote is searched for without them, and `meaning` then
judges each gap that differs.
"""

import re
from bisect import bisect_right
from functools import lru_cache
from unicodedata import normalize

from kb.model.characters import ZERO_WIDTH
from kb.review.quotes.scripts import Scripts

UNKNOWN = "\ufffd"
_DASH = "\\-\u2010-\u2013\u2212\ufe63\uff0d"
_UNSEEN = f"{ZERO_WIDTH}\u00ad"
_RUN = re.compile(
    rf"(?P<gap>[\s{_DASH}{_UNSEEN}\ufffe]+)|(?P<plain>[!-,.-~\u4e00-\u9fff]+)|.[\u0300-\u036f]{{0,8}}"
)
_VARIANT = re.compile(
    "[\ufb00-\ufb06"  # Ligatures.
    "\U0001d400-\U0001d7ff\u2102\u210a-\u2113\u2115\u2119-\u211d\u2124\u00b5\u03d1\u03d5\u03f5"  # Math.
    "\u2f00-\u2fdf"  # Radicals, which some fonts give for the Chinese characters that look the same.
    "０-９Ａ-Ｚａ-ｚ％．＋＝＜＞]"
)
"""Not all of NFKC, which would turn 1½ into 11⁄2."""
_TYPOGRAPHY = str.maketrans("‘’“”∗⋅ıˆ˜¯´¨", "''\"\"*·i\u0302\u0303\u0304\u0301\u0308")
_BRACES = re.compile(r"\}+")


class Letters:
    def __init__(self, original: str) -> None:
        self.original = original
        self.gaps: dict[int, str] = {}
        """By the index of the character that follows. A gap is made of `-`, a space and a line break."""
        self._starts: list[int] = []
        self._origins: list[tuple[int, int, bool]] = []
        self._scripts = Scripts(original)
        runs, length = [], 0
        for match in _RUN.finditer(self._scripts.flat):
            if match.lastgroup == "gap":
                if gap := _gap(match[0]):
                    self.gaps[length] = gap
                continue
            is_plain = match.lastgroup == "plain"
            runs.append(match[0] if is_plain else _plain(match[0]))
            self._starts.append(length)
            self._origins.append((match.start(), match.end(), is_plain))
            length += len(runs[-1])
        self.text = "".join(runs)

    def gap(self, index: int) -> str:
        return self.gaps.get(index, "")

    def level(self, index: int) -> str:
        """Empty on the baseline. See `Scripts.levels`."""
        is_there = self._scripts.levels and 0 <= index < len(self.text)
        return self._scripts.levels.get(self.origin(index)[0], "") if is_there else ""

    def is_typed_script(self, index: int) -> bool:
        """Such as `²`, which every copy keeps."""
        return self.origin(index)[0] in self._scripts.typed

    def span(self, start: int, end: int) -> tuple[int, int]:
        """Where some characters are in the original, with the braces of their scripts."""
        first, last = self.origin(start)[0], self.origin(end - 1)[1]
        opening = re.search(r"(?:[\^_]\{)+\Z", self.original[max(first - 8, 0) : first])
        closing = _BRACES.match(self.original, last, last + len(self.level(end - 1)))
        return first - (
            len(opening[0]) if opening and self.level(start) else 0
        ), closing.end() if closing else last

    def origin(self, index: int) -> tuple[int, int]:
        """Where a character starts and ends in the original."""
        run = bisect_right(self._starts, index) - 1
        start, end, is_plain = self._origins[run]
        offset = start + index - self._starts[run]
        return (offset, offset + 1) if is_plain else (start, end)

    def before(self, index: int, most: int = 24) -> str:
        """The characters before an index, back to the previous gap."""
        start = max(index - 1, 0)
        while start > max(index - most, 0) and start not in self.gaps:
            start -= 1
        return self.text[start:index]

    def after(self, index: int, most: int = 24) -> str:
        """The characters from an index, up to the next gap."""
        end = index + 1
        while end < min(index + most, len(self.text)) and end not in self.gaps:
            end += 1
        return self.text[index:end]


@lru_cache(maxsize=8192)
def _plain(character: str) -> str:
    if character < " ":
        return UNKNOWN  # Extractors mark a glyph that they can't name with either.
    return normalize("NFD", _VARIANT.sub(lambda m: normalize("NFKC", m[0]), character)).translate(_TYPOGRAPHY)


@lru_cache(maxsize=1024)
def _gap(typed: str) -> str:
    typed = re.sub("\ufffe|\u00ad(?=[\r\n])", "-\n", typed)
    typed = re.sub(f"[{_DASH}]", "-", re.sub(f"[{_UNSEEN}]", "", typed))
    return re.sub(r"\s+", lambda space: "\n" if re.search("[\r\n\f]", space[0]) else " ", typed)
