"""What may be typed at a cursor: fields and values from the models, and IDs from the cards."""

import re
from collections.abc import Iterator
from types import UnionType
from typing import Annotated, Any, Literal, NamedTuple, Union, get_args, get_origin

from pydantic import BaseModel

from kb.checks.catalogue import find_method, method_names
from kb.lsp.cursor import Cursor
from kb.lsp.editor_cards import EditorCards
from kb.model import ids
from kb.model.cards import Card
from kb.model.citations import citable
from kb.model.config import Config
from kb.model.fields import Model
from kb.model.meanings import link_fields
from kb.model.records import Run
from kb.model.schema import PART_KINDS
from kb.store.tree import CONFIG_FILE


class Offer(NamedTuple):
    sort: Literal["field", "value", "id"]
    name: str
    detail: str = ""


def offers(cards: EditorCards, file: str, cursor: Cursor) -> Iterator[Offer]:
    """The likeliest first."""
    text, path, loaded = cards.buffers[file], cursor.path, cards.readings[file].card
    card_id = loaded.card.id if loaded else file.rpartition("/")[2]
    kind = "" if file == CONFIG_FILE else ids.kind_of(card_id)
    if cursor.cited_check:
        yield from _values(cards, cursor.cited_check, cursor.word)
        return
    if cursor.in_mention:
        yield from _ids(cards, card_id, text, (), cursor.word)
        return
    method = find_method(_stated(text, "method")) if kind == "VER" else None
    model: Any = Config if file == CONFIG_FILE else cards.schema.kinds.get(kind, Card)
    if method and "params" in path[:2]:
        shapes = _shapes_at(method.params, path[path.index("params") + 1 :])
    else:
        shapes = _shapes_at(model, path)
        holders = (
            each
            for each in _shapes_at(model, path[:-1])
            if isinstance(each, type) and issubclass(each, Model)
        )
        links = {field.name: link for holder in holders for field, link in link_fields(holder)}
        if path and path[-1] in links and not cursor.in_key:
            kinds = links[path[-1]].allowed_from(PART_KINDS.get(path[0], kind) if path[1:] else kind)
            yield from _ids(cards, card_id, text, kinds, cursor.word)
            return
    # The first key of a mapping reads as a value until its colon is typed.
    if cursor.in_key or cursor.starts_line:
        fields = {name: about for shape in shapes for name, (_, about) in _fields(shape).items()}
        if method and path == ("expect",):
            fields = {name: about for name, about in method.values.items() if "*" not in name}
        yield from (Offer("field", name, about) for name, about in fields.items() if name not in cursor.given)
    if cursor.in_key:
        return
    if kind == "VER" and path == ("method",):
        methods = filter(None, map(find_method, method_names()))
        yield from (Offer("value", each.name, each.summary) for each in methods)
    elif model is Config and (path[::2] == ("gates", "kind") or path[-1:] == ("link",)):
        yield from (Offer("value", name, each.__doc__ or "") for name, each in cards.schema.kinds.items())
    for shape in shapes:
        if shape is bool:
            yield from (Offer("value", value) for value in ("true", "false"))
        elif get_origin(shape) is Literal:
            yield from (Offer("value", str(value)) for value in get_args(shape))


def _values(cards: EditorCards, check: str, word: str) -> Iterator[Offer]:
    """Those of its latest result or, before it has one, those that its method returns."""
    node = cards.node(check)
    method = find_method(getattr(node.item, "method", "")) if node else None
    meanings = {name: about for name, about in (method.values if method else {}).items() if "*" not in name}
    runs = [entry.record for entry in cards.records.ledger([check]).of(Run, check) if entry.record.values]
    names = [name for name, _ in citable(runs[-1])] if runs else list(meanings)
    yield from (
        Offer("id", name, meanings.get(name, "")) for name in names if word.casefold() in name.casefold()
    )


def _stated(text: str, field: str) -> str:
    """Read from the text, which may not parse."""
    found = re.search(rf"^\ufeff?{field}: *['\"]?({ids.SLUG})", text, re.MULTILINE)
    return found[1] if found else ""


def _ids(cards: EditorCards, card_id: str, text: str, kinds: tuple[str, ...], word: str) -> Iterator[Offer]:
    """Those whose ID or title holds the word. A formalization's own parts come first, in their short form."""
    word = word.casefold()
    for part in dict.fromkeys(re.findall(rf"[-{{, ] *id: *['\"]?((?:AX|TH|OB|AR)-{ids.SLUG})", text)):
        if (not kinds or ids.kind_of(part) in kinds) and word in part.casefold():
            own = cards.node(f"{card_id}/{part}")
            yield Offer("id", part, own.item.title if own else "")
    for node in cards.nodes():
        allowed = (not kinds or node.kind in kinds) and node.owner != card_id
        if allowed and word in f"{node.id} {node.item.title}".casefold():
            yield Offer("id", node.id, node.item.title)


def _fields(shape: Any) -> dict[str, tuple[Any, str]]:
    """The type and the description of each field of a model."""
    fields = shape.model_fields if isinstance(shape, type) and issubclass(shape, BaseModel) else {}
    return {
        field.alias or name: (field.annotation, field.description or "") for name, field in fields.items()
    }


def _shapes_at(annotation: Any, path: tuple[str, ...]) -> list[Any]:
    """The types that a value at this path may have. A list stands for its members."""
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin in (Union, UnionType):
        return [shape for member in arguments for shape in _shapes_at(member, path)]
    if origin in (Annotated, list):
        return _shapes_at(arguments[0], path)
    if not path:
        return [annotation]
    if origin is dict:
        return _shapes_at(arguments[1], path[1:])
    field = _fields(annotation).get(path[0])
    return _shapes_at(field[0], path[1:]) if field else []
