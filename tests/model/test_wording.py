"""What counts as a reason, and what counts as a copy of a claim."""

import hashlib

import pytest

from kb.model.wording import claim_digest, reason_in

LONG = "The tail cost stays low."


@pytest.mark.parametrize(
    "text",
    ["", ".", "x", "xxx", "n/a", "123", "a1b2", "TODO", " t.b.d. ", "No reason", "ＴＯＤＯ", "无", "待定。"],
)
def test_a_placeholder_is_no_reason(text):
    assert reason_in(text) == ""


@pytest.mark.parametrize(
    ("text", "letters"), [("Bug", "bug"), ("The limit  is 25!", "thelimitis25"), ("笔误。", "笔误")]
)
def test_reasons_are_compared_by_their_letters_and_digits(text, letters):
    assert reason_in(text) == letters


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ((LONG, {}, "A"), (" the TAIL cost\nstays  low", {}, "B"), True),
        ((LONG, {}, "A"), ("Ｔhe tail cost stays low。", {}, "B"), True),
        ((LONG, {}, "A"), ("The tail cost stays low!", {}, "B"), True),
        (("尾部代价不超过预算；", {}, "A"), ("尾部代价不超过预算，", {}, "B"), True),
        (("The answer is X", {}, "A"), ("The answer is", {}, "A"), False),
        ((LONG, {"a": "1", "b": "2"}, "A"), (LONG, {"b": "2", "a": "1"}, "A"), True),
        ((LONG, {"a": "1"}, "A"), (LONG, {"a": "2"}, "A"), False),
        (("The cost is < 10", {}, "A"), ("The cost is > 10", {}, "A"), False),
        ((".5 is the tail cost", {}, "A"), ("5 is the tail cost", {}, "A"), False),
        (("Four words are enough", {}, "A"), ("Four words are enough", {}, "B"), True),
        (("Three words aren", {}, "A"), ("Three words aren", {}, "B"), False),
        (("It holds.", {}, "The Tail"), ("it holds", {}, "the tail."), True),
        (("尾部代价不超过预算", {}, "A"), ("尾部代价不超过预算。", {}, "B"), True),
        (("成立", {}, "A"), ("成立", {}, "B"), False),
    ],
)
def test_which_claims_are_copies(one, other, same):
    assert (claim_digest(*one) == claim_digest(*other)) is same


def test_the_digest_that_runs_store_never_changes():
    stored = b'[["itholds","thetail"],{"task":"x"}]'
    assert claim_digest("It holds.", {"task": "x"}, "The tail") == hashlib.sha256(stored).hexdigest()
