"""The toy scorer attends, learns, and differs between its arms only by dropout."""

import numpy as np
import pytest

from tools.experiments import scorer


@pytest.fixture
def case():
    rng = np.random.default_rng(0)
    return scorer.initial_weights(rng), scorer.draw_scenes(rng, 3), rng.uniform(-1, 1, (6, 2))


def test_true_scores_by_hand():
    scene = np.array([[0.3, 0.5, 0.0]])
    on_goal, too_slow, crash = scorer.true_scores(scene, np.array([[0.3, 0.5], [0.3, -0.5], [0.0, 0.5]]))[0]
    assert (on_goal, too_slow, crash) == pytest.approx((0.632121, 0.232544, 0), abs=1e-6)


def test_gradients_match_finite_differences(case):
    weights, scenes, candidates = case
    truth = scorer.true_scores(scenes, candidates)

    def loss(name, change):
        logits, _ = scorer.forward(weights | {name: weights[name] + change}, scenes, candidates)
        return (np.logaddexp(0, logits) - truth * logits).mean()

    found = scorer.gradients(weights, scenes, candidates)
    for name, array in weights.items():
        step = np.random.default_rng(1).normal(0, 1e-6, array.shape)
        assert (found[name] * step).sum() == pytest.approx(
            (loss(name, step) - loss(name, -step)) / 2, rel=1e-5
        )


def test_a_score_depends_on_the_other_candidates_and_not_on_their_order(case):
    weights, scenes, candidates = case
    whole = scorer.forward(weights, scenes, candidates)[0]
    assert scorer.forward(weights, scenes, candidates[::-1])[0][:, ::-1] == pytest.approx(whole)
    assert abs(scorer.forward(weights, scenes, candidates[:3])[0] - whole[:, :3]).max() > 0.01


def test_the_arms_see_the_same_scenes_and_dropout_keeps_fresh_halves(case, monkeypatch):
    weights, _, vocabulary = case
    seen = []
    monkeypatch.setattr(scorer, "gradients", lambda _, *batch: seen.append(batch) or {})
    for dropout in (True, False):
        scorer.train(weights, vocabulary, 0, dropout=dropout)
    halved, full = seen[: scorer.STEPS], seen[scorer.STEPS :]
    for (scenes, half), (same, whole) in zip(halved, full, strict=True):
        assert (scenes == same).all() and (whole == vocabulary).all() and len(half) == 3
    assert len({frozenset(half[:, 0]) for _, half in halved}) == 20  # All the ways to choose 3 of 6.


def test_both_arms_learn():
    result = scorer.run_seed(0)
    for arm in ("dropout", "full"):
        assert result["untrained"] + 20 < result[arm] <= result["oracle"]


def test_training_does_not_amplify_rounding_errors(case):
    weights, _, vocabulary = case
    nudged = {name: array * (1 + 1e-14) for name, array in weights.items()}
    one, other = (scorer.train(start, vocabulary, 0, dropout=True) for start in (weights, nudged))
    assert max(abs(one[name] - other[name]).max() for name in one) < 1e-8
