"""Which changes of spacing, and which cuts, leave a passage's numbers, signs and negations as they are."""

import re
from itertools import groupby

from kb.review.quotes.letters import UNKNOWN, Letters
from kb.review.quotes.scripts import SCRIPT
from kb.review.quotes.words import (
    CHINESE_NOT,
    ENGLISH_NOT,
    NEGATION,
    NUMERAL,
    PREFIX,
    SCALE,
    SUFFIX,
    TENS,
    UNITS,
    is_decisive,
)

_LETTER = "A-Za-z\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u024f\u0300-\u036f\u0370-\u052f"
"""Of the scripts that put spaces between words."""
_WORD = re.compile(f"[{_LETTER}{UNKNOWN}]*")
_WIDEST_MARGINS = 1200
"""A page break leaves this many spaces at most, in place of its running heads."""
_MARGIN = re.compile(r"\s{3,}")
_DIGIT = "0-9¼-¾⅐-⅞"
_ENDS_IN_NEGATION = re.compile(
    rf"(?:{ENGLISH_NOT}(?:[)\"”]|{SCRIPT})?|[不无未没][是能会可再法需须曾有必够太]|不一定|难以|禁止|很少|是否"
    r"|不(?=[\"“‘「]))[\s\"“‘「]*\Z",
    re.IGNORECASE,
)
_BROKEN_WORD = re.compile(rf"(?<=[{_LETTER}])(?:[-\u00ad\u2010][^\S\n\f]*[\n\f]\s*|\ufffe)")

# Each is tried where `|` marks a place, on the few characters around it.
_IN_A_NUMBER = re.compile(
    rf"[{_DIGIT}]\|[{_DIGIT}]|\d\|\.\d|(?<![{_LETTER})\]])\.\|\d"
    r"|\d\|,\d{3}(?!\d)|\d,\|\d{3}(?!\d)"
)
_IN_A_LIST = re.compile(r"\d,\|\d|\d\|[eE]\d|\d[eE]\|\d")
_IN_A_WORD = re.compile(
    rf"[{_LETTER}0-9]\|[{_LETTER}0-9]|\|[\u0300-\u036f]|n\|'t|n'\|t|[±∓√¬]\|\w|\ufffd\|\d"
    rf"|[{NUMERAL}\d]\|[十百千万亿]|[十百千万亿]\|[{NUMERAL}]|负\|[{NUMERAL}\d]"
    rf"|[{NUMERAL}]\|[〇零]|[〇零]\|[{NUMERAL}]|[{NUMERAL}](?:\|(?:点|分之)|点\||分\|之|分之\|)[{NUMERAL}]"
    r"|\d(?:\|[,/·:]|[,/·:]\|)\d|\d[eE]\+\|\d|[<>!6]\|=|/\|[=∈]"
)
# Each is tried on the text as it was typed, with `|` in the place of the cut.
_IN_A_QUANTITY = re.compile(
    r"\d\s*\|\s*(?:[%‰％万亿]|[·×]\s*10)|\d\s*[·×]\s*\|10"
    r"|\d(?:[^\S\n]\||\|[^\S\n])0\d\d\b|\d(?:[\u2009\u202f]\||\|[\u2009\u202f])\d{3}\b"
    rf"|(?:\d|\b{UNITS}|\bten|\b{TENS})\s*\|\s*{SCALE}\b|\b{TENS}[-\s]*\|[-\s]*{UNITS}\b"
    rf"|\b{UNITS}-?\|-?(?:half|thirds?|quarters?|fourths?|fifths?|tenths?)\b"
    r"|\d\s*[A-Za-zµμ]{1,2}\|(?:/[A-Za-z]|[²³⁻]|\^)",
    re.IGNORECASE,
)
_AFTER_A_SIGN = re.compile(
    r"(?:[−±∓¬\u0338]|\bminus\s)\s*[$€£¥(]?\||负\s*\|\d|(?<!\w)-(?:\|[$€£¥]|[$€£¥]\|)\d| -\|[a-z]\b"
)
_SENTENCE_BREAK = re.compile(r"[.?!][\"”)]?\|[A-Z]|[。？！]”?\|")

