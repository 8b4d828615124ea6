"""How alike collectors are on the same task."""

from statistics import fmean
from typing import TYPE_CHECKING, Any, Literal

from pydantic import Field

from kb.checks.builtin._criteria import Criteria, counted
from kb.checks.builtin._figures import bars, chart, on_axis
from kb.checks.builtin._shared import column
from kb.checks.builtin.utility._utility import TaskParams, durations, manifest, narrowed_by, synonyms
from kb.checks.method import Measurement, Method
from kb.model.fields import Filled, Many, required

if TYPE_CHECKING:
    from kb.checks.inputs import Inputs
    from kb.tables import Table
    from kb.tables.cells import Rows

MEASURES = ("kl", "duration_cv", "viewpoint_variance")
BARS = 50


class Params(TaskParams):
    collector: Filled = column("collector", "The column that names the collector.")
    viewpoint: Many[Filled] = required("Columns of the camera's position or direction vector. Not angles.")
    steps: str = required("The path of a table with a row for each step, holding `unit` and `actions`.")
    actions: Many[Filled] = required("The columns of `steps` that hold an action.")
    direction: Literal["pairwise", "collector-to-others", "others-to-collector"] = Field(
        description="KL over ordered pairs of collectors, KL(one ‖ the rest), or KL(the rest ‖ one)."
    )
    bins: int = Field(ge=2, le=1000, description="The most bins that an action column is cut into, by rank.")
    smoothing: float = Field(gt=0, description="The count added to every bin.")


VALUES = {
    "n": "The number of trajectories.",
    "collectors": "The number of collectors.",
    "tasks_compared": "Tasks with two collectors or more. The three measures are means over these.",
    "tasks_alone": "Tasks with a single collector.",
    "kl": "The KL divergence between collectors' actions, in nats.",
    "duration_cv": "The standard deviation of a task's durations over their mean.",
    "viewpoint_variance": "The variances of a task's `viewpoint` columns, summed.",
    "top_collector": "The collector of the most trajectories.",
    "top_collector_share": "That collector's share of trajectories.",
    "concentrated": "Whether that share is above 50%.",
}


def measure(inputs: "Inputs", params: Params) -> Measurement:
    import numpy as np

    from kb.methods._checked import members
    from kb.methods.utility.consistency import action_kl, duration_cv, top_collector, viewpoint_variance
    from kb.methods.utility.diversity import merge_synonyms

    table = manifest(inputs, params)
    seconds = durations(table, params)
    views = np.column_stack([table.numbers(name) for name in params.viewpoint])
    collectors, who = table.groups(params.collector)
    merged = merge_synonyms(table.texts(params.task), synonyms(inputs, params)["task"])
    position = {name: i for i, name in enumerate(sorted(set(merged)))}
    task = np.array([position[name] for name in merged])
    steps, owner, notes = _steps(inputs, params)
    actions = np.column_stack([steps.numbers(name) for name in params.actions])

    found: dict[str, list[Any]] = {}
    parts = (members(codes, len(position)) for codes in (task, task[owner]))
    for name, rows, own in zip(position, *parts, strict=True):
        kl = action_kl(
            actions[own],
            who[owner[own]],
            direction=params.direction,
            bins=params.bins,
            smoothing=params.smoothing,
        )
        if kl is not None:
            found[name] = [kl, duration_cv(seconds[rows]), viewpoint_variance(views[rows])]
    top, share = top_collector(table.texts(params.collector))
    alone = len(position) - len(found)
    values: dict[str, Any] = {
        name: fmean(row[i] for row in found.values()) if found else None for i, name in enumerate(MEASURES)
    }
    values |= {
        "n": len(table),
        "collectors": len(collectors),
        "tasks_compared": len(found),
        "tasks_alone": alone,
    }
    values |= {"top_collector": top, "top_collector_share": float(share), "concentrated": 2 * share > 1}
    if values["concentrated"]:
        notes.insert(
            0, f"concentration warning: {top} collected {float(share):.1%} of trajectories, over half"
        )
    criteria, units = Criteria(notes=notes), counted(len(table), "trajectories", params.unit)
    if not criteria.need(
        "tasks_compared", len(found), "no task has two collectors, so none can be compared", min=1
    ):
        return criteria.measurement(values, None, units)
    if alone:
        notes.append(f"{alone} of {len(position)} tasks have a single collector, and aren't in the means")
    shown = sorted(found, key=lambda name: -round(found[name][0], 9))[:BARS]
    series = bars("KL", shown, [found[name][0] for name in shown])
    title = "KL between collectors, by task" + (f" (the {BARS} highest)" if len(found) > BARS else "")
    figure = chart(title, "task", "nats", series)
    return criteria.measurement(values, on_axis(figure, "y", "kl"), units)


def _steps(inputs: "Inputs", params: Params) -> tuple["Table", "Rows", list[str]]:
    """The steps of the manifest's trajectories, and the manifest's row for each."""
    import numpy as np

    table, steps = inputs.table, inputs.other_table(params.steps)
    row_of = {name: row for row, name in enumerate(table.texts(params.unit))}
    owner = np.array([row_of.get(name, -1) for name in steps.texts(params.unit)])
    kept = owner >= 0
    if not kept.all() and not narrowed_by(inputs):
        raise ValueError(
            f"{steps.place(row := int(kept.argmin()))}: this {params.unit} isn't in {inputs.data}. "
            f"Add it there, or {_exclusion(params.unit, steps.texts(params.unit)[row])}"
        )
    if not (counts := np.bincount(owner[kept], minlength=len(table))).all():
        raise ValueError(
            f"{table.place(row := int(counts.argmin()))}: this {params.unit} has no rows in {params.steps}. "
            f"Add them, or {_exclusion(params.unit, table.texts(params.unit)[row])}"
        )
    notes = [] if kept.all() else [f"{(~kept).sum()} steps belong to no trajectory that `where` keeps"]
    return steps.take(kept), owner[kept], notes


def _exclusion(column: str, label: str) -> str:
    return f"leave it out in the card, with `where: {{{column}: {{not: [{label}]}}}}`"


METHOD = Method(
    name="data-consistency",
    version=1,
    summary="C: how alike collectors are on the same task, in actions, durations and viewpoints.",
    params=Params,
    values=VALUES,
    measure=measure,
    family="utility",
    verdict="`expect` decides. It is inconclusive when no task has two collectors.",
    functions=tuple(
        f"kb.methods.utility.consistency.{f}"
        for f in ("action_kl", "duration_cv", "viewpoint_variance", "top_collector")
    ),
    data_files=lambda params: [path for path in (params.steps, params.synonyms) if path],
)
