"""The status table, row by row. The example's careful policy has a CVaR of 9.2, and its reckless one 27.6."""

import pytest

from tests.support import CHECK, CHECK_FILE, CLAIM, CLAIM_FILE, THEOREM

CONTROL = "control:\n  where: {policy: reckless}\n"


def after_run(base, *edits, scope=""):
    for old, new in edits:
        base.edit(CHECK_FILE, old, new)
    base.append(CLAIM_FILE, f"scope: {scope}\n")
    base.kb("run")
    return base.status()


REAL = ("basis: synthetic", "basis: reanalysis")
TIGHT = ("max: 10", "max: 9")


def scoped(scope):
    return "method:", f"scope: {scope}\nmethod:"


@pytest.mark.parametrize(
    ("edits", "scope", "status"),
    [
        ([], "", "consistent"),
        ([REAL], "", "supported"),
        ([("synthetic", "replication")], "", "supported"),
        ([("synthetic", "formula")], "", "consistent"),
        ([REAL, (CONTROL, "")], "", "consistent"),
        ([REAL], "{task: goal}", "consistent"),
        ([REAL, scoped("{task: push}")], "{task: goal}", "consistent"),
        ([REAL, scoped("{task: goal, seed: 1}")], "{task: goal}", "supported"),
        ([REAL, scoped("{version: 1.1}")], "{version: 1.10}", "consistent"),
        ([REAL, TIGHT], "", "contradicted"),
        ([("synthetic", "arithmetic"), TIGHT], "", "contradicted"),
        ([REAL, TIGHT], "{task: goal}", "inconclusive"),
        ([TIGHT], "", "inconclusive"),
        ([TIGHT, scoped("{setting: synthetic}")], "{setting: synthetic}", "contradicted"),
        ([REAL, ("max: 10", "max: 30")], "", "inconclusive"),
        ([REAL, ("policy: reckless", "policy: absent")], "", "inconclusive"),
        ([REAL, ("policy: careful", "policy: absent")], "", "inconclusive"),
        ([REAL, ("expect:\n  cvar: {max: 10}\n", "")], "", "inconclusive"),
        ([REAL, (", min_tail: 2", "")], "", "inconclusive"),
    ],
)
def test_what_a_run_earns(base, edits, scope, status):
    assert after_run(base, *edits, scope=scope) == status


def evidence(base, link):
    base.card("EVI-paper", f"statement: S\nsource: PPR-2506.06664\n{link}: {CLAIM}")


def test_without_a_run_there_is_only_the_source(base):
    assert base.status() == "untested"
    assert "VER-tail has not been run" in base.reasons()
    evidence(base, "supports")
    assert base.status() == "reported"


def test_a_contradicting_source_outweighs_a_pass(base):
    evidence(base, "contradicts")
    assert after_run(base, REAL) == "contested"


def test_a_source_does_not_soften_a_failure(base):
    evidence(base, "supports")
    assert after_run(base, REAL, TIGHT) == "contradicted"


@pytest.mark.parametrize(("link", "status"), [("supports", "untested"), ("contradicts", "contested")])
def test_blocked_evidence_counts_only_against_a_claim(base, link, status):
    base.append("kb.yaml", "gates:\n  G3: {kind: EVI}\n")
    evidence(base, link)
    assert (base.status("EVI-paper"), base.status()) == ("blocked", status)


@pytest.mark.parametrize(
    ("resolution", "status"), [("", "contested"), ("null", "contested"), ("Settled.", "supported")]
)
def test_only_an_open_conflict_contests(base, resolution, status):
    base.card("CLM-other", "statement: The opposite")
    base.card("CFL-x", f"between: [{CLAIM}, CLM-other]\nstatement: S\nresolution: {resolution}")
    assert after_run(base, REAL) == status


def test_blocks_spread_and_support_does_not(base):
    base.card("CLM-next", f"statement: S\nassumes: {CLAIM}")
    assert (after_run(base, REAL), base.status("CLM-next")) == ("supported", "untested")
    base.card("AR-x", f"statement: S\npremises: {THEOREM}\nconcludes: {CLAIM}")
    assert base.status() == base.status("CLM-next") == "blocked"


def test_a_check_that_has_not_run_holds_the_claim(base):
    assert after_run(base, REAL) == "supported"
    base.write("cards/second.yaml", base.read(CHECK_FILE).replace(CHECK, "VER-second"))
    assert base.status() == "inconclusive"


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [
        (CHECK_FILE, "max: 10", "max: 11"),
        (CLAIM_FILE, "at most 10", "at most 1"),
        ("cards/CPT-cvar.yaml", "worst", "best"),
        ("data/episodes.csv", "careful,1,1", "careful,1,2"),
    ],
)
def test_a_run_is_stale_once_anything_that_it_binds_changes(base, file, old, new):
    base.kb("run", code=0)
    base.edit(file, old, new)
    assert base.status() == "stale"
    base.kb("run", "--verify", code=1)
    base.edit(file, new, old)
    assert base.status() == "consistent"


def test_line_ends_alone_make_no_run_stale(base):
    base.kb("run", code=0)
    base.write("data/episodes.csv", "\ufeff" + base.read("data/episodes.csv").replace("\n", "\r\n"))
    assert base.status() == "consistent"
    base.kb("run", "--verify", code=0)


def test_absent_data_is_unavailable(base):
    base.kb("run", code=0)
    (base.root / "data/episodes.csv").unlink()
    assert base.json("run", code=1)["runs"][0]["outcome"] == "error"
    assert base.status() == "stale"
    assert "data/episodes.csv is unavailable" in base.reasons()
    assert base.findings() == []


def test_nothing_passes_beside_an_unreadable_card(base):
    assert after_run(base, REAL) == "supported"
    base.write("cards/VER-failing.yaml", "id: VER-failing\nverifies: [")
    assert base.json("status", code=1)["cards"][CLAIM]["status"] == "inconclusive"


def test_require(base):
    base.kb("run", code=0)
    base.kb("status", CLAIM, "--require", "supported,consistent", code=0)
    base.kb("status", CLAIM, "--require", "supported", code=1)
    base.kb("status", "--require", "consistent", code=1)
    base.kb("status", "CPT-cvar", "--require", "consistent", code=1)
    assert "did you mean supported?" in base.kb("status", "--require", "suported", code=2).stderr
