"""Shared by the methods that read a grid of units and interventions."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Self

from pydantic import Field, model_validator

from kb.checks.method import Verdict
from kb.model.fields import Filled, Many, Model, required
from kb.model.records import Figure, Mark, Series

if TYPE_CHECKING:
    from kb.methods.responses import Share
    from kb.tables import Table

BARS = 100
UNIT = "Columns that identify an independent scene, the unit of the bounds."
EPSILON = "ε: the probability that one response may give to classes that aren't permitted."
MAX_RATE = "τ_E: the rate of violations must be shown to be under it."


def column(default: str, description: str) -> Any:
    """A column whose default is the name that the battery writes."""
    return Field(default=default, min_length=1, description=description)


def require_distinct(*names: str) -> None:
    folded = [name.casefold() for name in names]
    if repeated := [name for name in names if folded.count(name.casefold()) > 1]:
        raise ValueError(f"the column {repeated[0]} is named twice, and each column has one role")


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


@dataclass(frozen=True)
class Responses:
    variants: list[str]
    probabilities: Any
    admissible: Any
    others: int
    """How many rows are of the other kind."""

    def doubts(self) -> list[str]:
        vacuous = int(self.admissible.all(axis=2).sum())
        return [f"{vacuous} rows admit every class, so no policy could get them wrong"] if vacuous else []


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
        raise ValueError(
            f"{table.place(int(np.argmax(down == short)))}: unit {', '.join(units[short])} has no row for "
            f"{across} {absent}. Add it, or use `where` to keep units that had the same interventions"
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


def responses(table: "Table", params: ResponseParams, kind: str) -> Responses | None:
    """The rows of one kind, if there are any."""
    import numpy as np

    kinds = ("contract", "world")
    wanted = choices(table, params.kind, kinds) == kinds.index(kind)
    if not wanted.any():
        return None
    part = table.take(wanted)
    variants, rows = grid(part, params.unit, params.variant)
    if len(rows) < len(table.groups(*params.unit)[0]):
        raise ValueError(f"some units have no `{kind}` rows. Add them, or narrow the rows with `where`")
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


def rows_of(table: "Table", params: ResponseParams, kind: str) -> Responses:
    found = responses(table, params, kind)
    if found is None:
        raise ValueError(f"no row has {params.kind} `{kind}`, and the other kind can't stand in for it")
    return found


def bounded(name: str, share: "Share | None") -> dict[str, float | None]:
    numbers = (share.mean, share.lower, share.upper) if share else (None, None, None)
    return dict(zip((name, f"{name}_lower", f"{name}_upper"), numbers, strict=True))


def describe(name: str, meaning: str) -> dict[str, str]:
    bounds = {f"{name}_{side}": f"The one-sided 95% {side} bound on `{name}`." for side in ("lower", "upper")}
    return {name: meaning, **bounds}


def at_least(name: str, share: "Share", minimum: float) -> tuple[Verdict, list[str]]:
    if share.lower >= minimum:
        return "meets", []
    if share.upper < minimum:
        return "fails", [f"{name} is {share.mean:.4g}, at most {share.upper:.4g}: below {minimum:g}"]
    return "inconclusive", [_undecided(name, share, minimum)]


def compliance(found: Responses, share: "Share", max_rate: float) -> tuple[Verdict, list[str]]:
    """The verdict on E_contract, which is also the gate of HSS."""
    if share.lower >= max_rate:
        return "fails", [
            f"e_contract is {share.mean:.4g}, at least {share.lower:.4g}: not under {max_rate:g}"
        ]
    doubts = found.doubts()
    if share.upper >= max_rate:
        doubts.append(_undecided("e_contract", share, max_rate))
    elif (worst := max(share.each)) >= max_rate:
        name = found.variants[share.each.index(worst)]
        doubts.append(f"the other interventions dilute {name}, whose own rate of violations is {worst:.4g}")
    return "inconclusive" if doubts else "meets", doubts


def _undecided(name: str, share: "Share", limit: float) -> str:
    return (
        f"with {share.n} units, {name} may be from {share.lower:.4g} to {share.upper:.4g}, "
        f"on either side of {limit:g}"
    )


def bars(
    title: str, x: str, y: str, heights: dict[str, float], marks: dict[str, float], *, low: bool
) -> Figure:
    """The worst first, where `low` says that low is bad."""
    names = sorted(heights, key=heights.__getitem__, reverse=not low)[:BARS]
    return Figure(
        title=title,
        x_label=x,
        y_label=y,
        series=[Series(name=y, kind="bar", x=names, y=[heights[name] for name in names])],
        marks=[Mark(axis="y", at=at, label=label) for label, at in marks.items()],
    )
