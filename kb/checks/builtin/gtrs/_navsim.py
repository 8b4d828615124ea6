"""What `pdms` and `epdms` share."""

from typing import TYPE_CHECKING, Any

from pydantic import Field

from kb.checks.builtin._criteria import Criteria, counted
from kb.checks.builtin._figures import bars, chart, on_axis
from kb.checks.builtin._shared import PERCENTILE, column, deciding, described, drawing, values_of
from kb.checks.builtin.gtrs._navsim_log import Log, sub_score
from kb.checks.method import Measurement
from kb.methods.verdicts import Estimate
from kb.model.fields import Filled, Many, Model, items, text

if TYPE_CHECKING:
    from kb.checks.inputs import Inputs
    from kb.methods.bootstrap import Floats
    from kb.tables import Table
    from kb.tables.cells import Rows

AVERAGES = ("average", "average_all_frames", "average_all_frames_extended_pdm_score")
"""The labels under which NAVSIM's versions write the plain mean."""


class ScoreParams(Model):
    unit: Many[Filled] = Field(
        default=["token"], min_length=1, description="Columns that identify a scenario. A repeat is an error."
    )
    cluster: Many[Filled] = items(
        "Columns that name the drive, whose scenarios count as one unit. NAVSIM's own files have none."
    )
    score: str = text("A column of reported scores, from 0 to 1, which every row must reproduce.")
    tolerance: float = Field(default=1e-9, ge=0, lt=1, description="How far a reported score may be off.")
    resamples: int = Field(default=2000, ge=100, le=1_000_000, description="How many bootstrap resamples.")
    seed: int = Field(default=0, ge=0, description="The seed of the bootstrap.")
    nc: str = column("no_at_fault_collisions", "The column of NC, no at-fault collisions.")
    dac: str = column("drivable_area_compliance", "The column of DAC, drivable area compliance.")
    ep: str = column("ego_progress", "The column of EP, ego progress.")
    ttc: str = column("time_to_collision_within_bound", "The column of TTC, time to collision.")
    ddc: str = column("driving_direction_compliance", "The column of DDC, driving direction compliance.")


VALUES = {
    "n": "The number of valid scenarios.",
    "invalid": "Scenarios whose `valid` is false. They have no score, and keep the check from meeting.",
    **described("mean", "The mean of the scenarios' scores, from 0 to 1.", PERCENTILE, ""),
    "zeros": "Scenarios that score 0.",
    "terms": "The mean of each sub-score, as logged.",
    "mismatches": "With `score`: rows whose reported score is off by more than `tolerance`.",
    "max_error": "With `score`: the largest difference from a reported score.",
}

VERDICT = (
    "With `score`, it meets when every row reproduces the reported score, and fails otherwise. "
    "Without it, only `expect` decides. It can't meet with an invalid scenario, or with a summary row "
    "that the scenarios don't bear out."
)


def clusters(table: "Table", params: ScoreParams) -> "Rows":
    if absent := [name for name in params.cluster if not table.has(name)]:
        raise ValueError(
            f"`cluster` names {absent[0]}, and there is no such column. NAVSIM doesn't write a scenario's "
            "drive: join a table of tokens and drives with `sql`, or leave `cluster` out"
        )
    return table.groups(*(params.cluster or params.unit))[1]


def average(
    inputs: "Inputs", log: Log, params: ScoreParams, scores: "Floats", criteria: Criteria
) -> dict[str, Any]:
    from kb.methods.driving import score_estimate, score_interval

    units = clusters(log.scenarios, params)
    mean = score_estimate(scores, units)
    off = [d for label in AVERAGES for d in log.disagreement(label, mean.value, mean.value, params.tolerance)]
    criteria.need("summary_rows_off", len(off), *off, max=0)
    interval = score_interval(scores, units, **drawing(inputs, params))
    if not interval:
        criteria.notes.append("the mean has no interval, because there is only one unit to resample")
    criteria.estimates |= deciding("mean", mean, "")
    return values_of("mean", Estimate(mean.value, *(interval or (None, None))), "")


def summarise(
    log: Log,
    params: ScoreParams,
    name: str,
    scores: "Floats",
    terms: dict[str, "Floats"],
    total: dict[str, Any],
    criteria: Criteria,
) -> Measurement:
    """`total` is what the scenarios come to together."""
    table = log.scenarios
    means = {term: float(column.mean()) for term, column in terms.items()}
    values = {"n": len(scores), "invalid": log.invalid, **total, "zeros": (scores == 0).sum(), "terms": means}
    if not criteria.need("invalid", log.invalid, max=0):
        criteria.doubts.insert(
            0,
            f"NAVSIM couldn't score {log.invalid} of {log.invalid + len(scores)} scenarios, which may be the "
            "hardest. Run them again, or leave them out in the card, with `where: {valid: True}`",
        )
    if params.score:
        reported = sub_score(table, params.score)
        errors = abs(scores - reported)
        wrong, row = int((errors > params.tolerance).sum()), int(errors.argmax())
        values |= {"mismatches": wrong, "max_error": errors[row]}
        furthest = (
            f"{wrong} of {len(scores)} rows don't reproduce {params.score}. The furthest is "
            f"{table.place(row)}: {name} is {scores[row]:.10g}, and {reported[row]:.10g} is reported"
        )
        criteria.forbid("mismatches", wrong, furthest)
    headline = values.get("combined") if values["mean"] is None else values["mean"]
    series = bars("sub-scores", [t.upper() for t in means], means.values())
    figure = chart(
        f"{name} beside its sub-scores", "sub-score", "mean over scenarios", series, y={name: headline}
    )
    by = params.cluster or params.unit
    units = counted(clusters(table, params).max() + 1, "units" if params.cluster else "scenarios", *by)
    return criteria.measurement(values, on_axis(figure, "y", "mean", "combined"), units)
