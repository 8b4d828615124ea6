"""Variants of the card models in which nothing is required.

Stubs are read with these. So is the valid remainder of a faulty card, so that its other faults are found in
the same pass and links to it don't dangle.
"""

from functools import cache
from typing import Annotated, Any, TypeVar, get_args, get_origin

from pydantic import Field, create_model

from kb.model.fields import Model

M = TypeVar("M", bound=Model)


@cache
def partial(model: type[M], *, parts_too: bool = False) -> type[M]:
    """A subclass of `model` whose required fields, other than the ID and the title, default to empty."""
    loosened: dict[str, Any] = {}
    for name, field in model.model_fields.items():
        is_list = get_origin(field.annotation) is list
        member = get_args(field.annotation)[0] if is_list else None
        if parts_too and isinstance(member, type) and issubclass(member, Model):
            members: Any = list[partial(member, parts_too=True)]  # type: ignore[misc]
            loosened[name] = (Annotated[members, *field.metadata] if field.metadata else members, [])
        elif field.is_required() and (parts_too or name not in ("id", "title")):
            loosened[name] = (
                field.rebuild_annotation(),
                Field(default_factory=list if is_list else str, alias=field.alias),
            )
    return create_model(model.__name__, __base__=model, **loosened)
