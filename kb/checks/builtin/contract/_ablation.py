"""What `cag` and `delta-j` share."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from kb.model.records import Series

if TYPE_CHECKING:
    from kb.methods.ablation import Gap
    from kb.methods.bootstrap import Floats
    from kb.tables import Table


def require_distinct(columns: Mapping[str, str]) -> None:
    """One column as two arms would make their gap 0 by construction."""
    seen: dict[str, str] = {}
    for param, column in columns.items():
        if column and (other := seen.setdefault(column.casefold(), param)) != param:
            raise ValueError(f"`{other}` and `{param}` both name the column {column}. Each arm needs its own")


def unit_scores(table: "Table", unit: list[str], cluster: list[str], *columns: str) -> dict[str, "Floats"]:
    """Each named column, as one score for each unit of resampling, whatever the order of the rows."""
    import numpy as np

    table.require_unique(*unit)
    order = np.argsort(table.groups(*unit)[1])
    codes = table.groups(*cluster)[1][order] if cluster else np.arange(len(table))
    return {
        name: np.bincount(codes, table.numbers(name)[order]) / np.bincount(codes) for name in columns if name
    }


def describe(name: str, meaning: str) -> dict[str, str]:
    return {
        name: meaning,
        f"{name}_ci_low": f"The low end of a paired 99% interval for `{name}`.",
        f"{name}_ci_high": "The high end of that interval.",
    }


def gap_values(name: str, gap: "Gap | None") -> dict[str, float | None]:
    numbers = (gap.mean, gap.low, gap.high) if gap else (None, None, None)
    return dict(zip(describe(name, ""), numbers, strict=True))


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
