"""The facts on a claim are gathered from the right cards and records. tests/status says what they come to."""

import pytest

from kb.model.records import Result
from tests.quick import LOOSER, REASON, quick, table  # noqa: F401

STRONG = "VER-a meets: a reanalysis in scope, with a control that fails"
COMMAND = {"method": "command", "params": {"command": ["true"]}}
SHORT_CONTROL = {"control": Result(outcome="fails", values={"cost": 1, "n": 5})}


@pytest.mark.parametrize(
    ("claim", "check", "run", "status", "first_reason"),
    [
        ({}, {}, {}, "supported", STRONG),
        ({}, {}, {"edition": 1}, "supported", STRONG),
        ({}, COMMAND, {}, "supported", STRONG),
        ({"scope": {"a": "1"}, "needs": "x"}, {"scope": {"a": "1"}, "facet": "x"}, {}, "supported", STRONG),
        (
            {"scope": {"a": "1"}},
            {},
            {},
            "consistent",
            "VER-a meets, but doesn't match the claim's scope in a",
        ),
        (
            {},
            {"basis": "formula"},
            {},
            "consistent",
            "VER-a meets, but its basis is formula, not real results",
        ),
        ({}, {"control": None}, {}, "consistent", "VER-a meets, but has no control"),
        ({}, {}, {"unwatched": ["a socket"]}, "consistent", "VER-a meets, but kb can't see a socket"),
        (
            {},
            COMMAND,
            {"edition": 1},
            "consistent",
            "VER-a meets, but kb can't see what the command read, as an older kb ran it. Run it again",
        ),
        (
            {},
            {"expect": {"cost": {"max": 10}, "n": {"min": 400}}},
            {"edition": 1, **SHORT_CONTROL},
            "consistent",
            "VER-a meets, but its control failed only on the amount of data (n)",
        ),
        ({"needs": "x"}, {}, {}, "inconclusive", "no check covers the facet x"),
        ({"stub": True}, {}, {}, "inconclusive", "it is a stub"),
        ({}, {}, {"outcome": "fails", "reasons": ["a", "b"]}, "contradicted", "VER-a fails: a; b"),
        (
            {},
            {"basis": "synthetic"},
            {"outcome": "fails", "reasons": []},
            "inconclusive",
            "VER-a fails on synthetic data, which can't contradict this claim: by the method's own verdict",
        ),
    ],
)
def test_a_claim_with_one_check(kb, claim, check, run, status, first_reason):
    kb.claim(**claim)
    kb.check(**check)
    kb.run(**run)
    assert (kb.status(), kb.reasons()[0]) == (status, first_reason)


def test_runs_that_disagree(kb):
    kb.claim()
    kb.check()
    kb.run("fails")
    kb.run()
    assert (kb.status(), kb.reasons()) == ("inconclusive", ["current runs of VER-a both meet and fail"])


def test_structural_errors_keep_a_claim_from_passing(kb):
    kb.claim()
    kb.check()
    kb.run()
    kb.claim("CLM-b", assumes="CLM-missing")
    assert kb.library.state("CLM-a").status == "inconclusive"


def test_a_stale_check_names_the_first_changes_since_its_latest_run(kb):
    files = [f"{n}.py" for n in range(6)]
    kb.claim()
    kb.check(params={"files": files})
    for text in ("first", "second", "third"):
        kb.write("a.csv", text)
        for file in files:
            kb.write(file, "old")
        kb.run()
    for file in files[:2]:
        kb.write(file, "new")
    changes = [f"{file} changed (VER-a → {file})" for file in files]
    assert kb.reasons() == [f"VER-a is stale: {'; '.join(changes[:2])}"]
    for file in files:
        kb.write(file, "new")
    assert kb.reasons() == [f"VER-a is stale: {'; '.join(changes[:5])}"]


