"""Equivariance, E_contract, HPC, HSS and the certification test, on tables written by hand."""

import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from scipy.spatial.distance import cityblock

from kb.methods.responses import e_contract, equivariance, hpc, hss
from tests.methods.contract_cards import conditions
from tests.support import CHECK, CLAIM

ACTIONS = "actions: [a, b, c]"
RESPONSES = ["unit,kind,variant,admissible,a,b,c"]
GOOD = ["contract,1,a,1,0,0", "contract,2,b|c,0,1,0", "world,1,a,1,0,0", "world,2,b,0,1,0"]
FILTER = ["unit,probe,constraint,certification,required,proposed,applied,stopped"]
TIGHT = ["1,wall,safe,1,0,1,0", "2,wall,unknown,2,0,2,0", "3,wall,unsafe,3,0,,1"]
METHODS = {
    "equivariance": ("tolerance: 0.01, max_rate: 0.1", ["unit,transform,distance", "flip,0", "turn,0.01"]),
    "e-contract": (f"{ACTIONS}, epsilon: 0.1, max_rate: 0.1", RESPONSES + GOOD),
    "hpc": (f"{ACTIONS}, minimum: 0.9", RESPONSES + GOOD),
    "hss": (f"{ACTIONS}, among: world, minimum: 0.9, epsilon: 0.1, max_rate: 0.1", RESPONSES + GOOD),
    "certification": ("max_rate: 0.1", FILTER + TIGHT),
}


def table(method, units=40):
    header, *rows = METHODS[method][1]
    return "\n".join([header, *(f"u{unit},{row}" for unit in range(units) for row in rows)]) + "\n"


def run(base, method, text, more=""):
    base.write("data/t.csv", text)
    params = f"{{unit: unit, {METHODS[method][0]}}}"
    base.card(
        CHECK,
        f"verifies: {CLAIM}\nbasis: synthetic\nmethod: {method}\ndata: data/t.csv\nparams: {params}\n{more}",
    )
    return base.json("run", CHECK)["runs"][0]


def test_worked_values():
    p = [[[0.7, 0.3, 0], [0.1, 0.9, 0], [0.5, 0, 0.5]]]
    allowed = [[[1, 0, 0], [0, 1, 0], [1, 0, 1]]]
    assert e_contract(p, allowed, 0.1).each == (1, 0, 0)
    assert hpc(p, allowed).mean == pytest.approx((0.7 + 0.9 + 1) / 3)
    separation = hss(p, allowed)  # The first and third share a class, so they aren't a pair.
    assert (separation.pairs, separation.score.mean) == (2, pytest.approx((0.6 + 0.9) / 2))
    assert separation.entropy == pytest.approx(stats.entropy(p[0], base=2, axis=1).mean())
    assert equivariance([[0, 3], [0, 1]], 1).violations == 1
    assert e_contract([[[1, 0]]] * 100, [[[1, 0]]] * 100, 0).upper == pytest.approx(0.0295, abs=5e-5)


@given(st.integers(1, 60), st.integers(0, 60))
def test_bounds_are_never_narrower_than_the_exact_ones(n, hits):
    hits = min(hits, n)
    share = hpc([[[1, 0]]] * hits + [[[0, 1]]] * (n - hits), [[[1, 0]]] * n)
    exact = stats.binomtest(hits, n).proportion_ci(0.9)
    assert exact.low - 0.2 < share.lower <= exact.low + 1e-9
    assert exact.high + 0.2 > share.upper >= exact.high - 1e-9


@given(st.integers(0, 1000))
def test_hss_matches_a_loop_over_pairs(seed):
    rng = np.random.default_rng(seed)
    p, best = rng.dirichlet(np.ones(3), (4, 5)), rng.permuted([[0, 0, 1, 1, 2]] * 4, axis=1)
    pairs = [
        (u, i, j)
        for u in range(4)
        for i, j in itertools.combinations(range(5), 2)
        if best[u, i] != best[u, j]
    ]
    expected = np.mean([cityblock(p[u, i], p[u, j]) / 2 for u, i, j in pairs])
    assert hss(p, np.eye(3)[best]).score.mean == pytest.approx(expected)


@pytest.mark.parametrize("method", METHODS)
def test_the_rules_for_all(base, method):
    good = table(method)
    assert run(base, method, good)["outcome"] == "meets"
    assert run(base, method, table(method, units=5))["outcome"] == "inconclusive"
    lines = good.splitlines(keepends=True)
    at = 3 if method in ("hpc", "hss") else 1
    spoiled = {
        "empty": lines[:1],
        "NaN": [*lines[:at], lines[at].rsplit(",", 1)[0] + ",NaN\n", *lines[at + 1 :]],
        "no partner": lines[:at] + lines[at + 1 :],
        "repeat": [*lines, lines[at]],
    }
    for fault, rows in spoiled.items():
        assert run(base, method, "".join(rows))["outcome"] in ("error", "inconclusive"), fault


