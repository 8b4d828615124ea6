"""Reading a collection manifest, which has one row for each trajectory."""

from typing import TYPE_CHECKING, Any

from kb.checks.builtin._shared import column
from kb.model.fields import Filled, Model, text

if TYPE_CHECKING:
    from kb.checks.inputs import Inputs
    from kb.methods.bootstrap import Floats
    from kb.tables import Table

KINDS = ("task", "object", "environment")


class ManifestParams(Model):
    unit: Filled = column("trajectory", "The column of trajectory IDs. A repeat is an error.")


class TaskParams(ManifestParams):
    task: Filled = column("task", "The column of task labels.")
    seconds: Filled = column("seconds", "The column of durations, in seconds.")
    synonyms: str = text(
        "The path of a table of `kind` (task, object or environment), `label` and `canonical`."
    )


def manifest(inputs: "Inputs", params: ManifestParams) -> "Table":
    inputs.table.require_unique(params.unit)
    return inputs.table


def narrowed_by(inputs: "Inputs") -> list[str]:
    """The fields of the card that may leave out rows of the manifest."""
    fields = [name for name in ("sql", "last") if getattr(inputs.selection, name, None)]
    return ["where", *fields] if inputs.where else fields


def durations(table: "Table", params: TaskParams) -> "Floats":
    seconds = table.numbers(params.seconds)
    if seconds[row := int(seconds.argmin())] <= 0:
        raise ValueError(f"{table.place(row)}: {params.seconds} is {seconds[row]:g}, and must be above 0")
    return seconds


def by_kind(inputs: "Inputs", path: str, *columns: str) -> dict[str, list[Any]]:
    """Some columns of a synonym table or a catalogue, for each kind of label."""
    found: dict[str, list[Any]] = {kind: [] for kind in KINDS}
    if path:
        table = inputs.other_table(path)
        for row, (kind, *cells) in enumerate(zip(*map(table.texts, ("kind", *columns)), strict=True)):
            if kind.lower() not in found:
                raise ValueError(f"{table.place(row)}: kind is `{kind:.60}`, not task, object or environment")
            found[kind.lower()].append(tuple(cells))
    return found


def synonyms(inputs: "Inputs", params: TaskParams) -> dict[str, list[tuple[str, str]]]:
    return by_kind(inputs, params.synonyms, "label", "canonical")
