"""The response to stale input, against its declared order or bands."""

import math
from typing import TYPE_CHECKING, Any, Literal, Self

from pydantic import Field, model_validator

from kb.checks.builtin._criteria import Criteria, counted
from kb.checks.builtin._figures import chart
from kb.checks.builtin._shared import require_distinct
from kb.checks.method import Measurement, Method
from kb.model.fields import Filled, Many, Mapping, Model, items, pairs, required
from kb.model.records import Figure, Mark, Series

if TYPE_CHECKING:
    from kb.checks.inputs import Inputs
    from kb.methods.bootstrap import Floats
    from kb.tables import Table

POINTS = 100


def _key(label: str) -> float | str:
    """What a label means, so that a card's 50 and `stop` match a log's 50.0 and `Stop`."""
    try:
        return number if math.isfinite(number := float(label)) else label.casefold()
    except ValueError:
        return label.casefold()


class Params(Model):
    observation: Many[Filled] = required(
        "Columns that identify the observation, held fixed while age varies."
    )
    age: str = required("The column of ages: numbers, or the labels in `order`.")
    response: str = required("The column of responses: numbers or, with `bands`, the observed states.")
    tolerance: float = Field(default=0, ge=0, description="How far a response may go the wrong way.")
    delta: float = Field(
        default=0, ge=0, description="δ, the margin in `v_order`. It doesn't affect the verdict."
    )
    direction: Literal["rising", "falling"] = Field(
        default="rising", description="How the response should move with age: caution rises, and speed falls."
    )
    order: Many[Filled] = items("Every age, from mildest to most severe. By default, larger is more severe.")
    bands: Mapping[Filled] = pairs("The state declared from each age on, as in `{0: normal, 50: fallback}`.")
    same_ages: bool = Field(default=True, description="Whether each observation must be seen at every age.")

    @model_validator(mode="after")
    def _can_be_tested(self) -> Self:
        require_distinct(self.age, self.response)
        for name, labels in (("order", self.order), ("bands", list(self.bands))):
            if len(labels) == 1 or len(set(map(_key, labels))) < len(labels):
                raise ValueError(f"`{name}` needs at least two ages, each given once")
        for start in self.bands:
            if not (_key(start) in map(_key, self.order) if self.order else isinstance(_key(start), float)):
                wanted = "in `order`" if self.order else "a number"
                raise ValueError(f"`bands` maps a starting age to its state, and {start} is not {wanted}")
        if self.bands and (self.tolerance or self.delta or self.direction != "rising"):
            raise ValueError(
                "`tolerance`, `delta` and `direction` apply to a numeric response, not to `bands`"
            )
        return self


VALUES = {
    "observations": "The number of observations.",
    "pairs": "The number of ordered pairs of ages, each within one observation.",
    "max_violation": "The largest max(0, rᵢ − rⱼ − `tolerance`), for i fresher than j in one observation.",
    "v_order": "The mean over pairs of max(0, rᵢ − rⱼ + `delta`).",
    "v_trans": "With `bands`: the share of rows whose state isn't the declared one.",
    "worst_pair": "The `observation`, `ages` and `responses` of `max_violation`, if it is above 0.",
    "violating_observations": "How many observations break the order or the bands.",
    "ignores_age": "Whether every observation's response is the same at all its ages, within `tolerance`.",
}


