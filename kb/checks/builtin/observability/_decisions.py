"""What the status tables and cases A to F share."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any, Self

from pydantic import Field, model_validator

from kb.checks.builtin._criteria import Criteria, counted
from kb.checks.builtin._figures import chart, with_intervals
from kb.checks.builtin._shared import distinct, drawing, require_distinct
from kb.checks.builtin.observability import _paired
from kb.checks.method import Measurement
from kb.model.fields import Model, required

if TYPE_CHECKING:
    from kb.checks.inputs import Inputs
    from kb.methods.observability.decisions import Decision, Rules
    from kb.tables import Table

CLAIM = "What the card claims. Without it, `expect` decides."
VERDICT = (
    "Meets when `claim` is among the matches, and fails when the intervals rule it out. Otherwise, and "
    "whenever nothing matches, it is inconclusive."
)
VALUES = {
    "n": "The number of scenes.",
    "matches": "Everything that is shown, or INCONCLUSIVE alone.",
    "ruled_out": "Everything that the intervals rule out.",
    "comparisons": "For each difference, the values of `paired-bootstrap`.",
}
STATUS = {"status": "The first of `matches`, which is the most specific."}


class Scenes(_paired.Resampling, _paired.Units):
    pass


class Regions(Model):
    base: str = required(
        "The baseline's errors are in the columns obs0_<base>, obs1_<base>, obs2plus_<base>."
    )
    oracle: str = required("Likewise for the oracle. Sizes are in obs0_pixels, obs1_pixels, obs2plus_pixels.")
    min_gap: float = Field(gt=0, description="The smallest mean gap that is far from the oracle.")
    margin: float = Field(gt=0, description="A gap whose interval is within ± this is near the oracle.")
    min_coverage: float = Field(
        gt=0, le=1, description="A region with pixels in a smaller share of the scenes decides nothing."
    )

    @model_validator(mode="after")
    def _near_is_not_far(self) -> Self:
        require_distinct(self.base, self.oracle, "pixels")
        if self.margin > self.min_gap:
            raise ValueError("`margin` can't be above `min_gap`, or a gap could be both near and far")
        return self


class Variants(Scenes):
    s0: str = required("The column of errors with neither geometry loss. Lower is better.")
    s1: str = required("With the free-space loss.")
    s2: str = required("With the surface loss.")
    s3: str = required("With both.")
    min_gain: _paired.MinGain
    min_not_worse: _paired.MinNotWorse

    _four_columns = distinct("s0", "s1", "s2", "s3")


def decide_regions(
    inputs: "Inputs", table: "Table", regions: Regions, params: Scenes
) -> tuple["Decision", list[str]]:
    """The decision, and a note on each region that some scenes lack."""
    import numpy as np

    from kb.methods.observability.decisions import observability_status

    gaps, pixels = np.zeros((2, len(table), 3))
    for i, name in enumerate(("obs0", "obs1", "obs2plus")):
        pixels[:, i] = table.numbers(f"{name}_pixels")
        if (negative := pixels[:, i] < 0).any():
            raise ValueError(f"{table.place(int(negative.argmax()))}: {name}_pixels is below 0")
        if (present := pixels[:, i] > 0).any():
            base, oracle = (
                table.take(present).numbers(f"{name}_{n}") for n in (regions.base, regions.oracle)
            )
            gaps[present, i] = base - oracle
    rules = regions.model_dump(include={"min_gap", "margin", "min_coverage"})
    decision = observability_status(
        gaps, pixels, **rules, min_units=params.min_units, **drawing(inputs, params)
    )
    notes = []
    for name, found in decision.differences.items():
        if (n := found.n if found else 0) < len(table):
            thin = n / len(table) < regions.min_coverage or n < params.min_units
            outcome = ", which leaves too few to decide" if thin else ""
            notes.append(f"the {name} region is empty in {len(table) - n} of {len(table)} scenes{outcome}")
    return decision, notes


def decide_variants(inputs: "Inputs", table: "Table", params: Variants) -> "Decision":
    import numpy as np

    from kb.methods.observability.decisions import supervision_status

    errors = np.column_stack([table.numbers(name) for name in (params.s0, params.s1, params.s2, params.s3)])
    rules = params.model_dump(include={"min_gain", "min_not_worse", "min_units"})
    return supervision_status(errors, **rules, **drawing(inputs, params))


def report(
    inputs: "Inputs",
    params: Any,
    rules: "Rules",
    decisions: list["Decision"],
    notes: list[str],
    **values: Any,
) -> Measurement:
    """`params` are `Scenes` with a `claim`. The figure marks their limits on a difference."""
    from kb.methods.observability.decisions import decided, matches

    n, claim = len(inputs.table), params.claim
    notes = _paired.too_few(n, params) + notes
    limits = {name: getattr(params, name, None) for name in ("min_gain", "min_gap", "margin")}
    differences = {name: one for decision in decisions for name, one in decision.differences.items()}
    reported = {name: _paired.percentile(one) for name, one in differences.items()}
    findings = decided(rules)
    shown = matches(findings)
    series = with_intervals("mean and 95% interval", reported)
    figure = chart(
        "Each comparison, with its interval", "comparison", "mean difference in error", series, y=limits
    )
    common = {
        "matches": shown,
        "ruled_out": [name for name, finding in findings.items() if finding is False],
        "comparisons": {name: one.values() if one else None for name, one in differences.items()},
    }
    measured = Measurement(
        {"n": n, **values, **common}, None, notes, figure, units=counted(n, "units", *params.unit)
    )
    if claim:
        measured = _paired.judged(measured, rules[claim], params, inputs.descriptive)
        if measured.verdict != "meets":
            state = "ruled out" if measured.verdict == "fails" else "neither shown nor ruled out"
            measured.reasons.insert(0, f"{claim} is {state}; the result is {', '.join(shown)}")
        return measured
    criteria = Criteria(notes=notes)
    count = sum(finding is True for finding in findings.values())
    if not criteria.need("findings_shown", count, "the intervals show nothing: INCONCLUSIVE", min=1):
        return criteria.measurement(measured.values, figure, measured.units)
    # `expect` may name any match, so a match that only its values show must keep the check weak.
    parts = [part for name in shown for part in rules[name]]
    return replace(_paired.judged(measured, parts, params, inputs.descriptive), verdict=None)
