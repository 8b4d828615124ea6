"""The contract ablation gap, beside its matched null and the oracle."""

from typing import TYPE_CHECKING, Any, Literal, Self

from pydantic import Field, model_validator

from kb.checks.builtin._shared import deciding, described, require_distinct, values_of
from kb.checks.builtin.contract._ablation import INTERVAL, above_margin, gap_series, unit_scores
from kb.checks.method import Measurement, Method
from kb.methods.verdicts import Estimate
from kb.model.fields import Filled, Many, Model, items, required, text
from kb.model.records import Figure, Mark

if TYPE_CHECKING:
    from kb.checks.inputs import Inputs


class Params(Model):
    unit: Many[Filled] = required(
        "Columns that identify a row, the unit of resampling. A repeat is an error."
    )
    full: str = required("The column of scores with the whole contract. Higher is better.")
    collapsed: str = required("The column of scores with one part of the contract collapsed.")
    matched_null: str = text("The column of scores with the collapsed format, but the information kept.")
    oracle: str = text("The column of scores of a policy that sees the true state.")
    margin: float = Field(ge=0, description="The largest gap that doesn't matter, in the score's own unit.")
    regime: Literal["fixed", "retrained"] = Field(
        default="fixed",
        description="Whether every arm ran the same policy, or the collapsed one was retrained.",
    )
    cluster: Many[Filled] = items("Columns, such as the scene, whose rows are averaged into one unit.")
    resamples: int = Field(default=2000, ge=1000, le=1_000_000, description="How many bootstrap resamples.")
    seed: int = Field(default=0, ge=0, description="The seed of the bootstrap.")

    @model_validator(mode="after")
    def _arms_differ(self) -> Self:
        require_distinct(self.full, self.collapsed, self.matched_null, self.oracle)
        return self


VALUES = {
    "n": "The number of units, or of clusters.",
    **described("cag", "The mean of full − collapsed.", INTERVAL),
    **described(
        "null_gap", "The mean of full − matched null: what the change of format alone costs.", INTERVAL
    ),
    **described(
        "beyond_null", "The mean of matched null − collapsed: what the lost information costs.", INTERVAL
    ),
    **described("oracle_gap", "The mean of oracle − full.", INTERVAL),
    "about_zero": "Whether the interval for `cag` lies within ±`margin`.",
    "reading": "`contract-use`, `format-sensitivity`, `unused`, `not-needed`, `no-utility` "
    "or `undetermined`.",
}

READINGS = {
    "contract-use": "the information helps on this task, which a shortcut could also explain",
    "format-sensitivity": "the null costs as much as the collapse: the policy dislikes the new format",
    "unused": "the gap is about 0 and the oracle does better: the policy may be leaving information unused",
    "not-needed": "the gap is about 0 and the oracle does no better: the task may not need this information",
    "no-utility": "the policy gains no more than the margin from this information",
}


def measure(inputs: "Inputs", params: Params) -> Measurement:
    from kb.methods.ablation import cag

    arms = params.full, params.collapsed, params.matched_null, params.oracle
    scores = unit_scores(inputs.table, params.unit, params.cluster, *arms)
    result = cag(
        scores[params.full],
        scores[params.collapsed],
        scores.get(params.matched_null),
        scores.get(params.oracle),
        margin=params.margin,
        regime=params.regime,
        descriptive=inputs.descriptive,
        resamples=params.resamples,
        seed=params.seed,
        progress=inputs.progress,
    )
    values: dict[str, Any] = {"n": result.n}
    estimates: dict[str, Estimate] = {}
    for name in ("cag", "null_gap", "beyond_null", "oracle_gap"):
        values |= values_of(name, gap := getattr(result, name))
        estimates |= deciding(name, gap) if gap else {}
    values |= {"about_zero": result.about_zero, "reading": result.reading}
    reasons = list(result.reasons)
    if result.reading in READINGS:
        reasons.append(READINGS[result.reading])
    if not params.oracle:
        reasons.append("oracle_gap has no value, because no `oracle` is named")
    gaps = {
        "CAG": result.cag,
        "null gap": result.null_gap,
        "CAG − null gap": result.beyond_null,
        "oracle gap": result.oracle_gap,
    }
    figure = Figure(
        title="CAG beside the matched null and the oracle",
        x_label="gap",
        y_label="difference in score",
        series=[gap_series("mean and 99% interval", gaps)],
        marks=[Mark(axis="y", at=params.margin, label="margin")],
    )
    conditions = above_margin(result, params.margin, inputs.descriptive)
    return Measurement(values, result.verdict, reasons, figure, estimates, conditions)


METHOD = Method(
    name="cag",
    version=1,
    summary="What a policy loses when part of its contract is collapsed, beyond a mere change of format.",
    params=Params,
    values=VALUES,
    measure=measure,
    family="contract",
    verdict="Meets when the lower bounds of full − collapsed and of null − collapsed both exceed `margin`, "
    "and fails when either upper bound doesn't. With no null, `retrained` or under 10 units, "
    "it is inconclusive.",
    functions=("kb.methods.ablation.cag",),
)
