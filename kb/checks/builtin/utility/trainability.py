"""The gain in success rate over a control, at the lowest seed."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

from pydantic import Field

from kb.checks.builtin._criteria import Criteria, counted, unmet
from kb.checks.builtin._figures import chart, on_axis, with_intervals
from kb.checks.builtin._shared import deciding, described, values_of
from kb.checks.method import Measurement, Method
from kb.methods.verdicts import Estimate
from kb.model.fields import Model

if TYPE_CHECKING:
    from kb.checks.inputs import Inputs
    from kb.methods.utility.trainability import Counts
    from kb.tables import Table

MAX_SEEDS = 100


class Params(Model):
    positive_reference: float = Field(
        default=62,
        ge=0,
        le=100,
        description="The success rate, in percent, that the positive control should get.",
    )
    positive_tolerance: float | None = Field(
        default=None,
        ge=0,
        lt=100,
        description="How many points it may be off. Needed with the columns `positive_successes` and "
        "`positive_episodes`.",
    )


VALUES = {
    **described(
        "delta_pp",
        "Trained minus control success rate, in percentage points, at the lowest seed.",
        "a 95% interval, with episodes as the units,",
        prefix="",
    ),
    "seeds": "The number of seeds with a control.",
    "uncontrolled": "The number of seeds without one.",
    "significant": "Whether `delta_pp` itself is at least 20. Null with fewer than two complete seeds.",
    "positive_control": "`holds`, `drifted`, `incomplete`, `no-tolerance` or `absent`.",
    "per_seed": "For each seed: `seed`, `trained`, `control`, `positive`, `delta_pp`, `ci_low`, `ci_high`.",
}


def measure(inputs: "Inputs", params: Params) -> Measurement:
    from kb.methods.utility.trainability import SIGNIFICANT_PP

    found = measure_gain(inputs, params)
    criteria = Criteria(inputs.descriptive)
    enough = criteria.condition("delta_pp", found.estimates.get("delta_pp"), min=SIGNIFICANT_PP)
    criteria.conditions += found.conditions
    if found.verdict:
        criteria.suspend()
    reasons = unmet(enough) if enough.outcome == "inconclusive" and not found.verdict else []
    return replace(
        found, verdict=criteria.verdict, reasons=reasons + found.reasons, conditions=criteria.conditions
    )


def measure_gain(inputs: "Inputs", params: Params) -> Measurement:
    """T without its pass mark, as U needs it. It is inconclusive if T can't be trusted."""
    from kb.methods.utility.trainability import SIGNIFICANT_PP, gain_interval, success_pp, trainability

    table = inputs.table
    if len(table) > MAX_SEEDS:
        raise ValueError(
            f"{inputs.data} has {len(table)} rows, and the limit is {MAX_SEEDS}: one for each seed"
        )
    table.require_unique("seed")
    names = table.texts("seed")
    trained = [_counts(table, "trained", row) for row in range(len(table))]
    control = _optional(table, "control")
    calibrated = table.has("positive_successes") or table.has("positive_episodes")
    positive: list[Counts | None] = _optional(table, "positive") if calibrated else [None] * len(table)
    result = trainability(trained, control)
    state, drift = _positive_control(names, control, positive, params)

    criteria = Criteria()
    notes = criteria.notes
    if state == "absent":
        notes += drift
    else:
        criteria.need("positive_control", state, *drift, equals="holds")
    few = f"it takes two seeds with a control, and there {'is 1' if result.seeds else 'are none'}"
    criteria.need("seeds", result.seeds, few, min=2)
    strongest = max((success_pp(counts) for counts in control if counts), default=0)
    for name, own, counts in zip(names, trained, control, strict=True):
        if counts is None:
            notes.append(f"seed {name} has no control, so it gives no gain and isn't counted")
            # Otherwise, deleting a bad seed's control would turn a failure into a pass.
            if result.significant:
                short = f"seed {name} would fall short against another seed's control: run its own"
                lead = float(success_pp(own) - strongest)
                criteria.need("gain_over_other_control", lead, short, group=name, min=SIGNIFICANT_PP)
    lowest = None
    if result.delta_pp is not None and result.interval:
        lowest = Estimate(float(result.delta_pp), *result.interval, "95% Newcombe interval")
        if result.significant and not inputs.descriptive:
            low = result.interval[0]
            wide = f"the interval reaches down to {low:.3g} pp: too few episodes to show any gain"
            criteria.need("lowest_plausible_gain", low, wide, above=0)
        if not criteria.doubts and not result.significant:
            notes.insert(0, f"the lowest gain is {lowest.value:.10g} pp, below {SIGNIFICANT_PP}")

    rows: list[dict[str, Any]] = []
    intervals: dict[str, Estimate | None] = {}
    for name, own, counts, calibration, gain in zip(
        names, trained, control, positive, result.gains, strict=True
    ):
        intervals[name] = Estimate(float(gain or 0), *gain_interval(own, counts)) if counts else None
        arms = {"seed": name, "trained": own, "control": counts, "positive": calibration}
        rows.append(arms | values_of("delta_pp", intervals[name], ""))
    values = values_of("delta_pp", lowest, "") | {"significant": result.significant, "seeds": result.seeds}
    values |= {"uncontrolled": len(table) - result.seeds, "positive_control": state, "per_seed": rows}
    series = with_intervals("gain", intervals)
    title = "Gain over the control, by seed"
    marks = {"significant": SIGNIFICANT_PP, "lowest": values["delta_pp"]}
    figure = chart(title, "seed", "percentage points", series, y=marks)
    criteria.estimates = deciding("delta_pp", lowest, "") if lowest else {}
    return criteria.measurement(values, on_axis(figure, "y", "delta_pp"), counted(result.seeds, "seeds"))


