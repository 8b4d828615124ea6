"""Which run of a check the pages show, and what it was a run of."""

from typing import get_args

from kb.model.cards import Basis
from kb.model.records import Run
from kb.status.runs import History
from kb.views.matrix import Row

BASES: tuple[str, ...] = get_args(Basis)
"""Weakest first."""


def shown_run(history: History) -> Run | None:
    """The run that decides the check or, when none is current, the latest."""
    if history.current:
        return history.deciding.record
    return history.runs[-1].record if history.runs else None


def recorded_basis(run: Run) -> str:
    """Empty when the record names none that kb knows."""
    basis = str(run.check["basis"])
    return basis if basis in BASES else ""


def basis_of(history: History) -> str:
    """That of the result in view. The card may have been given another since."""
    run = shown_run(history)
    return recorded_basis(run) if run else history.check.basis


def scope_gaps_of(history: History, row: Row) -> list[str]:
    """The keys of a claim's scope that the result in view doesn't match."""
    return row.scope_gaps(history)
