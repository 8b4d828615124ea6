import itertools
import math
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.optimize import linprog

from kb.methods.contract import (
    Belief,
    Channel,
    Constraint,
    Consumer,
    ContractPolicy,
    Knobs,
    Reading,
    Reads,
    SchemaError,
    State,
    StateView,
    TrustCurve,
    certify,
    clearance_llr,
    collapse,
    degrade,
    equivariance_loss,
    order_loss,
    safety_filter,
    shared_rng,
)

# Means 0, 10, 20 with variances 1, 2, 3. The evidence turns weights .2, .5, .3 into .6, .25, .15.
BELIEF = Belief([[0], [10], [20]], [[[1]], [[2]], [[3]]], [0.2, 0.5, 0.3], np.log([6, 1, 1]))
X = Channel(BELIEF, age=1, sources=("camera",))
Y = Channel(Belief.gaussian(5, 8), sources=("lidar",))
STATE = State("1", {"x": X, "y": Y}, {("x", "y"): 0.5})
READS = Reads(TrustCurve(1), k=2, dynamics=lambda t: (np.array([[1.0 + t]]), np.array([[0.5 * t]])))
CONSUMER = Consumer("1", {"x": READS, "y": READS}, relation_bias=lambda matrix: -2 * matrix)


def seen(state=STATE, rng=None, **knobs):
    return StateView(state, CONSUMER).project(Knobs(**knobs), rng)


def slot(state=STATE, rng=None, **knobs):
    return seen(state, rng, **knobs).slots["x"]


def wall(normal, bound, certification="safe", name="wall"):
    return Constraint(name, normal, bound, 0, 1, 2, certification)


def test_topk_sets_means_and_covariances():
    top = slot(uncertainty="none")
    assert top.means.tolist() == [[10], [20]]
    assert top.covariances.tolist() == [[[2]], [[3]]]
    assert slot(mode="map").means.tolist() == [[10]]


@pytest.mark.parametrize(("mode", "weights"), [("conditional", [0.625, 0.375]), ("raw", [0.5, 0.3])])
def test_weights_and_residual_are_independent_knobs(mode, weights):
    dropped, mass = (slot(topk_weight_mode=mode, residual_mode=r) for r in ("drop", "mass_only"))
    assert_allclose([dropped.weights, mass.weights], [weights, weights])
    assert (dropped.residual, mass.residual.mass, mass.residual.mean) == (None, 0.2, None)


def test_sufficient_statistics_of_the_residual():
    view = StateView(STATE, Consumer("1", {"x": Reads(TrustCurve(1))}))
    rest = view.project(Knobs(residual_mode="sufficient_stats", uncertainty="none")).slots["x"].residual
    # Shares .4 and .6 of means 0 and 20: variance .4·1 + .6·3 + .24·400, likelihood .4·6 + .6·1.
    assert_allclose([rest.mass, rest.mean[0], rest.covariance[0, 0], rest.llr], [0.5, 12, 98.2, math.log(3)])


def test_staleness_is_read():
    ignored, parallel, conditioned = (slot(staleness=s) for s in ("ignore", "parallel_field", "condition"))
    assert (ignored.age, ignored.trust, ignored.covariances[0, 0, 0]) == (None, 1, 2)
    assert (parallel.age, parallel.trust, parallel.covariances[0, 0, 0]) == (1, 0.5, 4)
    assert (parallel.means[0, 0], conditioned.means[0, 0]) == (10, 20)
    assert slot(uncertainty="propagate").covariances[0, 0, 0] == 2 * 2 * 2 + 0.5


def test_trust_has_a_floor():
    assert TrustCurve(1, 2)(replace(X, latency=2, health=0.8)) == pytest.approx(0.2)
    for change in ({"valid": False}, {"available": False}, {"age": 1e9}):
        assert TrustCurve(1, floor=0.01)(replace(X, **change)) == 0.01


def test_belief_update_is_not_ignore():
    ignored, given_llr, updated = (
        slot(negative_evidence=n) for n in ("ignore", "condition", "belief_update")
    )
    assert (ignored.llr, updated.llr, given_llr.llr.tolist()) == (None, None, [0, 0])
    assert (ignored.means[0, 0], updated.means[0, 0]) == (10, 0)
    assert_allclose(updated.weights, [0.6 / 0.85, 0.25 / 0.85])


def test_provenance_and_dependency():
    assert (slot().sources, slot(provenance="ignore").sources) == (("camera",), None)
    assert_allclose(seen(mode="map", uncertainty="none").joint_covariance, [[2, 2], [2, 8]])
    assert seen(dependency="logit_bias_learned").logit_bias.tolist() == [[-2, -1], [-1, -2]]
    assert seen(dependency="hierarchical_mixture").groups == (("x", "y"),)
    assert seen(replace(STATE, correlations={}), dependency="hierarchical_mixture").groups == (("x",), ("y",))
    assert seen(dependency="ignore").joint_covariance is None


