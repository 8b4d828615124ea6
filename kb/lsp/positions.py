"""Between lint's places and an editor's positions.

Lint counts characters, after any BOM, and ends lines where YAML does. An editor counts the units agreed on
at the start, and ends lines only at CR and LF.
"""

import re
from bisect import bisect_right

from lsprotocol.types import Position, Range
from pygls.workspace import PositionCodec

from kb.model.findings import Place


class Text:
    def __init__(self, text: str, codec: PositionCodec) -> None:
        self.text = text
        self._codec = codec
        self._starts = [0, *(end.end() for end in re.finditer("\r\n?|\n", text))]
        self._lines = re.split("\r\n?|\n", text)
        breaks = re.finditer("\r\n|[\n\r\x85\u2028\u2029]", text)
        self._yaml_starts = [int(text.startswith("\ufeff")), *(end.end() for end in breaks)]

    def offset(self, position: Position) -> int:
        if position.line >= len(self._lines):
            return len(self.text)
        line = self._lines[position.line]
        units = min(position.character, self._codec.client_num_units(line))
        column = self._codec.position_from_client_units([line], Position(0, units)).character
        return self._starts[position.line] + column

    def between(self, start: int, end: int) -> Range:
        return Range(self._position(start), self._position(end))

    def range_of(self, place: Place) -> Range:
        start = self._yaml_starts[min(place.line, len(self._yaml_starts)) - 1] + place.column - 1
        return self.between(start, start + place.length)

    def _position(self, offset: int) -> Position:
        line = bisect_right(self._starts, offset) - 1
        return Position(line, self._codec.client_num_units(self._lines[line][: offset - self._starts[line]]))
