"""What became of the rows that were read."""

from collections import Counter
from dataclasses import dataclass, field

from kb.model.records import Reading


@dataclass
class Tally:
    """One for a selection, shared by all the tables made from it."""

    files: int
    rows_read: int
    left_out: Counter[str] = field(default_factory=Counter)
    notes: list[str] = field(default_factory=list)

    def note(self, text: str) -> None:
        if text not in self.notes:
            self.notes.append(text)

    def leave_out(self, cause: str, count: int) -> None:
        if count:
            self.left_out[cause] += int(count)

    @property
    def reading(self) -> Reading:
        return Reading(
            files=self.files,
            rows_read=self.rows_read,
            rows_used=self.rows_read - self.left_out.total(),
            left_out=dict(self.left_out),
            notes=list(self.notes),
        )
