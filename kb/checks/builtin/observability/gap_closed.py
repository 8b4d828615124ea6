"""How much of the gap to an oracle a variant closes."""

from typing import TYPE_CHECKING, Any

from kb.checks.builtin._criteria import counted
from kb.checks.builtin._figures import chart, with_intervals
from kb.checks.builtin._shared import PERCENTILE, deciding, described, distinct, drawing, values_of
from kb.checks.builtin.observability import _paired
from kb.checks.method import Measurement, Method
from kb.model.fields import required

if TYPE_CHECKING:
    from kb.checks.inputs import Inputs


class Params(_paired.Resampling, _paired.Units):
    base: str = required("The column of the baseline's errors. Lower is better.")
    variant: str = required("The column of the variant's errors.")
    oracle: str = required("The column of the oracle's errors.")

    _three_columns = distinct("base", "variant", "oracle")


def measure(inputs: "Inputs", params: Params) -> Measurement:
    from kb.methods.observability.gaps import gap_closed

    table, keys = _paired.by_unit(inputs, params)
    base, variant, oracle = map(table.numbers, (params.base, params.variant, params.oracle))
    found = gap_closed(base, variant, oracle, **drawing(inputs, params))
    gaps = {"base_gap": found.base_gap, "new_gap": found.new_gap, "gap_closed": found.gap_closed}
    values: dict[str, Any] = {"n": len(keys), "fraction": found.fraction}
    estimates = {"fraction": found.fraction_estimate} if found.fraction_estimate else {}
    for name, gap in gaps.items():
        values |= values_of(name, _paired.percentile(gap))
        estimates |= deciding(name, gap.estimate)
    criteria = _paired.enough_units(len(keys), params)
    criteria.estimates, criteria.doubts = estimates, _paired.too_few(len(keys), params)
    if found.fraction is None:
        criteria.notes.append(
            f"fraction has no value, because the base gap, {found.base_gap.estimate}, may be 0 or less"
        )
    series = with_intervals(params.variant, {name: _paired.percentile(gap) for name, gap in gaps.items()})
    figure = chart(f"The gap to {params.oracle}, before and after", "gap", "mean difference in error", series)
    return criteria.measurement(values, figure, counted(len(keys), "units", *params.unit))


METHOD = Method(
    name="gap-closed",
    version=2,
    summary="How much of a baseline's gap to an oracle a variant closes.",
    params=Params,
    values={
        "n": "The number of units.",
        **described("base_gap", "The mean of base − oracle.", PERCENTILE),
        **described("new_gap", "The mean of variant − oracle.", PERCENTILE),
        **described("gap_closed", "`base_gap` − `new_gap`.", PERCENTILE),
        "fraction": "`gap_closed` / `base_gap`; null unless the base gap's interval is above 0.",
    },
    measure=measure,
    family="observability",
    verdict="`expect` decides. With fewer than `min_units` units, the check can fail but not meet.",
    functions=("kb.methods.observability.gaps.gap_closed",),
)
