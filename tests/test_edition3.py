"""tests/edition3 holds own kinds and fields, macros, a house rule, a model's draft and records of edition 3.

Every later release must open it alike. Never edit or regenerate it: a change that fails here needs a
migration. Its data and its reviewer are made up.
"""

import shutil

import pytest

from tests.support import PROJECT, Base, digest_of_folder

FROZEN = PROJECT / "tests/edition3"


@pytest.fixture
def old(tmp_path):
    return Base.create(shutil.copytree(FROZEN, tmp_path / "old"))


def test_it_has_not_been_edited():
    assert digest_of_folder(FROZEN) == "df8ad52807c2de45a9becbbe728ac5029f25b20efcedc278e12a081d71d09a90"


def test_it_opens_whole_with_the_same_states(old):
    assert old.json("lint", code=0)["cards"] == len(list(FROZEN.glob("cards/*.yaml")))
    assert old.rules() == ["house/open-questions"]
    assert (old.gate("FRM-a"), old.gate("QST-why", "G2")) == ("signed", "signed")
    assert (old.status("CLM-cheap"), old.status("CLM-a-TH-1")) == ("supported", "untested")
    assert (old.summary("VER-cheap")["freeze"], old.summary("VER-cheap")["timing"]) == ("frozen", "frozen")
    assert old.json("show", "FRM-a")["model_drafted"]


def test_its_records_still_cover_its_macros_and_own_links(old):
    old.edit("kb.yaml", "mathbb{R}", "mathbb{Z}")
    assert (old.gate("FRM-a"), old.gate("QST-why", "G2")) == ("signed", "outdated")
    assert old.status("CLM-cheap") == "stale"


def test_its_run_recomputes_and_its_site_builds(old):
    old.kb("run", "--verify", code=0)
    old.kb("build", code=0)
    assert "cards/QST-why.html" in old.read("_site/questions.html")
