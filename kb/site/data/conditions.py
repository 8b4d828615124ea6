"""A result in words: a sentence, a figure and a table, all made from the same conditions."""

import re
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from markupsafe import Markup, escape

from kb.checks.deciding import WORST_FIRST, as_judged, deciding, finds_nothing
from kb.checks.judging import OWN_VERDICT, compare, estimate_among
from kb.model.cards import Bound
from kb.model.records import Condition, Result, Run
from kb.site.charts.gauge import gauge, good_range
from kb.site.data.language import Language
from kb.site.data.quantities import KBS_OWN, Quantities
from kb.site.data.values import shown
from kb.site.numerals import EXACT, in_full, number, rounded, together

_LEVEL = re.compile(r"[\d.]+%")
_SIGNS = {"min": "at-least", "above": "above", "max": "at-most", "below": "below"}


class Measure(NamedTuple):
    """A row of the table of conditions."""

    name: str
    meaning: Markup
    """Empty when kb knows only the name."""
    group: str
    value: str
    interval: str
    interval_name: str
    threshold: str
    verdict: str
    """Empty when nothing has run."""
    uncertain: bool = False
    precondition: bool = False


class Gauge(NamedTuple):
    title: Markup
    tone: str
    drawing: Markup


def planned(expect: Mapping[str, Bound]) -> list[Measure]:
    return [Measure(name, Markup(), "", "—", "", "", str(bound), "") for name, bound in expect.items()]


