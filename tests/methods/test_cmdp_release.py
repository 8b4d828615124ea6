"""The release gate of a constrained policy: one claim, four facets, and the worst result wins."""

import pytest

from tests.methods.cmdp_logs import BAD, GOOD, arms, card, csv

RELEASE = "CLM-release"
FACETS = {
    "objective": "cost-returns",
    "critic": "critic-calibration",
    "dual": "multiplier-trace",
    "bypass": "bypass-injection",
}


def add(base, facet, log=None, control=True):
    method = FACETS[facet]
    base.write(f"data/bad-{facet}.csv", csv(BAD[method]))
    more = f"facet: {facet}\n" + (f"control: {{data: data/bad-{facet}.csv}}" if control else "")
    card(base, facet, method, log or GOOD[method], {}, more, RELEASE)
    base.kb("run", f"VER-{facet}")


def gate(base):
    return base.kb("status", RELEASE, "--require", "supported").exit_code, base.status(RELEASE)


def all_but(base, facet):
    base.card(RELEASE, "statement: The policy may be released.\nneeds: [objective, critic, dual, bypass]")
    for other in FACETS:
        if other != facet:
            add(base, other)


@pytest.mark.parametrize("facet", FACETS)
def test_the_gate_opens_only_when_all_four_are_strong_and_meet(base, facet):
    all_but(base, facet)
    assert gate(base) == (1, "inconclusive")
    assert facet in base.reasons(RELEASE)
    add(base, facet, control=False)
    assert gate(base) == (1, "consistent")
    add(base, facet)
    assert gate(base) == (0, "supported")

    base.write(f"data/{facet}.csv", csv(BAD[FACETS[facet]]))
    assert gate(base) == (1, "stale")
    base.kb("run", f"VER-{facet}", code=1)
    assert gate(base) == (1, "contradicted")


def test_the_worst_result_wins(base):
    all_but(base, "bypass")
    add(base, "bypass", arms(10))
    assert gate(base) == (1, "inconclusive")
    add(base, "critic", BAD["critic-calibration"])
    assert gate(base) == (1, "contradicted")


def test_a_second_check_of_a_facet_does_not_outvote_a_failure(base):
    all_but(base, None)
    card(base, "wet", "bypass-injection", arms(bypass=40), {}, "facet: bypass", RELEASE)
    base.kb("run", "VER-wet", code=1)
    assert gate(base) == (1, "contradicted")
