import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.spatial.transform import Rotation

from kb.methods.observability.depth import DepthErrors, depth_errors
from kb.methods.observability.losses import band_radius, ray_losses
from kb.methods.observability.visibility import View, label_visibility
from tests.support import CHECK

K = np.array([[10.0, 0, 4], [0, 10, 1], [0, 0, 1]])
WALL = np.full((3, 9), 10.0)
"""Seen through K, it is 10 m away and a pixel is 1 m wide."""
CAMERAS = "depth: z, pose: camera-to-world, axes: opencv"


def at(x, z=0):
    pose = np.eye(4)
    pose[0, 3], pose[2, 3] = x, z
    return pose


def wall(x, depth=WALL):
    return View(depth, K, at(x), kind="z")


def run(base, method, params, arrays, expect, descriptive=False):
    np.savez(base.root / "data/views.npz", **arrays)
    base.card(
        CHECK,
        f"verifies: CLM-tail-within-budget\nbasis: synthetic\nmethod: {method}\ndata: data/views.npz\n"
        f"params: {{{params}}}\nexpect: {expect}\ndescriptive: {str(descriptive).lower()}",
    )
    return base.json("run", CHECK)["runs"][0]


def two_scenes(**changes):
    """Scene a has one query view: 2 columns OBS0, 3 OBS1, 4 OBS2PLUS. Scene b has two, all OBS1."""
    arrays = {
        "query_scene": ["b", "a", "b"],
        "query_depth": np.stack([WALL] * 3),
        "query_pose": [at(0), at(0), at(0.1)],
        "query_intrinsics": K,
        "context_scene": ["a", "a", "b"],
        "context_depth": np.stack([WALL] * 3),
        "context_pose": [at(2), at(5), at(0)],
        "context_intrinsics": [K] * 3,
        "model": np.stack([WALL * 1.3, WALL * 1.1, WALL * 1.3]),
        "oracle": np.stack([WALL * 1.05] * 3),
    }
    return arrays | changes


def test_labels_of_a_wall_worked_by_hand():
    labels = label_visibility(wall(0), [wall(2), wall(5)])
    assert labels.views[1].tolist() == [0, 0, 1, 1, 1, 2, 2, 2, 2]
    angle = np.degrees(
        np.arctan(0.3)
    )  # The point at x = 2 is straight ahead of one camera, 3 m from the other.
    assert (labels.max_angle[1, 6], labels.median_angle[1, 6]) == pytest.approx((angle, angle))
    assert (labels.baseline[1, 6], labels.nearest_distance[1, 6]) == pytest.approx((3, 10))
    assert labels.nearest_angle[1, 6] == pytest.approx(np.degrees(np.arctan(0.2)))
    assert np.array_equal(labels.regions()["angle_15_30"], labels.views == 2)
    assert np.isnan(labels.max_angle[1, 4])


@pytest.mark.parametrize(
    ("depth", "views", "occluded", "conflict"),
    [
        (9.852, 1, 0, 0),
        (9.851, 0, 1, 0),
        (10.151, 1, 0, 0),
        (10.152, 0, 0, 1),
        (0, 0, 0, 0),
        (np.nan, 0, 0, 0),
    ],
)
def test_the_tolerance_is_taken_on_the_context_depth(depth, views, occluded, conflict):
    labels = label_visibility(wall(0), [wall(0, np.full((3, 9), depth))])
    assert (labels.views[1, 4], labels.occluded[1, 4], labels.front_conflict[1, 4]) == (
        views,
        occluded,
        conflict,
    )


def test_a_point_behind_the_camera_is_not_seen():
    labels = label_visibility(wall(0), [View(WALL, K, at(0, z=20), kind="z")])
    assert not labels.views.any()
    assert not labels.compared.any()


@pytest.mark.parametrize(
    ("degrees", "name"), [(5, "0_5"), (5.1, "5_15"), (15, "5_15"), (30, "15_30"), (31, "over_30")]
)
def test_each_angle_bin_holds_its_upper_edge(degrees, name):
    pose = at(-10 * np.sin(np.radians(degrees)), 10 - 10 * np.cos(np.radians(degrees)))
    pose[:3, :3] = Rotation.from_euler("y", degrees, degrees=True).as_matrix()
    regions = label_visibility(wall(0), [wall(0), View(WALL, K, pose, kind="z")]).regions()
    assert [key for key in regions if "angle" in key and regions[key][1, 4]] == [f"angle_{name}"]