def test_arms_share_random_numbers():
    def draw(state, i):
        rng = shared_rng(7, i)
        return slot(state, rng, mode="posterior_sample", dependency="ignore").means[0, 0], rng.random()

    aged, merged = STATE.with_channel("x", degrade.stale(X, 3)), collapse.hypotheses().apply(STATE)
    draws = [draw(STATE, i) for i in range(500)]
    assert draws[:30] == [draw(aged, i) for i in range(30)]
    assert draws[0][1] == draw(merged, 0)[1]
    assert_allclose(np.unique([d[0] for d in draws], return_counts=True)[1] / 500, [0.2, 0.5, 0.3], atol=0.06)


@pytest.mark.parametrize("order", [list(order) for order in itertools.permutations(range(3))])
def test_the_listing_order_of_tied_hypotheses_is_irrelevant(order):
    belief = Belief(BELIEF.means[order], BELIEF.covariances[order], np.full(3, 1 / 3))
    assert slot(STATE.with_channel("x", Channel(belief))).means.tolist() == [[0], [10]]


def test_the_adapters_output_is_used():
    def adapt(state):
        return State("1", {"x": state.channels["old"], "y": Y}, constraints=(wall([1], 3),))

    policy = ContractPolicy(
        lambda view, *_: view.slots["x"].means[0], replace(CONSUMER, adapters={"0": adapt}), Knobs()
    )
    assert policy(State("0", {"old": Y}, constraints=(wall([1], 300),)), None, None).tolist() == [3]


@pytest.mark.parametrize(
    ("state", "adapter", "message"),
    [
        (replace(STATE, version="2"), None, "Declare an adapter"),
        (replace(STATE, version="0"), lambda state: state, "must return a State of version 1"),
        (State("0", {}, constraints=(wall([1], 0),)), lambda _: STATE, "dropped the constraints wall"),
        (State("1", {"x": X}), None, "lacks the channels y"),
    ],
)
def test_the_schema_gate_fails_closed(state, adapter, message):
    with pytest.raises(SchemaError, match=message):
        StateView(state, replace(CONSUMER, adapters={"0": adapter}))


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Knobs(mode="top-k"), "must be one of"),
        (lambda: seen(mode="posterior_sample"), "needs `rng`"),
        (lambda: Belief([[0]], [[[1]]], [0.5]), "sum to 1"),
        (lambda: Belief.gaussian(0, -1), "semi-definite"),
        (lambda: Belief.gaussian(math.nan, 1), "finite"),
        (lambda: Channel(BELIEF, age=math.nan), "finite"),
        (lambda: Constraint("c", [1], 0, 1, 1, 2), "safe_margin <"),
        (lambda: safety_filter([math.nan], [wall([1], 0)]), "finite"),
        (lambda: safety_filter([0, 0], [wall([1], 0)]), "size 1"),
        (lambda: certify([], min_llr=0, max_age=1, min_posterior=0), "above 0"),
        (lambda: order_loss([1], delta=0), "at least one pair"),
        (lambda: equivariance_loss([1], [1, 2]), "shape"),
    ],
)
def test_unusable_input_is_refused(make, message):
    with pytest.raises(ValueError, match=message):
        make()


def moved(channel):
    fields = {name for name in vars(X) if name != "belief" and getattr(channel, name) != getattr(X, name)}
    arrays = ("means", "covariances")
    return fields | {n for n in arrays if not np.array_equal(getattr(channel.belief, n), getattr(BELIEF, n))}


@pytest.mark.parametrize(
    ("channel", "fields"),
    [
        (degrade.mask(X, Y.belief), "means covariances available sources"),
        (degrade.missing(X, Y.belief), "means covariances available sources valid health"),
        (degrade.stale(X, 2), "age"),
        (degrade.latency(X, 2, replace(BELIEF, means=BELIEF.means - 1)), "means age latency"),
        (degrade.bias(X, [2], noticed=False), "means"),
        (degrade.bias(X, [2], noticed=True), "means covariances valid"),
        (degrade.corruption(X, 2, shared_rng(0), noticed=False), "means"),
        (degrade.corruption(X, 2, shared_rng(0), noticed=True), "means covariances valid health"),
    ],
)
def test_each_degradation_moves_just_its_own_fields(channel, fields):
    assert moved(channel) == set(fields.split())


def test_degradations_move_by_the_amount_given():
    biased, late = degrade.bias(X, [2], noticed=True).belief, degrade.latency(X, 2, BELIEF)
    assert (biased.means[1, 0], biased.covariances[1, 0, 0], late.age, late.latency) == (12, 6, 3, 2)


