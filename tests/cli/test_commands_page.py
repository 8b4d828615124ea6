"""docs/reference/commands.md has every command, flag and JSON key, and no flag that kb lacks."""

import re
import shutil

import pytest

from kb.cli import cli
from tests.interface import commands, key_paths, options
from tests.support import PROJECT, Base

PAGE = (PROJECT / "docs/reference/commands.md").read_text("utf-8")
SECTIONS = dict(part.split("\n", 1) for part in PAGE.split("\n## ")[1:])
COMMANDS = dict(commands())
FLAG = r"--[a-z][a-z-]*"


def synopses(name):
    """The first cells of the command's rows, in the tables that say what it writes."""
    tables = "".join(text for text in SECTIONS.values() if "| Writes |" in text)
    return " ".join(re.findall(rf"^\| (`{name}[ `][^|]*)\|", tables, re.MULTILINE))


def flags_of(command):
    shown = (option for option in options(command) if not option.hidden)
    return {flag for option in shown for flag in option.opts + option.secondary_opts if flag.startswith("--")}


@pytest.mark.parametrize("name", COMMANDS)
def test_a_command_is_there_with_its_flags(name):
    flags, first = flags_of(COMMANDS[name]), name.split()[0]
    assert synopses(name)
    assert set(re.findall(FLAG, synopses(name))) <= flags
    further = {
        "claim": SECTIONS["Claim and data"],
        "data": SECTIONS["Claim and data"],
        "import": SECTIONS["Import and export"].partition("Every import")[2],
    }
    assert flags - {"--json"} <= set(re.findall(FLAG, synopses(name) + further.get(first, "")))
    has_json = any(f"\n| `{each}` |" in SECTIONS["JSON"] for each in (name, first))
    assert has_json == ("--json" in flags)


def test_it_names_no_other_flag():
    known = {"--help"}.union(*map(flags_of, (cli, *COMMANDS.values())))
    assert set(re.findall(FLAG, PAGE)) <= known


@pytest.mark.parametrize(
    "line",
    [
        "lint",
        "status",
        "list",
        "show VER-fails",
        "trace CLM-signed-TH-1",
        "impact PPR-a",
        "gate",
        "diff main",
        "run VER-fails",
        "data VER-fails --limit 0",
        "paper appendix",
        "import bibtex a.bib",
    ],
)
def test_each_key_of_the_json_is_there(tmp_path, line):
    base = Base.create(shutil.copytree(PROJECT / "tests/format1", tmp_path / "base"))
    base.commit()
    base.edit("cards/CLM-holdout.yaml", "It holds", "It always holds")
    base.write("a.bib", "@misc{b, title={B}}")
    keys = {path.rpartition(".")[2] for path in key_paths(base.json(*line.split()))} - {"*"}
    assert keys and keys <= set(re.findall(r'"(\w+)"', SECTIONS["JSON"]))
