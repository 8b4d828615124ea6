"""The models for what kb.yaml declares. They are made of the same meanings as the built-in ones."""

import datetime
import json
import re
from functools import lru_cache
from typing import Annotated, Any, Literal

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    PlainSerializer,
    WrapValidator,
    create_model,
    model_validator,
)

from kb.model.cards import Card, id_field
from kb.model.declarations import ANY_KIND, Declarations, OwnField, Type
from kb.model.fields import BLANKS, Filled, Many, items
from kb.model.links import LinkType, Role
from kb.model.meanings import Form, Meaning, Words, back_label, fields_of
from kb.model.schema import BUILT_IN, PART_KINDS, Schema
from kb.model.vocabulary import PARTS


def schema_of(declarations: Declarations) -> Schema:
    """Equal declarations give the same object, and so the same models."""
    if not (declarations.kinds or declarations.fields):
        return BUILT_IN
    return _schema(declarations.model_dump_json(include={"kinds", "fields"}, by_alias=True))


def _date(typed: str) -> str:
    if not re.fullmatch(r"\d{4}-\d\d-\d\d", typed, re.ASCII):
        raise ValueError("write a date as 2026-01-31")
    datetime.date.fromisoformat(typed)
    return typed


def _web_address(typed: str) -> str:
    if not re.fullmatch(r"https?://[^\s/]\S*", typed, re.IGNORECASE):
        raise ValueError("write a whole address, such as https://example.org/page, with no spaces")
    return typed


def _only_member(value: Any) -> Any:
    """Most built-in links are lists, so authors put brackets around one ID too."""
    if isinstance(value, list) and len(value) != 1:
        raise ValueError("give one ID. For several, declare the field with `list: true` in kb.yaml")
    return value[0] if isinstance(value, list) else value


def _number(value: Any, handler: Any) -> int | float:
    """A whole number stays whole, so that 2025 isn't shown as 2025.0."""
    number: float = handler(value)
    return int(value) if re.fullmatch(r"[-+]?\d{1,30}", str(value), re.ASCII) else number


_VALUES: dict[Type, Any] = {
    "text": Filled,
    "prose": Filled,
    "link": Filled,
    "number": Annotated[float, WrapValidator(_number), PlainSerializer(lambda number: number)],
    "date": Annotated[str, AfterValidator(_date)],
    "url": Annotated[str, AfterValidator(_web_address)],
}


def _field(name: str, declared: OwnField, *, is_main: bool, is_strict: bool) -> tuple[Any, Any]:
    value = _VALUES.get(declared.form) or Literal[tuple(declared.choice)]
    label = declared.label or name.replace("_", " ").capitalize()
    form: Form = "text" if declared.form == "choice" else declared.form
    link = None
    if declared.link:
        targets = () if ANY_KIND in declared.link else tuple(declared.link)
        link = LinkType(Role.RESTS if declared.rests_on else Role.REFERS, targets)
    back = back_label(label) if link else None
    is_wanted = declared.required and not is_strict
    meaning = Meaning(form, Words(label, label), link, back, is_main, is_own=True, is_wanted=is_wanted)
    options: dict[str, Any] = {"alias": name, "description": declared.description or _description(declared)}
    if not (declared.required and is_strict):
        options["default_factory"] = list if declared.is_list else str
    elif declared.is_list:
        options["min_length"] = 1
    if declared.is_list:
        return Annotated[Many[value], meaning], Field(**options)  # type: ignore[valid-type]
    single = [BeforeValidator(_only_member)] if link else []
    return Annotated[value, *single, meaning], Field(**options)


def _description(field: OwnField) -> str:
    one = {
        "prose": "Markdown",
        "number": "A number",
        "date": "A date, such as 2026-01-31",
        "url": "A web address",
        "choice": f"One of {', '.join(field.choice)}",
        "link": f"The ID of {'any' if ANY_KIND in field.link else 'a ' + ' or '.join(field.link)} card",
    }.get(field.form, "Text")
    return f"{one}, or a list of these" if field.is_list else one


def _fields(declared: dict[str, OwnField], *, of_own_kind: bool) -> dict[str, Any]:
    """The attributes have a prefix, so that no code can take an owner's `statement` for the built-in one.

    kb itself writes cards of the built-in kinds, so these must be readable without the owner's fields.
    """
    texts = (name for name, field in declared.items() if field.form == "prose" and not field.is_list)
    main = next(texts, None) if of_own_kind else None
    return {
        f"own_{name}": _field(name, field, is_main=name == main, is_strict=of_own_kind)
        for name, field in declared.items()
    }


def _extended(model: Any, fields: dict[str, Any]) -> Any:
    if not fields:
        return model
    # The reader drops the blank fields of a card, and leaves its parts as typed.
    dropping: Any = classmethod(_without_own_blanks)
    blanks: Any = {} if issubclass(model, Card) else {"_blanks": model_validator(mode="before")(dropping)}
    return create_model(
        model.__name__, __base__=model, __doc__=model.__doc__, __validators__=blanks, **fields
    )


def _without_own_blanks(model: Any, /, given: Any) -> Any:
    if not isinstance(given, dict):
        return given
    own = {name for name, field in fields_of(model).items() if field.meaning.is_own}
    return {name: value for name, value in given.items() if name not in own or value not in BLANKS}


def _blank_check(declarations: str) -> Card:
    return object.__new__(_schema(declarations).kinds["VER"])


@lru_cache(maxsize=8)
def _schema(declarations: str) -> Schema:
    # Not `model_validate_json`, where pydantic 2.13.0 hides the earlier fields from a validator.
    own = Declarations.model_validate(json.loads(declarations))
    added = {kind: _fields(own.fields.get(kind, {}), of_own_kind=False) for kind in BUILT_IN.titles}
    sections = {}
    for section, kind in PART_KINDS.items():
        if added[kind]:
            parts: Any = list[_extended(BUILT_IN.parts[kind], added[kind])]  # type: ignore[misc]
            description = fields_of(BUILT_IN.kinds["FRM"])[section].description
            sections[section] = (Annotated[parts, PARTS], items(description))
    added["FRM"] |= sections
    kinds = {kind: _extended(model, added[kind]) for kind, model in BUILT_IN.kinds.items()}
    if added["VER"]:
        # A check is sent to the process that runs it, where pickle would look for its model by name.
        kinds["VER"].__reduce__ = lambda check: (_blank_check, (declarations,), check.__getstate__())
    titles = {}
    for kind, declared in own.kinds.items():
        title = declared.title or kind
        fields = {"id": (str, id_field(kind)), **_fields(declared.fields, of_own_kind=True)}
        about = f"{(declared.description or title).rstrip('.')}."
        kinds[kind] = create_model(kind, __base__=Card, __doc__=about, **fields)
        titles[kind] = Words(title, title)
    return Schema(kinds, {**BUILT_IN.titles, **titles}, {**BUILT_IN.plurals, **titles})
