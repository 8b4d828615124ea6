"""A small trajectory scorer, trained with and without vocabulary dropout. It is a toy, not GTRS.

A candidate is a lateral offset and a speed. A scene is a lane to reach, a speed to hold and an obstacle to
miss. Candidates attend to one another, so a score depends on which others are present: without that,
dropout would be no more than a smaller batch.
"""

import csv
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit, softmax

Floats = NDArray[np.float64]
Weights = dict[str, Floats]

SEEDS = 16
VOCABULARY = 32
PROPOSALS = 4
WIDTH = 16
STEPS = 400
BATCH = 12
RATE = 0.02
TEST_SCENES = 500


def draw_scenes(rng: np.random.Generator, count: int) -> Floats:
    """Rows of the wanted offset, the wanted speed and the obstacle's offset."""
    return rng.uniform(-1, 1, (count, 3))


def true_scores(scenes: Floats, candidates: Floats) -> Floats:
    """From 0 to 1, by scene and candidate. As in PDMS, safety multiplies progress."""
    miss = ((candidates - scenes[:, None, :2]) ** 2).sum(axis=-1)
    clearance = candidates[..., 0] - scenes[:, None, 2]
    scores: Floats = np.exp(-miss) * (1 - np.exp(-((clearance / 0.3) ** 2)))
    return scores


def initial_weights(rng: np.random.Generator) -> Weights:
    square = dict.fromkeys(("query", "key", "value", "hidden"), (WIDTH, WIDTH))
    shapes = {"embed": (6, WIDTH), **square, "out": (WIDTH, 1)}
    weights = {name: rng.normal(0, shape[0] ** -0.5, shape) for name, shape in shapes.items()}
    return weights | {"bias": np.zeros(WIDTH)}


def forward(w: Weights, scenes: Floats, candidates: Floats) -> tuple[Floats, tuple[Floats, ...]]:
    """Logits by scene and candidate, and the activations that `gradients` needs."""
    x = np.ones((len(scenes), candidates.shape[-2], 6))  # The last input stays 1, as a bias.
    x[..., :2], x[..., 2:5] = candidates, scenes[:, None]
    token = np.tanh(x @ w["embed"])
    query, key, value = token @ w["query"], token @ w["key"], token @ w["value"]
    attention = softmax(query @ key.swapaxes(1, 2) / WIDTH**0.5, axis=-1)
    mixed = token + attention @ value
    hidden = np.tanh(mixed @ w["hidden"] + w["bias"])
    return (hidden @ w["out"])[..., 0], (x, token, query, key, value, attention, mixed, hidden)


def gradients(w: Weights, scenes: Floats, candidates: Floats) -> Weights:
    """Of the mean cross-entropy between predicted and true scores."""
    logits, (x, token, query, key, value, attention, mixed, hidden) = forward(w, scenes, candidates)
    d_logits = (expit(logits) - true_scores(scenes, candidates))[..., None] / logits.size
    d_hidden = d_logits * w["out"][:, 0] * (1 - hidden**2)
    d_mixed = d_hidden @ w["hidden"].T
    d_attention = d_mixed @ value.swapaxes(1, 2)
    d_match = attention * (d_attention - (d_attention * attention).sum(axis=-1, keepdims=True)) / WIDTH**0.5
    d_heads = {
        "query": d_match @ key,
        "key": d_match.swapaxes(1, 2) @ query,
        "value": attention.swapaxes(1, 2) @ d_mixed,
    }
    d_token = d_mixed + sum(d @ w[name].T for name, d in d_heads.items())
    layers = {name: (token, d) for name, d in d_heads.items()}
    layers |= {"embed": (x, d_token * (1 - token**2)), "hidden": (mixed, d_hidden), "out": (hidden, d_logits)}
    found = {
        name: given.reshape(logits.size, -1).T @ d.reshape(logits.size, -1)
        for name, (given, d) in layers.items()
    }
    return found | {"bias": d_hidden.sum(axis=(0, 1))}


def train(start: Weights, vocabulary: Floats, seed: int, *, dropout: bool) -> Weights:
    """Adam, with a rate that falls to 0. The halves have their own stream, so the arms share their scenes."""
    scenes, halves = np.random.default_rng([seed, 1]), np.random.default_rng([seed, 2])
    w = {name: array.copy() for name, array in start.items()}
    first, second = ({name: np.zeros_like(array) for name, array in w.items()} for _ in range(2))
    for step in range(1, STEPS + 1):
        kept = halves.permutation(vocabulary)[: len(vocabulary) // 2] if dropout else vocabulary
        rate = RATE * (1 - (step - 1) / STEPS) * (1 - 0.999**step) ** 0.5 / (1 - 0.9**step)
        for name, gradient in gradients(w, draw_scenes(scenes, BATCH), kept).items():
            first[name] += 0.1 * (gradient - first[name])
            second[name] += 0.001 * (gradient**2 - second[name])
            w[name] -= rate * first[name] / (np.sqrt(second[name]) + 1e-8)
    return w


def run_seed(seed: int) -> dict[str, float]:
    """The mean true score, times 100, of the candidate that each chooser picks in new scenes."""
    rng = np.random.default_rng([seed, 0])
    vocabulary, start = rng.uniform(-1, 1, (VOCABULARY, 2)), initial_weights(rng)
    scenes = draw_scenes(rng, TEST_SCENES)
    # Inference has half the vocabulary, and proposals near the goal that no scorer was trained on.
    fixed = np.broadcast_to(vocabulary[: VOCABULARY // 2], (TEST_SCENES, VOCABULARY // 2, 2))
    proposals = np.clip(scenes[:, None, :2] + rng.normal(0, 0.3, (TEST_SCENES, PROPOSALS, 2)), -1, 1)
    candidates = np.concatenate([fixed, proposals], axis=1)
    truth = true_scores(scenes, candidates)
    scorers = {
        "dropout": train(start, vocabulary, seed, dropout=True),
        "full": train(start, vocabulary, seed, dropout=False),
        "untrained": start,
    }
    ratings = {name: forward(w, scenes, candidates)[0] for name, w in scorers.items()}
    ratings |= {"nearest": -((candidates - scenes[:, None, :2]) ** 2).sum(axis=-1), "oracle": truth}
    rows = np.arange(TEST_SCENES)
    return {name: 100 * float(truth[rows, rating.argmax(axis=1)].mean()) for name, rating in ratings.items()}


def write(folder: Path) -> None:
    results = [run_seed(seed) for seed in range(SEEDS)]
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / "seeds.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(["seed", *results[0]])
        writer.writerows([seed, *(f"{x:.3f}" for x in row.values())] for seed, row in enumerate(results))
