"""NAVSIM v1's score, recomputed from its sub-scores."""

from typing import TYPE_CHECKING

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

if TYPE_CHECKING:
    from kb.checks.inputs import Inputs


class Params(ScoreParams):
    c: str = column("comfort", "C, comfort")


def measure(inputs: "Inputs", params: Params) -> Measurement:
    from kb.methods.driving import pdms

    table = scenarios(inputs, params)
    terms = {term: sub_score(table, getattr(params, term)) for term in ("nc", "dac", "ep", "ttc", "c")}
    return summarise(inputs, params, "PDMS", pdms(**terms), terms)


METHOD = Method(
    name="pdms",
    version=1,
    summary="NAVSIM v1's driving score, from the sub-scores of each scenario.",
    params=Params,
    values=VALUES,
    measure=measure,
    family="gtrs",
    verdict=VERDICT,
    functions=("kb.methods.driving.pdms", "kb.methods.driving.score_interval"),
)
