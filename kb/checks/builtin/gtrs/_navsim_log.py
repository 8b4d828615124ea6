"""Telling the scenarios of a NAVSIM result file from its summary rows and its failed rows."""

import re
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from kb.checks.inputs import Inputs
    from kb.methods.bootstrap import Floats
    from kb.tables import Table

SUMMARIES = {"token": r"(?i)average(_.*)?|extended_pdm_score(_.*)?|pseudo_closed_loop"}


@dataclass(frozen=True)
class Log:
    scenarios: "Table"
    """The valid ones."""
    invalid: int
    score: str
    """The column of the file's own scores. Empty when it has none."""
    summaries: dict[str, float]
    """The score of each summary row that NAVSIM marks as valid. Those of several files are left out."""

    def disagreement(self, label: str, low: float, high: float, tolerance: float) -> list[str]:
        """A reason if the summary row with this label lies outside what the scenarios allow."""
        if label not in self.summaries or low - tolerance <= self.summaries[label] <= high + tolerance:
            return []
        found = f"{low:.8g}" if low == high else f"{low:.8g} to {high:.8g}"
        return [
            f"the row `{label}` has the score {self.summaries[label]:.8g}, but the scenarios give {found}. "
            "Rows are missing, or they were scored another way. If you mean that, "
            "leave the row out with `where`"
        ]


def read_log(inputs: "Inputs", unit: list[str], score: str) -> Log:
    import numpy as np

    table = inputs.table
    score = score or ("score" if table.has("score") else "")
    labels = np.full(len(table), "", object)
    for name in [*unit, "token"] if table.has("token") else unit:
        for row, cell in enumerate(table.cells(name)):
            if re.fullmatch(SUMMARIES["token"], cell):
                labels[row] = cell.lower()
    is_summary = labels != ""
    valid = table.flags("valid") if table.has("valid") else np.ones(len(table), np.bool_)
    summaries = {}
    for label in sorted(set(labels[is_summary])):
        table.note(f"the row `{label}` is a summary, and isn't counted as a scenario")
        own = labels == label
        if score and own.sum() == 1 and valid[own].all() and not table.empty(score)[own].any():
            summaries[label] = float(sub_score(table.take(own), score)[0])
    invalid = int((~valid & ~is_summary).sum())
    table.leave_out("summary row", int(is_summary.sum()))
    table.leave_out("`valid` is false", invalid)
    table.take(~is_summary).require_unique(*unit)
    return Log(table.take(valid & ~is_summary), invalid, score, summaries)


def sub_score(table: "Table", name: str) -> "Floats":
    scores = table.numbers(name)
    if (outside := (scores < 0) | (scores > 1)).any():
        row = int(outside.argmax())
        raise ValueError(
            f"{table.place(row)}: {name} is {scores[row]:g}. Give scores from 0 to 1, not percent"
        )
    return scores
