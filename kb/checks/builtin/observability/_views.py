"""Depth maps and cameras from an .npz file, labelled a scene at a time."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, Self

from pydantic import Field, model_validator

from kb.checks.builtin._criteria import Criteria
from kb.methods.verdicts import Estimate
from kb.model.fields import Model

if TYPE_CHECKING:
    from kb.checks.inputs import Inputs
    from kb.methods.bootstrap import Floats
    from kb.methods.observability.visibility import Mask, View
    from kb.tables.arrays import Arrays

REGIONS = {
    "obs0": "pixels that no context view sees",
    "obs1": "pixels that exactly one sees",
    "obs2plus": "pixels that two or more see",
    "occluded": "pixels behind the surface of some context view",
    "front_conflict": "pixels in front of the surface of some context view",
    "angle_0_5": "OBS2PLUS pixels whose widest angle between views is up to 5°",
    "angle_5_15": "OBS2PLUS pixels with that angle over 5° and up to 15°",
    "angle_15_30": "OBS2PLUS pixels with that angle over 15° and up to 30°",
    "angle_over_30": "OBS2PLUS pixels with that angle over 30°",
}
VALUES = {
    "n": "The number of scenes.",
    "pixels": "How many query pixels have a true depth.",
    "missing_pixels": "How many have none.",
    **{f"{name}_fraction": f"The mean share of a scene's {meaning}." for name, meaning in REGIONS.items()},
    **{f"{name}_empty_scenes": f"How many scenes have no {name} pixel." for name in REGIONS},
}


class Depths(Model):
    nan_is_missing: bool = Field(
        default=False, description="Whether NaN or infinity, like 0, marks a missing true depth."
    )


class Cameras(Depths):
    depth: Literal["ray", "z"] = Field(description="Whether depth runs along the ray or the optical axis.")
    pose: Literal["camera-to-world", "world-to-camera"] = Field(description="What the poses map.")
    axes: Literal["opencv", "opengl"] = Field(
        description="`opencv` looks along +z with y down, and `opengl` along −z with y up."
    )
    pixel_centre: float = Field(
        default=0, description="The first pixel's centre in the intrinsics: 0 or 0.5."
    )
    abs_tol: float = Field(default=0.05, ge=0, description="The fixed part of the tolerance, in metres.")
    rel_tol: float = Field(default=0.01, ge=0, lt=1, description="The part that grows with depth.")

    @model_validator(mode="after")
    def _known_centre(self) -> Self:
        if self.pixel_centre not in (0, 0.5):
            raise ValueError("`pixel_centre` must be 0 or 0.5")
        return self


@dataclass(frozen=True)
class Scene:
    name: str
    queries: list[int]
    regions: dict[str, "Mask"]
    """Each is queries × height × width."""


def true_depth(arrays: "Arrays", name: str, params: Depths) -> "Floats":
    import numpy as np

    depth = arrays.numbers(name, finite=False)
    if not params.nan_is_missing and (bad := np.count_nonzero(~np.isfinite(depth))):
        raise ValueError(
            f"{arrays.path}: `{name}` is NaN or infinite in {bad} places. "
            "If that marks missing depth, set `nan_is_missing: true`"
        )
    return depth


class Survey:
    """Labels the scenes, and keeps count of their regions."""

    def __init__(self, inputs: "Inputs", params: Cameras) -> None:
        self._inputs, self._params = inputs, params
        self._query, self._context = (_Side(inputs.arrays, side, params) for side in ("query", "context"))
        if lone := sorted(self._query.scenes.keys() ^ self._context.scenes.keys()):
            side = "context" if lone[0] in self._query.scenes else "query"
            raise ValueError(f"{inputs.data}: scene {lone[0]} has no {side} view")
        self.truth = self._query.depth
        self.sizes: list[dict[str, int]] = []
        self._compared = 0

    def scenes(self) -> Iterator[Scene]:
        import numpy as np

        from kb.methods.observability.visibility import label_visibility

        tolerances = {"abs_tol": self._params.abs_tol, "rel_tol": self._params.rel_tol}
        done = 0
        for name, queries in sorted(self._query.scenes.items()):
            contexts = [self._context.view(i) for i in self._context.scenes[name]]
            masks = []
            for i in queries:
                labels = label_visibility(self._query.view(i), contexts, **tolerances)
                masks.append(labels.regions())
                self._compared += bool(labels.compared.any())
                self._inputs.progress(done := done + 1, len(self.truth))
            regions = {region: np.stack([mask[region] for mask in masks]) for region in masks[0]}
            if not regions["overall"].any():
                raise ValueError(f"{self._inputs.data}: no query pixel of scene {name} has a depth above 0")
            self.sizes.append({region: int(mask.sum()) for region, mask in regions.items()})
            yield Scene(name, queries, regions)

    def values(self) -> dict[str, float]:
        n, pixels = len(self.sizes), sum(size["overall"] for size in self.sizes)
        values: dict[str, float] = {"n": n, "pixels": pixels, "missing_pixels": self.truth.size - pixels}
        for name in REGIONS:
            values[f"{name}_fraction"] = sum(size[name] / size["overall"] for size in self.sizes) / n
            values[f"{name}_empty_scenes"] = sum(not size[name] for size in self.sizes)
        return values

    def estimates(self) -> dict[str, Estimate]:
        from kb.methods.intervals import mean_interval

        return {
            f"{name}_fraction": mean_interval([size[name] / size["overall"] for size in self.sizes])
            for name in REGIONS
        }

    def criteria(self) -> Criteria:
        """Wrong conventions would otherwise pass as "nothing is occluded"."""
        criteria = Criteria(estimates=self.estimates())
        reason = "no query point falls on any context depth. Check `pose`, `axes` and the intrinsics"
        criteria.need("views_compared", self._compared, reason, min=1)
        return criteria


class _Side:
    """The query views, or the context views."""

    def __init__(self, arrays: "Arrays", side: str, params: Cameras) -> None:
        import numpy as np

        self._params, self._place = params, f"{arrays.path}: {side} view"
        self.depth = true_depth(arrays, f"{side}_depth", params)
        if self.depth.ndim != 3:
            raise ValueError(f"{arrays.path}: `{side}_depth` must be views × height × width")
        if arrays.raw(f"{side}_depth").dtype.kind != "f":
            raise ValueError(f"{arrays.path}: `{side}_depth` holds whole numbers. Save floats, in metres")
        self._poses, self._intrinsics = arrays.numbers(f"{side}_pose"), arrays.numbers(f"{side}_intrinsics")
        count, names = len(self.depth), arrays.raw(f"{side}_scene")
        if self._intrinsics.shape == (3, 3):
            self._intrinsics = np.broadcast_to(self._intrinsics, (count, 3, 3))
        for name, array in (("pose", self._poses), ("intrinsics", self._intrinsics)):
            if array.ndim != 3 or len(array) != count:
                raise ValueError(f"{arrays.path}: `{side}_{name}` must hold {count} matrices, one a view")
        if names.shape != (count,) or names.dtype.kind not in "USiu":
            raise ValueError(f"{arrays.path}: `{side}_scene` must hold {count} names or whole numbers")
        self.scenes: dict[str, list[int]] = {}
        seen: dict[tuple[str | float, ...], int] = {}
        for i, scene in enumerate(names.astype(str).tolist()):
            if (first := seen.setdefault((scene, *self._poses[i].flat, *self._intrinsics[i].flat), i)) != i:
                raise ValueError(f"{self._place} {i} repeats the camera of view {first} in scene {scene}")
            self.scenes.setdefault(scene, []).append(i)

    def view(self, i: int) -> "View":
        from kb.methods.observability.visibility import View

        try:
            return View(
                self.depth[i],
                self._intrinsics[i],
                self._poses[i],
                kind=self._params.depth,
                direction=self._params.pose,
                axes=self._params.axes,
                pixel_centre=self._params.pixel_centre,
            )
        except ValueError as error:
            raise ValueError(f"{self._place} {i}: {error}") from None
