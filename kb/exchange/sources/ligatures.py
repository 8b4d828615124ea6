"""Ligatures that a font names only in its encoding, such as `f_f` and `T_h` in many of the ACM's papers.

PDFium doesn't read those names, and gives the character's code instead.
"""

import io
import logging
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from pypdf import PdfReader

_LIGATURE = re.compile(r"/([A-Za-z](?:_[A-Za-z])+)(?:\..*)?")
_SUBSET = re.compile(r"/?(?:[A-Z]{6}\+)?")


class Ligatures:
    def __init__(self, content: bytes) -> None:
        self._content = content
        self._pages: dict[int, dict[tuple[str, int], set[str]]] = {}

    def letters(self, page: int, font: str, code: int) -> str:
        """Empty if it is no ligature, or if two fonts of that name on the page disagree."""
        if page not in self._pages:
            self._pages[page] = self._names(page)
        names = self._pages[page].get((_SUBSET.sub("", font, 1), code), set())
        match = _LIGATURE.fullmatch(min(names)) if len(names) == 1 else None
        return match[1].replace("_", "") if match else ""

    @cached_property
    def _reader(self) -> "PdfReader":
        from pypdf import PdfReader

        logging.getLogger("pypdf").setLevel(logging.CRITICAL)
        return PdfReader(io.BytesIO(self._content))

    def _names(self, page: int) -> dict[tuple[str, int], set[str]]:
        names = defaultdict(set)
        try:
            resources: Any = self._reader.pages[page]["/Resources"]
            for font in (each.get_object() for each in resources["/Font"].values()):
                for code, name in _differences(font):
                    names[_SUBSET.sub("", font["/BaseFont"], 1), code].add(name)
        except Exception:  # pypdf raises all kinds on files that PDFium reads. The import reports the loss.
            return {}
        return names


def _differences(font: Any) -> Iterator[tuple[int, str]]:
    """The list holds a code, the names of the characters from that code on, another code, and so on."""
    encoding = font["/Encoding"] if {"/Encoding", "/BaseFont"} <= font.keys() else None
    if isinstance(encoding, dict) and "/Differences" in encoding:
        code = 0
        for entry in encoding["/Differences"]:
            if isinstance(entry, int):
                code = entry
            else:
                yield code, str(entry)
                code += 1
