"""Depth views of a plate before a wall, and density grids fitted to them under S0 to S3. It is a toy.

Cameras look along +z from the plane z = 0, and depth runs along the ray. Which camera sees a point is worked
out from the plate itself, not from depth maps, so that kb's labels have something to be checked against.
"""

import csv
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.special import expit

Floats = NDArray[np.float64]

SCENES = 12
HEIGHT, WIDTH, FOCAL = 16, 24, 24
INTRINSICS = np.array([[FOCAL, 0, (WIDTH - 1) / 2], [0, FOCAL, (HEIGHT - 1) / 2], [0, 0, 1]])
RAYS = np.array(
    [np.linalg.solve(INTRINSICS, [column, row, 1]) for row in range(HEIGHT) for column in range(WIDTH)]
)
"""A row for each pixel, scaled to z = 1."""
LENGTHS = np.linalg.norm(RAYS, axis=1)

GRID = 16
LOW, HIGH = np.array([-4.0, -2.0, 1.0]), np.array([4.0, 2.0, 5.0])
SPACING = (HIGH - LOW) / (GRID - 1)
TAU = np.linalg.norm(SPACING) / 2
PLANES = np.linspace(LOW[2], HIGH[2], 32, endpoint=False)
"""The z of each sample along a ray."""
DISTANCES = LENGTHS[:, None] * PLANES

VARIANTS = {"s0": (0.0, 0.0), "s1": (0.1, 0.0), "s2": (0.0, 0.1), "s3": (0.1, 0.1)}
"""The weights of the free-space and surface losses, as in the source experiment."""
START, STEPS, RATE, EPS = -3.0, 80, 0.3, 1e-8
SAVED_RAYS = slice(None, None, 37)


@dataclass(frozen=True)
class Scene:
    wall: float
    plate: Floats
    """Its centre."""
    reach: Floats
    """Half its width and height."""
    query: Floats
    contexts: Floats

    def blocks(self, eye: Floats, directions: Floats) -> NDArray[np.bool_]:
        """Whether each line from a camera crosses the plate."""
        crossing = eye + directions * self.plate[2] / directions[:, 2:]
        return np.asarray((np.abs(crossing - self.plate)[:, :2] < self.reach).all(axis=1))

    def depth(self, eye: Floats) -> Floats:
        return np.asarray(np.where(self.blocks(eye, RAYS), self.plate[2], self.wall) * LENGTHS)

    def seen_by(self) -> NDArray[np.int64]:
        """For each query pixel, how many context cameras have its point in frame and in plain sight."""
        on_plate = self.blocks(self.query, RAYS)
        points = self.query + RAYS * np.where(on_plate, self.plate[2], self.wall)[:, None]
        views = np.zeros(len(RAYS), dtype=np.int64)
        for eye in self.contexts:
            line = points - eye
            framed = (FOCAL * np.abs(line[:, :2] / line[:, 2:]) < [WIDTH / 2, HEIGHT / 2]).all(axis=1)
            views += framed & (on_plate | ~self.blocks(eye, line))
        return views


def draw_scene(seed: int) -> Scene:
    """The query stands to the right of both context cameras, so it looks behind the plate."""
    rng = np.random.default_rng(seed)
    eyes = rng.uniform(-0.15, 0.15, (3, 3)) * [1, 1, 0] + [[1, 0, 0], [-0.5, 0, 0], [0.3, 0, 0]]
    plate = rng.uniform([0.2, -0.2, 1.8], [0.6, 0.2, 2.6])
    return Scene(rng.uniform(3.6, 4.4), plate, rng.uniform(0.3, 0.5, 2), eyes[0], eyes[1:])


def sampler(eyes: Floats) -> Any:
    """The sparse matrix that interpolates a grid trilinearly, at each sample of each ray of each camera."""
    points = eyes[:, None, None] + RAYS[:, None] * PLANES[:, None]
    cell, within = np.divmod((points.reshape(-1, 1, 3) - LOW) / SPACING, 1)
    corners = np.array(list(product((0, 1), repeat=3)))
    shares = np.where(corners, within, 1 - within).prod(axis=-1)
    nodes = np.ravel_multi_index(tuple((cell.astype(int) + corners).T), (GRID,) * 3).T
    starts = np.arange(0, nodes.size + 1, len(corners))
    return csr_array((shares.ravel(), nodes.ravel(), starts), shape=(len(nodes), GRID**3))


def opacities(matrix: Any, grid: Floats) -> Floats:
    """Rays × samples, from a grid of logits."""
    return np.asarray(expit(matrix @ grid).reshape(-1, len(PLANES)))


def composite(alpha: Floats) -> Floats:
    weights = alpha.copy()
    weights[:, 1:] *= np.cumprod(1 - alpha[:, :-1], axis=1)
    return weights


