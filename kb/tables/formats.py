"""Opening a check's files, each by the ending of its name."""

import csv
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from pathlib import Path, PurePosixPath

from kb.store.tree import WorkTree
from kb.tables import delimited, json_lines, readers, total_labels
from kb.tables.cells import some_files
from kb.tables.parts import Part, Survey, packed
from kb.tables.scratch import Scratch
from kb.tables.streams import unpack

_TEXT: dict[str, Callable[[Path, str, Scratch], Part]] = {
    ".csv": delimited.read,
    ".tsv": delimited.read,
    ".txt": delimited.read,
    ".jsonl": json_lines.read,
    ".ndjson": json_lines.read,
}
_FILES_SURVEYED = 1000
_COLUMNS_SURVEYED = 100
"""A structured file may have thousands of fields. Those that name a row come first."""


class RecordsPart(Part):
    def __init__(self, path: str, records: readers.Records, scratch: Scratch) -> None:
        super().__init__(path)
        self._records = records
        self._scratch = scratch  # The reader may come back to an unpacked copy.
        self._survey: Survey | None = None
        self.count = records.count
        self.notes = [note.removeprefix(f"{path}: ") for note in records.notes]
        for name in records.names:
            self.add_column(name)

    def chunks(self, column: int) -> Iterator[Sequence[str]]:
        if self.count:
            yield packed(self._records.column(self._records.names[column])).split("\0")

    def locate(self, row: int) -> str:
        return self._records.place(row)

    def survey(self) -> Survey:
        if self._survey is None:
            self._survey = Survey(set(), dict.fromkeys(range(len(self.names)), 0))
            for column in range(min(len(self.names), _COLUMNS_SURVEYED)):
                cells = self.cells(column)
                self._survey.filled[column] = len(cells) - cells.count("")
                if total_labels.may_occur("\0".join(set(cells)).encode(errors="replace")):
                    self._survey.worded.add(column)
        return self._survey


def plain_name(path: str) -> PurePosixPath:
    """A file's name without any `.gz`."""
    name = PurePosixPath(path).name
    return PurePosixPath(name[:-3] if name.lower().endswith(".gz") else name)


def _ending(path: str) -> str:
    return plain_name(path).suffix.lower()


def _pattern_in(tree: WorkTree, folder: str) -> str:
    """One that fits the most tables among the folder's first files."""
    top = PurePosixPath(folder)
    files = (PurePosixPath(file) for file in islice(tree.walk(str(top)), _FILES_SURVEYED))
    shapes = Counter(
        (len(file.parts) - len(top.parts), file.name[len(plain_name(file.name).stem) :])
        for file in files
        if _ending(file.name) in (*_TEXT, ".json", ".parquet", ".npz")
    )
    depth, ending = max(shapes, key=shapes.__getitem__, default=(1, ".csv"))
    folders = ["{folder}"] if depth == 2 else [f"{{folder{n}}}" for n in range(1, depth)]
    return str(top.joinpath(*folders, "{file}" + ending))


def file_at(tree: WorkTree, path: str) -> Path:
    if not tree.in_repository(path):
        raise ValueError(f"{path} is outside the knowledge base and its git repository. Copy the table in")
    if stand_in := tree.stand_in(path):
        raise ValueError(f"{path} is {stand_in.what}, not the table: {stand_in.fix}")
    if (file := tree.root / path).is_file():
        return file
    if file.is_dir():
        raise ValueError(
            f"{path} is a folder. Name its files with a pattern, such as '{_pattern_in(tree, path)}'. "
            "Each {name} becomes a column"
        )
    if "*" in path or "{" in path:
        raise ValueError(f"no file matches {path}. Write the pattern from the folder that holds kb.yaml")
    raise ValueError(f"{path} isn't a file. Give the table's path from the folder that holds kb.yaml")


class Opener:
    """Opens each file once. The parts are ready after `finish`."""

    def __init__(self, tree: WorkTree, paths: Sequence[str], rows: str, scratch: Scratch) -> None:
        self._tree = tree
        self._rows = rows
        self._scratch = scratch
        self._opened: dict[str, Part] = {}
        endings = set(map(_ending, paths))
        self._takes_rows = ".json" if ".json" in endings else ".npz"
        if rows and self._takes_rows not in endings and all((tree.root / path).is_file() for path in paths):
            raise ValueError(
                "`rows` says where the rows are in a .json or .npz file, and the data is "
                f"{some_files(paths)}. Remove `rows`, and choose rows with `where`"
            )

    def open(self, path: str) -> Part:
        if path not in self._opened:
            try:
                self._opened[path] = self._read(file_at(self._tree, path), path)
            except csv.Error as error:
                raise ValueError(f"{path} can't be read: {error}. Check its quotes") from None
            except OSError as error:
                raise ValueError(f"{path} can't be read: {error.strerror or error}") from None
        return self._opened[path]

    def finish(self) -> None:
        if any(_ending(path) == ".parquet" for path in self._opened):
            from kb.tables import parquet

            parts = [part for part in self._opened.values() if isinstance(part, parquet.ParquetPart)]
            parquet.open_all(parts, self._scratch)

    def _read(self, file: Path, path: str) -> Part:
        ending, reader = _ending(path), readers.reader_for(str(plain_name(path)))
        if reader is None and ending not in (*_TEXT, ".parquet"):
            known = ", ".join((*_TEXT, ".parquet", *readers.ENDINGS))
            raise ValueError(
                f"{path} isn't a table that kb reads. Narrow `data`, or save it as one of {known}"
            )
        is_packed = path.lower().endswith(".gz")
        if is_packed:
            file = unpack(file, path, self._scratch.new_file())
        if reader:
            rows = self._rows if ending == self._takes_rows else ""
            return RecordsPart(path, reader(file, path, rows), self._scratch)
        part = _TEXT.get(ending, _parquet)(file, path, self._scratch)
        if is_packed:
            file.unlink()
        return part


def _parquet(file: Path, path: str, scratch: Scratch) -> Part:
    # DuckDB takes a while to import, and only Parquet and `sql` need it.
    from kb.tables.parquet import ParquetPart

    return ParquetPart(file, path, scratch)
