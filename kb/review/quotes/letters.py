"""A text as its bare characters, with the spaces and dashes between them kept apart as gaps.

Extraction adds and drops spaces and hyphens. So a quote is searched for without them, and `meaning` then
judges each gap that differs.
"""

import re
from bisect import bisect_right
from functools import lru_cache
from unicodedata import normalize

from kb.model.characters import ZERO_WIDTH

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
"""Not all of NFKC, which would turn 10² into 102."""
_TYPOGRAPHY = str.maketrans("‘’“”∗⋅", "''\"\"*·")


class Letters:
    def __init__(self, original: str) -> None:
        self.original = original
        self.gaps: dict[int, str] = {}
        """By the index of the character that follows. A gap is made of `-`, a space and a line break."""
        self._starts: list[int] = []
        self._origins: list[tuple[int, int, bool]] = []
        runs, length = [], 0
        for match in _RUN.finditer(original):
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
        return "\ufffd"  # Extractors mark a glyph that they can't name with either.
    return normalize("NFD", _VARIANT.sub(lambda m: normalize("NFKC", m[0]), character)).translate(_TYPOGRAPHY)


@lru_cache(maxsize=1024)
def _gap(typed: str) -> str:
    typed = re.sub("\ufffe|\u00ad(?=[\r\n])", "-\n", typed)
    typed = re.sub(f"[{_DASH}]", "-", re.sub(f"[{_UNSEEN}]", "", typed))
    return re.sub(r"\s+", lambda space: "\n" if re.search("[\r\n\f]", space[0]) else " ", typed)
