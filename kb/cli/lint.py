"""lint."""

import click

from kb.cli import output
from kb.cli.common import base_option, json_option, open_against


@click.command()
@json_option
@base_option
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
def lint(as_json: bool, base: str | None, strict: bool) -> None:
    """Apply every rule, gates included, and show all findings at once."""
    workspace = open_against(base)
    findings, cards = workspace.findings, len(workspace.graph.cards)
    errors = sum(finding.severity == "error" for finding in findings)
    if as_json:
        output.as_json({"cards": cards, "findings": [finding.as_json() for finding in findings]})
    else:
        output.findings(findings)
        totals = (cards, "card"), (errors, "error"), (len(findings) - errors, "warning")
        output.line(", ".join(output.count(*total) for total in totals))
    if errors or (strict and findings):
        raise click.exceptions.Exit(1)
