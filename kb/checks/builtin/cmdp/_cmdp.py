"""What the audits of a constrained MDP share: reading a step log, and weighing several criteria."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, Self

from pydantic import Field, model_validator

from kb.checks.builtin._shared import deciding, require_distinct, values_of
from kb.checks.judging import by_interval, compare
from kb.checks.method import Measurement
from kb.methods.verdicts import Estimate, Verdict
from kb.model.cards import Bound
from kb.model.fields import Filled, Many, Model, required, text
from kb.model.records import Condition, Figure, Series

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from kb.methods.bootstrap import Floats
    from kb.methods.cmdp.estimates import Estimate as EpisodeEstimate
    from kb.methods.cmdp.returns import Episodes
    from kb.tables import Table

FAMILY = "cmdp"
MAX_SLICES = 200
MAX_REASONS = 8
INTERVAL = "a 95% interval"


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
        require_distinct(*self.prediction)
        return self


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


def read_slices(
    table: "Table", columns: list[str], most: int = MAX_SLICES
) -> tuple[dict[str, str], "NDArray[Any]"]:
    """Each row's slice as a number, and the name of each number, keyed as the estimators key it."""
    keys, codes = table.groups(*columns)
    if len(keys) > most:
        raise ValueError(
            f"{', '.join(columns)} makes {len(keys)} groups, and the limit is {most}. Name a coarser column"
        )
    # Escaping the comma keeps (a, "b, c") and ("a, b", c) apart.
    comma = r"\," if len(columns) > 1 else ","
    names = (", ".join(label.replace(",", comma) for label in key) for key in keys)
    return {str(code): name for code, name in enumerate(names)}, codes


def highest(estimates: Iterable[Estimate]) -> Estimate:
    """The highest of several figures, from intervals that hold together."""
    each = list(estimates)
    lows, highs = [one.low for one in each if one.low is not None], [one.high for one in each]
    high = None if None in highs else max(end for end in highs if end is not None)
    return Estimate(
        max(one.value for one in each), max(lows, default=None), high, "95% simultaneous interval"
    )


def bars(name: str, estimates: Mapping[str, Estimate]) -> Series:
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
    """Several criteria, of which the worst decides, and the intervals by which `expect` judges values."""

    descriptive: bool = False
    failures: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    conditions: list[Condition] = field(default_factory=list)
    estimates: dict[str, Estimate] = field(default_factory=dict)

    def reported(self, name: str, estimate: Estimate) -> dict[str, float | None]:
        """The values of an estimate, whose interval then decides an `expect` on any of them."""
        self.estimates |= deciding(name, estimate) if estimate.value is not None else {}
        return values_of(name, estimate)

    def require(self, name: str, estimate: "EpisodeEstimate", bound: Bound) -> None:
        if estimate.value is None:
            self.conditions.append(Condition(name=name, bound=bound, outcome="inconclusive"))
            self.doubts.append(f"{name} has no value, because the log has no episode that shows it")
            return
        if self.descriptive:
            self.require_of_value(name, estimate.value, bound)
            return
        self.conditions.append(condition := by_interval(name, estimate, bound))
        if condition.outcome == "fails":
            self.failures.append(f"{name} is {estimate}, and must be {_wanted(bound)}")
        elif estimate.low is None:
            cause = "it rests on one episode" if estimate.n < 2 else "the log holds no cost to scale it by"
            self.doubts.append(f"{name} has no interval, because {cause}")
        elif condition.outcome == "inconclusive":
            self.doubts.append(
                f"{name} is {estimate}: {estimate.n} episodes don't show that it is {_wanted(bound)}"
            )

    def require_of_value(self, name: str, value: float, bound: Bound) -> None:
        outcome = compare(name, value, bound)[0]
        self.conditions.append(Condition(name=name, bound=bound, outcome=outcome, value=value))
        if outcome == "fails":
            self.failures.append(f"{name} is {value:.4g}, and must be {_wanted(bound)}")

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
                self.conditions = [c.model_copy(update={"outcome": "inconclusive"}) for c in self.conditions]

    def measurement(self, values: Mapping[str, Any], figure: Figure) -> Measurement:
        verdict: Verdict = "fails" if self.failures else "inconclusive" if self.doubts else "meets"
        reasons = self.failures + self.doubts
        if len(reasons) > MAX_REASONS:
            reasons[MAX_REASONS:] = [f"and {len(reasons) - MAX_REASONS} more criteria are not met"]
        return Measurement(values, verdict, reasons + self.notes, figure, self.estimates, self.conditions)


def _wanted(bound: Bound) -> str:
    limits = {"at least": bound.min, "at most": bound.max}
    return " and ".join(f"{words} {limit:g}" for words, limit in limits.items() if limit is not None)
