"""Printing a run, for run, claim, show and data."""

from typing import TYPE_CHECKING

from kb.cli import output
from kb.model.records import Reading, Run
from kb.status.reasons import TIMINGS

if TYPE_CHECKING:
    from kb.app.run import Report

_INDENT = " " * 15


def show_report(report: "Report", *, brief: bool) -> None:
    """`brief` leaves out the values, and all about a check that plainly meets."""
    run = report.run
    output.line(output.state(run.outcome, 13), (run.card, "bold"))
    plainly_meets = run.outcome in ("meets", "measured") and not any(
        each.uncertain for each in run.conditions
    )
    lines = details(run) if not brief else [] if plainly_meets else list(run.reasons)
    if brief:
        lines += cautions(run)
    if report.rows_before is not None:
        lines.append(f"the data has changed: {report.rows_before} rows before, {sum(run.rows.values())} now")
    if report.from_snapshot:
        lines.append(f"the raw files are absent, so it was computed from the snapshot {report.from_snapshot}")
    for line in lines:
        output.line(_INDENT, line)
    for mismatch in report.mismatches or ():
        output.line(_INDENT, ("mismatch", "red"), f": {mismatch}")


def details(run: Run) -> list[str]:
    scalars = {name: value for name, value in run.values.items() if not isinstance(value, list | dict)}
    lines = ["  ".join(f"{name}={shown(value)}" for name, value in scalars.items()), *run.reasons]
    if run.reading:
        lines.append(accounts(run.reading))
    if run.control and run.control.outcome == "fails":
        lines.append("the control fails, as it must")
    if run.registration.protocol and run.outcome != "error":
        lines.append(f"{run.registration.protocol}: {TIMINGS[run.registration.timing]}")
    return [line for line in lines if line] + cautions(run)


def cautions(run: Run) -> list[str]:
    """What is shown even in a long list."""
    lines = list(run.reading.notes) if run.reading else []
    if run.check.get("descriptive"):
        lines.append("it is descriptive: it speaks of these rows only")
    return lines + [f"kb can't see {what}, so this check isn't strong" for what in run.unwatched]


def accounts(reading: Reading) -> str:
    used = (
        f"used {reading.rows_used:,} of {reading.rows_read:,} rows in {output.count(reading.files, 'file')}"
    )
    left_out = ", ".join(f"{count:,} ({cause})" for cause, count in reading.left_out.items())
    return f"{used}; left out {left_out}" if left_out else used


def shown(value: object) -> str:
    return f"{value:.8g}" if isinstance(value, float) else str(value)
