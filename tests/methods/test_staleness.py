import itertools

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kb.checks.builtin.contract import sds as adapter
from kb.checks.inputs import Inputs
from kb.methods.staleness import sds, v_trans
from tests.methods.contract_cards import faulty, lint, run, write_check

COLUMNS = "observation: o, age: age, response: r"
BANDS = f"{COLUMNS}, bands: {{0: normal, 50: fallback, 100: stop}}"
DIP = [0.1, 0.5, 0.9, 0.45, 0.9]


def curves(*responses, ages=(0, 25, 50, 100, 200)):
    rows = [
        (f"o{i}", age, r) for i, curve in enumerate(responses) for age, r in zip(ages, curve, strict=False)
    ]
    return dict(zip(("o", "age", "r"), zip(*rows, strict=True), strict=True))


def test_the_hinge_ranks_a_legal_curve_below_an_illegal_one():
    flat, dip = (sds([0] * 5, range(5), curve, delta=0.05) for curve in ([0.3] * 5, [0.1, 0.5, 0.9, 0.8, 1]))
    assert (flat.v_order, flat.max_violation) == (pytest.approx(0.05), 0)
    assert (dip.v_order, dip.max_violation) == pytest.approx((0.015, 0.1))


def test_a_finer_grid_dilutes_the_hinge_but_not_the_largest_violation():
    coarse, fine = (sds([0] * len(r), range(len(r)), r) for r in (DIP, [0.1] * 50 + DIP + [0.9] * 50))
    assert coarse.max_violation == fine.max_violation == 0.45
    assert fine.v_order < coarse.v_order / 100


@given(
    st.dictionaries(st.tuples(st.integers(0, 3), st.integers(0, 6)), st.integers(-5, 5), min_size=1),
    st.integers(0, 3),
    st.integers(0, 3),
    st.sampled_from([("rising", 1), ("falling", -1)]),
)
def test_against_every_pair(cells, tolerance, delta, way):
    keys, responses = list(cells), list(cells.values())
    result = sds(*zip(*keys, strict=True), responses, tolerance=tolerance, delta=delta, direction=way[0])
    drops = {
        (i, j): way[1] * (responses[i] - responses[j])
        for i, j in itertools.permutations(range(len(keys)), 2)
        if keys[i][0] == keys[j][0] and keys[i][1] < keys[j][1]
    }
    assert result.pairs == len(drops)
    if not drops:
        assert result.max_violation is result.v_order is None
        return
    assert result.max_violation == max(0, max(drops.values()) - tolerance)
    assert result.v_order == pytest.approx(sum(max(0, d + delta) for d in drops.values()) / len(drops))
    assert (drops[result.worst] - tolerance if result.worst else 0) == result.max_violation
    assert result.violating == len({keys[i][0] for (i, _), d in drops.items() if d > tolerance})


def test_a_drop_of_exactly_the_tolerance_is_allowed():
    assert sds([0, 0], [0, 1], [0.4, 0.3], tolerance=0.1).max_violation == 0
    assert sds([0, 0], [0, 1], [0.4, 0.299999], tolerance=0.1).max_violation > 0


@pytest.mark.parametrize(
    "rows", [([], [], []), ([0, 0], [1, 1], [0, 1]), ([0], [1], [float("nan")]), ([0], [1, 2], [0, 1])]
)
def test_unusable_arrays_are_refused(rows):
    with pytest.raises(ValueError, match="must"):
        sds(*rows)


def test_too_many_pairs_are_refused():
    with pytest.raises(ValueError, match="coarser grid"):
        sds([0] * 50_000, range(50_000), range(50_000))


def test_a_band_starts_at_its_own_age():
    result = v_trans([49.9, 50, 99, 100], ["go", "go", "slow", "stop"], {100: "stop", 0: "go", 50: "slow"})
    assert (result.v_trans, result.wrong.tolist()) == (0.25, [False, True, False, False])
    with pytest.raises(ValueError, match="must be in a band"):
        v_trans([-1], ["go"], {0: "go"})


