"""Which changes of spacing, and which cuts, leave a passage's numbers, signs and negations as they are."""

import re

from kb.review.quotes.letters import Letters

_LETTER = "A-Za-z\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u024f\u0300-\u036f\u0370-\u052f"
"""Of the scripts that put spaces between words."""
_WORD = re.compile(f"[{_LETTER}]*")
_DIGIT = "0-9⁰¹²³⁴-⁹₀-₉¼-¾⅐-⅞"
_NUMERAL = "零一二三四五六七八九十百千万亿"
_CHINESE_NOT = "(?:不(?![同断仅但过])|非(?!常)|未(?!来)|无(?!论)|没有?)"
_NEGATION = r"(?:\b(?:not(?!\s+only)|no|never|neither|nor|none|non|cannot|without|hardly)\b|n['’]t\b)"
NEGATION = re.compile(f"{_NEGATION}|{_CHINESE_NOT}", re.IGNORECASE)
_PREFIX = re.compile(
    "a|non|un|in|im|il|ir|dis|mis|anti|no|not|can|(?:twen|thir|for|fif|six|seven|eigh|nine)ty", re.IGNORECASE
)
_SUFFIX = re.compile("less(?:ly|ness)?|free|not|teen", re.IGNORECASE)
"""With `_PREFIX`, the parts of a word that negate it or change its number."""
_DECISIVE = re.compile(
    r"no(?:where|thing|body)|de|ab|counter|zero|one|two|three|four|five|six|seven|eight|nine|ten|\w+teen|half",
    re.IGNORECASE,
)
"""Further words that a space must neither make nor unmake: `of ten` is not `often`."""

# Each is tried where `|` marks a place, on the few characters around it.
_IN_A_NUMBER = re.compile(
    rf"[{_DIGIT}]\|[{_DIGIT}⁻⁺]|[⁻⁺]\|[{_DIGIT}]|\d\|\.\d|(?<![{_LETTER})\]])\.\|\d"
    r"|\d\|,\d{3}(?!\d)|\d,\|\d{3}(?!\d)"
)
_IN_A_LIST = re.compile(r"\d,\|\d|\d\|[eE]\d|\d[eE]\|\d")
_IN_A_WORD = re.compile(
    rf"[{_LETTER}0-9]\|[{_LETTER}0-9]|\|[\u0300-\u036f]|n\|'t|n'\|t|[±∓√¬]\|\w|\ufffd\|\d"
    rf"|[{_NUMERAL}\d]\|[十百千万亿]|[十百千万亿]\|[{_NUMERAL}]|负\|[{_NUMERAL}\d]"
)
_AFTER_A_FOOTNOTE_MARK = re.compile(r"^\d{1,2}\|[A-Z][a-z]")
_CLAUSE_END = re.compile(r"[,;:()—，。；：（）]|[.?!]\s")


def same_gap(quote: Letters, at: int, text: Letters, index: int) -> bool:
    """Whether the gap before the quote's character `at` says what the gap before the text's `index` says."""
    ours, theirs = quote.gap(at).replace("\n", " "), text.gap(index)
    flat = theirs.replace("\n", " ")
    if ours == flat:
        return True
    if ours.count("-") != theirs.count("-"):
        # YAML folds a line break, so in a quote a space stands for it.
        is_wrapped = (ours, theirs) in (("", "-\n"), ("- ", ""))
        return is_wrapped and min(map(len, _words(text, index) if theirs else _words(quote, at))) > 1
    if "-" not in ours:
        return _space_is_idle(quote, at) if ours else _space_is_idle(text, index)
    if (ours, theirs) == ("-", "\n-") and len(_words(text, index)[0]) == 1:
        return True  # The exponent of a variable, which extraction puts on a line of its own.
    if re.match(r"\.?\d", text.after(index)) and text.before(index)[-1].isalnum():
        # `gain -5` has a sign. `gain - 5` and `3-5` have none.
        return ours.endswith(" -") == theirs.rstrip("\n").endswith((" -", "\n-"))
    return True


