"""Printing findings in lint's formats, and exiting by them."""

import click

from kb.cli import output
from kb.cli.common import work_tree
from kb.model.findings import Finding
from kb.store import git

format_option = click.option(
    "--format",
    "form",
    type=click.Choice(["text", "json", "github", "sarif"]),
    help="github and sarif give paths from the top of the git repository.  [default: text]",
)


def report(
    findings: list[Finding], counted: tuple[str, int], form: str | None, *, as_json: bool, strict: bool
) -> None:
    """`counted` says what was looked at, and how many."""
    if as_json and form not in (None, "json"):
        raise click.UsageError(f"give --json or --format {form}, not both")
    errors = sum(finding.severity == "error" for finding in findings)
    totals = counted[::-1], (errors, "error"), (len(findings) - errors, "warning")
    summary = ", ".join(output.count(*total) for total in totals)
    if as_json or form == "json":
        output.as_json(
            {f"{counted[0]}s": counted[1], "findings": [finding.as_json() for finding in findings]}
        )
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
