"""An amendment replaces a check only for the claims that it tests in the same way."""

import pytest

from tests.quick import REASON, quick  # noqa: F401


@pytest.fixture
def amended(kb):
    kb.claim(scope={"task": "t", "level": "1"}, needs=["x"])
    kb.claim("CLM-b")
    kb.check(scope={"task": "t"}, facet="x")
    kb.copy("VER-a", "VER-b", amends="VER-a", reason=REASON)
    return kb


def counted(kb, claim="CLM-a"):
    return [history.check.id for history in kb.state(claim).counted]


@pytest.mark.parametrize(
    "fields", [{}, {"scope": {"task": "t", "level": "1"}}, {"verifies": ["CLM-a", "CLM-b"]}]
)
def test_an_amendment_that_tests_as_much_replaces_the_check(amended, fields):
    amended.edit("VER-b", **fields)
    assert counted(amended) == ["VER-b"]
    assert amended.library.histories.of("VER-a").amended_by == ["VER-b"]
    assert amended.reasons()[-1] == "VER-a no longer counts: VER-b amends it"


@pytest.mark.parametrize(
    "fields", [{"verifies": "CLM-b"}, {"scope": None}, {"scope": {"level": "1"}}, {"facet": "y"}]
)
def test_an_amendment_about_something_else_replaces_nothing(amended, fields):
    amended.edit("VER-b", **fields)
    assert "VER-a" in counted(amended)
    assert amended.library.amendments.replacing("VER-a") == []
    shown = "VER-a still counts: VER-b amends it, but tests another claim, scope or facet"
    assert amended.reasons()[-1] == shown


def test_a_facet_that_the_claim_does_not_need_makes_no_difference(amended):
    amended.edit("VER-a", facet="y")
    assert counted(amended) == ["VER-b"]


def test_a_stub_amends_nothing(amended):
    amended.edit("VER-b", stub=True)
    assert counted(amended) == ["VER-a", "VER-b"]


def test_a_card_of_another_kind_amends_nothing(kb):
    kb.claim()
    kb.card("PRO-a", rules=["One try."])
    kb.check(amends="PRO-a")
    assert kb.library.amendments.replacing("PRO-a") == []


def test_a_check_still_counts_for_the_claims_that_its_amendment_leaves_out(amended):
    amended.edit("VER-a", verifies=["CLM-a", "CLM-b"])
    assert (counted(amended), counted(amended, "CLM-b")) == (["VER-b"], ["VER-a"])
    assert amended.library.amendments.replacing("VER-a") == []


def test_the_last_of_a_line_of_amendments_counts(amended):
    amended.copy("VER-b", "VER-c", amends="VER-b")
    assert amended.library.amendments.lineage("VER-a") == ["VER-b", "VER-c"]
    assert counted(amended) == ["VER-c"]
    assert [reason for reason in amended.reasons() if "amends" in reason] == [
        "VER-a no longer counts: VER-b amends it",
        "VER-b no longer counts: VER-c amends it",
    ]


def test_an_amendment_that_waits_for_a_gate_blocks_the_claim_and_the_old_check_does_not(amended):
    amended.gates["G2"] = {"kind": "VER"}
    amended.review("VER-b", gate="G2")
    assert amended.status() == "untested"
    amended.edit("VER-b", title="Another title")
    amended.review("VER-a", gate="G2")
    assert amended.reasons()[0] == "its check VER-b waits for G2 on VER-b, which is outdated"
