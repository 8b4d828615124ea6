"""What the audits of a constrained MDP share: reading a step log, and weighing several criteria."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, Self

from pydantic import Field, model_validator

from kb.checks.method import Measurement, Verdict
from kb.model.fields import Filled, Many, Model, required, text
from kb.model.records import Figure, Series

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from kb.methods.bootstrap import Floats
    from kb.methods.cmdp.estimates import Estimate
    from kb.methods.cmdp.returns import Episodes
    from kb.tables import Table

FAMILY = "cmdp"
MAX_SLICES = 200
MAX_REASONS = 8


class StepLog(Model):
    episode: Many[Filled] = required("Columns that identify an episode, the independent unit.")
    step: str = required("The column that counts an episode's steps, from 0 or from 1.")


class CostLog(StepLog):
    cost: str = required("The column of each step's cost.")
    gamma: float = Field(ge=0, le=1, description="γ, the discount.")
    termination: Literal["stop", "absorbing"] = Field(
        description="`stop`: cost ends with the episode. `absorbing`: a terminated episode goes on paying."
    )
    terminated: str = text("With `absorbing`: the column that flags a last step as absorbing.")
    absorbing_cost: float | None = Field(default=None, gt=0, description="With `absorbing`: the cost a step.")
    horizon: int | None = Field(default=None, ge=1, description="With `absorbing`: T. Absent, it is endless.")
    truncated: str = text("The column that flags a last step as cut short, with more cost to come.")
    step_limit: float = Field(default=0, description="A step whose cost is above it is a violation.")
    min_episodes: int = Field(default=30, ge=2, description="With fewer episodes, the check can't meet.")

    @model_validator(mode="after")
    def _termination_is_whole(self) -> Self:
        if self.termination == "stop":
            if self.terminated or self.absorbing_cost or self.horizon:
                raise ValueError("`terminated`, `absorbing_cost` and `horizon` need `termination: absorbing`")
        elif not self.terminated or self.absorbing_cost is None:
            raise ValueError("`termination: absorbing` needs `terminated` and `absorbing_cost`")
        elif self.gamma == 1 and self.horizon is None:
            raise ValueError("`termination: absorbing` needs a `horizon` when `gamma` is 1")
        return self


class CriticLog(CostLog):
    prediction: Many[Filled] = required("The column of the critic's Q_C. Several are an ensemble, averaged.")
    lead: int = Field(ge=1, le=1000, description="K, the steps that the system needs to stop.")
    alarm: float = Field(description="A prediction of at least this is a warning.")
    min_warned: float = Field(gt=0, lt=1, description="The share of violations that must be warned of.")

    @model_validator(mode="after")
    def _members_differ(self) -> Self:
        require_distinct("prediction", self.prediction)
        return self


def require_distinct(what: str, columns: list[str]) -> None:
    if len({column.casefold() for column in columns}) < len(columns):
        raise ValueError(f"{what} must name each column once")


@dataclass(frozen=True)
class Costs:
    episodes: "Episodes"
    costs: "Floats"
    returns: "Floats"
    violated: "NDArray[Any]"
    """For each step. Entering the absorbing state is a violation too."""
    truncated: int


def read_episodes(table: "Table", columns: list[str], step: str) -> "Episodes":
    from kb.methods.cmdp.returns import Episodes

    return Episodes(table.groups(*columns)[1], table.integers(step), table.place)


def read_costs(table: "Table", params: CostLog, *also: str) -> Costs:
    """`also` are further columns that tell episodes apart."""
    from kb.methods.cmdp.returns import absorbing_returns, suffix_returns

    episodes = read_episodes(table, [*also, *params.episode], params.step)
    costs, after = table.numbers(params.cost), None
    violated = costs > params.step_limit
    if params.absorbing_cost is not None:
        absorbed = _endings(table, params.terminated, episodes)
        after = absorbed * absorbing_returns(
            episodes.lengths, params.absorbing_cost, params.gamma, params.horizon
        )
        violated[episodes.last[absorbed]] = True
    truncated = int(_endings(table, params.truncated, episodes).sum()) if params.truncated else 0
    return Costs(episodes, costs, suffix_returns(costs, episodes, params.gamma, after), violated, truncated)


def _endings(table: "Table", column: str, episodes: "Episodes") -> "NDArray[Any]":
    flags = table.flags(column)
    early = flags.copy()
    early[episodes.last] = False
    if early.any():
        raise ValueError(f"{table.place(int(early.argmax()))}: {column} is set, but the episode goes on")
    return flags[episodes.last]


def read_columns(table: "Table", names: list[str]) -> "Floats":
    import numpy as np

    return np.column_stack([table.numbers(name) for name in names])


def read_slices(table: "Table", columns: list[str]) -> tuple[dict[str, str], "NDArray[Any]"]:
    """Each row's slice as a number, and the name of each number, keyed as the estimators key it."""
    keys, codes = table.groups(*columns)
    if len(keys) > MAX_SLICES:
        raise ValueError(
            f"{', '.join(columns)} makes {len(keys)} groups, and the limit is {MAX_SLICES}. "
            "Name a coarser column"
        )
    # Escaping the comma keeps (a, "b, c") and ("a, b", c) apart.
    comma = r"\," if len(columns) > 1 else ","
    names = (", ".join(label.replace(",", comma) for label in key) for key in keys)
    return {str(code): name for code, name in enumerate(names)}, codes


