"""The parameters of `estimate` and `compare`."""

from typing import Literal, Self

from pydantic import Field, model_validator

from kb.checks.builtin._shared import require_distinct
from kb.methods.general.claims import Claim, Question, Statistic, claim_limits, estimate_limits
from kb.model.fields import Filled, Many, Model, items, required, text

FAMILY = "general"


class Units(Model):
    """How rows become independent units."""

    unit: Many[Filled] = items("The columns that name an independent unit. With none, each row is one.")
    average_over: Many[Filled] = items("The columns over which a unit's rows are averaged, such as the seed.")
    statistic: Statistic = Field("mean", description="`iqm` is the mean of the middle half.")
    strata: Many[Filled] = items("The columns that name the tasks of a fixed suite, with units inside each.")
    per: Many[Filled] = items("Gives a result for each value of these columns. A claim is about all of them.")

    @property
    def keys(self) -> list[str]:
        """The columns that together tell one unit from all others."""
        return [*self.per, *self.strata, *self.unit]

    def _require_roles(self, *columns: str) -> None:
        if self.average_over and not self.unit:
            raise ValueError(
                "`average_over` needs `unit`: the column that names what is averaged, such as task"
            )
        names = [name.casefold() for name in (*self.keys, *self.average_over, *columns) if name]
        if repeated := [name for name in names if names.count(name) > 1]:
            raise ValueError(f"column `{repeated[0]}` is named twice. A column can have only one role")


class Estimating(Units):
    column: str = required("The column of results.")
    at_least: float | None = Field(None, description="The claim: the true value is at least this.")
    at_most: float | None = Field(None, description="The claim: the true value is at most this.")
    best: Literal["highest", "lowest", "none"] | None = Field(
        None,
        description="With `per`: which is best. The default is `highest`, or `lowest` with `at_most` alone.",
    )

    @property
    def direction(self) -> str:
        return self.best or ("lowest" if self.at_least is None and self.at_most is not None else "highest")

    def question(self, descriptive: bool) -> Question:
        limits = estimate_limits(self.at_least, self.at_most)
        return Question(limits=limits, statistic=self.statistic, descriptive=descriptive)

    @model_validator(mode="after")
    def _can_be_asked(self) -> Self:
        self._require_roles(self.column)
        self.question(descriptive=False)
        return self


class Comparing(Units):
    a: str = required("The system that the claim is about: a value of `by` or, without `by`, a column.")
    b: Many[Filled] = required("The baseline, or a list of them. The claim must hold against each.")
    by: str = text("The column that names the system.")
    column: str = text("With `by`: the column of results.")
    paired: bool = Field(True, description="Both systems ran on the same units.")
    claim: Claim | None = Field(None, description="What `a` is, compared with `b`.")
    margin: float | None = Field(
        None, ge=0, description="The largest difference that doesn't matter. `same` needs it."
    )

    def question(self, descriptive: bool) -> Question:
        return Question(
            limits=claim_limits(self.claim, self.margin),
            claim=self.claim,
            statistic=self.statistic,
            paired=self.paired,
            descriptive=descriptive,
        )

    @model_validator(mode="after")
    def _can_be_asked(self) -> Self:
        if self.by and not self.column:
            raise ValueError("with `by`, give `column`: the column of results")
        if self.column and not self.by:
            raise ValueError(
                "`column` needs `by`, the column that names the system. If `a` and `b` are columns, remove it"
            )
        if self.by and self.paired and not self.unit:
            raise ValueError(
                "kb doesn't pair rows by their position. Add `unit:` with the column that says which rows "
                "belong together, such as task or seed. For independent samples, add `paired: false`"
            )
        systems = [self.a, *self.b]
        if not self.by:
            require_distinct(*systems)
        elif repeated := [name for name in systems if systems.count(name) > 1]:
            raise ValueError(f"`{repeated[0]}` is named twice in `a` and `b`")
        self._require_roles(*([self.by, self.column] if self.by else systems))
        self.question(descriptive=False)
        return self
