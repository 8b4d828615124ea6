"""What NAVSIM v2's two-stage file shows of the benchmark's score."""

from typing import TYPE_CHECKING, Any

from kb.checks.builtin._criteria import Criteria
from kb.checks.builtin._shared import bounds_described
from kb.checks.builtin.gtrs._navsim import ScoreParams, clusters
from kb.checks.builtin.gtrs._navsim_log import Log
from kb.methods.verdicts import Estimate

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from kb.methods.bootstrap import Floats
    from kb.tables import Table

STAGES = ("_stage_one", "_stage_two")
ROW = "extended_pdm_score"

VALUES = {
    **bounds_described("stage_one", "In a two-stage file: the mean score of the first stage."),
    "stage_two_unweighted": "The plain mean of the second stage. NAVSIM's has weights that the file lacks.",
    **bounds_described("combined", "The two-stage score that the file reports, if its rows allow it."),
    "combined_min": "The lowest two-stage score that any weights could give these rows.",
    "combined_max": "The highest such score.",
}


def stages(table: "Table", nc: str) -> "dict[str, NDArray[Any]]":
    """For each suffix of the columns, the rows that use it. A one-stage file has the suffix "" alone."""
    import numpy as np

    if table.has(nc) or not all(table.has(nc + stage) for stage in STAGES):
        return {"": np.ones(len(table), np.bool_)}
    first, second = (~table.empty(nc + stage) for stage in STAGES)
    if (unclear := first == second).any():
        raise ValueError(
            f"{table.place(int(unclear.argmax()))}: exactly one of {nc}{STAGES[0]} and {nc}{STAGES[1]} "
            "must be filled, to tell the scenario's stage"
        )
    return {stage: rows for stage, rows in zip(STAGES, (first, second), strict=True) if rows.any()}


def aggregate(
    log: Log, params: ScoreParams, scores: "Floats", rows: "dict[str, NDArray[Any]]", criteria: Criteria
) -> dict[str, Any]:
    """`rows` are those of `stages`."""
    import numpy as np

    from kb.methods.driving import two_stage_range
    from kb.methods.intervals import hoeffding_share

    values: dict[str, Any] = dict.fromkeys(("mean", "ci_low", "ci_high", *VALUES))
    notes = ["mean has no value, because a plain mean of both stages isn't NAVSIM's score: see `combined`"]
    reason = "the rows hold only one of the two stages. Keep both: `stage_one` scores the first alone"
    if not criteria.need("stages", len(rows), reason, min=2):
        return values
    first = rows[STAGES[0]]
    one, two = float(scores[first].mean()), scores[~first]
    doubts = log.disagreement(f"{ROW}_stage_one", one, one, params.tolerance)
    doubts += log.disagreement(f"{ROW}_stage_two", two.min(), two.max(), params.tolerance)
    weighted = None if doubts else log.summaries.get(f"{ROW}_stage_two")
    least, most = two_stage_range(scores[first], two, weighted)
    doubts += log.disagreement(f"{ROW}_combined", least, most, params.tolerance)
    combined = log.summaries.get(f"{ROW}_combined", least if least == most else None)
    if combined is None:
        notes.append(f"combined has no value, because that takes one valid row `{ROW}_combined`")
    elif least < most and not doubts:
        notes.append("combined is NAVSIM's own figure. The file lacks the weights and pairs to recompute it")

    # Scenes come in pairs half a second apart, which the file doesn't name. Hoeffding's bounds need only
    # the mean, and the largest part that one independent unit has in it.
    units = first.sum() / max(2, np.bincount(clusters(log.scenarios.take(first), params)).max())
    trusted = None if combined is None or doubts else hoeffding_share(combined, units)
    criteria.need("summary_rows_off", len(doubts), *doubts, max=0)
    criteria.notes += notes
    values |= criteria.bounded("stage_one", hoeffding_share(one, units)) | criteria.bounded(
        "combined", trusted
    )
    rest = {"stage_two_unweighted": float(two.mean()), "combined_min": least, "combined_max": most}
    # They have no interval, so they settle a descriptive claim only.
    criteria.estimates |= {name: Estimate(value) for name, value in rest.items()}
    return values | rest
