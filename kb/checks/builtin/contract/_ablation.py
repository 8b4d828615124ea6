"""What `cag` and `delta-j` share."""

from typing import TYPE_CHECKING, Any

from pydantic import Field

from kb.checks.builtin._criteria import Criteria, counted
from kb.checks.builtin._shared import drawing
from kb.model.fields import Filled, Many, Model, items, required
from kb.model.records import Units

if TYPE_CHECKING:
    from kb.checks.inputs import Inputs
    from kb.methods.ablation import Ablation

INTERVAL = "a paired 99% interval"


class AblationParams(Model):
    unit: Many[Filled] = required(
        "Columns that identify a row, the unit of resampling. A repeat is an error."
    )
    full: str = required("The column of scores with the whole contract. Higher is better.")
    margin: float = Field(ge=0, description="The largest gap that doesn't matter, in the score's own unit.")
    cluster: Many[Filled] = items("Columns, such as the scene, whose rows are averaged into one unit.")
    resamples: int = Field(default=2000, ge=1000, le=1_000_000, description="How many bootstrap resamples.")
    seed: int = Field(default=0, ge=0, description="The seed of the bootstrap.")


def ablate(inputs: "Inputs", params: AblationParams, *arms: str, **options: Any) -> "Ablation":
    """`cag` of these columns, each as one score for each unit, whatever the order of the rows."""
    import numpy as np

    from kb.methods.ablation import cag

    table = inputs.table
    table.require_unique(*params.unit)
    order = np.argsort(table.groups(*params.unit)[1])
    codes = table.groups(*params.cluster)[1][order] if params.cluster else np.arange(len(table))
    sizes = np.bincount(codes)
    scores: list[Any] = [
        np.bincount(codes, table.numbers(arm)[order]) / sizes if arm else None for arm in arms
    ]
    options |= drawing(inputs, params) | {"descriptive": inputs.descriptive}
    return cag(*scores, **options)


def above_margin(
    criteria: Criteria, result: "Ablation", margin: float, group: str = "", **names: str
) -> None:
    """Records the conditions behind its verdict, which allows for rounding. `names` renames them."""
    from kb.methods.ablation import MIN_UNITS

    for gap in ("cag", "beyond_null"):
        if found := getattr(result, gap):
            made = criteria.condition(names.get(gap, gap), found, above=margin)
            untested = "inconclusive" if made.outcome == "fails" else made.outcome
            criteria.overrule(outcome=result.tested.get(gap, untested))
    criteria.need("matched_nulls", int(result.beyond_null is not None), group=group, min=1)
    if not criteria.descriptive:
        criteria.need("n", result.n, group=group, min=MIN_UNITS)


def units_of(count: int, params: AblationParams) -> Units:
    return counted(count, "units", *(params.cluster or params.unit))
