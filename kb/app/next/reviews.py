"""What each unsigned gate waits for."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from kb.app.next.tasks import Task, TaskContext
from kb.app.renewal import begin_renewal
from kb.app.review import begin_in
from kb.errors import Refusal
from kb.library import Library
from kb.library.drafts import is_model_drafted
from kb.status.gates import GateState, objection_text, objection_to_signing, review_arguments


def review_tasks(context: TaskContext) -> Iterator[Task]:
    """A gate that one more sign-off can't clear gives two tasks: this person's, and the others'."""
    own: dict[str, list[GateState]] = defaultdict(list)
    for state in context.library.gates.every():
        if state.state == "signed":
            continue
        if objection := _objection(context, state):
            yield _for_others(context, state, objection)
            continue
        own[state.name].append(state)
        if rest := _left_after(state, context.email.casefold()):
            yield _for_others(context, state, rest)
    for gate, states in own.items():
        renewable = _renewable(context, gate, states)
        if renewable:
            why = "what you signed has changed since"
            yield Task("renew", tuple(renewable), why, gate, ("sign", gate, "--outdated"))
        yield from (_own(context, state) for state in states if state.card not in renewable)


def _objection(context: TaskContext, state: GateState) -> str:
    """Why a sign-off by this person would be refused, or would help nothing."""
    library, email = context.library, context.email
    if library.graph.cards[state.card].card.stub:
        return "it is a stub, and must be filled in first"
    if unchanged := _unchanged_since_rejection(library, state):
        return unchanged
    if ineligible := _ineligible(library, state, email):
        return ineligible
    rejecters, signers = _rejecters(state), _signers(state)
    if email.casefold() in signers - rejecters:
        return f"you have signed, and {_left_after(state, email.casefold())}"
    if email.casefold() not in rejecters and len(signers | rejecters) >= state.gate.reviewers:
        return _left_after(state, email.casefold())
    return ""


def _unchanged_since_rejection(library: Library, state: GateState) -> str:
    for entry in state.rejections:
        if not library.gates.changes(entry):
            return f"{entry.record.reviewer} rejected it, and it hasn't changed since: {entry.record.note}"
    return ""


def _ineligible(library: Library, state: GateState, email: str) -> str:
    reviewer = library.config.reviewer(email)
    if reviewer is None:
        return objection_text("not-listed", email, state.card)
    if reviewer.kind == "model":
        return f"{email} is a model, whose review clears nothing"
    if reviewer.retired:
        return f"{email} is retired"
    by_author = library.gates.is_author(email, state.card)
    objection = objection_to_signing(state.gate, stub=False, by_author=by_author)
    return objection_text(objection, email, state.card) if objection else ""


def _signers(state: GateState) -> set[str]:
    return {entry.record.person for entry in state.current}


def _rejecters(state: GateState) -> set[str]:
    return {entry.record.person for entry in state.rejections}


def _left_after(state: GateState, person: str) -> str:
    """What the gate still needs once this person has signed."""
    if others := sorted(_rejecters(state) - {person}):
        return f"the rejection by {', '.join(others)} stands until they sign"
    lacking = state.gate.reviewers - len(_signers(state) | {person})
    noun = "sign-offs" if lacking > 1 else "sign-off"
    return f"it needs {lacking} more {noun} besides yours" if lacking > 0 else ""


def _for_others(context: TaskContext, state: GateState, why: str) -> Task:
    library, person = context.library, context.email.casefold()
    card = library.graph.cards[state.card].card
    if card.stub or _unchanged_since_rejection(library, state):
        people = [] if library.gates.is_author(person, state.card) else card.authors
    else:
        people = sorted(_rejecters(state) - {person}) or [
            each.id
            for each in library.config.reviewers
            if each.id.casefold() != person
            and not state.is_signed_by(each.id)
            and not _ineligible(library, state, each.id)
        ]
        why += "" if people else ". No other reviewer in kb.yaml may sign it"
    return Task("review", (state.card,), why, state.name, people=tuple(people))


def _renewable(context: TaskContext, gate: str, states: list[GateState]) -> dict[str, None]:
    person = context.email.casefold()
    if any(entry.record.person == person for state in states for entry in state.lapsed):
        with suppress(Refusal):
            lapsed = begin_renewal(context.tree, gate).lapsed
            return dict.fromkeys(state.card for state in states if state.card in lapsed)
    return {}


def _own(context: TaskContext, state: GateState) -> Task:
    why = f"{state.name} is {state.state}" + (", and the card has changed since" if state.rejections else "")
    if is_model_drafted(context.library, state.card):
        why += "; model-drafted"
    command = review_arguments(state.name, state.card)
    return Task("review", (state.card,), why, state.name, command, partial(_admit, context, state))


def _admit(context: TaskContext, state: GateState) -> None:
    begin_in(context.tree, context.library, state, context.email, "signed")
    context.require_no_errors(state.card)
