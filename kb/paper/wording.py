"""Sentences that say more than their checks show, each with an honest one to use."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import chain, islice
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
from kb.paper.manuscript import Manuscript, Page, Range, Region, language_of

WORDING = Rule(
    "wording-beyond-evidence",
    Level.WARNING,
    "A sentence claims a win, significance, no difference or a real result that its check doesn't show.",
)

_REACH = 60
_MACRO = re.compile(r"\\[A-Za-z@]+")
_CLAUSE_END = re.compile(r"[,;，；]|\b(?:but|while|whereas|and)\b")


class _Overstated(NamedTuple):
    at: tuple[int, int]
    """Within the sentence."""
    about: Comparison | Run
    message: str


def overstatements(library: Library, manuscript: Manuscript) -> Iterator[Finding]:
    macros = defaultdict[str, set[Citation]](set)
    for page, use in manuscript.uses:
        for name, body in page.macros if use.kind == "value" else ():
            if body.start <= use.at.start < body.end:
                macros[name].add(use.cites)
    results = (
        library.histories.of(node.id).result
        for node, check in library.graph.each(Check)
        if "a" in check.params
    )
    every = [each for run in results if run and (each := comparison_of(library, run))]
    for page in manuscript.pages:
        yield from _in_page(library, page, _cited_by_sentence(page, macros), every)


def _cited_by_sentence(page: Page, macros: Mapping[str, set[Citation]]) -> dict[Range, set[Citation]]:
    """A value in a macro is cited where the macro is used."""
    marks = [(use.at, {use.cites}) for use in page.uses if use.kind in ("value", "claim")]
    marks += [
        (Range(*each.span()), macros[each[0]]) for each in _MACRO.finditer(page.source) if each[0] in macros
    ]
    # A macro's name stands right before its body.
    definitions = Region(Range(body.start - len(name) - 2, body.end) for name, body in page.macros)
    cited = defaultdict[Range, set[Citation]](set)
    for at, citations in marks:
        for sentence in () if definitions.meets(at) else page.sentences_at(at):
            cited[sentence] |= citations
    return cited


def _in_page(
    library: Library, page: Page, cited: dict[Range, set[Citation]], every: list[Comparison]
) -> Iterator[Finding]:
    compared: list[Comparison] = []
    for index, sentence in enumerate(page.sentences):
        text = sentence.of(page.prose)
        sources = [
            (run, each.name)
            for each in sorted(cited.get(sentence, ()))
            for run in _runs_behind(library, each.check)
        ]
        runs = [run for run, _ in sources]
        # "This gap is significant" is about what the sentence before it cites.
        if sources or not cues.REFERS_BACK.match(text):
            compared = [each for run, name in sources if (each := comparison_of(library, run, name))]
        faults = chain(_about_a_difference(text, runs, compared, every), _about_each_unit(text, compared))
        found = list(islice(faults, 1))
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
    kinds = [cues.NOT_WORSE, cues.SAME, cues.SIGNIFICANT, cues.WINS]
    # Of several comparisons, a common word may be about any.
    is_one_shown = len(cited) > 1 and any(each.sign for each in cited)
    if not (cues.HEDGED.search(text) or is_one_shown or (cited and not runs)):
        kinds.append(cues.GAINS)
    for words in filter(None, (_asserted(cue, text) for cue in kinds)):
        said = " ".join(words[0].split())
        named = [each for each in every if _positions(each.a, text) and _positions(each.b, text)]
        # A sentence may cite several comparisons, with a clause for each.
        groups = [[each] for each in [each for each in cited if _is_about(each, words)] or cited]
        groups += _by_named_column(named, cited, text[words.start() :])
        if not groups and named and words.re is not cues.GAINS:
            groups = [named]
        # Of checks that the sentence only names, one that bears it out is enough.
        for group in groups:
            if all(faults := [_fault(each, words) for each in group]):
                message = f'"{said}" goes beyond {group[0].run.card}: {faults[0]}'
                yield _Overstated(words.span(), group[0], message)
        if runs and not groups and words.re is not cues.GAINS and all(map(_compares_nothing, runs)):
            # "Better than chance" is a fair thing to say of one estimate that met its bound.
            bounded = any(each.interval for run in runs for each in conditions_of(run, run))
            if words.re is cues.SAME or not bounded:
                message = f'"{said}" needs a comparison, and {runs[0].card} makes none'
                yield _Overstated(words.span(), runs[0], message)


def _by_named_column(named: list[Comparison], cited: list[Comparison], text: str) -> list[list[Comparison]]:
    """A win in success doesn't bear out "outperforms it in reward"."""
    groups = defaultdict(list)
    for each in named:
        if _positions(each.column, text) and all(other.column != each.column for other in cited):
            groups[each.column].append(each)
    return list(groups.values())


def _about_each_unit(text: str, cited: list[Comparison]) -> Iterator[_Overstated]:
    """A win on average over tasks is no win "on every task"."""
    words = _asserted(cues.EVERYWHERE, text)
    if not words or not _asserted(cues.WINS, text) or cues.ON_AVERAGE.search(text):
        return
    for each in cited:
        params = each.run.check.get("params", {})
        unit = params.get("unit")
        is_of_units = (
            language_of(words[0]) == "zh"
            or _positions(f"{unit}s", words[0])
            or _positions(str(unit), words[0])
        )
        if each.run.check["method"] == "compare" and unit and "per" not in params and is_of_units:
            said = " ".join(words[0].split())
            message = f'"{said}" goes beyond {each.run.card}: it shows a difference on average only'
            yield _Overstated(words.span(), each, message)


def _is_about(compared: Comparison, words: re.Match[str]) -> bool:
    """Whether the clause that holds the words goes on to name the baseline."""
    clause = _CLAUSE_END.split(words.string[words.end() :], maxsplit=1)[0]
    return bool(_positions(compared.b, clause))


def _fault(compared: Comparison, words: re.Match[str]) -> str:
    """Empty when the comparison bears the words out."""
    if words.re is cues.SAME:
        return "" if compared.shows_sameness else "that needs a check with `claim: same` and a `margin`"
    if words.re is cues.NOT_WORSE:
        is_ahead = compared.sign and _sign_said(compared, words) != -compared.sign
        has_margin = compared.run.outcome == "meets" and not compared.sign
        is_shown = is_ahead or has_margin or compared.shows_sameness
        return (
            "" if is_shown else "that needs a check with `claim: not-lower` or `not-higher`, and a `margin`"
        )
    if compared.is_descriptive and words.re is cues.SIGNIFICANT:
        return "it is descriptive, and tests nothing"
    if not compared.sign:
        has_interval = compared.low is not None or compared.high is not None
        return "the interval of the difference holds zero" if has_interval else "it shows no difference"
    has_direction = words.re is cues.WINS or words.lastgroup == "better"
    is_opposite = has_direction and _sign_said(compared, words) == -compared.sign
    return "it found the opposite" if is_opposite else ""


def _sign_said(compared: Comparison, words: re.Match[str]) -> int:
    """The sign that the words give to a − b, or 0 if kb can't tell."""
    text = words.string
    if words.lastgroup in ("higher", "lower"):
        # "Lower error" says nothing of the direction of a reward.
        if cues.METRIC.search(text) and not _positions(compared.column, text):
            return 0
        sign = 1 if words["higher"] else -1
    else:
        sign = -compared.better_sign if words.lastgroup == "worse" else compared.better_sign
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
