"""tests/format1 was written by the first release, and every later one must open it with the same states.

Never edit or regenerate it: a change that fails here needs a migration. Its source, data and reviewers are
made up, and its signing key was thrown away.
"""

import shutil

import pytest

from tests.support import PROJECT, Base, digest_of_folder

FROZEN = PROJECT / "tests/format1"


@pytest.fixture
def old(tmp_path):
    return Base.create(shutil.copytree(FROZEN, tmp_path / "old"))


def test_it_has_not_been_edited():
    assert digest_of_folder(FROZEN) == "b9f3a4caeda4bf86f1ad19948360fd834e54ae8964a1128e91ef28bf8a0e3f5f"


def test_it_opens_whole(old):
    report = old.json("lint", code=0)
    assert report["cards"] == len(list(FROZEN.glob("cards/*.yaml")))
    assert "void-review" not in [finding["rule"] for finding in report["findings"]]


@pytest.mark.parametrize(
    ("key", "expected"),
    [
        (
            "status",
            {
                "CLM-blocked": "blocked",
                "CLM-contradicted": "contradicted",
                "CLM-contested": "contested",
                "CLM-rival": "contested",
                "CLM-stale": "stale",
                "CLM-loosened": "inconclusive",
                "CLM-holdout": "supported",
                "CLM-signed-TH-1": "supported",
                "FRM-signed/TH-1": "supported",
                "CLM-amended": "consistent",
                "CLM-python": "consistent",
                **dict.fromkeys(["CLM-reported", "EVI-for", "EVI-against", "EVI-signed-OB-1"], "reported"),
                "CLM-untested": "untested",
            },
        ),
        (
            "gates",
            {
                "BMK-a": {"G2": "signed"},
                "FRM-signed": {"G1": "signed"},
                "FRM-outdated": {"G1": "outdated"},
                "FRM-renamed": {"G1": "rejected"},
                "FRM-pending": {"G1": "pending"},
            },
        ),
        ("holdout", {"PRO-v1": "touched", "PRO-v2": "sealed"}),
        (
            "timing",
            {
                **dict.fromkeys(["VER-first", "VER-holdout"], "frozen"),
                "VER-second": "amended",
                **dict.fromkeys(["VER-fails", "VER-loosened", "VER-python", "VER-theorem"], "post-hoc"),
            },
        ),
    ],
)
def test_its_states_are_the_same(old, key, expected):
    cards = old.json("status", code=0)["cards"]
    assert {card: state[key] for card, state in cards.items() if state.get(key)} == expected


def test_its_signature_is_really_verified(old):
    settings = old.read("kb.yaml")
    key = settings.partition("ssh-ed25519 ")[2].partition(" ")[0]
    old.write("kb.yaml", settings.replace(key, key[:-4] + "AAAA"))
    assert old.gate("FRM-signed") == "pending"


def test_its_runs_recompute_and_its_site_builds(old):
    old.kb("run", "--verify", "VER-theorem", "VER-fails", "VER-holdout", "VER-python", code=0)
    assert "0 created, 0 updated" in old.kb("project", "FRM-signed", code=0).stdout
    old.kb("build", code=0)
    assert "<del>read</del><ins>edited</ins>" in old.read("_site/library/reviews.html")
