"""The words that a quote must not lose or gain: negations and numbers, in English and Chinese."""

import re

NUMERAL = "〇零一二两三四五六七八九十百千万亿"
CHINESE_NOT = "(?:不(?![同断仅但过])|非(?!常)|未(?!来)|无(?!论)|没有?|难以|禁止|很少)"
ENGLISH_NOT = (
    r"(?:\b(?:not(?!\s+only)|no(?:\s+longer|where)?|never|neither|nor|none|non|cannot|without"
    r"|hardly|scarcely|barely|rarely|seldom|far\s+from|unable(?:\s+to)?|(?:fail(?:s|ed|ing)?|unlikely)\s+to)\b"
    r"|n['’]t\b)"
)
NEGATION = re.compile(rf"{ENGLISH_NOT}|\bno(?:thing|body)\b|{CHINESE_NOT}", re.IGNORECASE)

UNITS = "(?:one|two|three|four|five|six|seven|eight|nine)"
TENS = "(?:twen|thir|for|fif|six|seven|eigh|nine)ty"
SCALE = "(?:hundred|thousand|[mb]illion|trillion)"

PREFIX = re.compile(f"a|non|un|in|im|il|ir|dis|mis|anti|no|not|can|{TENS}", re.IGNORECASE)
SUFFIX = re.compile("less(?:ly|ness)?|free|not|teen", re.IGNORECASE)
"""With `PREFIX`, the parts of a word that negate it or change its number."""
_DECISIVE = re.compile(rf"de|ab|counter|zero|{UNITS}|ten|\w+teen|{TENS}|half", re.IGNORECASE)


def is_decisive(word: str) -> bool:
    """Whether it is a negation or a number. A space must neither make nor unmake one: `of ten`, `often`."""
    return bool(NEGATION.fullmatch(word) or _DECISIVE.fullmatch(word))
