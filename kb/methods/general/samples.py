"""One system's results, a value for each independent unit, and the statistics that sum them up."""

from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

import numpy as np

from kb.methods.general.claims import Statistic
from kb.methods.intervals import Codes, Floats, group_means, is_rate
from kb.methods.verdicts import Estimate


class Fit(Protocol):
    """An estimate whose interval can be had at any level, and for `times` as many units like these."""

    def __call__(self, level: float, times: float = 1.0) -> Estimate: ...


@dataclass(frozen=True, eq=False)
class Sample:
    values: Floats
    strata: Codes
    """Each value's task, numbered from 0 with no gaps. All 0 when there is no suite of tasks."""

    def __len__(self) -> int:
        return len(self.values)

    @cached_property
    def counts(self) -> Codes:
        return np.bincount(self.strata)

    @cached_property
    def means(self) -> Floats:
        return group_means(self.values, self.strata)

    @cached_property
    def is_rate(self) -> bool:
        return is_rate(self.values)

    @property
    def is_suite(self) -> bool:
        return len(self.counts) > 1

    @property
    def size(self) -> float:
        return float(np.abs(self.values).max())

    @cached_property
    def trimmed(self) -> "Trimmed":
        """Without the lowest and the highest quarter. Each task weighs the same, however many runs it has."""
        n, cut = len(self), len(self) // 4
        weights = n / (len(self.counts) * self.counts[self.strata])
        order = np.lexsort((weights, self.values)) if self.is_suite else np.argsort(self.values)
        values, ends = self.values[order], np.cumsum(weights[order])
        kept = np.diff(np.clip(ends, cut, n - cut), prepend=cut)
        middle = values[kept > 1e-9]
        winsorized = np.clip(self.values, middle[0], middle[-1])
        mean = middle[0] + ((values - middle[0]) * kept).sum() / kept.sum()
        return Trimmed(float(mean), winsorized, n - 2 * cut)

    def statistic(self, name: Statistic) -> float:
        if name == "iqm":
            return self.trimmed.mean
        if name == "median":
            return float(np.median(self.means if self.is_suite else self.values))
        return float(np.sort(self.means).mean())


@dataclass(frozen=True, eq=False)
class Trimmed:
    mean: float
    winsorized: Floats
    """The values in their own order, with those that were cut moved to the nearest one that was kept."""
    kept: int