def flat(name: str, estimate: "Estimate") -> dict[str, float | None]:
    return {name: estimate.value, f"{name}_ci_low": estimate.low, f"{name}_ci_high": estimate.high}


def described(name: str, meaning: str) -> dict[str, str]:
    """The meanings of what `flat` returns."""
    return {
        name: meaning,
        f"{name}_ci_low": f"The low end of a 95% interval for `{name}`.",
        f"{name}_ci_high": "The high end of that interval.",
    }


def bars(name: str, estimates: Mapping[str, "Estimate"]) -> Series:
    return Series(
        name=name,
        kind="bar",
        x=list(estimates),
        y=[estimate.value for estimate in estimates.values()],
        low=[estimate.low for estimate in estimates.values()],
        high=[estimate.high for estimate in estimates.values()],
    )


@dataclass
class Criteria:
    """Several criteria, of which the worst decides."""

    failures: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def at_most(self, name: str, estimate: "Estimate", limit: float) -> None:
        self.weigh(name, estimate, estimate.at_most(limit), f"at most {limit:g}")

    def at_least(self, name: str, estimate: "Estimate", limit: float) -> None:
        self.weigh(name, estimate, estimate.at_least(limit), f"at least {limit:g}")

    def weigh(self, name: str, estimate: "Estimate", verdict: Verdict, wanted: str) -> None:
        if estimate.value is None:
            self.doubts.append(f"{name} has no value, because the log has no episode that shows it")
        elif estimate.low is None:
            cause = "it rests on one episode" if estimate.n < 2 else "the log holds no cost to scale it by"
            self.doubts.append(f"{name} has no interval, because {cause}")
        elif verdict != "meets":
            shown = f"{name} is {estimate.value:.4g} [{estimate.low:.4g}, {estimate.high:.4g}]"
            if verdict == "fails":
                self.failures.append(f"{shown}, and must be {wanted}")
            else:
                self.doubts.append(f"{shown}: {estimate.n} episodes don't show that it is {wanted}")

    def enough(self, episodes: int, params: CostLog, where: str = "") -> None:
        if episodes < params.min_episodes:
            self.doubts.append(f"{episodes} episodes{where} are below min_episodes {params.min_episodes}")

    def whole(self, log: Costs, *, can_fail: bool) -> None:
        """A truncated return is too low, which flatters a policy and misjudges a critic either way."""
        if log.truncated:
            self.doubts.insert(0, f"{log.truncated} episodes are truncated, so their returns are too low")
            if not can_fail:
                self.doubts += self.failures
                self.failures = []

    def measurement(self, values: Mapping[str, Any], figure: Figure) -> Measurement:
        verdict: Verdict = "fails" if self.failures else "inconclusive" if self.doubts else "meets"
        reasons = self.failures + self.doubts
        if len(reasons) > MAX_REASONS:
            reasons[MAX_REASONS:] = [f"and {len(reasons) - MAX_REASONS} more criteria are not met"]
        return Measurement(values, verdict, reasons + self.notes, figure)
