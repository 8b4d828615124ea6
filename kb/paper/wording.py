"""Sentences that say more than their checks show, each with an honest one to use."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from kb.checks.judging import conditions_of
from kb.library import Library
from kb.model import cues
from kb.model.cards import Check
from kb.model.citations import decimals_for, written
from kb.model.findings import Finding, Level, Rule
from kb.model.links import CLAIM_KINDS
from kb.model.records import Run
from kb.paper.appendix import results_of
from kb.paper.manuscript import Language, Page, Range, language_of
from kb.paper.words import say

WORDING = Rule(
    "wording-beyond-evidence",
    Level.WARNING,
    "A sentence claims a win, significance, no difference or a real result that its check doesn't show.",
)

_NOT_REAL = ("synthetic", "formula")


class Comparison(NamedTuple):
    run: Run
    a: str
    b: str
    difference: float
    low: float | None
    high: float | None

    @property
    def direction(self) -> str:
        """Empty when the interval holds zero."""
        if self.low is not None and self.low > 0:
            return "higher"
        return "lower" if self.high is not None and self.high < 0 else ""

    @property
    def shows_sameness(self) -> bool:
        """It met bounds on both sides of the difference, by its interval."""
        met = [each for each in conditions_of(self.run, self.run) if each.interval and not each.uncertain]
        both_sides = any(each.bound.floors for each in met) and any(each.bound.ceilings for each in met)
        return self.run.outcome == "meets" and both_sides

    def honest(self, language: Language) -> str:
        ends = (self.low, self.high)
        decimals = (
            decimals_for(self.low, self.high) if self.low is not None and self.high is not None else None
        )
        difference, low, high = (
            "?" if x is None else written(x, "", decimals) for x in (self.difference, *ends)
        )
        interval = say("interval", language, low=low, high=high, n=self.run.values.get("n", "?"))
        key = "descriptive" if self.run.check.get("descriptive") else self.direction or "unsettled"
        return say(f"honest.{key}", language, a=self.a, b=self.b, difference=difference, interval=interval)


def comparison_of(run: Run) -> Comparison | None:
    """With the interval that decided, which may be wider than the one among the values."""
    values, params = run.values, run.check.get("params", {})
    if not isinstance(values.get("difference"), int | float):
        return None
    names = ("difference", "ci_low", "ci_high")
    deciding = next((each for each in conditions_of(run, run) if each.interval and each.name in names), None)
    low, high = (deciding.low, deciding.high) if deciding else (values.get("ci_low"), values.get("ci_high"))
    a, b = params.get("a", "A"), values.get("baseline") or params.get("b", "B")
    return Comparison(run, str(a), str(b), values["difference"], low, high)


def overstatements(library: Library, page: Page) -> Iterator[Finding]:
    cited: dict[Range, dict[str, Run]] = defaultdict(dict)
    for use in page.uses:
        for sentence in page.sentences_at(use.at) if use.kind in ("value", "claim") else ():
            cited[sentence] |= {run.card: run for run in _runs_behind(library, use.cites.check)}
    for index, sentence in enumerate(page.sentences):
        text = sentence.of(page.prose)
        runs = list(cited.get(sentence, {}).values())
        found = _about_a_difference(library, text, runs)
        if runs and all(run.check["basis"] in _NOT_REAL for run in runs):
            nearby = page.prose[page.sentences[max(0, index - 2)].start : sentence.end]
            found += _about_a_simulation(text, nearby, runs[0])
        for at, run, message, honest in found:
            place = page.place(Range(sentence.start + at.start, sentence.start + at.end))
            yield WORDING.at(place, message, f"you could write: {honest}", run.card)


def _runs_behind(library: Library, name: str) -> list[Run]:
    node = library.graph.nodes.get(library.graph.current(name))
    if node is None or node.kind not in ("VER", *CLAIM_KINDS):
        return []
    histories = [library.histories.of(node.id)] if node.kind == "VER" else library.state(node.id).counted
    return [history.result for history in histories if history.result]


Overstated = tuple[Range, Run, str, str]


def _about_a_difference(library: Library, text: str, runs: list[Run]) -> list[Overstated]:
    same = _asserted(cues.SAME, text)
    words = same or _asserted(cues.SIGNIFICANT, text) or _asserted(cues.WINS, text)
    if words is None:
        return []
    at, said, language = Range(*words.span()), " ".join(words[0].split()), language_of(text)
    compared = [each for each in map(comparison_of, runs) if each] or _naming_both(library, text)
    if not compared:
        # "Higher than 90%" is a fair thing to say of one estimate.
        bounded = any(each.interval for run in runs for each in conditions_of(run, run))
        if runs and all(map(_compares_nothing, runs)) and (same or not bounded):
            honest = say("honest.measured", language, result=_result(runs[0]))
            return [(at, runs[0], f'"{said}" needs a comparison, and {runs[0].card} makes none', honest)]
        return []
    faults = [(each, _fault(each, words, text)) for each in compared]
    # Of checks that the sentence only names by their systems, one that bears it out is enough.
    if not any(each.run in runs for each in compared) and not all(fault for _, fault in faults):
        return []
    return [
        (at, each.run, f'"{said}" goes beyond {each.run.card}: {fault}', each.honest(language))
        for each, fault in faults
        if fault
    ][:1]


def _fault(compared: Comparison, words: re.Match[str], text: str) -> str:
    """Empty when the comparison bears the words out."""
    run = compared.run
    if words.re is cues.SAME:
        return "" if compared.shows_sameness else "that needs a check with `claim: same` and a `margin`"
    if run.check.get("descriptive"):
        if words.re is cues.SIGNIFICANT:
            return "it is descriptive, and tests nothing"
    elif not compared.direction:
        return "the interval of the difference holds zero"
    a, b = _position(compared.a, text), _position(compared.b, text)
    about_the_baseline = b is not None and (b < words.start() if a is None else b < a)
    reverse = run.check.get("params", {}).get("claim") == {"higher": "lower", "lower": "higher"}.get(
        compared.direction
    )
    if run.outcome == "fails" and reverse and words.re is not cues.SAME and not about_the_baseline:
        return "it found the opposite" if _asserted(cues.WINS, text) else ""
    return ""


def _asserted(cue: re.Pattern[str], text: str) -> re.Match[str] | None:
    """ "Does not outperform" and "whether it outperforms" claim nothing."""
    return next(
        (m for m in cue.finditer(text) if not cues.NOT_ASSERTED.search(text[: m.start()][-60:])), None
    )


def _naming_both(library: Library, text: str) -> list[Comparison]:
    results = (
        library.histories.of(node.id).result
        for node, check in library.graph.each(Check)
        if "a" in check.params
    )
    compared = filter(None, map(comparison_of, filter(None, results)))
    return [each for each in compared if None not in (_position(each.a, text), _position(each.b, text))]


def _position(system: str, text: str) -> int | None:
    """`tdmpc2` in the data is `TD-MPC2` in the text."""
    letters = [re.escape(each) for each in system if each.isalnum()]
    pattern = rf"(?<![A-Za-z0-9-]){'[-_ ]?'.join(letters)}(?![A-Za-z0-9]|-[A-Za-z0-9])"
    found = re.search(pattern, text, re.IGNORECASE) if letters[1:] else None
    return found.start() if found else None


def _compares_nothing(run: Run) -> bool:
    """Other methods and users' own code may hold a test that kb doesn't know."""
    return run.check["method"] in ("value", "estimate") and "per" not in run.check.get("params", {})


def _result(run: Run) -> str:
    return "; ".join(results_of(run)) or "…"


def _about_a_simulation(text: str, nearby: str, run: Run) -> list[Overstated]:
    """It is enough that one of the two sentences before says so, unless this one calls the result real."""
    real = _asserted(cues.REAL, text)
    if cues.SIMULATED.search(text if real else nearby):
        return []
    at = Range(*real.span()) if real else Range(len(text) - len(text.lstrip()), len(text))
    message = f"{run.card} is {run.check['basis']}, but the sentence reads as a real result"
    return [(at, run, message, say("honest.simulated", language_of(text), result=_result(run)))]
