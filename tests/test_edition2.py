"""tests/edition2 holds what format 1 has gained since tests/format1. Every later release must open it alike.

Never edit or regenerate it: a change that fails here needs a migration. Its data and its reviewer are made
up. The raw files of two checks are absent on purpose.
"""

import shutil

import pytest

from tests.support import PROJECT, Base, digest_of_folder

FROZEN = PROJECT / "tests/edition2"


@pytest.fixture
def old(tmp_path):
    return Base.create(shutil.copytree(FROZEN, tmp_path / "old"))


def test_it_has_not_been_edited():
    assert digest_of_folder(FROZEN) == "68def7adc26d210f593334bee587b8a99ce650c735941baea931f6aa7a5933d8"


def test_it_opens_whole(old):
    report = old.json("lint", code=0)
    assert report["cards"] == len(list(FROZEN.glob("cards/*.yaml")))
    assert "number-not-checked" in [finding["rule"] for finding in report["findings"]]


def test_its_states_are_the_same(old):
    cards = old.json("status", code=0)["cards"]
    assert {card: state["status"] for card, state in cards.items() if state["status"]} == {
        **dict.fromkeys(["CLM-wins", "CLM-map", "CLM-described", "CLM-own"], "supported"),
        **dict.fromkeys(["CLM-open", "CLM-premise"], "inconclusive"),
        "CLM-crossing": "consistent",
        "CLM-refuted": "contradicted",
        "CLM-old": "stale",
        "CLM-new": "untested",
        **dict.fromkeys(["FRM-a/TH-1", "CLM-a-TH-1"], "contested"),
        "EVI-a-OB-1": "reported",
    }
    assert [failure["holds"] for failure in cards["CLM-new"]["failures"]] == [False]
    assert (cards["VER-table"]["outcome"], cards["BMK-a"]["gates"]) == ("measured", {"G2": "signed"})
    assert (cards["VER-own"]["freeze"], cards["VER-own"]["timing"]) == ("frozen", "frozen")


def test_its_review_outlasts_a_rewrap_and_a_year_that_came_after_it(old):
    (review,) = old.records("reviews/FRM-a")
    assert ("year: 2025" in old.read("cards/PPR-a.yaml"), '"year"' in review.read_text()) == (True, False)
    assert old.gate("FRM-a") == "signed"


def test_its_freeze_covers_the_settings_under_inputs(old):
    old.write("checks/limits.yaml", "limit: 30\n")
    assert old.summary("VER-own")["freeze"] == "changed"


def test_its_runs_recompute_its_papers_are_current_and_its_site_builds(old):
    checks = [path.stem for path in FROZEN.glob("cards/VER-*.yaml") if path.stem != "VER-old"]
    old.kb("run", "--verify", *checks, code=0)
    old.kb("paper", "check", code=0)
    old.kb("build", code=0)
