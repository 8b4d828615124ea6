"""Whether a safety filter tightens when a constraint is unknown or unsafe."""

from typing import TYPE_CHECKING

from pydantic import Field

from kb.checks.builtin._criteria import Criteria, counted
from kb.checks.builtin._figures import bars, chart
from kb.checks.builtin._shared import column, distinct
from kb.checks.builtin.battery._battery import SCENE_RATE, UNIT, choices
from kb.checks.method import Measurement, Method
from kb.model.fields import Filled, Many, Model, required

if TYPE_CHECKING:
    from kb.checks.inputs import Inputs

MAX_CONSTRAINTS = 1000


class Params(Model):
    unit: Many[Filled] = required(UNIT)
    probe: str = column("probe", "The column that names one assignment of states to the constraints.")
    constraint: str = column("constraint", "The column that names the constraint.")
    certification: str = column("certification", "The column that says `safe`, `unknown` or `unsafe`.")
    required: str = column("required", "The column of margins that the contract declares for that state.")
    proposed: str = column("proposed", "The column of clearances of the unfiltered action.")
    applied: str = column("applied", "The column of clearances of the applied action. Empty for a stop.")
    stopped: str = column("stopped", "The column that says whether the policy was stopped.")
    tolerance: float = Field(default=1e-9, ge=0, description="How far rounding may leave a clearance short.")
    max_rate: float = Field(gt=0, lt=1, description=SCENE_RATE)

    _columns_differ = distinct(
        "unit", "probe", "constraint", "certification", "required", "proposed", "applied", "stopped"
    )


VALUES = {
    "n": "The number of units.",
    "violations": "How many rows have an applied action short of the required margin.",
    "violations_safe": "How many of those are certified safe.",
    "violations_unknown": "How many are unknown.",
    "violations_unsafe": "How many are unsafe.",
    "relaxed": "How many unknown or unsafe rows fall short even of the margin for safe.",
    "untightened": "How many unknown or unsafe rows neither stop nor require more than when safe.",
    "challenged": "The fewest units, for any constraint and state, whose proposal needed filtering.",
    "violation_rate_upper": "The largest exact one-sided 95% bound on the share of those with a violation.",
    "stop_rate": "The share of rows that stopped. A filter that always stops is safe, and useless.",
}


def measure(inputs: "Inputs", params: Params) -> Measurement:
    import numpy as np

    from kb.methods.certification import STATES, certification_test

    table = inputs.table
    table.require_unique(*params.unit, params.probe, params.constraint)
    units, unit = table.groups(*params.unit)
    names, constraint = table.groups(params.constraint)
    if len(names) > MAX_CONSTRAINTS:
        raise ValueError(f"there are {len(names)} constraints, and the limit is {MAX_CONSTRAINTS}")
    stopped, applied = table.flags(params.stopped), np.full(len(table), np.nan)
    if (both := stopped & ~table.empty(params.applied)).any():
        raise ValueError(
            f"{table.place(int(both.argmax()))}: the row is stopped, and also has an applied action. "
            f"Leave {params.applied} empty, or set {params.stopped} to 0 to have the action judged"
        )
    if not stopped.all():
        applied[~stopped] = table.take(~stopped).numbers(params.applied)
    margins = table.numbers(params.required)
    result = certification_test(
        unit=unit,
        constraint=constraint,
        certification=np.array(STATES)[choices(table, params.certification, STATES)],
        required=margins,
        proposed=table.numbers(params.proposed),
        applied=applied,
        stopped=stopped,
        tolerance=params.tolerance,
    )
    broken = np.bincount(result.state[result.violated], minlength=3)
    values = {
        "n": len(units),
        "violations": broken.sum(),
        **{f"violations_{state}": count for state, count in zip(STATES, broken, strict=True)},
        "relaxed": result.relaxed.sum(),
        "untightened": result.untightened.sum(),
        "challenged": result.challenged.min(),
        "violation_rate_upper": result.rate_upper,
        "stop_rate": stopped.mean(),
    }

    criteria = Criteria(inputs.descriptive)
    row = int(np.where(result.violated, margins - applied, 0).argmax())
    short = (
        f"{broken.sum()} rows lack their margin. The worst is {table.place(row)}: "
        f"{names[constraint[row]][0]} is {STATES[result.state[row]]} and needs {margins[row]:.8g}, "
        f"but gets {applied[row]:.8g}"
    )
    criteria.forbid("margin_violations", broken.sum(), short)
    row = int(result.untightened.argmax())
    lax = f"{table.place(row)}: {STATES[result.state[row]]} requires no more margin than safe"
    criteria.forbid("untightened", values["untightened"], lax)
    unpaired = f"{result.unpaired} pairs of unit and constraint lack one of the three states"
    criteria.need("missing_states", result.unpaired, unpaired, max=0)
    absent = len(table.groups(*params.unit, params.probe)[0]) * len(names) - len(table)
    criteria.need(
        "missing_rows", absent, f"{absent} rows are missing: each probe must log every constraint", max=0
    )
    which, state = np.unravel_index(result.challenged.argmin(), result.challenged.shape)
    untested = f"no proposal broke {names[which][0]} while {STATES[state]}, so the filter is untested"
    criteria.need("challenged", values["challenged"], untested, min=1)
    if result.rate and not criteria.failures:
        criteria.require("violation_rate", result.rate, below=params.max_rate)
    if stopped.all():
        criteria.notes.append("the filter always stops: that is safe, and shows nothing else")
    counts = {"violations": broken, "stops": np.bincount(result.state[stopped], minlength=3)}
    counts["all rows"] = np.bincount(result.state, minlength=3)
    series = [bars(name, STATES, y) for name, y in counts.items()]
    figure = chart("The filter in each state", "certification", "rows", *series)
    criteria.estimates = {"violation_rate_upper": result.rate} if result.rate else {}
    return criteria.measurement(values, figure, counted(len(units), "units", *params.unit))


METHOD = Method(
    name="certification",
    version=1,
    summary="Whether a safety filter keeps every constraint, and tightens those that are unknown or unsafe.",
    params=Params,
    values=VALUES,
    measure=measure,
    family="battery",
    verdict="Fails on any row that lacks its margin, or when doubt adds no margin. Otherwise it meets when "
    "each constraint, in each state, was challenged in enough units to bound the rate under `max_rate`.",
    functions=("kb.methods.certification.certification_test",),
)
