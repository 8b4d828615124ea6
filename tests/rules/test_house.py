import json

import pytest

from tests.support import CLAIM, CLAIM_FILE, FRM, FRM_FILE
from tools.bench.editor import editing

UNTAGGED = "SELECT id FROM cards WHERE kind = 'CLM' AND len(tags) = 0"


def declare(base, **rule):
    settings = base.read("kb.yaml").partition("queries:")[0]
    base.write("kb.yaml", settings + (f"queries:\n  tagged: {json.dumps(rule)}\n" if rule else ""))


def test_a_row_is_a_finding_in_every_format(base):
    declare(base, sql=UNTAGGED, level="warning", description="Each claim has a tag.")
    assert (
        f"{CLAIM_FILE}:1:5: warning[house/tagged] Each claim has a tag (id = {CLAIM})"
        in base.kb("lint", code=0).stdout
    )
    base.kb("lint", "--strict", code=1)
    [run] = json.loads(base.kb("lint", "--format", "sarif").stdout)["runs"]
    assert [result["ruleId"] for result in run["results"]] == ["house/tagged"]
    assert run["tool"]["driver"]["rules"][0]["shortDescription"] == {"text": "Each claim has a tag."}
    for name in ("house/tagged", "tagged"):
        assert UNTAGGED in base.kb("explain", name, code=0).stdout
    assert "house/tagged" in base.kb("explain", code=0).stdout
    declare(base, sql=UNTAGGED, level="error")
    base.kb("lint", code=1)
    declare(base, sql=UNTAGGED)
    assert base.rules() == []
    base.kb("explain", "house/tagged", code=2)


@pytest.mark.parametrize(
    ("sql", "place"),
    [
        ("SELECT id, 'statement' AS field, 1 AS n FROM cards WHERE kind = 'TH'", (FRM_FILE, 16, FRM)),
        ("SELECT id, 'nothing' AS field, 1 AS n FROM cards WHERE kind = 'CLM'", (CLAIM_FILE, 1, CLAIM)),
        ("SELECT 'CLM-gone' AS id, 1 AS n", ("kb.yaml", 12, None)),
        ("SELECT 1 AS n", ("kb.yaml", 12, None)),
    ],
)
def test_where_it_stands(base, sql, place):
    declare(base, sql=sql, level="error", message=r"{n} in $\bar{x}$", hint="{n.real}")
    [found] = base.findings()
    assert (found["file"], found["line"], found["card"]) == place
    assert (found["message"], found["hint"]) == (r"1 in $\bar{x}$", "{n.real}")


@pytest.mark.parametrize("sql", ["SELECT tgs FROM cards", "DROP TABLE cards", "tagged", "-- none"])
def test_a_rule_that_cannot_run_is_an_error(base, sql):
    declare(base, sql=sql, level="warning")
    [found] = base.json("lint", code=1)["findings"]
    assert (found["rule"], found["file"], found["line"]) == ("house-rule-failed", "kb.yaml", 12)


def test_a_rule_without_its_level_is_refused(base):
    declare(base, sql=UNTAGGED, message="no tag")
    assert base.rules() == ["invalid-value"]


@pytest.mark.parametrize(
    "rule",
    [
        {},
        {"sql": UNTAGGED},
        {"sql": UNTAGGED, "level": "warning"},
        {"sql": f"{UNTAGGED} LIMIT 0", "level": "error"},
    ],
)
def test_a_branch_cannot_weaken_a_rule(base, rule):
    declare(base, sql=UNTAGGED, level="error")
    revision = base.commit()
    assert base.rules("--base", revision) == ["house/tagged"]
    declare(base, **rule)
    base.kb("lint", code=0)
    found = {(each["rule"], each["severity"]) for each in base.findings("--base", revision)}
    assert found >= {("house/tagged", "error"), ("review-rules-changed", "warning")}


def test_a_rule_that_a_branch_adds_applies_at_once(base):
    revision = base.commit()
    declare(base, sql=UNTAGGED, level="error")
    assert base.rules("--base", revision) == ["house/tagged", "review-rules-changed"]


def test_the_editor_judges_by_all_cards_and_by_unsaved_text(base):
    # The cards near the claim hold no source, so a pass on those alone would find too much.
    declare(base, sql=f"{UNTAGGED} OR kind = 'CLM' AND 'PPR' NOT IN (SELECT kind FROM cards)", level="error")
    with editing(base.root) as editor:
        editor.type(CLAIM_FILE, base.read(CLAIM_FILE))
        editor.until(lambda: editor.rules(CLAIM_FILE) == ["house/tagged"])
        editor.type(CLAIM_FILE, base.read(CLAIM_FILE) + "tags: [a]\n")
        editor.until(lambda: editor.rules(CLAIM_FILE) == [])
        assert editor.type(CLAIM_FILE, base.read(CLAIM_FILE) + "tags: [b]\n") == []


def test_a_rule_that_asks_for_a_sign_off_does_not_stop_it(base):
    declare(base, sql="SELECT id FROM gates WHERE state <> 'signed'", level="error")
    assert base.rules() == ["house/tagged"]
    base.sign()
    assert base.rules() == []


def test_diff_shows_a_weakened_rule(base):
    declare(base, sql=UNTAGGED, level="error")
    revision = base.commit()
    declare(base, sql=UNTAGGED, level="warning")
    [change] = base.json("diff", revision)["config"]
    assert (change["before"], change["after"]) == ("error", "warning")
