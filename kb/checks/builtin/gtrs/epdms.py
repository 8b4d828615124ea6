"""NAVSIM v2's score, recomputed from its sub-scores."""

from dataclasses import replace
from typing import TYPE_CHECKING, Literal, Self, get_args

from pydantic import Field, model_validator

from kb.checks.builtin.gtrs._navsim import (
    VALUES,
    VERDICT,
    ScoreParams,
    column,
    scenarios,
    sub_score,
    summarise,
)
from kb.checks.method import Measurement, Method
from kb.model.fields import Filled, Mapping, pairs

if TYPE_CHECKING:
    from kb.checks.inputs import Inputs

Term = Literal["nc", "dac", "ddc", "tlc", "ep", "ttc", "lk", "hc", "ec"]


class Params(ScoreParams):
    ddc: str = column("driving_direction_compliance", "DDC, driving direction compliance")
    tlc: str = column("traffic_light_compliance", "TLC, traffic light compliance")
    lk: str = column("lane_keeping", "LK, lane keeping")
    hc: str = column("history_comfort", "HC, history comfort")
    ec: str = column("two_frame_extended_comfort", "EC, extended comfort")
    extended_comfort: Literal["all", "none", "where-present"] = Field(
        default="all",
        description="Which rows have EC; `where-present` means a filled cell. The others divide by 14.",
    )
    human: Mapping[Filled] = pairs(
        "For a term, such as `dac`, the column of the human driver's sub-score. "
        "Terms left out are taken as already filtered."
    )

    @model_validator(mode="after")
    def _human_names_terms(self) -> Self:
        terms = [term for term in get_args(Term) if term != "ec" or self.extended_comfort != "none"]
        for term, name in self.human.items():
            if term not in terms:
                raise ValueError(f"`human` names {term}, and the terms are {', '.join(terms)}")
            if name.casefold() == getattr(self, term).casefold():
                raise ValueError(f"`human` names the planner's own column for {term}, which forgives every 0")
        return self


def measure(inputs: "Inputs", params: Params) -> Measurement:
    import numpy as np

    from kb.methods.driving import epdms

    table = scenarios(inputs, params)
    has_ec = np.full(len(table), params.extended_comfort != "none")
    if has_ec.any() and not table.has(params.ec):
        raise ValueError(
            f"{inputs.data} has no column `{params.ec}`. Name the column in `ec`, "
            "or declare `extended_comfort: none` to divide by 14"
        )
    if params.extended_comfort == "where-present":
        has_ec = ~table.empty(params.ec)
    terms = {term: sub_score(table, getattr(params, term)) for term in get_args(Term) if term != "ec"}
    human = {term: sub_score(table, name) for term, name in params.human.items() if term != "ec"}
    scores = epdms(**terms, ec=None, human=human)
    if has_ec.any():
        part = table.take(has_ec)
        kept = {term: column[has_ec] for term, column in terms.items()}
        kept["ec"] = terms["ec"] = sub_score(part, params.ec)
        scores[has_ec] = epdms(**kept, human={t: sub_score(part, name) for t, name in params.human.items()})
    summary = summarise(inputs, params, "EPDMS", scores, terms)
    without = int((~has_ec).sum())
    notes = [f"{without} of {len(table)} scenarios have no extended comfort, and divide by 14"]
    return replace(
        summary,
        values={**summary.values, "without_ec": without},
        reasons=summary.reasons + (notes if without else []),
    )


METHOD = Method(
    name="epdms",
    version=1,
    summary="NAVSIM v2's extended driving score, from the sub-scores of each scenario.",
    params=Params,
    values=VALUES | {"without_ec": "Scenarios scored without extended comfort."},
    measure=measure,
    family="gtrs",
    verdict=VERDICT,
    functions=("kb.methods.driving.epdms", "kb.methods.driving.score_interval"),
)
