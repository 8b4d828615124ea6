"""Which run of a check the pages show, and what it was a run of."""

from typing import get_args

from pydantic import ValidationError

from kb.model.cards import Basis, Check, Claim, Theorem
from kb.model.meanings import fields_of
from kb.model.records import Run
from kb.status.claims import scope_gaps
from kb.status.runs import History
from kb.views.matrix import Row

BASES: tuple[str, ...] = get_args(Basis)
"""Weakest first."""


def check_as_run(history: History) -> Check:
    """The check as it was for the run in view, so that old values never stand under a new set-up."""
    run = history.shown
    if history.current or run is None:
        return history.check
    try:
        # An owner's fields are no part of the set-up, and kb.yaml may have changed them since.
        return Check.model_validate(
            {name: value for name, value in run.check.items() if name in fields_of(Check)}
        )
    except ValidationError:
        # The ledger vouches only for these fields. Today's card must not stand in for the others.
        return Check.model_construct(
            id=run.card,
            title=run.card,
            verifies=run.verified,
            basis=run.check["basis"],
            method=run.check["method"],
        )


def recorded_basis(run: Run) -> str:
    """Empty when the record names none that kb knows."""
    basis = str(run.check["basis"])
    return basis if basis in BASES else ""


def basis_of(history: History) -> str:
    """That of the result in view. The card may have been given another since."""
    run = history.shown
    return recorded_basis(run) if run else history.check.basis


def scope_gaps_of(history: History, row: Row) -> list[str]:
    """The keys of a claim's scope that the result in view doesn't match."""
    assert isinstance(row.claim.item, Claim | Theorem)
    return scope_gaps(check_as_run(history).scope, row.claim.item.scope)
