"""The project's own cards. Sign-offs are made in a temporary copy."""

import pytest

from kb.library import Library
from kb.rules import all_findings
from kb.store.tree import WorkTree
from tests.support import PROJECT, REVIEWER, Base, copy_of_project

# How many theorems, and the status that the manual's table gives to those that aren't `consistent`.
THEOREMS = {
    "FRM-cmdp": (12, {"TH-11": "untested", "TH-12": "untested"}),
    "FRM-contract": (12, {"TH-6": "reported", "TH-8": "contradicted", "TH-12": "contradicted"}),
    "FRM-2506.06664": (2, {"TH-2": "contradicted"}),
    "FRM-observability": (
        6,
        {"TH-1": "supported", "TH-2": "reported", "TH-5": "untested", "TH-6": "untested"},
    ),
    "FRM-utility": (2, {"TH-2": "contradicted"}),
}


@pytest.fixture(scope="module")
def library():
    return Library(WorkTree(PROJECT))


def test_no_person_has_signed_and_every_theorem_is_blocked(library):
    assert {state.card: state.state for state in library.gates.every()} == dict.fromkeys(THEOREMS, "pending")
    assert {claim.status for claim in library.claims() if claim.node.is_part} == {"blocked"}
    assert not all_findings(library)


@pytest.mark.parametrize(
    ("claim", "status"),
    [
        ("CLM-observability-gap", "supported"),
        ("CLM-observability-s1-gain", "contradicted"),
        ("CLM-observability-s2-gain", "supported"),
        ("CLM-observability-s3-gain", "supported"),
        ("CLM-utility-71pp", "consistent"),
        ("CLM-utility-81pp-headline", "contradicted"),
        ("CLM-utility-composite", "inconclusive"),
        ("CLM-gtrs-refinement-as-written", "contradicted"),
        ("CLM-gtrs-refinement-corrected", "consistent"),
        ("CLM-cmdp-mean", "consistent"),
        ("CLM-cmdp-tail", "contradicted"),
        ("CLM-contract-complies", "consistent"),
    ],
)
def test_the_librarys_own_claims(library, claim, status):
    assert library.state(claim).status == status


def test_every_check_has_a_current_run_whose_control_fails(library):
    checks = [library.histories.of(card) for card in library.graph.cards if card.startswith("VER-")]
    assert len(checks) > 50
    assert {history.deciding.record.control.outcome for history in checks} == {"fails"}


def test_simulated_data_is_never_called_real(library):
    simulated = ("data/cmdp/", "data/contract/", "data/occluder/", "data/scorer/")
    plans = filter(None, map(library.plans.of, library.graph.cards))
    bases = {plan.check.basis for plan in plans if any(path.startswith(simulated) for path in plan.data)}
    assert "synthetic" in bases
    assert bases <= {"synthetic", "formula"}


def test_signed_and_projected_the_theorems_take_their_checks_statuses(tmp_path):
    base = Base.create(copy_of_project(tmp_path))
    base.append("kb.yaml", f"  - {{id: {REVIEWER}, kind: human}}\n")
    expected = {}
    for formalization, (count, exceptions) in THEOREMS.items():
        base.sign(formalization)
        base.kb("project", formalization, code=0)
        for theorem in (f"TH-{number}" for number in range(1, count + 1)):
            expected[f"CLM-{formalization[4:]}-{theorem}"] = exceptions.get(theorem, "consistent")
    cards = base.json("status")["cards"]
    assert {card: cards[card]["status"] for card in cards if "-TH-" in card} == expected
    base.kb("lint", "--strict", code=0)
