"""docs/review/reviews.md as tables: from the reviews of a card to the state of its gate."""

from dataclasses import replace
from datetime import date
from itertools import combinations, count

import pytest

from kb.model.config import Gate, Reviewer
from kb.status.gates import GateFacts, ReviewFacts, gate_state, review_command
from tests.quick import ANN, BO, entry_of, made_up_review

_notes = count()


def review(by=ANN, verdict="signed", *, answers=(), was="human", now="human", retired=False, ssh="", **facts):
    digests = [each.entry.digest for each in answers]
    record = made_up_review(by, verdict, answers=digests, reviewer_kind=was, note=str(next(_notes)))
    usual = {"listed": Reviewer(id=by, kind=now, retired=retired), "current": True}
    return ReviewFacts(entry=replace(entry_of(record), signature=ssh), **usual | facts)


def rejection(by=ANN, **facts):
    return review(by, "rejected", **facts)


def state_of(*reviews, stub=False, damaged=False, **settings):
    gate = Gate(**settings)
    return gate_state(
        GateFacts(name="G1", gate=gate, card="FRM-a", reviews=reviews, stub=stub, damaged=damaged)
    )


NO = rejection()
OLD_NO = rejection(current=False)
RENAMED_NO = rejection(current=False, only_renamed=True)
TWO, SSH = {"reviewers": 2}, {"require_signature": True}
STATES = {
    "no review": ([], {}, "pending"),
    "a sign-off": ([review()], {}, "signed"),
    "more than enough": ([review(), review(BO)], {}, "signed"),
    "an edit since": ([review(current=False)], {}, "outdated"),
    "the edit undone": ([review(), review(current=False)], {}, "signed"),
    "another has signed the edit": ([review(current=False), review(BO)], {}, "signed"),
    "a damaged record": ([review()], {"damaged": True}, "pending"),
    "one of two": ([review()], TWO, "pending"),
    "two of two": ([review(), review(BO)], TWO, "signed"),
    "one of two lapsed": ([review(), review(BO, current=False)], TWO, "outdated"),
    "one person twice": ([review(), review()], TWO, "pending"),
    "one person in two letter cases": ([review(), review(ANN.upper())], TWO, "pending"),
    "a rejection": ([NO], {}, "rejected"),
    "an edit since a rejection": ([OLD_NO], {}, "rejected"),
    "another signs what one rejected": ([NO, review(BO, answers=[NO])], {}, "rejected"),
    "signed and then rejected": ([review(), NO], {}, "rejected"),
    "rejected and then signed": ([NO, review(answers=[NO])], {}, "signed"),
    "answered in another letter case": ([NO, review(ANN.upper(), answers=[NO])], {}, "signed"),
    "answered by a void sign-off": ([NO, review(answers=[NO])], SSH, "rejected"),
    "answered and edited again": ([OLD_NO, review(answers=[OLD_NO], current=False)], {}, "outdated"),
    "back to the rejected text": ([NO, review(answers=[NO], current=False)], {}, "rejected"),
    "back to it under another ID": (
        [RENAMED_NO, review(answers=[RENAMED_NO], current=False), review(BO)],
        {},
        "rejected",
    ),
    "answered and then renamed": (
        [RENAMED_NO, review(answers=[RENAMED_NO], current=False, only_renamed=True)],
        {},
        "outdated",
    ),
    "a model": ([review(was="model", now="model")], {}, "pending"),
    "a model that is now listed as human": ([review(was="model")], {}, "pending"),
    "a human who is now listed as a model": ([review(now="model")], {}, "pending"),
    "a model's rejection": ([rejection(BO, was="model", now="model"), review()], {}, "signed"),
    "an author who may": ([review(by_author=True)], {"allow_self_review": True}, "signed"),
    "an author's rejection": ([rejection(by_author=True), review(BO)], {}, "rejected"),
    "a stub's rejection": ([NO], {"stub": True}, "rejected"),
    "a rejection without its signature": ([NO], SSH, "rejected"),
    "a good signature": ([review(ssh="x", signature_verifies=True)], SSH, "signed"),
    "retired since": ([review(retired=True)], {}, "signed"),
    "on the last day": ([review(retired=date(2026, 1, 1))], {}, "signed"),
    "not merged yet": ([review(unmerged=True)], {}, "signed"),
    "a removed reviewer's rejection": ([rejection(listed=None)], {}, "pending"),
}


