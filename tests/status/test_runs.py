"""docs/results/checks.md, "Runs": what the runs of one check come to."""

import pytest

from kb.status.runs import History
from tests.quick import entry_of, made_up_run


def history(current, stale=()):
    runs = [entry_of(made_up_run(outcome, seed=at)) for at, outcome in enumerate([*stale, *current])]
    return History(None, runs, runs[len(stale) :], [])


@pytest.mark.parametrize(
    ("current", "stale", "state", "deciding", "has_result"),
    [
        ([], [], "not-run", None, False),
        ([], ["meets"], "stale", None, False),
        ([], ["error"], "stale", None, False),
        (["meets"], [], "meets", 0, True),
        (["fails"], [], "fails", 0, True),
        (["error"], [], "error", 0, False),
        (["error"], ["meets"], "error", 0, False),
        (["meets"], ["fails"], "meets", 0, True),
        (["meets", "meets"], [], "meets", 1, True),
        (["meets", "error"], [], "meets", 0, True),
        (["fails", "error"], [], "fails", 0, True),
        (["inconclusive", "meets"], [], "inconclusive", 0, True),
        (["fails", "inconclusive"], [], "fails", 0, True),
        (["fails", "meets"], [], "inconclusive", 0, True),
        (["meets", "fails", "error"], [], "inconclusive", 1, True),
    ],
)
def test_the_worst_current_run_decides(current, stale, state, deciding, has_result):
    runs = history(current, stale)
    assert runs.state == state
    assert runs.disagrees == ("meets" in current and "fails" in current)
    assert runs.result == (runs.current[deciding].record if has_result else None)
    assert runs.current_digests == {entry.digest for entry in runs.current}
    if current:
        assert runs.deciding is runs.current[deciding]


@pytest.mark.parametrize(
    ("current", "stale", "shown"),
    [([], [], None), ([], ["meets"] * 3, 2), (["fails", "meets"], ["meets"], 1)],
)
def test_the_run_in_view_is_the_deciding_one_or_else_the_latest(current, stale, shown):
    assert getattr(history(current, stale).shown, "seed", None) == shown
