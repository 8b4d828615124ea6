"""Two commands at once, and an author who saves a file while a command is at work."""

import errno
import os

import pytest

from kb.errors import Refusal
from kb.store import atomic
from tests.app.test_durability import COMMANDS, Trial, copy, prepare, site, visible
from tests.faults import KILLED, Command
from tests.support import CLAIM_FILE, FRM, FRM_FILE, PROJECTED

RENAME_FRM = ("rename", FRM, "FRM-b", "--yes")
WORDS = "# Saved a moment ago.\n"


def overlap(base, first, second, step):
    """The second command starts while the first stands at `step`, and goes as far as it can."""
    one = Command(base.root, *first, fault="pause", step=step).settle()
    assert one.paused
    other = Command(base.root, *second).settle()
    return one.finish(), other.finish()


def flushes(trial):
    """The steps at which a file is written but not yet in its place."""
    return [step for step, call in enumerate(trial.steps, 1) if call.startswith("os.fsync")]


@pytest.mark.parametrize(
    ("name", "first", "second"),
    [
        ("init", ("init", "inner", "--title", "One"), ("init", "inner", "--title", "Two")),
        ("new", ("new", "CPT", "a", "--title", "One"), ("new", "CPT", "a", "--title", "Two")),
        ("new", ("new", "CPT", "a"), ("new", "CPT", "A")),
        ("new", COMMANDS["rename"], ("new", "CPT", "tail")),
        ("project", COMMANDS["project"], COMMANDS["project"]),
        ("project", COMMANDS["project"], RENAME_FRM),
        ("project", RENAME_FRM, COMMANDS["project"]),
        ("import", COMMANDS["import"], (*COMMANDS["import"], "--into", "elsewhere")),
        ("freeze", COMMANDS["freeze"], ("rename", "PRO-v1", "PRO-v2", "--yes")),
        ("freeze", COMMANDS["freeze"], COMMANDS["freeze"]),
        ("unseal", COMMANDS["unseal"], COMMANDS["unseal"]),
    ],
)
def test_two_at_once_end_as_one_after_the_other(base, name, first, second):
    prepare(base, name)
    in_turn = copy(base, "in-turn")
    done = [Command(in_turn.root, *each).finish() for each in (first, second)]
    at_once = overlap(base, first, second, flushes(done[0])[0])
    assert [each.code for each in at_once] == [each.code for each in done]
    assert visible(base) == visible(in_turn)


def test_two_runs_at_once_are_both_kept(base):
    one, other = overlap(base, COMMANDS["run"], COMMANDS["run"], 1)
    assert (one.code, other.code, len(base.records("runs")), base.status()) == (0, 0, 2, "consistent")
    assert "waiting" not in other.output


def test_two_builds_into_one_folder_leave_one_whole_site(base):
    prepare(base, "build")
    trial = Trial(base, ("build",))
    for step, call in enumerate(trial.steps, 1):
        if call.startswith("os.rename"):
            both = copy(base, f"at-{step}")
            assert [each.code for each in overlap(both, ["build"], ["build"], step)] == [0, 0]
            assert site(visible(both)) == site(trial.new)


def test_a_killed_command_keeps_nobody_waiting(base):
    first = Command(base.root, "new", "CPT", "a", fault="pause", step=1).settle()
    second = Command(base.root, "new", "CPT", "b").settle()
    assert "waiting for" in second.output
    for reading in (
        ["lint"],
        ["rename", "CPT-cvar", "CPT-b", "--dry-run"],
        [*COMMANDS["import"], "--dry-run"],
    ):
        assert "waiting" not in Command(base.root, *reading).settle().output
    first.process.kill()
    first.paused = False
    assert (first.finish().code, second.finish().code) == (KILLED, 0)


def test_a_reviewer_at_the_prompt_keeps_nobody_waiting_and_signs_only_what_was_shown(base):
    signing = Command(base.root, "sign", "G1", FRM, fault="prompt").settle()
    renaming = Command(base.root, "rename", "CPT-vocabulary", "CPT-words", "--yes").settle()
    assert signing.paused and "waiting" not in renaming.output
    assert (renaming.finish().code, signing.finish().code, base.gate()) == (0, 0, "outdated")


@pytest.mark.parametrize(
    "meanwhile",
    [
        lambda base: base.append(FRM_FILE, WORDS),
        lambda base: base.card("DIS-new", f"text: On [[{FRM}]]."),
        lambda base: base.card("FRM-b", "stub: true"),
        lambda base: base.sign(),
        lambda base: Command(base.root, "new", "FRM", "B").finish(),
    ],
    ids=["an edit", "a new link", "the ID is taken", "a sign-off", "another command"],
)
def test_a_rename_does_only_what_was_confirmed(base, meanwhile):
    renaming = Command(base.root, "rename", FRM, "FRM-b", fault="prompt").settle()
    assert renaming.paused
    meanwhile(base)
    before = base.snapshot()
    assert (renaming.finish().code, base.snapshot()) == (1, before)


@pytest.mark.parametrize(
    ("name", "file"),
    [
        ("init", "inner/kb.yaml"),
        ("new", "cards/CPT-fresh.yaml"),
        ("project", f"cards/{PROJECTED}.yaml"),
        ("project", "cards/CLM-2506.06664-TH-2.yaml"),
        ("import", "cards/FRM-gripper.yaml"),
        ("rename", CLAIM_FILE),
        ("rename", "cards/CPT-tail.yaml"),
    ],
)
def test_what_an_author_saves_meanwhile_is_kept(base, name, file):
    prepare(base, name)
    trial = Trial(base, COMMANDS[name])
    placed = next(step for step, call in enumerate(trial.steps, 1) if call.endswith(file))
    step = max(step for step in flushes(trial) if step < placed)
    command = Command(base.root, *trial.arguments, fault="pause", step=step).settle()
    text = trial.old.get(file, b"").decode() + WORDS
    base.write(file, text)
    assert (command.finish().code, base.read(file)) == (1, text)
    assert file in command.output


def test_a_failed_import_takes_back_no_card_that_an_author_has_edited(base):
    trial = Trial(base, COMMANDS["import"])
    command = Command(base.root, *trial.arguments, fault="pause", step=flushes(trial)[-1]).settle()
    edited, *_ = sorted(base.git("ls-files", "--others", "cards/*-gripper.yaml").split())
    base.append(edited, WORDS)
    base.write("cards/FRM-gripper.yaml", WORDS)
    assert command.finish().code == 1
    assert base.read(edited).endswith(WORDS)
    assert visible(base).keys() - trial.old.keys() == {edited, "cards/FRM-gripper.yaml"}


@pytest.mark.parametrize("has_links", [True, False])
def test_a_new_file_replaces_none_that_appears_at_the_last_moment(tmp_path, monkeypatch, has_links):
    link = os.link

    def late(source, target):
        if target.name == "taken":
            target.write_text(WORDS)
        if not has_links:
            raise OSError(errno.EPERM, "as on exFAT")
        link(source, target)

    monkeypatch.setattr(os, "link", late)
    atomic.write_text(tmp_path / "free", "ours", replace=False)
    with pytest.raises(Refusal):
        atomic.write_text(tmp_path / "taken", "ours", replace=False)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"free": "ours", "taken": WORDS}
