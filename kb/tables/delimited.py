"""Reading CSV and TSV."""

import csv
import re
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from functools import cached_property
from itertools import chain, islice, repeat
from operator import itemgetter
from pathlib import Path

from kb.tables import decimal_commas
from kb.tables.cells import BLANK, counted, shown
from kb.tables.heading import LINES_SEARCHED, Heading, heading_of
from kb.tables.parts import StoredPart
from kb.tables.scratch import Scratch
from kb.tables.streams import MAX_ROW_BYTES, blocks_of_lines

_COMMENT = re.compile(r"#[ {#]")


class _BadQuote(ValueError):
    pass


def read(file: Path, path: str, scratch: Scratch) -> "DelimitedPart":
    csv.field_size_limit(max(csv.field_size_limit(), MAX_ROW_BYTES))
    try:
        return DelimitedPart(file, path, scratch, padded_quotes=False)
    except _BadQuote:
        # The strict parser, which alone notices a lost quote, also objects to a space after a closing one.
        return DelimitedPart(file, path, scratch, padded_quotes=True)


class DelimitedPart(StoredPart):
    has_header = True

    def __init__(self, file: Path, path: str, scratch: Scratch, *, padded_quotes: bool) -> None:
        super().__init__(path, scratch)
        self._separator = ","
        self._header_row = 0
        self._lines_read = 0
        self._comments = 0
        self._blank_row = 0
        self._has_row = False
        self._may_have_commas = False
        with closing(self._lines_of(file)) as blocks:
            lines: Iterator[str] = chain.from_iterable(blocks)
            head = list(islice(lines, 4))
            head += islice(lines, min(LINES_SEARCHED, self._lines_read) - len(head))
            if heading := heading_of(head):
                lines = chain(head[heading.above :], lines)
                self._parse(_unpadded(lines, heading.separator) if padded_quotes else lines, heading)
            elif any(line.strip(f"{BLANK},;\n") for line in lines):
                raise ValueError(
                    f"{path} has no header in its first {len(head)} lines. Remove the blank ones"
                )
        if self._comments:
            self.notes.append(f"skipped {counted(self._comments, '`#` line')} below the header")

    def _lines_of(self, file: Path) -> Generator[list[str], None, None]:
        for block in blocks_of_lines(file, self.path):
            self._lines_read += len(block)
            yield block

    def _parse(self, lines: Iterator[str], heading: Heading) -> None:
        self._separator, self._header_row = heading.separator, heading.above + 1
        self.notes += heading.notes
        reader = csv.reader(lines, delimiter=heading.separator, skipinitialspace=True, strict=True)
        line = self._header_row
        rows: list[list[str]] = []
        try:
            self.name_columns(next(reader), f"{self.path}, row {line}")
            line = self._header_row + reader.line_num
            for first in reader:
                rows = [first]
                # The rest of the block, so that long rows come a few at a time.
                waiting = self._lines_read - heading.above - reader.line_num
                rows.extend(islice(reader, max(waiting, len(self.names) // 4)))
                end = self._header_row + reader.line_num
                self._add(rows, range(line, end) if end - line == len(rows) else _starts(rows, line))
                line, rows = end, []
        except csv.Error as error:
            raise _BadQuote(
                f"{self.path}, row {_starts([*rows, []], line)[-1]}: a quote is out of place ({error}). "
                'Close it, or write "" in text'
            ) from None

    def _add(self, rows: list[list[str]], lines: Sequence[int]) -> None:
        is_even = set(map(len, rows)) == {len(self.names)} and not self._blank_row
        if not (is_even and all(map(str.strip, map(itemgetter(0), rows), repeat(BLANK)))):
            kept = [n for n, row in enumerate(rows) if self._is_row(row, lines[n])]
            rows, lines = [rows[n] for n in kept], [lines[n] for n in kept]
        if self._separator == ";" and not self._may_have_commas:
            self._may_have_commas = "," in "".join(chain.from_iterable(rows))
        self.append(enumerate(zip(*rows, strict=True)), lines)

    def _is_row(self, cells: list[str], line: int) -> bool:
        width = len(self.names)
        if not any(cell.strip(BLANK) for cell in cells):
            if width == 1 and (self.count or self._has_row):
                self._blank_row = self._blank_row or line
            return False
        if len(cells) != width and _COMMENT.match(cells[0]):
            self._comments += 1
            return False
        if len(cells) != width:
            fix = "Give each row one cell a column. If the file was cut short, export it again"
            if len(cells) > width:
                fix = "Write decimals with a point, quote text, and start any title above the header with #"
            raise ValueError(
                f"{self.path}, row {line}: {shown(self._separator.join(cells))} has {len(cells)} cell(s), "
                f"but the header in row {self._header_row} has {width}. {fix}"
            )
        if self._blank_row:
            raise ValueError(
                f"{self.path}, row {self._blank_row}: in a table of one column, a blank row may be a missing "
                "value. Fill it in or remove it"
            )
        self._has_row = True
        return True

    @cached_property
    def _marks(self) -> list[decimal_commas.Marks]:
        stored = super().chunks
        return [
            decimal_commas.marks_of(chain.from_iterable(map(set, stored(n)))) for n in range(len(self.names))
        ]

    def chunks(self, column: int) -> Iterator[Sequence[str]]:
        if self._may_have_commas and decimal_commas.has_decimal_commas(self._marks[column], self._marks):
            if (note := "read commas in numbers as decimal marks") not in self.notes:
                self.notes.append(note)
            return map(decimal_commas.with_points, super().chunks(column))
        return super().chunks(column)

    def require_one_reading(self, column: int) -> None:
        if self._may_have_commas and (
            cell := decimal_commas.doubtful_point(self._marks[column], self._marks)
        ):
            raise ValueError(
                f"{self.place(self.cells(column).index(cell))}: {self.names[column]} is {shown(cell)}. The "
                "file has decimal commas, so this point may mark thousands. Save it with no thousands "
                "separator"
            )


def _starts(rows: list[list[str]], line: int) -> list[int]:
    """The line on which each row starts, where a quoted cell may take several."""
    starts = []
    for row in rows:
        starts.append(line)
        line += 1 + sum(cell.count("\n") for cell in row)
    return starts


def _unpadded(lines: Iterator[str], separator: str) -> Iterator[str]:
    """Without spaces after a closing quote."""
    edge = re.escape(separator)
    quoted = re.compile(rf'((?:^|(?<={edge})) *+"(?>(?:[^"]|"")*)") *')
    return (quoted.sub(r"\1", line) for line in lines)
