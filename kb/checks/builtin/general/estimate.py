"""A mean, a rate, a median or an IQM, with its interval."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from kb.checks.builtin._shared import described
from kb.checks.builtin.general._params import FAMILY, Estimating
from kb.checks.method import Measurement, Method
from kb.model.cards import Bound

if TYPE_CHECKING:
    from kb.checks.inputs import Inputs


def measure(inputs: "Inputs", params: Estimating) -> Measurement:
    from kb.checks.builtin.general._measuring import measure

    return measure(inputs, params)


def own_control(inputs: "Inputs", params: Estimating, expect: Mapping[str, Bound]) -> Measurement | None:
    from kb.checks.builtin.general._measuring import control

    return control(inputs, params, expect)


METHOD = Method(
    name="estimate",
    version=1,
    summary="A mean, a rate, a median or an IQM over independent units, with its interval.",
    params=Estimating,
    values={
        "n": "The number of units. With `per`, that of the smallest group.",
        **described(
            "estimate",
            "The statistic. With `per`, that of the least favourable group, or none if there is no bound.",
            "the 95% interval",
            "",
        ),
        "interval": "The name of the interval. None if the data gives none.",
        "units_needed": "If the verdict is inconclusive: about how many units would settle it.",
        "table": "With `per`: for each group, its labels (`per`), `n`, `estimate`, `ci_low`, `ci_high`, "
        "`interval`, `verdict`, and `best`: whether it is the best of its task or can't be told from it.",
        "best": "With `per`: `highest` or `lowest`.",
    },
    measure=measure,
    family=FAMILY,
    verdict="Meets when the whole interval is within `at_least` and `at_most`, and fails when none of it is. "
    "Anything else is inconclusive. With neither bound, `expect` decides.",
    functions=("kb.methods.general.estimate",),
    own_control=own_control,
)