def test_support_from_a_stub_or_from_unsigned_evidence_does_not_count(kb):
    kb.claim()
    kb.evidence(supports="CLM-a")
    assert (kb.status(), kb.reasons()) == ("reported", ["EVI-a reports it"])
    kb.edit("EVI-a", stub=True)
    assert kb.status() == "untested"
    kb.edit("EVI-a", stub=None)
    kb.gates["G2"] = {"kind": "EVI"}
    assert kb.status() == "untested"


def test_a_projected_observation_is_counted_once(kb):
    kb.claim()
    kb.formalization(observations=[{"id": "OB-1", "statement": "It was seen.", "supports": "CLM-a"}])
    kb.review()
    kb.evidence("EVI-a-OB-1", supports="CLM-a", **{"from": "FRM-a/OB-1"})
    assert kb.reasons() == ["EVI-a-OB-1 reports it"]
    kb.edit("EVI-a-OB-1", statement="It has drifted.")
    assert kb.reasons() == ["FRM-a/OB-1 reports it"]


def test_an_observation_that_contradicts_counts_unsigned_and_only_once(kb):
    kb.claim()
    kb.formalization(observations=[{"id": "OB-1", "statement": "It was seen.", "contradicts": "CLM-a"}])
    assert kb.status() == "contested"
    assert kb.reasons()[0].startswith("FRM-a/OB-1 contradicts it")
    kb.review()
    kb.evidence("EVI-a-OB-1", contradicts="CLM-a", **{"from": "FRM-a/OB-1"})
    assert [each for each in kb.reasons() if "contradicts" in each] == ["EVI-a-OB-1 contradicts it"]
    kb.edit("EVI-a-OB-1", contradicts=None)
    assert kb.reasons()[0] == "FRM-a/OB-1 contradicts it"


def test_a_theorem_and_its_projection_share_checks_and_needs(kb):
    kb.formalization()
    kb.check(verifies="FRM-a/TH-1")
    kb.run()
    assert (kb.status("FRM-a/TH-1"), kb.reasons("FRM-a/TH-1")[0]) == ("blocked", "G1 on FRM-a is pending")
    kb.review()
    projected = kb.project()
    assert (kb.status("FRM-a/TH-1"), kb.status(projected)) == ("supported", "supported")
    kb.edit(projected, needs="x")
    assert kb.status("FRM-a/TH-1") == "inconclusive"


def test_a_check_that_waits_for_a_gate_blocks_its_claim(kb):
    kb.gates["G2"] = {"kind": "PRO"}
    kb.claim()
    kb.card("PRO-a", rules=["One try."])
    kb.check(protocol="PRO-a")
    assert kb.status() == "blocked"
    assert kb.reasons()[0] == "its check VER-a waits for G2 on PRO-a, which is pending"


def test_a_claim_shows_the_rows_and_the_rules_of_its_check(kb):
    kb.claim()
    kb.card("PRO-a", rules=["One try."])
    kb.card("PRO-b", rules=["Two tries."], amends="PRO-a")
    kb.check(protocol="PRO-a")
    kb.freeze("PRO-a")
    kb.run()
    kb.write("a.csv", table(12))
    version = kb.run().record.registration.version[:12]
    assert kb.reasons() == [
        STRONG,
        "the data of VER-a has changed: 10 rows on 2026-01-02, 12 now",
        f"VER-a ran under PRO-a (version {version}), frozen before the run",
        "PRO-a has since been amended by PRO-b",
    ]


@pytest.mark.parametrize("card", ["VER-a", "PRO-a"])
def test_a_changed_frozen_card_holds_the_claims_of_its_checks(kb, card):
    kb.claim()
    kb.card("PRO-a", rules=["One try."])
    kb.check(protocol="PRO-a")
    kb.freeze(card)
    kb.edit(card, title="Another title")
    kb.run()
    assert (kb.status(), kb.reasons()[0]) == ("inconclusive", f"{card} has changed since it was frozen")


