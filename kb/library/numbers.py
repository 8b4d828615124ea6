"""The results that a claim's statement gives, and that none of its checks vouches for.

`kb.model.numbers` is slow to import, so it is loaded only for a statement that needs it.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from kb.model import prose
from kb.model.citations import scalars
from kb.model.records import Run
from kb.status.runs import History

if TYPE_CHECKING:
    from kb.model.numbers import Typed

_DIGIT = re.compile(r"\d")
_COUNT = re.compile(r"(?:.*\.)?(?:n|units_needed)")
_STATED = ("expect", "params", "where", "scope")


def plain_prose(text: str) -> str:
    """Markdown without its code, links and marks. Every character keeps its position."""
    from kb.model.numbers import plain_math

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


def unchecked_numbers(statement: str, checks: Sequence[History]) -> list["Typed"]:
    """Until a check has a result, nothing is checked, and the status says that already."""
    runs = [history.result for history in checks if history.result] if _DIGIT.search(statement) else []
    if not runs:
        return []
    from kb.model.numbers import results_in

    text = plain_prose(statement)
    known = {number for run in runs for number in _vouched_for(run)}
    for history in checks:
        known.update(_numbers(history.check.model_dump(include={*_STATED})))
    counts = {value for run in runs for name, value in scalars(run.values) if _COUNT.fullmatch(name)}
    typed = {*results_in(text, is_claim=True), *_counts_of_units(text, runs)}
    return [
        each
        for each in sorted(typed, key=lambda each: each.start)
        if not (each.is_whole and each.value in counts) and not any(map(each.matches, known))
    ]


def _counts_of_units(text: str, runs: Sequence[Run]) -> Iterator["Typed"]:
    """With `unit: task`, "on 45 tasks" gives the check's n."""
    from kb.model.numbers import numbers_in

    units = [unit for run in runs if isinstance(unit := run.check.get("params", {}).get("unit"), str)]
    nouns = [re.compile(rf"\s+{re.escape(unit)}s\b", re.IGNORECASE) for unit in units]
    return (each for each in numbers_in(text) if any(noun.match(text, each.end) for noun in nouns))


def _vouched_for(run: Run) -> Iterator[float]:
    yield from _numbers(run.values)
    yield from _numbers(
        {"conditions": [each.model_dump() for each in run.conditions if not each.precondition]}
    )
    # A figure marks the thresholds that a method has built in.
    yield from (mark.at for mark in (run.figure.marks if run.figure else ()))


def _numbers(data: dict[str, Any]) -> Iterator[float]:
    """A card's parameters are text. A count is left out: n = 39 doesn't vouch for 39% or 0.39."""
    for name, value in scalars(data):
        with suppress(ValueError):
            if _COUNT.fullmatch(name):
                continue
            if not isinstance(value, bool) and abs(number := float(value)) < float("inf"):
                yield number
