"""ECE, NLL, the Brier score and coverage of the probabilities given to hypotheses."""

from typing import TYPE_CHECKING, Any, Self

from pydantic import Field, model_validator

from kb.checks.builtin._criteria import Criteria, counted
from kb.checks.builtin._figures import chart, with_intervals
from kb.checks.builtin._shared import bounds_described, described, require_distinct
from kb.checks.method import Measurement, Method
from kb.methods.verdicts import Estimate
from kb.model.fields import Filled, Many, Model, required
from kb.model.records import Series

if TYPE_CHECKING:
    from kb.checks.inputs import Inputs
    from kb.tables import Table


class Params(Model):
    unit: Many[Filled] = required(
        "Columns that identify a row, one independent prediction. A repeat is an error."
    )
    probabilities: Many[Filled] = required(
        "A column for each hypothesis, or one column for an event's chance."
    )
    truth: str = required("The column that names the right one of `probabilities`. For an event, 0 or 1.")
    max_ece: float = Field(gt=0, lt=1, description="The largest ECE that counts as calibrated.")
    bins: int = Field(default=10, ge=2, le=100, description="How many bins of confidence, of equal width.")
    top_k: int = Field(
        default=1, ge=1, description="ECE is that of the mass of this many likeliest hypotheses."
    )
    level: float = Field(default=0.9, gt=0, lt=1, description="The mass that a credible set must reach.")

    @model_validator(mode="after")
    def _can_fail(self) -> Self:
        require_distinct(*self.probabilities, self.truth)
        if self.top_k >= max(2, len(self.probabilities)):
            raise ValueError("`top_k` must be below the number of hypotheses, or it always holds the truth")
        return self


VALUES = {
    "n": "The number of predictions.",
    **bounds_described(
        "ece", "The mean over rows of their bin's gap between confidence and frequency.", "An approximate"
    ),
    "nll": "The mean of −ln(the probability given to the truth).",
    "impossible": "How many rows give the truth probability 0.",
    "brier": "The mean squared error, summed over hypotheses. For an event, that of its chance alone.",
    **described("coverage", "How often the credible set holds the truth.", "an exact 95% interval"),
    "credibility": "The mean mass of the credible set: the coverage that it claims.",
    "set_size": "The mean number of hypotheses in it.",
}


def measure(inputs: "Inputs", params: Params) -> Measurement:
    from kb.methods.beliefs import calibration

    table = inputs.table
    table.require_unique(*params.unit)
    result = calibration(*_read(table, params), bins=params.bins, top_k=params.top_k, level=params.level)
    ece = Estimate(result.ece, result.ece_low, result.ece_high, "approximate one-sided 95% bounds")
    coverage = Estimate(result.coverage, *result.coverage_interval, "95% exact interval")
    criteria = Criteria(inputs.descriptive)
    found = vars(result) | criteria.bounded("ece", ece) | criteria.reported("coverage", coverage)
    criteria.require("ece", ece, max=params.max_ece)
    infinite = f"nll is infinite: the truth has probability 0 in {result.impossible} of {result.n} rows"
    criteria.need("impossible", result.impossible, infinite, max=0)
    curve = {each.confidence: Estimate(each.frequency, each.low, each.high) for each in result.bins}
    observed = with_intervals("observed, with 95% intervals", curve)
    diagonal = Series(name="calibrated", kind="line", x=[0.0, 1.0], y=[0.0, 1.0])
    figure = chart("Reliability", "confidence", "frequency", observed, diagonal)
    return criteria.measurement(
        {name: found[name] for name in VALUES}, figure, counted(result.n, "units", *params.unit)
    )


def _read(table: "Table", params: Params) -> tuple[Any, Any]:
    """The probabilities and the truth, with any fault named by its row."""
    import numpy as np

    from kb.methods.beliefs import SUM_TOLERANCE

    names = params.probabilities
    given = np.column_stack([table.numbers(name) for name in names])
    if (outside := (given < 0) | (given > 1)).any():
        row, column = np.argwhere(outside)[0]
        raise ValueError(f"{table.place(row)}: {names[column]} is {given[row, column]:g}, not from 0 to 1")
    if len(names) == 1:
        return given[:, 0], table.flags(params.truth)
    if (off := np.abs(given.sum(axis=1) - 1) > SUM_TOLERANCE).any():
        row = int(off.argmax())
        raise ValueError(
            f"{table.place(row)}: the probabilities sum to {given[row].sum():g}, not 1. "
            "Give any remaining mass its own column"
        )
    position = {name.casefold(): index for index, name in enumerate(names)}
    labels = table.texts(params.truth)
    truth = np.array([position.get(label.casefold(), -1) for label in labels])
    if truth[row := int(truth.argmin())] < 0:
        raise ValueError(
            f"{table.place(row)}: {params.truth} is {labels[row]}, and must name one of {', '.join(names)}"
        )
    return given, truth


METHOD = Method(
    name="belief-calibration",
    version=1,
    summary="Whether hypotheses come true as often as their probabilities say: ECE, NLL, Brier and coverage.",
    params=Params,
    values=VALUES,
    measure=measure,
    family="contract",
    verdict="Meets when the upper bound on ECE is within `max_ece`, and fails when the lower bound is "
    "above it. It can't meet if a truth was given probability 0.",
    functions=("kb.methods.beliefs.calibration",),
)
