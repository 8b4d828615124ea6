"""lint."""

import click

from kb.cli import output
from kb.cli.common import base_option, json_option, open_against, work_tree
from kb.model.findings import in_order
from kb.rules import all_findings
from kb.rules.baseline import rewritten_in_history
from kb.store import git


@click.command()
@json_option
@click.option(
    "--format",
    "form",
    type=click.Choice(["text", "json", "github", "sarif"]),
    help="github and sarif give paths from the top of the git repository.  [default: text]",
)
@base_option
@click.option(
    "--history", is_flag=True, help="Hold the ledger to all bad news that HEAD's history has ever held."
)
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
def lint(as_json: bool, form: str | None, base: str | None, history: bool, strict: bool) -> None:
    """Apply every rule, gates included, and show all findings at once. `kb explain` describes the rules."""
    if as_json and form not in (None, "json"):
        raise click.UsageError(f"give --json or --format {form}, not both")
    library = open_against(base)
    findings, cards = all_findings(library), len(library.graph.cards)
    if history:
        findings = in_order([*findings, *rewritten_in_history(library, work_tree())])
    errors = sum(finding.severity == "error" for finding in findings)
    totals = (cards, "card"), (errors, "error"), (len(findings) - errors, "warning")
    summary = ", ".join(output.count(*total) for total in totals)
    if as_json or form == "json":
        output.as_json({"cards": cards, "findings": [finding.as_json() for finding in findings]})
    elif form in ("github", "sarif"):
        from kb.cli.annotations import sarif, workflow_command

        folder = git.folder_in_repository(work_tree().root)
        if form == "sarif":
            output.as_json(sarif(findings, folder))
        else:
            for line in (*(workflow_command(finding, folder) for finding in findings), summary):
                output.line(line)
    else:
        output.findings(findings)
        output.line(summary)
    if errors or (strict and findings):
        raise click.exceptions.Exit(1)
