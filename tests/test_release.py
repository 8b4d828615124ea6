"""A program that was written against the first release still finds all that it used.

release.json holds what commit d62e422 offered, and what it printed for tests/format1. Never edit it.
"""

import csv
import inspect
import json
import pkgutil
import shutil

import pytest

from tests.interface import commands, key_paths, options
from tests.support import PROJECT, Base

RELEASE = json.loads((PROJECT / "tests/release.json").read_text("utf-8"))


@pytest.fixture
def old(tmp_path):
    base = Base.create(shutil.copytree(PROJECT / "tests/format1", tmp_path / "old"))
    base.commit()
    return base


def test_its_commands_and_flags():
    today = dict(commands())
    for name, flags in RELEASE["flags"].items():
        assert set(flags.split()) <= {flag for option in options(today[name]) for flag in option.opts}, name


def test_its_rules_have_their_names_and_levels(old):
    today = dict(line.split()[:2] for line in old.kb("explain", code=0).stdout.splitlines())
    assert RELEASE["rules"].items() <= today.items()


@pytest.mark.parametrize("line", RELEASE["json"])
def test_its_exit_codes_and_json_keys(old, line):
    then = RELEASE["json"][line]
    printed = json.loads(old.kb(*line.split(), code=then["exit"]).stdout)
    assert set(then["keys"].split()) <= key_paths(printed)


def test_the_columns_of_its_spreadsheet_keep_their_places(old):
    then = RELEASE["columns of export csv"].split(",")
    header = next(csv.reader(old.kb("export", "csv", code=0).stdout.lstrip("\ufeff").splitlines()))
    assert header[: len(then)] == then


def test_its_methods_have_their_parameters_and_values(old):
    today = {method["name"]: method for method in old.json("methods", code=0)["methods"]}
    for name, then in RELEASE["methods"].items():
        assert set(then["params"].split()) <= {param["name"] for param in today[name]["params"]}, name
        assert set(then["values"].split()) <= set(today[name]["values"]), name


def test_its_functions_take_the_same_arguments():
    """A `*` marks an argument that can be given only by name."""
    for name, arguments in RELEASE["functions"].items():
        signature = inspect.signature(pkgutil.resolve_name(name))
        by_place = [each for each in arguments.split() if not each.startswith("*")]
        by_name = [each[1:] for each in arguments.split() if each.startswith("*")]
        assert list(signature.parameters)[: len(by_place)] == by_place, name
        signature.bind(*by_place, **dict.fromkeys(by_name))