@settings(max_examples=15)
@given(st.integers(0, 10**6))
def test_labels_survive_a_rigid_motion_and_every_convention(seed):
    rng = np.random.default_rng(seed)
    motion = np.eye(4)
    motion[:3, :3], motion[:3, 3] = Rotation.from_rotvec(rng.normal(size=3)).as_matrix(), rng.normal(size=3)
    depths, offsets = rng.choice([0, 9, 10, 10, 10, 11], (4, 3, 9)), rng.uniform(-3, 3, 4)
    stretch = np.sqrt(1 + ((np.arange(9) - 4) / 10) ** 2 + ((np.arange(3)[:, None] - 1) / 10) ** 2)
    plain = [wall(x, depth) for x, depth in zip(offsets, depths, strict=True)]
    other = [
        View(
            depth * stretch,
            K + np.array([[0, 0, 0.5], [0, 0, 0.5], [0, 0, 0]]),
            np.linalg.inv(motion @ at(x) @ np.diag([1, -1, -1, 1])),
            kind="ray",
            direction="world-to-camera",
            axes="opengl",
            pixel_centre=0.5,
        )
        for x, depth in zip(offsets, depths, strict=True)
    ]
    first, second = (label_visibility(views[0], views[1:]).regions() for views in (plain, other))
    assert all(np.array_equal(first[name], second[name]) for name in first)
    assert np.array_equal(sum(first[name] for name in ("obs0", "obs1", "obs2plus")), depths[0] > 0)
    assert np.array_equal(sum(first[name] for name in first if "angle" in name), first["obs2plus"])


def test_depth_errors_worked_by_hand():
    found = depth_errors([2.2, 5, 0, np.nan], [2, 4, 1, 0], {"all": [True] * 4, "none": [False] * 4})
    assert vars(found["all"]) == pytest.approx(
        {"pixels": 3, "absrel": (0.1 + 0.25 + 1) / 3, "rmse": (2.04 / 3) ** 0.5, "delta1": 1 / 3}
    )
    assert found["none"] == DepthErrors(0, None, None, None)


def test_visibility_counts_each_scene_once(base):
    expect = "{front_conflict_fraction: {max: 0.01}}"
    result = run(base, "visibility", CAMERAS, two_scenes(), expect)
    values = result["values"]
    assert (result["outcome"], values["obs2plus_empty_scenes"], values["pixels"]) == ("meets", 1, 81)
    assert [values[f"{r}_fraction"] for r in ("obs0", "obs1", "obs2plus")] == pytest.approx(
        [1 / 9, 6 / 9, 2 / 9]
    )
    far = two_scenes(context_depth=np.stack([WALL * 2] * 3))
    assert run(base, "visibility", CAMERAS, far, expect, descriptive=True)["outcome"] == "fails"
    assert run(base, "visibility", CAMERAS, far, expect)["outcome"] == "inconclusive"
    apart = two_scenes(context_pose=[at(99), at(98), at(97)])
    assert run(base, "visibility", CAMERAS, apart, expect)["outcome"] == "inconclusive"


def test_depth_by_region_averages_scenes_and_hides_no_empty_one(base):
    params = f"{CAMERAS}, prediction: model, reference: oracle, min_coverage: "
    expect = "{obs2plus_absrel: {max: 0.15}}"
    result = run(base, "depth-by-region", params + "0.5", two_scenes(), expect)
    assert result["outcome"] == "meets"
    worked = {"overall_absrel": 0.2, "overall_rmse": 2, "overall_delta1": 0.5, "overall_gap": 0.15}
    worked |= {"obs2plus_absrel": 0.1, "obs2plus_empty_scenes": 1, "overall_gap_ci_low": None}
    assert {name: result["values"][name] for name in worked} == pytest.approx(worked)
    assert run(base, "depth-by-region", params + "0.75", two_scenes(), expect)["outcome"] == "inconclusive"
    bad = two_scenes(model=np.zeros((3, 3, 9)))
    assert run(base, "depth-by-region", params + "0.5", bad, expect, descriptive=True)["outcome"] == "fails"
    assert run(base, "depth-by-region", params + "0.5", bad, expect)["outcome"] == "inconclusive"


