"""How often paired intervals show a gain where there is none: python -m tools.experiments.paired_coverage"""

import numpy as np

from kb.methods.bootstrap import covering
from kb.methods.paired import difference_estimate, paired_bootstrap, simultaneous_intervals

TRIALS, RESAMPLES, VARIANTS = 2000, 1000, 3
COLUMNS = ("one, percentile", "one, deciding", "best of 3, percentile", "best of 3, deciding")


def false_gains(noise: str, n: int, trials: int = TRIALS) -> dict[str, float]:
    """`skewed` is 1 − exponential: many small gains, which a few large losses cancel."""
    rng, false = np.random.default_rng(n), np.zeros(len(COLUMNS))
    for seed in range(trials):
        size = n, VARIANTS
        gains = 1 - rng.exponential(size=size) if noise == "skewed" else rng.normal(size=size)
        pick = int(gains.mean(axis=0).argmax())
        one, best = (paired_bootstrap(gains[:, i], resamples=RESAMPLES, seed=seed) for i in (0, pick))
        ends = simultaneous_intervals(gains, resamples=RESAMPLES, seed=seed)[pick] or (None, None)
        together = covering(difference_estimate(gains[:, pick], 1 - 0.05 / VARIANTS), *ends)
        false += [
            low is not None and low > 0 for low in (one.ci_low, one.estimate.low, best.ci_low, together.low)
        ]
    return dict(zip(COLUMNS, false / trials, strict=True))


def main() -> None:
    print("noise", "units", *COLUMNS, sep=" | ")
    for noise in ("normal", "skewed"):
        for n in (5, 10, 17, 50):
            print(noise, n, *(f"{rate:.1%}" for rate in false_gains(noise, n).values()), sep=" | ")


if __name__ == "__main__":
    main()
