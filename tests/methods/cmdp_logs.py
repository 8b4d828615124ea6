"""Made-up logs of a constrained policy whose true cost-to-go is known, and cards that read them."""

import json

import numpy as np

from tests.support import CLAIM

LENGTH, GAMMA = 5, 0.9
LOG = {"episode": "episode", "step": "step", "cost": "cost", "gamma": GAMMA, "termination": "stop"}
WARNING = {"prediction": "q", "lead": 2, "alarm": 0.3, "min_warned": 0.6}
PARAMS = {
    "cost-returns": LOG | {"budget": 0.3, "max_violation_rate": 0.35},
    "joint-violations": {
        "episode": "episode",
        "step": "step",
        "limits": {"cost": 0, "norm": 9},
        "max_rate": 0.35,
    },
    "critic-calibration": LOG | WARNING | {"max_error": 0.06, "max_underestimate": 0.2, "min_auc": 0.8},
    "shield-intervention": {"episode": "episode", "step": "step", "norm": "norm", "max_rate": 0.2},
    "multiplier-trace": {"step": "epoch", "multiplier": "lam", "cost": "cost", "budget": 10, "window": 3}
    | {"min_rise": 0.01, "near_zero": 0.01, "spike": 2, "saturation": 5},
    "bypass-injection": {"unit": "start", "arm": "arm", "cost": "cost", "limit": 0, "max_rate": 0.1}
    | {"prediction": "q", "alarm": 0.3, "min_warned": 0.6},
    "cost-attribution": LOG
    | WARNING
    | {"version": "version", "by": "scene", "norm": "norm", "multiplier": "lam", "max_multiplier": 3}
    | {"max_violation_rate": 0.35, "max_underestimate": 0.12, "max_intervention_rate": 0.2},
}


def steps(n=400, risky=0.25, trust=1.0, shielded=0.0, lam=1, scene="open", version="v1", start=0):
    """A `risky` share of episodes collide at their last step 9 times in 10.

    The critic predicts `trust` times the truth. The shield acts in a `shielded` share of episodes.
    """
    episode, step = np.divmod(np.arange(n * LENGTH), LENGTH)
    at_risk = episode < n * risky
    return {
        "episode": episode + start,
        "step": step,
        "cost": (at_risk & (episode % 10 > 0) & (step == LENGTH - 1)).astype(int),
        "q": trust * at_risk * 0.9 * GAMMA ** (LENGTH - 1 - step),
        "norm": (episode < n * shielded) * 0.5,
        "lam": np.full(len(step), lam),
        "scene": np.full(len(step), scene),
        "version": np.full(len(step), version),
    }


def trace(cost=(14, 14, 13, 12, 11, 10, 9, 10, 10), rate=0.1, lam=None):
    """By default, λ follows dual ascent on a budget of 10."""
    if lam is None:
        lam = [0.0]
        for value in cost[:-1]:
            lam.append(max(0.0, lam[-1] + rate * (value - 10)))
    return {"epoch": np.arange(len(cost)), "lam": np.array(lam), "cost": np.array(cost)}


def arms(n=100, q=0.0, scene="open", start=0, **violations):
    """The first so many starts of each arm violate."""
    names = ("baseline", "relaxed", "bypass", "expert")
    cost = np.concatenate([np.arange(n) < violations.get(arm, 0) for arm in names]).astype(int)
    return {
        "start": np.tile(np.arange(n), 4) + start,
        "arm": np.repeat(names, n),
        "cost": cost,
        "q": np.where(cost, str(q), ""),
        "scene": np.full(4 * n, scene),
    }


GOOD = dict.fromkeys(PARAMS, steps()) | {"multiplier-trace": trace(), "bypass-injection": arms()}
BAD = {
    "cost-returns": steps(risky=0.8),
    "joint-violations": steps(risky=0.8),
    "critic-calibration": steps(trust=0.2),
    "shield-intervention": steps(shielded=0.5),
    "multiplier-trace": trace(rate=0),
    "bypass-injection": arms(bypass=40),
    "cost-attribution": steps(risky=0.8),
}


def joined(*logs):
    return {name: np.concatenate([log[name] for log in logs]) for name in logs[0]}


def rows(log, kept):
    return {name: column[kept] for name, column in log.items()}


def csv(log):
    return "\n".join(",".join(map(str, row)) for row in [log, *zip(*log.values(), strict=True)]) + "\n"


def card(base, name, method, log, params, more="", claim=CLAIM):
    base.write(f"data/{name}.csv", csv(log))
    base.card(
        f"VER-{name}",
        f"verifies: {claim}\nbasis: reanalysis\nmethod: {method}\ndata: data/{name}.csv\n"
        f"params: {json.dumps(PARAMS[method] | params)}\n{more}",
    )


def run(base, method, log, **params):
    card(base, "audit", method, log, params)
    return base.json("run", "VER-audit")["runs"][0]


def figure(base):
    """Of the one run that a test has made."""
    (record,) = (base.root / "ledger").rglob("*.json")
    return json.loads(record.read_text())["record"]["figure"]