def _space_is_idle(spaced: Letters, index: int) -> bool:
    """`d k` is `dk`, but `not able` is not `notable`, and `1 2` is not `12`."""
    around = _around(spaced, index)
    if _IN_A_NUMBER.search(around) or _IN_A_LIST.search(around):
        return False
    left, right = _words(spaced, index)
    if not (left and right):
        return True
    if _PREFIX.fullmatch(left) or _SUFFIX.fullmatch(right):
        return len(left + right) == 2
    return not any(
        NEGATION.fullmatch(word) or _DECISIVE.fullmatch(word) for word in (left, right, left + right)
    )


def may_start(text: Letters, index: int, gap: str) -> bool:
    """Whether a quote may start here, with `gap` before its first character."""
    theirs = text.gap(index)
    if "-" in gap:
        ours = gap.lstrip().replace("\n", " ")
        if not theirs.replace("\n", " ").endswith(ours):
            return False
        # The dash of `3-5` is no sign.
        return not (theirs == "-" and text.before(index)[-1:].isdigit() and text.text[index].isdigit())
    if re.match(r"\.?\d", text.after(index)) and _has_sign(text, index):
        return False
    if not theirs and _AFTER_A_FOOTNOTE_MARK.search(_around(text, index)):
        return True
    return not _follows_chinese_negation(text, index) and _may_cut(text, index)


def _follows_chinese_negation(text: Letters, index: int) -> bool:
    """安全 is not in 不安全, as `safe` is not in `unsafe`."""
    left, first = text.text[max(index - 2, 0) : index], text.text[index]
    return first.isalpha() and any(m.end() == len(left) for m in re.finditer(_CHINESE_NOT, left + first))


def _has_sign(text: Letters, index: int) -> bool:
    """A hyphen and a space is a bullet or a pause. A true minus is a sign however it is spaced."""
    start = text.origin(index)[0]
    gap = text.gap(index)
    return gap.endswith("-") or ("-" in gap and text.original[max(start - 8, 0) : start].rstrip()[-1:] == "−")


def may_end(text: Letters, index: int, gap: str) -> bool:
    """Whether a quote may end before this character, with `gap` after its last one."""
    theirs = text.gap(index)
    if "-" in gap:
        return theirs.replace("\n", " ").startswith(gap.rstrip().replace("\n", " "))
    if theirs in ("-", "-\n") and re.search(r"\d\|\d", _around(text, index)):
        return False
    return _may_cut(text, index)


def _may_cut(text: Letters, index: int) -> bool:
    """`is safe` is not in `is safer`, nor `linear` in `non-linear`, nor `43` in `43.4`."""
    if index in (0, len(text.text)):
        return True
    gap = text.gap(index)
    if gap in ("-", "-\n"):
        left, right = _words(text, index)
        return not (left and right and (_PREFIX.fullmatch(left) or _SUFFIX.fullmatch(right)))
    if gap:
        return True
    around = _around(text, index)
    is_one_character = text.origin(index - 1) == text.origin(index)
    return not (is_one_character or _IN_A_NUMBER.search(around) or _IN_A_WORD.search(around))


def hides_negation(omitted: str) -> bool:
    """Whether leaving this out turns `is not safe` into `is […] safe`. An aside may hold a negation."""
    omitted = omitted.strip()
    if len(omitted) < 200 and not _CLAUSE_END.search(omitted):
        return bool(NEGATION.search(omitted))
    tail = omitted[-20:]
    return bool(NEGATION.match(omitted)) or any(m.end() == len(tail) for m in NEGATION.finditer(tail))


def _around(text: Letters, index: int) -> str:
    return f"{text.before(index, 4).replace('|', '/')}|{text.after(index, 5).replace('|', '/')}"


def _words(text: Letters, index: int) -> tuple[str, str]:
    """The letters on each side of a place."""
    left, right = _WORD.match(text.before(index)[::-1]), _WORD.match(text.after(index))
    assert left and right
    return left[0][::-1], right[0]
