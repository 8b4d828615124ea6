"""Running a check's `sql` on its own tables."""

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import partial

import duckdb
import numpy as np

from kb.model.selection import Selection
from kb.tables import engine, sql_types, totals, where
from kb.tables.cells import Rows, counted, in_card, listed, shown
from kb.tables.formats import plain_name
from kb.tables.parts import StoredPart
from kb.tables.query import Query
from kb.tables.scratch import Scratch
from kb.tables.tally import Tally
from kb.tables.union import Member, Union

MAX_SECONDS = 60
MAX_ROWS = 10_000_000
MAX_CHARACTERS = 1 << 30
_RESULT = "the result of `sql`"


def run(
    selection: Selection,
    members: Sequence[Member],
    tally: Tally,
    scratch: Scratch,
    refuse_twice: Callable[[Union, Rows], None],
) -> Union:
    offered = _tables(selection, members)
    with closing(engine.connect(spill=None, threads=1)) as database:
        query = Query(database, selection.sql, offered)
    tables = {name: Union(offered[name]) for name in query.tables}
    for union in tables.values():
        refuse_twice(union, np.arange(union.count))
    job = _Job(query, tables, scratch)
    result = job.run({})
    if not result.count:
        raise ValueError("`sql` gives no rows. Check its conditions and joins")
    _refuse_totals(job, result, selection.where, tally)
    for note in job.notes():
        tally.note(note)
    _count(tables, result, tally)
    return result


def _tables(selection: Selection, members: Sequence[Member]) -> dict[str, list[Member]]:
    """A stem that two files share names neither."""
    tables = {"data": list(members)}
    stems: dict[str, list[Member]] = {}
    for file, member in zip(selection.files, members, strict=True):
        tables.setdefault(f"data{file.entry + 1}", []).append(member)
        entry = selection.entries[file.entry] if selection.entries else file.path
        if entry == file.path or not ("*" in entry or "{" in entry):
            stems.setdefault(plain_name(file.path).stem.casefold(), []).append(member)
    return tables | {stem: found for stem, found in stems.items() if len(found) == 1 and stem not in tables}


def _count(tables: dict[str, Union], result: Union, tally: Tally) -> None:
    named = {part.path: part.count for union in tables.values() for part in union.parts}
    read = sum(named.values())
    tally.leave_out("in a file that sql doesn't name", tally.rows_read - read)
    tally.leave_out("sql", max(read - result.count, 0))
    if result.count > read:
        # The counts must add up, also after a join that multiplies rows.
        tally.rows_read += result.count - read
    if result.count != read:
        tally.note(f"`sql` made {counted(result.count, 'row')} from {read:,}")


def _refuse_totals(job: "_Job", result: Union, wanted: where.Where, tally: Tally) -> None:
    """A total row does no harm if the check gets the same rows without it."""

    def kept(union: Union) -> list[list[str]]:
        rows = where.keep(union, wanted, Tally([], 0))
        return [union.texts(key, rows) for key in union.names]

    def matter(some: list[tuple[str, totals.Totals]]) -> bool:
        if not some:
            return False
        rows = kept(result)
        without = {name: np.concatenate([t.rows for table, t in some if table == name]) for name, _ in some}
        try:
            return kept(job.run(without)) != rows
        except ValueError:
            return True

    def is_named(total: totals.Totals) -> bool:
        return (
            total.column.casefold() in job.query.names
            and bool(total.labels)
            and job.query.words >= {*total.labels}
        )

    found = [
        (name, total)
        for name, union in job.tables.items()
        for total in totals.find(union, np.arange(union.count), partial(where.asks_for, wanted), tally)
    ]
    if not matter(found):
        return
    unnamed = [(name, total) for name, total in found if not is_named(total)]
    if len(unnamed) < len(found) and not matter(unnamed):
        labels = listed(label for _, total in found if is_named(total) for label in total.labels)
        tally.note(f"rows labelled {labels} count as data, not as totals, because `sql` names them")
        return
    _, first = unnamed[0]
    column = sql_types.quoted(first.column)
    labels = ", ".join("'" + label.replace("'", "''") + "'" for label in first.labels)
    condition = f"{column} NOT IN ({labels})" if labels else f"{column} IS NOT NULL"
    value = f"{{{in_card(first.column)}: {{like: [{', '.join(map(in_card, ['*', *first.labels]))}]}}}}"
    raise ValueError(
        f"{first.finding}, and it changes the result of `sql`. If it sums up other rows, leave it out with "
        f"`WHERE {condition}`. If it is data, select that column and write `where: {value}`"
    )


