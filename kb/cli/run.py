"""run."""

from contextlib import closing, suppress

import click

from kb.app.run import Report, Session
from kb.cli import output
from kb.cli.common import json_option, warn_if_ignored, work_tree
from kb.cli.completion import card_ids
from kb.cli.progress import Progress
from kb.cli.results import show_report
from kb.errors import KbError


@click.command()
@click.argument("names", nargs=-1, metavar="[ID]...", shell_complete=card_ids)
@json_option
@click.option("--stale", is_flag=True, help="Run only the checks that have no current result.")
@click.option(
    "--verify", is_flag=True, help="Write nothing; exit 0 when outcomes and values match the ledger."
)
@click.option(
    "--jobs", "-j", type=click.IntRange(1, 256), default=1, metavar="N", help="Run N checks at once."
)
def run(names: tuple[str, ...], as_json: bool, stale: bool, verify: bool, jobs: int) -> None:
    """Run checks and record them. An ID is a check, or a claim or formalization whose checks to run.

    Exits 1 unless every check meets. Each run is recorded as it ends, so Ctrl-C loses no finished one.
    """
    if stale and verify:
        raise click.UsageError("--verify compares current runs, so it doesn't go with --stale")
    session = Session(work_tree(), names, only_stale=stale, verify=verify)
    for check, why in session.passed_over.items():
        output.line(f"{check} has no run to verify yet: {why}", err=True)
    reports: dict[str, Report] = {}
    progress = Progress(len(session.checks))

    def finished(report: Report) -> None:
        check = report.run.card
        reports[check] = report
        progress.finish(check)
        if report.refusals and not verify:
            output.line(f"refused: {check} was not run: {'; '.join(report.refusals)}", err=True)
        if not as_json:
            show_report(report, brief=len(session.checks) > 1 and not names)

    with suppress(KeyboardInterrupt), closing(progress):
        session.run(jobs, finished, progress.update)
    if recorded := [report.file for report in reports.values() if report.file]:
        warn_if_ignored(recorded[0])
    passed, total = (
        sum(report.passed for report in reports.values()),
        output.count(len(session.checks), "check"),
    )
    if as_json:
        output.as_json({"runs": [reports[check].as_json() for check in session.checks if check in reports]})
    elif session.checks:
        output.line(f"{passed} of {total} {'matched the ledger' if verify else 'met'}")
    else:
        output.line("No check is stale." if stale else "No checks to run.")
    if len(reports) < len(session.checks):
        kept = "" if verify else ". Those are recorded; go on with `kb run --stale`"
        raise KbError(f"interrupted after {len(reports)} of {total}{kept}")
    if passed < len(reports):
        raise click.exceptions.Exit(1)
