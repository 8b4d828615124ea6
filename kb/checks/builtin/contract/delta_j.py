"""The three ΔJ: what provenance, dependency and negative evidence are each worth to a policy."""

from typing import TYPE_CHECKING, Any, Self

from pydantic import Field, model_validator

from kb.checks.builtin._shared import deciding, described, require_distinct, values_of
from kb.checks.builtin.contract._ablation import INTERVAL, above_margin, gap_series, unit_scores
from kb.checks.method import Measurement, Method
from kb.methods.verdicts import Estimate, worst
from kb.model.fields import Filled, Many, Model, items, required, text
from kb.model.records import Figure, Mark

if TYPE_CHECKING:
    from kb.checks.inputs import Inputs

FIELDS = {"where": "provenance", "dep": "dependency", "neg": "negative evidence"}


class Params(Model):
    unit: Many[Filled] = required(
        "Columns that identify a row, the unit of resampling. A repeat is an error."
    )
    full: str = required("The column of scores with the whole contract. Higher is better.")
    without_where: str = text("The column of scores with provenance alone removed.")
    without_dep: str = text("The column of scores with dependency alone removed.")
    without_neg: str = text("The column of scores with negative evidence alone removed.")
    null_where: str = text("The column of scores under the matched null for provenance.")
    null_dep: str = text("The column of scores under the matched null for dependency.")
    null_neg: str = text("The column of scores under the matched null for negative evidence.")
    margin: float = Field(ge=0, description="The largest gap that doesn't matter, in the score's own unit.")
    full_rank: str = text(
        "Takes the place of `full` for negative evidence, when a ranking score judges that."
    )
    rank_margin: float | None = Field(
        default=None, ge=0, description="The margin that goes with `full_rank`."
    )
    cluster: Many[Filled] = items("Columns, such as the scene, whose rows are averaged into one unit.")
    resamples: int = Field(default=2000, ge=1000, le=1_000_000, description="How many bootstrap resamples.")
    seed: int = Field(default=0, ge=0, description="The seed of the bootstrap.")

    @model_validator(mode="after")
    def _arms_fit(self) -> Self:
        removed = {f"without_{key}": getattr(self, f"without_{key}") for key in FIELDS}
        if not any(removed.values()):
            raise ValueError("name at least one of `without_where`, `without_dep` and `without_neg`")
        if bool(self.full_rank) != (self.rank_margin is not None) or (
            self.full_rank and not self.without_neg
        ):
            raise ValueError("`full_rank` and `rank_margin` go together, and need `without_neg`")
        for key in FIELDS:
            null = getattr(self, f"null_{key}")
            if null and not removed[f"without_{key}"]:
                raise ValueError(f"`null_{key}` needs `without_{key}`")
            require_distinct(self.full, self.full_rank, *removed.values(), null)
        return self


VALUES = {"n": "The number of units, or of clusters."}
for _key, _field in FIELDS.items():
    VALUES |= described(f"delta_j_{_key}", f"The mean score lost when {_field} is removed.", INTERVAL)
    VALUES |= described(
        f"beyond_null_{_key}", f"The mean of the matched null − the score without {_field}.", INTERVAL
    )


def measure(inputs: "Inputs", params: Params) -> Measurement:
    from kb.methods.ablation import cag

    values: dict[str, Any] = dict.fromkeys(VALUES)
    reasons, notes, conditions, results = [], [], [], {}
    estimates: dict[str, Estimate] = {}
    for key, field in FIELDS.items():
        without, null = getattr(params, f"without_{key}"), getattr(params, f"null_{key}")
        if not without:
            notes.append(f"delta_j_{key} has no value, because no `without_{key}` is named")
            continue
        full, margin = params.full, params.margin
        if key == "neg" and params.rank_margin is not None:
            full, margin = params.full_rank, params.rank_margin
        scores = unit_scores(inputs.table, params.unit, params.cluster, full, without, null)
        results[field] = result = cag(
            scores[full],
            scores[without],
            scores.get(null),
            margin=margin,
            descriptive=inputs.descriptive,
            resamples=params.resamples,
            seed=params.seed,
            progress=inputs.progress,
        )
        values["n"] = result.n
        names = {"cag": f"delta_j_{key}", "beyond_null": f"beyond_null_{key}"}
        for name, gap in zip(names.values(), (result.cag, result.beyond_null), strict=True):
            values |= values_of(name, gap)
            estimates |= deciding(name, gap) if gap else {}
        conditions += above_margin(result, margin, inputs.descriptive, **names)
        reasons += [f"{field}: {reason}" for reason in result.reasons]
    verdict = worst(*(result.verdict for result in results.values()))
    series = [
        gap_series("ΔJ", {field: result.cag for field, result in results.items()}),
        gap_series("null gap", {field: result.null_gap for field, result in results.items()}),
    ]
    margins = {"margin": params.margin, "rank_margin": params.rank_margin}
    figure = Figure(
        title="What each source field is worth",
        x_label="field removed",
        y_label="score lost",
        series=[each for each in series if each.y],
        marks=[Mark(axis="y", at=at, label=label) for label, at in margins.items() if at is not None],
    )
    return Measurement(values, verdict, reasons + notes, figure, estimates, conditions)


METHOD = Method(
    name="delta-j",
    version=1,
    summary="The score that a policy loses without each of provenance, dependency and negative evidence.",
    params=Params,
    values=VALUES,
    measure=measure,
    family="contract",
    verdict="Each field named is judged as `cag` is, against its own matched null. The worst result wins.",
    functions=("kb.methods.ablation.cag",),
)
