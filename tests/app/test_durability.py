"""Each writing command, killed or out of space in the middle of its writes."""

import random
import re
import shutil
from collections import Counter
from pathlib import Path

import pytest

from tests.faults import KILLED, Command
from tests.support import CHECK, CHECK_FILE, FRM, FRM_FILE, PROJECT, Base

DOCUMENT = PROJECT / "tests/exchange/documents/gripper.md"
COMMANDS = {
    "init": ("init", "inner"),
    "new": ("new", "CPT", "fresh"),
    "schema": ("schema",),
    "sign": ("sign", "G1", FRM, "--yes"),
    "reject": ("reject", "G1", FRM, "--note", "AX-1 is not in the source"),
    "freeze": ("freeze", "PRO-v1"),
    "unseal": ("unseal", "PRO-v1"),
    "project": ("project", FRM),
    "run": ("run", CHECK),
    "import": ("import", "frm", DOCUMENT),
    "rename": ("rename", "CPT-cvar", "CPT-tail", "--yes"),
    "export": ("export", "csv", "--out", "matrix.csv"),
    "build": ("build",),
}
# All files go through one function, so one command dies at every call, and the others where they differ.
DEATHS = {
    "new": ("",),
    "project": ("os.link", "os.rename"),
    "rename": ("os.rename",),
    "build": ("os.rename",),
}


def prepare(base, name):
    """Gives the command something to do, and something to lose."""
    base.write(".gitignore", "/_site/\n")
    if name in ("freeze", "unseal"):
        base.card("PRO-v1", "rules: [CVaR is at most 10]\nholdout: data/episodes.csv")
        base.edit(CHECK_FILE, "basis: synthetic", "basis: reanalysis\nprotocol: PRO-v1")
    if name == "unseal":
        base.kb("freeze", "PRO-v1", code=0)
    if name in ("project", "reject"):
        base.sign()
        base.kb("project", FRM, code=0)
    if name == "project":
        base.append("cards/CLM-2506.06664-TH-1.yaml", "notes: An author's words.\n")
        base.edit(FRM_FILE, "same number", "same count")
        base.edit(FRM_FILE, "observations:", "  - id: TH-2\n    statement: A second.\nobservations:")
        base.sign()
    if name == "export":
        base.write("matrix.csv", "the last export\n")
    if name == "build":
        assert Command(base.root, "build").finish().code == 0
        base.edit("kb.yaml", "Example knowledge base", "Second edition")
    base.commit()


def copy(base, name):
    return Base(shutil.copytree(base.root, base.root.parent / name / "base"))


def visible(base):
    """The files that git shows or that a site serves. Records differ by their dates, so they are numbered."""
    names = base.git("ls-files", "-z", "--cached", "--others", "--exclude-standard").split("\0")
    found, records = {}, Counter()
    for path in filter(Path.is_file, [*(base.root / name for name in names), *base.root.glob("_site/**/*")]):
        name = path.relative_to(base.root)
        if re.fullmatch(r"\d{8}T\d{6}-\w{12}\.json", name.name):
            records[name.parent] += 1
            found[f"{name.parent}/{records[name.parent]}"] = b""
        else:
            found[str(name)] = path.read_bytes()
    return found


def passes(base):
    cards = base.json("status")["cards"]
    states = (
        (card, state)
        for card, each in cards.items()
        for state in (each["status"], each.get("outcome"), *each["gates"].values())
    )
    return {
        (card, state) for card, state in states if state in ("signed", "meets", "consistent", "supported")
    }


class Trial:
    """A knowledge base before a command and after it, to hold an interrupted one against."""

    def __init__(self, base, arguments):
        self.arguments = arguments
        whole = copy(base, "whole")
        done = Command(whole.root, *arguments).finish()
        assert done.code == 0, done.output
        self.steps, self.old, self.new = done.steps, visible(base), visible(whole)
        self.earned = passes(base) | passes(whole)
        assert self.steps and self.old != self.new

    def at(self, *calls):
        """The steps that are one of these calls."""
        return [step for step, call in enumerate(self.steps, 1) if call.startswith(calls)]

    def judge(self, hurt):
        found = visible(hurt)
        for name, content in found.items():
            assert name in self.old or name in self.new, f"litter: {name}"
            # A rename edits a card, and then moves it.
            moved = name not in self.new and content in self.new.values()
            assert moved or content in (self.old.get(name), self.new.get(name)), f"half-written: {name}"
        assert all(name in found for name in self.old.keys() & self.new.keys() if "_site/" not in name)
        assert site(found) in (site(self.old), site(self.new), {})
        assert "damaged-record" not in hurt.rules()
        assert passes(hurt) <= self.earned
        if found != self.new:
            again = Command(hurt.root, *self.arguments).finish()
            assert again.code == 0, again.output
            assert visible(hurt) == self.new


def site(files):
    return {name: content for name, content in files.items() if name.startswith("_site/")}


@pytest.mark.parametrize("name", COMMANDS)
def test_killed_it_leaves_whole_files_and_finishes_when_run_again(base, name):
    prepare(base, name)
    trial = Trial(base, COMMANDS[name])
    steps = {*trial.at(*DEATHS.get(name, ())), random.Random(name).choice(trial.at("os.fsync", "os.rename"))}
    cuts = [("cut", 40)] if name in ("sign", "rename", "export") else []
    for fault, step in [*(("kill", step) for step in steps), *cuts]:
        hurt = copy(base, f"{fault}-{step}")
        code = Command(hurt.root, *trial.arguments, fault=fault, step=step).finish().code
        assert code == KILLED if fault == "kill" else code < 0
        trial.judge(hurt)


@pytest.mark.parametrize("name", ["init", "sign", "project", "run", "import", "rename", "export", "build"])
def test_a_full_disk_is_a_clear_error_that_loses_nothing(base, name):
    prepare(base, name)
    trial = Trial(base, COMMANDS[name])
    step = (trial.at("os.fsync") or trial.at("os.mkdir"))[-1]
    hurt = copy(base, "full")
    failed = Command(hurt.root, *trial.arguments, fault="full", step=step).finish()
    assert failed.code == 2
    assert re.search(rf"(?m)^error: {re.escape(str(hurt.root))}/[\w/.-]+: No space left", failed.output)
    assert ".kb-" not in failed.output and not list(hurt.root.rglob(".kb-*.tmp"))
    assert site(visible(hurt)) == site(trial.old)
    trial.judge(hurt)


def test_a_killed_build_costs_no_site_even_if_the_next_one_fails(base):
    prepare(base, "build")
    trial = Trial(base, ("build",))
    renames = [step for step, call in enumerate(trial.steps, 1) if re.fullmatch(r"os.rename .*/_site", call)]
    assert Command(base.root, "build", fault="kill", step=renames[-1]).finish().code == KILLED
    base.write("site/index.md", b"\xff")
    assert "UTF-8" in base.kb("build", code=2).stderr
    assert site(visible(base)) == site(trial.old)
    assert not list(base.root.glob(".kb-*"))
