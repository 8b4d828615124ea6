"""Finding the header and the separator of a text table."""

import csv
import re
from collections.abc import Sequence
from itertools import islice, pairwise
from typing import NamedTuple

from kb.tables.cells import BLANK, counted

LINES_SEARCHED = 200
_MOST_TITLES = 20
_DECLARED = re.compile(r'"?sep=([^"\n])"?[,;\t]*\s*', re.IGNORECASE)
_FIGURE = re.compile(r"[+-]?[.,]?[0-9][0-9.,]*([eE][+-]?[0-9]+)?")


class Heading(NamedTuple):
    separator: str
    above: int
    """The number of lines above the header."""
    notes: list[str]


class _Record(NamedTuple):
    above: int
    cells: list[str]

    @property
    def filled(self) -> int:
        return len(self.cells) - self.cells.count("")

    @property
    def has_number(self) -> bool:
        return any(map(_FIGURE.fullmatch, self.cells))


def heading_of(lines: Sequence[str]) -> Heading | None:
    """From the first lines of a file. None if all are blank."""
    start, separators, notes = 0, ",;\t", []
    first = next((n for n, line in enumerate(lines) if line.strip(BLANK + "\n")), 0)
    if lines and (declared := _DECLARED.fullmatch(lines[first])):
        start, separators = first + 1, declared[1]
        notes.append("the `sep=` line gave the separator")
    present = [each for each in separators if any(each in line for line in lines)] or [separators[0]]
    readings = [found for each in present if (found := _reading(lines, start, each))]
    if not readings:
        return None
    _, heading = max(readings, key=lambda reading: reading[0])
    return heading._replace(notes=notes + heading.notes)


def _reading(lines: Sequence[str], start: int, separator: str) -> tuple[tuple[int, ...], Heading] | None:
    """The header for one separator, and how well that fits."""
    comments = _comments(lines, start, separator)
    start = comments[-1] + 1 if comments else start
    records = _records(lines, start, separator, 2)
    if not records:
        return None
    titles = 0
    if records[0].filled <= max(len(records[-1].cells), 2) / 2 or not _fits(records):
        records = _records(lines, start, separator, _MOST_TITLES + 2)
        titles = _titles(records)
    header = records[titles]
    notes = [f"skipped {counted(len(comments), '`#` line')} above the header"] if comments else []
    if titles:
        notes.append(f"skipped the title above the header in row {header.above + 1}")
    fits = _fits(records[titles : titles + 2])
    return (fits, -titles, len(header.cells)), Heading(separator, header.above, notes)


def _fits(records: Sequence[_Record]) -> bool:
    return len(records[0].cells) == len(records[-1].cells) > 1


def _records(lines: Sequence[str], start: int, separator: str, most: int) -> list[_Record]:
    """The first ones that aren't blank."""
    reader = csv.reader(islice(lines, start, None), delimiter=separator, skipinitialspace=True)
    records: list[_Record] = []
    above = start
    for fields in reader:
        if any(cells := [field.strip(BLANK) for field in fields]):
            records.append(_Record(above, cells))
            if len(records) == most:
                break
        above = start + reader.line_num
    return records


def _comments(lines: Sequence[str], start: int, separator: str) -> list[int]:
    """The leading lines that start with `#`, up to one that is itself the header, such as `#,name,score`."""
    found = []
    for index in range(start, len(lines)):
        if lines[index].startswith("#"):
            found.append(index)
        elif lines[index].strip(BLANK + "\n" + separator):
            break
    else:
        return []
    if not found:
        return []
    own = {n: record for n in found for record in _records(lines[: n + 1], n, separator, 1)}
    below = _records(lines, index, separator, 2)
    if not below:
        return []
    is_named = not below[0].has_number and (
        below[-1].has_number or len(own[found[-1]].cells) != len(below[0].cells)
    )
    if is_named or lines[found[-1]].startswith("#{"):
        return found
    header = next((n for n in found if len(own[n].cells) == len(below[0].cells) > 1), len(lines))
    return [n for n in found if n < header]


def _titles(records: Sequence[_Record]) -> int:
    """How many records stand above the header. None do, unless they can't be the header themselves."""
    for index, (header, row) in enumerate(pairwise(records[1:]), 1):
        above = records[:index]
        if (
            not _fits([header, row])
            or header.filled < 2
            or not all(_is_title(each, header) for each in above)
        ):
            continue
        if all(len(each.cells) == 1 for each in above):
            # A header may name its columns by year or by step.
            is_header = not _FIGURE.fullmatch(header.cells[0])
        else:
            is_header = not header.has_number and any(each.has_number for each in records[index + 1 :])
        return index if is_header and not any(_FIGURE.fullmatch(each.cells[0]) for each in above) else 0
    return 0


def _is_title(record: _Record, header: _Record) -> bool:
    """A spreadsheet pads a title with empty cells."""
    if len(record.cells) < len(header.cells):
        return True
    return bool(record.cells[0]) and record.filled <= header.filled / 2
