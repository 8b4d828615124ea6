"""Sentences that say more than their checks show, each with an honest one to use."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from kb.checks.judging import conditions_of
from kb.library import Library
from kb.model import cues
from kb.model.cards import Check
from kb.model.citations import Citation
from kb.model.findings import Finding, Level, Rule
from kb.model.links import CLAIM_KINDS
from kb.model.records import Run
from kb.paper.comparisons import NOT_REAL, Comparison, comparison_of, honest_sentence
from kb.paper.manuscript import Page, Range, language_of

WORDING = Rule(
    "wording-beyond-evidence",
    Level.WARNING,
    "A sentence claims a win, significance, no difference or a real result that its check doesn't show.",
)

_REACH = 60
_CLAUSE_END = re.compile(r"[,;，；]|\b(?:but|while|whereas|and)\b")


class _Overstated(NamedTuple):
    at: tuple[int, int]
    """Within the sentence."""
    about: Comparison | Run
    message: str


def overstatements(library: Library, page: Page) -> Iterator[Finding]:
    cited: dict[Range, set[Citation]] = defaultdict(set)
    for use in page.uses:
        for sentence in page.sentences_at(use.at) if use.kind in ("value", "claim") else ():
            cited[sentence].add(use.cites)
    results = (
        library.histories.of(node.id).result
        for node, check in library.graph.each(Check)
        if "a" in check.params
    )
    every = [each for run in results if run and (each := comparison_of(library, run))]
    for index, sentence in enumerate(page.sentences):
        text = sentence.of(page.prose)
        sources = [
            (run, each.name) for each in sorted(cited[sentence]) for run in _runs_behind(library, each.check)
        ]
        runs = [run for run, _ in sources]
        compared = [each for run, name in sources if (each := comparison_of(library, run, name))]
        found = list(islice(_about_a_difference(text, runs, compared, every), 1))
        if runs and all(run.check["basis"] in NOT_REAL for run in runs):
            nearby = page.prose[page.sentences[max(0, index - 2)].start : sentence.end]
            found += _about_a_simulation(text, nearby, compared[0] if compared else runs[0])
        for (start, end), about, message in found:
            place = page.place(Range(sentence.start + start, sentence.start + end))
            suggestion = honest_sentence(library, page, about, language_of(text))
            yield WORDING.at(place, message, f"you could write: {suggestion}", _run_of(about).card)


def _run_of(about: Comparison | Run) -> Run:
    return about if isinstance(about, Run) else about.run


def _runs_behind(library: Library, name: str) -> list[Run]:
    node = library.graph.nodes.get(library.graph.current(name))
    if node is None or node.kind not in ("VER", *CLAIM_KINDS):
        return []
    histories = [library.histories.of(node.id)] if node.kind == "VER" else library.state(node.id).counted
    return [history.result for history in histories if history.result]


def _about_a_difference(
    text: str, runs: list[Run], cited: list[Comparison], every: list[Comparison]
) -> Iterator[_Overstated]:
    for words in filter(None, (_asserted(cue, text) for cue in (cues.SAME, cues.SIGNIFICANT, cues.WINS))):
        said = " ".join(words[0].split())
        named = [each for each in every if _positions(each.a, text) and _positions(each.b, text)]
        # A sentence may cite several comparisons, with a clause for each.
        compared = [each for each in cited if _is_about(each, words)] or cited or named
        faults = [(each, _fault(each, words)) for each in compared]
        # Of checks that the sentence only names by their systems, one that bears it out is enough.
        if cited or all(fault for _, fault in faults):
            for each, fault in faults:
                if fault:
                    yield _Overstated(words.span(), each, f'"{said}" goes beyond {each.run.card}: {fault}')
        if runs and not compared and all(map(_compares_nothing, runs)):
            # "Better than chance" is a fair thing to say of one estimate that met its bound.
            bounded = any(each.interval for run in runs for each in conditions_of(run, run))
            if words.re is cues.SAME or not bounded:
                message = f'"{said}" needs a comparison, and {runs[0].card} makes none'
                yield _Overstated(words.span(), runs[0], message)


def _is_about(compared: Comparison, words: re.Match[str]) -> bool:
    """Whether the clause that holds the words goes on to name the baseline."""
    clause = _CLAUSE_END.split(words.string[words.end() :], maxsplit=1)[0]
    return bool(_positions(compared.b, clause))


def _fault(compared: Comparison, words: re.Match[str]) -> str:
    """Empty when the comparison bears the words out."""
    if words.re is cues.SAME:
        return "" if compared.shows_sameness else "that needs a check with `claim: same` and a `margin`"
    if compared.is_descriptive and words.re is cues.SIGNIFICANT:
        return "it is descriptive, and tests nothing"
    if not compared.sign:
        has_interval = compared.low is not None or compared.high is not None
        return "the interval of the difference holds zero" if has_interval else "it shows no difference"
    is_opposite = words.re is cues.WINS and _sign_said(compared, words) == -compared.sign
    return "it found the opposite" if is_opposite else ""


def _sign_said(compared: Comparison, words: re.Match[str]) -> int:
    """The sign that the words give to a − b, or 0 if kb can't tell."""
    text = words.string
    if words["higher"] or words["lower"]:
        # "Lower error" says nothing of the direction of a reward.
        column = str(compared.run.check.get("params", {}).get("column", ""))
        if cues.METRIC.search(text) and not _positions(column, text):
            return 0
        sign = 1 if words["higher"] else -1
    else:
        sign = -compared.better_sign if words["worse"] else compared.better_sign
    # The subject is the system that was named last before the words, or else the one not named after them.
    a, b = (_positions(system, text) for system in (compared.a, compared.b))
    before_a, before_b = (max((at for at in each if at < words.start()), default=-1) for each in (a, b))
    after_a, after_b = (any(at > words.start() for at in each) for each in (a, b))
    if after_a != after_b:
        return -sign if after_a else sign
    if before_a >= 0 and before_b >= 0 and not after_a:
        return 0
    return -sign if before_b > before_a else sign


def _asserted(cue: re.Pattern[str], text: str) -> re.Match[str] | None:
    """Words such as "does not outperform" and "whether it outperforms" claim nothing."""
    for match in cue.finditer(text):
        if not cues.NOT_ASSERTED.search(text, max(0, match.start() - _REACH), match.start()):
            return match
    return None


def _positions(system: str, text: str) -> list[int]:
    """`tdmpc2` in the data is `TD-MPC2` in the text."""
    letters = [re.escape(each) for each in system if each.isalnum()]
    pattern = rf"(?<![A-Za-z0-9-]){'[-_ ]{0,2}'.join(letters)}(?![A-Za-z0-9]|-[A-Za-z0-9])"
    return [match.start() for match in re.finditer(pattern, text, re.IGNORECASE)] if letters[1:] else []


def _compares_nothing(run: Run) -> bool:
    """Other methods and users' own code may hold a test that kb doesn't know."""
    return run.check["method"] in ("value", "estimate") and "per" not in run.check.get("params", {})


def _about_a_simulation(text: str, nearby: str, about: Comparison | Run) -> Iterator[_Overstated]:
    """It is enough that one of the two sentences before says so, unless this one calls the result real."""
    real, run = _asserted(cues.REAL, text), _run_of(about)
    if not cues.SIMULATED.search(text if real else nearby):
        at = real.span() if real else (len(text) - len(text.lstrip()), len(text))
        yield _Overstated(
            at, about, f"{run.card} is {run.check['basis']}, but the sentence reads as a real result"
        )
