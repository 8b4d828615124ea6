"""Distinct tasks, objects and environments for each 1,000 hours."""

import math
from typing import TYPE_CHECKING, Any

from kb.checks.builtin._criteria import Criteria, counted
from kb.checks.builtin._figures import bars, chart
from kb.checks.builtin._shared import column
from kb.checks.builtin.utility._utility import KINDS, TaskParams, by_kind, durations, manifest, synonyms
from kb.checks.method import Measurement, Method
from kb.model.fields import Filled, text

if TYPE_CHECKING:
    from kb.checks.inputs import Inputs


class Params(TaskParams):
    object: Filled = column("object", "The column of object labels.")
    environment: Filled = column("environment", "The column of environment IDs.")
    separator: str = text("What parts several objects in one cell, such as `;`.")
    catalogue: str = text("The path of the frozen list of what may count: a table of `kind` and `label`.")


VALUES = {
    "n": "The number of trajectories.",
    "hours": "Their total duration.",
    **{f"{kind}s": f"The number of distinct {kind}s, once synonyms are merged." for kind in KINDS},
    **{f"{kind}s_per_1000h": f"`{kind}s` × 1000 / `hours`." for kind in KINDS},
    "unlisted": "With `catalogue`: the number of distinct labels outside it, which aren't counted.",
}


def measure(inputs: "Inputs", params: Params) -> Measurement:
    from kb.methods.utility.diversity import diversity

    table = manifest(inputs, params)
    hours = math.fsum(durations(table, params)) / 3600
    merges, catalogue = synonyms(inputs, params), by_kind(inputs, params.catalogue, "label")
    values: dict[str, Any] = {"n": len(table), "hours": hours}
    doubts, unlisted = [], 0
    for kind in KINDS:
        labels = list(dict.fromkeys(table.texts(name := getattr(params, kind))))
        if kind == "object" and params.separator:
            labels = [part for cell in labels for part in cell.split(params.separator) if part.strip()]
        allowed = [label for (label,) in catalogue[kind]] if params.catalogue else None
        try:
            result = diversity(labels, hours, merges[kind], allowed)
        except ValueError as error:
            raise ValueError(f"{inputs.data}, column {name}: {error}") from None
        values |= {f"{kind}s": result.distinct, f"{kind}s_per_1000h": result.per_1000h}
        unlisted += len(result.unlisted)
        if result.unlisted:
            first = ", ".join(f"`{label:.60}`" for label in result.unlisted[:5])
            doubts.append(
                f"{params.catalogue} lacks {len(result.unlisted)} of the {kind} labels, such as {first}"
            )
    criteria = Criteria()
    notes = criteria.notes
    if params.catalogue:
        values["unlisted"] = unlisted
        criteria.need("unlisted", unlisted, *doubts, max=0)
    else:
        notes.append("there is no catalogue, so every label in the manifest counts")
    if hours < 1000:
        notes.append(f"the densities are scaled up from {hours:.4g} hours, which flatters a small package")
    densities = [values[f"{kind}s_per_1000h"] for kind in KINDS]
    series = bars("density", KINDS, densities)
    figure = chart("Distinct labels for each 1,000 hours", "kind", "per 1,000 hours", series)
    return criteria.measurement(values, figure, counted(len(table), "trajectories", params.unit))


METHOD = Method(
    name="data-diversity",
    version=1,
    summary="D: distinct tasks, objects and environments for each 1,000 hours.",
    params=Params,
    values=VALUES,
    measure=measure,
    family="utility",
    verdict="`expect` decides. With labels outside the catalogue, it can fail but not meet.",
    functions=("kb.methods.utility.diversity.diversity", "kb.methods.utility.diversity.merge_synonyms"),
    data_files=lambda params: [path for path in (params.synonyms, params.catalogue) if path],
)
