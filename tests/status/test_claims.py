"""docs/results/checks.md, "The status of a claim", as tables: from facts to a status and its reasons."""

import random
from dataclasses import replace

import pytest

from kb.status.claims import (
    CheckFacts,
    ClaimFacts,
    Dispute,
    Report,
    can_refute,
    is_refuted,
    scope_gaps,
    standing,
)
from kb.status.failures import PastFailure
from kb.status.reasons import because
from tests.quick import entry_of, made_up_run

FAILED = entry_of(made_up_run("fails", reasons=["too high"]))


def check(state="meets", id="VER-a", **facts):
    """Strong, unless `facts` say otherwise."""
    return CheckFacts(
        id=id, state=state, **{"basis": "reanalysis", "has_control": True, "why": "why"} | facts
    )


def failure(fate="same-inputs", **facts):
    return PastFailure(entry=FAILED, fate=fate, **facts)


GATE = because("gate", gate="G1", card="FRM-a", state="pending")
STRONG = "VER-a meets: a reanalysis in scope, with a control that fails"
UNTESTED = "no check has run, and no source reports it"
SAME_DATA = "VER-a failed on 2026-01-01 (too high), on the same data"
WAITS = "waits for a review, and counts against the claim meanwhile"
MEETS = {"checks": [check()]}
CASES = {
    "nothing": ({}, "untested", [UNTESTED]),
    "a check that never ran": (
        {"checks": [check("not-run")]},
        "untested",
        [UNTESTED, "VER-a has not been run"],
    ),
    "evidence": ({"supporting": [Report("EVI-a")]}, "reported", ["EVI-a reports it"]),
    "blocked evidence": ({"supporting": [Report("EVI-a", blocked=True)]}, "untested", [UNTESTED]),
    "a stub of evidence": ({"supporting": [Report("EVI-a", stub=True)]}, "untested", [UNTESTED]),
    "a strong check": (MEETS, "supported", [STRONG]),
    "a replication": (
        {"checks": [check(basis="replication")]},
        "supported",
        ["VER-a meets: a replication in scope, with a control that fails"],
    ),
    **{
        f"the basis {basis}": (
            {"checks": [check(basis=basis)]},
            "consistent",
            [f"VER-a meets, but its basis is {basis}, not real results"],
        )
        for basis in ("arithmetic", "formula", "synthetic")
    },
    "out of scope": (
        {"checks": [check(scope_gaps=["task", "level"])]},
        "consistent",
        ["VER-a meets, but doesn't match the claim's scope in task, level"],
    ),
    "no control": ({"checks": [check(has_control=False)]}, "consistent", ["VER-a meets, but has no control"]),
    "a control that is only short": (
        {"checks": [check(control_side_failures=["n", "seeds"])]},
        "consistent",
        ["VER-a meets, but its control failed only on the amount of data (n, seeds)"],
    ),
    "unwatched reads": (
        {"checks": [check(unwatched=["this", "that"])]},
        "consistent",
        ["VER-a meets, but kb can't see this; that"],
    ),
    "one strong check is enough": (
        {"checks": [check(id="VER-b", has_control=False), check()]},
        "supported",
        [STRONG, "VER-b meets, but has no control"],
    ),
    "a strong check for each facet": (
        {"needs": ["x", "y"], "checks": [check(facet="x"), check(facet="y")]},
        "supported",
        [STRONG],
    ),
    "a weak facet": (
        {"needs": ["x", "y"], "checks": [check(facet="x"), check(id="VER-b", facet="y", has_control=False)]},
        "consistent",
        [STRONG, "VER-b meets, but has no control"],
    ),
    "a facet with no check": (
        {"needs": ["x", "y"], "checks": [check(facet="x")]},
        "inconclusive",
        ["no check covers the facet y", STRONG],
    ),
    **{
        f"a second check is {state}": ({"checks": [check(), check(state, "VER-b")]}, status, [why, STRONG])
        for state, status, why in [
            ("not-run", "inconclusive", "VER-b has not been run"),
            ("error", "inconclusive", "VER-b ended in an error: why"),
            ("inconclusive", "inconclusive", "VER-b is inconclusive: why"),
            ("stale", "stale", "VER-b is stale: why"),
            ("fails", "contradicted", "VER-b fails: why"),
        ]
    },
    "runs that disagree": (
        {"checks": [check("inconclusive", runs_disagree=True)]},
        "inconclusive",
        ["current runs of VER-a both meet and fail"],
    ),
    "a failure out of scope": (
        {"checks": [check("fails", can_refute=False, scope_gaps=["task", "level"])]},
        "inconclusive",
        ["VER-a fails, but doesn't match the claim's scope in task, level: why"],
    ),
    "a failed simulation": (
        {"checks": [check("fails", can_refute=False)]},
        "inconclusive",
        ["VER-a fails on synthetic data, which can't contradict this claim: why"],
    ),
    "a stub": (MEETS | {"stub": True}, "inconclusive", ["it is a stub", STRONG]),
    "structural errors": (
        MEETS | {"readable": False},
        "inconclusive",
        ["the knowledge base has structural errors, which may hide a failure: see `kb lint`", STRONG],
    ),
    "a frozen card has changed": (
        MEETS | {"changed_since_frozen": ["PRO-a"]},
        "inconclusive",
        ["PRO-a has changed since it was frozen", STRONG],
    ),
    "a contradicted premise": (
        {"path_to_refuted": ["CLM-a", "CLM-b", "CLM-c"]},
        "inconclusive",
        ["it rests on CLM-c, which a check has contradicted (CLM-a → CLM-b → CLM-c)"],
    ),
    "a failure that stands": (MEETS | {"failures": [failure()]}, "inconclusive", [SAME_DATA, STRONG]),
    "an answered failure": (
        MEETS | {"failures": [failure(reason="A typo.")]},
        "supported",
        [STRONG, SAME_DATA, "the reason given: A typo."],
    ),
    "an answered failure whose amendment never ran": (
        {"checks": [check("not-run", "VER-b")], "failures": [failure(reason="A typo.")]},
        "inconclusive",
        ["VER-b has not been run", SAME_DATA, "the reason given: A typo."],
    ),
    "contradicting evidence": ({"contradicting": [Report("EVI-a")]}, "contested", ["EVI-a contradicts it"]),
    "a stub that contradicts": (
        {"contradicting": [Report("EVI-a", stub=True)]},
        "contested",
        ["EVI-a contradicts it"],
    ),
    "blocked evidence that contradicts": (
        {"contradicting": [Report("EVI-a", blocked=True)]},
        "contested",
        ["EVI-a contradicts it", f"EVI-a {WAITS}"],
    ),
    "inherited objections": (
        {
            "contradicting": [Report("EVI-a", inherited_from="CLM-b")],
            "conflicts": [Dispute("CFL-a", inherited_from="CLM-b")],
        },
        "contested",
        [
            "EVI-a contradicts CLM-b, which this claim supersedes or repeats",
            "it supersedes or repeats CLM-b, which is in the open conflict CFL-a",
        ],
    ),
    "an open conflict": (
        {"conflicts": [Dispute("CFL-a")]},
        "contested",
        ["it is in the open conflict CFL-a"],
    ),
    "a resolved conflict": (MEETS | {"conflicts": [Dispute("CFL-a", True)]}, "supported", [STRONG]),
    "an unsigned resolution": (
        MEETS | {"conflicts": [Dispute("CFL-a", True, blocked=True)]},
        "contested",
        ["it is in the open conflict CFL-a", f"CFL-a {WAITS}", STRONG],
    ),
    "a gate": (MEETS | {"blocks": [GATE]}, "blocked", ["G1 on FRM-a is pending", STRONG]),
}


