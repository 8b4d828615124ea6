"""Faults of a single card that its model can't state."""

from collections.abc import Iterable, Iterator
from functools import cache

from kb.graph import Graph, Node
from kb.model.cards import Conflict, Formalization, Item
from kb.model.findings import Finding
from kb.model.meanings import Path, fields_of
from kb.store.cards import duplicate_id
from kb.store.gaps import OUTSIDE_ROOT
from kb.store.tree import Tree
from kb.store.validation import INVALID_VALUE
from kb.store.yamlslips import FULL_WIDTH, full_width


def duplicate_parts(graph: Graph) -> Iterator[Finding]:
    for node, formalization in graph.each(Formalization):
        seen: dict[str, tuple[tuple[str, int], Item]] = {}
        for path, part in formalization.parts():
            first_path, first = seen.setdefault(part.id.casefold(), (path, part))
            if first is not part and part.id:
                places = node.place(*first_path, "id"), node.place(*path, "id")
                yield duplicate_id(first.id, places[0], part.id, places[1], node.id)


def lists_typed_with_chinese_commas(graph: Graph) -> Iterator[Finding]:
    """`tags: [a，b]` is one tag to YAML. Quoting it says that one is meant."""
    for node in graph.nodes.values():
        if "，" not in node.file.document.text:
            continue
        for field in fields_of(type(node.item)).values():
            is_plain = field.is_list and field.meaning.form == "text" and not field.holds
            for path, value in field.values(node.item) if is_plain else ():
                if "，" in value and not _is_quoted(node.place(*path).excerpt, value):
                    yield FULL_WIDTH.at(node.place(*path, text="，"), *full_width("，"), node.owner)


def _is_quoted(line: str, value: str) -> bool:
    return f"'{value}'" in line or f'"{value}"' in line


def conflicts_with_themselves(graph: Graph) -> Iterator[Finding]:
    for node, conflict in graph.each(Conflict):
        if len(conflict.between) > 1 and len(set(conflict.between)) == 1:
            message = "`between` names one claim twice"
            yield INVALID_VALUE.at(node.place("between"), message, "name the other claim", node.id)


def paths_outside(tree: Tree, named: Iterable[tuple[Node, Path, str]]) -> Iterator[Finding]:
    inside = cache(tree.in_repository)
    for node, field, path in named:
        if not inside(path):
            hint = "copy the file into data/, and write its path from the root with forward slashes"
            limit = "the knowledge base" if tree.place == "." else "the git repository"
            message = f"{path} is not a path inside {limit}"
            yield OUTSIDE_ROOT.at(node.place(*field, text=path), message, hint, node.id)
