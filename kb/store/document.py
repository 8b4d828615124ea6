"""The text of a YAML file, and where each of its values stands.

Positions are worked out only when a finding or an edit asks, which keeps loading fast.
"""

import re
from functools import cached_property
from typing import Any

import yaml
from yaml.cyaml import CSafeLoader

from kb.model.findings import Place
from kb.model.prose import Path


class Document:
    def __init__(self, file: str, text: str) -> None:
        self.file = file
        self.text = text

    @cached_property
    def lines(self) -> list[str]:
        # The line breaks of YAML 1.1, so that numbers agree with the parser's.
        return re.split("\r\n|[\n\r\x85\u2028\u2029]", self.text)

    @cached_property
    def root(self) -> Any:
        """The node tree. Only a document that `yamlread.parse` accepted has one."""
        return yaml.compose(self.text, Loader=CSafeLoader)

    def at(self, line: int, column: int, length: int = 1) -> Place:
        """The place of a position counted from 0."""
        line = min(line, len(self.lines) - 1)
        return Place(self.file, line + 1, column + 1, length, self.lines[line])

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
            if isinstance(node, yaml.MappingNode) and (pair := _last_pair(node, step)):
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
        for line in range(node.start_mark.line, min(node.end_mark.line + 1, len(self.lines))):
            column = self.lines[line].find(
                text, node.start_mark.column if line == node.start_mark.line else 0
            )
            if column >= 0:
                return self.at(line, column, len(text))
        return None


def _last_pair(node: Any, key: str | int) -> tuple[Any, Any] | None:
    return next((pair for pair in reversed(node.value) if pair[0].value == key), None)