_ENDS_IN_A_SIGN = re.compile(r"(?:[−±∓¬√<>≤≥≠\u0338]|\b(?:less|fewer|more)\s+than|[小大低高少多]于)\Z")
_HYPHEN_AS_A_SIGN = re.compile(r"\A\s*-\s*\Z|\s-\Z")
_POWER = re.compile(r"\d\|(?!(?:st|nd|rd|th)\b)[\w+(]")
_AFTER_A_FOOTNOTE_MARK = re.compile(r"^\d{1,2}\|[A-Z][a-z]")
_CLAUSE_END = re.compile(r"[,;:()—，。；：（）]|[.?!]\s")


def same_gap(quote: Letters, at: int, text: Letters, index: int) -> bool:
    """Whether the gap before the quote's character `at` says what the gap before the text's `index` says."""
    ours, theirs = quote.gap(at).replace("\n", " "), text.gap(index)
    flat = theirs.replace("\n", " ")
    if ours == flat:
        return True
    # A copy may have a space where a script starts or ends.
    enters = len(text.level(index)) > len(text.level(index - 1))
    if (
        text.level(index) != text.level(index - 1)
        and ours.replace(" ", "") == theirs
        and (enters or not theirs)
    ):
        return True
    if ours.count("-") != theirs.count("-"):
        # YAML folds a line break, so in a quote a space stands for it.
        is_wrapped = (ours, theirs) in (("", "-\n"), ("- ", ""))
        return is_wrapped and (_breaks_a_word(text, index) if theirs else _breaks_a_word(quote, at))
    if "-" not in ours:
        return _space_is_idle(quote, at) if ours else _space_is_idle(text, index)
    if (ours, theirs) == ("-", "\n-") and len(_words(text, index)[0]) == 1:
        return True  # The exponent of a variable, which extraction puts on a line of its own.
    if re.match(r"\.?\d", text.after(index)) and text.before(index)[-1].isalnum():
        # `gain -5` has a sign. `gain - 5` and `3-5` have none.
        return ours.endswith(" -") == theirs.rstrip("\n").endswith((" -", "\n-"))
    return True


def _breaks_a_word(text: Letters, index: int) -> bool:
    """Whether the dash in this gap is a hyphen. Between `x` and `y` it may be a minus, and `−` always is."""
    left, right = _words(text, index)
    typed = text.original[text.origin(index - 1)[1] : text.origin(index)[0]]
    return bool(left and right) and len(left + right) > 3 and not re.search("[−–]", typed)


def lost_scripts(quote: Letters, text: Letters, start: int) -> list[int] | None:
    """Where the scripts start that the quote puts on the baseline. None if it changes one otherwise."""
    lost = []
    for is_script, group in groupby(range(len(quote.text)), key=lambda at: bool(text.level(start + at))):
        places = list(group)
        if all(quote.level(at) == text.level(start + at) for at in places):
            continue
        if not is_script or any(quote.level(at) or text.is_typed_script(start + at) for at in places):
            return None
        lost.append(start + places[0])
    return lost


def misreads_when_flat(text: Letters, index: int) -> bool:
    """Whether the scripts from here, once flat, give another number: `1020`, `2n` or `d−0.5`, not `dk`."""
    while text.level(index - 1) or text.level(index):
        if index and index < len(text.text) and text.level(index) != text.level(index - 1):
            is_entered = len(text.level(index)) >= len(text.level(index - 1))
            if is_entered and text.gap(index) == "-":
                return True
            around = _around(text, index)
            if not text.gap(index) and (
                _IN_A_NUMBER.search(around) or (is_entered and _POWER.search(around))
            ):
                return True
        if not text.level(index):
            break
        index += 1
    return False


def _space_is_idle(spaced: Letters, index: int) -> bool:
    """`d k` is `dk`, but `not able` is not `notable`, and `1 2` is not `12`."""
    around = _around(spaced, index)
    if _IN_A_NUMBER.search(around) or _IN_A_LIST.search(around):
        return False
    left, right = _words(spaced, index)
    if not (left and right):
        return True
    if PREFIX.fullmatch(left) or SUFFIX.fullmatch(right):
        return len(left + right) == 2
    return not any(map(is_decisive, (left, right, left + right)))


