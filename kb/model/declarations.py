"""The `fields` and `kinds` of kb.yaml."""

import re
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import AfterValidator, Field, field_validator, model_validator

from kb.model.cards import Card, Item
from kb.model.fields import BLANKS, FaultAt, Filled, Many, Mapping, Model, items, pairs, text
from kb.model.findings import suggest
from kb.model.links import MENTIONS
from kb.model.meanings import fields_of
from kb.model.schema import BUILT_IN

Type = Literal["text", "prose", "number", "date", "url", "choice", "link"]
ANY_KIND = "any"
MOST_DECLARED = 100
"""Kinds, and fields of one kind."""

_TAKEN_KINDS = (*BUILT_IN.titles, "CARD", "KB", "ANY")
"""The last three name files in schemas/, and a link's target."""
_TAKEN_NAMES = {
    "status": "kb derives a status, and nobody types one. Call it `stage`, for example",
    "kind": "a card's kind is the start of its ID",
    MENTIONS: "that is the name of `[[ID]]` links",
}
_DERIVED = {"VER": ("outcome", "freeze", "timing"), "PRO": ("freeze",)}
"""States that kb shows beside the fields of these kinds. A typed one could pass for the derived one."""
_FREE_LINKS = ("source", "concepts")
"""No status looks for cards that state these, so a kind of the owner's may have links of these names."""

Line = Annotated[str, AfterValidator(lambda typed: " ".join(typed.split()))]


class _Declared(Model):
    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return {} if given in BLANKS else given
        options = fields_of(cls)
        return {key: value for key, value in given.items() if value not in BLANKS or key not in options}


class OwnField(_Declared):
    """A field of your own."""

    type: Type | None = Field(None, description="text, prose, number, date or url")
    choice: Many[Filled] = items("The values to choose from, in place of `type`")
    link: Many[Filled] = items("The kinds of card that it points at, or `any`, in place of `type`")
    rests_on: bool = Field(False, description="The card rests on the link's target, so its reviews cover it")
    is_list: bool = Field(False, alias="list", description="It holds several values")
    required: bool = Field(False, description="Each card of the kind must have it, unless it is a stub")
    label: Line = text("What the site calls it")
    description: Line = text("What to write in it. Templates and the editor show this")

    @property
    def form(self) -> Type:
        return self.type or ("link" if self.link else "choice")

    @model_validator(mode="before")
    @classmethod
    def _is_spelt_out(cls, given: Any) -> Any:
        if isinstance(given, str) and given in get_args(Type):
            raise ValueError(f"write `{{type: {given}}}`")
        if isinstance(given, dict) and (given.get("type") == "list" or isinstance(given.get("type"), list)):
            raise ValueError("for several values, give the type of one, as in `{type: text, list: true}`")
        return given

    @field_validator("choice", "link")
    @classmethod
    def _is_a_list(cls, values: list[str]) -> list[str]:
        if len(values) == 1 and len(meant := re.split(r"\s*[,，、|]\s*", values[0])) > 1:
            raise ValueError(f"write a list, with brackets and ASCII commas: [{', '.join(meant)}]")
        return values

    @model_validator(mode="after")
    def _has_one_type(self) -> Self:
        stated = {self.type, "link" if self.link else None, "choice" if self.choice else None} - {None}
        if len(stated) != 1 or (self.type in ("link", "choice") and not (self.link or self.choice)):
            raise ValueError("give one of `type: text`, `choice: [a, b]` and `link: CLM`")
        if self.rests_on and not self.link:
            raise ValueError("`rests_on` goes with `link`")
        return self


class OwnKind(_Declared):
    """A kind of card of your own."""

    title: Line = text("What one such card is called")
    description: Line = text("What such a card is for")
    fields: Mapping[OwnField] = pairs("Its fields, beside those that every card has")


