"""Whatever rests on an unsigned gate or a drifted projection is blocked, by the nearest cause."""

import random

import networkx as nx
import pytest

from tests.quick import quick  # noqa: F401


def causes(kb):
    blocks = kb.library.blocks
    return {node: (getattr(cause, "name", "drift"), cause.card) for node, cause in blocks.items()}


def test_a_gate_blocks_all_that_rests_on_its_card_until_it_is_signed(kb):
    kb.formalization()
    kb.claim(assumes=kb.project())
    kb.claim("CLM-free", about="FRM-a")
    assert causes(kb) == dict.fromkeys(["FRM-a", "FRM-a/TH-1", "CLM-a-TH-1", "CLM-a"], ("G1", "FRM-a"))
    kb.review()
    assert causes(kb) == {}


def test_a_drift_blocks_too_and_a_lapsed_gate_is_named_first(kb):
    kb.formalization()
    kb.review()
    kb.claim(assumes=kb.project(statement="It has drifted."))
    assert causes(kb) == dict.fromkeys(["CLM-a-TH-1", "CLM-a"], ("drift", "CLM-a-TH-1"))
    kb.edit("FRM-a", overview="Other words.")
    assert causes(kb)["CLM-a"] == ("G1", "FRM-a")


def test_every_gate_on_a_card_must_be_signed(kb):
    kb.gates["G2"] = {"kind": "FRM"}
    kb.formalization()
    assert causes(kb)["FRM-a"] == ("G1", "FRM-a")
    kb.review()
    assert causes(kb)["FRM-a"] == ("G2", "FRM-a")


def test_the_nearest_cause_is_named_in_whatever_order_it_is_asked_for(kb):
    for seed in range(30):
        rng = random.Random(seed)
        kb.cards.clear()
        for number in range(3):
            kb.formalization(f"FRM-{number}")
        claims = [f"CLM-{number}" for number in range(10)]
        for claim in claims:
            kb.claim(claim, assumes=rng.sample([*claims, "FRM-0/TH-1", "FRM-1/TH-1", "FRM-2/TH-1"], k=2))
        library = kb.library
        graph = nx.DiGraph({node: list(library.graph.rests_on(node)) for node in library.graph.nodes})
        for node in rng.sample(sorted(graph), k=len(graph)):
            distances = nx.shortest_path_length(graph, node)
            gated = sorted((far, card) for card, far in distances.items() if library.gates.of(card))
            assert getattr(library.blocks.get(node), "card", None) == (gated[0][1] if gated else None)


def test_of_equally_near_causes_the_first_card_is_named(kb):
    kb.formalization("FRM-z")
    kb.formalization("FRM-a")
    kb.claim(assumes=["FRM-a/TH-1", "FRM-z/TH-1"])
    blocks = kb.library.blocks
    assert (blocks["CLM-a"].card, len(blocks)) == ("FRM-z", 5)
    with pytest.raises(KeyError, match="PPR-a"):
        blocks["PPR-a"]
