"""Each claim with its data, n, interval, method and verdict, as venues' checklists ask."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from kb.checks.judging import OWN_VERDICT, conditions_of
from kb.library import Library
from kb.library.values import Cited
from kb.model import prose
from kb.model.citations import Citation, decimals_for, written
from kb.model.formulas import without_macros
from kb.model.formulas.macros import Macros
from kb.model.formulas.tokens import joined, tokens_of
from kb.model.links import CLAIM_KINDS
from kb.model.records import Run
from kb.model.selection import entries_of
from kb.paper.manuscript import Language
from kb.paper.words import say
from kb.status.runs import History

_MOST_RESULTS = 4
_MAIN_VALUES = ("difference", "estimate", "value", "mean")


class Checked(NamedTuple):
    check: str
    data: str
    method: str
    result: str
    """Empty without a current result."""
    verdict: str
    n: int | None


class Item(NamedTuple):
    id: str
    statement: str
    """Markdown with math, and with no `[[…]]`."""
    status: str
    """Empty for a check that is cited without a claim."""
    checks: Sequence[Checked]

    def lines(self, language: Language) -> list[tuple[str, str]]:
        lines = [("status", self.status)]
        for each in self.checks:
            lines += [("method", each.method), ("data", each.data), ("result", each.result)]
            lines.append(("verdict", f"{each.verdict} ({each.check})"))
        return [(say(label, language), text) for label, text in lines if text]

    def as_json(self) -> dict[str, Any]:
        return self._asdict() | {"checks": [each._asdict() for each in self.checks]}


def appendix_of(library: Library, cited: Iterable[str], language: Language) -> list[Item]:
    """The cited claims and those of the cited checks, in order. Then the checks that verify none."""
    graph, claims, checks = library.graph, dict[str, None](), []
    for card in filter(graph.nodes.__contains__, map(graph.current, cited)):
        if graph.nodes[card].kind in CLAIM_KINDS:
            claims[card] = None
        elif graph.nodes[card].kind == "VER":
            claims |= dict.fromkeys(graph.targets(card, "verifies"))
            checks += [] if graph.targets(card, "verifies") else [card]
    items = []
    for state in map(library.state, claims):
        statement = _filled(library, getattr(state.node.item, "statement", ""), language)
        checked = [_checked(history, language) for history in state.counted]
        caveats = (say("unchecked", language, number=each.text) for each in state.unchecked)
        items.append(Item(state.node.id, statement, "; ".join([str(state.status), *caveats]), checked))
    for history in map(library.histories.of, dict.fromkeys(checks)):
        title = _filled(library, history.check.title, language)
        items.append(Item(history.check.id, title, "", [_checked(history, language)]))
    return items


def cited_in(library: Library, items: Iterable[Item]) -> Iterator[Cited]:
    """The values that the items' own words cite."""
    for item in items:
        card = library.graph.nodes[item.id].item
        for span in prose.spans(getattr(card, "statement", card.title)):
            if span.kind == "link" and span.target != span.body:
                yield library.values.cite(Citation.parse(span.body))


def _filled(library: Library, text: str, language: Language) -> str:
    def shown(span: prose.Span) -> str:
        if span.kind != "link":
            return _formula(text[span.start : span.end], span, library.config.macros)
        if span.target == span.body:
            return span.body
        cited = library.values.cite(Citation.parse(span.body))
        return (cited.text or "??") + (f" ({say('stale', language)})" if cited.state == "stale" else "")

    return " ".join(prose.replaced(text, prose.spans(text), shown).split())


def _formula(typed: str, span: prose.Span, macros: Macros) -> str:
    """A manuscript knows none of the owner's macros, and on one line a comment would hide the rest."""
    try:
        latex = joined(tokens_of(without_macros(span.latex, macros))).strip()
    except ValueError:
        return typed
    return f"$${latex}$$" if typed[0] in "`~" else typed.replace(span.body, latex, 1)


def _checked(history: History, language: Language) -> Checked:
    check, run = history.check, history.result
    fields = check.model_dump(mode="json", by_alias=True, exclude_defaults=True)
    data = [", ".join(entries_of(check.data))]
    data += [f"{name} {_flow(fields[name])}" for name in ("rows", "sql", "where", "last") if name in fields]
    if run and (reading := run.reading):
        data.append(
            say("rows", language, used=reading.rows_used, read=reading.rows_read, files=reading.files)
        )
    method = f"{check.method}, {check.basis}" + (f"; {_flow(check.params)}" if check.params else "")
    verdict = history.state + (f", {say('descriptive', language)}" if check.descriptive else "")
    n = run.values["n"] if run and type(run.values.get("n")) is int else None
    result = "; ".join([*results_of(run), *([f"n = {n}"] if n else [])]) if run else ""
    return Checked(check.id, "; ".join(filter(None, data)), method, result, verdict, n)


def main_value(run: Run) -> str:
    """Its name, or an empty one."""
    return next((name for name in _MAIN_VALUES if run.values.get(name) is not None), "")


def results_of(run: Run) -> list[str]:
    """The deciding numbers, each with its interval."""
    values = run.values
    deciding = (
        each for each in conditions_of(run, run) if not each.precondition and each.name != OWN_VERDICT
    )
    found = [(each.label, each.value, each.low, each.high, each.interval) for each in deciding]
    if not found and (name := main_value(run)):
        found = [
            (name, values[name], values.get("ci_low"), values.get("ci_high"), values.get("interval", ""))
        ]
    texts = []
    for name, value, low, high, interval in found[:_MOST_RESULTS]:
        decimals = decimals_for(low, high) if low is not None and high is not None else None
        shown, least, most = (
            "?" if each is None else re.sub(r"^-(?=\d)", "−", written(each, "", decimals))
            for each in (value, low, high)
        )
        texts.append(f"{name} = {shown}" + (f" [{least}, {most}] ({interval})" if interval else ""))
    return texts + (["…"] if found[_MOST_RESULTS:] else [])


def _flow(value: Any) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{key}: {_flow(member)}" for key, member in value.items())
    if isinstance(value, list):
        return f"[{', '.join(map(_flow, value))}]"
    return value if isinstance(value, str) else json.dumps(value)
