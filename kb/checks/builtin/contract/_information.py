"""What `retention` and `projection-loss` share."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from pydantic import Field

from kb.checks.builtin._criteria import Criteria, counted
from kb.checks.builtin._figures import chart, with_intervals
from kb.checks.builtin._shared import bounds_described
from kb.checks.method import Measurement
from kb.methods.verdicts import Estimate
from kb.model.fields import Filled, Many, Model, required

if TYPE_CHECKING:
    from kb.checks.inputs import Inputs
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


def estimated(
    inputs: "Inputs", params: InformationParams, estimator: Callable[..., "Information"], *labels: list[str]
) -> "Information":
    """`labels` are the columns of the estimator's arguments before the representation and the observation."""
    table = inputs.table
    table.require_unique(*params.unit)
    codes = (table.groups(*names)[1] for names in (*labels, params.representation, params.observation))
    return estimator(*codes, permutations=params.permutations, seed=params.seed, progress=inputs.progress)


def untested(name: str, result: "Information", cause: str, **limit: float) -> Measurement:
    values = dict.fromkeys(information_described(name, ""))
    values |= {"n": result.n, "strata": result.strata, "unrepeated": result.unrepeated}
    criteria = Criteria()
    criteria.condition(name, None, "", **limit)
    criteria.need("informative_strata", 0, f"{name} has no value, because {cause}", min=1)
    return criteria.measurement(values, None, counted(result.n))


def judged(name: str, title: str, result: "Information", **limit: float) -> Measurement:
    """The bounds decide a descriptive claim too, because they allow for the bias of small strata."""
    criteria = Criteria(descriptive=False)
    found = Estimate(result.bits, result.low, result.high, "approximate one-sided 95% bounds")
    criteria.require(name, found, "", **limit)
    if criteria.doubts:
        criteria.doubts.append("more repeats of each observation, or coarser labels, would narrow the bounds")
    known = vars(result) | criteria.bounded(name, found)
    shown = {"plug-in": Estimate(result.plug_in), "shuffled": Estimate(result.baseline), "difference": found}
    title += " beside its shuffled baseline"
    marks = {f"{side}_bits": at for side, at in limit.items()}
    figure = chart(title, "estimate", "bits", with_intervals("bits", shown), y=marks)
    return criteria.measurement(
        {key: known[key] for key in information_described(name, "")}, figure, counted(result.n)
    )