class Declarations(Model):
    """What kb.yaml adds to the built-in schema."""

    # Each validator reads the fields above its own.
    kinds: Mapping[OwnKind] = pairs("Kinds of card of your own, by the start of their IDs")
    fields: Mapping[Mapping[OwnField]] = pairs("For a built-in kind, fields of your own")

    @field_validator("kinds")
    @classmethod
    def _new_kinds(cls, kinds: dict[str, OwnKind]) -> dict[str, OwnKind]:
        _few_enough(kinds)
        for kind, declared in kinds.items():
            if kind in BUILT_IN.titles:
                raise FaultAt(kind, cause=f"{kind} is built in. Add fields to it under `fields`")
            if not re.fullmatch("[A-Z]{2,8}", kind) or kind in _TAKEN_KINDS:
                cause = f"a kind is 2 to 8 capital letters, such as QST; {kind} can't be one"
                raise FaultAt(kind, cause=f"{cause}. Its `title` may be any text")
            _check_fields((kind, "fields"), declared.fields, Card, list(kinds))
        return kinds

    @field_validator("fields", mode="before")
    @classmethod
    def _under_their_kind(cls, fields: Any) -> Any:
        for name, given in fields.items() if isinstance(fields, dict) else ():
            if not name.isupper() and isinstance(given, dict) and isinstance(given.get("type"), str):
                raise FaultAt(name, cause=f"put it under its kind, as in `fields: {{PPR: {{{name}: …}}}}`")
        return fields

    @field_validator("fields")
    @classmethod
    def _new_fields(cls, fields: dict[str, dict[str, OwnField]], info: Any) -> dict[str, dict[str, OwnField]]:
        if "kinds" not in info.data:
            return fields
        for kind, declared in fields.items():
            if kind in info.data["kinds"]:
                raise FaultAt(
                    kind, cause=f"put the fields of {kind} under `kinds: {{{kind}: {{fields: …}}}}`"
                )
            if kind not in BUILT_IN.titles:
                hint = suggest(kind, BUILT_IN.titles, "declare it under `kinds`")
                raise FaultAt(kind, cause=f"{kind} is not a built-in kind: {hint}")
            for model in filter(None, (BUILT_IN.kinds.get(kind), BUILT_IN.parts.get(kind))):
                _check_fields((kind,), declared, model, list(info.data["kinds"]))
        return fields

    def declared(self, section: Literal["kinds", "fields"]) -> dict[str, Model]:
        """A section's fields as `KIND.name`, and its kinds as `KIND`."""
        kinds = self.kinds if section == "kinds" else {}
        by_kind = self.fields if section == "fields" else {kind: own.fields for kind, own in kinds.items()}
        fields = {f"{kind}.{name}": field for kind, own in by_kind.items() for name, field in own.items()}
        return {**{kind: own.model_copy(update={"fields": {}}) for kind, own in kinds.items()}, **fields}

    def under(self, base: "Declarations") -> dict[str, Any]:
        """`kinds` and `fields` for a branch. It may add to what `base` declares, and change none of it."""
        kinds = self.kinds | {
            kind: own.model_copy(update={"fields": _held(own.fields, self.kinds.get(kind, own).fields)})
            for kind, own in base.kinds.items()
        }
        fields = {kind: _held(own, self.fields.get(kind, {})) for kind, own in base.fields.items()}
        return {"kinds": kinds, "fields": self.fields | fields}


def _held(base: dict[str, OwnField], branch: dict[str, OwnField]) -> dict[str, OwnField]:
    def widened(field: OwnField, new: OwnField) -> OwnField:
        if field.form != new.form:
            return field
        choice, link = dict.fromkeys(field.choice + new.choice), dict.fromkeys(field.link + new.link)
        return field.model_copy(update={"choice": list(choice), "link": list(link)})

    return branch | {name: widened(field, branch.get(name, field)) for name, field in base.items()}


def _few_enough(declared: dict[str, Any]) -> None:
    if len(declared) > MOST_DECLARED:
        raise ValueError(f"declare at most {MOST_DECLARED} kinds, and {MOST_DECLARED} fields for each")


def _check_fields(
    at: tuple[str, ...], declared: dict[str, OwnField], model: type[Item], own_kinds: list[str]
) -> None:
    """`at` leads to `declared`, and starts with the kind."""
    _few_enough(declared)
    kind, targets = at[0], (*BUILT_IN.titles, *own_kinds, ANY_KIND)
    for name, field in declared.items():
        if cause := _against_name(kind, name, field, model):
            raise FaultAt(*at, name, cause=cause)
        for target in (target for target in field.link if target not in targets):
            hint = suggest(target, targets, f"use one of {', '.join(targets)}")
            cause = f"`{name}` of {kind} links to {target}, which is not a kind: {hint}"
            raise FaultAt(*at, name, "link", cause=cause)


def _against_name(kind: str, name: str, field: OwnField, model: type[Item]) -> str:
    if name in fields_of(model):
        return f"{kind} has `{name}` built in. Give your field another name"
    if name in _TAKEN_NAMES:
        return f"{kind} can't have `{name}`: {_TAKEN_NAMES[name]}"
    if name in _DERIVED.get(kind, ()):
        return f"kb derives the `{name}` of a {kind}. Give your field another name"
    if not re.fullmatch(r"[^\W\d_]\w{0,39}", name) or name != name.lower():
        return f"a field's name is a short word in lower case, such as due_date, not `{name}`"
    if field.link and name in BUILT_IN.links and not (name in _FREE_LINKS and model is Card):
        return f"`{name}` is a built-in link, whose meaning is fixed. Give yours another name"
    return ""
