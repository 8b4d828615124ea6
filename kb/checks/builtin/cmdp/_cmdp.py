"""What the audits of a constrained MDP share: reading a step log, and weighing several criteria."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, Self

from pydantic import Field, model_validator

from kb.checks.builtin._criteria import Criteria, wanted
from kb.checks.builtin._shared import distinct
from kb.checks.method import Measurement
from kb.methods.verdicts import Estimate
from kb.model.fields import Filled, Many, Model, required, text
from kb.model.records import Figure, Units

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from kb.methods.bootstrap import Floats
    from kb.methods.cmdp.returns import Episodes
    from kb.tables import Table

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

    _members_differ = distinct("prediction")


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


class EpisodeCriteria(Criteria):
    """Its reasons say what a log of episodes lacks."""

    def require(
        self, name: str, found: Estimate | float, group: str = "", said: str = "", **limits: Any
    ) -> None:
        """`said` is what a reason calls it, if not its name."""
        made, n = self.condition(name, found, group, **limits), getattr(found, "n", 0)
        name = said or name
        if isinstance(found, Estimate) and found.value is None:
            self.doubts.append(f"{name} has no value, because the log has no episode that shows it")
        elif made.outcome == "fails":
            shown = found if made.interval else f"{made.value:.4g}"
            self.failures.append(f"{name} is {shown}, and must be {wanted(made.bound)}")
        elif made.interval and made.low is None:
            cause = "it rests on one episode" if n < 2 else "the log holds no cost to scale it by"
            self.doubts.append(f"{name} has no interval, because {cause}")
        elif made.outcome == "inconclusive":
            self.doubts.append(f"{name} is {found}: {n} episodes don't show that it is {wanted(made.bound)}")

    def enough(self, episodes: int, params: CostLog, group: str = "", where: str = "") -> None:
        reason = f"{episodes} episodes{where} are below min_episodes {params.min_episodes}"
        self.need("episodes", episodes, reason, group=group, min=params.min_episodes)

    def whole(self, log: Costs, *, can_fail: bool) -> None:
        """A truncated return is too low, which flatters a policy and misjudges a critic either way."""
        if not self.need("truncated", log.truncated, max=0):
            self.doubts.insert(0, f"{log.truncated} episodes are truncated, so their returns are too low")
            if not can_fail:
                self.suspend()

    def measurement(
        self, values: Mapping[str, Any], figure: Figure | None = None, units: Units | None = None
    ) -> Measurement:
        measured = super().measurement(values, figure, units)
        if (count := len(self.failures + self.doubts)) > MAX_REASONS:
            measured.reasons[MAX_REASONS:count] = [f"and {count - MAX_REASONS} more criteria are not met"]
        return measured
