"""A check card resolved against its method, without running anything."""

import posixpath
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache, partial
from typing import Any

from pydantic import ValidationError

from kb.checks.catalogue import find_method
from kb.checks.method import SCRIPTS, Declaring, Method
from kb.graph import Graph
from kb.model.cards import Check
from kb.model.records import Run
from kb.model.selection import Data, DataFile, Selection, Where, entries_of
from kb.store import patterns
from kb.store.tree import Tree

_CODE = (*SCRIPTS, ".pyc", ".so", ".ipynb", ".sql", ".awk", ".lua", ".yaml", ".yml", ".toml", ".ini", ".cfg")
"""Code and settings decide a result, wherever a check declares them."""

Matches = Callable[[str], list[tuple[str, dict[str, str]]]]


@dataclass(frozen=True)
class Case:
    """The input of one execution: the check's own, or its control's."""

    selection: Selection
    params: Any

    @property
    def paths(self) -> list[str]:
        return list(dict.fromkeys(file.path for file in self.selection.files))

    @property
    def data(self) -> str:
        """The path of its one file, or else the entries of `data`."""
        return self.paths[0] if len(self.paths) == 1 else ", ".join(self.selection.entries)


@dataclass(frozen=True)
class Plan:
    check: Check
    method: Method[Any]
    main: Case
    control: Case | None
    data: list[str]
    code: list[str]
    """With `data`, every file that it declares. A folder stands for the files in it."""
    folders: list[str]
    """The declared folders."""
    code_in_inputs: list[str]
    """Those of `code` that the check declares as data."""
    control_data: list[str]
    """Those of `data` that only the control reads."""
    snapshot_of: Run | None = None
    """Where raw files are absent: the run whose snapshot stands in for them."""
    borrowed: Mapping[str, str] = field(default_factory=dict)
    """The digests that those files had in that run."""

    @property
    def places(self) -> list[str]:
        """Its folders and patterns: where a new file would be one of its own."""
        cases = (case for case in (self.main, self.control) if case)
        return [*self.folders, *(entry for case in cases for entry in case.selection.entries)]

    def tested(self, earlier: Run | None = None) -> list[str]:
        """The data files that the check itself reads, with those that an earlier run read."""
        paths = {*self.data, *(earlier.data if earlier else ())}
        return sorted(paths - {*self.code, *self.control_data})


class Plans:
    def __init__(self, graph: Graph, tree: Tree, completed: Callable[[Plan], Plan]) -> None:
        """`completed` is applied to the plan of each check that has a snapshot."""
        self._completed = completed
        self._graph = graph
        self._files_at = cache(partial(_files_at, tree))
        self._matches = cache(partial(patterns.matches, tree))
        self._plans: dict[str, Plan | None] = {}

    def of(self, card_id: str) -> Plan | None:
        """None unless the card is a check that can run. Lint says why one can't."""
        if card_id not in self._plans:
            file = self._graph.cards[card_id]
            check = file.card if isinstance(file.card, Check) and file.whole and not file.card.stub else None
            plan = _plan(check, self._files_at, self._matches) if check else None
            self._plans[card_id] = self._completed(plan) if plan and plan.check.snapshot else plan
        return self._plans[card_id]

    def code_of(self, card_id: str, edition: int) -> list[str]:
        """What a review or a freeze covers. Those of edition 1 leave out code under `inputs`."""
        plan = self.of(card_id)
        return [path for path in plan.code if edition > 1 or path not in plan.code_in_inputs] if plan else []


def plan_of(check: Check, tree: Tree) -> Plan | None:
    return _plan(check, partial(_files_at, tree), partial(patterns.matches, tree))


def _plan(check: Check, files_at: Callable[[str], set[str]], matches: Matches) -> Plan | None:
    method = find_method(check.method)
    if method is None:
        return None
    try:
        main = Case(
            selection_of(check, check.data, check.where, matches), method.params.model_validate(check.params)
        )
        control = None
        if bad := check.control:
            params = method.params.model_validate(check.params | bad.params)
            control = Case(
                selection_of(check, bad.data or check.data, check.where | bad.where, matches), params
            )
    except ValidationError:
        return None
    cases = [main, control] if control else [main]
    data = [{*case.paths, *method.data_files(case.params)} - {""} for case in cases]
    code = {path for case in cases for path in method.code_files(case.params)} - {""}
    inputs = {path for case in cases if isinstance(case.params, Declaring) for path in case.params.inputs}

    def files(paths: set[str]) -> set[str]:
        return {file for path in paths for file in files_at(path)}

    all_data, declared_code = files(data[0] | data[-1]), files(code)
    scripts = {file for file in files(inputs - {*main.paths}) if file.lower().endswith(_CODE)}
    return Plan(
        check,
        method,
        main,
        control,
        data=sorted(all_data - scripts),
        code=sorted(declared_code | scripts),
        folders=sorted(posixpath.normpath(path) for path in code.union(*data) if files_at(path) != {path}),
        code_in_inputs=sorted(scripts - declared_code),
        control_data=sorted(all_data - files(data[0])),
    )


def selection_of(check: Check, data: Data, where: Where, matches: Matches) -> Selection:
    """A snapshot is never among the files that it is made from."""
    entries, files = entries_of(data), []
    snapshot = posixpath.normpath(check.snapshot)
    for index, entry in enumerate(entries):
        found = [(path, labels) for path, labels in matches(entry) if path != snapshot]
        files += [DataFile(path, labels, index) for path, labels in found or [(entry, {})]]
    return Selection(
        entries=tuple(entries),
        files=tuple(files),
        rows=check.rows,
        sql=check.sql,
        where=where,
        last=check.last,
        summaries=method.summaries if (method := find_method(check.method)) else {},
    )


def _files_at(tree: Tree, path: str) -> set[str]:
    folder = posixpath.normpath(path)
    # After a link, `..` doesn't lead back to where the path was.
    if ".." in path and tree.canonical(folder) != tree.canonical(path):
        folder = tree.canonical(path)
    inside = tree.walk(folder) if tree.in_repository(path) else ()
    return {file for file in inside if "/__pycache__/" not in file} or {path}
