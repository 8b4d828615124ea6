"""What the writers do to every text."""

import json
from collections.abc import Iterable
from typing import Any

from kb.status.failures import PastFailure

_UNPRINTABLE = dict.fromkeys((*range(9), *range(11, 32), *range(127, 160), 0xFFFE, 0xFFFF), "�")
_C1_ESCAPES = {code: f"\\u{code:04x}" for code in range(127, 160)}


def printable(text: str) -> str:
    """XML can't hold control characters, and a terminal would obey them."""
    return text.translate(_UNPRINTABLE)


def json_text(data: Any) -> str:
    return json.dumps(data, indent=2, ensure_ascii=False).translate(_C1_ESCAPES) + "\n"


def failures_text(failures: Iterable[PastFailure]) -> str:
    """Each past failure with what became of it, in the words of `kb status`."""
    return "; ".join(dict.fromkeys(str(reason) for failure in failures for reason in failure.reasons))
