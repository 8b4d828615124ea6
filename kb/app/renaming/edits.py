"""Changing IDs within a text, while every other character stays."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

import yaml

from kb.graph import Node
from kb.model import prose
from kb.model.meanings import Path

_BRACKETS = re.compile(r"\[\[\s*+([^\[\]\s:]++)(?::[^\[\]]*+|\s*+)\]\]")
_LINE_END = re.compile(r"\r\n?|\n|\Z")


class Edit(NamedTuple):
    start: int
    end: int
    text: str


def applied(text: str, edits: Iterable[Edit]) -> str:
    pieces, cursor = [], 0
    for edit in sorted(set(edits)):
        pieces += [text[cursor : edit.start], edit.text]
        cursor = edit.end
    return "".join(pieces) + text[cursor:]


def in_markdown(text: str, renamed: Callable[[str], str]) -> Iterator[Edit]:
    for span in prose.spans(text, page=True):
        if span.kind == "link" and renamed(span.target) != span.target:
            start = text.index(span.target, span.start)
            yield Edit(start, start + len(span.target), renamed(span.target))


def in_prose(node: Node, path: Path, old: str, new: str) -> Iterator[Edit]:
    """Each `[[old]]` of one field that is a link, and so neither code nor math.

    That is decided on the value, which YAML has unindented and unquoted. Brackets come in the same order in
    the file.
    """
    scalar = _at(node, path)
    value = scalar.value.strip()
    links = {span.start for span in prose.spans(value) if span.kind == "link"}
    in_value = (match for match in _BRACKETS.finditer(value) if match[1] == old)
    written = _BRACKETS.finditer(node.file.document.text, *_body(node, scalar))
    for read, match in zip(in_value, (match for match in written if match[1] == old), strict=False):
        if read.start() in links:
            yield Edit(*match.span(1), new)


def in_field(node: Node, path: Path, old: str, new: str) -> Iterator[Edit]:
    """A value that is one ID."""
    start = node.file.document.text.find(old, *_body(node, _at(node, path)))
    if start >= 0:
        yield Edit(start, start + len(old), new)


def of_identity(node: Node, new: str) -> Iterator[Edit]:
    """The node's own `id`, and the record of the old one."""
    old, text = node.item.id, node.file.document.text
    yield from in_field(node, ("id",), old, new)
    if new in node.item.formerly:
        yield from in_field(node, ("formerly", node.item.formerly.index(new)), new, old)
        return
    holder = _at(node, ())
    pairs = {key.value: (key, value) for key, value in holder.value}
    if "formerly" not in pairs:
        key, value = pairs["id"]
        yield _following(text, holder, value, key.start_mark.column, f"formerly: [{old}]")
    elif isinstance(listed := pairs["formerly"][1], yaml.SequenceNode) and listed.value:
        last = listed.value[-1]
        line = node.file.document.lines[last.start_mark.line]
        member = old if listed.flow_style else f"- {old}"
        yield _following(text, listed, last, len(line) - len(line.lstrip()), member)
    else:
        start, end = listed.start_mark.index, listed.end_mark.index
        members = [text[start:end], old] if node.item.formerly else [old]
        space = " " if start == end else ""
        yield Edit(start, end, f"{space}[{', '.join(members)}]")


def _following(text: str, collection: Any, member: Any, indent: int, addition: str) -> Edit:
    """A new member of a collection, right after another one and its comment."""
    end = len(text[: member.end_mark.index].rstrip())
    if collection.flow_style:
        return Edit(end, end, f", {addition}")
    end = next(_LINE_END.finditer(text, end)).start()
    newline = next(_LINE_END.finditer(text))[0]
    return Edit(end, end, f"{newline}{' ' * indent}{addition}")


def _at(node: Node, path: Path) -> Any:
    found = node.file.document.root
    for step in (*node.path, *path):
        if isinstance(found, yaml.MappingNode):
            found = next(value for key, value in found.value if key.value.strip() == step)
        elif isinstance(found, yaml.SequenceNode):  # A list of one may be written as its only member.
            found = found.value[step]
    return found


def _body(node: Node, scalar: Any) -> tuple[int, int]:
    """Where a value stands. The header line of a block may end in a comment, so it is left out."""
    start = scalar.start_mark.index
    if scalar.style in ("|", ">"):
        start = next(_LINE_END.finditer(node.file.document.text, start)).end()
    return start, scalar.end_mark.index
