"""The first screen of a claim: what decided it, on which data, and each caveat."""

from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup

from kb.library.states import CardState
from kb.site.data.results import ShownCheck, shown_check
from kb.site.data.runs import scope_gaps_of
from kb.site.data.site import Ref, Site
from kb.status.claims import STRONG_BASES
from kb.status.runs import History

_WORST_FIRST = ("fails", "stale", "inconclusive", "error", "meets", "measured", "not-run")
_SAID_ABOVE = (
    "meets",
    "strong",
    "weak-basis",
    "fails",
    "inconclusive",
    "error",
    "not-run",
    "measured",
    "run-frozen",
    "untested",
)
"""Reasons that the checks' own sentences give, or that are no caveat. They are folded away."""


class Finding(NamedTuple):
    """A check in the answer."""

    ref: Ref
    check: ShownCheck
    facet: str
    in_scope: bool


class Answer(NamedTuple):
    lead: Finding | None
    """The check that does most to decide the status."""
    others: Sequence[Finding]
    bases: Sequence[str]
    """The kind of the lead's evidence, unless that is real results. The caveats name the others'."""
    caveats: Sequence[Markup]
    folded: Sequence[Markup]


def answer_of(site: Site, state: CardState) -> Answer:
    row = site.row(state.node.id)
    findings = [_finding(site, history, not scope_gaps_of(history, row)) for history in state.counted]
    decisive = next((dict(reason.details).get("check") for reason in state.reasons), None)
    findings.sort(
        key=lambda each: (each.ref.id != decisive, _WORST_FIRST.index(each.check.state), not each.in_scope)
    )
    weak: dict[str, list[str]] = {}
    for each in findings:
        if (basis := each.check.basis) and each.check.outcome and basis.name not in STRONG_BASES:
            weak.setdefault(basis.name, []).append(each.ref.id)
    # Under the data of the lead, a bare "simulated" would be said of that data.
    own = [basis for basis, checks in weak.items() if checks[0] == findings[0].ref.id]
    named = [_basis_of(site, checks, basis) for basis, checks in weak.items() if basis not in own]
    return Answer(
        lead=findings[0] if findings else None,
        others=findings[1:],
        bases=own,
        caveats=named + site.prose.reasons(each for each in state.reasons if each.code not in _SAID_ABOVE),
        folded=site.prose.reasons(reason for reason in state.reasons if reason.code in _SAID_ABOVE),
    )


def _basis_of(site: Site, checks: Sequence[str], basis: str) -> Markup:
    return (
        Markup(", ").join(map(site.prose.link, checks)) + site.words["colon"] + site.words[f"means.{basis}"]
    )


def _finding(site: Site, history: History, in_scope: bool) -> Finding:
    facet = str(history.shown.check.get("facet", "")) if history.shown else history.check.facet
    return Finding(site.ref(history.check.id), shown_check(site, history), facet, in_scope)
