"""The `fields` and `kinds` of kb.yaml."""

import re
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, field_validator, model_validator

from kb.model.cards import Card, Item
from kb.model.fields import Filled, Many, Mapping, Model, items, pairs, text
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
_FREE_LINKS = ("source", "concepts")
"""No status looks for cards that state these, so a kind of the owner's may have links of these names."""

Line = Annotated[str, AfterValidator(lambda typed: " ".join(typed.split()))]


class OwnField(Model):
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

    @model_validator(mode="after")
    def _has_one_type(self) -> Self:
        stated = {self.type, "link" if self.link else None, "choice" if self.choice else None} - {None}
        if len(stated) != 1 or (self.type in ("link", "choice") and not (self.link or self.choice)):
            raise ValueError("give one of `type: text`, `choice: [a, b]` and `link: CLM`")
        if self.rests_on and not self.link:
            raise ValueError("`rests_on` goes with `link`")
        return self


class OwnKind(Model):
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
                raise ValueError(f"{kind} is built in. Add fields to it under `fields`")
            if not re.fullmatch("[A-Z]{2,8}", kind) or kind in _TAKEN_KINDS:
                raise ValueError(f"a kind is 2 to 8 capital letters, such as QST; {kind} can't be one")
            _check_fields(kind, declared.fields, Card, list(kinds))
        return kinds

    @field_validator("fields")
    @classmethod
    def _new_fields(cls, fields: dict[str, dict[str, OwnField]], info: Any) -> dict[str, dict[str, OwnField]]:
        if "kinds" not in info.data:
            return fields
        for kind, declared in fields.items():
            if kind in info.data["kinds"]:
                raise ValueError(f"put the fields of {kind} under `kinds: {{{kind}: {{fields: …}}}}`")
            if kind not in BUILT_IN.titles:
                hint = suggest(kind, BUILT_IN.titles, "declare it under `kinds`")
                raise ValueError(f"{kind} is not a built-in kind: {hint}")
            for model in filter(None, (BUILT_IN.kinds.get(kind), BUILT_IN.parts.get(kind))):
                _check_fields(kind, declared, model, list(info.data["kinds"]))
        return fields

    def declared(self, section: Literal["kinds", "fields"]) -> dict[str, OwnField | str]:
        """A section's fields as `KIND.name`, and its kinds as `KIND`."""
        kinds = self.kinds if section == "kinds" else {}
        by_kind = self.fields if section == "fields" else {kind: own.fields for kind, own in kinds.items()}
        fields = {f"{kind}.{name}": field for kind, own in by_kind.items() for name, field in own.items()}
        return {**{kind: kind for kind in kinds}, **fields}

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


def _check_fields(kind: str, declared: dict[str, OwnField], model: type[Item], own_kinds: list[str]) -> None:
    _few_enough(declared)
    targets = (*BUILT_IN.titles, *own_kinds, ANY_KIND)
    for name, field in declared.items():
        if name in fields_of(model):
            raise ValueError(f"{kind} has `{name}` built in. Give your field another name")
        if name in _TAKEN_NAMES:
            raise ValueError(f"{kind} can't have `{name}`: {_TAKEN_NAMES[name]}")
        if not re.fullmatch(r"[^\W\d_]\w{0,39}", name) or name != name.lower():
            raise ValueError(f"a field's name is a short word in lower case, such as due_date, not `{name}`")
        if field.link and name in BUILT_IN.links and not (name in _FREE_LINKS and model is Card):
            raise ValueError(f"`{name}` is a built-in link, whose meaning is fixed. Give yours another name")
        for target in (target for target in field.link if target not in targets):
            hint = suggest(target, targets, f"use one of {', '.join(targets)}")
            raise ValueError(f"`{name}` of {kind} links to {target}, which is not a kind: {hint}")
