"""Shared by the methods that read a grid of units and interventions."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Self

from pydantic import Field, model_validator

from kb.checks.builtin._criteria import Criteria
from kb.checks.builtin._figures import Marks, bars, chart
from kb.checks.builtin._shared import column, require_distinct
from kb.model.fields import Filled, Many, Model, required
from kb.model.records import Figure

if TYPE_CHECKING:
    from kb.methods.responses import Share
    from kb.tables import Table

BARS = 100
KINDS = ("contract", "world")
UNIT = "Columns that identify an independent scene, the unit of the bounds."
SCENE_RATE = "The share of scenes with a violation must be shown to be under this."


class ResponseParams(Model):
    unit: Many[Filled] = required(UNIT)
    actions: Many[Filled] = required(
        "The columns of probabilities, one for each class of equivalent actions."
    )
    kind: str = column("kind", "The column that says `contract` (the state alone changed) or `world`.")
    variant: str = column("variant", "The column that names the intervention.")
    admissible: str = column("admissible", "The column of permitted classes, separated by a vertical bar.")

    @model_validator(mode="after")
    def _columns_differ(self) -> Self:
        if len(self.actions) < 2:
            raise ValueError("`actions` needs at least two classes")
        require_distinct(*self.unit, *self.actions, self.kind, self.variant, self.admissible)
        return self


class ComplianceParams(ResponseParams):
    epsilon: float = Field(
        ge=0,
        lt=1,
        description="ε: the probability that one response may give to classes that aren't permitted.",
    )
    max_rate: float = Field(
        gt=0, lt=1, description="τ_E: the rate of violations must be shown to be under it."
    )


@dataclass(frozen=True)
class Responses:
    variants: list[str]
    probabilities: Any
    admissible: Any
    others: int
    """How many rows are of the other kind."""

    def need_a_choice(self, criteria: Criteria) -> None:
        vacuous = int(self.admissible.all(axis=2).sum())
        reason = f"{vacuous} rows admit every class, so no policy could get them wrong"
        criteria.need("vacuous_rows", vacuous, reason, max=0)


def grid(table: "Table", unit: list[str], across: str) -> tuple[list[str], Any]:
    """The labels in `across`, and the row of each unit and label. Every unit must have each, once."""
    import numpy as np

    table.require_unique(*unit, across)
    units, down = table.groups(*unit)
    keys, along = table.groups(across)
    labels = [label for (label,) in keys]
    if len(table) < len(units) * len(labels):
        short = int(np.bincount(down).argmin())
        absent = labels[np.setdiff1d(np.arange(len(labels)), along[down == short])[0]]
        how = f"where: {{{unit[0]}: {{not: [{units[short][0]}]}}}}" if len(unit) == 1 else "where"
        raise ValueError(
            f"{table.place(int(np.argmax(down == short)))}: unit {', '.join(units[short])} has no row for "
            f"{across} {absent}. Add it, or leave the unit out in the card, with `{how}`"
        )
    return labels, np.lexsort((along, down)).reshape(len(units), len(labels))


def choices(table: "Table", name: str, allowed: tuple[str, ...]) -> Any:
    """Each row's position in `allowed`, which is matched in any case."""
    import numpy as np

    keys, codes = table.groups(name)
    for code, (label,) in enumerate(keys):
        if label.casefold() not in allowed:
            place = table.place(int(np.argmax(codes == code)))
            raise ValueError(f"{place}: {name} is {label}, not one of {', '.join(allowed)}")
    return np.array([allowed.index(label.casefold()) for (label,) in keys])[codes]


def rows_of(table: "Table", params: ResponseParams, kind: str) -> Responses:
    """The rows of one kind."""
    import numpy as np

    if not (wanted := choices(table, params.kind, KINDS) == KINDS.index(kind)).any():
        raise ValueError(f"no row has {params.kind} `{kind}`, and the other kind can't stand in for it")
    part = table.take(wanted)
    variants, rows = grid(part, params.unit, params.variant)
    if len(rows) < len(table.groups(*params.unit)[0]):
        raise ValueError(f"some units have no `{kind}` rows. Add them, or leave those units out with `where`")
    p = np.column_stack([part.numbers(name) for name in params.actions])
    if (bad := (p < 0).any(axis=1) | (np.abs(p.sum(axis=1) - 1) > 1e-3)).any():
        raise ValueError(
            f"{part.place(int(bad.argmax()))}: {', '.join(params.actions)} must be probabilities. "
            "They must sum to 1: does `actions` name every class?"
        )
    classes = [name.casefold() for name in params.actions]
    keys, codes = part.groups(params.admissible)
    masks = []
    for code, (cell,) in enumerate(keys):
        named = {name.strip().casefold() for name in cell.split("|")}
        if not named <= set(classes):
            raise ValueError(
                f"{part.place(int(np.argmax(codes == code)))}: {params.admissible} is {cell}. "
                f"Name some of {', '.join(params.actions)}, separated by |"
            )
        masks.append([name in named for name in classes])
    return Responses(variants, p[rows], np.array(masks)[codes][rows], len(table) - len(part))


def compliance(found: Responses, share: "Share", max_rate: float, descriptive: bool) -> Criteria:
    """The condition on E_contract, which is also the gate of HSS, and what else keeps it from meeting."""
    criteria = Criteria(descriptive)
    criteria.require("e_contract", share, below=max_rate)
    found.need_a_choice(criteria)
    if criteria.conditions[0].outcome == "meets":
        highest = max(share.each)
        name = found.variants[share.each.index(highest)]
        diluted = f"the other interventions dilute {name}, whose own rate of violations is {highest:.4g}"
        criteria.need("worst_rate", highest, diluted, group=name, below=max_rate)
    return criteria


def ranked(title: str, x: str, y: str, heights: dict[str, float], marks: Marks, *, low: bool) -> Figure:
    """A bar chart with the worst first, where `low` says that low is bad."""
    names = sorted(heights, key=heights.__getitem__, reverse=not low)[:BARS]
    return chart(title, x, y, bars(y, names, (heights[name] for name in names)), y=marks)
