import re

import pytest
from markdown_it import MarkdownIt

from tests.support import CHECK, CLAIM, CLAIM_FILE, FRM, FRM_FILE, PROJECTED, THEOREM


@pytest.fixture
def edited(signed):
    signed.kb("run", code=0)
    signed.commit()
    signed.edit(FRM_FILE, "denser", "sparser")
    signed.edit("data/episodes.csv", "careful,1,1", "careful,1,2")
    return signed


def moves(shifts):
    return [(shift["id"], shift["before"], shift["after"]) for shift in shifts]


def test_what_changed_lapsed_and_went_stale(edited):
    found = edited.json("diff", "HEAD", code=0)
    assert [(card["id"], [diff["field"] for diff in card["diffs"]]) for card in found["cards"]] == [
        (FRM, ["axioms.AX-1.statement"])
    ]
    assert [file["id"] for file in found["files"]] == ["data/episodes.csv"]
    assert moves(found["reviews"]) == [(FRM, "signed", "outdated")]
    assert moves(found["runs"]) == [(CHECK, "meets", "stale")]
    assert moves(found["claims"]) == [
        (PROJECTED, "reported", "blocked"),
        (CLAIM, "consistent", "stale"),
        (THEOREM, "reported", "blocked"),
    ]
    edited.commit()
    edited.write(FRM_FILE, "the work tree plays no part")
    assert edited.json("diff", "HEAD~", "HEAD", code=0) == found
    shown = edited.kb("diff", "HEAD~", "HEAD", code=0).stdout
    assert "[-denser-]{+sparser+}" in shown and f"G1 on {FRM}: signed → outdated" in shown


def test_reformatting_and_moving_mean_nothing(signed):
    signed.commit()
    signed.write("cards/sub/moved.yml", "# note\n" + signed.read(FRM_FILE) + "tags: [x]\n")
    (signed.root / FRM_FILE).unlink()
    assert signed.kb("diff", "HEAD", "--markdown", code=0).stdout == "Nothing changed in meaning.\n"


def test_new_reviewers_and_lost_records_are_shown(edited):
    edited.append("kb.yaml", "  - {id: me@example.org, kind: human}\n")
    edited.records("runs")[0].unlink()
    found = edited.json("diff", "HEAD", code=0)
    assert found["config"] == [{"field": "reviewers.me@example.org.kind", "before": "", "after": "human"}]
    assert len(found["lost_records"]) == 1


def test_from_before_the_knowledge_base_existed(base):
    base.git("commit", "-q", "--allow-empty", "-m", "empty")
    found = base.json("diff", "HEAD", code=0)
    assert [card["how"] for card in found["cards"]] == ["added"] * 6
    assert found["structural_errors"] == {"before": 0, "after": 0}


def test_data_that_git_ignores_is_not_a_change(base):
    base.write(".gitignore", "data/\n")
    base.kb("run", code=0)
    base.commit()
    assert base.json("diff", "HEAD", code=0)["runs"] == []


def test_markdown_keeps_card_text_as_text(edited):
    hostile = "<img src=x> | ``` \\| [a](b) @all `"
    edited.edit(CLAIM_FILE, "at most 10", f"at most {hostile}")
    edited.kb("reject", "G1", FRM, "--note", f"{hostile}\n# heading", code=0)
    html = MarkdownIt().enable("table").render(edited.kb("diff", "HEAD", "--markdown", code=0).stdout)
    outside_code = re.sub(r"<code.*?</code>", "", html, flags=re.DOTALL)
    assert "@all" in html and "<table>" in html
    assert not re.search(r"@all|<img|<a |heading", outside_code)


def test_a_broken_side_is_not_passed_over(edited):
    edited.write(CLAIM_FILE, "id: [")
    assert "structural error" in edited.kb("diff", "HEAD", code=1).stdout
