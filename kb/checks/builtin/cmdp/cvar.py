"""The tail of a cost, beside its mean."""

from typing import TYPE_CHECKING, Any

from pydantic import Field

from kb.checks.builtin._criteria import Criteria, counted
from kb.checks.builtin._figures import bars, chart, on_axis
from kb.checks.builtin._shared import deciding, described, drawing, values_of
from kb.checks.builtin.cmdp._cmdp import highest, read_slices
from kb.checks.method import Measurement, Method
from kb.methods.verdicts import Estimate
from kb.model.fields import Filled, Many, Model, items, required
from kb.model.records import Figure

if TYPE_CHECKING:
    from kb.checks.inputs import Inputs
    from kb.methods.bootstrap import Floats

MAX_SLICES = 1000
BINS = 30


class Params(Model):
    column: str = required("The column of costs, one row an episode. Higher is worse.")
    confidence: float = Field(ge=0, lt=1, description="α. At 0.95, CVaR is the mean of the worst 5%.")
    limit: float | None = Field(
        default=None, description="Costs above it count as violations. It gives no verdict: use `expect`."
    )
    min_tail: float = Field(
        default=30, ge=0, description="With fewer rows than this in a tail, the check can fail but not meet."
    )
    by: Many[Filled] = items("Columns whose values slice the rows.")
    unit: Many[Filled] = items("Columns that identify a row, the unit of resampling. A repeat is an error.")
    cluster: Many[Filled] = items("Columns, such as the training seed, whose rows are resampled together.")
    resamples: int = Field(default=2000, ge=100, le=1_000_000, description="How many bootstrap resamples.")
    seed: int = Field(default=0, ge=0, description="The seed of the bootstrap.")


VALUES = {
    "n": "The number of rows.",
    "mean": "The mean cost.",
    "cvar": "The mean of the worst 1 − α of costs, the one on the edge counting in part.",
    "cvar_ci_low": "The low end of a 95% percentile bootstrap interval for `cvar`.",
    "cvar_ci_high": "The high end of that interval. Null when every cost is equal.",
    "tail_n": "n(1 − α), the number of rows in the tail.",
    "violations": "How many costs are above `limit`.",
    **described("violation_rate", "`violations` / `n`.", "an exact two-sided 95% interval"),
    "violation_rate_upper": "The exact one-sided 95% upper bound on the rate.",
    "slices": "With `by`: `n`, `mean`, `cvar`, `tail_n`, `violations` and `violation_rate` for each slice.",
    "worst_slice": "With `by`: the slice with the highest CVaR.",
    "worst_slice_cvar": "With `by`: the CVaR of that slice.",
}


def measure(inputs: "Inputs", params: Params) -> Measurement:
    from kb.methods._checked import members
    from kb.methods.bootstrap import covering
    from kb.methods.cmdp.estimates import step_rate
    from kb.methods.rates import rate_estimate
    from kb.methods.tail import cvar_estimate, cvar_interval, tail_size

    table = inputs.table
    costs = table.numbers(params.column)
    if params.unit:
        table.require_unique(*params.unit)
    values = _summary(costs, params)
    sizes = {"": len(costs)}
    clusters = table.groups(*params.cluster)[1] if params.cluster else None
    estimates = {"mean": cvar_estimate(costs, 0, clusters=clusters)}

    def estimate(rows: Any, level: float) -> Estimate:
        own = None if clusters is None else clusters[rows]
        return cvar_estimate(costs[rows], params.confidence, clusters=own, level=level)

    if params.by:
        names, codes = read_slices(table, params.by, MAX_SLICES)
        parts = members(codes, len(names))
        slices = {
            name: _summary(costs[rows], params) for name, rows in zip(names.values(), parts, strict=True)
        }
        estimates["worst_slice_cvar"] = highest(estimate(rows, 1 - 0.05 / len(parts)) for rows in parts)
        worst = max(slices, key=lambda name: slices[name]["cvar"])
        values |= {"slices": slices, "worst_slice": worst, "worst_slice_cvar": slices[worst]["cvar"]}
        sizes |= {name: summary["n"] for name, summary in slices.items()}
    criteria = _enough_tail(
        {name: float(tail_size(n, params.confidence)) for name, n in sizes.items()}, params
    )
    notes = criteria.notes
    units = len(costs) if clusters is None else int(clusters.max()) + 1
    values["cvar_ci_low"] = values["cvar_ci_high"] = None
    if units < 2:
        notes.append("cvar has no interval, because there is only one unit to resample")
    elif costs.min() == costs.max():
        values["cvar_ci_low"] = values["cvar"]
        notes.append("cvar has no upper bound: every cost is equal, so resampling can't show an unseen tail")
    else:
        values["cvar_ci_low"], values["cvar_ci_high"] = cvar_interval(
            costs, params.confidence, clusters=clusters, **drawing(inputs, params)
        )
    found = cvar_estimate(costs, params.confidence, clusters=clusters)
    estimates |= deciding("cvar", covering(found, values["cvar_ci_low"], values["cvar_ci_high"]))
    if params.limit is not None:
        if clusters is not None and units < len(costs):
            notes.append("violation_rate has no exact bounds, because rows of a cluster aren't independent")
            estimates["violation_rate"] = step_rate(costs > params.limit, clusters)
            values |= dict.fromkeys(
                ("violation_rate_ci_low", "violation_rate_ci_high", "violation_rate_upper")
            )
        else:
            rate, one_sided = (rate_estimate(values["violations"], units, level) for level in (0.95, 0.9))
            values |= values_of("violation_rate", rate) | {"violation_rate_upper": one_sided.high}
            estimates |= deciding("violation_rate", rate) | {"violation_rate_upper": one_sided}
    criteria.estimates = estimates
    resampled = counted(units, "units", *(params.cluster or params.unit))
    return criteria.measurement(values, _histogram(costs, values, params), resampled)


