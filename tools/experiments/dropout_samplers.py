"""Two readings of "drop half the vocabulary", for cards/gtrs/VER-gtrs-dropout.yaml.

Each returns the indices that one training batch keeps. Neither is GTRS's own code.
"""

import numpy as np
from numpy.typing import NDArray


def keep_half(rng: np.random.Generator, vocabulary: int) -> NDArray[np.int64]:
    """Keep exactly half (rounded down), with every subset of that size equally likely."""
    return rng.choice(vocabulary, size=vocabulary // 2, replace=False)


def keep_bernoulli(rng: np.random.Generator, vocabulary: int) -> NDArray[np.intp]:
    """Keep each entry on a fair coin, as ordinary dropout does.

    This is the known-bad control: it keeps half only on average.
    """
    return np.flatnonzero(rng.random(vocabulary) < 0.5)
