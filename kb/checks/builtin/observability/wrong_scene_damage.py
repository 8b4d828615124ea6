"""Whether a state holds anything of its own scene, or only a prior."""

from typing import TYPE_CHECKING, Any, Self

from pydantic import Field, model_validator

from kb.checks.builtin._criteria import counted
from kb.checks.builtin._shared import PERCENTILE, deciding, described, drawing, require_distinct, values_of
from kb.checks.builtin.observability import _paired
from kb.checks.method import Measurement, Method
from kb.model.fields import required, text

if TYPE_CHECKING:
    from kb.checks.inputs import Inputs


class Params(_paired.Resampling, _paired.Units):
    own: str = required("The column of errors with the scene's own state. Lower is better.")
    wrong: str = required("The column of errors, from the same cameras, with another scene's state.")
    donor: str = text("The column that names that other scene. A scene that is its own donor is an error.")
    margin: float = Field(gt=0, description="Damage within ± this is about 0.")

    @model_validator(mode="after")
    def _two_columns(self) -> Self:
        require_distinct(self.own, self.wrong)
        if self.donor and len(self.unit) > 1:
            raise ValueError("`donor` names a scene, so `unit` must be one column")
        return self


def measure(inputs: "Inputs", params: Params) -> Measurement:
    from kb.methods.paired import Requirement, equivalent, paired_bootstrap

    table, keys = _paired.by_unit(inputs, params)
    for row, donor in enumerate(table.texts(params.donor) if params.donor else ()):
        if donor.casefold() == keys[row][0].casefold():
            raise ValueError(f"{table.place(row)}: the scene is its own donor. Swap in another scene's state")
    damage = table.numbers(params.wrong) - table.numbers(params.own)
    found = paired_bootstrap(damage, **drawing(inputs, params))
    about_zero = equivalent(found, params.margin, min_units=params.min_units)
    values: dict[str, Any] = {"n": found.n, "damaged": found.improved, "about_zero": about_zero}
    values |= values_of("damage", _paired.percentile(found))
    label, limits = f"{params.wrong} − {params.own}", {"margin": params.margin}
    figure = _paired.unit_figure(params.unit, label, keys, damage, found, limits)
    specific = Requirement(
        "damage", found.deciding(params.min_units), {"above": params.margin}, on_value=inputs.descriptive
    )
    measured = Measurement(
        values,
        None,
        _paired.too_few(found.n, params),
        figure,
        deciding("damage", found.estimate),
        units=counted(found.n, "units", *params.unit),
    )
    measured = _paired.judged(measured, [specific], params, inputs.descriptive)
    if measured.verdict != "meets":
        prior = ": the result may come from a prior that all scenes share" if about_zero else ""
        measured.reasons.append(f"the damage, {found.estimate}, isn't clearly above {params.margin:g}{prior}")
    return measured


METHOD = Method(
    name="wrong-scene-damage",
    version=2,
    summary="How much the error grows when a scene is given another scene's state.",
    params=Params,
    values={
        "n": "The number of units.",
        **described("damage", "The mean of wrong − own.", PERCENTILE),
        "damaged": "How many units get worse.",
        "about_zero": "True if the interval is within ±`margin`, false if wholly outside, and else null.",
    },
    measure=measure,
    family="observability",
    verdict="Meets when the interval of the damage lies above `margin`, and fails when it lies below. "
    "Otherwise it is inconclusive.",
    functions=("kb.methods.paired.paired_bootstrap", "kb.methods.paired.equivalent"),
)
