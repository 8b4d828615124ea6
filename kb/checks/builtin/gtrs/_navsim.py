"""What `pdms` and `epdms` share."""

import re
from typing import TYPE_CHECKING, Any

from pydantic import Field

from kb.checks.method import Measurement, Verdict
from kb.model.fields import Filled, Many, Model, items, text
from kb.model.records import Figure, Mark, Series

if TYPE_CHECKING:
    from kb.checks.inputs import Inputs
    from kb.methods.bootstrap import Floats
    from kb.tables import Table

SUMMARY_ROW = re.compile(r"average(_.*)?|extended_pdm_score_.*", re.IGNORECASE)


def column(default: str, what: str) -> Any:
    return Field(default=default, min_length=1, description=f"The column of {what}.")


class ScoreParams(Model):
    unit: Many[Filled] = Field(
        default=["token"], min_length=1, description="Columns that identify a scenario. A repeat is an error."
    )
    cluster: Many[Filled] = items("Columns, such as the drive's log, whose scenarios are resampled together.")
    score: str = text("A column of reported scores, from 0 to 1, which every row must reproduce.")
    tolerance: float = Field(default=1e-9, ge=0, lt=1, description="How far a reported score may be off.")
    resamples: int = Field(default=2000, ge=100, le=1_000_000, description="How many bootstrap resamples.")
    seed: int = Field(default=0, ge=0, description="The seed of the bootstrap.")
    nc: str = column("no_at_fault_collisions", "NC, no at-fault collisions")
    dac: str = column("drivable_area_compliance", "DAC, drivable area compliance")
    ep: str = column("ego_progress", "EP, ego progress")
    ttc: str = column("time_to_collision_within_bound", "TTC, time to collision")


VALUES = {
    "n": "The number of scenarios.",
    "mean": "The mean of the scenarios' scores, from 0 to 1.",
    "ci_low": "The low end of a 95% percentile bootstrap interval for `mean`.",
    "ci_high": "The high end of that interval.",
    "zeros": "Scenarios that score 0.",
    "terms": "The mean of each sub-score, as logged.",
    "mismatches": "With `score`: rows whose reported score is off by more than `tolerance`.",
    "max_error": "With `score`: the largest difference from a reported score.",
}

VERDICT = (
    "With `score`, it meets when every row reproduces the reported score, and fails otherwise. "
    "Without it, only `expect` decides."
)


def scenarios(inputs: "Inputs", params: ScoreParams) -> "Table":
    table = inputs.table
    table.require_unique(*params.unit)
    for name in params.unit:
        for row, label in enumerate(table.texts(name)):
            if SUMMARY_ROW.fullmatch(label):
                raise ValueError(
                    f"{table.place(row)}: `{label}` is a summary, not a scenario. Delete the row"
                )
    return table


def sub_score(table: "Table", name: str) -> "Floats":
    scores = table.numbers(name)
    if (outside := (scores < 0) | (scores > 1)).any():
        row = int(outside.argmax())
        raise ValueError(
            f"{table.place(row)}: {name} is {scores[row]:g}. Give scores from 0 to 1, not percent"
        )
    return scores


def summarise(
    inputs: "Inputs", params: ScoreParams, name: str, scores: "Floats", terms: dict[str, "Floats"]
) -> Measurement:
    from kb.methods.driving import score_interval

    table, reasons = inputs.table, []
    means = {term: float(column.mean()) for term, column in terms.items()}
    mean = float(scores.mean())
    values: dict[str, Any] = {"n": len(scores), "mean": mean, "zeros": (scores == 0).sum(), "terms": means}
    verdict: Verdict | None = None
    if params.score:
        reported = sub_score(table, params.score)
        errors = abs(scores - reported)
        wrong, row = int((errors > params.tolerance).sum()), int(errors.argmax())
        values |= {"mismatches": wrong, "max_error": errors[row]}
        verdict = "fails" if wrong else "meets"
        if wrong:
            reasons.append(
                f"{wrong} of {len(scores)} rows don't reproduce {params.score}. The furthest is "
                f"{table.place(row)}: {name} is {scores[row]:.10g}, and {reported[row]:.10g} is reported"
            )
    clusters = table.groups(*(params.cluster or params.unit))[1]
    interval = score_interval(
        scores, clusters, resamples=params.resamples, seed=params.seed, progress=inputs.progress
    )
    if interval is None:
        reasons.append("the mean has no interval, because there is only one unit to resample")
    values["ci_low"], values["ci_high"] = interval or (None, None)
    figure = Figure(
        title=f"{name} beside its sub-scores",
        x_label="sub-score",
        y_label="mean over scenarios",
        series=[Series(name="sub-scores", kind="bar", x=[t.upper() for t in means], y=[*means.values()])],
        marks=[Mark(axis="y", at=mean, label=name)],
    )
    return Measurement(values, verdict, reasons, figure)
