"""Whether density stays out of free space and gathers at the surface."""

from typing import TYPE_CHECKING, Any

from pydantic import Field

from kb.checks.builtin._criteria import Criteria, counted
from kb.checks.builtin._figures import bars, chart, on_axis
from kb.checks.builtin.observability._views import Depths, true_depth
from kb.checks.method import Measurement, Method

if TYPE_CHECKING:
    from kb.checks.inputs import Inputs


class Params(Depths):
    eps: float = Field(default=1e-8, gt=0, lt=1, description="Added to the mass before its logarithm.")
    max_empty: float = Field(
        default=0, ge=0, le=1, description="With a larger share of empty bands, it can fail but not meet."
    )


def measure(inputs: "Inputs", params: Params) -> Measurement:
    import numpy as np

    from kb.methods.intervals import mean_interval
    from kb.methods.observability.losses import band_radius, ray_losses

    arrays = inputs.arrays
    depth, tau = true_depth(arrays, "depth", params), band_radius(arrays.numbers("spacing"))
    found = ray_losses(arrays.numbers("t"), arrays.numbers("alpha"), depth, tau, eps=params.eps)
    if not (rays := int((np.isfinite(depth) & (depth > 0)).sum())):
        raise ValueError(f"{arrays.path}: no ray has a depth above 0")
    free, surface, mass = (each[~np.isnan(each)] for each in (found.free, found.surface, found.mass))
    values: dict[str, Any] = {"rays": rays, "missing_rays": len(depth) - rays, "tau": tau.mean()}
    values |= {"empty_bands": rays - len(mass), "empty_free": rays - len(free)}
    criteria = Criteria()
    for name, each in {"free_loss": free, "surface_loss": surface, "surface_mass": mass}.items():
        values[name] = each.mean() if len(each) else None
        if len(each):
            criteria.estimates[name] = mean_interval(each)
        else:
            criteria.notes.append(f"{name} has no value, because no ray has a sample there")
    reason = (
        f"{values['empty_bands']} of {rays} rays have no sample in the band, above max_empty "
        f"{params.max_empty:g}, and the surface loss says nothing of them"
    )
    criteria.need("empty_band_share", values["empty_bands"] / rays, reason, max=params.max_empty)
    counts, edges = np.histogram(np.minimum(mass, 1), 20, (0, 1))
    centres = (edges[:-1] + edges[1:]) / 2
    series = bars("rays", centres, counts)
    figure = chart("Rendering weight at the true surface", "weight inside the band", "rays", series)
    return criteria.measurement(values, on_axis(figure, "x", "surface_mass"), counted(rays, "rays"))


METHOD = Method(
    name="ray-losses",
    version=1,
    summary="The free-space and surface losses of rendered rays, against their true depths.",
    params=Params,
    values={
        "rays": "How many rays have a true depth.",
        "missing_rays": "How many have none.",
        "tau": "Half a voxel's diagonal; its mean, when rays differ in spacing.",
        "free_loss": "The mean over rays of the mean opacity before the band.",
        "surface_loss": "The mean over rays of −log(weight inside the band + `eps`).",
        "surface_mass": "The mean weight inside the band.",
        "empty_bands": "How many rays with a depth have no sample inside the band.",
        "empty_free": "How many have no sample before it.",
    },
    measure=measure,
    family="observability",
    verdict="`expect` decides. With more empty bands than `max_empty`, the check can fail but not meet.",
    functions=("kb.methods.observability.losses.ray_losses", "kb.methods.observability.losses.band_radius"),
)