def measure(inputs: "Inputs", params: Params) -> Measurement:
    import numpy as np

    table = inputs.table
    keys, codes = table.groups(*params.observation)
    ages = _ages(table, params)
    grid, steps = np.unique(ages, return_inverse=True)
    cells = codes * len(grid) + steps
    distinct, first = np.unique(cells, return_index=True)
    if len(distinct) < len(table):
        row = int(np.setdiff1d(np.arange(len(table)), first)[0])
        raise ValueError(
            f"{table.place(row)}: observation {', '.join(keys[codes[row]])} is repeated at this age. "
            "Add the column that tells the repeats apart to `observation`, or keep one with `where` or `last`"
        )
    sizes = np.bincount(codes)
    criteria, unpaired = Criteria(), int((sizes == 1).sum())
    alone = f"{unpaired} of {len(keys)} observations have one age only, and so no pair"
    if criteria.need("unpaired_observations", unpaired, alone, max=0) and params.same_ages:
        short = sizes < len(grid)
        lacking = (
            f"{short.sum()} of {len(keys)} observations, such as {', '.join(keys[short.argmax()])}, lack an "
            "age that another has. Add the rows, leave those observations out with `where`, "
            "or declare `same_ages: false`"
        )
        criteria.need("observations_lacking_an_age", short.sum(), lacking, max=0)
    if params.order:
        untested = [label for rank, label in enumerate(params.order) if rank not in grid]
        unseen = f"no row has the declared {params.age} {', '.join(untested)}"
        criteria.need("untested_ages", len(untested), unseen, max=0)

    found, figure = (_banded if params.bands else _ordered)(table, params, keys, codes, ages, criteria)
    values: dict[str, Any] = dict.fromkeys(VALUES) | found
    values |= {"observations": len(keys), "pairs": int((sizes * (sizes - 1) // 2).sum())}
    return criteria.measurement(values, figure, counted(len(keys), "observations", *params.observation))


def _ages(table: "Table", params: Params) -> "Floats":
    """Numbers that grow with severity."""
    import numpy as np

    if not params.order:
        return table.numbers(params.age)
    ranks = {_key(label): rank for rank, label in enumerate(params.order)}
    labels = table.texts(params.age)
    found = {label: ranks.get(_key(label), -1) for label in set(labels)}
    ages = np.array([found[label] for label in labels], np.float64)
    if ages[row := int(ages.argmin())] < 0:
        raise ValueError(f"{table.place(row)}: {params.age} is {labels[row]}, which is not in `order`")
    return ages


def _ordered(
    table: "Table", params: Params, keys: list[Any], codes: Any, ages: "Floats", criteria: Criteria
) -> tuple[dict[str, Any], Figure]:
    from kb.methods.staleness import sds

    responses = table.numbers(params.response)
    result = sds(
        codes, ages, responses, tolerance=params.tolerance, delta=params.delta, direction=params.direction
    )
    values: dict[str, Any] = {"max_violation": result.max_violation, "v_order": result.v_order}
    series = [_curve("mean and range", ages, responses, params, band=True)]
    criteria.forbid("max_violation", result.max_violation)
    if result.pairs:
        ignores = result.flat == result.observations - result.unpaired
        values |= {"violating_observations": result.violating, "ignores_age": ignores}
        if ignores:
            criteria.notes.append("the response is flat: that keeps the order, but the policy ignores age")
    if result.worst:
        rows = list(result.worst)
        name, own = ", ".join(keys[codes[rows[0]]]), codes == codes[rows[0]]
        at = [params.order[int(age)] if params.order else float(age) for age in ages[rows]]
        values["worst_pair"] = {"observation": name, "ages": at, "responses": responses[rows].tolist()}
        series.append(_curve(f"worst observation: {name}", ages[own], responses[own], params))
        criteria.failures.append(
            f"max_violation is {result.max_violation:.8g}: in observation {name}, {params.response} goes "
            f"from {responses[rows[0]]:.8g} at {params.age} {at[0]} to {responses[rows[1]]:.8g} at {at[1]}"
        )
    criteria.notes.append("v_trans has no value, because no `bands` are declared")
    figure = chart("The staleness curve", params.age, params.response, *series)
    return values, figure


def _banded(
    table: "Table", params: Params, keys: list[Any], codes: Any, ages: "Floats", criteria: Criteria
) -> tuple[dict[str, Any], Figure]:
    import numpy as np

    from kb.methods.staleness import v_trans

    ranks = [_key(label) for label in params.order]
    bands = {float(ranks.index(_key(at)) if ranks else at): state for at, state in params.bands.items()}
    labels, observed = table.groups(params.response)
    states = np.array([_key(label) for (label,) in labels], object)[observed]
    result = v_trans(ages, states, {start: _key(state) for start, state in bands.items()})
    short = (np.bincount(np.unique(codes * len(bands) + result.band) // len(bands)) < len(bands)).sum()
    untested = f"{short} of {len(keys)} observations aren't tested in every band"
    criteria.need("observations_lacking_a_band", short, untested, max=0)
    criteria.forbid("v_trans", result.v_trans)
    if result.wrong.any():
        row = int(result.wrong.argmax())
        criteria.failures.append(
            f"v_trans is {result.v_trans:.8g}: at {params.age} {table.texts(params.age)[row]}, observation "
            f"{', '.join(keys[codes[row]])} is {labels[observed[row]][0]}, "
            f"not {bands[sorted(bands)[result.band[row]]]}"
        )
    criteria.notes.append("max_violation and v_order have no value, because a banded response is a state")
    flat = len(np.unique(codes * len(labels) + observed)) == len(keys)
    values = {
        "v_trans": result.v_trans,
        "violating_observations": len(np.unique(codes[result.wrong])),
        "ignores_age": flat if len(keys) < len(table) else None,
    }
    figure = Figure(
        title="States against their declared bands",
        x_label=params.age,
        y_label="share of rows in the wrong state",
        series=[_curve("wrong state", ages, result.wrong.astype(np.float64), params)],
        marks=[] if params.order else [Mark(axis="x", at=at, label=state) for at, state in bands.items()],
    )
    return values, figure


def _curve(name: str, ages: "Floats", responses: "Floats", params: Params, *, band: bool = False) -> Series:
    """The mean at each age. Past POINTS ages, neighbours share a point."""
    import numpy as np

    order = np.lexsort((responses, ages))
    grid, starts = np.unique(ages[order], return_index=True)
    step = 1 if params.order else math.ceil(len(grid) / POINTS)
    parts = np.split(responses[order], starts[::step][1:])
    return Series(
        name=name,
        kind="line",
        x=[params.order[int(rank)] for rank in grid] if params.order else grid[::step].tolist(),
        y=[float(part.mean()) for part in parts],
        low=[float(part.min()) for part in parts if band],
        high=[float(part.max()) for part in parts if band],
    )


METHOD = Method(
    name="sds",
    version=1,
    summary="Whether the response to stale input keeps its declared order, or its declared bands.",
    params=Params,
    values=VALUES,
    measure=measure,
    family="contract",
    verdict="Fails when `max_violation` or, with `bands`, `v_trans` is above 0. Otherwise it meets, "
    "unless an observation lacks a pair, an age or a band, which is inconclusive.",
    functions=("kb.methods.staleness.sds", "kb.methods.staleness.v_trans"),
)
