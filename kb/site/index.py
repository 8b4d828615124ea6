"""The data behind search, the card table and the graph. It is a script, as file:// allows no fetch."""

import json
import re
from collections.abc import Callable, Sequence
from typing import Any

from markupsafe import escape

from kb.graph import Node
from kb.model import ids
from kb.model.cards import Concept, Formalization
from kb.model.meanings import prose_of
from kb.site.data.site import Site
from kb.site.own import OwnPage

_CHINESE = "\u2e80-\u9fff\uff00-\uffef"
# YAML folds a line break into a space, even inside a Chinese word.
_FOLD = re.compile(f"(?<=[{_CHINESE}]) (?=[{_CHINESE}])")
_PLAIN_FIELDS = ("creators", "arxiv", "doi", "quote", "locator", "method")
_SHOWN = ("kind.", "state.", "link.", "back.", "ui.")


def _nodes(site: Site) -> list[Node]:
    return [site.graph.nodes[node_id] for node_id in sorted(site.graph.nodes, key=ids.order)]


def _cards(site: Site, _: Sequence[OwnPage]) -> dict[str, Any]:
    graph, nodes = site.graph, _nodes(site)
    number = {node.id: index for index, node in enumerate(nodes)}
    links = dict.fromkeys(
        (number[link.source], link.name, number[link.target])
        for node in nodes
        for link in graph.outgoing(node.id)
    )
    links |= {(number[node.id], "part", number[node.owner]): None for node in nodes if node.is_part}
    return {"cards": [_card(site, node) for node in nodes], "links": list(links)}


def _texts(site: Site, own_pages: Sequence[OwnPage]) -> dict[str, Any]:
    return {"cards": list(map(_searchable, _nodes(site))), "pages": list(map(_own_page, own_pages))}


def _words(site: Site, _: Sequence[OwnPage]) -> dict[str, Any]:
    return {key: word for key, word in site.words.items() if key.startswith(_SHOWN)}


SCRIPTS: dict[str, Callable[[Site, Sequence[OwnPage]], Any]] = {
    "cards": _cards,
    "texts": _texts,
    "words": _words,
}
"""Each is made apart, as the preview makes only what a browser asks for."""


def script(name: str, site: Site, own_pages: Sequence[OwnPage]) -> str:
    data = json.dumps(SCRIPTS[name](site, own_pages), ensure_ascii=False, separators=(",", ":"))
    return f"(window.kbData ??= {{}}).{name} = {data};\n"


def _card(site: Site, node: Node) -> dict[str, Any]:
    ref = site.ref(node.id)
    html = ref.heading
    return {
        "id": node.id,
        "kind": node.kind,
        "url": ref.address,
        "html": html,
        **({"title": html.striptags()} if "<" in html or "&" in html else {}),
        "states": ref.marks,
        "caveats": [site.words[key] for key in ref.caveats],
        "tags": list(dict.fromkeys([*node.item.tags, *node.file.card.tags])),
    }


def _searchable(node: Node) -> dict[str, Any]:
    item = node.item
    names = [item.title, *(item.aliases if isinstance(item, Concept) else ())]
    definitions = item.definitions if isinstance(item, Formalization) else []
    terms = [definition.term for definition in definitions]
    # The order of the fields that were set differs from one process to the next.
    order = {name: index for index, name in enumerate(type(item).model_fields)} | {"notes": 99}
    found = sorted(prose_of(item), key=lambda pair: (order[str(pair[0][0])], str(pair[0])))
    texts = [text for path, text in found if path != ("title",)]
    for value in (getattr(item, name, "") for name in _PLAIN_FIELDS):
        texts += [value] if isinstance(value, str) else value
    texts += [text for definition in definitions for text in (definition.quote, definition.locator) if text]
    return {"names": [_flat(name) for name in names], "terms": terms, "text": _flat(" ".join(texts))}


def _own_page(page: OwnPage) -> dict[str, Any]:
    names, text = [_flat(page.title)], _flat(page.text)
    return {"url": page.address, "html": escape(page.title), "names": names, "terms": [], "text": text}


def _flat(markdown: str) -> str:
    return _FOLD.sub("", " ".join(re.sub(r"\*\*|\[\[|\]\]|`", "", markdown).split()))
