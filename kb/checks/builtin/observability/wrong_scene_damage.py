"""Whether a state holds anything of its own scene, or only a prior."""

from typing import TYPE_CHECKING, Any, Self

from pydantic import Field, model_validator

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
        _paired.require_distinct(self.own, self.wrong)
        if self.donor and len(self.unit) > 1:
            raise ValueError("`donor` names a scene, so `unit` must be one column")
        return self


def measure(inputs: "Inputs", params: Params) -> Measurement:
    from kb.methods.paired import equivalent, paired_bootstrap

    table, keys = _paired.by_unit(inputs, params)
    for row, donor in enumerate(table.texts(params.donor) if params.donor else ()):
        if donor.casefold() == keys[row][0].casefold():
            raise ValueError(f"{table.place(row)}: the scene is its own donor. Swap in another scene's state")
    damage = table.numbers(params.wrong) - table.numbers(params.own)
    found = paired_bootstrap(damage, **_paired.drawing(inputs, params))
    reasons = _paired.too_few(found.n, params)
    specific = None
    if not reasons and found.ci_low is not None and found.ci_high is not None:
        specific = True if found.ci_low > params.margin else False if found.ci_high < params.margin else None
    about_zero = equivalent(found, params.margin, min_units=params.min_units)
    if not specific:
        prior = ": the result may come from a prior that all scenes share" if about_zero else ""
        reasons.append(f"the damage, {_paired.in_words(found)}, isn't clearly above {params.margin:g}{prior}")
    values: dict[str, Any] = {"n": found.n, "damaged": found.improved, "about_zero": about_zero}
    label, limits = f"{params.wrong} − {params.own}", {"margin": params.margin}
    figure = _paired.unit_figure("Damage from a wrong state", label, keys, damage, found, limits)
    return Measurement(
        values | _paired.estimate("damage", found), _paired.VERDICTS[specific], reasons, figure
    )


METHOD = Method(
    name="wrong-scene-damage",
    version=1,
    summary="How much the error grows when a scene is given another scene's state.",
    params=Params,
    values={
        "n": "The number of units.",
        **_paired.described("damage", "The mean of wrong − own."),
        "damaged": "How many units get worse.",
        "about_zero": "True if the interval is within ±`margin`, false if wholly outside, and else null.",
    },
    measure=measure,
    family=_paired.FAMILY,
    verdict="Meets when the interval of the damage lies above `margin`, and fails when it lies below. "
    "Otherwise it is inconclusive.",
    functions=("kb.methods.paired.paired_bootstrap", "kb.methods.paired.equivalent"),
)
