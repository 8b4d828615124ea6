"""U, from its four dimensions, with the report that goes with it."""

from statistics import fmean
from typing import TYPE_CHECKING, Any

from kb.checks.builtin._criteria import Criteria
from kb.checks.builtin._figures import bars, chart
from kb.checks.builtin.utility._utility_params import METHODS, NAMES, SCALED, Params
from kb.checks.method import Measurement, Method
from kb.methods.verdicts import Estimate

if TYPE_CHECKING:
    from kb.checks.inputs import Inputs

VALUES = {
    "utility": "U, from 0 to 100. It is 0 under a veto, and otherwise null unless all four scores exist.",
    "veto": "Whether L vetoes the package. Null while L is unknown.",
    "weights": "The weights of D, T, C and L.",
    "weights_changed": "Whether they differ from 25, 40, 15 and 20.",
    **{f"{name}_score": f"{letter} on a scale from 0 to 1." for letter, name in NAMES.items()},
    **{name: f"The values of `{METHODS[letter].name}`, or null." for letter, name in NAMES.items()},
    "report_complete": "Whether the report has both its sha256 manifest and its log hashes.",
    "report": "`front` and the six `parts`, each with `id`, `title`, `notes`, and `tables` of "
    "`title`, `columns` and `rows`.",
}


def measure(inputs: "Inputs", params: Params) -> Measurement:
    from kb.checks.builtin.utility._utility_report import build_report
    from kb.methods.utility.score import DEFAULT_WEIGHTS, normalise, utility

    parts = {
        letter: METHODS[letter].measure(inputs.of_file(own.data) if letter == "T" else inputs, own)
        for letter, own in params.declared().items()
    }
    scores, gaps = {}, []
    for letter in NAMES:
        scores[letter], gap = _score(letter, parts.get(letter), params)
        gaps += [gap] if gap else []
    status = parts["L"].values["status"] if "L" in parts else "unknown"
    weights = {letter: (params.weights or DEFAULT_WEIGHTS)[letter] for letter in NAMES}
    total = utility(scores, veto=status == "veto", weights=weights)
    values: dict[str, Any] = {
        "weights_changed": weights != DEFAULT_WEIGHTS,
        "weights": weights,
        "utility": total,
        "veto": None if status == "unknown" else status == "veto",
        **{f"{name}_score": scores[letter] for letter, name in NAMES.items()},
        **{name: parts[letter].values if letter in parts else None for letter, name in NAMES.items()},
        "report_complete": bool(params.package and params.logs),
    }
    report = values["report"] = build_report(inputs, params, values, parts, gaps)
    criteria = Criteria(notes=list(report["front"]["notes"]))
    if status == "veto":
        criteria.forbid("barred", parts["L"].values["barred"])
    criteria.need("dimensions_scored", sum(score is not None for score in scores.values()), min=len(NAMES))
    points = [None if (score := scores[letter]) is None else score * weights[letter] for letter in NAMES]
    series = [bars("earned", NAMES, points), bars("possible", NAMES, weights.values())]
    title = "Points from each dimension" + (", which the veto cancels" if status == "veto" else "")
    figure = chart(title, "dimension", "points of U", *series)
    estimates = criteria.estimates
    if (own := scores["T"]) is not None:
        # D, C and L are counts of the whole package. Only T is sampled.
        gain, scale = parts["T"].estimates["delta_pp"], params.normalisers["delta_pp"]
        low, high = (
            None if end is None else normalise(end, scale.zero, scale.full) for end in (gain.low, gain.high)
        )
        estimates["trainability_score"] = Estimate(own, low, high, gain.interval)
        if total is not None:
            low, high = (
                utility(scores | {"T": end}, veto=status == "veto", weights=weights) for end in (low, high)
            )
            estimates["utility"] = Estimate(total, low, high, f"range from T's {gain.interval}")
    units = next((part.units for letter, part in parts.items() if letter != "T" or len(parts) == 1), None)
    return criteria.measurement(values, figure, units)


def _score(letter: str, part: Measurement | None, params: Params) -> tuple[float | None, str]:
    """A dimension on the scale from 0 to 1, or why it has no score."""
    from kb.methods.utility.score import normalise

    if part is None:
        return None, f"{letter} is not measured: the check declares no {NAMES[letter]}."
    if part.verdict == "inconclusive" or (letter == "L" and part.values["score"] is None):
        return None, f"{letter} has no score: {part.reasons[0]}."
    if letter == "L":
        return part.values["score"], ""
    if missing := [name for name in SCALED[letter] if name not in params.normalisers]:
        return None, f"{letter} has no score: no normaliser is declared for {', '.join(missing)}."
    ends = params.normalisers
    return fmean(
        normalise(part.values[name], ends[name].zero, ends[name].full) for name in SCALED[letter]
    ), ""


METHOD = Method(
    name="data-utility",
    version=1,
    summary="U: the weighted sum of diversity, trainability, consistency and legality, with its report.",
    params=Params,
    values=VALUES,
    measure=measure,
    family="utility",
    verdict="A veto fails it, and a null U is inconclusive. Otherwise `expect` decides.",
    functions=(
        "kb.methods.utility.score.utility",
        "kb.methods.utility.score.normalise",
        "kb.methods.utility.report.report_markdown",
    ),
    needs_data=lambda params: bool(params.declared().keys() - {"T"}),
    data_files=lambda params: [*params.tables(), *params.package, *params.logs],
)
