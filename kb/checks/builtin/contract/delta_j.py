"""The three ΔJ: what provenance, dependency and negative evidence are each worth to a policy."""

from typing import TYPE_CHECKING, Any, Self

from pydantic import Field, model_validator

from kb.checks.builtin._criteria import Criteria
from kb.checks.builtin._figures import chart, with_intervals
from kb.checks.builtin._shared import described, require_distinct
from kb.checks.builtin.contract._ablation import INTERVAL, AblationParams, ablate, above_margin, units_of
from kb.checks.method import Measurement, Method
from kb.model.fields import text

if TYPE_CHECKING:
    from kb.checks.inputs import Inputs

FIELDS = {"where": "provenance", "dep": "dependency", "neg": "negative evidence"}


class Params(AblationParams):
    without_where: str = text("The column of scores with provenance alone removed.")
    without_dep: str = text("The column of scores with dependency alone removed.")
    without_neg: str = text("The column of scores with negative evidence alone removed.")
    null_where: str = text("The column of scores under the matched null for provenance.")
    null_dep: str = text("The column of scores under the matched null for dependency.")
    null_neg: str = text("The column of scores under the matched null for negative evidence.")
    full_rank: str = text(
        "Takes the place of `full` for negative evidence, when a ranking score judges that."
    )
    rank_margin: float | None = Field(
        default=None, ge=0, description="The margin that goes with `full_rank`."
    )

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
    values: dict[str, Any] = dict.fromkeys(VALUES)
    criteria, reasons, notes, results = Criteria(inputs.descriptive), [], [], {}
    for key, field in FIELDS.items():
        without, null = getattr(params, f"without_{key}"), getattr(params, f"null_{key}")
        if not without:
            notes.append(f"delta_j_{key} has no value, because no `without_{key}` is named")
            continue
        full, margin = params.full, params.margin
        if key == "neg" and params.rank_margin is not None:
            full, margin = params.full_rank, params.rank_margin
        results[field] = result = ablate(inputs, params, full, without, null, margin=margin)
        values["n"] = result.n
        names = {"cag": f"delta_j_{key}", "beyond_null": f"beyond_null_{key}"}
        for gap, name in names.items():
            values |= criteria.reported(name, getattr(result, gap))
        above_margin(criteria, result, margin, f"without_{key}", **names)
        reasons += [f"{field}: {reason}" for reason in result.reasons]
    criteria.notes = reasons + notes
    lost = with_intervals("ΔJ", {field: result.cag for field, result in results.items()})
    nulls = {field: result.null_gap for field, result in results.items() if result.null_gap}
    series = [lost, with_intervals("null gap", nulls)] if nulls else [lost]
    margins = {"margin": params.margin, "rank_margin": params.rank_margin}
    figure = chart("What each source field is worth", "field removed", "score lost", *series, y=margins)
    return criteria.measurement(values, figure, units_of(values["n"], params))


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
