"""Writing cards, and changing single fields while the rest of the file stays byte for byte."""

from codecs import BOM_UTF8
from typing import Any

import yaml

from kb.errors import KbError
from kb.store import atomic, yamlread
from kb.store.document import Document
from kb.store.tree import WorkTree
from kb.store.yamlslips import looks_like_a_slip


class _Dumper(yaml.SafeDumper):
    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, False)

    def ignore_aliases(self, data: Any) -> bool:
        return True


def _represent_text(dumper: yaml.SafeDumper, text: str) -> yaml.ScalarNode:
    style = "|" if "\n" in text else "'" if looks_like_a_slip(text) else None
    return dumper.represent_scalar("tag:yaml.org,2002:str", text, style)


_Dumper.add_representer(str, _represent_text)


class _CompactDumper(_Dumper):
    def resolve(self, kind: Any, value: Any, implicit: Any) -> Any:
        """kb reads every value as the text that was typed. Only what it takes for absent needs quotes."""
        is_text = kind is yaml.ScalarNode and value not in ("", "~", "null")
        return self.DEFAULT_SCALAR_TAG if is_text else super().resolve(kind, value, implicit)  # type: ignore[no-untyped-call]

    def serialize(self, node: yaml.Node) -> None:
        for _, value in node.value:
            if isinstance(value, yaml.CollectionNode):
                value.flow_style = True
        super().serialize(node)


def dump(data: dict[str, Any], *, compact: bool = False) -> str:
    """`compact` writes each field's list or mapping on one line, and no quotes around numbers."""
    dumper = _CompactDumper if compact else _Dumper
    return yaml.dump(data, Dumper=dumper, allow_unicode=True, sort_keys=False, width=1 << 30)


def with_fields(document: Document, fields: dict[str, Any]) -> str:
    """The document's text with top-level fields replaced or added. An empty value removes its field.

    Comments within a replaced field move above it.
    """
    newline = "\r\n" if "\r\n" in document.text else "\n"
    text = document.text if document.text.endswith("\n") else document.text + newline
    for name, value in fields.items():
        root = Document(document.file, text).root
        start, end, comments = _extent(text, root, name)
        lines = [*comments, *(dump({name: value}).split("\n")[:-1] if value else ())]
        indent = " " * root.start_mark.column
        text = text[:start] + "".join(indent + line + newline for line in lines) + text[end:]
    expected = {**yamlread.parse(document, []), **fields}
    if yamlread.parse(Document(document.file, text), []) != {
        name: value for name, value in expected.items() if value or name not in fields
    }:
        raise KbError(f"can't edit {document.file} safely. Write it with one `field: value` a line")
    return text


def _extent(text: str, root: Any, name: str) -> tuple[int, int, list[str]]:
    """The whole lines that a field takes, and the comments in them. An absent field stands at the end."""
    key, value = next((pair for pair in root.value if pair[0].value == name), (None, None))
    if key is None:
        end = _line_end(text, max(_content_end(text, node) for _, node in root.value))
        return end, end, []
    start = text.rfind("\n", 0, key.start_mark.index) + 1
    end = _line_end(text, _content_end(text, value))
    comments, cursor = [], key.end_mark.index
    for left, right in [*_scalar_spans(text, value), (end, end)]:
        comments += ["#" + line.partition("#")[2] for line in text[cursor:left].splitlines() if "#" in line]
        cursor = right
    return start, end, comments


def _scalar_spans(text: str, node: Any) -> list[tuple[int, int]]:
    if isinstance(node, yaml.ScalarNode):
        start = node.start_mark.index
        # The header line of a block may end in a comment.
        return [(text.index("\n", start) if node.style in ("|", ">") else start, node.end_mark.index)]
    members = (
        [each for pair in node.value for each in pair] if isinstance(node, yaml.MappingNode) else node.value
    )
    return [span for member in members for span in _scalar_spans(text, member)]


def _content_end(text: str, node: Any) -> int:
    """The end mark of a block collection lies past the comments that follow it, so ask its last value."""
    while not isinstance(node, yaml.ScalarNode) and not node.flow_style:
        node = node.value[-1][1] if isinstance(node, yaml.MappingNode) else node.value[-1]
    return len(text[: node.end_mark.index].rstrip())


def _line_end(text: str, index: int) -> int:
    return text.index("\n", index) + 1


def rewrite(tree: WorkTree, file: str, before: str, after: str) -> None:
    """Replaces a file's text, and keeps any BOM. Raises Refusal unless the file still says `before`."""
    bom = "\ufeff" if tree.exists(file) and tree.read(file, 3) == BOM_UTF8 else ""
    atomic.write_text(tree.root / file, bom + after, was=(bom + before).encode())
