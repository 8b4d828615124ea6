"""Whether labels turn with the rotated view that augments them."""

from typing import TYPE_CHECKING, Any, Literal, Self

from pydantic import Field, model_validator

from kb.checks.builtin._criteria import Criteria, counted
from kb.checks.builtin._figures import chart
from kb.checks.builtin._shared import column
from kb.checks.method import Measurement, Method
from kb.model.fields import Filled, Model, text
from kb.model.records import Figure, Series

if TYPE_CHECKING:
    from kb.checks.inputs import Inputs
    from kb.methods.bootstrap import Floats

POINTS = 100


class Params(Model):
    rotates: Literal["view", "scene"] = Field(
        description="What the angle θ turns, from +x towards +y. "
        "Labels turn by −θ for `view`, and by +θ for `scene`."
    )
    angle_unit: Literal["degrees", "radians"] = Field(description="The unit of angles and headings.")
    tolerance: float = Field(gt=0, description="How far a waypoint may be off, in the unit of x and y.")
    sample: Filled = column("sample", "The column that names an augmented sample.")
    step: Filled = column("step", "The column that names a waypoint within its sample.")
    angle: Filled = column("angle", "The column of θ, which is constant within a sample.")
    x: Filled = column("x", "The column of the original x. The origin is the pivot.")
    y: Filled = column("y", "The column of the original y.")
    x_aug: Filled = column("x_aug", "The column of the augmented x.")
    y_aug: Filled = column("y_aug", "The column of the augmented y.")
    heading: str = text("The column of the original heading, if headings are to be checked.")
    heading_aug: str = text("The column of the augmented heading.")
    heading_tolerance: float | None = Field(default=None, gt=0, description="How far a heading may be off.")

    @model_validator(mode="after")
    def _headings_are_whole(self) -> Self:
        if len({bool(self.heading), bool(self.heading_aug), bool(self.heading_tolerance)}) > 1:
            raise ValueError("heading, heading_aug and heading_tolerance go together")
        return self


VALUES = {
    "n": "The number of waypoints.",
    "samples": "The number of samples.",
    "violations": "Waypoints whose position or heading is off by more than its tolerance.",
    "max_error": "The furthest that a waypoint lies from where the rotation puts it.",
    "max_heading_error": "With `heading`: the largest error of a heading, in `angle_unit`.",
    "worst_sample": "The sample of the waypoint with `max_error`.",
    "informative": "Waypoints that the rotation moves by over twice the tolerance.",
}


def measure(inputs: "Inputs", params: Params) -> Measurement:
    import numpy as np

    from kb.methods.targets import heading_error, rotation_error

    table = inputs.table
    table.require_unique(params.sample, params.step)
    samples, sample = table.groups(params.sample)
    angles = table.numbers(params.angle)
    if (varies := angles != angles[np.unique(sample, return_index=True)[1]][sample]).any():
        raise ValueError(
            f"{table.place(int(varies.argmax()))}: {params.angle} changes within one {params.sample}. "
            "Give each augmentation its own name"
        )
    radian = np.pi / 180 if params.angle_unit == "degrees" else 1.0
    turn = angles * (-radian if params.rotates == "view" else radian)
    before = np.column_stack([table.numbers(params.x), table.numbers(params.y)])
    after = np.column_stack([table.numbers(params.x_aug), table.numbers(params.y_aug)])
    errors = rotation_error(before, after, turn)
    wrong, worst = errors > params.tolerance, int(errors.argmax())
    informative = int((rotation_error(before, before, turn) > 2 * params.tolerance).sum())
    values: dict[str, Any] = {"n": len(table), "samples": len(samples), "informative": informative}
    values |= {"max_error": errors[worst], "worst_sample": samples[sample[worst]][0]}
    criteria = Criteria()
    criteria.forbid("waypoints_off", wrong.sum())
    if wrong.any():
        criteria.failures.append(
            f"{wrong.sum()} of {len(table)} waypoints are off by more than {params.tolerance:g}. "
            f"The furthest is {table.place(worst)}, by {errors[worst]:.6g}"
        )
        slips = {
            "the labels weren't rotated at all": 0 * turn,
            "the labels turn the opposite way: check the sign, and `rotates`": -turn,
            "the labels fit the other `angle_unit`": turn / radian if radian != 1 else np.radians(turn),
        }
        fitting = (s for s, t in slips.items() if rotation_error(before, after, t).max() <= params.tolerance)
        criteria.failures += list(fitting)[:1]
    still = "no waypoint moves by over twice the tolerance, so unrotated labels could pass too"
    criteria.need("informative", informative, still, min=1)
    if limit := params.heading_tolerance:
        old, new = (table.numbers(name) * radian for name in (params.heading, params.heading_aug))
        off = heading_error(old, new, turn) / radian
        values["max_heading_error"] = off.max()
        wrong |= off > limit
        furthest = (
            f"{(off > limit).sum()} of {len(table)} headings are off by more than {limit:g}. "
            f"The furthest is {table.place(int(off.argmax()))}, by {off.max():.6g}"
        )
        criteria.forbid("headings_off", (off > limit).sum(), furthest)
        small = "no angle is over twice heading_tolerance, so unrotated headings could pass too"
        criteria.need("largest_turn", heading_error(old, old, turn).max() / radian, small, above=2 * limit)
    values["violations"] = wrong.sum()
    units = counted(len(samples), "samples", params.sample)
    return criteria.measurement(values, _figure(angles, errors, params), units)


def _figure(angles: "Floats", errors: "Floats", params: Params) -> Figure:
    import numpy as np

    distinct, which = np.unique(angles, return_inverse=True)
    count = min(POINTS, len(distinct))
    band = np.arange(len(distinct)) * count // len(distinct)
    largest = np.zeros(count)
    np.maximum.at(largest, band[which], errors)
    centres = np.bincount(band, distinct) / np.bincount(band)
    series = Series(name="waypoints", kind="point", x=centres.tolist(), y=largest.tolist())
    x_label = f"{params.angle} ({params.angle_unit})"
    return chart("Label error by angle", x_label, "largest error", series, y={"tolerance": params.tolerance})


METHOD = Method(
    name="rotation-consistency",
    version=1,
    summary="Trajectory labels turn with the rotation that augments the view.",
    params=Params,
    values=VALUES,
    measure=measure,
    family="gtrs",
    verdict="It fails when any waypoint or heading is off by more than its tolerance. Otherwise it meets, "
    "unless the rotations are so small that unrotated labels could pass too, which is inconclusive.",
    functions=tuple(f"kb.methods.targets.{f}" for f in ("rotate_labels", "rotation_error", "heading_error")),
)
