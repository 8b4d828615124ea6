"""How spreadsheets and evaluation tools label a row that sums up the others."""

import re

STEMS = ("total", "sum", "mean", "avg", "average", "overall", "gesamt", "pdm_score", "计", "汇总", "和", "均")
"""Every label has one of these in it."""
LONGEST = 80

_WORD = r"(?:totals?|sum|mean|average|avg\.?|overall)"
_CERTAIN = re.compile(
    rf"(?:(?:grand |sub[- ]?|overall |total |(?:macro|micro|weighted)[ _-])?{_WORD}"
    r"|summe|gesamt(?:ergebnis|summe)?|mean ?(?:±|\+/?-) ?(?:std|sd|sem)"
    r"|合计|总计|小计|汇总|总和|求和|总?平均值?|均值"
    r"|average_all_frames|extended_pdm_score_\w+) ?[:：]?",
    re.IGNORECASE,
)
_GROUP = re.compile(
    rf"(?:(.+?)(?<!\bin) {_WORD}|(.+?) ?(?:合计|总计|小计|汇总|平均值)) ?[:：]?", re.IGNORECASE
)
_LEADING = re.compile(rf"{_WORD}[ _(（].+|(?:合计|总计|小计|平均).+", re.IGNORECASE)
_ENCODED = [stem.encode() for stem in STEMS]


def may_occur(content: bytes) -> bool:
    """A quick test of many cells at once, of which most are numbers."""
    letters = content.translate(None, b"0123456789.-\0").lower()
    return any(map(letters.__contains__, _ENCODED)) if len(letters) > 2 else False


def is_certain(text: str) -> bool:
    """Such as `Total` or NAVSIM's `average_all_frames`."""
    return bool(_CERTAIN.fullmatch(text))


def is_never_data(text: str) -> bool:
    """Unlike `mean` or `total`, which may name a pooling method or a kind of loss."""
    return bool(re.match(r"(?i)grand |sub[- ]?total|average_all_frames|extended_pdm_score_|[合总小]计", text))


def is_possible(text: str) -> bool:
    """Also such as `careful Total` or `Average (10 runs)`, which may as well be the name of a metric."""
    if len(text) > LONGEST or is_sentence(text):
        return False
    return is_certain(text) or bool(_GROUP.fullmatch(text) or _LEADING.fullmatch(text))


def group_of(text: str) -> str:
    """`careful` for `careful Total`, which is how a spreadsheet labels a subtotal."""
    match = _GROUP.fullmatch(text)
    return (match[1] or match[2]) if match else ""


def is_sentence(text: str) -> bool:
    return text.count(" ") > 4
