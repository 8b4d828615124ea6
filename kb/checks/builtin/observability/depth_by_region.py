"""Depth errors, overall and by what the context sees."""

from typing import TYPE_CHECKING, Any, Self

from pydantic import Field, model_validator

from kb.checks.builtin._criteria import counted
from kb.checks.builtin._figures import bars, chart
from kb.checks.builtin._shared import PERCENTILE, deciding, described, drawing, values_of
from kb.checks.builtin.observability import _paired, _views
from kb.checks.method import Measurement, Method
from kb.model.fields import required, text

if TYPE_CHECKING:
    from kb.checks.inputs import Inputs

REGIONS = ("overall", *_views.REGIONS)
METRICS = {"absrel": "AbsRel", "rmse": "RMSE", "delta1": "δ1"}


class Params(_paired.Resampling, _views.Cameras):
    prediction: str = required("The array of predicted depths, with the shape and kind of `query_depth`.")
    reference: str = text("Another such array, such as the oracle's, to take the gap in AbsRel from.")
    min_coverage: float = Field(
        gt=0, le=1, description="A region with pixels in a smaller share of the scenes has no errors."
    )

    @model_validator(mode="after")
    def _other_arrays(self) -> Self:
        if self.prediction in (self.reference, "query_depth"):
            raise ValueError("`prediction` can't be the true depth or the `reference`")
        return self


def measure(inputs: "Inputs", params: Params) -> Measurement:
    import numpy as np

    from kb.methods.intervals import mean_interval
    from kb.methods.paired import difference_estimate, paired_bootstrap

    survey = _views.Survey(inputs, params)
    errors = _by_scene(inputs, survey, [name for name in (params.prediction, params.reference) if name])
    values: dict[str, Any] = survey.values()
    heights: dict[str, list[float | None]] = {name: [] for name in errors}
    criteria = survey.criteria()
    estimates, thin, few = criteria.estimates, [], []
    for region in REGIONS:
        kept = {name: [s[region] for s in scenes if s[region].pixels] for name, scenes in errors.items()}
        own = kept[params.prediction]
        if not (covered := len(own) / values["n"] >= params.min_coverage):
            thin.append(region)
        for metric in METRICS:
            each = [getattr(e, metric) for e in own]
            values[f"{region}_{metric}"] = np.mean(each) if covered else None
            if covered:
                # Only δ1 is a share. An error of 0 in every scene must not get the interval of a rate.
                estimate = mean_interval if metric == "delta1" else difference_estimate
                estimates[f"{region}_{metric}"] = estimate(each)
        for name, scenes in kept.items():
            heights[name].append(float(np.mean([e.absrel for e in scenes])) if covered else None)
        if params.reference:
            gaps = [a.absrel - b.absrel for a, b in zip(own, kept[params.reference], strict=True)]
            found = paired_bootstrap(gaps, **drawing(inputs, params)) if covered else None
            values |= values_of(f"{region}_gap", _paired.percentile(found))
            estimates |= deciding(f"{region}_gap", found.deciding(params.min_units)) if found else {}
            if covered and len(own) < params.min_units:
                values[f"{region}_gap_ci_low"] = values[f"{region}_gap_ci_high"] = None
                few.append(region)
    causes = {"no errors": (thin, "min_coverage"), "no interval": (few, "min_units")}
    criteria.notes = [
        f"{lack} for {', '.join(regions)}: fewer scenes have pixels there than `{limit}` asks"
        for lack, (regions, limit) in causes.items()
        if regions
    ]
    series = [bars(name, REGIONS, y) for name, y in heights.items()]
    figure = chart("Depth error by region", "region", "AbsRel", *series)
    return criteria.measurement(values, figure, counted(values["n"], "scenes"))


def _by_scene(inputs: "Inputs", survey: _views.Survey, names: list[str]) -> dict[str, list[dict[str, Any]]]:
    from kb.methods.observability.depth import depth_errors

    predictions = {name: inputs.arrays.numbers(name, finite=False) for name in names}
    for name, predicted in predictions.items():
        if predicted.shape != survey.truth.shape:
            raise ValueError(f"{inputs.data}: `{name}` is {predicted.shape}, not {survey.truth.shape}")
    errors: dict[str, list[dict[str, Any]]] = {name: [] for name in names}
    for scene in survey.scenes():
        truth = survey.truth[scene.queries]
        for name, predicted in predictions.items():
            try:
                errors[name].append(depth_errors(predicted[scene.queries], truth, scene.regions))
            except ValueError as error:
                raise ValueError(f"{inputs.data}: `{name}`, scene {scene.name}: {error}") from None
    return errors


def _values() -> dict[str, str]:
    values = dict(_views.VALUES)
    for region in REGIONS:
        values |= {f"{region}_{key}": f"The mean of the scenes' {region} {n}." for key, n in METRICS.items()}
        values |= described(
            f"{region}_gap", f"With `reference`: `{region}_absrel` − the reference's.", PERCENTILE
        )
    return values


METHOD = Method(
    name="depth-by-region",
    version=1,
    summary="AbsRel, RMSE and δ1 for each scene first, overall and in each region of visibility.",
    params=Params,
    values=_values(),
    measure=measure,
    family="observability",
    verdict="`expect` decides. A region that too many scenes lack has null errors, which can't meet.",
    functions=(
        "kb.methods.observability.depth.depth_errors",
        "kb.methods.observability.visibility.label_visibility",
    ),
)
