"""list and show."""

import pytest

from tests.support import CHECK, CLAIM, CLAIM_FILE, FRM, FRM_FILE, THEOREM

CONCEPTS = ["CPT-cvar", "CPT-vocabulary"]


@pytest.mark.parametrize(
    ("flags", "expected"),
    [
        ([], [CLAIM, *CONCEPTS, FRM, "PPR-2506.06664", CHECK]),
        (["--kind", "cpt，TH"], [*CONCEPTS, THEOREM]),
        (["--status", "untested", "--status", "pending,not-run"], [CLAIM, FRM, CHECK]),
        (["--status", "blocked", "--kind", "TH"], [THEOREM]),
        (["--tag", "安全", "--tag", "risk"], [CLAIM]),
        (["--tag", "安"], []),
        (["--text", "词表"], ["CPT-vocabulary", FRM]),
        (["--text", "ＤＥＮＳＥＲ　unseen"], [FRM, f"{FRM}/AX-1"]),
        (["--text", "statement"], []),
    ],
)
def test_filters(base, flags, expected):
    base.append(CLAIM_FILE, "tags: [安全, Risk]\n")
    assert [card["id"] for card in base.json("list", *flags, code=0)["cards"]] == expected
    assert [line.split()[1] for line in base.kb("list", *flags).stdout.splitlines()] == expected


def test_a_mistyped_filter_is_not_an_empty_list(base):
    assert "did you mean supported?" in base.kb("list", "--status", "suported", code=2).stderr


def test_show_prints_the_state_the_fields_and_the_links(base):
    shown = base.kb("show", FRM, code=0).stdout
    for line in (
        "G1: pending",
        "concepts: CPT-vocabulary (Trajectory vocabulary)",
        r"definitions: 词表 dropout: Each batch keeps a random half of \(\mathcal V_{XL}\).",
        "  TH-1  [blocked]",
        "      train_vocabulary: 16384",
    ):
        assert line in shown.splitlines()
    part = base.json("show", THEOREM, code=0)
    assert (part["status"], part["file"]) == ("blocked", FRM_FILE)
    assert part["fields"]["scope"] == {"train_vocabulary": "16384", "inference_vocabulary": "8192"}
    assert part["linked_from"] == [
        {"source": f"{FRM}/AR-1", "link": "concludes"},
        {"source": f"{FRM}/OB-1", "link": "supports"},
    ]
    assert f"did you mean {CHECK}?" in base.kb("show", "VER-tial", code=2).stderr


def test_params_named_like_links_are_shown_as_they_are(base):
    base.card("VER-a", "stub: true\nparams: {source: [{a: b}], deep: {source: {from: CPT-cvar}}}")
    assert "      from: CPT-cvar\n" in base.kb("show", "VER-a", code=0).stdout


@pytest.mark.parametrize("command", [["list"], ["show", FRM]])
def test_a_faulty_card_is_shown_and_fails(base, command):
    base.edit(FRM_FILE, "id: AX-1", "idd: AX-1")
    result = base.kb(*command, code=1)
    assert FRM in result.stdout and "may be incomplete" in result.stderr


def test_a_card_that_is_listed_as_blocked_is_found_by_that_status(base):
    base.card("AR-a", f"statement: s\npremises: [{FRM}/AX-1]")
    assert base.kb("list", "--kind", "AR", "--status", "blocked").stdout.split()[:2] == ["blocked", "AR-a"]


def test_projecting_a_theorem_adds_nothing_to_the_tally(base):
    base.sign()
    before = base.kb("status").stdout.splitlines()[-1]
    base.kb("project", FRM, code=0)
    assert base.kb("status").stdout.splitlines()[-1] == before == "1 reported, 1 untested"
