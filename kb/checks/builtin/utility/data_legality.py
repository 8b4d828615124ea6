"""Consent, anonymisation and provenance, with their veto."""

from typing import TYPE_CHECKING

from kb.checks.builtin._criteria import Criteria, counted
from kb.checks.builtin._figures import bars, chart
from kb.checks.builtin._shared import column
from kb.checks.builtin.utility._utility import ManifestParams, manifest
from kb.checks.method import Measurement, Method
from kb.model.fields import Filled

if TYPE_CHECKING:
    from kb.checks.inputs import Inputs
    from kb.methods.bootstrap import Floats
    from kb.tables import Table

RATES = ("consent_rate", "spot_check_rate", "traceable_rate")


class Params(ManifestParams):
    has_face: Filled = column("has_face", "The column that flags a face. Empty is unknown.")
    face_consent: Filled = column(
        "face_consent", "The column that flags separate consent for every face shown."
    )
    spot_check: Filled = column(
        "spot_check", "The column of anonymisation checks: 1 passed, 0 failed, empty unsampled."
    )
    traceable: Filled = column("traceable", "The column that flags a trace to the collector's authorisation.")


VALUES = {
    "n": "The number of trajectories.",
    "status": "`pass`, `veto` or `unknown`.",
    "score": "L: the mean of the rates that apply. Null while any is unknown.",
    "consent_rate": "The share of trajectories with a face that have consent.",
    "spot_check_rate": "The share of spot checks that passed.",
    "traceable_rate": "The share of trajectories that trace to an authorisation.",
    "spot_checked": "The number of trajectories that were spot-checked.",
    "spot_failure_upper": "An exact one-sided 95% bound on the failing share, for a random sample.",
    "barred": "Trajectories known to break a rule.",
}


def measure(inputs: "Inputs", params: Params) -> Measurement:
    from kb.methods.rates import exact_share
    from kb.methods.utility.legality import legality

    table = manifest(inputs, params)
    names = (params.has_face, params.face_consent, params.spot_check, params.traceable)
    face, consent, spot, traced = (_flags(table, name) for name in names)
    result = legality(face, consent, spot, traced)
    failing = exact_share(int((spot == 0).sum()), result.spot_checked) if result.spot_checked else None
    values = {name: value for name, value in vars(result).items() if name in VALUES}
    criteria = Criteria(doubts=list(result.unknowns))
    criteria.forbid("barred", result.barred, *(f"veto: {breach}" for breach in result.breaches))
    criteria.need("consent_unknown", result.consent_unknown, max=0)
    criteria.need("spot_checked", result.spot_checked, min=result.spot_checks_needed)
    criteria.need("provenance_unknown", result.provenance_unknown, max=0)
    if (face == 0).all():
        criteria.notes.append("no trajectory shows a face, so consent_rate doesn't apply")
    labels = ["consent", "spot check", "traceable"]
    series = bars("rate", labels, [values[name] for name in RATES])
    figure = chart("The three rates of legality", "rule", "share that complies", series, y={"required": 1})
    values |= {"n": len(table), "spot_failure_upper": failing.high if failing else None}
    criteria.estimates = {"spot_failure_upper": failing} if failing else {}
    return criteria.measurement(values, figure, counted(len(table), "trajectories", params.unit))


def _flags(table: "Table", name: str) -> "Floats":
    """NaN where a cell is empty."""
    import numpy as np

    flags, filled = np.full(len(table), np.nan), ~table.empty(name)
    if filled.any():
        flags[filled] = table.take(filled).flags(name)
    return flags


METHOD = Method(
    name="data-legality",
    version=1,
    summary="L: consent for faces, spot checks of anonymisation, and provenance, each of which must be 100%.",
    params=Params,
    values=VALUES,
    measure=measure,
    family="utility",
    verdict="One known breach fails it. Otherwise it meets, unless consent or provenance is unknown for some "
    "trajectory, or under 5% were spot-checked, which is inconclusive.",
    functions=("kb.methods.utility.legality.legality",),
)
