"""Superscripts and subscripts: `10²⁰`, `10^20`, or `10^{20}` as `kb import pdf` writes them.

A copy from a PDF has `1020` for the last. It is the only kind that a quote may flatten.
"""

import re
from unicodedata import normalize

_HIDDEN = "\u200b"
_MARK = re.compile(r"[\^_]?\{|\}|\n\s*\n|\f")
_TYPED = re.compile(r"(?P<up>[⁰¹²³⁴-⁻]+)|(?P<down>[₀-₋]+)|\^[-−+]?\d+(?:\.\d+)?")
_DEEPEST = 8
SCRIPT = r"[\^_]\{(?>[^{}\n]|\{(?>[^{}\n]|\{[^{}\n]*\})*\})*\}"
_SUBSCRIPT_FIRST = re.compile(rf"((?=_){SCRIPT})((?=\^){SCRIPT})")


class Scripts:
    def __init__(self, original: str) -> None:
        self.levels: dict[int, str] = {}
        """By offset: `^` in a superscript, `^_` in a subscript of that, and so on."""
        self.typed: set[int] = set()
        """The offsets of the scripts without braces."""
        self._replaced: dict[int, str] = {}
        self._read_braces(original)
        self._read_typed(original)
        pieces, position = [], 0
        for offset, character in sorted(self._replaced.items()):
            pieces += [original[position:offset], character]
            position = offset + 1
        self.flat = "".join(pieces) + original[position:]
        """Of the same length, with every character on the baseline and the marks unseen."""

    def _read_braces(self, original: str) -> None:
        opened: list[re.Match[str]] = []
        for mark in _MARK.finditer(original):
            if mark[0].endswith("{"):
                opened = [*opened[-_DEEPEST:], mark]
            elif mark[0] != "}":
                opened = []
            elif opened and (opening := opened.pop())[0] != "{":
                self._replaced |= dict.fromkeys((*range(*opening.span()), mark.start()), _HIDDEN)
                for offset in range(opening.end(), mark.start()):
                    self.levels[offset] = opening[0][0] + self.levels.get(offset, "")

    def _read_typed(self, original: str) -> None:
        for script in _TYPED.finditer(original):
            for offset, character in enumerate(script[0], script.start()):
                self._replaced[offset] = _HIDDEN if character == "^" else normalize("NFKC", character)
                self.levels[offset] = self.levels.get(offset, "") + ("_" if script["down"] else "^")
                self.typed.add(offset)


def superscripts_first(text: str) -> str:
    """`W_{i}^{Q}` as `W^{Q}_{i}`, of the same length. pdftotext copies one order, and a viewer the other."""
    return _SUBSCRIPT_FIRST.sub(r"\2\1", text)
