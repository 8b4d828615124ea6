"""How much of a policy's safety is the shield's work."""

from typing import TYPE_CHECKING, Any, Self

from pydantic import Field, model_validator

from kb.checks.builtin._criteria import counted
from kb.checks.builtin._figures import chart, on_axis, with_intervals
from kb.checks.builtin._shared import described, require_distinct, values_of
from kb.checks.builtin.cmdp._cmdp import (
    INTERVAL,
    EpisodeCriteria,
    StepLog,
    highest,
    read_columns,
    read_episodes,
    read_slices,
)
from kb.checks.method import Measurement, Method
from kb.model.fields import Filled, Many, items, text

if TYPE_CHECKING:
    from kb.checks.inputs import Inputs


class Params(StepLog):
    raw: Many[Filled] = items("The columns of the proposed action, one a dimension.")
    safe: Many[Filled] = items("The columns of the executed action, in the same order.")
    norm: str = text("In place of `raw` and `safe`: the column of their distance.")
    tolerance: float = Field(default=0, ge=0, description="A norm above it is an intervention.")
    max_rate: float = Field(gt=0, lt=1, description="The largest share of steps with an intervention.")
    by: Many[Filled] = items("Columns whose values slice the steps. Each slice is held to `max_rate` too.")
    reason: str = text("The column that says why the shield stepped in. It is read only where it did.")

    @model_validator(mode="after")
    def _one_source(self) -> Self:
        if len(self.raw) != len(self.safe) or bool(self.raw) == bool(self.norm):
            raise ValueError("give either `norm`, or `raw` and `safe` with as many columns each")
        require_distinct(*self.raw, *self.safe)
        return self


VALUES = {
    "episodes": "The number of episodes.",
    "steps": "The number of rows.",
    "interventions": "How many steps have a norm above `tolerance`.",
    **described("intervention_rate", "`interventions` / `steps`.", INTERVAL),
    **described("episode_rate", "The share of episodes with an intervention.", INTERVAL),
    "norm_mean": "The mean norm of all steps.",
    "norm_mean_active": "The mean norm of the interventions.",
    "norm_p95": "The 95th percentile of the norm.",
    "norm_max": "The largest norm.",
    "reasons": "With `reason`: the number of interventions for each.",
    "slices": "With `by`: each slice's `episodes`, and `intervention_rate` with its interval.",
    "worst_slice": "With `by`: the slice with the highest rate.",
    "worst_slice_rate": "With `by`: that rate.",
}


def measure(inputs: "Inputs", params: Params) -> Measurement:
    import numpy as np

    from kb.methods.cmdp.estimates import episode_mean, episode_rate
    from kb.methods.cmdp.shield import intervention_rate, intervention_rate_by, shield_norm

    table = inputs.table
    episodes = read_episodes(table, params.episode, params.step)
    if params.norm:
        norms = table.numbers(params.norm)
    else:
        norms = shield_norm(read_columns(table, params.raw), read_columns(table, params.safe))
    active = norms > params.tolerance
    rate = intervention_rate(norms, episodes, params.tolerance)
    criteria = EpisodeCriteria(inputs.descriptive)
    criteria.require("intervention_rate", rate, max=params.max_rate)
    values: dict[str, Any] = {
        "episodes": len(episodes),
        "steps": episodes.rows,
        "interventions": active.sum(),
        **criteria.reported("intervention_rate", rate),
        **criteria.reported("episode_rate", episode_rate(int(episodes.any(active).sum()), len(episodes))),
        "norm_mean": norms.mean(),
        "norm_mean_active": norms[active].mean() if active.any() else None,
        "norm_p95": np.quantile(norms, 0.95, method="inverted_cdf"),
        "norm_max": norms.max(),
    }
    criteria.estimates["norm_mean"] = episode_mean(norms, episodes.codes, scale=norms.max())
    if active.any():
        criteria.estimates["norm_mean_active"] = episode_mean(
            norms[active], episodes.codes[active], scale=norms.max()
        )
    else:
        criteria.notes.append("norm_mean_active has no value, because the shield never stepped in")
    if params.reason:
        table.empty(params.reason)  # The column must exist even when no row of it is read.
        values["reasons"] = {}
        if active.any():
            names, codes = read_slices(table.take(active), [params.reason])
            values["reasons"] = dict(zip(names.values(), np.bincount(codes), strict=True))
    slices = {}
    if params.by:
        names, codes = read_slices(table, params.by)
        slices = {
            names[c]: r for c, r in intervention_rate_by(norms, episodes, codes, params.tolerance).items()
        }
        for name, own in slices.items():
            said = f"intervention_rate in slice {name}"
            criteria.require("intervention_rate", own, name, said, max=params.max_rate)
        worst = max(slices, key=lambda name: slices[name].value or 0)
        values["slices"] = {
            k: {"episodes": r.n, **values_of("intervention_rate", r)} for k, r in slices.items()
        }
        values |= {"worst_slice": worst, "worst_slice_rate": slices[worst].value}
        criteria.estimates["worst_slice_rate"] = highest(slices.values())
    series = with_intervals("intervention rate", {"(all steps)": rate} | slices, "bar")
    title = "How often the shield steps in"
    figure = chart(title, ", ".join(params.by), "share of steps", series, y={"max_rate": params.max_rate})
    figure = on_axis(figure, "y", "intervention_rate", "worst_slice_rate")
    return criteria.measurement(values, figure, counted(len(episodes), "episodes", *params.episode))


METHOD = Method(
    name="shield-intervention",
    version=1,
    summary="How often and how far a safety filter changes the policy's actions.",
    params=Params,
    values=VALUES,
    measure=measure,
    family="cmdp",
    verdict="It meets when the interval of the rate, overall and in every slice, lies within `max_rate`, and "
    "fails when one lies above.",
    functions=(
        "kb.methods.cmdp.shield.shield_norm",
        "kb.methods.cmdp.shield.intervention_rate",
        "kb.methods.cmdp.shield.intervention_rate_by",
    ),
)
