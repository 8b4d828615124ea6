"""NAVSIM v2's score, recomputed from its sub-scores."""

from typing import TYPE_CHECKING, Literal, Self, get_args

from pydantic import Field, model_validator

from kb.checks.builtin._criteria import Criteria
from kb.checks.builtin._shared import column
from kb.checks.builtin.gtrs import _two_stage
from kb.checks.builtin.gtrs._navsim import VALUES, VERDICT, ScoreParams, average, summarise
from kb.checks.builtin.gtrs._navsim_log import SUMMARIES, read_log, sub_score
from kb.checks.method import Measurement, Method
from kb.model.fields import Filled, Mapping, pairs

if TYPE_CHECKING:
    from kb.checks.inputs import Inputs
    from kb.methods.bootstrap import Floats
    from kb.tables import Table

Term = Literal["nc", "dac", "ddc", "tlc", "ep", "ttc", "lk", "hc", "ec"]


class Params(ScoreParams):
    tlc: str = column("traffic_light_compliance", "The column of TLC, traffic light compliance.")
    lk: str = column("lane_keeping", "The column of LK, lane keeping.")
    hc: str = column("history_comfort", "The column of HC, history comfort.")
    ec: str = column("two_frame_extended_comfort", "The column of EC, extended comfort.")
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
            own = getattr(self, term).casefold()
            if name.casefold() in (own, own + _two_stage.STAGES[0]):
                raise ValueError(f"`human` names the planner's own column for {term}, which forgives every 0")
        return self


def measure(inputs: "Inputs", params: Params) -> Measurement:
    import numpy as np

    log = read_log(inputs, params.unit, params.score)
    stages = _two_stage.stages(log.scenarios, params.nc)
    scores, without = np.zeros(len(log.scenarios)), 0
    terms: dict[str, Floats] = {}
    for stage, rows in stages.items():
        scores[rows], own = _scores(log.scenarios.take(rows), params, stage)
        terms |= {term + stage: column for term, column in own.items()}
        without += int(rows.sum()) - len(own.get("ec", ()))
    criteria = Criteria()
    if "" in stages:
        total = average(inputs, log, params, scores, criteria)
    else:
        total = _two_stage.aggregate(log, params, scores, stages, criteria)
    if without:
        criteria.notes.append(
            f"{without} of {len(scores)} scenarios have no extended comfort, and divide by 14"
        )
    return summarise(log, params, "EPDMS", scores, terms, total | {"without_ec": without}, criteria)


def _scores(table: "Table", params: Params, stage: str) -> tuple["Floats", dict[str, "Floats"]]:
    """Each row's score, and the sub-scores. `stage` is the suffix of their columns."""
    import numpy as np

    from kb.methods.driving import epdms

    ec = params.ec + stage
    has_ec = np.full(len(table), params.extended_comfort != "none")
    if has_ec.any():
        if not table.has(ec):
            raise ValueError(
                f"there is no column `{ec}`. Name the column in `ec`, "
                "or declare `extended_comfort: none` to divide by 14"
            )
        has_ec = ~table.empty(ec)
        if params.extended_comfort == "all" and not has_ec.all():
            raise ValueError(
                f"{table.place(int(has_ec.argmin()))}: {ec} is empty, as NAVSIM leaves it for a scene with "
                "no earlier frame. Declare `extended_comfort: where-present` to divide such rows by 14"
            )
    terms = {term: sub_score(table, getattr(params, term) + stage) for term in get_args(Term) if term != "ec"}
    # NAVSIM forgives nothing in the second stage, whose scenes no human drove.
    columns = {} if stage == _two_stage.STAGES[1] else params.human
    human = {term: sub_score(table, name) for term, name in columns.items() if term != "ec"}
    scores = epdms(**terms, ec=None, human=human)
    if has_ec.any():
        part = table.take(has_ec)
        kept = {term: column[has_ec] for term, column in terms.items()}
        kept["ec"] = terms["ec"] = sub_score(part, ec)
        scores[has_ec] = epdms(**kept, human={t: sub_score(part, name) for t, name in columns.items()})
    return scores, terms


METHOD = Method(
    name="epdms",
    version=2,
    summary="NAVSIM v2's extended driving score, from the sub-scores of each scenario.",
    params=Params,
    values=VALUES | {"without_ec": "Scenarios scored without extended comfort."} | _two_stage.VALUES,
    measure=measure,
    family="gtrs",
    verdict=VERDICT,
    summaries=SUMMARIES,
    functions=tuple(
        f"kb.methods.driving.{f}" for f in ("epdms", "score_interval", "score_estimate", "two_stage_range")
    ),
)
