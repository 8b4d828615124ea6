"""What a field is, beyond the values that it takes: prose, a link, an address, and what readers call it.

A model states this in the field's annotation. All other code asks `fields_of`, and never goes by a name.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal, NamedTuple, get_args, get_origin

from kb.model.fields import Model
from kb.model.links import LinkType

Path = tuple[str | int, ...]

Form = Literal["text", "prose", "quote", "url", "number", "date", "link", "pairs", "parts", "set-up"]
"""`parts` are inline parts, with IDs of their own. `set-up` is what a check runs."""


class Words(NamedTuple):
    en: str
    zh: str


def back_label(label: str) -> Words:
    """An owner's link, as its target reads it."""
    return Words(f"Named as “{label}” by", f"以此为“{label}”")


@dataclass(frozen=True)
class Meaning:
    form: Form = "text"
    label: Words | None = None
    link: LinkType | None = None
    back: Words | None = None
    """The label of a link, as its target reads it."""
    is_main: bool = False
    """It is the text that says what the card says."""
    resolver: str = ""
    """For an identifier such as a DOI: what makes a web address of it."""
    is_own: bool = False
    """kb.yaml declares it."""
    is_wanted: bool = False
    """Lint requires it, though a card can be read without it."""


class FieldInfo(NamedTuple):
    name: str
    """As in YAML."""
    attribute: str
    meaning: Meaning
    description: str
    is_required: bool
    is_list: bool
    holds: type[Model] | None
    """The model of its value, or of each member. None in a set-up, which holds no prose or links."""

    def values(self, model: Model) -> list[tuple[Path, Any]]:
        """Its value, or each member of its list, with the path. Nothing if it is empty."""
        value = getattr(model, self.attribute)
        if self.is_list:
            return [((self.name, index), member) for index, member in enumerate(value)]
        return [] if value is None or value == "" else [((self.name,), value)]


@cache
def fields_of(model: type[Model]) -> Mapping[str, FieldInfo]:
    """By their names in YAML, in the model's order."""
    found = {}
    for attribute, field in model.model_fields.items():
        meaning = next((each for each in field.metadata if isinstance(each, Meaning)), Meaning())
        shapes = () if meaning.form == "set-up" else (field.annotation, *get_args(field.annotation))
        found[field.alias or attribute] = FieldInfo(
            name=field.alias or attribute,
            attribute=attribute,
            meaning=meaning,
            description=field.description or "",
            is_required=field.is_required() or meaning.is_wanted,
            is_list=get_origin(field.annotation) is list,
            holds=next((s for s in shapes if isinstance(s, type) and issubclass(s, Model)), None),
        )
    return found


@cache
def link_fields(model: type[Model]) -> tuple[tuple[FieldInfo, LinkType], ...]:
    return tuple((field, field.meaning.link) for field in fields_of(model).values() if field.meaning.link)


@cache
def _prose_holders(model: type[Model]) -> tuple[FieldInfo, ...]:
    fields = fields_of(model).values()
    return tuple(f for f in fields if f.meaning.form == "prose" or (f.holds and f.meaning.form == "text"))


def prose_of(model: Model, at: Path = ()) -> Iterator[tuple[Path, str]]:
    """Each prose text of a card or part, with its path. A formalization's parts are left to themselves."""
    given = model.model_fields_set
    for field in _prose_holders(type(model)):
        for path, value in field.values(model) if field.attribute in given else ():
            if field.holds:
                yield from prose_of(value, (*at, *path))
            else:
                yield (*at, *path), value


def main_text(model: Model) -> str:
    """Its statement, definition or the like. Empty for a kind that has none."""
    fields = fields_of(type(model)).values()
    return next((getattr(model, field.attribute) for field in fields if field.meaning.is_main), "")
