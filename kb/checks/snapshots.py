"""A snapshot holds the rows that a run used. Where the raw files are absent, it stands in for them."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

from kb.checks.plans import Case, Plan
from kb.model.fingerprint import content_of
from kb.model.records import Run
from kb.store import atomic, patterns
from kb.store.tree import Tree, WorkTree, content_digest

if TYPE_CHECKING:
    from kb.checks.inputs import Inputs

_CHOOSING_ROWS = ("data", "rows", "sql", "where", "last", "control", "snapshot")


def with_snapshot(plan: Plan, runs: Iterable[Run], tree: Tree) -> Plan:
    """The plan on the snapshot of one of `runs`, if some entry of `data` is wholly absent and one fits."""
    cases = [case for case in (plan.main, plan.control) if case]
    absent = [entry for case in cases for entry in _absent_entries(case, tree)]
    if not absent or not (digest := tree.digest(plan.check.snapshot)):
        return plan
    now = content_of(plan.check)
    present = {path: tree.digest(path) for case in cases for path in case.paths if not _within(path, absent)}
    entries = [entry for case in cases for entry in case.selection.entries]
    for run in runs:
        raw = {path: run.binds.files.get(path) for path in run.data if _within(path, entries)}
        same_rows = all(run.check.get(name) == now.get(name) for name in _CHOOSING_ROWS)
        same_files = present == {path: each for path, each in raw.items() if not _within(path, absent)}
        if run.snapshot == digest and same_rows and same_files:
            return standing_on(plan, run)
    return plan


def standing_on(plan: Plan, run: Run) -> Plan:
    """The plan with the raw files of `run`, whose snapshot is read in their place."""
    cases = [case for case in (plan.main, plan.control) if case]
    raw = {path for path in run.data if any(_within(path, case.selection.entries) for case in cases)}
    chosen = {path for case in cases for path in case.paths}
    control_only = {path for path in raw if not _within(path, plan.main.selection.entries)}
    return replace(
        plan,
        data=sorted({*plan.data} - chosen | raw),
        control_data=sorted({*plan.control_data} - chosen | control_only),
        snapshot_of=run,
        borrowed={path: run.binds.files.get(path, "") for path in raw},
    )


def _absent_entries(case: Case, tree: Tree) -> list[str]:
    """An entry with only some of its files gone is not absent: the run is then stale."""
    there = {file.entry for file in case.selection.files if tree.digest(file.path)}
    return [entry for index, entry in enumerate(case.selection.entries) if index not in there]


def _within(path: str, entries: Iterable[str]) -> bool:
    return any(patterns.names(entry, path) for entry in entries)


def take(tree: WorkTree, path: str, inputs: Mapping[str, "Inputs"], *, write: bool) -> str:
    """The digest of the snapshot of these inputs, by part. Raises ValueError when none can be taken."""
    from kb.tables import snapshots

    if not inputs["check"].has_read_table:
        raise ValueError("a snapshot holds the rows of a table, and this check read none. Remove `snapshot`")
    text = snapshots.text_of({part: each.table for part, each in inputs.items() if each.has_read_table})
    digest = content_digest([text.encode()])
    if write and tree.fresh_digest(path) != digest:
        is_ours = (
            not tree.exists(path)
            or tree.stand_in(path)
            or snapshots.PART_COLUMN.encode() in tree.read(path, 20)
        )
        if not is_ours:
            raise ValueError(
                f"{path} exists and is no snapshot, so it is left as it is. Name another `snapshot`"
            )
        atomic.write_text(tree.root / path, text)
    return digest
