"""The driver of the method `vocabulary-dropout`."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np


def drive(sampler: Callable[..., Any], vocabulary: int, batches: int, seed: int) -> Iterator[Any]:
    """Each draw as its bytes, type and shape, since one NumPy can't unpickle every other's arrays."""
    # A sampler that ignores `rng` for these global generators still gives the same run twice.
    random.seed(seed)
    np.random.seed(seed % 2**32)
    rng = np.random.default_rng(seed)
    for _ in range(batches):
        kept = sampler(rng, vocabulary)
        indices = np.asarray(list(kept) if isinstance(kept, (set, frozenset, Iterator)) else kept)
        if indices.dtype == object:
            raise TypeError(f"it returned {type(kept).__name__}, not a list of integers")
        yield indices.tobytes(), indices.dtype.str, indices.shape
