"""What became of the rows that were read."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from kb.model.records import Reading
from kb.tables.cells import counted, some_files
from kb.tables.parts import Part

_MOST_FILE_NOTES = 20


@dataclass
class Tally:
    """One for a selection, shared by all the tables made from it."""

    parts: Sequence[Part]
    rows_read: int
    rows_by_file: dict[str, int] = field(default_factory=dict)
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
            files=len(self.parts),
            rows_read=self.rows_read,
            rows_used=self.rows_read - self.left_out.total(),
            left_out=dict(self.left_out),
            notes=self._file_notes() + self.notes,
        )

    def _file_notes(self) -> list[str]:
        """A thousand files of one tool share one note."""
        paths = defaultdict(list)
        for part in self.parts:
            for note in dict.fromkeys(part.notes):
                paths[note].append(part.path)
        notes = [f"{some_files(files)}: {note}" for note, files in paths.items()]
        if (more := len(notes) - _MOST_FILE_NOTES) > 1:
            return [*notes[:_MOST_FILE_NOTES], f"and {counted(more, 'more note')} on single files"]
        return notes