@pytest.mark.parametrize("case", CASES)
def test_a_status_and_its_reasons(case):
    facts, status, reasons = CASES[case]
    found = standing(ClaimFacts(**facts))
    assert (found.status, [str(reason) for reason in found.reasons]) == (status, reasons)


@pytest.mark.parametrize(
    ("past", "status"),
    [
        (failure(inherited_from="CLM-b"), "inconclusive"),
        (failure(inherited_from="CLM-b", reason="Other words."), "reported"),
    ],
)
def test_only_an_answered_failure_of_another_claim_leaves_it_as_if_nothing_ran(past, status):
    facts = ClaimFacts(checks=[check("not-run")], supporting=[Report("EVI-a")], failures=[past])
    assert standing(facts).status == status


def test_the_first_row_that_applies_decides():
    rows = [
        ("reported", "supporting", Report("EVI-a")),
        ("consistent", "checks", check(has_control=False)),
        ("supported", "checks", check()),
        ("inconclusive", "checks", check("error")),
        ("stale", "checks", check("stale")),
        ("contested", "conflicts", Dispute("CFL-a")),
        ("contradicted", "checks", check("fails")),
        ("blocked", "blocks", GATE),
    ]
    facts = ClaimFacts()
    for status, name, fact in rows:
        facts = with_more(facts, name, fact)
        assert standing(facts).status == status