def may_start(text: Letters, index: int, gap: str) -> bool:
    """Whether a quote may start here, with `gap` before its first character."""
    theirs = text.gap(index)
    if "-" in gap:
        ours = gap.lstrip().replace("\n", " ")
        if not theirs.replace("\n", " ").endswith(ours):
            return False
        # The dash of `3-5` is no sign.
        return not (theirs == "-" and text.before(index)[-1:].isdigit() and text.text[index].isdigit())
    before, after = _sides(text, text.origin(index)[0])
    if _AFTER_A_SIGN.search(f"{before}|{after}") or _IN_A_QUANTITY.search(f"{before}|{after}"):
        return False
    # A hyphen and a space is a bullet or a pause.
    if theirs.endswith("-") and re.match(r"\.?\d", text.after(index)):
        return False
    if any(map(_ENDS_IN_NEGATION.search, (before, _BROKEN_WORD.sub("", before)))):
        return False
    if text.level(index) and index and not theirs:
        return False
    if not theirs and _AFTER_A_FOOTNOTE_MARK.search(_around(text, index)):
        return True
    return not _follows_chinese_negation(text, index) and _may_cut(text, index)


def _follows_chinese_negation(text: Letters, index: int) -> bool:
    """安全 is not in 不安全, as `safe` is not in `unsafe`."""
    left, first = text.text[max(index - 2, 0) : index], text.text[index]
    return first.isalpha() and any(m.end() == len(left) for m in re.finditer(CHINESE_NOT, left + first))


def _sides(text: Letters, offset: int) -> tuple[str, str]:
    """The last and the next few words, as they were typed, without the spaces that stand for a margin."""
    before = text.original[max(offset - _WIDEST_MARGINS, 0) : offset].replace("|", "¦")
    after = text.original[offset : offset + _WIDEST_MARGINS].replace("|", "¦")
    return _MARGIN.sub("\n", before)[-32:], _MARGIN.sub("\n", after)[:32]


def may_end(text: Letters, index: int, gap: str) -> bool:
    """Whether a quote may end before this character, with `gap` after its last one."""
    theirs = text.gap(index)
    if "-" in gap:
        return theirs.replace("\n", " ").startswith(gap.rstrip().replace("\n", " "))
    if theirs in ("-", "-\n") and re.search(r"\d\|\d", _around(text, index)):
        return False
    if _IN_A_QUANTITY.search("|".join(_sides(text, text.origin(index - 1)[1]))):
        return False
    if text.level(index) and theirs in ("", "-") and not text.level(index - 1):
        # After a word comes a footnote's mark. After a number or a variable comes its exponent.
        return not text.text[index - 1].isdigit() and len(_words(text, index)[0]) != 1
    return _may_cut(text, index)


def _may_cut(text: Letters, index: int) -> bool:
    """`is safe` is not in `is safer`, nor `linear` in `non-linear`, nor `43` in `43.4`."""
    if index in (0, len(text.text)):
        return True
    if text.level(index - 1):
        return not text.level(index)
    gap = text.gap(index)
    if gap in ("-", "-\n"):
        left, right = _words(text, index)
        is_broken = gap == "-\n" and is_decisive(left + right)
        return not (left and right and (is_broken or PREFIX.fullmatch(left) or SUFFIX.fullmatch(right)))
    if gap:
        return True
    around = _around(text, index)
    is_one_character = text.origin(index - 1) == text.origin(index)
    return not (is_one_character or _IN_A_NUMBER.search(around) or _IN_A_WORD.search(around))


def hides_negation_or_sign(kept: str, omitted: str) -> bool:
    """Whether leaving this out after `kept` turns `is not safe` into `is […] safe`, or `< 5` into `5`."""
    if _ENDS_IN_A_SIGN.search(omitted.rstrip()[-20:]) or _HYPHEN_AS_A_SIGN.search(omitted):
        return True
    starts_a_sentence = _SENTENCE_BREAK.search(f"{kept[-4:]}|{omitted.lstrip()[:1]}")
    for spelling in (omitted, _BROKEN_WORD.sub("", omitted)):
        # The words before the first comma belong to what the quote has kept, and so do those after the last.
        # Only an aside between them, or another sentence, may hold a negation.
        clauses = _CLAUSE_END.split(spelling.strip() + " ")
        attached = f"{'' if starts_a_sentence else clauses[0][:200]} {clauses[-1][-200:]}"
        if NEGATION.search(attached) or any(clause.strip().lower() in ("not", "never") for clause in clauses):
            return True
    return False


def _around(text: Letters, index: int) -> str:
    return f"{text.before(index, 4).replace('|', '/')}|{text.after(index, 5).replace('|', '/')}"


def _words(text: Letters, index: int) -> tuple[str, str]:
    """The letters on each side of a place."""
    left, right = _WORD.match(text.before(index)[::-1]), _WORD.match(text.after(index))
    assert left and right
    return left[0][::-1], right[0]
