"""House rules: the queries in kb.yaml that have a `level`. Each of their rows is a finding."""

import re
from collections.abc import Iterator
from typing import Any

from kb.library import Library
from kb.model.findings import Finding, Level, Place, Rule
from kb.model.queries import NamedQuery, house_rules
from kb.model.schema import Schema
from kb.rules.registry import applies
from kb.store import yamlread
from kb.store.tree import CONFIG_FILE

PREFIX = "house/"
"""No later built-in rule can take the name of an owner's."""
HOUSE_RULE_FAILED = Rule(
    "house-rule-failed",
    Level.ERROR,
    "The query of a house rule in kb.yaml can't run, so nothing was checked.",
)


class HouseRule(Rule):
    def __post_init__(self) -> None:
        """It belongs to one knowledge base, so it isn't among the declared rules."""


def rule_of(name: str, query: NamedQuery) -> HouseRule:
    explanation = query.description or f"A house rule in kb.yaml. `kb query {name}` shows what breaks it."
    return HouseRule(PREFIX + name, Level(query.level), explanation)


@applies(HOUSE_RULE_FAILED)
def broken_house_rules(library: Library) -> Iterator[Finding]:
    """Under `--base`, the base's rules hold beside the branch's. So a branch can add one, and weaken none."""
    own = house_rules(library.own_config.queries)
    for name, query in own.items():
        yield from _findings(library, name, query, "")
    if library.baseline and (base := library.baseline.config):
        origin = f" of {library.baseline.revision}"
        for name, query in house_rules(base.queries).items():
            if query != own.get(name):
                yield from _findings(library, name, query, origin)
            for column in _retyped(library, base.card_schema, query):
                message = f"the house rule {name}{origin} reads `{column}`, whose type this branch changes"
                hint = f"give the new field `{column}` another name, or the type that the others have"
                yield HOUSE_RULE_FAILED.at(Place(CONFIG_FILE), message, hint)


def _retyped(library: Library, base: Schema, query: NamedQuery) -> list[str]:
    """Kinds share a column by a field's name. As a list, it gives `len(lead)` another meaning."""
    from kb.query.columns import field_columns

    then, now = (field_columns(schema, library.graph) for schema in (base, library.schema))
    words = set(re.findall(r"\w+", query.sql.lower()))
    return [name for name in then if name in words and then[name].type != now[name].type]


def _findings(library: Library, name: str, query: NamedQuery, origin: str) -> Iterator[Finding]:
    from kb.query import QueryError, select  # Lint without a house rule doesn't pay for it.

    document, data = yamlread.read(library.tree, CONFIG_FILE, [])
    declared = document.place(("queries", name), key=True) if data else Place(CONFIG_FILE)
    try:
        answer = select(library, query.sql)
    except QueryError as error:
        yield HOUSE_RULE_FAILED.at(declared, f"the house rule {name}{origin} didn't run", str(error))
        return
    rule = rule_of(name, query)
    for row in answer.as_json():
        message = _filled(query.message, row) or _told(query.description or f"this breaks {name}", row)
        hint = _filled(query.hint, row) or f"see `kb explain {rule.name}`"
        if node := library.graph.nodes.get(str(row.get("id"))):
            place = node.place(row["field"]) if isinstance(row.get("field"), str) else node.place()
            yield rule.at(place, message, hint, node.owner)
        else:
            yield rule.at(declared, message, hint)


def _line(value: Any) -> str:
    from kb.query import cell_text

    return " ".join(cell_text(value).split())


def _filled(text: str, row: dict[str, Any]) -> str:
    """Braces around anything but a column's name stay, as in a formula."""
    return re.sub(r"\{([^{}]+)\}", lambda match: _line(row[match[1]]) if match[1] in row else match[0], text)


def _told(text: str, row: dict[str, Any]) -> str:
    values = ", ".join(f"{column} = {_line(value)}" for column, value in row.items())
    return f"{text.rstrip('.')} ({values})"
