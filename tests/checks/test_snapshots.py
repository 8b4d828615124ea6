"""Patterns bind a set of files, and a snapshot stands in for them where they are absent."""

import shutil

import pytest

from tests.support import Base

CHECK = """
verifies: CLM-wins
basis: reanalysis
method: compare
data: raw/{method}/{task}.csv
where: {step: 2}
params: {column: reward, by: method, a: ours, b: base, unit: task, claim: higher}
"""
SNAPSHOT = "snapshots/wins.csv"
GAINS = [10, 11, 12, 13, 14, 12, 11, 13]


def log(reward):
    return f"step,reward,note\n1,0,early\n2,{reward},late\n"


@pytest.fixture
def logs(tmp_path):
    base = Base.create(tmp_path)
    base.kb("init", code=0)
    for task, gain in enumerate(GAINS):
        base.write(f"raw/base/t{task}.csv", log(100 * task))
        base.write(f"raw/ours/t{task}.csv", log(100 * task + gain))
    base.card("CLM-wins", "statement: Ours beats the baseline.")
    base.card("VER-wins", CHECK)
    return base


@pytest.fixture
def taken(logs):
    logs.card("VER-wins", f"{CHECK}snapshot: {SNAPSHOT}")
    logs.kb("run", "VER-wins", code=0)
    return logs


def status(base):
    return base.status("CLM-wins")


def without_raw_files(base):
    shutil.rmtree(base.root / "raw")
    return base


@pytest.mark.parametrize(
    ("change", "said"),
    [
        (lambda base: base.write("raw/ours/new.csv", log(1)), "raw/ours/new.csv is newly relied on"),
        (lambda base: base.write("raw/ours/t0.csv", log(1)), "raw/ours/t0.csv changed"),
        (lambda base: (base.root / "raw/ours/t0.csv").unlink(), "raw/ours/t0.csv is no longer relied on"),
    ],
)
@pytest.mark.parametrize("snapshot", ["", f"snapshot: {SNAPSHOT}"])
def test_a_run_binds_the_set_of_files(logs, snapshot, change, said):
    logs.card("VER-wins", CHECK + snapshot)
    (run,) = logs.json("run", "VER-wins", code=0)["runs"]
    assert (run["values"]["difference"], status(logs)) == (12, "supported")
    reading = run["reading"]
    assert (reading["files"], reading["rows_read"], reading["rows_used"]) == (16, 32, 16)
    logs.write("raw/ours/notes.txt", "No match.")
    assert status(logs) == "supported"
    change(logs)
    assert status(logs) == "stale"
    assert said in logs.reasons("CLM-wins")


def test_with_no_snapshot_absent_files_make_a_run_stale(logs):
    logs.kb("run", "VER-wins", code=0)
    assert status(without_raw_files(logs)) == "stale"
    assert "no file matches raw/{method}/{task}.csv" in logs.kb("run", "VER-wins").output


def test_a_snapshot_holds_the_rows_and_columns_that_were_used(taken):
    text = taken.read(SNAPSHOT)
    assert len(text.splitlines()) == 1 + 16
    assert "late" not in text


@pytest.mark.parametrize("flags", [[], ["-j", "2"]])
def test_where_the_raw_files_are_absent_the_snapshot_stands_in(taken, flags):
    assert "snapshot" not in taken.reasons("CLM-wins")
    without_raw_files(taken)
    assert (status(taken), taken.rules()) == ("supported", [])
    assert f"stands on its snapshot {SNAPSHOT}" in taken.reasons("CLM-wins")
    before = taken.snapshot()
    (run,) = taken.json("run", "--verify", *flags, code=0)["runs"]
    assert (run["from_snapshot"], run["mismatches"], run["values"]["difference"]) == (SNAPSHOT, [], 12)
    assert taken.snapshot() == before
    assert len(taken.json("data", "VER-wins", "--limit", "99", code=0)["rows"]) == 16


@pytest.mark.parametrize("raw", [True, False])
def test_an_edited_snapshot_proves_nothing(taken, raw):
    if not raw:
        without_raw_files(taken)
    taken.edit(SNAPSHOT, "713", "799")
    assert status(taken) == "stale"
    assert taken.kb("run", "VER-wins").exit_code == (0 if raw else 1)
    assert ("713" in taken.read(SNAPSHOT)) == raw


def test_a_snapshot_does_not_stand_in_for_other_rows(taken):
    without_raw_files(taken).edit("cards/VER-wins.yaml", "step: 2", "step: 1")
    assert status(taken) == "stale"
    assert taken.json("run", "VER-wins", code=1)["runs"][0]["outcome"] == "error"


def test_a_new_question_can_be_put_to_the_same_rows(taken):
    without_raw_files(taken).edit("cards/VER-wins.yaml", "claim: higher", "claim: lower")
    assert taken.json("run", "VER-wins", code=1)["runs"][0]["outcome"] == "fails"
    assert status(taken) == "contradicted"


def test_a_file_that_is_no_snapshot_is_never_overwritten(logs):
    logs.write("thesis.csv", "my,only\ncopy,1\n")
    logs.card("VER-wins", f"{CHECK}snapshot: thesis.csv")
    assert "thesis.csv exists and is no snapshot" in logs.kb("run", "VER-wins", code=1).output
    assert logs.read("thesis.csv") == "my,only\ncopy,1\n"


@pytest.mark.parametrize("path", ["../out.csv", "cards/a.yaml", "ledger/a.csv"])
def test_a_snapshot_may_not_lie_outside_or_among_the_cards_and_records(logs, path):
    logs.card("VER-wins", f"{CHECK}snapshot: {path}")
    assert logs.kb("run", "VER-wins").exit_code != 0
    assert not (logs.root / path).exists()


def test_two_checks_may_not_share_a_snapshot(taken):
    taken.card("VER-other", f"{CHECK.replace('step: 2', 'step: 1')}snapshot: {SNAPSHOT}")
    assert any("snapshot" in finding["message"] for finding in taken.findings())