@pytest.mark.parametrize(
    ("method", "old", "new", "outcome", "reason"),
    [
        ("equivariance", "u7,flip,0", "u7,flip,0.02", "fails", "1 of 40 units"),
        ("equivariance", "u7,flip,0", "u7,flip,-1", "error", "negative"),
        ("e-contract", "contract,1,a,1,0", "contract,1,a,0.8,0.2", "fails", "e_contract is 0.5"),
        ("e-contract", "b|c", "a|b|c", "inconclusive", "admit every class"),
        ("e-contract", "b|c", "b|d", "error", "Name some of a, b, c"),
        ("e-contract", "a,1,0,0", "a,0.5,0,0", "error", "sum to 1"),
        ("hpc", "world,2,b,0,1", "world,2,b,1,0", "fails", "hpc is 0.5"),
        ("hpc", "world,", "contract,w", "error", "can't stand in"),
        ("hss", "world,2,b,0,1", "world,2,b,1,0", "fails", "separation is 0"),
        ("hss", "world,2,b,", "world,2,a|b,", "inconclusive", "no two variants"),
        ("hss", "contract,1,a,1,0,0", "contract,1,a,0,0,1", "inconclusive", "only when E_contract meets"),
        ("hss", "contract,", "world,c", "inconclusive", "no `contract` rows"),
        (
            "certification",
            "u7,2,wall,unknown,2,0,2",
            "u7,2,wall,unknown,2,0,1",
            "fails",
            "needs 2, but gets 1",
        ),
        ("certification", "unknown,2,0,2", "unknown,1,0,1", "fails", "no more margin than safe"),
        ("certification", "unknown,2,0,2", "unknown,2,5,5", "inconclusive", "untested"),
        ("certification", "unknown", "maybe", "error", "not one of safe"),
        ("certification", "0,,1", "0,0,1", "error", "also has an applied action"),
    ],
)
def test_known_bad_input(base, method, old, new, outcome, reason):
    result = run(base, method, table(method).replace(old, new))
    assert result["outcome"] == outcome
    assert reason in "\n".join(result["reasons"])
    if (method, outcome) == ("hss", "inconclusive"):
        assert result["values"]["hss"] is None


def test_one_broken_intervention_is_not_diluted_by_many(base):
    rows = [f"{u},contract,v{k},a,{int(k > 0)},{int(k == 0)},0" for u in range(200) for k in range(50)]
    result = run(base, "e-contract", "\n".join(RESPONSES + rows))
    assert result["values"]["e_contract_upper"] < 0.1
    assert (result["outcome"], result["values"]["worst_variant"]) == ("inconclusive", "v0")


@pytest.mark.parametrize("method", METHODS)
def test_five_units_settle_only_a_descriptive_claim(base, method):
    few = table(method, units=5)
    assert run(base, method, few)["outcome"] == "inconclusive"
    first = next(each for each in conditions(base) if "interval" in each)
    # With no bad unit in 5, both kinds of bound reach 1 − 0.05^(1/5).
    assert (first["outcome"], first["high"] - first["low"]) == ("inconclusive", pytest.approx(0.450720))
    assert run(base, method, few, "descriptive: true")["outcome"] == "meets"


@pytest.mark.parametrize(
    ("method", "expect"),
    [
        ("equivariance", "violation_rate_upper: {max: 0.01}"),
        ("certification", "violation_rate_upper: {max: 0.01}"),
        ("e-contract", "e_contract_upper: {max: 0.01}"),
        ("hpc", "hpc_lower: {min: 0.99}"),
        ("hss", "separation_lower: {min: 0.99}"),
    ],
)
def test_a_flawless_log_does_not_refute_a_bound_that_it_is_too_short_to_show(base, method, expect):
    assert run(base, method, table(method), f"expect: {{{expect}}}")["outcome"] == "inconclusive"
    assert run(base, method, table(method, units=300), f"expect: {{{expect}}}")["outcome"] == "meets"


def test_a_unit_without_a_partner_can_be_left_out_as_advised(base):
    text = table("equivariance").replace("u7,flip,0\n", "")
    advice = run(base, "equivariance", text)["reasons"][0].split("`")[1]
    result = run(base, "equivariance", text, advice)
    assert (result["outcome"], result["values"]["n"]) == ("meets", 39)
