"""The processes of `kb run --jobs`, and Ctrl-C."""

import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from kb.checks import interrupts
from tests.support import CHECK, CHECK_FILE, CLAIM

KB = Path(sys.executable).with_name("kb")


def listen_to_ctrl_c():
    """A shell starts a background job with Ctrl-C ignored."""
    return signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def listening():
    before = listen_to_ctrl_c()
    yield
    signal.signal(signal.SIGINT, before)


@pytest.mark.parametrize("kb", [[KB], [sys.executable, "-m", "kb"]], ids=["script", "module"])
def test_no_file_of_the_root_passes_for_a_module_of_pythons(base, kb):
    for name in ("random", "click", "socket"):
        base.write(f"{name}.py", "open('executed', 'w').close()\n")
    # The user's own code still finds what lies beside it.
    base.write("checks/answer.py", "TEXT = 'true'\n")
    base.write("checks/main.py", "import answer\nprint(answer.TEXT)\n")
    params = f"{{command: [{sys.executable}, checks/main.py], inputs: [checks]}}"
    base.card("VER-own", f"verifies: {CLAIM}\nbasis: formula\nmethod: command\nparams: {params}")
    done = subprocess.run([*kb, "run", "-j2"], cwd=base.root, capture_output=True, text=True)
    assert "2 of 2 checks met" in done.stdout, done.stdout + done.stderr
    assert not (base.root / "executed").exists()


def test_ctrl_c_while_the_workers_start(base, tmp_path):
    base.write("cards/VER-b.yaml", base.read(CHECK_FILE).replace(CHECK, "VER-b"))
    # Ctrl-C goes to the whole group, at the moment when the workers' server has begun to import.
    (tmp_path / "sitecustomize.py").write_text(
        "import os, signal, sys\n"
        "if 'forkserver' in ' '.join(sys.orig_argv):\n"
        "    os.killpg(0, signal.SIGINT)\n"
    )
    done = subprocess.run(
        [KB, "run", "-j2"],
        cwd=base.root,
        env=os.environ | {"PYTHONPATH": str(tmp_path)},
        capture_output=True,
        text=True,
        start_new_session=True,
        preexec_fn=listen_to_ctrl_c,
    )
    assert done.returncode == 2 and done.stderr.startswith("error: interrupted after")
    assert "Traceback" not in done.stderr


def test_ctrl_c_that_a_library_turns_into_an_error_is_not_recorded(base, monkeypatch, listening):
    def query(*_, **__):
        try:
            signal.raise_signal(signal.SIGINT)
        except KeyboardInterrupt:
            raise RuntimeError("Query interrupted") from None  # As DuckDB does.

    monkeypatch.setattr("kb.checks.inputs.select", query)
    assert "interrupted after 0 of 1" in base.kb("run", code=2).stderr
    assert base.records("runs") == []


def test_ctrl_c_that_is_held_back_is_not_lost(listening):
    steps = []
    with suppress(KeyboardInterrupt):
        with interrupts.held_back():
            signal.raise_signal(signal.SIGINT)
            steps.append("inside")
        steps.append("after")
    assert steps == ["inside"]


def test_a_second_ctrl_c_counts_unless_the_first_is_being_handled(listening):
    steps = []
    with suppress(KeyboardInterrupt), interrupts.allowed():
        with suppress(KeyboardInterrupt):  # As a library may.
            signal.raise_signal(signal.SIGINT)
        try:
            signal.raise_signal(signal.SIGINT)
            steps.append("went on")
        finally:
            signal.raise_signal(signal.SIGINT)
            steps.append("cleaned up")
    assert steps == ["cleaned up"]