@pytest.mark.parametrize("loss", ["deleted", "pointed elsewhere"])
def test_a_frozen_check_holds_the_claim_that_it_was_frozen_for(kb, loss):
    kb.formalization()
    kb.review()
    projected = kb.project()
    kb.claim()
    kb.check(verifies=[projected, "CLM-a"])
    kb.check("VER-frozen", "FRM-a/TH-1")
    kb.freeze("VER-frozen")
    kb.run()
    if loss == "deleted":
        del kb.cards["VER-frozen"]
    else:
        kb.claim("CLM-b")
        kb.edit("VER-frozen", verifies="CLM-b")
    assert (kb.status(projected), kb.status()) == ("inconclusive", "supported")
    assert kb.reasons(projected)[0] == "VER-frozen has changed since it was frozen"


def test_a_frozen_check_holds_its_claim_through_a_rename(kb):
    kb.claim()
    kb.check("VER-frozen")
    kb.freeze("VER-frozen")
    kb.move("CLM-a", "CLM-b", formerly=["CLM-a"])
    kb.move("VER-frozen", "VER-a", verifies="CLM-b")
    kb.run()
    assert kb.status("CLM-b") == "inconclusive"


@pytest.fixture
def premise(kb):
    """CLM-b meets its own check, and assumes CLM-a."""
    kb.claim(scope={"task": "x"})
    kb.claim("CLM-b", assumes="CLM-a")
    kb.check(scope={"task": "x"})
    kb.check("VER-b", "CLM-b", data="b.csv")
    kb.write("b.csv", table(10))
    kb.run(check="VER-b")
    return kb


def test_a_contradicted_premise_holds_a_claim_until_the_failure_is_answered(premise):
    premise.run("fails")
    assert premise.reasons("CLM-b")[0] == "it rests on CLM-a, which a check has contradicted (CLM-b → CLM-a)"
    assert premise.reasons() == ["VER-a fails: cost is too high"]
    premise.remove("a.csv")
    assert (premise.status(), premise.status("CLM-b")) == ("stale", "inconclusive")
    premise.edit("VER-a", expect=LOOSER, reason=REASON)
    assert premise.status("CLM-b") == "supported"


@pytest.mark.parametrize("check", [{"basis": "synthetic"}, {"scope": None}])
def test_a_failure_that_cannot_contradict_a_premise_does_not_spread(premise, check):
    premise.edit("VER-a", **check)
    premise.run("fails")
    assert premise.status("CLM-b") == "supported"
    del premise.cards["VER-a"]
    assert (premise.status(), premise.status("CLM-b")) == ("inconclusive", "supported")


def test_a_scope_key_that_is_added_to_a_contradicted_premise_frees_nothing(premise):
    premise.run("fails")
    premise.edit("CLM-a", scope={"task": "x", "robot": "y"})
    premise.run(check="VER-b")
    assert premise.status("CLM-b") == "inconclusive"


def test_a_pass_is_weak_while_a_later_run_has_read_an_undeclared_file(kb):
    kb.claim()
    kb.check()
    kb.run()
    kb.run("error", unwatched=["conftest.py"])
    assert (kb.status(), kb.reasons()[0]) == ("consistent", "VER-a meets, but kb can't see conftest.py")
    kb.run()
    assert kb.status() == "supported"


def test_a_long_path_to_a_contradicted_premise_is_cut_in_the_middle(kb):
    kb.claim("CLM-0")
    for n in range(1, 10):
        kb.claim(f"CLM-{n}", assumes=f"CLM-{n - 1}")
    kb.check(verifies="CLM-0")
    kb.run("fails")
    paths = {claim: " ".join(path).replace("CLM-", "") for claim, path in kb.library.paths_to_refuted.items()}
    assert [paths[f"CLM-{n}"] for n in (7, 8, 9)] == ["7 6 5 4 3 2 1 0", "8 7 6 5 … 2 1 0", "9 8 7 6 … 2 1 0"]