@pytest.mark.parametrize(
    ("basis", "tested", "claimed", "gaps", "refutes"),
    [
        ("reanalysis", {}, {}, [], True),
        ("formula", {"level": "0.9", "task": "x"}, {"level": "0.9"}, [], True),
        ("reanalysis", {"level": "0.90"}, {"level": "0.9", "task": "x"}, ["level", "task"], False),
        ("synthetic", {}, {}, [], False),
        ("synthetic", {"setting": "synthetic"}, {}, [], False),
        ("synthetic", {"setting": "real"}, {"setting": "real"}, [], False),
        ("synthetic", {"setting": "synthetic"}, {"setting": "synthetic"}, [], True),
        ("synthetic", {}, {"setting": "synthetic"}, ["setting"], False),
    ],
)
def test_which_checks_can_contradict_a_claim(basis, tested, claimed, gaps, refutes):
    assert scope_gaps(tested, claimed) == gaps
    assert can_refute(basis, tested, claimed) is refutes


@pytest.mark.parametrize(
    ("facts", "refuted"),
    [
        (MEETS, False),
        ({"checks": [check(), check("fails")]}, True),
        ({"checks": [check("inconclusive", runs_disagree=True)]}, True),
        ({"checks": [check("fails", can_refute=False)]}, False),
        ({"checks": [check("stale")], "failures": [failure("awaits-run")]}, True),
        ({"failures": [failure(refutes=False)]}, False),
        ({"failures": [failure(reason="A typo.")]}, False),
    ],
)
def test_a_claim_is_refuted_until_the_failure_is_answered(facts, refuted):
    assert is_refuted(ClaimFacts(**facts)) is refuted


RANKS = {"untested": 1, "reported": 2, "consistent": 3, "supported": 4}
"""Every other status holds a claim back, and none of those is above another."""
BAD_NEWS = [
    ("blocks", GATE),
    *(("checks", check(state, "VER-z")) for state in ("fails", "stale", "error", "inconclusive", "not-run")),
    ("checks", check("fails", "VER-z", can_refute=False)),
    ("needs", "z"),
    ("contradicting", Report("EVI-z", blocked=True, stub=True)),
    ("conflicts", Dispute("CFL-z")),
    ("failures", failure()),
    ("path_to_refuted", "CLM-z"),
    ("changed_since_frozen", "PRO-z"),
]
GOOD_NEWS = [
    ("checks", check()),
    ("checks", check(id="VER-b", facet="z")),
    ("checks", check(id="VER-c", basis="formula")),
    ("supporting", Report("EVI-a")),
    ("conflicts", Dispute("CFL-a", has_resolution=True)),
    ("failures", failure(reason="A typo.")),
    ("failures", failure("new-inputs")),
]
LOSSES = {
    "checks": [{"state": "stale"}, {"has_control": False}, {"scope_gaps": ["task"]}, {"unwatched": ["x"]}],
    "supporting": [{"blocked": True}, {"stub": True}],
    "contradicting": [{"blocked": True}, {"stub": True}],
    "conflicts": [{"blocked": True}, {"has_resolution": False}],
    "failures": [{"reason": ""}, {"reason_waits": True}, {"fate": "awaits-run"}],
}


def with_more(facts, name, fact):
    return replace(facts, **{name: [*getattr(facts, name), fact]})


def worse_than(facts):
    yield from (with_more(facts, name, fact) for name, fact in BAD_NEWS)
    yield from (replace(facts, stub=True), replace(facts, readable=False), replace(facts, supporting=[]))
    for name, losses in LOSSES.items():
        known = getattr(facts, name)
        for at, fact in enumerate(known):
            for loss in losses:
                lesser = fact._replace(**loss) if isinstance(fact, tuple) else replace(fact, **loss)
                yield replace(facts, **{name: [*known[:at], lesser, *known[at + 1 :]]})
    # Once nothing has run, the manual's table gives `reported` or `untested`. So one run always stays.
    for lost in (each for each in facts.checks if each.state == "meets"):
        kept = [each for each in facts.checks if each is not lost]
        if any(each.state != "not-run" for each in kept):
            yield replace(facts, checks=kept)


def test_no_status_rises_by_losing_good_news_or_by_gaining_bad_news():
    chance, seen = random.Random(11), set()
    for _ in range(200):
        facts = ClaimFacts()
        news = chance.sample(GOOD_NEWS, chance.randrange(5)) + chance.sample(BAD_NEWS, chance.randrange(3))
        for name, fact in news:
            facts = with_more(facts, name, fact)
        status = standing(facts).status
        seen.add(status)
        for worse in worse_than(facts):
            assert RANKS.get(standing(worse).status, 0) <= RANKS.get(status, 0), (facts, worse)
    assert len(seen) == 9, "the cases reach every status"