def _enough_tail(tails: dict[str, float], params: Params) -> Criteria:
    """`tails` are by slice, and under "" for all rows. Of the slices, the smallest stands for the rest."""
    criteria = Criteria()
    for name in dict.fromkeys(("", min(tails, key=tails.__getitem__))):
        criteria.need("tail_n", tails[name], group=name, min=params.min_tail)
    criteria.doubts = doubts = [
        f"tail_n{f' of slice {name}' if name else ''} is {tail:.10g}, "
        f"below min_tail {params.min_tail:g}: too few rows to meet"
        for name, tail in tails.items()
        if tail < params.min_tail
    ]
    doubts[5:] = [f"and so are the tails of {len(doubts) - 5} more slices"] if len(doubts) > 5 else []
    return criteria


def _summary(costs: "Floats", params: Params) -> dict[str, Any]:
    from kb.methods.tail import cvar, tail_size

    n = len(costs)
    values = {
        "n": n,
        "mean": cvar(costs, 0),  # Unlike a plain sum, this is exact for constant costs, in any row order.
        "cvar": cvar(costs, params.confidence),
        "tail_n": float(tail_size(n, params.confidence)),
    }
    if params.limit is not None:
        violations = int((costs > params.limit).sum())
        values |= {"violations": violations, "violation_rate": violations / n}
    return values


def _histogram(costs: "Floats", values: dict[str, Any], params: Params) -> Figure:
    import numpy as np

    centres, counts = np.unique(costs, return_counts=True)
    if len(centres) > BINS:
        edges = np.linspace(centres[0], centres[-1], BINS + 1)
        centres, counts = (edges[:-1] + edges[1:]) / 2, np.histogram(costs, edges)[0]
    marks = {
        "mean": values["mean"],
        f"CVaR({params.confidence:g})": values["cvar"] if params.confidence else None,
    }
    series = bars(params.column, centres, counts)
    figure = chart(f"The distribution of {params.column}", params.column, "rows", series, x=marks)
    return on_axis(figure, "x", "mean", "cvar")


METHOD = Method(
    name="cvar",
    version=1,
    summary="The mean of the worst costs, and how often a limit is broken.",
    params=Params,
    values=VALUES,
    measure=measure,
    family="cmdp",
    verdict="`expect` decides, by an interval that is wider than the percentile one. With a tail of fewer "
    "than `min_tail` rows, overall or in a slice, it can fail but not meet.",
    functions=(
        "kb.methods.tail.cvar",
        "kb.methods.tail.cvar_estimate",
        "kb.methods.tail.cvar_interval",
        "kb.methods.tail.tail_size",
        "kb.methods.rates.rate_interval",
        "kb.methods.rates.rate_upper",
    ),
)
