"""What the methods on one row for each unit share."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from kb.checks.builtin._criteria import Criteria, counted
from kb.checks.builtin._figures import bars, chart, on_axis
from kb.checks.builtin._shared import PERCENTILE, deciding, described, drawing, require_distinct
from kb.checks.method import Measurement
from kb.methods.verdicts import Estimate
from kb.model.fields import Filled, Many, Model, items, required, text
from kb.model.records import Figure, Series

if TYPE_CHECKING:
    from kb.checks.inputs import Inputs
    from kb.methods.bootstrap import Floats
    from kb.methods.paired import Difference, Requirement
    from kb.tables import Table

MAX_BARS = 200
MAX_RIVALS = 100
_BOUNDS = {"at_least": "min", "at_most": "max"}

MinGain = Annotated[
    float, Field(gt=0, description="The smallest mean gain that matters. The source experiment used 0.02.")
]
MinNotWorse = Annotated[
    float,
    Field(ge=0, le=1, description="The share of units that must not be worse. The experiment used 0.75."),
]


class Units(Model):
    unit: Many[Filled] = required("The columns that identify a row, such as the scene. A repeat is an error.")


class Resampling(Model):
    resamples: int = Field(default=10_000, ge=100, le=1_000_000, description="How many resamples of units.")
    seed: int = Field(default=0, ge=0, description="The seed of the bootstrap.")
    min_units: int = Field(default=10, ge=2, description="With fewer units, an interval decides nothing.")


class Paired(Resampling, Units):
    column: str = text("The column of differences. Positive is a gain.")
    a: str = text("In place of `column`: the difference is a − b. For errors, `a` is the baseline.")
    b: str = text("The column subtracted from `a`.")
    rivals: Many[Filled] = items("The columns of the other variants that this one was picked from.")
    rivals_replace: Literal["a", "b"] | None = Field(
        default=None, description="With `a`, `b` and `rivals`: which of the two each rival stands in for."
    )

    @model_validator(mode="after")
    def _one_difference(self) -> Self:
        if (bool(self.column), bool(self.a), bool(self.b)) not in ((True, False, False), (False, True, True)):
            raise ValueError("give either `column`, or both `a` and `b`")
        if bool(self.rivals_replace) != bool(self.rivals and self.a):
            raise ValueError("`rivals_replace` (a or b) goes with `a`, `b` and `rivals`, and they need it")
        if len(self.rivals) > MAX_RIVALS:
            raise ValueError(f"there are {len(self.rivals)} rivals, and the limit is {MAX_RIVALS}")
        require_distinct(self.column, self.a, self.b, *self.rivals)
        return self


def by_unit(inputs: "Inputs", params: Units) -> tuple["Table", list[tuple[str, ...]]]:
    """The rows sorted by ID as text, which fixes the draws, and the IDs."""
    keys, codes = inputs.table.groups(*params.unit)
    if len(keys) < len(codes):
        inputs.table.require_unique(*params.unit)
    return inputs.table.take(codes.argsort()), keys


def too_few(n: int, params: Resampling) -> list[str]:
    if n == 1:
        return ["there is only one unit, so there is no interval and no leave-one-out mean"]
    reason = f"there are {n} units, below min_units {params.min_units}: too few to trust an interval"
    return [reason] if n < params.min_units else []


def enough_units(n: int, params: Resampling) -> Criteria:
    criteria = Criteria()
    criteria.need("n", n, min=params.min_units)
    return criteria


def percentile(found: "Difference | None") -> Estimate | None:
    """The interval that the values report. `found.estimate` is the one that decides."""
    return Estimate(found.mean, found.ci_low, found.ci_high) if found else None


def judged(
    measurement: Measurement, rule: Sequence["Requirement"], params: Resampling, descriptive: bool
) -> Measurement:
    """With the verdict and the conditions of a rule. A part that only its value meets keeps a check weak."""
    criteria, notes = Criteria(), []
    for part in rule:
        limits = {_BOUNDS.get(kind, kind): at for kind, at in part.limits.items()}
        criteria.descriptive = exact = part.on_value and descriptive
        group, _, name = part.name.rpartition(" ")
        criteria.condition(name, part.estimate, group, **limits)
        outcome = part.by_value() if exact else part.outcome()
        if uncertain := not exact and outcome != part.by_interval():
            notes.append(
                f"{part.name} is {part.estimate}: the value reaches its limit, but not the whole interval"
            )
        criteria.overrule(outcome=outcome, uncertain=uncertain)
    if criteria.verdict == "inconclusive":
        # Too few units act by leaving the intervals out. This row says why they are missing.
        criteria.need("n", measurement.values["n"], min=params.min_units)
    reasons = measurement.reasons + (notes if criteria.verdict == "meets" else [])
    return replace(measurement, verdict=criteria.verdict, reasons=reasons, conditions=criteria.conditions)


def unit_figure(
    unit: list[str],
    label: str,
    keys: list[tuple[str, ...]],
    each: "Floats",
    found: "Difference",
    limits: Mapping[str, float],
) -> Figure:
    """A bar for each unit, smallest first; for many units, their quantiles."""
    import numpy as np

    if len(each) <= MAX_BARS:
        order = each.argsort(kind="stable")
        series = bars(label, (", ".join(keys[i]) for i in order), each[order])
    else:
        ranks = np.linspace(0, 100, MAX_BARS + 1)
        series = Series(name=label, kind="line", x=ranks.tolist(), y=np.percentile(each, ranks).tolist())
    across = ", ".join(unit) if series.kind == "bar" else "percentile of units"
    title = f"{label}, for each {', '.join(unit)}"
    return on_axis(
        chart(title, across, label, series, y={"mean": found.mean, **limits}), "y", "mean", "damage"
    )


PAIRED_VALUES = {
    "n": "The number of units.",
    **described("mean", "The mean difference.", PERCENTILE, ""),
    "median": "The median difference.",
    "improved": "How many differences are above 1e-8.",
    "tied": "How many are within 1e-8 of 0.",
    "worse": "How many are below −1e-8.",
    "loso_min": "The lowest mean with one unit left out.",
    "loso_max": "The highest mean with one unit left out.",
    "top1": "The largest difference's share of the sum of the positive ones.",
    "top3": "The share of the three largest.",
    "simultaneous_low": "With `rivals`: the low end of a 95% interval that holds for all variants at once.",
    "simultaneous_high": "With `rivals`: the high end of that interval.",
    "rivals": "With `rivals`: `mean`, `simultaneous_low` and `simultaneous_high` for each.",
}


def compare(
    inputs: "Inputs", params: Paired, limits: Mapping[str, float]
) -> tuple["Difference", Measurement]:
    """The measurement has no verdict yet. With `rivals`, the interval that decides allows for the choice."""
    import numpy as np

    from kb.methods.bootstrap import covering
    from kb.methods.paired import (
        difference_estimate,
        median_estimate,
        paired_bootstrap,
        simultaneous_intervals,
    )

    table, keys = by_unit(inputs, params)

    def difference(rival: str = "") -> "Floats":
        if params.column:
            return table.numbers(rival or params.column)
        sides = {"a": params.a, "b": params.b} | ({str(params.rivals_replace): rival} if rival else {})
        return table.numbers(sides["a"]) - table.numbers(sides["b"])

    columns = [difference(), *map(difference, params.rivals)]
    found = paired_bootstrap(columns[0], **drawing(inputs, params))
    values: dict[str, Any] = found.values()
    reasons = too_few(found.n, params)
    level = 1 - 0.05 / len(columns)
    if found.n > 1 and found.estimate.low is None:
        reasons.append("no interval decides, because equal differences can't show how far the next may lie")
    if found.top1 is None:
        reasons.append("top1 and top3 have no value, because no unit improved")
    if params.rivals:
        intervals = simultaneous_intervals(np.stack(columns).T, **drawing(inputs, params))
        own, *others = (
            dict(zip(("simultaneous_low", "simultaneous_high"), ends or (None, None), strict=True))
            for ends in intervals
        )
        rivals = zip(params.rivals, columns[1:], others, strict=True)
        values |= own | {"rivals": {name: {"mean": each.mean(), **ends} for name, each, ends in rivals}}
        if intervals[0] is None:
            reasons.append("there is no simultaneous interval, because too few units of some variant differ")
        found = replace(found, estimate=covering(difference_estimate(columns[0], level), *own.values()))
    estimates = deciding("mean", found.estimate, "") | {"median": median_estimate(columns[0], level)}
    estimates |= dict.fromkeys(("simultaneous_low", "simultaneous_high"), found.estimate)
    label = params.column or f"{params.a} − {params.b}"
    figure = unit_figure(params.unit, label, keys, columns[0], found, limits)
    return found, Measurement(
        values, None, reasons, figure, estimates, units=counted(found.n, "units", *params.unit)
    )