class _Job:
    def __init__(self, query: Query, tables: dict[str, Union], scratch: Scratch) -> None:
        self.query = query
        self.tables = tables
        self._scratch = scratch
        self._types = {
            name: {key: sql_types.type_of(union, key) for key in self._needed(union)}
            for name, union in tables.items()
        }

    def _needed(self, union: Union) -> list[str]:
        light = set(union.light) if self.query.takes_every_column else set()
        return [
            key for key, name in union.names.items() if name and (key in light or key in self.query.names)
        ]

    def _named(self) -> Iterator[tuple[str, Union, str, sql_types.Typed]]:
        for table, union in self.tables.items():
            for key, typed in self._types[table].items():
                if key in self.query.names:
                    yield table, union, key, typed

    def notes(self) -> Iterator[str]:
        for table, union in self.tables.items():
            for key, typed in self._types[table].items():
                name = union.names[key]
                if typed.has_gaps and key in self.query.names:
                    yield (
                        f"{name} has empty cells in `{table}`, which SQL's sums, means and comparisons pass "
                        "over"
                    )
                if typed.merged:
                    yield (
                        f"`sql` reads {name} as numbers, so {' and '.join(map(shown, typed.merged))} are one "
                        "value"
                    )

    def run(self, without: dict[str, Rows]) -> Union:
        """With several threads, the last digits of a sum would change from run to run."""
        with closing(engine.connect(spill=None, threads=1)) as database:
            try:
                for name, union in self.tables.items():
                    kept = ~np.isin(np.arange(union.count), without.get(name, []))
                    sql_types.create(database, name, union, self._types[name], kept.tolist(), self._scratch)
                engine.lock_down(database)
                with _time_limit(database), engine.capped_memory():
                    return Union([Member(self._fetch(database))])
            except duckdb.InterruptException:
                raise ValueError(_too_slow()) from None
            except (duckdb.OutOfMemoryException, MemoryError):
                raise ValueError(
                    f"`sql` needs more than {engine.MEMORY} of memory. Select fewer columns, and check its "
                    "joins"
                ) from None
            except duckdb.Error as error:
                raise ValueError(self._explained(error)) from None

    def _fetch(self, database: duckdb.DuckDBPyConnection) -> StoredPart:
        part = StoredPart(_RESULT, self._scratch)
        # A table would rename columns that share a name.
        part.name_columns(database.sql(self.query.text).columns, _RESULT)
        database.execute(f"CREATE TABLE kb_result AS {self.query.text}")
        # Before the rows are sorted and copied, so that a join without its condition is refused at once.
        if database.execute("SELECT count(*) FROM kb_result").fetchall()[0][0] > MAX_ROWS:
            raise ValueError(f"`sql` gives over {MAX_ROWS:,} rows. Check that each join has its condition")
        positions = [f"#{n + 1}" for n in range(len(part.names))]
        texts = ", ".join(f"coalesce({cell}::VARCHAR, '')" for cell in positions)
        order = "" if self.query.is_ordered else "ORDER BY ALL"
        database.execute(f"SELECT {texts} FROM (SELECT * FROM kb_result {order})")
        size = 0
        while rows := database.fetchmany(2000):
            columns = list(zip(*rows, strict=True))
            size += sum(sum(map(len, column)) for column in columns)
            if size > MAX_CHARACTERS:
                raise ValueError("`sql` gives over 1 GiB of text. Check its joins")
            part.append(enumerate(columns), range(part.count + 1, part.count + len(rows) + 1))
        return part

    def _explained(self, error: duckdb.Error) -> str:
        cause = str(error).splitlines()[0].rstrip(".!")
        hints = [
            sql_types.why_text(union, key, typed) for _, union, key, typed in self._named() if typed.obstacle
        ]
        if "not found" in cause or "does not have a column" in cause:
            hints = [
                f"`{name}` has {listed(filter(None, each.names.values()))}"
                for name, each in self.tables.items()
            ]
            hints.append("Put double quotes around a name that has a dot, a slash or a space")
        return ". ".join([f"`sql` failed: {cause}", *hints])


def _too_slow() -> str:
    return f"`sql` took over {MAX_SECONDS} seconds. Check that each join has its condition"


@contextmanager
def _time_limit(database: duckdb.DuckDBPyConnection) -> Iterator[None]:
    done = threading.Event()

    def watch() -> None:
        # An interrupt that falls between two steps is forgotten, so it is repeated.
        delay: float = MAX_SECONDS
        while not done.wait(delay):
            database.interrupt()
            delay = 0.05

    watcher = threading.Thread(target=watch, daemon=True)
    watcher.start()
    try:
        yield
    finally:
        done.set()
        watcher.join()
