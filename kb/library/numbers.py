"""The results that a claim's statement gives, and that none of its checks vouches for."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from kb.model import prose
from kb.model.citations import scalars
from kb.model.numbers import Typed, plain_math, results_in
from kb.model.records import Run
from kb.status.runs import History

_DIGIT = re.compile(r"\d")
_STATED = ("expect", "params", "where", "scope")


def plain_prose(text: str) -> str:
    """Markdown without its code, links and marks. Every character keeps its position."""
    blanks = [(start, end, "") for start, end in prose.code_spans(text)]
    for span in prose.spans(text):
        inside = text[span.start : span.end].replace("$", " ").replace("\\(", "  ").replace("\\)", "  ")
        blanks.append((span.start, span.end, plain_math(inside) if span.kind == "inline" else "§"))
    pieces, cursor = [], 0
    for start, end, shown in sorted(blanks):
        pieces += [text[cursor:start], shown.ljust(end - start)]
        cursor = end
    marks = r"\]\([^()\s]*+\)|https?://\S++|[*\\]"
    return re.sub(marks, lambda match: " " * len(match[0]), "".join([*pieces, text[cursor:]]))


def unchecked_numbers(statement: str, checks: Sequence[History]) -> list[Typed]:
    """Until a check has a result, nothing is checked, and the status says that already."""
    runs = [history.result for history in checks if history.result] if _DIGIT.search(statement) else []
    typed = list(results_in(plain_prose(statement), is_claim=True)) if runs else []
    if not typed:
        return []
    known = {number for run in runs for number in _vouched_for(run)}
    known |= {
        number for history in checks for number in _numbers(history.check.model_dump(include={*_STATED}))
    }
    return [each for each in typed if not any(map(each.matches, known))]


def _vouched_for(run: Run) -> Iterator[float]:
    yield from _numbers(run.values)
    yield from _numbers({"conditions": [each.model_dump() for each in run.conditions]})
    # A figure marks the thresholds that a method has built in.
    yield from (mark.at for mark in (run.figure.marks if run.figure else ()))


def _numbers(data: dict[str, Any]) -> Iterator[float]:
    """A card's parameters are text."""
    for _, value in scalars(data):
        with suppress(ValueError):
            if not isinstance(value, bool) and abs(number := float(value)) < float("inf"):
                yield number
