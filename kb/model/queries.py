"""The `queries` of kb.yaml."""

import re
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from kb.model.declarations import Line
from kb.model.fields import FaultAt, Mapping, Model, required, text

QUERY_NAME = re.compile(r"[^\W\d_][\w-]{0,63}")
MOST_QUERIES = 100


class NamedQuery(Model):
    """A query that `kb query NAME` runs."""

    sql: str = required("One SELECT. For a house rule, each row is a finding at the card in its column `id`")
    description: Line = text("What it asks, or what the rule asks for")
    level: Literal["error", "warning"] | None = Field(None, description="Makes it a house rule of lint")
    message: Line = text("What each finding says. `{column}` stands for the row's value")
    hint: Line = text("How to mend it. `{column}` stands for the row's value")

    @model_validator(mode="after")
    def _is_applied_if_it_looks_like_a_rule(self) -> Self:
        if (self.message or self.hint) and not self.level:
            raise ValueError("a house rule needs `level: error` or `level: warning`")
        return self


def _well_named(queries: dict[str, NamedQuery]) -> dict[str, NamedQuery]:
    if len(queries) > MOST_QUERIES:
        raise ValueError(f"name at most {MOST_QUERIES} queries")
    for name in queries:
        if not QUERY_NAME.fullmatch(name):
            raise FaultAt(name, cause=f"a query's name is a short word such as no-venue, not `{name}`")
    return queries


Queries = Annotated[Mapping[NamedQuery], AfterValidator(_well_named)]


def house_rules(queries: dict[str, NamedQuery]) -> dict[str, NamedQuery]:
    return {name: query for name, query in queries.items() if query.level}
