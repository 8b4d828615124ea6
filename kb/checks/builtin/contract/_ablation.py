"""What `cag` and `delta-j` share."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from kb.checks.builtin.contract._bounds import (
    condition,
)
from kb.model.cards import Bound
from kb.model.records import Condition, Series

if TYPE_CHECKING:
    from kb.methods.ablation import Ablation, Gap
    from kb.methods.bootstrap import Floats
    from kb.tables import Table

INTERVAL = "a paired 99% interval"


def unit_scores(table: "Table", unit: list[str], cluster: list[str], *columns: str) -> dict[str, "Floats"]:
    """Each named column, as one score for each unit of resampling, whatever the order of the rows."""
    import numpy as np

    table.require_unique(*unit)
    order = np.argsort(table.groups(*unit)[1])
    codes = table.groups(*cluster)[1][order] if cluster else np.arange(len(table))
    return {
        name: np.bincount(codes, table.numbers(name)[order]) / np.bincount(codes) for name in columns if name
    }


def above_margin(result: "Ablation", margin: float, descriptive: bool, **names: str) -> list[Condition]:
    """The conditions behind its verdict, which allows for rounding. `names` renames them."""
    return [
        condition(names.get(gap, gap), getattr(result, gap), Bound(above=margin), descriptive).model_copy(
            update={"outcome": outcome}
        )
        for gap, outcome in result.tested.items()
    ]


def gap_series(name: str, gaps: Mapping[str, "Gap | None"]) -> Series:
    shown = {label: gap for label, gap in gaps.items() if gap}
    return Series(
        name=name,
        kind="point",
        x=list(shown),
        y=[gap.mean for gap in shown.values()],
        low=[gap.low for gap in shown.values()],
        high=[gap.high for gap in shown.values()],
    )
