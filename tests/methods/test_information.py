from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from kb.methods.information import projection_loss, retention
from tests.methods.contract_cards import faulty, lint, run

COMMON = "unit: u, observation: o, representation: z, permutations: 99"
RETENTION = f"{COMMON}, field: age, min_bits: 0.3"
PROJECTION = f"{COMMON}, target: y, state: age, max_bits: 0.1"


def entropy(*columns):
    return stats.entropy(list(Counter(zip(*columns, strict=True)).values()), base=2)


def draws(n=1200, observations=4):
    age = np.random.default_rng(0).integers(0, 4, n)
    return {"u": range(n), "o": np.arange(n) % observations, "age": age, "y": age // 2}


@settings(max_examples=50)
@given(st.lists(st.tuples(*[st.integers(0, 2)] * 3), min_size=1))
def test_the_plug_in_is_a_sum_of_entropies_in_any_row_order(rows):
    x, z, o = np.array(rows).T
    result = retention(x, z, o, permutations=19)
    assert result.plug_in == pytest.approx(
        entropy(x, o) + entropy(z, o) - entropy(x, z, o) - entropy(o), abs=1e-9
    )
    assert result == retention(x[::-1], z[::-1], o[::-1], permutations=19)


def test_the_baseline_removes_half_a_bit_found_in_independent_data():
    x, z = np.random.default_rng(0).integers(0, 4, (2, 4000))
    result = retention(x, z, np.arange(4000) // 2, permutations=99)
    # Two rows show one bit when both labels differ, which has chance (3/4)².
    assert result.plug_in == pytest.approx(9 / 16, abs=0.03)
    assert (result.bits, result.low) == pytest.approx((0, 0), abs=1e-9)


def test_the_p_value_matches_fishers_exact_test():
    x, z = [0] * 8 + [1] * 8, [0] * 6 + [1] * 2 + [0] * 2 + [1] * 6
    expected = stats.fisher_exact([[6, 2], [2, 6]]).pvalue
    assert retention(x, z, [0] * 16, permutations=4999).p_value == pytest.approx(expected, abs=0.015)


@pytest.mark.parametrize(("flip", "repeats"), [(0.5, 4), (0.5, 100), (0.2, 4), (0.2, 200), (0.02, 200)])
def test_the_bounds_hold_for_a_noisy_channel(flip, repeats):
    rng, truth, misses = np.random.default_rng(0), 1 - stats.entropy([flip, 1 - flip], base=2), []
    for seed in range(100):
        x = rng.random(200) < 0.5
        result = retention(
            x, x ^ (rng.random(200) < flip), np.arange(200) // repeats, permutations=19, seed=seed
        )
        misses.append((result.low > truth + 1e-12, result.high < truth))
    assert np.mean(misses, axis=0).max() <= 0.05


@pytest.mark.parametrize("labels", [([], [], []), ([1], [1, 2], [1]), ([np.nan], [1], [1])])
def test_unusable_arrays_are_refused(labels):
    with pytest.raises(ValueError, match="must"):
        retention(*labels)


def test_the_observation_may_have_several_columns():
    y, instruction = np.random.default_rng(0).integers(0, 2, (2, 400))
    seen = np.column_stack([np.zeros(400), instruction])
    assert projection_loss(y, y, y ^ instruction, seen, permutations=19).plug_in == 0
    assert projection_loss(y, y, y ^ instruction, seen[:, 0], permutations=19).plug_in > 0.9


def test_retention_on_a_card(base):
    table = draws()
    result = run(base, "retention", RETENTION, table | {"z": table["y"]})
    assert (result["outcome"], result["values"]["retention"]) == ("meets", pytest.approx(1, abs=0.03))
    # The observation gives most of the age away, and the representation copies only the observation.
    proxy = np.where(np.arange(1200) < 1000, table["o"], table["age"])
    assert run(base, "retention", RETENTION, table | {"age": proxy, "z": table["o"]})["outcome"] == "fails"
    assert run(base, "retention", RETENTION, table | {"z": table["u"]})["outcome"] == "inconclusive"
    result = run(base, "retention", RETENTION, table | {"z": table["y"], "o": table["u"]})
    assert (result["outcome"], result["values"]["retention"]) == ("inconclusive", None)


def test_projection_loss_on_a_card(base):
    table = draws()
    assert run(base, "projection-loss", PROJECTION, table | {"z": table["y"]})["outcome"] == "meets"
    result = run(base, "projection-loss", PROJECTION, table | {"z": table["age"] % 2})
    assert (result["outcome"], result["values"]["l_projection"]) == ("fails", pytest.approx(1, abs=0.03))


@pytest.mark.parametrize(
    "change",
    [
        {"z": range(1200)},
        {"o": range(1200)},
        {"o": np.arange(1200) // 2},
        {"age": range(1200)},
        {"y": np.arange(1200) % 4},
    ],
    ids=["unique z", "no repeats", "two repeats", "unique states", "the observation gives the answer"],
)
def test_sparse_data_never_shows_that_a_blank_representation_is_sufficient(base, change):
    table = draws() | {"z": [0] * 1200} | change
    assert run(base, "projection-loss", PROJECTION, table)["outcome"] in ("inconclusive", "fails")


@pytest.mark.parametrize(("method", "params"), [("retention", RETENTION), ("projection-loss", PROJECTION)])
def test_faulty_tables_and_circular_cards(base, method, params):
    for table in faulty(draws(20) | {"z": [0] * 20}, "age"):
        assert run(base, method, params, table)["outcome"] == "error"
    finding = lint(base, method, params.replace("representation: z", "representation: age"))
    assert ("named twice" if method == "retention" else "in advance") in finding
