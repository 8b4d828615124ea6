"""explain."""

import importlib
from textwrap import fill, indent

import click

from kb import rules
from kb.cli import output
from kb.cli.common import work_tree
from kb.cli.examples import EXAMPLES
from kb.errors import KbError
from kb.model.findings import Level, Rule, suggest
from kb.model.queries import NamedQuery, house_rules
from kb.rules.house import PREFIX, rule_of
from kb.store.cards import load_config

_CONSEQUENCES = {
    Level.STRUCTURAL: "An error. Until it is mended, nothing is signed, projected, frozen, run or built.",
    Level.ERROR: "An error. It fails `kb lint`, or in a manuscript `kb paper check`.",
    Level.WARNING: "A warning. It fails `kb lint` or `kb paper check` only with --strict.",
}


def _declared() -> dict[str, Rule]:
    # A rule is declared when its module is imported.
    rules.checkers()
    importlib.import_module("kb.paper.check")
    return dict(sorted(Rule.declared.items()))


def _house_rules() -> dict[str, NamedQuery]:
    """Outside a knowledge base, there are none."""
    try:
        return house_rules(load_config(work_tree(), []).queries)
    except KbError:
        return {}


@click.command()
@click.argument(
    "name",
    required=False,
    metavar="[RULE]",
    shell_complete=lambda ctx, param, typed: [name for name in _declared() if name.startswith(typed)],
)
def explain(name: str | None) -> None:
    """Say what a rule of lint asks for. With no RULE, list them all."""
    house = _house_rules()
    declared = _declared() | {PREFIX + each: rule_of(each, query) for each, query in house.items()}
    if name is None:
        width = max(map(len, declared)) + 2
        for rule in declared.values():
            output.line((rule.name.ljust(width), "bold"), rule.level.value.ljust(12), rule.explanation)
        return
    if name in house and name not in declared:
        name = PREFIX + name
    if name not in declared:
        partly = [known for known in declared if name.casefold() in known]
        otherwise = (
            f"did you mean {' or '.join(partly)}?" if 0 < len(partly) < 6 else "`kb explain` lists them"
        )
        raise KbError(f"no rule {name}: {suggest(name, declared, otherwise)}")
    rule = declared[name]
    output.line((name, "bold"), "\n\n", fill(rule.explanation, 100), "\n", _CONSEQUENCES[rule.level])
    if name.startswith(PREFIX):
        sql = house[name.removeprefix(PREFIX)].sql.strip()
        output.line("\nEach row of this query is a finding:\n\n", indent(sql, "    "))
    if example := EXAMPLES.get(name):
        for heading, colour, card in (
            ("This draws it:", "red", example.bad),
            ("Mended:", "green", example.mended),
        ):
            output.line("\n", (heading, colour), "\n\n", indent(card, "    "))
