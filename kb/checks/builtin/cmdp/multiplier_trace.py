"""Whether the Lagrange multiplier answers the cost as it should."""

from typing import TYPE_CHECKING, Any, Self

from pydantic import Field, model_validator

from kb.checks.builtin._criteria import counted
from kb.checks.builtin._figures import chart
from kb.checks.builtin._shared import require_distinct
from kb.checks.builtin.cmdp._cmdp import EpisodeCriteria, read_slices
from kb.checks.method import Measurement, Method
from kb.model.fields import Filled, Many, Model, items, required
from kb.model.records import Series

if TYPE_CHECKING:
    from kb.checks.inputs import Inputs
    from kb.methods.bootstrap import Floats

SPANS = 20
BUCKETS = 100
FAULTS = {
    "stuck": "the cost stays over budget and λ doesn't rise, so check the update",
    "spiking": "λ jumps and falls back to zero, so check its learning rate and the variance of a batch",
    "saturated": "λ stays high and the cost stays over budget, so check the actor and the critic's gradient",
}


class Params(Model):
    step: str = required("The column that orders the evaluations, such as the epoch.")
    multiplier: str = required("The column of λ.")
    cost: str = required("The column of the cost J_C that the update saw.")
    run: Many[Filled] = items("Columns, such as the seed, that tell training runs apart. Each is judged.")
    budget: float = Field(description="d, the limit on J_C.")
    window: int = Field(ge=2, description="How many evaluations in a row count as lasting.")
    min_rise: float = Field(ge=0, description="Through a window over budget, λ must gain more than this.")
    near_zero: float = Field(ge=0, description="Up to this, λ counts as zero.")
    spike: float = Field(description="A brief rise from zero to at least this is a spike.")
    saturation: float = Field(description="From this up, λ is high. It is no more than any cap on λ.")

    @model_validator(mode="after")
    def _ordered(self) -> Self:
        require_distinct(self.step, self.multiplier, self.cost)
        if self.near_zero >= min(self.spike, self.saturation):
            raise ValueError("`near_zero` must be below `spike` and `saturation`")
        return self


VALUES = {
    "n": "The number of evaluations.",
    "runs": "The number of training runs.",
    "stuck": "How many stretches are over budget without a rise in λ.",
    "spiking": "How many times λ spikes.",
    "saturated": "How many stretches have a high λ and a mean cost over budget.",
    "spans": f"The first {SPANS} of all these, each with its `fault`, `run`, and `first` and `last` step.",
    "responded": "How many runs show λ rising through a window over budget.",
    "over_budget_rate": "The share of evaluations whose cost is over budget.",
    "multiplier_mean": "The mean of λ.",
    "multiplier_max": "The highest λ.",
}


def measure(inputs: "Inputs", params: Params) -> Measurement:
    import numpy as np

    from kb.methods.cmdp.multiplier import multiplier_trace

    table = inputs.table
    steps, lam, cost = (table.numbers(name) for name in (params.step, params.multiplier, params.cost))
    names, codes = read_slices(table, params.run)
    options = params.model_dump(include={"window", "min_rise", "near_zero", "spike", "saturation"})
    criteria, counts, responded = EpisodeCriteria(), dict.fromkeys(FAULTS, 0), 0
    spans: list[dict[str, Any]] = []
    shown, unsettled = [], dict.fromkeys(("short_runs", "unresponsive_runs", "runs_over_budget"), 0)
    for code, name in names.items():
        rows = np.flatnonzero(codes == int(code))
        rows = rows[np.argsort(steps[rows], kind="stable")]
        if len(repeats := rows[1:][np.diff(steps[rows]) == 0]):
            raise ValueError(
                f"{table.place(int(repeats[0]))}: {params.step} {steps[repeats[0]]:.15g} is repeated. "
                "If the file holds several training runs, name their column in `run`"
            )
        trace = multiplier_trace(lam[rows], cost[rows], params.budget, **options)
        where = f" in run {name}" if name else ""
        for fault, meaning in FAULTS.items():
            found = [steps[rows[list(span)]] for span in getattr(trace, fault)[:SPANS]]
            counts[fault] += len(getattr(trace, fault))
            spans += [{"fault": fault, "run": name, "first": a, "last": b} for a, b in found]
            if found:
                criteria.failures.append(f"{fault} from {params.step} {found[0][0]:.15g}{where}: {meaning}")
        responded += trace.responded
        if len(rows) < params.window:
            unsettled["short_runs"] += 1
            criteria.doubts.append(f"{len(rows)} evaluations{where} don't fill a window of {params.window}")
        elif not trace.responded:
            unsettled["unresponsive_runs"] += 1
            criteria.doubts.append(f"λ is never seen to rise through a window over budget{where}")
        elif trace.ends_over_budget:
            unsettled["runs_over_budget"] += 1
            criteria.doubts.append(f"the trace ends over budget{where}, so λ has yet to bring the cost down")
        faults = len(trace.stuck + trace.spiking + trace.saturated)
        shown.append(((faults, trace.ends_over_budget or not trace.responded), where, rows))

    for fault, count in counts.items():
        criteria.forbid(fault, count)
    for lack, count in unsettled.items():
        criteria.need(lack, count, max=0)

    _, where, rows = max(shown, key=lambda run: run[0])
    series = [_line("λ", steps[rows], lam[rows]), _line("J_C − d", steps[rows], cost[rows] - params.budget)]
    title = f"The multiplier and the excess cost{where}"
    figure = chart(title, params.step, "λ and J_C − d", *series, y={"on budget": 0})
    values = {
        "n": len(table),
        "runs": len(names),
        **counts,
        "spans": spans[:SPANS],
        "responded": responded,
        "over_budget_rate": (cost > params.budget).mean(),
        "multiplier_mean": lam.mean(),
        "multiplier_max": lam.max(),
    }
    return criteria.measurement(values, figure, counted(len(names), "runs", *params.run))


def _line(name: str, x: "Floats", y: "Floats") -> Series:
    """Thinned to the extremes of each stretch, so that no spike is lost."""
    import numpy as np

    parts = np.array_split(np.arange(len(x)), min(BUCKETS, len(x)))
    kept = np.unique([0, len(x) - 1, *(p[i] for p in parts for i in (y[p].argmin(), y[p].argmax()))])
    return Series(name=name, kind="line", x=x[kept].tolist(), y=y[kept].tolist())


METHOD = Method(
    name="multiplier-trace",
    version=1,
    summary="Whether the Lagrange multiplier is stuck, spiking or saturated.",
    params=Params,
    values=VALUES,
    measure=measure,
    family="cmdp",
    verdict="It fails on any of the three faults. It meets when, in every run, λ rises through some window "
    "over budget and the trace doesn't end with such a window.",
    functions=("kb.methods.cmdp.multiplier.multiplier_trace",),
)
