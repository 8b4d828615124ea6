"""What a method may read while it runs."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from kb.model.selection import Filter, Selection
from kb.tables import Table, select, snapshots
from kb.tables.arrays import Arrays


@dataclass(frozen=True)
class Inputs:
    root: Path
    data: str
    """The file of the check or of its control or, with several, their patterns. Empty when it names none."""
    where: Mapping[str, str | list[str] | Filter]
    progress: Callable[[int, int], None]
    """Long work reports (done, total) here."""
    declared: tuple[str, ...] = ()
    """Every file that the run's record will bind."""
    declared_folders: tuple[str, ...] = ()
    """The folders that the check declares whole. A file added to one makes the run stale."""
    python: str = ""
    """The setting `python` of kb.yaml."""
    selection: Selection | None = None
    """All that chooses the rows. Without it, they are those of `data` that `where` keeps."""
    descriptive: bool = False
    """The claim is about these rows only, so a value decides and no interval does."""
    snapshot: tuple[str, str] | None = None
    """Where the raw files are absent: the snapshot's path, and whether `check` or `control` is read."""
    keeps_rows: bool = False
    """The check has a snapshot. So its rows always come through kb, and are the same in every clone."""

    @property
    def is_whole_file(self) -> bool:
        """Whether `data` is one file to be taken as it lies."""
        return self._selection.is_whole_file and not self.keeps_rows

    @property
    def has_read_table(self) -> bool:
        return "table" in vars(self)

    @property
    def _selection(self) -> Selection:
        return self.selection or Selection.of_file(self.data, self.where)

    def of_file(self, path: str) -> "Inputs":
        """The inputs of another whole file. The method must declare it in `data_files`."""
        return replace(self, data=path, where={}, selection=None, snapshot=None, keeps_rows=False)

    @cached_property
    def table(self) -> Table:
        """The rows that the check selects."""
        return (
            snapshots.read(self.root, *self.snapshot) if self.snapshot else select(self.root, self._selection)
        )

    @cached_property
    def arrays(self) -> Arrays:
        """The arrays of `data`, an .npz file."""
        if not self.is_whole_file:
            raise ValueError(
                f"`where` and its like keep rows of a table, and this method reads {self.data} as arrays"
            )
        return Arrays(self.root, self.data)

    def other_table(self, path: str) -> Table:
        """A whole table that a parameter names. The method must declare it in `data_files`."""
        return self.of_file(path).table