class Telling:
    """Tells one result: that of a run, or that of its control."""

    def __init__(self, language: Language, run: Run, result: Result) -> None:
        self._words, self._phrases = language.words, language.phrases
        self._result, self.quantities = result, Quantities(language, run, result)
        self.conditions = as_judged(run, result)
        self._ranked, self._obstacle = deciding(self.conditions, run.check.get("expect", {}))

    @property
    def has_numbers(self) -> bool:
        """False when all that was recorded is a verdict."""
        telling = [self._obstacle] if self._obstacle else self._ranked[:1]
        return any(each.name != OWN_VERDICT or not self.quantities.is_kbs_own(each) for each in telling)

    def table(self) -> list[Measure]:
        """The worst rows come first. A long table is folded, so the row that the sentence tells leads."""
        told = self._obstacle or next(iter(self._ranked), None)

        def rank(each: Condition) -> tuple[int, bool, bool]:
            return WORST_FIRST.index(each.outcome), each is not told, not each.uncertain

        return [self._row(each) for each in sorted(self.conditions, key=rank)]

    @cached_property
    def brief(self) -> Markup:
        """The one clause that a reason needs."""
        telling = self._obstacle or next(iter(self._ranked), None)
        return self._clause(telling) if telling else Markup()

    @cached_property
    def sentence(self) -> Markup:
        words, sentences = self._words, []
        if self._ranked:
            lead = self._with_interval(self._ranked[0])
            sentences += [self._clause(lead), self._on_the_interval(self._ranked[0], lead)]
            if others := sum(each.outcome == "fails" for each in self._ranked[1:]):
                sentences.append(
                    escape(words["more-fail" if others > 1 else "one-more-fails"].format(count=others))
                )
        if self._obstacle:
            sentences.append(Markup(words["unsettled-by"]).format(self._clause(self._obstacle)))
        # In Chinese, a clause may start with the name of a column, which keeps its case.
        whole = (re.sub("^the ", "The ", each) + words["full-stop"] for each in sentences if each)
        return Markup(words["between-sentences"].join(whole))

    @cached_property
    def gauges(self) -> Sequence[Gauge]:
        """Of what decided: an unmet precondition, the first condition, and another that came out alike."""
        chosen = [self._obstacle] if self._obstacle and self._obstacle.name not in KBS_OWN else []
        told: set[tuple[str, str]] = set()
        for each in self._ranked:
            subject = self.quantities.name(each), each.group
            is_telling = each.bound.equals is None and not finds_nothing(each)
            if not told or (is_telling and subject not in told and each.outcome == self._ranked[0].outcome):
                chosen.append(each)
                told.add(subject)
        return [drawn for drawn in map(self._gauge, chosen[:2]) if drawn.drawing]

    def _gauge(self, condition: Condition) -> Gauge:
        full = self._with_interval(condition)
        value, low, high = self._numbers(full)
        label = f"{value} [{low}, {high}]" if low else value
        drawing = gauge(full, decides=full is condition, bound=self._bound(full.bound), value=label)
        tone = "inconclusive" if condition.uncertain else condition.outcome
        # A number on the good side must not look like a pass that something else withholds.
        return Gauge(
            self.quantities.subject(full), self._result.outcome if tone == "meets" else tone, drawing
        )

    def _with_interval(self, condition: Condition) -> Condition:
        """Where the value alone decided, a reader still wants the interval that the run found for it."""
        if condition.interval or not isinstance(condition.value, float):
            return condition
        subject = condition.name, condition.group, condition.value
        for other in self.conditions:
            if other.interval and (self.quantities.name(other), other.group, other.value) == subject:
                return condition.model_copy(update=other.model_dump(include={"low", "high", "interval"}))
        found = None if condition.group else estimate_among(self._result.values, condition.name)
        if found is None or found.value != condition.value or found.low is None or found.high is None:
            return condition
        return condition.model_copy(update={"low": found.low, "high": found.high, "interval": "interval"})

    def _clause(self, condition: Condition) -> Markup:
        words = self._words
        if self.quantities.is_kbs_own(condition):
            return Markup(words[f"told.{condition.name}"]).format(words.get(f"state.{condition.value}", ""))
        value, low, high = self._numbers(condition)
        interval = ""
        if low:
            level = _LEVEL.search(condition.interval)
            kind = "one-sided" if "one-sided" in condition.interval else "two-sided" if level else "unnamed"
            interval = words[f"interval.{kind}"].format(level=level[0] if level else "", low=low, high=high)
        key = "told.no-value" if condition.value is None else "told.and"
        if condition.outcome == "fails" or (condition.precondition and condition.value is not None):
            key = "told.but"
        parts = {"value": value, "interval": interval, "bound": self._bound(condition.bound)}
        return Markup(words[key]).format(subject=self.quantities.subject(condition), **parts)

    def _on_the_interval(self, condition: Condition, with_interval: Condition) -> Markup:
        if not condition.interval:
            return escape(self._words["side.by-value"] if with_interval.interval else "")
        floor, ceiling = good_range(condition.bound)
        low, high = condition.low, condition.high
        if condition.outcome == "meets" and not condition.uncertain:
            side = "good"
        elif (high is not None and floor is not None and high <= floor) or (
            low is not None and ceiling is not None and low >= ceiling
        ):
            side = "tie" if low == high and condition.outcome != "fails" else "wrong"
        elif condition.outcome == "fails":
            side = "by-value"
        else:
            side = (
                "open"
                if (low is None and floor is not None) or (high is None and ceiling is not None)
                else "crosses"
            )
        return escape(self._words[f"side.{side}"])

    def _row(self, condition: Condition) -> Measure:
        value, low, high = self._numbers(condition)
        return Measure(
            name=condition.name,
            meaning=self.quantities.meaning(condition),
            group=self.quantities.group(condition),
            value=value,
            interval=f"[{low}, {high}]" if low else "",
            interval_name=self._phrases.text(condition.interval) if low else "",
            threshold=self._signed(condition.bound),
            verdict=condition.outcome,
            uncertain=condition.uncertain,
            precondition=condition.precondition,
        )

    def _numbers(self, condition: Condition) -> tuple[str, str, str]:
        """The value and the ends of its interval, which are empty when it has none."""
        if isinstance(stated := self._result.values.get(condition.name), bool):
            return shown(stated), "", ""
        if not isinstance(condition.value, float):
            return shown(condition.value), "", ""
        limits = [limit for limit in good_range(condition.bound) if limit is not None]
        value, low, high = together([condition.value, condition.low, condition.high], limits)
        if _is_decided_by_its_last_digits(condition):
            value = in_full(condition.value)
        return (value, low or "−∞", high or "∞") if low or high else (value, "", "")

    def _bound(self, bound: Bound) -> str:
        words = self._words
        limits = ((key, getattr(bound, field)) for field, key in _SIGNS.items())
        parts = [words[f"bound.{key}"].format(number(at, EXACT)) for key, at in limits if at is not None]
        if bound.equals is not None:
            parts.append(words["bound.equals"].format(_target(bound)))
        return words["bound.and"].join(parts)

    @staticmethod
    def _signed(bound: Bound) -> str:
        signs = {"≥": bound.min, ">": bound.above, "≤": bound.max, "<": bound.below}
        parts = [f"{sign}\u00a0{number(at, EXACT)}" for sign, at in signs.items() if at is not None]
        return ", ".join(parts if bound.equals is None else [*parts, f"=\u00a0{_target(bound)}"])


def _is_decided_by_its_last_digits(condition: Condition) -> bool:
    """As 0.1 + 0.2 is above 0.3, where the method allowed nothing for rounding."""
    assert isinstance(condition.value, float)
    values = condition.value, rounded(condition.value, EXACT)
    as_recorded, as_rounded = (compare(condition.name, each, condition.bound)[0] for each in values)
    return as_recorded != as_rounded and (as_recorded == "meets") == (condition.outcome == "meets")


def _target(bound: Bound) -> str:
    return shown(bound.equals, EXACT) + (
        f" ±\u00a0{number(bound.tolerance, EXACT)}" if bound.tolerance else ""
    )
