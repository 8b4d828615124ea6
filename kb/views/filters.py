"""Finding cards by kind, state, tag or text."""

from collections.abc import Callable, Collection, Iterator
from typing import Any
from unicodedata import normalize

from kb.graph import Node
from kb.library import CardState, Library


def matching(
    library: Library,
    *,
    kinds: Collection[str] = (),
    states: Collection[str] = (),
    tags: Collection[str] = (),
    text: str = "",
) -> list[CardState]:
    """The cards and parts that pass every filter given, in the order of IDs. With none, the cards alone."""
    words = _folded(text).split()
    tests: list[tuple[Collection[str], Callable[[Node], bool]]] = [
        (kinds, lambda node: node.kind in kinds),
        (tags, lambda node: set(map(_folded, tags)) <= set(map(_folded, node.item.tags))),
        (words, lambda node: _holds(node, words)),
        (states, lambda node: not library.state(node.id).names.isdisjoint(states)),
    ]
    filters = [test for given, test in tests if given] or [lambda node: not node.is_part]
    nodes = (node for _, node in sorted(library.graph.nodes.items()))
    return [library.state(node.id) for node in nodes if all(test(node) for test in filters)]


def _folded(text: str) -> str:
    """Letter case and the full-width forms of a Chinese keyboard make no difference."""
    return normalize("NFKC", text).casefold()


def _holds(node: Node, words: list[str]) -> bool:
    text = _folded("\n".join([node.id, *_texts(node.item.model_dump(exclude_defaults=True))]))
    return all(word in text for word in words)


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, dict | list):
        for member in value.values() if isinstance(value, dict) else value:
            yield from _texts(member)
    else:
        yield str(value)