def test_each_null_has_its_collapses_format_and_keeps_the_information():
    merged, chosen = (arm(STATE).channels["x"].belief for arm in arms(collapse.hypotheses()))
    assert_allclose([merged.means[0, 0], merged.covariances[0, 0, 0]], [5.5, 1.55 + 85 - 5.5**2])
    assert (chosen.means.tolist(), chosen.covariances.tolist()) == ([[0]], [[[1]]])

    flat, kept = (slot(arm(STATE)) for arm in arms(collapse.age(CONSUMER)))
    assert (flat.age, kept.age, flat.covariances[0, 0, 0], kept.covariances[0, 0, 0]) == (0, 0, 2, 4)

    for arm, variance in zip(arms(collapse.provenance()), (8, 12), strict=True):
        y = arm(STATE).channels["y"]
        assert (arm(STATE).correlations, y.sources, y.belief.covariances[0, 0, 0]) == ({}, (), variance)
    assert collapse.provenance(correlations=False).apply(STATE).correlations == STATE.correlations
    assert collapse.provenance(sources=False).apply(STATE).channels["y"].sources == ("lidar",)

    dropped, updated = (arm(STATE).channels["x"].belief for arm in arms(collapse.negative_evidence()))
    assert dropped.llr is updated.llr is None
    assert_allclose([dropped.weights, updated.weights], [[0.2, 0.5, 0.3], [0.6, 0.25, 0.15]])


def arms(operator):
    return operator.apply, operator.null


def test_losses():
    assert equivariance_loss([[3, 4], [1, 1]], [[0, 0], [1, 1]]) == 12.5
    assert order_loss([0.1, 0.5, 0.9, 0.45, 0.9], delta=0) == pytest.approx(0.05 + 0.45)
    assert order_loss([1, 1, 1], delta=0.05) == pytest.approx(0.15)
    assert order_loss([0, 1, 5], delta=0, pairs=[(2, 1)]) == 4


def test_certification():
    def status(*readings):
        return certify(readings, min_llr=2, max_age=1, min_posterior=0.9)

    assert clearance_llr(0.9, 0.1) == pytest.approx(math.log(9))
    clear = Reading(detected=False, llr=math.log(9), valid=True, age=0)
    blind = replace(clear, llr=clearance_llr(1, 1))
    assert (blind.llr, status(blind), status(), status(clear)) == (0, "unknown", "unknown", "safe")
    for doubt in ({"valid": False}, {"age": 2}, {"covered": False}, {"posterior": 0.5}, {"llr": 1.5}):
        weak = replace(clear, **doubt)
        assert (status(weak, weak), status(weak, clear)) == ("unknown", "safe")
    assert status(clear, replace(blind, detected=True)) == "unsafe"


def test_filtering_in_sequence_is_not_intersection():
    walls = [wall([1, 0], 0, name="x ≤ 0"), wall([-1, 1], -1, name="y ≤ x − 1")]
    first, second = walls
    # The second order leaves (2, 0) alone and then moves it to (0, 0). The first ends at (0.5, −0.5).
    for a, b in ((first, second), (second, first)):
        assert a.clearance(safety_filter(safety_filter([2, 0], [a]).action, [b]).action) < -0.4
        joint = safety_filter([2, 0], [a, b])
        assert_allclose(joint.action, [0, -1], atol=1e-12)
        assert (joint.status, joint.active) == ("projected", (a.name, b.name))


def test_an_empty_intersection_is_reported():
    result = safety_filter([0], [wall([1], 1, "unsafe", "a"), wall([-1], 0, name="b")])
    assert (result.action, result.status, result.active) == (None, "empty", ("a", "b"))


@pytest.mark.parametrize(
    ("status", "limit"), [("safe", 5), ("unknown", 4), ("unsafe", 3), ("?", 3), (None, 3)]
)
def test_the_filter_is_attached_and_no_certification_passes_unfiltered(status, limit):
    policy = ContractPolicy(lambda *_: [9], CONSUMER, Knobs())
    assert policy(replace(STATE, constraints=(wall([1], 5, status),)), None, None).tolist() == [limit]


small = st.integers(-4, 4)
vectors = st.tuples(small, small, small)


@given(st.lists(st.tuples(vectors.filter(any), small), min_size=1, max_size=7), vectors, st.integers(0, 6))
def test_the_filter_is_the_projection(rows, proposal, power):
    normals, bounds = (np.array(part, float) for part in zip(*rows, strict=True))
    proposal = np.array(proposal) * 10.0**power
    result = safety_filter(proposal, [wall(*row) for row in rows])
    if linprog(np.zeros(3), normals, bounds, bounds=(None, None)).status == 2:
        assert (result.action, result.status) == (None, "empty")
        return
    assert (normals @ result.action <= bounds + 1e-9 * 10**power).all()
    # At the projection, no allowed point nearby lies further towards the proposal.
    towards = (proposal - result.action) / 10**power
    best = linprog(-towards, normals, bounds - normals @ result.action, bounds=(-1, 1))
    assert -best.fun < 1e-5
