"""The contract ablation gap, beside its matched null and the oracle."""

from typing import TYPE_CHECKING, Any, Literal

from pydantic import Field

from kb.checks.builtin._criteria import Criteria
from kb.checks.builtin._figures import chart, with_intervals
from kb.checks.builtin._shared import described, distinct
from kb.checks.builtin.contract._ablation import INTERVAL, AblationParams, ablate, above_margin, units_of
from kb.checks.method import Measurement, Method
from kb.model.fields import required, text

if TYPE_CHECKING:
    from kb.checks.inputs import Inputs


class Params(AblationParams):
    collapsed: str = required("The column of scores with one part of the contract collapsed.")
    matched_null: str = text("The column of scores with the collapsed format, but the information kept.")
    oracle: str = text("The column of scores of a policy that sees the true state.")
    regime: Literal["fixed", "retrained"] = Field(
        default="fixed",
        description="Whether every arm ran the same policy, or the collapsed one was retrained.",
    )

    _arms_differ = distinct("full", "collapsed", "matched_null", "oracle")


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
    arms = params.full, params.collapsed, params.matched_null, params.oracle
    result = ablate(inputs, params, *arms, margin=params.margin, regime=params.regime)
    criteria = Criteria(inputs.descriptive)
    above_margin(criteria, result, params.margin)
    criteria.need("regime", params.regime, equals="fixed")
    values: dict[str, Any] = {"n": result.n}
    for name in ("cag", "null_gap", "beyond_null", "oracle_gap"):
        values |= criteria.reported(name, getattr(result, name))
    values |= {"about_zero": result.about_zero, "reading": result.reading}
    criteria.notes = reasons = list(result.reasons)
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
    series = with_intervals("mean and 99% interval", {label: gap for label, gap in gaps.items() if gap})
    title = "CAG beside the matched null and the oracle"
    figure = chart(title, "gap", "difference in score", series, y={"margin": params.margin})
    return criteria.measurement(values, figure, units_of(result.n, params))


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
