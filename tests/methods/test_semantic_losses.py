import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from kb.methods.semantic_losses import decision_loss, declared_loss
from tests.methods.contract_cards import faulty, lint, run

QUERIES = "queries: {mode: 0.1, age: 0.2, mean: 4}, subsumes: {posterior: [top3, mean], top3: mode}"
PAIRS = "pair: p, distance: d, epsilon: 0.1, max_rate: 0.05"
names = st.sampled_from("abcdef")


@given(
    st.dictionaries(names, st.integers(1, 9), min_size=1),
    st.sets(names),
    st.dictionaries(names, st.lists(names)),
)
def test_subsumption_is_reachability(required, declared, subsumes):
    graph = nx.DiGraph(subsumes)
    graph.add_nodes_from("abcdef")
    result = declared_loss(required, declared, subsumes)
    assert result.loss == sum(
        w for q, w in required.items() if not any(nx.has_path(graph, d, q) for d in declared)
    )
    assert all(d in declared and nx.has_path(graph, d, q) for q, d in result.covered_by.items() if d)


@pytest.mark.parametrize("arguments", [({}, []), ({"a": -1}, []), ({"a": np.nan}, []), ({"a": 1}, "age")])
def test_unusable_declarations_are_refused(arguments):
    with pytest.raises(ValueError, match="must"):
        declared_loss(*arguments)


def test_declared_loss_on_a_card(base):
    result = run(base, "declared-loss", f"{QUERIES}, declared: [posterior, age], max_loss: 0")
    assert (result["outcome"], result["values"]["covered_by"]["mode"]) == ("meets", "posterior")
    result = run(base, "declared-loss", f"{QUERIES}, declared: mode, max_loss: 0")
    assert (result["outcome"], result["values"]["l_declared"]) == ("fails", 4.2)
    assert result["values"]["uncovered"] == ["mean", "age"]
    assert run(base, "declared-loss", f"{QUERIES}, declared: mean, max_loss: 0.3")["outcome"] == "meets"
    assert run(base, "declared-loss", f"{QUERIES}, declared: [], max_loss: 5")["outcome"] == "inconclusive"
    assert "queries" in lint(base, "declared-loss", "queries: {}, declared: a, max_loss: 0")


def test_independent_pairs_get_exact_bounds():
    result = decision_loss([0] * 7 + [0.1] * 43, 0.1)
    low, high = stats.binomtest(7, 50).proportion_ci(0.9)
    assert (result.loss, result.low, result.high) == pytest.approx((0.14, low, high))


def test_clusters_count_once_and_their_bounds_hold():
    result = decision_loss(np.ones(1000), 0.1, clusters=np.arange(1000) % 10)
    assert (result.units, result.low, result.high) == pytest.approx((10, 0, 1 - 0.05**0.1))
    assert decision_loss([0, 0, 0, 1], 0.1, clusters=list("aaab")).loss == 0.5
    clusters = np.repeat(np.arange(20), 3)
    bounds = [decision_loss(clusters >= k, 0.5, clusters=clusters) for k in range(21)]
    for p in (0.05, 0.2, 0.5, 0.9):
        chance = stats.binom.pmf(range(21), 20, p)
        assert max(chance @ [b.high < p for b in bounds], chance @ [b.low > p for b in bounds]) <= 0.05


def test_decision_loss_on_a_card(base):
    table = {"p": range(200), "d": [1, 0] * 100, "matters": [1, 0] * 100, "o": [i // 50 for i in range(200)]}
    result = run(base, "decision-loss", f"{PAIRS}, relevant: matters", table)
    assert (result["outcome"], result["values"]["irrelevant"]) == ("meets", 100)
    assert result["values"]["l_decision_upper"] == pytest.approx(0.0295, abs=5e-5)
    result = run(base, "decision-loss", PAIRS)
    assert (result["outcome"], result["values"]["l_decision"]) == ("fails", 0.5)
    assert run(base, "decision-loss", f"{PAIRS}, relevant: matters, cluster: o")["outcome"] == "inconclusive"
    result = run(base, "decision-loss", f"{PAIRS}, relevant: matters", table | {"matters": [0] * 200})
    assert (result["outcome"], result["values"]["l_decision"]) == ("inconclusive", None)
    for each in [*faulty(table, "d"), table | {"d": [-1] * 200}]:
        assert run(base, "decision-loss", PAIRS, each)["outcome"] == "error"
