"""How much of the query views the context views see."""

from typing import TYPE_CHECKING

from kb.checks.builtin._criteria import counted
from kb.checks.builtin._figures import bars, chart
from kb.checks.builtin.observability._views import REGIONS, VALUES, Cameras, Survey
from kb.checks.method import Measurement, Method

if TYPE_CHECKING:
    from kb.checks.inputs import Inputs


def measure(inputs: "Inputs", params: Cameras) -> Measurement:
    survey = Survey(inputs, params)
    for _ in survey.scenes():
        pass  # The survey counts as it goes.
    values = survey.values()
    series = bars("share", REGIONS, [values[f"{r}_fraction"] for r in REGIONS])
    figure = chart("Query pixels by what the context sees", "region", "mean share of a scene", series)
    return survey.criteria().measurement(values, figure, counted(values["n"], "scenes"))


METHOD = Method(
    name="visibility",
    version=1,
    summary="The share of query pixels that no, one or several context views see, from depths and cameras.",
    params=Cameras,
    values=VALUES,
    measure=measure,
    family="observability",
    verdict="`expect` decides. It can't meet when no query point falls on any context depth.",
    functions=(
        "kb.methods.observability.visibility.View",
        "kb.methods.observability.visibility.label_visibility",
    ),
)
