"""Whether a baseline, run again, gives the earlier figures."""

from typing import TYPE_CHECKING, Any, Self

from pydantic import Field, model_validator

from kb.checks.builtin._criteria import Criteria, counted
from kb.checks.builtin._shared import require_distinct
from kb.checks.builtin.observability._paired import Units, by_unit
from kb.checks.method import Measurement, Method
from kb.model.fields import Filled, Mapping, pairs
from kb.model.records import Figure, Mark, Series

if TYPE_CHECKING:
    from kb.checks.inputs import Inputs


class Params(Units):
    expected: Mapping[float] = pairs("For each column, the mean over units that it must reproduce.")
    earlier: Mapping[Filled] = pairs("For each column, that of the earlier run, to match unit by unit.")
    tolerance: float = Field(ge=0, description="The largest absolute deviation that still reproduces.")

    @model_validator(mode="after")
    def _something_to_reproduce(self) -> Self:
        if not self.expected and not self.earlier:
            raise ValueError("give `expected`, `earlier` or both")
        for pair in self.earlier.items():
            require_distinct(*pair)
        return self


def measure(inputs: "Inputs", params: Params) -> Measurement:
    from kb.methods.observability.gaps import reproduces

    table, keys = by_unit(inputs, params)
    compared = {f"mean {name}": (table.numbers(name).mean(), old) for name, old in params.expected.items()}
    for name, earlier in params.earlier.items():
        now, then = table.numbers(name), table.numbers(earlier)
        worst = int(abs(now - then).argmax())
        compared[f"{name} of {', '.join(keys[worst])}"] = now[worst], then[worst]
    reasons = [
        f"{name} is {new:.10g}, not {old:.10g} ± {params.tolerance:g}"
        for name, (new, old) in compared.items()
        if not reproduces(new, old, params.tolerance)
    ]
    deviations = {name: float(new - old) for name, (new, old) in compared.items()}
    values: dict[str, Any] = {"n": len(keys), "status": "FAIL" if reasons else "PASS"}
    values |= {"max_deviation": max(map(abs, deviations.values())), "deviations": deviations}
    figure = Figure(
        title="Deviation from the earlier run",
        x_label="figure",
        y_label="now − earlier",
        series=[Series(name="deviation", kind="bar", x=list(deviations), y=list(deviations.values()))],
        marks=[Mark(axis="y", at=sign * params.tolerance, label="tolerance") for sign in (-1, 1)],
    )
    criteria = Criteria(failures=reasons)
    criteria.condition("max_deviation", values["max_deviation"], max=params.tolerance)
    criteria.overrule(outcome="fails" if reasons else "meets")
    return criteria.measurement(values, figure, counted(len(keys), "units", *params.unit))


METHOD = Method(
    name="baseline-reproduction",
    version=1,
    summary="Whether a rerun gives the earlier figures, within a declared tolerance.",
    params=Params,
    values={
        "n": "The number of units.",
        "status": "PASS or FAIL.",
        "max_deviation": "The largest absolute deviation.",
        "deviations": "Now − earlier, for each mean in `expected` and each worst unit in `earlier`.",
    },
    measure=measure,
    family="observability",
    verdict="Meets when every deviation is within `tolerance`, and otherwise fails.",
    functions=("kb.methods.observability.gaps.reproduces",),
)
