"""How often paired intervals show a gain where there is none: python -m tools.experiments.paired_coverage"""

import numpy as np

from kb.methods.paired import paired_bootstrap, simultaneous_intervals

TRIALS, RESAMPLES, VARIANTS = 2000, 1000, 3


def main() -> None:
    print("units  one variant  best of 3, plain  best of 3, simultaneous")
    for n in (5, 10, 17, 50):
        rng, false = np.random.default_rng(n), np.zeros(3)
        for seed in range(TRIALS):
            gains = rng.normal(size=(n, VARIANTS))
            best = int(gains.mean(axis=0).argmax())
            lows = [paired_bootstrap(gains[:, i], resamples=RESAMPLES, seed=seed).ci_low for i in (0, best)]
            together = simultaneous_intervals(gains, resamples=RESAMPLES, seed=seed)[best]
            false += [low is not None and low > 0 for low in (*lows, together[0] if together else None)]
        print(n, *(f"{count / TRIALS:.1%}" for count in false), sep="\t")


if __name__ == "__main__":
    main()
