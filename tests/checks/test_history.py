"""docs/results/checks.md, "Runs": which runs are current, and why the others aren't."""

import pytest

from tests.quick import quick, table  # noqa: F401


@pytest.fixture
def ran(kb):
    kb.claim()
    kb.check()
    kb.run()
    return kb


CANNOT_RUN = "the check can't run as it stands"
CHANGES = {
    "a note": (lambda kb: kb.edit("VER-a", notes="A note."), None),
    "the check": (lambda kb: kb.edit("VER-a", title="Other"), "VER-a changed"),
    "the claim": (lambda kb: kb.edit("CLM-a", title="Other"), "CLM-a changed (VER-a → CLM-a)"),
    "the code": (lambda kb: kb.write("check.py", "other"), "check.py changed (VER-a → check.py)"),
    "the data": (lambda kb: kb.write("a.csv", table(1)), "a.csv changed (VER-a → a.csv)"),
    "absent data": (lambda kb: kb.remove("a.csv"), "a.csv is unavailable (VER-a → a.csv)"),
    "a stub": (lambda kb: kb.edit("VER-a", stub=True), CANNOT_RUN),
    "a faulty card": (lambda kb: kb.faulty.add("VER-a"), CANNOT_RUN),
}


@pytest.mark.parametrize("change", CHANGES)
def test_what_makes_a_run_stale(ran, change):
    apply, why = CHANGES[change]
    apply(ran)
    histories = ran.library.histories
    assert histories.of("VER-a").state == ("stale" if why else "meets")
    assert histories.staleness(ran.entries[0].record) == ([why] if why else [])


def test_a_record_made_by_hand_does_not_make_a_stub_meet(ran):
    ran.edit("VER-a", stub=True)
    binds = ran.library.binder.binding("VER-a")
    ran.edit("VER-a", stub=None)
    ran.run(binds=binds)
    ran.edit("VER-a", stub=True)
    assert ran.status() == "stale"


def test_a_run_of_a_deleted_check_is_stale(ran):
    del ran.cards["VER-a"]
    assert ran.library.histories.staleness(ran.entries[0].record) == [CANNOT_RUN]


def test_a_new_version_of_the_method_makes_a_run_stale(kb):
    kb.claim()
    kb.check()
    run = kb.run(method_version="0").record
    histories, version = kb.library.histories, kb.job().plan.method.version
    assert histories.of("VER-a").state == "stale"
    assert histories.staleness(run) == [f"python went from version 0 to {version}"]
    kb.edit("VER-a", method="command", params={"command": ["true"], "files": ["check.py"]})
    assert kb.library.histories.staleness(run) == ["VER-a changed"]


def test_earlier_results_are_told_apart_by_their_data(kb):
    def found():
        library = kb.library
        histories, plan = library.histories, library.plans.of("VER-a")
        return histories.first_pass_on_todays_data(plan), histories.last_on_other_data(plan)

    kb.claim()
    kb.check(params={"inputs": ["in"]})
    kb.write("in/a.csv", table(1))
    kb.run("fails")
    assert found() == (None, None)
    first = kb.run().record
    kb.run()
    kb.write("in/b.csv", table(1))
    kb.run()
    other = kb.run("fails").record
    kb.run("error")
    kb.remove("in/b.csv")
    assert found() == (first, other)
    kb.entries[:] = kb.entries[3:]
    assert found() == (None, other)


@pytest.mark.parametrize(
    ("outcome", "snapshot", "state"),
    [("meets", "rows", "meets"), ("meets", "other", "stale"), ("error", "other", "error")],
)
def test_a_result_is_current_only_with_the_snapshot_that_it_wrote(kb, outcome, snapshot, state):
    kb.claim()
    kb.check(snapshot="snapshot.csv")
    kb.write("snapshot.csv", "rows")
    run = kb.run(outcome, snapshot=kb.library.tree.digest("snapshot.csv")).record
    kb.write("snapshot.csv", snapshot)
    histories = kb.library.histories
    assert histories.of("VER-a").state == state
    assert histories.staleness(run) == ["its snapshot snapshot.csv is absent or has changed"] * (
        state == "stale"
    )
