"""--stale, --jobs, progress, Ctrl-C and facets."""

import os
import signal
import subprocess
import sys
import time

import pytest

from kb.cli import progress
from tests.support import CHECK, CHECK_FILE, CLAIM, CLAIM_FILE


def copy_check(base, name, *edits):
    text = base.read(CHECK_FILE).replace(CHECK, name)
    for old, new in edits:
        text = text.replace(old, new)
    base.write(f"cards/{name}.yaml", text)


def ran(base, *flags):
    return {run["check"]: run["outcome"] for run in base.json("run", *flags)["runs"]}


def test_stale_runs_only_what_has_no_current_result(base):
    base.kb("run", code=0)
    copy_check(base, "VER-new")
    assert ran(base, "--stale") == {"VER-new": "meets"}
    assert ran(base, "--stale") == {}
    base.edit(CHECK_FILE, "max: 10", "max: 11")
    assert ran(base, "--stale") == {CHECK: "meets"}


def test_jobs_give_the_same_results_and_survive_a_killed_check(base):
    copy_check(base, "VER-tight", ("max: 10", "max: 9"))
    base.kb("run", code=1)
    base.kb("run", "--verify", "--jobs", "2", code=0)
    base.card(
        "VER-killed",
        f"verifies: {CLAIM}\nbasis: formula\nmethod: command\nparams: {{command: [sh, -c, kill -9 $PPID]}}",
    )
    assert ran(base, "-j", "2") == {"VER-killed": "error", CHECK: "meets", "VER-tight": "fails"}


def test_resampling_shows_progress(base, monkeypatch):
    monkeypatch.setattr(progress, "_SECONDS_BETWEEN_LINES", 0)
    assert f"[0/1] {CHECK} 100%" in base.kb("run", "--json", code=0).stderr


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_ctrl_c_loses_no_finished_run_and_leaves_no_process(base, jobs):
    command = "[sh, -c, 'echo $$ > pid.tmp; mv pid.tmp pid; exec sleep 600']"
    base.card("VER-z", f"verifies: {CLAIM}\nbasis: formula\nmethod: command\nparams: {{command: {command}}}")
    arguments = [sys.executable, "-m", "kb", "run", "-j", jobs]
    process = subprocess.Popen(
        arguments,
        cwd=base.root,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    )
    assert CHECK in process.stdout.readline()
    while not (base.root / "pid").exists():
        assert process.poll() is None
        time.sleep(0.05)
    os.killpg(process.pid, signal.SIGINT)
    _, errors = process.communicate()
    assert (process.returncode, "interrupted after 1 of 2" in errors, "Traceback" in errors) == (
        2,
        True,
        False,
    )
    assert (base.summary(CHECK)["outcome"], base.summary("VER-z")["outcome"]) == ("meets", "not-run")
    with pytest.raises(ProcessLookupError):
        os.kill(int(base.read("pid")), 0)


def test_each_facet_needs_its_own_strong_check_and_the_worst_wins(base):
    base.append(CLAIM_FILE, "needs: [tail, shift]\n")
    base.edit(CHECK_FILE, "basis: synthetic", "basis: reanalysis\nfacet: tail")

    def after(*edits):
        copy_check(base, "VER-shift", *edits)
        base.kb("run")
        assert (base.kb("status", CLAIM, "--require", "supported").exit_code == 0) == (
            base.status() == "supported"
        )
        return base.status()

    shift = ("facet: tail", "facet: shift")
    assert after(("facet: tail", "facet: shfit")) == "inconclusive"
    assert [(f["rule"], f["hint"]) for f in base.findings()] == [("unknown-facet", "did you mean shift?")]
    assert after(shift, ("reanalysis", "synthetic")) == "consistent"
    assert after(shift) == "supported"
    assert after(shift, ("max: 10", "max: 9")) == "contradicted"
