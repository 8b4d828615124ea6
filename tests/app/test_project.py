import pytest
import yaml

from tests.support import CHECK_FILE, FRM, FRM_FILE, PROJECTED, THEOREM

PROJECTED_FILE = f"cards/{PROJECTED}.yaml"


def test_theorems_become_claims_and_observations_evidence(signed):
    claim = yaml.safe_load(signed.read(PROJECTED_FILE))
    assert claim["from"] == THEOREM
    assert (
        claim["statement"] == "With dropout, training and inference see the same number of vocabulary tokens."
    )
    assert claim["scope"] == {"train_vocabulary": "16384", "inference_vocabulary": "8192"}
    evidence = yaml.safe_load(signed.read("cards/EVI-2506.06664-OB-1.yaml"))
    assert (evidence["source"], evidence["supports"], evidence["locator"]) == (
        "PPR-2506.06664",
        [PROJECTED],
        "Section 3",
    )
    assert signed.findings() == []


def test_a_second_projection_changes_nothing(signed):
    before = signed.snapshot()
    assert "0 created, 0 updated, 2 unchanged" in signed.kb("project", FRM, code=0).stdout
    assert signed.snapshot() == before


def test_short_links_in_a_statement_still_resolve(base):
    base.edit(FRM_FILE, "With dropout,", "Given [[AX-1]] and [[ AX-1 ]],")
    base.sign()
    base.kb("project", FRM, code=0)
    assert base.findings() == []


def test_a_hand_written_projection_clears_nothing(signed):
    for file in signed.records("reviews"):
        file.unlink()
    assert signed.rules() == ["gate-not-cleared", "gate-not-cleared"]
    assert signed.status(PROJECTED) == "blocked"
    signed.kb("run", code=0)


def test_the_projected_claim_inherits_a_run_made_before_the_gate(base):
    base.edit(CHECK_FILE, "CLM-tail-within-budget", THEOREM)
    base.kb("run", code=0)
    assert base.status(THEOREM) == "blocked"
    base.sign()
    base.kb("project", FRM, code=0)
    assert base.status(PROJECTED) == base.status(THEOREM) == "consistent"


@pytest.mark.parametrize(
    ("old", "new"), [("the same number", "any number"), ("'8192'", "'4096'"), (f"from: {THEOREM}\n", "")]
)
def test_a_drifted_claim_is_blocked(signed, old, new):
    signed.edit(PROJECTED_FILE, old, new)
    assert signed.rules() == ["projection-drift"]
    assert signed.status(PROJECTED) == "blocked"
    signed.kb("gate", code=1)


def test_a_card_that_holds_the_projected_id_is_not_overwritten(base):
    base.card(PROJECTED, "statement: My own words")
    base.sign()
    before = base.snapshot()
    assert "was not projected" in base.kb("project", FRM, code=1).stderr
    assert base.snapshot() == before
