"""A difference between two systems that a run measured, and an honest sentence on a run."""

import re
from typing import NamedTuple

from kb.checks.judging import conditions_of
from kb.library import Library
from kb.model import cues
from kb.model.citations import Citation, decimals_for, written
from kb.model.records import Run
from kb.paper.appendix import main_value
from kb.paper.latex import writing as latex
from kb.paper.manuscript import Language, Page
from kb.paper.markdown import writing as markdown
from kb.paper.words import say, words

NOT_REAL = ("synthetic", "formula")
_LEVEL = re.compile(r"[\d.]+% ")


class Comparison(NamedTuple):
    run: Run
    row: str
    """How the names of its values start, as in `baselines.sac.`. Empty for the run's own difference."""
    a: str
    b: str
    difference: float
    low: float | None
    high: float | None
    interval: str

    @property
    def is_descriptive(self) -> bool:
        return bool(self.run.check.get("descriptive"))

    @property
    def column(self) -> str:
        return str(self.run.check.get("params", {}).get("column", ""))

    @property
    def sign(self) -> int:
        """That of a − b, as far as it is shown: 0 when the interval holds zero."""
        low, high = (self.difference, self.difference) if self.is_descriptive else (self.low, self.high)
        if low is not None and low > 0:
            return 1
        return -1 if high is not None and high < 0 else 0

    @property
    def better_sign(self) -> int:
        """1 if more is better, -1 if less is, and 0 if kb can't tell. One may well claim a higher cost."""
        params = self.run.check.get("params", {})
        good, bad = (bool(cue.search(self.column)) for cue in (cues.GOOD, cues.BAD))
        if good != bad:
            return 1 if good else -1
        return {"higher": 1, "lower": -1}.get(params.get("claim"), 0) if self.run.outcome == "fails" else 0

    @property
    def shows_sameness(self) -> bool:
        """It met bounds on both sides of the difference, by its interval."""
        met = [each for each in conditions_of(self.run, self.run) if each.interval and not each.uncertain]
        both_sides = any(each.bound.floors for each in met) and any(each.bound.ceilings for each in met)
        return self.run.outcome == "meets" and both_sides


def comparison_of(library: Library, run: Run, cited: str = "") -> Comparison | None:
    """That of the row which holds the value `cited`, or else the run's own."""
    values, params = library.values.of(library.graph.current(run.card)), run.check.get("params", {})
    row = cited[: cited.rfind(".") + 1]
    row = row if f"{row}difference" in values else ""
    names = ("difference", "ci_low", "ci_high")
    difference, low, high = (
        value if isinstance(value := values.get(row + name), int | float) else None for name in names
    )
    if difference is None:
        return None
    interval = str(values.get(f"{row}interval", ""))
    # The interval that decided may be wider than the one among the values.
    deciding = [each for each in conditions_of(run, run) if each.interval and each.label in names]
    if len(deciding) == 1 and not row:
        low, high, interval = deciding[0].low, deciding[0].high, deciding[0].interval
    b = values.get(f"{row}baseline") or row.removeprefix("baselines.")[:-1] or params.get("b", "B")
    return Comparison(run, row, str(params.get("a", "A")), str(b), difference, low, high, interval)


def honest_sentence(library: Library, page: Page, about: Comparison | Run, language: Language) -> str:
    """Ready to paste into the page: it cites its numbers, and draws no warning itself."""
    writer, run = latex if page.is_latex else markdown, about if isinstance(about, Run) else about.run
    check = library.graph.current(run.card)
    if isinstance(about, Run):
        name = main_value(run)
        result = writer.mark(Citation(check, name)) if name else "…"
        return _told_as(run, "measured", language, result=result)

    def cite(name: str, number: float | None = None) -> str:
        name = about.row + name
        if number is None or library.values.of(check).get(name) == number:
            return writer.mark(Citation(check, name)) if name in library.values.of(check) else "…"
        return written(number, "", decimals_for(about.low or 0, about.high or 0))

    interval = ""
    if about.low is not None and about.high is not None:
        level = "".join(_LEVEL.findall(about.interval)[:1]).replace("%", r"\%" if page.is_latex else "%")
        ends = {"low": cite("ci_low", about.low), "high": cite("ci_high", about.high)}
        interval = say("interval", language, level=level, n=cite("n"), **ends)
    key = "descriptive" if about.is_descriptive else {1: "higher", -1: "lower", 0: "unsettled"}[about.sign]
    systems = {"a": writer.escaped(about.a), "b": writer.escaped(about.b)}
    return _told_as(run, key, language, difference=cite("difference"), interval=interval, **systems)


def _told_as(run: Run, key: str, language: Language, **details: str) -> str:
    """A system's name keeps its case at the start of the sentence."""
    opening = say(f"basis.{run.check['basis']}", language) if run.check["basis"] in NOT_REAL else ""
    template = opening + words(f"honest.{key}", language)
    return (template[0].upper() + template[1:]).format(**details)