@pytest.mark.parametrize("case", STATES)
def test_the_state_of_a_gate(case):
    reviews, settings, expected = STATES[case]
    assert state_of(*reviews, **settings).state == expected


@pytest.mark.parametrize(
    ("facts", "settings", "why"),
    [
        ({"listed": None}, {}, f"{ANN} is not listed under `reviewers` in kb.yaml"),
        ({"retired": date(2025, 12, 31)}, {}, f"{ANN} had retired before this review"),
        ({"retired": True, "unmerged": True}, {}, f"{ANN} is retired in the base revision"),
        ({}, {"stub": True}, "FRM-a is a stub"),
        ({"by_author": True}, {}, f"{ANN} is an author of FRM-a, and this gate doesn't allow self-review"),
        ({}, SSH, "it has no SSH signature, which this gate requires"),
        ({"ssh": "x"}, SSH, f"its signature doesn't match a key of {ANN} in kb.yaml"),
    ],
)
def test_a_void_sign_off_clears_nothing_and_says_why(facts, settings, why):
    void = review(**facts)
    state = state_of(void, **settings)
    assert (state.name, state.card, state.state) == ("G1", "FRM-a", "pending")
    assert state.void == [(void.entry, why)]


def test_the_latest_review_of_each_person_is_the_one_shown():
    ann = [review(), review(), review(), review(current=False)]
    bo = [review(BO, current=False) for _ in range(3)]
    models = [review(was="model"), review(was="model", current=False)]
    state = state_of(*ann, *bo, *models)
    assert (state.current, state.lapsed) == ([ann[2].entry], [bo[2].entry])
    assert state.advisory == [models[0].entry]


@pytest.mark.parametrize(
    ("by_author", "needed", "shown"),
    [
        ([], 1, False),
        ([True], 1, True),
        ([True], 2, True),
        ([False], 2, False),
        ([True, False], 1, False),
        ([True, False], 2, True),
        ([False, False], 2, False),
    ],
)
def test_self_review_is_shown_when_it_made_a_difference(by_author, needed, shown):
    reviews = [review(by, by_author=wrote) for by, wrote in zip((ANN, BO), by_author, strict=False)]
    assert state_of(*reviews, reviewers=needed, allow_self_review=True).self_reviewed is shown


def test_who_has_signed():
    assert state_of(review()).is_signed_by(ANN.upper())
    assert not state_of(review()).is_signed_by(BO)
    assert not state_of(review(), NO).is_signed_by(ANN)


@pytest.mark.parametrize("needed", [1, 2])
def test_no_gate_is_cleared_by_losing_a_sign_off_or_by_gaining_a_rejection(needed):
    known = [review(), review(BO), review(BO, current=False), review(answers=[NO]), NO, rejection(BO)]
    for reviews in (each for size in range(len(known)) for each in combinations(known, size)):
        if state_of(*reviews, reviewers=needed).state == "signed":
            continue
        worse = [[*reviews, rejection()]]
        worse += [
            [each for each in reviews if each is not lost]
            for lost in reviews
            if lost.entry.record.verdict == "signed"
        ]
        assert all(state_of(*each, reviewers=needed).state != "signed" for each in worse), reviews


def test_a_formalization_is_reviewed_and_other_cards_are_signed():
    assert review_command("G1", "FRM-a") == "kb review FRM-a"
    assert review_command("G2", "CLM-a") == "kb sign G2 CLM-a"
