"""Whether a change of frame or order changes the action in just the matching way."""

from typing import TYPE_CHECKING

from pydantic import Field

from kb.checks.builtin._criteria import Criteria, counted
from kb.checks.builtin._shared import column, distinct
from kb.checks.builtin.battery._battery import SCENE_RATE, UNIT, grid, ranked
from kb.checks.method import Measurement, Method
from kb.model.fields import Filled, Many, Model, required

if TYPE_CHECKING:
    from kb.checks.inputs import Inputs


class Params(Model):
    unit: Many[Filled] = required(UNIT)
    transform: str = column("transform", "The column that names the transform.")
    distance: str = column("distance", "The column of distances between π(TS) and Tπ(S).")
    tolerance: float = Field(ge=0, description="The largest distance that counts as 0.")
    max_rate: float = Field(gt=0, lt=1, description=SCENE_RATE)

    _columns_differ = distinct("unit", "transform", "distance")


VALUES = {
    "n": "The number of units.",
    "equiv": "The mean distance.",
    "max_distance": "The largest distance.",
    "worst_transform": "The transform with the largest distance, if that is above 0.",
    "violations": "How many units have a distance above `tolerance`.",
    "violation_rate_upper": "The exact one-sided 95% upper bound on the share of such units.",
}


def measure(inputs: "Inputs", params: Params) -> Measurement:
    from kb.methods.rates import exact_share
    from kb.methods.responses import equivariance

    table = inputs.table
    names, rows = grid(table, params.unit, params.transform)
    distances = table.numbers(params.distance)
    if distances.min() < 0:
        raise ValueError(f"{table.place(int(distances.argmin()))}: {params.distance} is negative")
    result = equivariance(distances[rows], params.tolerance)
    largest = dict(zip(names, distances[rows].max(axis=0).tolist(), strict=True))
    worst = max(largest, key=largest.__getitem__)
    values = {
        "n": result.n,
        "equiv": result.mean,
        "max_distance": result.largest,
        "worst_transform": worst if result.largest else None,
        "violations": result.violations,
        "violation_rate_upper": result.rate_upper,
    }
    marks = {"tolerance": params.tolerance}
    figure = ranked(
        "The largest distance under each transform",
        params.transform,
        "largest distance",
        largest,
        marks,
        low=False,
    )
    rate = exact_share(result.violations, result.n)
    criteria = Criteria(inputs.descriptive, estimates={"violation_rate_upper": rate})
    over = f"{result.violations} of {result.n} units are over the tolerance"
    criteria.forbid(
        "over_tolerance", result.violations, f"{over}. The worst is {result.largest:.8g}, under {worst}"
    )
    if not result.violations:
        criteria.require("violation_rate", rate, below=params.max_rate)
    return criteria.measurement(values, figure, counted(result.n, "units", *params.unit))


METHOD = Method(
    name="equivariance",
    version=1,
    summary="Whether a change of frame or of order changes the action in just the matching way.",
    params=Params,
    values=VALUES,
    measure=measure,
    family="battery",
    verdict="Fails on any distance above `tolerance`. Otherwise it meets when there are enough units to "
    "bound the rate of violations under `max_rate`.",
    functions=("kb.methods.responses.equivariance",),
)
