"""Whether the refinement target follows its formula and stays within δ of the truth."""

from typing import TYPE_CHECKING, Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from kb.checks.builtin._criteria import Criteria, counted
from kb.checks.builtin._figures import chart
from kb.checks.builtin._shared import column
from kb.checks.method import Measurement, Method
from kb.model.fields import Filled, Many, Mapping, Model, items, pairs, text
from kb.model.records import Figure, Series

if TYPE_CHECKING:
    from kb.checks.inputs import Inputs
    from kb.methods.bootstrap import Floats
    from kb.tables import Table


class Params(Model):
    form: Literal["source", "corrected"] = Field(
        description="`source` is ŷ + clip(s − y, ±δ), and `corrected` is y + clip(s − y, ±δ)."
    )
    delta: float | None = Field(default=None, ge=0, description="δ for all rows. Give this or `deltas`.")
    deltas: Mapping[Annotated[float, Field(ge=0)]] = pairs("δ for each label in the `metric` column.")
    metric: Filled = column("metric", "The column that names a row's metric, for `deltas`.")
    truth: Filled = column("truth", "The column of y, the true score.")
    teacher: Filled = column("teacher", "The column of s, the teacher's score.")
    prediction: Filled = column("prediction", "The column of ŷ, read only by `source`.")
    target: str = text("A column of the targets that training used. Without it, only the formula is checked.")
    tolerance: float = Field(default=1e-6, gt=0, lt=1, description="The rounding allowed in a target.")
    unit: Many[Filled] = items("Columns that identify a row. A repeat is an error.")

    @model_validator(mode="after")
    def _one_delta(self) -> Self:
        if (self.delta is None) == (not self.deltas):
            raise ValueError("give either delta or deltas")
        return self


VALUES = {
    "n": "The number of rows.",
    "target_min": "The lowest target: the logged one with `target`, or else the formula's.",
    "target_max": "The highest target.",
    "max_deviation": "The furthest that a target lies from the truth.",
    "violations": "Targets further than δ from the truth.",
    "clipped": "Rows whose teacher is further than δ from the truth, so that the clip acts.",
    "mismatches": "With `target`: logged targets that differ from the formula's.",
    "max_error": "With `target`: the largest such difference.",
}


def measure(inputs: "Inputs", params: Params) -> Measurement:
    from kb.methods.targets import refinement_target, refinement_target_as_written

    table = inputs.table
    if params.unit:
        table.require_unique(*params.unit)
    truth, teacher, delta = table.numbers(params.truth), table.numbers(params.teacher), _deltas(table, params)
    if params.form == "source":
        formula = refinement_target_as_written(
            truth, teacher, delta, prediction=table.numbers(params.prediction)
        )
    else:
        formula = refinement_target(truth, teacher, delta)
    targets = table.numbers(params.target) if params.target else formula
    deviation = abs(targets - truth)
    excess = deviation - delta
    values: dict[str, Any] = {
        "n": len(table),
        "target_min": targets.min(),
        "target_max": targets.max(),
        "max_deviation": deviation.max(),
        "violations": (excess > params.tolerance).sum(),
        "clipped": (abs(teacher - truth) > delta + 2 * params.tolerance).sum(),
    }
    criteria, row = Criteria(), int(excess.argmax())
    furthest = (
        f"{values['violations']} of {len(table)} targets lie further than δ from the truth. In "
        f"{table.place(row)} it is {targets[row]:.8g}, for a truth of {truth[row]:.8g} and δ = {delta[row]:g}"
    )
    criteria.forbid("beyond_delta", values["violations"], furthest)
    if params.target:
        errors = abs(targets - formula)
        values |= {"mismatches": (errors > params.tolerance).sum(), "max_error": errors.max()}
        row = int(errors.argmax())
        furthest = (
            f"{values['mismatches']} of {len(table)} targets don't follow the {params.form} form. In "
            f"{table.place(row)} it gives {formula[row]:.8g}, and {targets[row]:.8g} is logged"
        )
        criteria.forbid("mismatches", values["mismatches"], furthest)
    else:
        criteria.notes.append("no `target` is named, so this checks the formula, and not what training used")
    untested = "no teacher is further than δ from the truth, so the clip is untested"
    criteria.need("clipped", values["clipped"], untested, min=1)
    figure = _figure(teacher - truth, targets - truth, params)
    return criteria.measurement(values, figure, counted(len(table), "targets", *params.unit))


def _deltas(table: "Table", params: Params) -> "Floats":
    import numpy as np

    if params.delta is not None:
        return np.full(len(table), params.delta)
    keys, codes = table.groups(params.metric)
    if missing := [name for (name,) in keys if name not in params.deltas]:
        raise ValueError(f"`deltas` has no δ for {params.metric} {', '.join(missing[:10])}")
    return np.array([params.deltas[name] for (name,) in keys])[codes]


def _figure(asked: "Floats", given: "Floats", params: Params) -> Figure:
    import numpy as np

    bands = np.array_split(np.argsort(asked, kind="stable"), min(100, len(asked)))
    rows = [band[abs(given[band]).argmax()] for band in bands]
    limit = max(params.deltas.values()) if params.delta is None else params.delta
    label = "largest δ" if params.deltas else "δ"
    series = Series(name="furthest targets", kind="point", x=asked[rows].tolist(), y=given[rows].tolist())
    title = "How far targets move from the truth"
    return chart(title, "teacher − truth", "target − truth", series, y={label: limit, f"−{label}": -limit})


METHOD = Method(
    name="refinement-target",
    version=1,
    summary="The teacher's soft target follows its formula, and stays within δ of the truth.",
    params=Params,
    values=VALUES,
    measure=measure,
    family="gtrs",
    verdict="It fails when a target lies further than δ from the truth, or a logged one breaks the form. "
    "Otherwise it meets, unless the clip never acts, which is inconclusive.",
    functions=("kb.methods.targets.refinement_target", "kb.methods.targets.refinement_target_as_written"),
)