HOLED = np.where(np.arange(81).reshape(3, 3, 9) == 0, np.nan, 10)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"model": HOLED}, "scene b: the prediction is NaN"),
        ({"model": WALL}, "not (3, 3, 9)"),
        ({"query_depth": HOLED}, "nan_is_missing"),
        ({"query_depth": np.zeros((3, 3, 9))}, "no query pixel of scene a"),
        ({"query_depth": np.zeros((0, 3, 9))}, "empty"),
        ({"context_depth": np.full((3, 3, 9), 10_000, np.uint16)}, "in metres"),
        ({"context_scene": ["a", "a", "a"]}, "scene b has no context view"),
        ({"context_pose": [at(2), at(2), at(0)]}, "repeats the camera"),
        ({"context_pose": [at(2).T, at(5), at(0)]}, "transposed"),
        ({"context_intrinsics": K.T}, "intrinsics must be"),
    ],
)
def test_unusable_views_name_their_cause(base, changes, cause):
    params = f"{CAMERAS}, prediction: model, min_coverage: 1"
    result = run(base, "depth-by-region", params, two_scenes(**changes), "{n: {min: 1}}")
    assert result["outcome"] == "error"
    assert cause in result["reasons"][0]


def test_declared_holes_are_counted(base):
    params = f"{CAMERAS}, nan_is_missing: true"
    result = run(base, "visibility", params, two_scenes(query_depth=HOLED), "{n: {min: 2}}")
    assert (result["outcome"], result["values"]["missing_pixels"]) == ("meets", 1)


def test_losses_worked_by_hand():
    assert band_radius([1, 2, 2]) == 1.5
    found = ray_losses([1, 2, 3, 4, 5], [[0.2, 0.5, 0.5, 0.5, 1]] * 3, [3, 9, 0], 1)
    assert (found.free[0], found.mass[0], found.surface[0]) == pytest.approx((0.2, 0.7, -np.log(0.7)))
    assert found.free[1] == pytest.approx(0.54)
    assert np.isnan([found.mass[1], found.free[2], found.mass[2]]).all()


@settings(max_examples=30)
@given(st.integers(0, 10**6))
def test_nothing_behind_the_band_is_supervised(seed):
    rng = np.random.default_rng(seed)
    t, alpha, depth = np.arange(16.0), rng.random((5, 16)), rng.uniform(2, 12, 5)
    first = ray_losses(t, alpha, depth, 1)
    second = ray_losses(t, np.where(t > depth[:, None] + 1, rng.random((5, 16)), alpha), depth, 1)
    assert np.array_equal([first.free, first.surface], [second.free, second.surface])
    for ray, d, mass in zip(alpha, depth, first.mass, strict=True):
        assert mass == pytest.approx(np.prod(1 - ray[t < d - 1]) - np.prod(1 - ray[t <= d + 1]))


@pytest.mark.parametrize(
    ("changes", "outcome"),
    [
        ({}, "meets"),
        ({"spacing": [[0.2, 0.4, 0.4]] * 2}, "meets"),
        ({"alpha": [[0.9, 0, 1, 0], [0.91, 0, 1, 0]]}, "fails"),
        ({"alpha": [[0.9, 0, 1, 0], [0, 0, 1, 0]]}, "inconclusive"),
        ({"depth": [3, 2.5]}, "inconclusive"),
        ({"depth": [0, 0]}, "error"),
        ({"depth": [3, np.nan]}, "error"),
        ({"alpha": [[0, 0, 25, 0]] * 2}, "error"),
        ({"t": [4, 3, 2, 1]}, "error"),
    ],
)
def test_ray_losses_through_a_card(base, changes, outcome):
    arrays = {"t": [1, 2, 3, 4], "alpha": [[0, 0, 1, 0.5]] * 2, "depth": [3, 3.1], "spacing": [0.2, 0.4, 0.4]}
    expect = "{free_loss: {max: 0.01}, surface_loss: {max: 0.01}}"
    assert run(base, "ray-losses", "", arrays | changes, expect)["outcome"] == outcome
