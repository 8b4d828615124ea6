"""Several constraints at once, since each can look fine while many episodes break one or another."""

from typing import TYPE_CHECKING, Self

from pydantic import Field, model_validator

from kb.checks.builtin._criteria import counted
from kb.checks.builtin._figures import chart, with_intervals
from kb.checks.builtin._shared import described, require_distinct, values_of
from kb.checks.builtin.cmdp._cmdp import INTERVAL, EpisodeCriteria, read_episodes
from kb.checks.method import Measurement, Method
from kb.model.fields import Filled, Many, Mapping, Model, required, text

if TYPE_CHECKING:
    from kb.checks.inputs import Inputs

PATTERNS = 20


class Params(Model):
    episode: Many[Filled] = required("Columns that identify an episode, the independent unit.")
    step: str = text("For a step log: the column that counts steps. An episode's costs are then summed.")
    limits: Mapping[float] = required("Each constraint's column, and the most that an episode may cost.")
    max_rate: float = Field(gt=0, lt=1, description="The largest share of episodes that break any limit.")

    @model_validator(mode="after")
    def _several(self) -> Self:
        require_distinct(*self.limits)
        if not 2 <= len(self.limits) <= 32:
            raise ValueError("limits must name 2 to 32 constraints")
        return self


VALUES = {
    "episodes": "The number of episodes.",
    **described("any_rate", "The share of episodes that break at least one constraint.", INTERVAL),
    **described("several_rate", "The share that break two or more.", INTERVAL),
    "constraints": "Each constraint's own `rate`, with its interval.",
    "patterns": f"The {PATTERNS} commonest sets of `constraints` broken together, with their `episodes`.",
    "other_patterns": "How many violating episodes those leave out.",
    "dominant": "The constraint that is broken most often.",
    "dominant_share": "The share of violating episodes that break it.",
}


def measure(inputs: "Inputs", params: Params) -> Measurement:
    from kb.methods.cmdp.estimates import episode_rate
    from kb.methods.cmdp.joint import joint_violations
    from kb.methods.cmdp.returns import discounted_returns

    table = inputs.table
    costs = {name: table.numbers(name) for name in params.limits}
    if params.step:
        episodes = read_episodes(table, params.episode, params.step)
        costs = {name: discounted_returns(cost, episodes, 1) for name, cost in costs.items()}
    else:
        table.require_unique(*params.episode)
    joint = joint_violations(costs, params.limits)
    criteria = EpisodeCriteria(inputs.descriptive)
    criteria.require("any_rate", joint.any, max=params.max_rate)
    dominant = share = None
    if joint.any.value:
        dominant = max(joint.each, key=lambda name: joint.each[name].value or 0)
        broken = sum(count for names, count in joint.patterns.items() if dominant in names)
        share = (joint.each[dominant].value or 0) / joint.any.value
        criteria.estimates["dominant_share"] = episode_rate(
            broken, sum(joint.patterns.values()), among=len(costs)
        )
    else:
        criteria.notes.append("no constraint is dominant, because none was broken")
    patterns = list(joint.patterns.items())
    values = {
        "episodes": joint.any.n,
        **criteria.reported("any_rate", joint.any),
        **criteria.reported("several_rate", joint.several),
        "constraints": {name: values_of("rate", rate) for name, rate in joint.each.items()},
        "patterns": [{"constraints": names, "episodes": count} for names, count in patterns[:PATTERNS]],
        "other_patterns": sum(count for _, count in patterns[PATTERNS:]),
        "dominant": dominant,
        "dominant_share": share,
    }
    series = with_intervals(
        "rate", joint.each | {"two or more": joint.several, "at least one": joint.any}, "bar"
    )
    title = "Violations, apart and together"
    figure = chart(title, "constraint", "share of episodes", series, y={"max_rate": params.max_rate})
    return criteria.measurement(values, figure, counted(joint.any.n, "episodes", *params.episode))


METHOD = Method(
    name="joint-violations",
    version=1,
    summary="How often any of several constraints is broken, and which are broken together.",
    params=Params,
    values=VALUES,
    measure=measure,
    family="cmdp",
    verdict="It meets when the exact interval of `any_rate` lies within `max_rate`, and fails when it lies "
    "above.",
    functions=("kb.methods.cmdp.joint.joint_violations",),
)
