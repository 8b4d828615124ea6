"""What `retention` and `projection-loss` share."""

from typing import TYPE_CHECKING, Any

from pydantic import Field

from kb.model.fields import Filled, Many, Model, required
from kb.model.records import Figure, Mark, Series

if TYPE_CHECKING:
    from kb.methods.information import Information


class InformationParams(Model):
    unit: Many[Filled] = required("Columns that identify a row, one independent draw. A repeat is an error.")
    observation: Many[Filled] = required("Columns that name the raw observation and any instruction.")
    representation: Many[Filled] = required("Columns of the policy's representation, as discrete labels.")
    permutations: int = Field(
        default=999, ge=99, le=100_000, description="How many shuffles make the baseline."
    )
    seed: int = Field(default=0, ge=0, description="The seed of the shuffles.")


def require_apart(params: Model, first: str, *others: str) -> None:
    for other in others:
        taken = {name.casefold() for name in getattr(params, other)}
        if shared := [name for name in getattr(params, first) if name.casefold() in taken]:
            raise ValueError(
                f"`{first}` and `{other}` both name {shared[0]}, which settles the result in advance"
            )


def describe(name: str, meaning: str) -> dict[str, str]:
    return {
        "n": "The number of rows.",
        "strata": "The number of groups of rows that agree on everything held fixed.",
        "unrepeated": "How many rows are alone in their stratum.",
        name: f"{meaning}, in bits: `plug_in` − `baseline`.",
        f"{name}_lower": f"An approximate one-sided 95% lower bound on `{name}`.",
        f"{name}_upper": "The upper bound, which allows for what small strata can hide.",
        "plug_in": "The estimate from counts alone, which is biased.",
        "baseline": "The mean of that estimate when labels are shuffled within each stratum.",
        "p_value": "Of the permutation test against conditional independence.",
    }


def information_values(name: str, result: "Information", *, known: bool) -> dict[str, Any]:
    estimates = result.bits, result.low, result.high, result.plug_in, result.baseline, result.p_value
    numbers = result.n, result.strata, result.unrepeated, *(each if known else None for each in estimates)
    return dict(zip(describe(name, ""), numbers, strict=True))


def information_figure(title: str, result: "Information", param: str, threshold: float) -> Figure:
    series = Series(
        name="bits",
        kind="point",
        x=["plug-in", "shuffled", "difference"],
        y=[result.plug_in, result.baseline, result.bits],
        low=[None, None, result.low],
        high=[None, None, result.high],
    )
    marks = [Mark(axis="y", at=threshold, label=param)]
    return Figure(title=title, x_label="estimate", y_label="bits", series=[series], marks=marks)
