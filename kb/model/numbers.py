"""Telling a result from the other numbers in a sentence: names, years, versions, sizes and settings.

The text is plain. Whoever calls has blanked its markup, so that positions are those of the source.
"""

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from kb.model import cues

_NUMBER = re.compile(
    r"""(?<![A-Za-z\d.@^\\\#§])(?<![\w}]_)(?<!\D/)
    (?P<sign>(?<![\w)%-])[-−+])?
    (?P<digits>\d{1,3}(?>(?:,\d{3})+)(?:\.\d++)?|\d++(?:\.\d++)?|(?<![^\s=(])\.\d++)
    (?P<power>[eE][-+]?\d{1,2}(?!\d))?
    (?!\.\d)
    (?:[ ]{0,3}(?P<unit>
        % | (?:percentage[ ]points?|per[ ]?cent|points?|pp)\b | 个百分点 | 倍
        | [×x](?![ ]*[\dA-Za-z]\b|[ ]*\d|\w)
        | times(?=[ ](?:as|that|more|less|[a-z]+er)\b)
    ))?
    """,
    re.VERBOSE,
)
_FULL_WIDTH = str.maketrans("０１２３４５６７８９．％", "0123456789.%")
_TIMES = ("×", "x", "倍", "times")
_YEAR = re.compile(r"(?:19|20)\d\d")
_ARXIV = re.compile(r"\d{4}\.\d{4,5}")
_REACH = 60


class Typed(NamedTuple):
    text: str
    start: int
    end: int
    value: Decimal
    signed: bool
    percent: bool

    @property
    def is_whole(self) -> bool:
        """It has digits only: no point and no unit."""
        return self.text.lstrip("+-−").replace(",", "").isdigit()

    def matches(self, number: float) -> bool:
        """Whether it may be `number` after rounding, or as a per cent. "Falls by 3" matches −3."""
        half = Decimal(5).scaleb(int(self.value.as_tuple().exponent) - 1)
        exact = Decimal(repr(number if self.signed else abs(number)))
        scales = [exact, exact * 100] if self.percent or abs(exact) <= 1 else [exact]
        if not self.percent and abs(self.value) < 1 < abs(exact):
            scales.append(exact / 100)
        return any(abs(self.value - each) <= half for each in scales)


def numbers_in(text: str) -> Iterator[Typed]:
    """Each number that is no part of a name, a reference or a date."""
    text = text.translate(_FULL_WIDTH)
    for match in _NUMBER.finditer(text):
        before, after = _around(text, *match.span())
        bare = not match["unit"]
        if bare and (_YEAR.fullmatch(match[0]) and not cues.REACHES.search(before)):
            continue
        if bare and (_ARXIV.fullmatch(match[0]) or cues.NAME_GOES_ON.match(after) or _is_named(before)):
            continue
        if cues.IN_A_NAME.search(before):
            continue
        digits = (match["sign"] or "").replace("−", "-") + match["digits"].replace(",", "")
        value = Decimal(digits + (match["power"] or ""))
        percent = not bare and match["unit"] not in _TIMES
        yield Typed(
            re.sub(" +", " ", match[0]).replace(" %", "%"),
            match.start(),
            match.end(),
            value,
            bool(match["sign"]),
            percent,
        )


def _around(text: str, start: int, end: int) -> tuple[str, str]:
    return text[max(0, start - _REACH) : start], text[end : end + _REACH]


def _is_named(before: str) -> bool:
    """`Table 2.1` and `PyTorch 1.13` are names. `BLEU 28.4` and `From 28.4` are not."""
    if cues.NUMBERED.search(before):
        return True
    word = cues.CAPITALISED.search(before)
    return word is not None and not (cues.METRIC.fullmatch(word[1]) or cues.COMMON.fullmatch(word[1]))


def results_in(sentence: str, *, is_claim: bool = False) -> Iterator[Typed]:
    """The numbers that read as results. A sentence that is a claim needs no word such as "accuracy"."""
    if is_claim or cues.RESULT.search(sentence):
        is_result = _is_claimed if is_claim else _is_reported
        for typed in numbers_in(sentence):
            if is_result(typed, *_around(sentence, typed.start, typed.end)):
                yield typed


def _is_claimed(typed: Typed, before: str, after: str) -> bool:
    """A number in a claim is a result, unless the words right beside it say otherwise."""
    if cues.SETTING_IS.search(before) or cues.ASSIGNED.search(before):
        return False
    if not typed.is_whole:
        return not cues.SETTING_FOLLOWS.match(after)
    if cues.SHARE.match(after):
        return True
    return bool(cues.REACHES.search(before)) and not cues.COUNTED.match(after)


def _is_reported(typed: Typed, before: str, after: str) -> bool:
    """A manuscript is full of settings, so here a doubtful number is left alone."""
    is_a_rule = cues.CONDITION.search(before) or before.rstrip().endswith(("≤", "≥"))
    if is_a_rule:
        return False
    if typed.is_whole:
        is_a_share = cues.SOLVES.search(before) and cues.SHARE.match(after)
        is_a_score = (
            abs(typed.value) >= 10 and cues.METRIC_IS.search(before) and not cues.COUNTED.match(after)
        )
        return bool(is_a_share or is_a_score)
    if cues.P_IS.search(before) and "⌗" in before + after:
        return True
    return not _is_a_setting(typed, cues.PART_OF_DATA.sub("", before), after)


def _is_a_setting(typed: Typed, before: str, after: str) -> bool:
    """The nearer word decides: "dropout 0.1 gives an accuracy of 0.9" has one of each."""
    if cues.SETTING_FOLLOWS.match(after) or cues.ASSIGNED.search(before):
        return True
    if cues.METRIC_FOLLOWS.match(after):
        return False
    setting, result = (
        [0, *(m.end() for m in cue.finditer(before))][-1] for cue in (cues.SETTING, cues.RESULT)
    )
    return setting > 0 and setting >= result


def plain_math(formula: str) -> str:
    """A formula as plain text of the same length, if it only states a figure. Any other becomes `∑`."""

    def plain(match: re.Match[str]) -> str:
        name = match[0].lstrip("\\")
        shown = "" if cues.STYLE.fullmatch(name) else cues.SYMBOLS.get(name, "∑")
        return ("α" if cues.GREEK.fullmatch(name) else shown).ljust(len(match[0]))

    text = re.sub(r"\\[A-Za-z]+|\\.|[{}~]", plain, formula.replace("{,}", ",  "))
    return text if cues.FIGURE.fullmatch(text) else "∑".ljust(len(formula))
