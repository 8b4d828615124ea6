"""The value that a citation stands for today."""

import re
from collections.abc import Mapping
from typing import TYPE_CHECKING, Literal, NamedTuple

from kb.model.citations import FORMAT, FORMAT_HINT, Citation, Scalar, citable, decimals_for, written
from kb.model.findings import suggest
from kb.model.records import Run

if TYPE_CHECKING:
    from kb.library.library import Library

_NAME = re.compile(r"(?P<stem>.*?)(?:ci_low|ci_high|difference|estimate|mean|(?<![^.])[ab])")
_MOST_NAMES = 12


class Cited(NamedTuple):
    state: Literal["current", "stale", "unknown"]
    text: str = ""
    """Empty when it is unknown."""
    why: str = ""
    hint: str = ""
    awaits_run: bool = False
    """Nothing is wrong with the citation, as far as can be told before the check runs."""


class Source(NamedTuple):
    """The run from which a check's values are taken, with the state that they share."""

    run: Run | None
    standing: Cited


class Values:
    def __init__(self, library: "Library") -> None:
        self._library = library
        self._scalars: dict[str, dict[str, Scalar]] = {}

    def source(self, name: str) -> Source:
        """A stale check gives its latest result. An old ID finds a check too."""
        graph, histories = self._library.graph, self._library.histories
        check = graph.current(name)
        if check not in graph.nodes:
            checks = [card for card in graph.cards if card.startswith("VER-")]
            hint = suggest(name, checks, "`kb list --kind VER` shows the checks")
            return Source(None, Cited("unknown", "", f"no check {name}", hint))
        if graph.nodes[check].kind != "VER":
            return Source(None, Cited("unknown", "", f"{name} is not a check", "only a VER card has values"))
        history, rerun = histories.of(check), f"`kb run {check}`"
        if history.result:
            return Source(history.result, Cited("current"))
        results = (entry.record for entry in reversed(history.runs) if entry.record.outcome != "error")
        if run := next(results, None):
            why = f"{check} is stale: {'; '.join(histories.staleness(run)[:3])}"
            return Source(run, Cited("stale", "", why, f"run {rerun}", True))
        return Source(None, Cited("unknown", "", f"{check} has no result yet", f"run {rerun}", True))

    def of(self, check: str) -> Mapping[str, Scalar]:
        """Those of `source`, by name."""
        if check not in self._scalars:
            run = self.source(check).run
            self._scalars[check] = dict(citable(run)) if run else {}
        return self._scalars[check]

    def cite(self, citation: Citation) -> Cited:
        check, name, form = citation
        if not FORMAT.fullmatch(form):
            return Cited("unknown", "", f"{form} is no format", FORMAT_HINT)
        standing, values = self.source(check).standing, self.of(check)
        if name not in values:
            return self._absent(citation, standing)
        try:
            return standing._replace(text=written(values[name], form, _decimals(values, name)))
        except ValueError as error:
            return Cited("unknown", "", str(error), "leave the format out")

    def _absent(self, citation: Citation, standing: Cited) -> Cited:
        check, name, _ = citation
        names = list(self.of(check))
        if standing.state != "current":
            plan = self._library.plans.of(self._library.graph.current(check)) if standing.awaits_run else None
            if plan is None or plan.method.returns(name) or plan.method.returns(name.partition(".")[0]):
                return standing._replace(state="unknown")
            names = [each for each in plan.method.values if "*" not in each]
        listed = ", ".join(names[:_MOST_NAMES]) + (", …" if names[_MOST_NAMES:] else "")
        hint = suggest(name, names, f"it has {listed}" if names else "it has no values at all")
        return Cited("unknown", "", f"{check} has no value `{name}`", hint)


def _decimals(values: Mapping[str, Scalar], name: str) -> int | None:
    """An estimate and the ends of its interval are rounded alike."""
    usual = _NAME.fullmatch(name)
    for stem in (f"{name}_", *([usual["stem"]] if usual else ())):
        low, high = values.get(f"{stem}ci_low"), values.get(f"{stem}ci_high")
        if isinstance(low, int | float) and isinstance(high, int | float):
            return decimals_for(low, high)
    return None
