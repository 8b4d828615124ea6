"""The text of a YAML file, and where each of its values stands.

Positions are worked out only when a finding or an edit asks, which keeps loading fast.
"""

import re
from bisect import bisect_right
from functools import cached_property
from typing import Any

import yaml
from yaml.cyaml import CSafeLoader

from kb.model.findings import Place
from kb.model.meanings import Path

# The line breaks of YAML 1.1, so that numbers agree with the parser's.
_BREAK = re.compile("\r\n|[\n\r\x85\u2028\u2029]")
_MOST_SEARCHES = 1000
"""Each search may read the whole file. Later findings point at their field, not at the text within it."""


class Document:
    def __init__(self, file: str, text: str) -> None:
        self.file = file
        self.text = text

    @cached_property
    def lines(self) -> list[str]:
        return _BREAK.split(self.text)

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(match.end() for match in _BREAK.finditer(self.text)), len(self.text)]

    @cached_property
    def _found(self) -> dict[tuple[Any, str], Place | None]:
        return {}

    @cached_property
    def _pairs(self) -> dict[Any, dict[str | int, tuple[Any, Any]]]:
        return {}

    @cached_property
    def root(self) -> Any:
        """The node tree. Only a document that `yamlread.parse` accepted has one."""
        return yaml.compose(self.text, Loader=CSafeLoader)

    def may_hold(self, mark: str) -> bool:
        """A quick way to pass over a file. A long one isn't searched, as each of its parts asks again."""
        return len(self.text) > 8192 or mark in self.text

    def at(self, line: int, column: int, length: int = 1) -> Place:
        """The place of a position counted from 0."""
        line = min(line, len(self.lines) - 1)
        return Place(self.file, line + 1, column + 1, length, self.lines[line])

    def span(self, start: int, end: int) -> Place:
        """The place between two offsets, cut at the end of the first line."""
        line = bisect_right(self._line_starts, start, hi=len(self.lines)) - 1
        column = start - self._line_starts[line]
        return self.at(line, column, min(end - start, len(self.lines[line]) - column))

    def between(self, start: Any, end: Any) -> Place:
        """The place between two of the parser's marks, cut at the end of the first line."""
        if end.line == start.line:
            return self.at(start.line, start.column, end.column - start.column)
        place = self.at(start.line, start.column)
        return place._replace(length=len(place.excerpt) - start.column)

    def place(self, path: Path = (), *, key: bool = False, text: str = "") -> Place:
        """Where the value at `path` stands, or else the nearest value that holds it.

        `key` asks for its key instead, and `text` for that text within the value.
        """
        name, node = None, self.root
        for step in path:
            if isinstance(node, yaml.MappingNode) and (pair := self._last_pair(node, step)):
                name, node = pair
            elif isinstance(node, yaml.SequenceNode) and isinstance(step, int) and step < len(node.value):
                name, node = None, node.value[step]
            else:
                break
        if text and (found := self._find(text, node)):
            return found
        if name is not None and (key or not isinstance(node, yaml.ScalarNode) or not node.value):
            node = name
        return self.between(node.start_mark, node.end_mark)

    def _find(self, text: str, node: Any) -> Place | None:
        text = text.partition("\n")[0]
        if (node, text) not in self._found and len(self._found) < _MOST_SEARCHES:
            starts = self._line_starts
            start, end = (starts[mark.line] + mark.column for mark in (node.start_mark, node.end_mark))
            at = self.text.find(text, start, end)
            self._found[node, text] = self.span(at, at + len(text)) if at >= 0 else None
        return self._found.get((node, text))

    def _last_pair(self, node: Any, key: str | int) -> tuple[Any, Any] | None:
        if node not in self._pairs:
            self._pairs[node] = {pair[0].value: pair for pair in node.value}
        return self._pairs[node].get(key)
