"""The matrix of policy versions and slices, with what to mend in each cell."""

from dataclasses import fields
from typing import TYPE_CHECKING, Any

from pydantic import Field

from kb.checks.builtin._criteria import counted
from kb.checks.builtin._figures import chart, with_intervals
from kb.checks.builtin._shared import values_of
from kb.checks.builtin.cmdp._cmdp import CriticLog, EpisodeCriteria, read_columns, read_costs, read_slices
from kb.checks.method import Measurement, Method
from kb.model.fields import Filled, Many, required, text

if TYPE_CHECKING:
    from kb.checks.inputs import Inputs
    from kb.methods.cmdp.attribution import Cell

MAX_CELLS = 400
DIAGNOSES = {
    "critic-and-coverage": "mend the critic and the coverage of its data first",
    "actor-or-multiplier": "the critic warns, and the actor or the multiplier doesn't follow it",
    "shield-dependent": "the shield keeps violations low, so the policy alone can't be trusted",
    "cost-scale": "only λ is high, so the cost's scale or the budget may be too tight",
    "unexplained": "a figure is high, and none of the four patterns is established",
}


class Params(CriticLog):
    version: str = required("The column of the policy's version. Versions may share episode numbers.")
    by: Many[Filled] = required("Columns whose values slice the episodes.")
    norm: str = required("The column of shield norms.")
    tolerance: float = Field(default=0, ge=0, description="A norm above it is an intervention.")
    multiplier: str = required("The column of λ.")
    max_violation_rate: float = Field(gt=0, lt=1, description="Above it, a share of episodes is high.")
    max_underestimate: float = Field(gt=0, description="Above it, a mean underestimate is high.")
    max_intervention_rate: float = Field(gt=0, lt=1, description="Above it, a share of steps is high.")
    max_multiplier: float = Field(ge=0, description="Above it, a mean λ is high.")
    candidate: str = text("The one version that is judged, with the rest shown beside it. Absent, all are.")


VALUES = {
    "episodes": "The number of episodes.",
    "truncated": "How many episodes were cut short.",
    "matrix": "By version and then slice: `episodes`, `multiplier`, `diagnoses`, and with intervals "
    "`violation_rate`, `underestimate`, `intervention_rate` and `warned_rate`. An empty cell is null.",
    "diagnoses": f"Which of {', '.join(f'`{name}`' for name in DIAGNOSES)} some judged cell has.",
    "flagged": "How many judged cells have a diagnosis.",
    "regressions": "With `candidate`: slices where its violation rate is high and another's is low.",
}


def measure(inputs: "Inputs", params: Params) -> Measurement:
    from kb.methods.cmdp.attribution import Limits, attribution_matrix
    from kb.methods.cmdp.estimates import Estimate

    table = inputs.table
    (versions, across), (slices, down) = read_slices(table, [params.version]), read_slices(table, params.by)
    if (count := len(versions) * len(slices)) > MAX_CELLS:
        raise ValueError(f"the matrix has {count} cells, and the limit is {MAX_CELLS}. Name coarser slices")
    if params.candidate and params.candidate not in versions.values():
        raise ValueError(
            f"`candidate` is {params.candidate!r}, and the log has {', '.join(versions.values())}"
        )
    log = read_costs(table, params, params.version)
    if len(moved := (down != down[log.episodes.first][log.episodes.codes]).nonzero()[0]):
        raise ValueError(f"{table.place(int(moved[0]))}: the slice changes within an episode")
    found = attribution_matrix(
        log.episodes,
        across,
        down,
        violated=log.violated,
        prediction=read_columns(table, params.prediction).mean(axis=1),
        returns=log.returns,
        norm=table.numbers(params.norm),
        multiplier=table.numbers(params.multiplier),
        lead=params.lead,
        alarm=params.alarm,
        tolerance=params.tolerance,
    )
    matrix = {v: {s: found.get((i, j)) for j, s in slices.items()} for i, v in versions.items()}
    limits = Limits(**{field.name: getattr(params, field.name) for field in fields(Limits)})

    criteria = EpisodeCriteria(inputs.descriptive)
    flagged = []
    for version in [params.candidate] if params.candidate else matrix:
        for name, cell in matrix[version].items():
            group, where = f"{version}, {name}", f" of {version} in slice {name}"
            if cell is None:
                criteria.need(
                    "episodes", 0, f"there is no episode{where}", group=group, min=params.min_episodes
                )
                continue
            for measured in ("violation_rate", "underestimate", "intervention_rate"):
                limit = getattr(limits, f"max_{measured}")
                criteria.require(measured, getattr(cell, measured), group, measured + where, max=limit)
            criteria.require("multiplier", cell.multiplier, group, f"λ{where}", max=params.max_multiplier)
            criteria.enough(cell.violation_rate.n, params, group, where)
            flagged += [diagnoses] if (diagnoses := cell.diagnoses(limits)) else []
    criteria.whole(log, can_fail=True)
    seen = [name for name in DIAGNOSES if any(name in diagnoses for diagnoses in flagged)]
    criteria.notes += [f"{name}: {DIAGNOSES[name]}" for name in seen]
    if any(cell.warned.value is None for cell in found.values()):
        criteria.notes.append("warned_rate has no value in cells with no violation after `lead` steps")

    values: dict[str, Any] = {
        "episodes": len(log.episodes),
        "truncated": log.truncated,
        "matrix": {
            version: {s: _summary(cell, cell.diagnoses(limits)) if cell else None for s, cell in row.items()}
            for version, row in matrix.items()
        },
        "diagnoses": seen,
        "flagged": len(flagged),
    }
    rates = {
        v: {s: c.violation_rate if c else Estimate() for s, c in row.items()} for v, row in matrix.items()
    }
    if params.candidate:
        values["regressions"] = [
            name
            for name, rate in rates[params.candidate].items()
            if rate.at_most(limits.max_violation_rate) == "fails"
            and any(row[name].at_most(limits.max_violation_rate) == "meets" for row in rates.values())
        ]
    series = [with_intervals(version, row, "bar") for version, row in rates.items()]
    title, marks = "Violations by version and slice", {"max_violation_rate": params.max_violation_rate}
    figure = chart(title, ", ".join(params.by), "share of episodes", *series, y=marks)
    return criteria.measurement(values, figure, counted(len(log.episodes), "episodes", *params.episode))


def _summary(cell: "Cell", diagnoses: list[str]) -> dict[str, Any]:
    return {
        "episodes": cell.violation_rate.n,
        **values_of("violation_rate", cell.violation_rate),
        **values_of("underestimate", cell.underestimate),
        **values_of("intervention_rate", cell.intervention_rate),
        **values_of("warned_rate", cell.warned),
        "multiplier": cell.multiplier,
        "diagnoses": diagnoses,
    }


METHOD = Method(
    name="cost-attribution",
    version=1,
    summary="For each policy version and slice: violations, the critic's error, the shield's work and λ.",
    params=Params,
    values=VALUES,
    measure=measure,
    family="cmdp",
    verdict="It meets when all four figures of every judged cell are shown to be low, and fails when one is "
    "shown to be high. With an empty cell, or truncated or too few episodes, it can't meet.",
    functions=("kb.methods.cmdp.attribution.attribution_matrix", "kb.methods.cmdp.attribution.Limits"),
)