def gradient(alpha: Floats, t: Floats, depth: Floats, free: float, surface: float) -> Floats:
    """Of the mean over rays of AbsRel + free·L_free + surface·L_surface, by each sample's logit."""
    weights, offset = composite(alpha), t - depth[:, None]
    pull = t * (np.sign((weights * t).sum(axis=1) - depth) / depth)[:, None]
    if surface:
        band = np.abs(offset) <= TAU
        pull -= band * (surface / ((weights * band).sum(axis=1, keepdims=True) + EPS))
    pull *= weights
    # A sample's logit raises its own weight, and lowers those of all the samples behind it.
    found = pull - alpha * np.cumsum(pull[:, ::-1], axis=1)[:, ::-1]
    if free:
        before = offset < -TAU
        found += alpha * (1 - alpha) * before * (free / before.sum(axis=1, keepdims=True))
    return np.asarray(found / len(depth))


def fit(matrix: Any, depth: Floats, free: float, surface: float) -> Floats:
    """Adam on all rays at once, from a thin even fog, with a rate that falls to 0."""
    t = np.resize(DISTANCES, (len(depth), len(PLANES)))
    grid, first, second = np.full(GRID**3, START), np.zeros(GRID**3), np.zeros(GRID**3)
    for step in range(1, STEPS + 1):
        slope = matrix.T @ gradient(opacities(matrix, grid), t, depth, free, surface).ravel()
        first += 0.1 * (slope - first)
        second += 0.001 * (slope**2 - second)
        rate = RATE * (1 - (step - 1) / STEPS) * (1 - 0.999**step) ** 0.5 / (1 - 0.9**step)
        grid -= rate * first / (np.sqrt(second) + 1e-8)
    return grid


def run_scene(scene: Scene) -> tuple[dict[str, Floats], dict[str, Floats]]:
    """Each grid's query depth, and its opacities along the context rays. Only the oracle sees the query."""
    context, query = sampler(scene.contexts), sampler(scene.query[None])
    seen = np.concatenate([scene.depth(eye) for eye in scene.contexts])
    grids = {name: fit(context, seen, *weights) for name, weights in VARIANTS.items()}
    grids["oracle"] = fit(query, scene.depth(scene.query), *VARIANTS["s0"])
    depths = {name: (composite(opacities(query, g)) * DISTANCES).sum(axis=1) for name, g in grids.items()}
    return depths, {name: opacities(context, grid) for name, grid in grids.items()}


def errors(scene: Scene, depths: dict[str, Floats]) -> dict[str, float | None]:
    """AbsRel overall, then in each exact region. An empty region has none."""
    truth, views = scene.depth(scene.query), scene.seen_by()
    error = {name: np.abs(depth - truth) / truth for name, depth in depths.items()}
    row: dict[str, float | None] = {name: round(each.mean(), 6) for name, each in error.items()}
    for region, mask in {"obs0": views == 0, "obs1": views == 1, "obs2plus": views >= 2}.items():
        row[f"{region}_pixels"] = mask.sum()
        for name in ("s0", "oracle"):
            row[f"{region}_{name}"] = round(error[name][mask].mean(), 6) if mask.any() else None
    return row


def views(scenes: list[Scene]) -> dict[str, NDArray[Any]]:
    """The depth maps and cameras, under the names that kb reads."""
    arrays: dict[str, NDArray[Any]] = {}
    for role, shots in {
        "query": [(i, scene.query) for i, scene in enumerate(scenes)],
        "context": [(i, eye) for i, scene in enumerate(scenes) for eye in scene.contexts],
    }.items():
        arrays[f"{role}_scene"] = np.array([i for i, _ in shots])
        arrays[f"{role}_depth"] = np.reshape([scenes[i].depth(eye) for i, eye in shots], (-1, HEIGHT, WIDTH))
        arrays[f"{role}_pose"] = np.array([np.c_[np.eye(3), eye] for _, eye in shots])
        arrays[f"{role}_intrinsics"] = INTRINSICS
    return arrays


def save(file: Path, arrays: dict[str, NDArray[Any]]) -> None:
    rounded: dict[str, Any] = {name: array.round(6) for name, array in arrays.items()}
    np.savez_compressed(file, **rounded)


def write(folder: Path) -> None:
    scenes = [draw_scene(seed) for seed in range(SCENES)]
    depths, alphas = zip(*map(run_scene, scenes), strict=True)
    rows = [{"scene": i} | errors(scene, depths[i]) for i, scene in enumerate(scenes)]
    with (folder / "scenes.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]), lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows)
    shots = views(scenes)
    predicted = {
        name: np.reshape([d[name] for d in depths], (-1, HEIGHT, WIDTH)) for name in ("s0", "oracle")
    }
    save(folder / "views.npz", shots | predicted)
    bare = [Scene(s.wall, s.plate, np.zeros(2), s.query, s.contexts) for s in scenes]
    save(folder / "views_no_plate.npz", views(bare))
    truth = shots["context_depth"].ravel()
    t = np.resize(DISTANCES, (len(truth), len(PLANES)))
    for name in ("s0", "s2"):
        rays = {"alpha": np.concatenate([alpha[name] for alpha in alphas]), "t": t, "depth": truth}
        save(folder / f"rays_{name}.npz", {k: v[SAVED_RAYS] for k, v in rays.items()} | {"spacing": SPACING})
