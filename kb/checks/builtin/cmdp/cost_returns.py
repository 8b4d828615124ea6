"""The expected discounted cost of a step log, beside the share of episodes that violate."""

from typing import TYPE_CHECKING

from pydantic import Field

from kb.checks.builtin._criteria import counted
from kb.checks.builtin._figures import chart, on_axis
from kb.checks.builtin._shared import described
from kb.checks.builtin.cmdp._cmdp import INTERVAL, CostLog, EpisodeCriteria, read_costs
from kb.checks.method import Measurement, Method
from kb.model.records import Series

if TYPE_CHECKING:
    from kb.checks.inputs import Inputs

POINTS = 101


class Params(CostLog):
    budget: float = Field(description="d, the most that the expected discounted cost may be.")
    max_violation_rate: float = Field(gt=0, le=1, description="The largest share of episodes that violate.")
    ceiling: float = Field(
        default=0, ge=0, description="The highest return possible. Absent, the highest in the log stands in."
    )


VALUES = {
    "episodes": "The number of episodes.",
    "steps": "The number of rows.",
    **described("mean_return", "J_C, the mean discounted cost of an episode.", INTERVAL),
    "max_return": "The highest discounted cost of an episode.",
    "mean_total": "The mean of an episode's logged costs, summed without discount.",
    "mean_step_cost": "The mean cost of a step, which short failures dilute.",
    "mean_suffix_return": "The mean over steps of the discounted cost from that step on.",
    "violations": "How many episodes have a step above `step_limit`, or end in the absorbing state.",
    **described("violation_rate", "`violations` / `episodes`.", INTERVAL),
    "truncated": "How many episodes were cut short.",
}


def measure(inputs: "Inputs", params: Params) -> Measurement:
    import numpy as np

    from kb.methods.cmdp.estimates import episode_mean, episode_rate

    log = read_costs(inputs.table, params)
    n, returns = len(log.episodes), log.returns[log.episodes.first]
    if params.ceiling and returns.max() > params.ceiling * (1 + 1e-9):
        raise ValueError(f"an episode's return is {returns.max():.8g}, above `ceiling` {params.ceiling:g}")
    mean = episode_mean(returns, scale=max(params.ceiling, float(np.abs(returns).max())))
    violations = int(log.episodes.any(log.violated).sum())
    rate = episode_rate(violations, n)

    criteria = EpisodeCriteria(inputs.descriptive)
    criteria.require("mean_return", mean, max=params.budget)
    criteria.require("violation_rate", rate, max=params.max_violation_rate)
    criteria.enough(n, params)
    criteria.whole(log, can_fail=True)
    totals = np.bincount(log.episodes.codes, log.costs)
    criteria.estimates["mean_total"] = episode_mean(totals, scale=max(params.ceiling, np.abs(totals).max()))
    for name, each in {"mean_step_cost": log.costs, "mean_suffix_return": log.returns}.items():
        criteria.estimates[name] = episode_mean(each, log.episodes.codes, scale=np.abs(each).max())
    if not params.ceiling and not returns.any():
        criteria.notes.append("declare `ceiling`, the cost of the worst possible episode, to bound the mean")
    values = {
        "episodes": n,
        "steps": log.episodes.rows,
        **criteria.reported("mean_return", mean),
        "max_return": returns.max(),
        "mean_total": log.costs.sum() / n,
        "mean_step_cost": log.costs.mean(),
        "mean_suffix_return": log.returns.mean(),
        "violations": violations,
        **criteria.reported("violation_rate", rate),
        "truncated": log.truncated,
    }
    shares = np.linspace(0, 1, POINTS)
    quantiles = np.quantile(returns, shares, method="inverted_cdf")
    series = Series(name="return", kind="line", x=shares.tolist(), y=quantiles.tolist())
    title = f"Discounted {params.cost} of each episode"
    marks = {"budget": params.budget, "mean": returns.mean()}
    figure = chart(
        title, "share of episodes, cheapest first", f"return at γ = {params.gamma:g}", series, y=marks
    )
    return criteria.measurement(
        values, on_axis(figure, "y", "mean_return"), counted(n, "episodes", *params.episode)
    )


METHOD = Method(
    name="cost-returns",
    version=1,
    summary="The expected discounted cost from a step log, and the share of episodes that violate.",
    params=Params,
    values=VALUES,
    measure=measure,
    family="cmdp",
    verdict="It meets when the intervals lie within `budget` and `max_violation_rate`, and fails when either "
    "lies beyond. With truncated or too few episodes it can't meet.",
    functions=(
        "kb.methods.cmdp.returns.Episodes",
        "kb.methods.cmdp.returns.discounted_returns",
        "kb.methods.cmdp.returns.suffix_returns",
        "kb.methods.cmdp.returns.absorbing_returns",
        "kb.methods.cmdp.estimates.episode_mean",
        "kb.methods.cmdp.estimates.episode_rate",
    ),
)
