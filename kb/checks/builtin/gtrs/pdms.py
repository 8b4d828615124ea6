"""NAVSIM v1's score, recomputed from its sub-scores."""

from typing import TYPE_CHECKING, Literal

from pydantic import Field

from kb.checks.builtin._criteria import Criteria
from kb.checks.builtin._shared import column
from kb.checks.builtin.gtrs._navsim import VALUES, VERDICT, ScoreParams, average, summarise
from kb.checks.builtin.gtrs._navsim_log import SUMMARIES, Log, read_log, sub_score
from kb.checks.method import Measurement, Method

if TYPE_CHECKING:
    from kb.checks.inputs import Inputs
    from kb.methods.bootstrap import Floats


class Params(ScoreParams):
    c: str = column("comfort", "The column of C, comfort.")
    navsim: Literal["v1.0", "v1.1"] | None = Field(
        default=None,
        description="The version that scored the file: v1.0 multiplies by DDC too. "
        "Left out, the file's own scores must tell.",
    )


def measure(inputs: "Inputs", params: Params) -> Measurement:
    from kb.methods.driving import pdms

    log = read_log(inputs, params.unit, params.score)
    terms = {
        term: sub_score(log.scenarios, getattr(params, term)) for term in ("nc", "dac", "ep", "ttc", "c")
    }
    by_version = {"v1.1": pdms(**terms)}
    if log.scenarios.has(params.ddc) or params.navsim == "v1.0" or "ddc" in params.model_fields_set:
        terms["ddc"] = sub_score(log.scenarios, params.ddc)
        by_version["v1.0"] = pdms(**terms)
    version, doubts = _version(log, params, by_version)
    scores = by_version[version or "v1.1"]
    criteria = Criteria()
    criteria.need("version_conflicts", len(doubts), *doubts, max=0)
    total = average(inputs, log, params, scores, criteria)
    return summarise(log, params, "PDMS", scores, terms, total | {"navsim": version}, criteria)


def _version(log: Log, params: Params, by_version: dict[str, "Floats"]) -> tuple[str | None, list[str]]:
    """The version to score by, None if it makes no difference, and any doubt about it."""
    if all((scores == by_version["v1.1"]).all() for scores in by_version.values()):
        return params.navsim, []
    misses = {}
    if log.score:
        reported = log.scenarios.numbers(log.score)
        misses = {
            name: (abs(scores - reported) > params.tolerance).sum() for name, scores in by_version.items()
        }
    fitting = [name for name, count in misses.items() if not count]
    if params.navsim:
        if fitting and params.navsim not in fitting:
            return params.navsim, [
                f"the card says {params.navsim}, but {log.score} follows NAVSIM {fitting[0]}"
            ]
        return params.navsim, []
    if len(fitting) == 1:
        return fitting[0], []
    if params.score and not fitting:  # The check fails under either version, so the choice can't help it.
        nearest = min(misses, key=misses.__getitem__)
        return nearest, [f"{log.score} follows neither version of NAVSIM. The values are those of {nearest}"]
    raise ValueError(
        f"NAVSIM v1.0 multiplies by {params.ddc} and v1.1 doesn't, and the file doesn't show which of them "
        "scored it. Declare `navsim: v1.0` or `navsim: v1.1`"
    )


METHOD = Method(
    name="pdms",
    version=2,
    summary="NAVSIM v1's driving score, from the sub-scores of each scenario.",
    params=Params,
    values=VALUES
    | {"navsim": "The version whose formula was used. Null if none is declared and none is needed."},
    measure=measure,
    family="gtrs",
    verdict=VERDICT,
    summaries=SUMMARIES,
    functions=tuple(f"kb.methods.driving.{f}" for f in ("pdms", "score_interval", "score_estimate")),
)
