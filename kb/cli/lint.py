"""lint."""

import click

from kb.cli.common import base_option, json_option, open_against, work_tree
from kb.cli.findings import format_option, report
from kb.model.findings import in_order
from kb.rules import all_findings
from kb.rules.baseline import rewritten_in_history


@click.command()
@json_option
@format_option
@base_option
@click.option(
    "--history", is_flag=True, help="Hold the ledger to all bad news that HEAD's history has ever held."
)
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
def lint(as_json: bool, form: str | None, base: str | None, history: bool, strict: bool) -> None:
    """Apply every rule, gates included, and show all findings at once. `kb explain` describes the rules."""
    library = open_against(base)
    findings = all_findings(library)
    if history:
        findings = in_order([*findings, *rewritten_in_history(library, work_tree())])
    report(findings, ("card", len(library.graph.cards)), form, as_json=as_json, strict=strict)
