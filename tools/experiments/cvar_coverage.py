"""How often CVaR's intervals miss the truth: python -m tools.experiments.cvar_coverage"""

import math
from collections.abc import Callable

import numpy as np
from scipy import stats

from kb.methods.bootstrap import Floats, covering
from kb.methods.tail import cvar_estimate, cvar_interval
from kb.methods.verdicts import verdict

TRIALS, RESAMPLES, CLUSTER_SIZE = 1000, 200, 100

Draw = Callable[[np.random.Generator, int], Floats]


def normal_cvar(alpha: float) -> float:
    return float(stats.norm.pdf(stats.norm.ppf(alpha)) / (1 - alpha))


def seeds(rng: np.random.Generator, n: int) -> Floats:
    """Standard normal costs, with half of their variance between clusters."""
    return (np.repeat(rng.normal(size=n // CLUSTER_SIZE), CLUSTER_SIZE) + rng.normal(size=n)) / math.sqrt(2)


# How to draw costs, and their true CVaR.
COSTS: dict[str, tuple[Draw, Callable[[float], float]]] = {
    "exponential": (lambda rng, n: rng.exponential(size=n), lambda alpha: 1 - math.log(1 - alpha)),
    "lognormal": (
        lambda rng, n: rng.lognormal(size=n),
        lambda alpha: math.exp(0.5) * stats.norm.cdf(1 - stats.norm.ppf(alpha)) / (1 - alpha),
    ),
    "10 in 2% of episodes": (
        lambda rng, n: np.where(rng.random(n) < 0.02, 10.0, 0),
        lambda alpha: 0.2 / (1 - alpha),
    ),
    "1 in 9% of episodes": (
        lambda rng, n: np.where(rng.random(n) < 0.09, 1.0, 0),
        lambda alpha: 0.09 / (1 - alpha),
    ),
    "clustered": (seeds, normal_cvar),
}
CASES = [
    ("exponential", 50, 0.95),
    ("exponential", 100, 0.9),
    ("exponential", 400, 0.9),
    ("lognormal", 50, 0.95),
    ("lognormal", 400, 0.9),
    ("10 in 2% of episodes", 400, 0.9),
    ("1 in 9% of episodes", 400, 0.9),
    ("clustered", 300, 0.9),
    ("clustered", 500, 0.9),
    ("clustered", 1000, 0.9),
    ("clustered", 3000, 0.9),
]


def rates(kind: str, n: int, alpha: float, trials: int = TRIALS) -> dict[str, float]:
    """The last three hold CVaR to a limit: one that it is 5% over, and one that it is 25% under."""
    rng, (draw, true_cvar) = np.random.default_rng(n), COSTS[kind]
    truth, found = true_cvar(alpha), []
    clusters = np.arange(n) // CLUSTER_SIZE if kind == "clustered" else None
    for seed in range(trials):
        costs = draw(rng, n)
        low, high = cvar_interval(costs, alpha, resamples=RESAMPLES, seed=seed, clusters=clusters)
        deciding = covering(cvar_estimate(costs, alpha, clusters=clusters), low, high)
        found.append(
            {
                "percentile covers": low <= truth <= high,
                "deciding is too low": verdict(deciding, at_least=truth) == "fails",
                "deciding is too high": verdict(deciding, at_most=truth) == "fails",
                "5% over, value passes": deciding.value <= truth / 1.05,
                "5% over, strong pass": verdict(deciding, at_most=truth / 1.05) == "meets",
                "25% under, strong pass": verdict(deciding, at_most=truth / 0.75) == "meets",
            }
        )
    return {name: float(np.mean([trial[name] for trial in found])) for name in found[0]}


def main() -> None:
    for i, case in enumerate(CASES):
        found = rates(*case)
        if i == 0:
            print("costs", "episodes", "α", *found, sep=" | ")
        print(*case, *(f"{rate:.1%}" for rate in found.values()), sep=" | ", flush=True)


if __name__ == "__main__":
    main()
