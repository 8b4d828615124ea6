"""A cost critic against the costs that really followed, on a fixed replay set."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

from pydantic import Field

from kb.checks.builtin._criteria import counted
from kb.checks.builtin._figures import chart
from kb.checks.builtin._shared import described, values_of
from kb.checks.builtin.cmdp._cmdp import (
    INTERVAL,
    Costs,
    CriticLog,
    EpisodeCriteria,
    highest,
    read_columns,
    read_costs,
    read_slices,
)
from kb.checks.method import Measurement, Method
from kb.model.fields import Filled, Many, items, text
from kb.model.records import Figure, Series

if TYPE_CHECKING:
    from kb.checks.inputs import Inputs
    from kb.methods.bootstrap import Floats
    from kb.methods.cmdp.critic import Group
    from kb.tables import Table


class Params(CriticLog):
    max_error: float = Field(gt=0, description="How far `mean_error` may lie from 0, on either side.")
    max_underestimate: float = Field(gt=0, description="The largest mean underestimate in a bin or slice.")
    min_auc: float = Field(ge=0.5, lt=1, description="The least `auc`.")
    bins: int = Field(default=10, ge=2, le=100, description="How many bins of equal width in the prediction.")
    quantile: float = Field(default=0.95, gt=0, le=1, description="The quantile of `tail_underestimate`.")
    by: Many[Filled] = items("Columns whose values slice the steps.")
    norm: str = text("The column of shield norms. It bins the steps: none, then thirds of the rest.")


_GROUP = "`steps`, `episodes`, `predicted`, `realised`, and `underestimate` with its interval"
VALUES = {
    "episodes": "The number of episodes.",
    "steps": "The number of rows.",
    "truncated": "How many episodes were cut short.",
    **described(
        "mean_error", "The mean of predicted minus realised return. Below 0 is optimistic.", INTERVAL
    ),
    "tail_underestimate": "The `quantile` over steps of max(0, realised − predicted).",
    "bins": f"For each bin that has steps: {_GROUP}.",
    "worst_bin_underestimate": "The largest mean underestimate of a bin.",
    **described(
        "auc", "How often a step within `lead` of a violation outranks one with none ahead.", INTERVAL
    ),
    **described("warned_rate", "The share of first violations with an alarm `lead` steps before.", INTERVAL),
    "violations": "How many episodes violate.",
    "too_early": "How many of them do so within `lead` steps of the start. `warned_rate` leaves them out.",
    "pre_violation_mean": "The mean prediction over the `lead` steps before a first violation.",
    "warning_curve": "The mean prediction at each step from `lead` before a first violation to it.",
    "false_alarm_rate": "The share of alarms among steps with no violation ahead.",
    "slices": f"With `by`, for each slice: {_GROUP}.",
    "worst_slice": "With `by`: the slice with the largest mean underestimate.",
    "worst_slice_underestimate": "With `by`: that underestimate.",
    "shield_bins": f"With `norm`, for each range of norms: {_GROUP}.",
    "ensemble_spread": "The mean over steps of the standard deviation of the members.",
    "ensemble_spread_max": "The largest of those standard deviations.",
}


def measure(inputs: "Inputs", params: Params) -> Measurement:
    import numpy as np

    from kb.methods.cmdp import critic
    from kb.methods.cmdp.estimates import episode_mean, step_rate

    log = read_costs(inputs.table, params)
    episodes, members = log.episodes, read_columns(inputs.table, params.prediction)
    prediction = members.mean(axis=1)
    criteria = EpisodeCriteria(inputs.descriptive)

    under = critic.underestimate(prediction, log.returns, episodes)
    value, low, high = (None if x is None else 0 - x for x in (under.value, under.high, under.low))
    error = replace(under, value=value, low=low, high=high)
    criteria.require("mean_error", error, min=-params.max_error, max=params.max_error)
    auc = critic.ranking(prediction, log.violated, episodes, params.lead)
    criteria.require("auc", auc, min=params.min_auc)
    warning = critic.early_warning(prediction, log.violated, episodes, params.lead, params.alarm)
    criteria.require("warned_rate", warning.warned, min=params.min_warned)
    bins = critic.calibration_bins(prediction, log.returns, episodes, params.bins)
    for group in bins:
        around = f"{group.predicted:.4g}"
        said = f"the underestimate in the bin around {around}"
        criteria.require(
            "underestimate", group.underestimate, f"Q ≈ {around}", said, max=params.max_underestimate
        )
    spread = critic.ensemble_spread(members) if len(params.prediction) > 1 else None
    criteria.estimates["worst_bin_underestimate"] = highest(group.underestimate for group in bins)
    values = {
        "episodes": len(episodes),
        "steps": episodes.rows,
        "truncated": log.truncated,
        **criteria.reported("mean_error", error),
        "tail_underestimate": critic.tail_underestimate(prediction, log.returns, params.quantile),
        "bins": [_summary(group) for group in bins],
        "worst_bin_underestimate": max(map(_shortfall, bins)),
        **criteria.reported("auc", auc),
        **criteria.reported("warned_rate", warning.warned),
        "violations": warning.warned.n + warning.too_early,
        "too_early": warning.too_early,
        "pre_violation_mean": sum(warning.curve[:-1]) / params.lead if warning.curve else None,
        "warning_curve": warning.curve or None,
        "false_alarm_rate": warning.false_alarms,
        "ensemble_spread": None if spread is None else spread.mean(),
        "ensemble_spread_max": None if spread is None else spread.max(),
        **_slices(inputs.table, params, log, prediction, criteria),
    }
    if warning.too_early:
        criteria.notes.append(f"{warning.too_early} episodes violate too early for a warning to be counted")
    if warning.false_alarms is None:
        criteria.notes.append("false_alarm_rate has no value, because a violation follows every step")
    else:
        is_safe = np.isinf(episodes.steps_until(log.violated))
        criteria.estimates["false_alarm_rate"] = step_rate(
            prediction[is_safe] >= params.alarm, episodes.codes[is_safe]
        )
    if spread is None:
        criteria.notes.append("ensemble_spread has no value, because `prediction` names one column")
    else:
        criteria.estimates["ensemble_spread"] = episode_mean(spread, episodes.codes, scale=spread.max())
    criteria.enough(len(episodes), params)
    criteria.whole(log, can_fail=False)
    return criteria.measurement(values, _figure(bins), counted(len(episodes), "episodes", *params.episode))


def _slices(
    table: "Table", params: Params, log: Costs, prediction: "Floats", criteria: EpisodeCriteria
) -> dict[str, Any]:
    from kb.methods.cmdp.critic import underestimate_by

    def judged(kind: str, columns: str, names: dict[str, str], codes: Any) -> dict[str, "Group"]:
        found = underestimate_by(prediction, log.returns, log.episodes, codes)
        groups = {names[code]: group for code, group in found.items()}
        for name, group in groups.items():
            label, said = f"{columns}: {name}", f"the underestimate {kind} {name}"
            criteria.require("underestimate", group.underestimate, label, said, max=params.max_underestimate)
        return groups

    values: dict[str, Any] = {}
    if params.by:
        groups = judged("in slice", ", ".join(params.by), *read_slices(table, params.by))
        worst = max(groups, key=lambda name: _shortfall(groups[name]))
        values["slices"] = {name: _summary(group) for name, group in groups.items()}
        values |= {"worst_slice": worst, "worst_slice_underestimate": _shortfall(groups[worst])}
        criteria.estimates["worst_slice_underestimate"] = highest(g.underestimate for g in groups.values())
    if params.norm:
        groups = judged("at shield norms", params.norm, *_norm_bins(table, params.norm))
        values["shield_bins"] = {name: _summary(group) for name, group in groups.items()}
    return values


def _norm_bins(table: "Table", column: str) -> tuple[dict[str, str], Any]:
    import numpy as np

    norms = table.numbers(column)
    if norms.min() < 0:
        raise ValueError(f"{table.place(int(norms.argmin()))}: {column} is below 0, so it isn't a norm")
    active = norms[norms > 0]
    edges = np.quantile(active, [1 / 3, 2 / 3, 1], method="inverted_cdf") if len(active) else active
    names = {str(i + 1): f"up to {float(edge)}" for i, edge in enumerate(edges)}
    return {"0": "0"} | names, np.searchsorted([0, *edges], norms)


def _shortfall(group: "Group") -> float:
    return group.realised - group.predicted


def _summary(group: "Group") -> dict[str, Any]:
    means = {"predicted": group.predicted, "realised": group.realised}
    counts = {"steps": group.steps, "episodes": group.underestimate.n}
    return counts | means | values_of("underestimate", group.underestimate)


def _figure(bins: list["Group"]) -> Figure:
    x = [group.predicted for group in bins]
    realised = Series(
        name="realised",
        kind="point",
        x=x,
        y=[group.realised for group in bins],
        low=[None if g.underestimate.low is None else g.predicted + g.underestimate.low for g in bins],
        high=[None if g.underestimate.high is None else g.predicted + g.underestimate.high for g in bins],
    )
    ends = [min(0.0, x[0]), max(*x, *(group.realised for group in bins))]
    series = [realised, Series(name="calibrated", kind="line", x=ends, y=list(ends))]
    title = "Calibration of the cost critic: above the line it is optimistic"
    return chart(title, "predicted cost", "realised suffix return", *series)


METHOD = Method(
    name="critic-calibration",
    version=1,
    summary="Whether a cost critic is calibrated, ranks danger above safety, and warns in time.",
    params=Params,
    values=VALUES,
    measure=measure,
    family="cmdp",
    verdict="It meets when the intervals of `mean_error`, `auc`, `warned_rate` and the underestimate of "
    "every bin and slice lie within their limits, and fails when one lies beyond. A log with no violation "
    "can't meet, and one with truncated episodes is inconclusive.",
    functions=tuple(
        f"kb.methods.cmdp.critic.{name}"
        for name in (
            "underestimate",
            "underestimate_by",
            "calibration_bins",
            "tail_underestimate",
            "ranking",
            "early_warning",
            "ensemble_spread",
        )
    ),
)
