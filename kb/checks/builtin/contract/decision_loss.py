"""L_decision: how often a policy acts alike in states that call for different actions."""

from typing import TYPE_CHECKING, Any

from pydantic import Field

from kb.checks.builtin._criteria import Criteria, counted
from kb.checks.builtin._figures import chart
from kb.checks.builtin._shared import bounds_described
from kb.checks.method import Measurement, Method
from kb.model.fields import Filled, Many, Model, items, required, text
from kb.model.records import Series

if TYPE_CHECKING:
    from kb.checks.inputs import Inputs


class Params(Model):
    pair: Many[Filled] = required("Columns that identify a row, a pair of states. A repeat is an error.")
    distance: str = required("The column of distances between the policy's actions in the two states.")
    relevant: str = text(
        "A column that is true where the states call for different actions. By default, all do."
    )
    epsilon: float = Field(gt=0, description="ε. A pair collapses when its distance is below it.")
    max_rate: float = Field(gt=0, lt=1, description="The largest share of pairs that may collapse.")
    cluster: Many[Filled] = items("Columns, such as the observation, whose pairs count as one unit.")


VALUES = {
    "pairs": "The number of action-relevant pairs.",
    "irrelevant": "The number of other pairs, which don't count.",
    "units": "The number of independent units: relevant pairs, or their clusters.",
    "collapsed": "How many relevant pairs have a distance below `epsilon`.",
    **bounds_described("l_decision", "Their share. With `cluster`, the mean of each cluster's share."),
}


def measure(inputs: "Inputs", params: Params) -> Measurement:
    import numpy as np

    from kb.methods.semantic_losses import decision_loss

    table = inputs.table
    table.require_unique(*params.pair)
    distances = table.numbers(params.distance)
    if distances[row := int(distances.argmin())] < 0:
        raise ValueError(f"{table.place(row)}: {params.distance} is {distances[row]:g}, and can't be below 0")
    relevant = table.flags(params.relevant) if params.relevant else np.ones(len(table), np.bool_)
    values: dict[str, Any] = dict.fromkeys(VALUES)
    values |= {"pairs": int(relevant.sum()), "irrelevant": int((~relevant).sum()), "units": 0, "collapsed": 0}
    criteria = Criteria(inputs.descriptive)
    if not criteria.need(
        "pairs", values["pairs"], "l_decision has no value, because no pair is relevant", min=1
    ):
        return criteria.measurement(values)
    distances = distances[relevant]
    clusters = table.groups(*params.cluster)[1][relevant] if params.cluster else None
    result = decision_loss(distances, params.epsilon, clusters=clusters)
    values |= {"units": result.units, "collapsed": result.collapsed, **criteria.bounded("l_decision", result)}
    criteria.require("l_decision", result, max=params.max_rate)

    steps = np.unique(np.quantile(distances, np.linspace(0, 1, 101), method="lower"))
    shares = np.searchsorted(np.sort(distances), steps, side="right") / len(distances)
    series = Series(name="relevant pairs", kind="line", x=steps.tolist(), y=shares.tolist())
    title = "How far apart the policy acts in relevant pairs"
    marks = {"x": {"ε": params.epsilon}, "y": {"max_rate": params.max_rate}}
    figure = chart(title, params.distance, "share of pairs this close or closer", series, **marks)
    return criteria.measurement(
        values, figure, counted(result.units, "units", *(params.cluster or params.pair))
    )


METHOD = Method(
    name="decision-loss",
    version=1,
    summary="L_decision: how often the policy acts alike in two states that call for different actions.",
    params=Params,
    values=VALUES,
    measure=measure,
    family="contract",
    verdict="Meets when the upper bound is within `max_rate`, and fails when the lower bound is above it. "
    "With no relevant pair, it is inconclusive.",
    functions=("kb.methods.semantic_losses.decision_loss",),
)
