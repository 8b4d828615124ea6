"""Which files a rename changes, and to what. A plan made halfway through a rename holds what is left."""

import os
import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from kb.app.renaming import edits
from kb.errors import KbError, Refusal
from kb.graph import Graph, Link, Node
from kb.model import ids
from kb.model.links import MENTIONS
from kb.store import yamlwrite
from kb.store.tree import PAGES_FOLDER, WorkTree


@dataclass
class Rename:
    ids: dict[str, str]
    """Old full ID to new: the one that was named, then the projected cards that it carries along."""
    texts: dict[str, tuple[str, str]] = field(default_factory=dict)
    """Path to the text before and after, in the order of writing."""
    moves: dict[str, str] = field(default_factory=dict)

    def of(self, node_id: str) -> str:
        """What an ID becomes."""
        card, slash, part = node_id.partition("/")
        return self.ids.get(node_id) or self.ids.get(card, card) + slash + part

    def target_of(self, graph: Graph, link: Link) -> str:
        """The full ID that a link is to point at."""
        own_part = f"{ids.owner(link.source)}/{link.typed}"
        return self.of(own_part if link.target not in graph.nodes and own_part in self.ids else link.target)

    def write(self, tree: WorkTree) -> None:
        """The renamed card comes first: from then on, its `formerly` explains every link still to change."""
        for file, (before, _) in self.texts.items():
            if _text(tree, file) != before:
                raise Refusal(f"{file} has changed meanwhile, so nothing was written. Run this again")
        for file, (before, after) in self.texts.items():
            yamlwrite.rewrite(tree, file, before, after)
        for file, target in self.moves.items():
            (tree.root / file).rename(tree.root / _free(tree, file, target))


def plan(tree: WorkTree, graph: Graph, old: str, new: str) -> Rename:
    """Raises KbError for a name that can't be used, and Refusal for one that is taken."""
    node, new = _named(graph, old, new)
    rename = Rename({old: new, **dict(_projected(graph, node, old, new))})
    renamed = [graph.nodes.get(before) or graph.nodes[after] for before, after in rename.ids.items()]
    found: dict[str, list[edits.Edit]] = defaultdict(list)
    for each, (before, after) in zip(renamed, rename.ids.items(), strict=True):
        _admit(graph, each, after)
        if each.id == before:
            found[each.owner] += edits.of_identity(each, ids.local(after))
        folder, name = posixpath.split(file := each.file.document.file)
        stem, extension = posixpath.splitext(name)
        if stem == before:
            rename.moves[file] = _free(tree, file, posixpath.join(folder, after + extension))
    for each in graph.nodes.values():
        found[each.owner] += _relinked(graph, rename, each)
    for card, changes in found.items():
        if changes:
            document = graph.cards[card].document
            rename.texts[document.file] = document.text, edits.applied(document.text, changes)
    for page in sorted(tree.walk(PAGES_FOLDER)):
        if page.endswith(".md") and tree.contains(page) and b"[[" in tree.read(page):
            text = _text(tree, page)
            if changes := list(edits.in_markdown(text, rename.of)):
                rename.texts[page] = text, edits.applied(text, changes)
    return rename


def _named(graph: Graph, old: str, new: str) -> tuple[Node, str]:
    """The node to rename, which may have its new ID already, and that ID in full."""
    if "/" in old and "/" not in new:
        new = f"{ids.owner(old)}/{new}"
    begun = old != new and graph.current(old) == new
    node = graph.node(new if begun else old)
    if not re.fullmatch(f"{node.kind}-{ids.SLUG}", ids.local(new)):
        raise KbError(
            f"{new} can't be its ID: write {node.kind}-slug, where the slug holds ASCII letters, digits, "
            "`.`, `_` and `-`. A rename keeps the kind"
        )
    if node.sibling(ids.local(new)) != new:
        raise KbError("a rename moves nothing into or out of a formalization")
    if old == new:
        raise KbError(f"{old} has that ID already")
    for origin in graph.targets(node.id, "from"):
        if not begun and ids.projected_id(origin) == old:
            raise Refusal(f"{old} takes its ID from {origin}. Rename that, or {ids.owner(origin)}")
    return node, new


def _projected(graph: Graph, node: Node, old: str, new: str) -> Iterator[tuple[str, str]]:
    """The cards whose IDs derive from the node's. One that lacks `from` goes along, and so stays a drift."""
    parts = [(f"{old}/{part.item.id}", f"{new}/{part.item.id}") for part in graph.parts.get(node.id, ())]
    for pair in [(old, new)] if node.is_part else parts:
        if ids.kind_of(pair[0]) in ids.PROJECTED_KIND:
            before, after = map(ids.projected_id, pair)
            if before in graph.cards or graph.former.get(before) == after:
                yield before, after
            elif after in graph.cards and not graph.targets(after, "from"):
                raise Refusal(f"{pair[1]} would be projected to {after}, which exists already")


def _admit(graph: Graph, node: Node, new: str) -> None:
    if len(ids.local(new)) > ids.MAX_LENGTH:
        raise KbError(f"{new} is longer than the {ids.MAX_LENGTH} characters that an ID may have")
    for name in (*graph.nodes, *graph.former):
        if name.casefold() == new.casefold() and (holder := graph.current(name)) != node.id:
            if name == holder:
                raise Refusal(f"{holder} exists already, in {graph.nodes[holder].file.document.file}")
            raise Refusal(f"{name} was renamed to {holder}, and an old ID is not used again")


def _free(tree: WorkTree, file: str, target: str) -> str:
    """Where letter case doesn't tell files apart, the target may be the file itself."""
    path = tree.root / target
    if os.path.lexists(path) and not os.path.samestat(path.lstat(), (tree.root / file).lstat()):
        raise Refusal(f"{target} exists already")
    return target


def _relinked(graph: Graph, rename: Rename, node: Node) -> Iterator[edits.Edit]:
    for link in node.links:
        target = rename.target_of(graph, link)
        typed = target if "/" in link.typed else ids.local(target)
        if typed == link.typed or target == link.target:
            continue
        change = edits.in_prose if link.name == MENTIONS else edits.in_field
        yield from change(node, link.path, link.typed, typed)
        # The one comment that changes is the one that `kb project` wrote.
        opening = "# Projected from "
        if link.name == "from" and node.file.document.text.startswith(f"{opening}{link.typed}. "):
            yield edits.Edit(len(opening), len(opening + link.typed), typed)


def _text(tree: WorkTree, file: str) -> str:
    try:
        return tree.read(file).decode("utf-8-sig")
    except UnicodeDecodeError:
        raise KbError(f"{file} is not UTF-8 text, so its links can't be updated. Save it as UTF-8") from None
