"""How often `estimate` and `compare` say "higher" when it is false, and when it is true.

python -m tools.experiments.general_errors [TRIALS] prints the tables of docs/results/claims.md.
"""

import sys
from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple
from zlib import crc32

import numpy as np
from scipy.special import stdtrit

from kb.methods.general.choice import fit_of
from kb.methods.general.claims import Statistic
from kb.methods.general.samples import Sample
from kb.methods.intervals import Floats
from kb.methods.verdicts import verdict

TRIALS = 4000
"""For means. Medians and IQMs, which are slower, get half as many."""
UNITS = (3, 5, 10, 30)
SEEDS = (3, 10)
TASKS = 8
EFFECTS = (0.5, 1.0)

Draw = Callable[[np.random.Generator, tuple[int, ...]], Floats]
NOISES: dict[str, Draw] = {
    "normal": lambda rng, shape: rng.normal(size=shape),
    "one noisy task": lambda rng, shape: rng.normal(size=shape) * np.r_[8, np.ones(shape[-1] - 1)],
    "heavy": lambda rng, shape: rng.standard_t(3, shape),
    "right skew": lambda rng, shape: rng.exponential(size=shape) - 1,
    "left skew": lambda rng, shape: 1 - rng.exponential(size=shape),
}
RATES = (0.5, 0.9)


class Design(NamedTuple):
    statistic: Statistic
    kind: str
    """`estimate`, `paired`, `unpaired`, or `unequal`: unpaired, with ten times the units for b."""
    tasks: int = 1

    def __str__(self) -> str:
        return f"{self.statistic}, {self.kind}{', `strata`' if self.tasks > 1 else ''}"


DESIGNS = [
    Design(statistic, kind, tasks)
    for tasks in (1, TASKS)
    for statistic in ("mean", "median", "iqm")
    for kind in ("estimate", "paired", "unpaired", "unequal")
    if tasks == 1 or kind != "unequal"
]


def _draw(
    design: Design, data: str | float, rng: np.random.Generator, shape: tuple[int, ...]
) -> list[Floats]:
    """a and b, as trials × units × tasks. A number for `data` is the rate of 0/1 outcomes.

    The two systems get different noise. Equal noise would cancel the skew, and make the test easy.
    """
    if not isinstance(data, str):
        rates = data + np.linspace(-0.08, 0.08, design.tasks) * (design.tasks > 1)
        return [(rng.random(shape) < rates).astype(np.float64) for _ in "ab"]
    levels, scales = np.linspace(0, 3, design.tasks), np.resize([1, 0.5, 2], design.tasks)
    shared = rng.normal(size=shape) if design.kind == "paired" else 0.0
    own = {"unpaired": 0.3, "unequal": 1.0}.get(design.kind, 0.0) * rng.normal(size=shape)
    return [levels + scales * (shared + noise) for noise in (NOISES[data](rng, shape), own)]


def _sample(values: Floats) -> Sample:
    return Sample(values.ravel(), np.arange(values.size) % values.shape[1])


@cache
def _truth(design: Design, data: str | float) -> float:
    """Where it isn't 0 by symmetry, the statistic of a very large sample stands for the true one."""
    if design.kind != "estimate" and (design.statistic == "mean" or not isinstance(data, str)):
        return 0.0
    a, b = _draw(design, data, np.random.default_rng(0), (1_000_000 // design.tasks, design.tasks))
    truth = _sample(a).statistic(design.statistic)
    return truth if design.kind == "estimate" else truth - _sample(b).statistic(design.statistic)


def _trials(design: Design, data: str | float, units: int, trials: int) -> list[Floats]:
    rng = np.random.default_rng(crc32(f"{design} {data} {units}".encode()))
    a, b = _draw(design, data, rng, (trials, units * (10 if design.kind == "unequal" else 1), design.tasks))
    return [a[:, :units], b]


def _share_higher(design: Design, a: Floats, b: Floats, than: float) -> float:
    def is_higher(ours: Floats, theirs: Floats) -> bool:
        baseline = None if design.kind == "estimate" else _sample(theirs)
        fit = fit_of(design.statistic, _sample(ours), baseline, paired=design.kind == "paired")
        return verdict(fit(0.95), above=than) == "meets"

    return sum(map(is_higher, a, b)) / len(a)


def false_higher(design: Design, data: str | float, units: int, trials: int = TRIALS) -> float:
    """The share of trials that show the result to be higher than it truly is."""
    a, b = _trials(design, data, units, trials)
    return _share_higher(design, a, b, _truth(design, data))


def power(design: Design, effect: float, units: int = 10, trials: int = TRIALS) -> float:
    """True "higher" verdicts on normal data, as a share of those of the t test on the same trials.

    The gain is `effect` × √units standard errors: for one task, `effect` standard deviations.
    """
    a, b = _trials(design, "normal", units, trials)
    parts = [a] if design.kind == "estimate" else [a - b] if design.kind == "paired" else [a, b]
    sizes = np.repeat([part.shape[1] for part in parts], design.tasks)
    variances = np.hstack([part.var(axis=1, ddof=1) for part in parts]) / sizes / design.tasks**2
    gain, variance = effect * np.sqrt(units * variances.sum(axis=1).mean()), variances.sum(axis=1)
    centre = 1.5 * (design.tasks > 1) if design.kind == "estimate" else b.mean(axis=(1, 2))
    t = (a.mean(axis=(1, 2)) + gain - centre) / np.sqrt(variance)
    freedom = variance**2 / (variances**2 / (sizes - 1)).sum(axis=1)
    by_t_test = float((t > stdtrit(freedom, 0.975)).mean())
    return _share_higher(design, a + gain, b, _truth(design, "normal")) / by_t_test


def _row(design: Design, trials: int) -> Iterator[str]:
    sizes = SEEDS if design.tasks > 1 else UNITS

    def worst(kinds: tuple[str | float, ...], least: int = 0, most: int = 1000) -> str:
        shares = (
            false_higher(design, data, n, trials) for data in kinds for n in sizes if least <= n <= most
        )
        return f"{max(shares):.1%}"

    normal = ("normal", "one noisy task") if design.tasks > 1 else ("normal",)
    skews = ("right skew", "left skew")
    yield from (str(design), worst(normal), worst(("heavy",)), worst(RATES))
    yield from (worst(skews, least=10), worst(skews, most=9))
    yield ", ".join(f"{power(design, effect, trials=trials):.0%}" for effect in EFFECTS)


def main(trials: int) -> None:
    print("| Statistic, design | Normal | Heavy tails | 0/1 | Skew, from 10 | Skew, below 10 | Power |")
    print("|---|---|---|---|---|---|---|")
    for design in DESIGNS:
        cells = _row(design, trials if design.statistic == "mean" else trials // 2)
        print("| " + " | ".join(cells) + " |", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else TRIALS)
