"""What `retention` and `projection-loss` share."""

from typing import TYPE_CHECKING, Any

from pydantic import Field

from kb.checks.builtin.contract._bounds import (
    bounds_deciding,
    bounds_described,
    concluded,
)
from kb.checks.judging import by_interval
from kb.checks.method import Measurement
from kb.methods.verdicts import Estimate
from kb.model.cards import Bound
from kb.model.fields import Filled, Many, Model, required
from kb.model.records import Figure, Mark, Series

if TYPE_CHECKING:
    from kb.methods.information import Information


class InformationParams(Model):
    unit: Many[Filled] = required("Columns that identify a row, one independent draw. A repeat is an error.")
    observation: Many[Filled] = required("Columns that name the raw observation and any instruction.")
    representation: Many[Filled] = required("Columns of the policy's representation, as discrete labels.")
    permutations: int = Field(
        default=999, ge=99, le=100_000, description="How many shuffles make the baseline."
    )
    seed: int = Field(default=0, ge=0, description="The seed of the shuffles.")


def information_described(name: str, meaning: str) -> dict[str, str]:
    return {
        "n": "The number of rows.",
        "strata": "The number of groups of rows that agree on everything held fixed.",
        "unrepeated": "How many rows are alone in their stratum.",
        **bounds_described(name, f"{meaning}, in bits: `plug_in` − `baseline`.", "An approximate"),
        "plug_in": "The estimate from counts alone, which is biased.",
        "baseline": "The mean of that estimate when labels are shuffled within each stratum.",
        "p_value": "Of the permutation test against conditional independence.",
    }


def information_values(name: str, result: "Information", *, known: bool) -> dict[str, Any]:
    estimates = result.bits, result.low, result.high, result.plug_in, result.baseline, result.p_value
    numbers = result.n, result.strata, result.unrepeated, *(each if known else None for each in estimates)
    return dict(zip(information_described(name, ""), numbers, strict=True))


def judged(name: str, title: str, result: "Information", param: str, bound: Bound) -> Measurement:
    """The bounds decide a descriptive claim too, because they allow for the bias of small strata."""
    series = Series(
        name="bits",
        kind="point",
        x=["plug-in", "shuffled", "difference"],
        y=[result.plug_in, result.baseline, result.bits],
        low=[None, None, result.low],
        high=[None, None, result.high],
    )
    marks = [Mark(axis="y", at=at, label=param) for at in bound.floors + bound.ceilings]
    title += " beside its shuffled baseline"
    figure = Figure(title=title, x_label="estimate", y_label="bits", series=[series], marks=marks)
    found = Estimate(result.bits, result.low, result.high, "approximate one-sided 95% bounds")
    decisive = by_interval(name, found, bound)
    advice = "more repeats of each observation, or coarser labels, would narrow the bounds"
    doubts = [advice] if decisive.outcome == "inconclusive" else []
    values = information_values(name, result, known=True)
    return concluded(values, bounds_deciding(name, found), decisive, figure, doubts)
