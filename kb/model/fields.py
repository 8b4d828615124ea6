"""Field types shared by cards, config and the parameters of methods.

The YAML reader hands over every scalar as text, so these types do all the converting.
"""

from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, GetPydanticSchema, StringConstraints

T = TypeVar("T")

BLANKS = ("", "~", "null")
"""An optional field that holds one of these is absent."""


class Model(BaseModel):
    """Immutable and closed: an unknown field is an error."""

    model_config = ConfigDict(
        extra="forbid",
        frozen=True,
        defer_build=True,
        allow_inf_nan=False,
        protected_namespaces=(),
    )


class FaultAt(ValueError):
    """For a validator that judges a whole mapping: the keys that lead from there to the fault."""

    def __init__(self, *path: str | int, cause: str) -> None:
        super().__init__(cause)
        self.path = path


def _as_list(value: Any) -> Any:
    if isinstance(value, str):
        return [value] if value else []
    return value


def _or_single(schema: Any, handler: Any) -> Any:
    array = handler(schema)
    return {"anyOf": [array, array["items"]]}


Many = Annotated[list[T], BeforeValidator(_as_list), GetPydanticSchema(get_pydantic_json_schema=_or_single)]
"""A list, which may be typed as a single value."""

Mapping = Annotated[dict[str, T], BeforeValidator(lambda value: {} if value == "" else value)]
"""A mapping, which may be left empty."""

Filled = Annotated[str, StringConstraints(min_length=1)]


def required(description: str, **options: Any) -> Any:
    """A field that must be present and not empty."""
    return Field(min_length=1, description=description, **options)


def text(description: str, **options: Any) -> Any:
    return Field(default="", description=description, **options)


def items(description: str) -> Any:
    return Field(default_factory=list, description=description)


def pairs(description: str) -> Any:
    return Field(default_factory=dict, description=description)