def _counts(table: "Table", arm: str, row: int) -> "Counts":
    import numpy as np

    from kb.methods.utility.trainability import success_pp

    one = table.take(np.array([row]))
    counts = int(one.integers(f"{arm}_successes")[0]), int(one.integers(f"{arm}_episodes")[0])
    try:
        success_pp(counts)
    except ValueError as error:
        raise ValueError(f"{table.place(row)}: {arm}: {error}") from None
    return counts


def _optional(table: "Table", arm: str) -> "list[Counts | None]":
    """An arm is missing only where both its cells are empty."""
    missing = table.empty(f"{arm}_successes") & table.empty(f"{arm}_episodes")
    return [None if gap else _counts(table, arm, row) for row, gap in enumerate(missing)]


def _positive_control(
    names: list[str], control: "list[Counts | None]", positive: "list[Counts | None]", params: Params
) -> tuple[str, list[str]]:
    from kb.methods.utility.trainability import positive_control_holds

    reference, tolerance = params.positive_reference, params.positive_tolerance
    if tolerance is None:
        if any(positive):
            return "no-tolerance", ["the positive control can't be judged: declare positive_tolerance"]
        return "absent", [
            "there is no positive control, so drift of the model or the benchmark would go unseen"
        ]
    drifted = [
        f"the positive control of seed {name} got {counts[0]}/{counts[1]}, "
        f"outside {reference:g}% ± {tolerance:g}"
        for name, counts in zip(names, positive, strict=True)
        if counts and not positive_control_holds(counts, reference, tolerance)
    ]
    if drifted:
        return "drifted", drifted
    bare = [name for name, own, counts in zip(names, control, positive, strict=True) if own and not counts]
    if bare or not any(positive):
        return "incomplete", [
            f"positive_successes and positive_episodes are missing for seed {', '.join(bare or names)}"
        ]
    return "holds", []


METHOD = Method(
    name="trainability",
    version=2,
    summary="T: the gain in success rate over a control, at the lowest seed.",
    params=Params,
    values=VALUES,
    measure=measure,
    family="utility",
    verdict="It meets when the interval of the lowest gain lies at or above 20 points, and fails when it "
    "lies below. It is also inconclusive with fewer than two complete seeds, a positive control that "
    "doesn't hold, or a seed without a control that looks too weak.",
    functions=tuple(
        f"kb.methods.utility.trainability.{f}"
        for f in ("trainability", "gain_interval", "positive_control_holds")
    ),
)
