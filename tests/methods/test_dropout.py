import numpy as np
import pytest

from kb.methods.dropout import FALSE_ALARM, audit_dropout, batches_needed
from tests.support import CHECK

SAMPLERS = """\
import os, time
import numpy as np

def fair(rng, n):
    print("drawing")
    return rng.permutation(n)[: n // 2]

def bernoulli(rng, n): return np.flatnonzero(rng.random(n) < 0.5)
def fixed(rng, n): return range(n // 2)
def mask(rng, n): return rng.random(n) < 0.5
def crash(rng, n): return 1 / 0
def leave(rng, n): os._exit(0)
def hang(rng, n): time.sleep(60)
"""


def run(base, params, more=""):
    base.write("tools/s.py", SAMPLERS)
    head = "verifies: CLM-tail-within-budget\nbasis: synthetic\nmethod: vocabulary-dropout"
    base.card(CHECK, f"{head}\nparams: {{{params}}}\n{more}")
    return base.json("run", CHECK)["runs"][0]


def halves(n, batches, seed=0):
    rng = np.random.default_rng(seed)
    return [rng.permutation(n)[: n // 2] for _ in range(batches)]


def test_a_fair_sampler_meets_and_is_bound_to_its_run(base):
    params = "sampler: tools/s.py:fair, vocabulary: 16384, inference: 8192, batches: 40"
    result = run(base, params, "control: {params: {sampler: tools/s.py:bernoulli}}")
    assert result["outcome"] == "meets", result["reasons"]
    assert result["values"]["kept_min"] == result["values"]["kept_max"] == 8192
    assert not list(base.root.rglob("__pycache__"))
    base.kb("run", "--verify", code=0)
    base.append("tools/s.py", "x = 1\n")
    assert base.status() == "stale"


@pytest.mark.parametrize(
    ("sampler", "outcome", "reason"),
    [
        ("bernoulli", "fails", "exactly half"),
        ("fixed", "fails", "fresh"),
        ("mask", "error", "flatnonzero"),
        ("crash", "error", "line 11: ZeroDivisionError"),
        ("leave", "error", "before it had finished"),
        ("absent", "error", "no function absent"),
        ("hang, timeout: 0.5", "error", "over 0.5 s"),
    ],
)
def test_bad_samplers(base, sampler, outcome, reason):
    result = run(base, f"vocabulary: 64, inference: 32, sampler: tools/s.py:{sampler}")
    assert result["outcome"] == outcome
    assert reason in result["reasons"][0]


FAIR = list(enumerate(halves(8, 40)))
LOGS = {
    "fair": (FAIR, 4, "meets", ""),
    "few": (FAIR[:5], 4, "inconclusive", "too few"),
    "inference": (FAIR, 8, "fails", "inference uses 8"),
    "repeat": ([*FAIR, (40, [1, 1, 2, 3])], 4, "fails", "repeat an index"),
    "range": ([*FAIR, (40, [8, 1, 2, 3])], 4, "fails", "outside 0 to 7"),
    "two draws": ([*FAIR, (0, [0, 1, 2, 3])], 4, "fails", "1 of 4"),
    "elided": ([*FAIR, (40, [0, "...", 3])], 4, "error", "`...`"),
}


@pytest.mark.parametrize("packed", [False, True])
@pytest.mark.parametrize(("draws", "inference", "outcome", "reason"), LOGS.values(), ids=LOGS)
def test_logs(base, packed, draws, inference, outcome, reason):
    if packed:
        rows = [f'{batch},"[{", ".join(map(str, draw))}]"' for batch, draw in draws]
    else:
        rows = [f"{batch},{index}" for batch, draw in draws for index in draw]
    base.write("data/kept.csv", "\n".join(["batch,index", *rows]))
    result = run(base, f"vocabulary: 8, inference: {inference}", "data: data/kept.csv")
    assert result["outcome"] == outcome
    assert reason in "\n".join(result["reasons"])


@pytest.mark.parametrize("n", [8, 16384])
def test_fixed_and_alternating_halves_fail_at_the_fewest_batches(n):
    order, batches = np.arange(n).reshape(2, -1), batches_needed(n)
    assert audit_dropout([order[0]] * batches, n).p_uniform <= FALSE_ALARM
    assert audit_dropout([order[i % 2] for i in range(batches)], n).p_fresh <= FALSE_ALARM


def test_one_reused_draw_fails():
    draws = halves(256, 100)
    assert audit_dropout([*draws, draws[3][::-1]], 256).p_fresh <= FALSE_ALARM


def test_a_slight_bias_over_many_indices_fails():
    rng, weights = np.random.default_rng(0), np.linspace(1, 1.5, 4096)
    draws = [rng.choice(4096, 2048, replace=False, p=weights / weights.sum()) for _ in range(200)]
    assert audit_dropout(draws, 4096).p_uniform <= FALSE_ALARM


def test_one_index_that_is_always_kept_fails():
    draws = [
        np.append(draw[1:] + 1, 0)
        for draw in (np.random.default_rng(s).permutation(255)[:128] for s in range(40))
    ]
    assert audit_dropout(draws, 256).p_uniform <= FALSE_ALARM


@pytest.mark.parametrize("n", [2, 6, 64])
def test_p_values_of_a_fair_sampler_are_not_too_small(n):
    audits = [audit_dropout(halves(n, 25, seed), n) for seed in range(150)]
    assert np.mean([min(audit.p_fresh, audit.p_uniform) <= 0.1 for audit in audits]) <= 0.1
