import json

import pytest

from kb.checks.catalogue import find_method
from kb.checks.judging import compare, judge
from kb.checks.method import Measurement
from kb.model.cards import Bound
from kb.model.records import record_digest
from tests.support import CHECK, CHECK_FILE, CLAIM


def forged(file, **changes):
    stored = json.loads(file.read_text())
    stored["record"] |= changes
    return json.dumps(stored | {"digest": record_digest(stored["record"])})


def test_run_reports_values_and_keeps_every_attempt(base):
    (run,) = base.json("run", code=0)["runs"]
    assert (run["check"], run["outcome"], run["control"]["outcome"]) == (CHECK, "meets", "fails")
    assert run["values"]["cvar"] == pytest.approx(9.2)
    base.kb("run", CLAIM, code=0)
    assert len(base.records("runs")) == 2


def test_verify_writes_nothing_and_accepts_a_recorded_failure(base):
    base.edit(CHECK_FILE, "max: 10", "max: 9")
    assert "no recorded run" in base.kb("run", "--verify", code=1).stdout
    base.kb("run", code=1)
    before = base.snapshot()
    base.kb("run", "--verify", code=0)
    assert base.snapshot() == before


@pytest.mark.parametrize("changes", [{"outcome": "meets"}, {"values": {"cvar": 1.0}}, {"control": None}])
def test_verify_catches_a_forged_record(base, changes):
    base.edit(CHECK_FILE, "max: 10", "max: 9")
    base.kb("run", code=1)
    (file,) = base.records("runs")
    file.write_text(forged(file, **changes))
    base.kb("lint", code=0)
    assert base.json("run", "--verify", code=1)["runs"][0]["mismatches"]


@pytest.mark.parametrize("date", ["2001-01-01T00:00:00Z", "2099-01-01T00:00:00Z"])
def test_runs_that_disagree_are_inconclusive_whichever_is_later(base, date):
    base.kb("run", code=0)
    (file,) = base.records("runs")
    file.with_name("other.json").write_text(forged(file, outcome="fails", date=date))
    assert (base.summary(CHECK)["outcome"], base.status()) == ("inconclusive", "inconclusive")


def test_a_new_method_version_makes_runs_stale(base):
    base.kb("run", code=0)
    (file,) = base.records("runs")
    file.write_text(forged(file, method_version="0"))
    assert base.status() == "stale"
    assert f"from version 0 to {find_method('cvar').version}" in base.reasons()


@pytest.mark.parametrize(
    ("value", "bound", "verdict"),
    [
        (10, {"max": "10"}, "meets"),
        (10.000000001, {"max": "10"}, "fails"),
        (-1, {"min": "0"}, "fails"),
        (0.1 + 0.2, {"equals": "0.3"}, "meets"),
        (0.3001, {"equals": "0.3"}, "fails"),
        (0.301, {"equals": "0.3", "tolerance": "1e-3"}, "meets"),
        (0.302, {"equals": "0.3", "tolerance": "1e-3"}, "fails"),
        (True, {"equals": "True"}, "meets"),
        (False, {"equals": "true"}, "fails"),
        ("MIXED", {"equals": "MIXED"}, "meets"),
        ("9", {"max": "10"}, "inconclusive"),
        (None, {"max": "10"}, "inconclusive"),
    ],
)
def test_expect(value, bound, verdict):
    assert compare("x", value, Bound.model_validate(bound))[0] == verdict


@pytest.mark.parametrize(
    ("own", "value", "outcome"),
    [
        ("fails", 0, "fails"),
        ("inconclusive", 0, "inconclusive"),
        ("inconclusive", 2, "fails"),
        ("meets", 2, "fails"),
        ("meets", float("nan"), "inconclusive"),
        ("meets", float("-inf"), "inconclusive"),
        (None, 0, "meets"),
    ],
)
def test_expect_adds_to_the_verdict_and_never_overrides_it(own, value, outcome):
    assert judge(Measurement({"x": value}, own), {"x": Bound(max=1)}).outcome == outcome
