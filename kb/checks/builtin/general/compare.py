"""One system against a baseline, or against several."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from kb.checks.builtin._shared import described
from kb.checks.builtin.general._params import FAMILY, Comparing
from kb.checks.method import Measurement, Method
from kb.model.cards import Bound

if TYPE_CHECKING:
    from kb.checks.inputs import Inputs


def measure(inputs: "Inputs", params: Comparing) -> Measurement:
    from kb.checks.builtin.general._measuring import measure

    return measure(inputs, params)


def own_control(inputs: "Inputs", params: Comparing, expect: Mapping[str, Bound]) -> Measurement | None:
    from kb.checks.builtin.general._measuring import control

    return control(inputs, params, expect)


METHOD = Method(
    name="compare",
    version=1,
    summary="Whether one system is higher than, lower than or the same as its baselines.",
    params=Comparing,
    values={
        "n": "The number of pairs. Unpaired, the units of the smaller side. Of several results, the least.",
        "a": "The statistic of `a`.",
        "b": "The statistic of `b`. With several baselines, that of the least favourable one.",
        **described("difference", "a − b.", "the 95% interval", ""),
        "interval": "The name of the interval. None if the data gives none.",
        "units_needed": "If the verdict is inconclusive: about how many units would settle it.",
        "baseline": "The baseline that `b` and `difference` are for.",
        "baselines": "With several baselines: for each, its `n`, `a`, `b`, `difference`, `ci_low`, "
        "`ci_high`, `interval` and `verdict`.",
        "table": "With `per`: the same for each group and baseline, with its labels (`per`) and `baseline`.",
    },
    measure=measure,
    family=FAMILY,
    verdict="Meets when the whole interval of a − b lies on the side of `claim`, for every baseline. Fails "
    "when it lies on the other side for one. Anything else is inconclusive. "
    "With no `claim`, `expect` decides.",
    functions=("kb.methods.general.compare",),
    own_control=own_control,
)
