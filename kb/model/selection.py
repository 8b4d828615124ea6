"""Which rows of which files a check reads."""

from collections.abc import Mapping as Pairs
from dataclasses import dataclass, field
from typing import Annotated, Any, NamedTuple, Self

from pydantic import BeforeValidator, Discriminator, Field, Tag, model_validator

from kb.model.fields import Filled, Many, Mapping, Model, items, required


class Filter(Model):
    """What the cells of one column must be. Each part that is given must hold."""

    min: float | None = Field(None, description="The least number to keep")
    max: float | None = Field(None, description="The greatest number to keep")
    excluded: Many[str] = Field(default_factory=list, alias="not", description="Values to leave out")
    like: Many[Filled] = items("Patterns of which one must match. `*` is any text, and `?` one character")
    empty: bool | None = Field(None, description="false leaves out empty cells, and true keeps only them")

    @model_validator(mode="after")
    def _says_something(self) -> Self:
        if self == Filter.model_construct():
            raise ValueError("give min, max, not, like or empty")
        if self.min is not None and self.max is not None and self.min > self.max:
            raise ValueError("min is above max")
        return self


class Last(Model):
    column: Filled = required("The column that orders the rows, such as the step")
    per: Many[Filled] = items("The columns that tell one group from another, such as the task and the seed")


def _shape(value: Any) -> str:
    """In brackets, so that no finding takes it for the name of a field."""
    return "[list]" if isinstance(value, list) else "[text]" if isinstance(value, str) else "[filter]"


Wanted = Annotated[
    Annotated[str, Tag("[text]")]
    | Annotated[list[str], Field(min_length=1), Tag("[list]")]
    | Annotated[Filter, Tag("[filter]")],
    Discriminator(_shape),
]
Where = Mapping[Wanted]


def _one_alone(value: Any) -> Any:
    """A list of one is the same as its member, and must have the same fingerprint."""
    return (value[0] if value else "") if isinstance(value, list) and len(value) < 2 else value


Data = Annotated[str | list[Filled], BeforeValidator(_one_alone)]


def entries_of(data: str | list[str]) -> list[str]:
    """The paths and patterns in a `data` field."""
    return [entry for entry in ([data] if isinstance(data, str) else data) if entry]


class DataFile(NamedTuple):
    path: str
    labels: Pairs[str, str] = {}
    """For each `{name}` of its pattern, the text that it matched. These become columns."""
    entry: int = 0
    """Which path or pattern of `data` it comes from, counted from 0."""


@dataclass(frozen=True, kw_only=True)
class Selection:
    """The steps apply in this order: `rows`, `sql`, `where`, `last`."""

    entries: tuple[str, ...] = ()
    """The paths and patterns, as they were written."""
    files: tuple[DataFile, ...] = ()
    """An entry that matches no file stands here as it was written."""
    rows: str = ""
    sql: str = ""
    where: Pairs[str, str | list[str] | Filter] = field(default_factory=dict)
    last: Last | None = None
    summaries: Pairs[str, str] = field(default_factory=dict)
    """Those of `Method.summaries`."""

    @classmethod
    def of_file(cls, path: str, where: Pairs[str, str | list[str] | Filter]) -> "Selection":
        return cls(entries=(path,), files=(DataFile(path),), where=where) if path else cls(where=where)

    @property
    def is_whole_file(self) -> bool:
        """Whether it takes at most one file, as it lies."""
        changes_rows = self.rows or self.sql or self.where or self.last
        return not changes_rows and len(self.files) < 2 and not any(file.labels for file in self.files)
