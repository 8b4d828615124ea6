"""One figure, such as a number in a paper's table."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from kb.checks.builtin.general._params import FAMILY
from kb.checks.method import Measurement, Method
from kb.model.cards import Bound
from kb.model.fields import Model, required

if TYPE_CHECKING:
    from kb.checks.inputs import Inputs
    from kb.tables import Table


class Params(Model):
    column: str = required("The column that holds the figure.")


def measure(inputs: "Inputs", params: Params) -> Measurement:
    from kb.checks.builtin.general._cells import numbers

    table = inputs.table
    if len(table) > 1:
        raise ValueError(_how_to_narrow(table, params.column))
    return _measured(float(numbers(table, params.column)[0]), params)


def _measured(value: float, params: Params) -> Measurement:
    return Measurement({"value": value}, reasons=[f"{params.column} is {value:.15g}"], states_result=True)


def _how_to_narrow(table: "Table", column: str) -> str:
    import numpy as np

    from kb.checks.builtin.general._cells import differing
    from kb.tables.cells import how_to_exclude, in_card

    start = f"`value` needs exactly one value of {column}, and {len(table):,} rows are selected"
    filled = ~table.empty(column)
    if filled.sum() == 1:
        return f"{start}. Only one of them has it: add {how_to_exclude(column, [''])}"
    ways = [f"Add {how_to_exclude(column, [''])} to skip the empty cells"] if not filled.all() else []
    table = table.take(filled) if filled.any() else table
    if advice := table.files_advice():
        ways.append(advice)
    elif names := differing(table, np.zeros(len(table), np.intp), but=[column]):
        example = next(cell for cell in reversed(table.cells(names[0])) if cell)
        choice = f"`where: {{{in_card(names[0])}: {in_card(example)}}}`"
        ways += [
            f"They differ in {', '.join(names)}",
            f"Choose one, as in {choice}, or the final one with `last`",
        ]
    return ". ".join([start, *ways, "For their mean, use the method `estimate`"])


def own_control(inputs: "Inputs", params: Params, expect: Mapping[str, Bound]) -> Measurement | None:
    from kb.checks.builtin.general._control import beyond, limits_of

    bound = expect.get("value")
    if bound is None or not (limits := limits_of(bound)):
        return None
    return _measured(beyond(*limits[0]), params)


METHOD = Method(
    name="value",
    version=1,
    summary="One figure from one row, such as a number in a paper's table.",
    params=Params,
    values={"value": "The figure."},
    measure=measure,
    family=FAMILY,
    functions=("kb.methods.general.value",),
    own_control=own_control,
)
