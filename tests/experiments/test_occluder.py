"""The occluder's geometry is exact, its fits descend the protocol's losses, and the query stays sealed."""

from dataclasses import replace

import numpy as np
import pytest
from scipy.special import expit

from kb.methods.observability.losses import ray_losses
from kb.methods.observability.visibility import View, label_visibility
from tools.experiments import occluder
from tools.experiments.occluder import DISTANCES, HEIGHT, RAYS, WIDTH

# Each context camera shifts the wall by a whole number of pixels, 3 and 6, and the plate by twice that.
ALIGNED = occluder.Scene(
    wall=4,
    plate=np.array([0, 0, 2.0]),
    reach=np.array([1, 1]) / 3,
    query=np.zeros(3),
    contexts=np.array([[-0.5, 0, 0], [-1, 0, 0]]),
)


def test_depth_by_hand():
    depth = ALIGNED.depth(ALIGNED.query).reshape(HEIGHT, WIDTH)
    assert depth[0, 0] == pytest.approx(4 * (24**2 + 11.5**2 + 7.5**2) ** 0.5 / 24)
    assert np.argwhere(depth < 3)[[0, -1]].tolist() == [[4, 8], [11, 15]]


def test_who_sees_each_pixel_by_hand():
    views = ALIGNED.seen_by().reshape(HEIGHT, WIDTH)
    assert "".join(map(str, views[0])) == "222222222222222222111000"
    assert "".join(map(str, views[8])) == "222222222222111100011000"


def test_labels_from_depth_maps_are_exact_where_pixels_align():
    saved = occluder.views([ALIGNED])
    query, *contexts = (
        View(depth, saved[f"{role}_intrinsics"], pose, kind="ray")
        for role in ("query", "context")
        for depth, pose in zip(saved[f"{role}_depth"], saved[f"{role}_pose"], strict=True)
    )
    assert label_visibility(query, contexts).views.ravel().tolist() == ALIGNED.seen_by().tolist()


def test_interpolation_recovers_a_linear_field():
    eye, slope = np.array([0.7, -0.1, 0]), np.array([1, -2, 3])
    nodes = occluder.LOW + np.indices((occluder.GRID,) * 3).reshape(3, -1).T * occluder.SPACING
    points = eye + RAYS[:, None] * occluder.PLANES[:, None]
    np.testing.assert_allclose(occluder.sampler(eye[None]) @ (nodes @ slope), (points @ slope).ravel())


@pytest.mark.parametrize(("free", "surface"), occluder.VARIANTS.values())
def test_gradients_match_finite_differences_of_kb_losses(free, surface):
    rng, depth = np.random.default_rng(0), ALIGNED.depth(ALIGNED.query)
    logits, step = rng.normal(-3, 1, DISTANCES.shape), rng.normal(0, 1e-6, DISTANCES.shape)

    def loss(alpha):
        rendered = (occluder.composite(alpha) * DISTANCES).sum(axis=1)
        extra = ray_losses(DISTANCES, alpha, depth, occluder.TAU)
        return (abs(rendered - depth) / depth + free * extra.free + surface * extra.surface).mean()

    found = occluder.gradient(expit(logits), DISTANCES, depth, free, surface)
    expected = (loss(expit(logits + step)) - loss(expit(logits - step))) / 2
    assert (found * step).sum() == pytest.approx(expected, rel=1e-5, abs=0)


def test_only_the_oracle_depends_on_the_query(monkeypatch):
    monkeypatch.setattr(occluder, "STEPS", 3)
    one, other = (occluder.run_scene(replace(ALIGNED, query=np.array([x, 0, 0])))[1] for x in (0.0, 1.0))
    assert [name for name in one if (one[name] != other[name]).any()] == ["oracle"]


def test_a_fit_learns_and_does_not_amplify_rounding_errors(monkeypatch):
    matrix, depth = occluder.sampler(ALIGNED.query[None]), ALIGNED.depth(ALIGNED.query)
    grid = occluder.fit(matrix, depth, 0.1, 0.1)
    rendered = (occluder.composite(occluder.opacities(matrix, grid)) * DISTANCES).sum(axis=1)
    assert (abs(rendered - depth) / depth).mean() < 0.05
    monkeypatch.setattr(occluder, "START", occluder.START * (1 + 1e-14))
    assert abs(occluder.fit(matrix, depth, 0.1, 0.1) - grid).max() < 1e-8
