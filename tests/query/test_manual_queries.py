"""The queries of docs/team/queries.md, on a knowledge base small enough to work out their rows on paper."""

import re
import shutil

import pytest

from tests.support import (
    AUTHOR,
    CHECK,
    CHECK_FILE,
    CLAIM,
    EXAMPLE,
    FRM,
    PROJECT,
    PROJECTED,
    REVIEWER,
    THEOREM,
    Base,
)

PAGE = (PROJECT / "docs/team/queries.md").read_text("utf-8")
QUERIES = dict(re.findall(r"^### (.+)\n\n```sql\n((?s:.+?))```", PAGE, re.MULTILINE))

EXPECTED = {
    # CLM-alone is supported too, but assumes nothing. VER-toy names the theorem's claim, not the theorem.
    "Which supported claims rest on a simulation?": [
        ("CLM-dense", THEOREM, "VER-toy"),
        ("CLM-real", CLAIM, CHECK),
    ],
    "How many claims have each status?": [
        ("consistent", 1),
        ("reported", 1),
        ("supported", 3),
        ("untested", 1),
    ],
    "Which claims has nobody written a check for?": [("CLM-idea",)],
    "Which axioms do most claims rest on?": [(f"{FRM}/AX-1", 2), ("AX-flat", 1)],
    "Which claims rest on one paper?": [(PROJECTED, "reported"), ("CLM-dense", "supported")],
    "Which checks must run, or run again?": [("VER-toy", "not-run")],
    "What did each current run of one method measure?": [
        ("VER-alone", "meets", 3.5),
        ("VER-dense", "meets", 3.5),
        ("VER-real", "meets", 3.5),
        (CHECK, "meets", 3.5),
    ],
    "Whose reviews still count?": [("assistant@example.org", "advisory", 1), (REVIEWER, "sign-off", 1)],
    "Which cards wait at a gate, and who wrote them?": [("FRM-draft", "G1", "pending", [AUTHOR])],
    "Which claims with one tag are about a real robot?": [("CLM-real", "go2")],
}


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    base = Base.create(shutil.copytree(EXAMPLE, tmp_path_factory.mktemp("lab") / "base"))
    base.sign()
    base.kb("project", FRM, code=0)
    # The worst quarter of the careful episodes costs 3 and 4.
    costs = {"careful": (0, 0, 1, 1, 2, 2, 3, 4), "reckless": range(20, 28)}
    base.write("data/episodes.csv", "policy,cost\n" + "".join(f"{p},{c}\n" for p in costs for c in costs[p]))
    set_up = base.read(CHECK_FILE).partition("basis: synthetic\n")[2]
    real = "scope: {setting: real, robot: go2}"
    for name, fields in {
        "real": f"assumes: [{CLAIM}]\ntags: [safety]\n{real}",
        "dense": f"assumes: [{THEOREM}]\n{real}",
        "alone": "tags: [safety]",
    }.items():
        base.card(f"CLM-{name}", f"statement: The claim called {name}.\n{fields}")
        base.card(f"VER-{name}", f"verifies: [CLM-{name}]\nbasis: reanalysis\n{real}\n{set_up}")
    base.card("AX-flat", "statement: The floor is flat.")
    base.card("CLM-idea", f"statement: An idea.\nassumes: [AX-flat, {CLAIM}]")
    base.card(
        "FRM-draft", f"authors: [{AUTHOR}]\nsource: PPR-2506.06664\nsource_version: v1\noverview: Draft."
    )
    base.kb("run", code=0)
    base.edit(CHECK_FILE, "max: 10", "max: 9")
    base.kb("run", CHECK, code=0)
    base.card("VER-toy", f"verifies: [{PROJECTED}]\nbasis: synthetic\n{set_up}")
    base.become("assistant@example.org")
    base.sign("FRM-draft")
    return base


def test_the_manual_has_these_ten():
    assert list(QUERIES) == list(EXPECTED) and len(QUERIES) == 10


@pytest.mark.parametrize("question", EXPECTED)
def test_its_rows(lab, question):
    rows = lab.json("query", QUERIES[question], code=0)["rows"]
    assert [tuple(row.values()) for row in rows] == EXPECTED[question]


def test_the_manual_lists_each_table_with_its_columns(lab):
    documented = {
        table: re.findall(r"`(\w+)`", columns.partition(". ")[0])
        for table, columns in re.findall(r"^\| `(\w+)` \| Each .*? \| (.*) \|$", PAGE, re.MULTILINE)
    }
    found = {}
    for row in lab.json("query", "--tables")["rows"]:
        found.setdefault(row["table"], []).append(row["column"])
    assert found | {"cards": found["cards"][:4]} == documented


def test_the_examples_on_fields_run(lab):
    section = PAGE.partition("### Fields")[2].partition("\n## ")[0]
    cells = [line.split(" | ")[2] for line in section.splitlines() if line.startswith("| ")]
    examples = [each for cell in cells for each in re.findall(r"`(.+?)`", cell)]
    assert len(examples) > 9
    lab.kb("query", f"SELECT {', '.join(examples)} FROM cards, (SELECT DATE '2026-01-01' AS due)", code=0)


def test_the_named_query_and_the_house_rule(base):
    named, rule = re.findall(r"```yaml\n(.*?)```", PAGE, re.DOTALL)
    base.append("kb.yaml", rule + named.removeprefix("queries:\n"))
    assert base.json("query", "stale", code=0) == {"rows": []}
    assert base.findings() == [
        {
            "rule": "house/no-venue",
            "severity": "warning",
            "file": "cards/PPR-2506.06664.yaml",
            "line": 3,
            "column": 7,
            "card": "PPR-2506.06664",
            "message": "this paper of 2025 has no venue",
            "hint": "add `venue`, or write `preprint` there",
        }
    ]
    base.append("cards/PPR-2506.06664.yaml", "venue: preprint\n")
    assert base.findings() == []