def test_a_dip_fails_and_is_named(base):
    result = run(base, "sds", COLUMNS, curves(sorted(DIP), DIP))
    assert (result["outcome"], result["values"]["max_violation"]) == ("fails", 0.45)
    assert result["values"]["worst_pair"] == {
        "observation": "o1",
        "ages": [50, 100],
        "responses": [0.9, 0.45],
    }
    assert run(base, "sds", f"{COLUMNS}, tolerance: 0.45")["outcome"] == "meets"


def test_flat_meets_with_a_note_and_observations_are_not_mixed(base):
    result = run(base, "sds", f"{COLUMNS}, delta: 0.05", curves([0.9] * 5, [0.1] * 5))
    assert (result["outcome"], result["values"]["ignores_age"]) == ("meets", True)
    assert "ignores age" in result["why"]
    assert run(base, "sds", COLUMNS, curves(sorted(DIP), [0.1] * 5))["values"]["ignores_age"] is False


def test_missing_partners_never_meet(base):
    result = run(base, "sds", COLUMNS, curves([0.1], [0.2]))
    assert (result["outcome"], result["values"]["max_violation"]) == ("inconclusive", None)
    assert run(base, "sds", COLUMNS, curves([1, 2, 3], [1, 2]))["outcome"] == "inconclusive"
    assert run(base, "sds", f"{COLUMNS}, same_ages: false")["outcome"] == "meets"
    assert run(base, "sds", f"{COLUMNS}, same_ages: false", curves([1, 2], [1]))["outcome"] == "inconclusive"
    assert run(base, "sds", COLUMNS, curves([2, 1], [1]))["outcome"] == "fails"


def test_faulty_tables_are_errors(base):
    for table in faulty(curves([1, 2, 3]), "r"):
        assert run(base, "sds", COLUMNS, table)["outcome"] == "error"


def test_a_declared_order_and_direction(base):
    table = curves([1, 2, 3], ages=("fresh", "stale", "invalid"))
    assert run(base, "sds", f"{COLUMNS}, order: [fresh, stale, invalid]", table)["outcome"] == "meets"
    assert run(base, "sds", f"{COLUMNS}, order: [fresh, invalid, stale]")["outcome"] == "fails"
    assert (
        run(base, "sds", f"{COLUMNS}, order: [invalid, stale, fresh], direction: falling")["outcome"]
        == "meets"
    )
    assert run(base, "sds", f"{COLUMNS}, order: [fresh, stale, invalid, lost]")["outcome"] == "inconclusive"
    assert "row 4: age is invalid" in run(base, "sds", f"{COLUMNS}, order: [fresh, stale]")["why"]


def test_bands(base):
    good = ["normal", "normal", "fallback", "Stop", "Stop"]
    assert run(base, "sds", BANDS, curves(good))["outcome"] == "meets"
    result = run(base, "sds", BANDS, curves(good, ["normal"] * 5))
    assert (result["outcome"], result["values"]["v_trans"]) == ("fails", 0.3)
    assert "at age 50, observation o1 is normal, not fallback" in result["why"]
    assert run(base, "sds", BANDS, curves(good[:3]))["outcome"] == "inconclusive"
    named = f"{COLUMNS}, order: [new, old, lost], bands: {{new: 0, lost: 1}}"
    assert run(base, "sds", named, curves([0.0, 0.0, 1.0], ages=("new", "old", "lost")))["outcome"] == "meets"


@pytest.mark.parametrize(
    ("more", "message"),
    [
        ("order: [50, 50.0]", "each given once"),
        ("bands: {normal: 0, stop: 50}", "is not a number"),
        ("bands: {0: a, 5: b}, tolerance: 1", "numeric response"),
    ],
)
def test_lint_catches_a_wrong_declaration(base, more, message):
    assert message in lint(base, "sds", f"{COLUMNS}, {more}")


def test_the_curve_shows_the_mean_the_range_and_the_worst_observation(base):
    write_check(base, "sds", COLUMNS, curves([0, 4], [2, 1]))
    inputs = Inputs(base.root, "data/log.csv", {}, lambda *_: None)
    mean, worst = adapter.measure(
        inputs, adapter.Params(observation="o", age="age", response="r")
    ).figure.series
    assert (mean.x, mean.y, mean.low, mean.high, worst.y) == ([0, 25], [1, 2.5], [0, 1], [2, 4], [2, 1])
