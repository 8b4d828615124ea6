"""Finding cards by kind, state, tag or text. The site's card table filters on the same values."""

from collections.abc import Callable, Collection, Iterator
from typing import Any
from unicodedata import normalize

from kb.graph import Node
from kb.library import CardState, Library
from kb.model.meanings import Path


def matching(
    library: Library,
    *,
    kinds: Collection[str] = (),
    states: Collection[str] = (),
    tags: Collection[str] = (),
    text: str = "",
) -> list[CardState]:
    """The cards and parts that pass every filter given, in the order of IDs. With none, the cards alone."""
    words = folded(text).split()
    tests: list[tuple[Collection[str], Callable[[Node], bool]]] = [
        (kinds, lambda node: node.kind in kinds),
        (tags, lambda node: set(map(folded, tags)) <= set(map(folded, node.item.tags))),
        (words, lambda node: _holds(node, words)),
        (states, lambda node: not library.state(node.id).names.isdisjoint(states)),
    ]
    filters = [test for given, test in tests if given] or [lambda node: not node.is_part]
    nodes = (node for _, node in sorted(library.graph.nodes.items()))
    return [library.state(node.id) for node in nodes if all(test(node) for test in filters)]


def folded(text: str) -> str:
    """Letter case and the full-width forms of a Chinese keyboard make no difference."""
    return normalize("NFKC", text).casefold()


def texts_of(node: Node) -> Iterator[tuple[Path, str]]:
    """Each value that is filled in, as typed, with its path. A formalization has those of its parts too."""
    return _texts(node.item.model_dump(by_alias=True, exclude_defaults=True), ())


def _holds(node: Node, words: list[str]) -> bool:
    text = folded("\n".join([node.id, *(text for _, text in texts_of(node))]))
    return all(word in text for word in words)


def _texts(value: Any, at: Path) -> Iterator[tuple[Path, str]]:
    if isinstance(value, dict | list):
        for key, member in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _texts(member, (*at, key))
    else:
        yield at, str(value)
