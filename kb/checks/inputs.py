"""What a method may read while it runs."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from kb.tables import Table, read_table
from kb.tables.arrays import Arrays


@dataclass(frozen=True)
class Inputs:
    root: Path
    data: str
    """The check's `data`, or its control's. Empty when it names none."""
    where: Mapping[str, str]
    progress: Callable[[int, int], None]
    """Long work reports (done, total) here."""
    declared: tuple[str, ...] = ()
    """Every file that the run's record will bind."""
    declared_folders: tuple[str, ...] = ()
    """The folders that the check declares whole. A file added to one makes the run stale."""
    python: str = ""
    """The setting `python` of kb.yaml."""

    @cached_property
    def table(self) -> Table:
        """The rows of `data` that `where` keeps."""
        return read_table(self.root, self.data, self.where)

    @cached_property
    def arrays(self) -> Arrays:
        """The arrays of `data`, an .npz file."""
        if self.where:
            raise ValueError(f"`where` keeps rows of a table, and this method reads {self.data} as arrays")
        return Arrays(self.root, self.data)

    def other_table(self, path: str) -> Table:
        """A whole table that a parameter names. The method must declare it in `data_files`."""
        return read_table(self.root, path, {})
