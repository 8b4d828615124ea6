"""A test report from elsewhere vouches only for the code that it was written for."""

from kb.checks.plans import Plan
from kb.model.records import Binding, Run
from kb.store.ledger import Ledger


def old_report(plan: Plan, ledger: Ledger, binds: Binding) -> list[str]:
    """Why a check may not read its report. The code is that with which any check first read it."""
    if not plan.method.reports_on_code:
        return []
    report = plan.main.data
    runs = sorted((entry.record for entry in ledger.every(Run)), key=lambda run: run.date)
    readings = [
        run
        for run in runs
        if run.outcome != "error"
        and run.check["method"] == plan.method.name
        and binds.files.get(report) in map(run.binds.files.get, run.data)
    ]
    folders = tuple(f"{folder}/" for folder in plan.folders)
    left = {path for run in readings for path in run.code if path.startswith(folders)}
    changed = []
    for path in sorted({*plan.code, *plan.tested(), *left} - {report}):
        first = next((run for run in readings if _knew_of(run, path)), None)
        if first and first.differing(binds.files, [path]):
            changed.append(path)
    advice = "Run the tests again, and save their new report"
    return [f"{report} was written before {', '.join(changed[:5])} changed. {advice}"] if changed else []


def _knew_of(run: Run, path: str) -> bool:
    """Whether a run bound the file, or would have if it had existed."""
    return path in run.binds.files or any(path.startswith(f"{folder}/") for folder in run.folders)
