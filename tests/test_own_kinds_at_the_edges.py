"""Declarations as people mistype and change them, and own fields where built-in code could mistake them."""

import json

import pytest

from tests.support import CHECK, CHECK_FILE, CLAIM, CLAIM_FILE, FRM, FRM_FILE, THEOREM

QUESTIONS = "kinds:\n  QST:\n    fields:\n      text: {type: prose}\n"


def give_theorem(base, line):
    base.edit(FRM_FILE, "- id: TH-1\n", f"- id: TH-1\n    {line}\n")


@pytest.mark.parametrize(
    ("before", "slip", "advice"),
    [
        (QUESTIONS, "      Due: {type: date}", "lower case"),
        (QUESTIONS, "      due: date", "{type: date}"),
        (QUESTIONS, "      status: {choice: [a]}", "`stage`"),
        (QUESTIONS, "      by: {link: clm}", "did you mean CLM"),
        (QUESTIONS, "      by: {type: list}", "list: true"),
        (QUESTIONS, "      阶段: {choice: [开放，已答]}", "[开放, 已答]"),
        (f"{QUESTIONS}      stage:\n", "        choice: open, answered", "[open, answered]"),
        (f"{QUESTIONS}      by:\n", "        link: CLM, TH", "[CLM, TH]"),
        (QUESTIONS, "  问题: {title: x}", "`title` may be any text"),
        (QUESTIONS, "  CLM: {title: x}", "under `fields`"),
        ("fields:\n", "  ppr: {venue: {type: text}}", "did you mean PPR"),
        ("fields:\n", "  venue: {type: text}", "under its kind"),
        ("fields:\n  PPR:\n", "    year: {type: text}", "built in"),
        ("fields:\n  VER:\n", "    outcome: {type: text}", "kb derives"),
        (f"{QUESTIONS}gates:\n", "  G2: {kind: QTS}", "did you mean QST"),
        ("gates:\n", "  G2: {kind: TH}", "a gate on FRM"),
        ("queries:\n", "  no venue: {sql: SELECT 1}", "no-venue"),
        ("macros:\n", "  a_b: x", "letters"),
        ("", "  - {id: author@example.org, kind: human}", "listed twice"),
    ],
)
def test_a_slip_is_shown_on_its_own_line(base, before, slip, advice):
    base.append("kb.yaml", f"{before}{slip}\n")
    [finding] = base.findings()
    assert (finding["file"], finding["line"]) == ("kb.yaml", base.read("kb.yaml").count("\n"))
    assert advice in finding["hint"]


@pytest.mark.parametrize("slip", ["      due: {type: dat}\n", "      due: {type: date\n"])
def test_a_slip_in_a_declaration_blames_no_card(base, slip):
    base.append("kb.yaml", f"fields: {{CLM: {{lead: {{type: text}}}}}}\n{QUESTIONS}")
    base.card("QST-a", "text: Why?")
    base.append(CLAIM_FILE, "lead: Ann\nabout: QST-a\n")
    base.kb("schema", code=0)
    base.append("kb.yaml", slip)
    before = base.snapshot()
    assert [each["file"] for each in base.findings()] == ["kb.yaml"]
    for command in (("new", "QST", "b"), ("schema",), ("run",)):
        result = base.kb(*command)
        assert result.exit_code and "kb.yaml:" in result.output
    assert base.snapshot() == before


def test_a_reviewer_sees_a_zero(base):
    base.append("kb.yaml", "fields: {TH: {collisions: {type: number}}}\n")
    give_theorem(base, "collisions: 0")
    assert "collisions: 0" in base.kb("review", FRM, typed="a\na\nq\n").output


@pytest.mark.parametrize("file", ["cards/A.yaml", "cards/Z.yaml"])
def test_a_theorem_that_rests_on_its_outside_argument_covers_the_premises(base, file):
    base.append("kb.yaml", "fields: {TH: {proof: {link: AR, rests_on: true}}}\n")
    base.card("AX-o", "statement: It holds.")
    base.write(file, f"id: AR-o\ntitle: So\nstatement: So.\npremises: AX-o\nconcludes: {THEOREM}\n")
    give_theorem(base, "proof: AR-o")
    base.sign()
    base.edit("cards/AX-o.yaml", "holds", "fails")
    assert base.gate() == "outdated"


@pytest.mark.parametrize(("declared", "value"), [("number", "3"), ("text, list: true", CLAIM)])
def test_a_protocols_own_verifies_bears_on_no_claim(base, declared, value):
    base.append("kb.yaml", f"fields: {{PRO: {{verifies: {{type: {declared}}}}}}}\n")
    base.card("PRO-a", f"rules: [One]\nverifies: {value}")
    base.kb("freeze", "PRO-a", code=0)
    base.edit("cards/PRO-a.yaml", "One", "Two")
    assert "PRO-a" not in base.reasons()


@pytest.mark.parametrize(
    ("value", "declared", "stays"),
    [("3", "number", True), ("Ann", "text, list: true", True), ("1.10", "number", False)],
)
def test_a_new_type_lapses_only_a_value_that_reads_otherwise(base, value, declared, stays):
    base.append("kb.yaml", "gates: {G2: {kind: VER}}\nfields: {VER: {x: {type: text}}}\n")
    base.append(CHECK_FILE, f"x: {value}\n")
    base.sign(CHECK, "G2")
    base.kb("freeze", CHECK, code=0)
    base.kb("run", code=0)
    base.edit("kb.yaml", "type: text", f"type: {declared}")
    state = base.summary(CHECK)
    expected = ("signed", "frozen", "meets") if stays else ("outdated", "changed", "stale")
    assert (state["gates"]["G2"], state["freeze"], state["outcome"]) == expected


def test_a_second_value_lapses_the_review(base):
    base.append("kb.yaml", "fields: {FRM: {x: {type: text}}}\n")
    base.append(FRM_FILE, "x: Ann\n")
    base.sign()
    base.edit("kb.yaml", "type: text", "type: text, list: true")
    base.edit(FRM_FILE, "x: Ann", "x: [Ann, Bo]")
    assert base.gate() == "outdated"


def test_own_prose_may_be_wrapped_between_a_freeze_and_its_run(base):
    base.append("kb.yaml", "fields: {VER: {why: {type: prose}}}\n")
    base.append(CHECK_FILE, "why: To see\n")
    base.kb("freeze", CHECK, code=0)
    base.edit(CHECK_FILE, "why: To see", "why: |\n  To\n  see")
    base.kb("run", code=0)
    assert base.summary(CHECK)["timing"] == "frozen"


def test_a_branch_cannot_silence_a_house_rule_by_a_field_of_another_kind(base):
    rule = "queries: {short: {sql: 'SELECT id FROM cards WHERE len(lead) > 2', level: error}}\n"
    base.append("kb.yaml", f"fields: {{CLM: {{lead: {{type: text}}}}}}\n{rule}")
    base.append(CLAIM_FILE, "lead: Ann\n")
    base.commit()
    base.append("kb.yaml", "kinds: {DST: {fields: {lead: {type: text}}}}\n")
    assert base.rules("--base", "main") == ["house/short", "review-rules-changed"]
    base.edit("kb.yaml", "{type: text}}}}", "{type: text, list: true}}}}")
    assert base.rules("--base", "main") == ["house-rule-failed", "review-rules-changed"]


def test_a_rename_leaves_no_house_rule_behind_unseen(base):
    sql = "SELECT id FROM cards WHERE 'CPT-cvar' IN concepts"
    base.append("kb.yaml", f"queries:\n  no-cvar:\n    level: error\n    sql: {sql}\n")
    base.kb("rename", "CPT-cvar", "CPT-risk", "--yes", code=0)
    [finding] = base.findings()
    assert (finding["rule"], finding["hint"]) == ("old-id-in-query", "write CPT-risk")
    base.edit("kb.yaml", "CPT-cvar", "CPT-risk")
    assert base.rules() == ["house/no-cvar"]


def test_diff_and_lint_show_what_a_branch_declares(base):
    base.append("kb.yaml", "queries: {r: {sql: SELECT 1 WHERE false, level: error}}\n")
    base.append("kb.yaml", "fields: {CLM: {on: {link: QST, rests_on: true}}}\nkinds: {QST: {title: Doubt}}\n")
    base.commit()
    for old, new in (("Doubt", "Fact"), (", rests_on: true", ""), ("error", "warning")):
        base.edit("kb.yaml", old, new)
    changed = {each["field"] for each in base.json("diff", "main")["config"]}
    assert changed == {"kinds.QST.title", "fields.CLM.on.rests_on", "queries.r.level"}
    assert base.rules("--base", "main") == ["review-rules-changed"] * 3


def test_an_axiom_that_an_own_link_rests_on_is_used(base):
    base.append("kb.yaml", "kinds: {QST: {fields: {given: {link: AX, rests_on: true}}}}\n")
    base.card("AX-o", "statement: It holds.")
    base.card("QST-a", "given: AX-o")
    assert base.rules() == []
    base.edit("kb.yaml", ", rests_on: true", "")
    assert base.rules() == ["unused-axiom"]


def test_one_kinds_label_does_not_stand_for_anothers_link(base):
    base.append("kb.yaml", "kinds:\n  PRAISE: {fields: {of: {link: CLM, label: Confirms}}}\n")
    base.append("kb.yaml", "  DOUBT: {fields: {of: {link: CLM, label: Disputes}}}\n")
    base.card("DOUBT-a", f"of: {CLAIM}")
    base.kb("build", code=0)
    page = base.read(f"_site/cards/{CLAIM}.html")
    assert "Named as “of” by" in page and "Confirms" not in page
    assert "<dt>Disputes</dt>" in base.read("_site/cards/DOUBT-a.html")


def test_commands_name_what_the_owner_declared(base):
    base.append(
        "kb.yaml", f"{QUESTIONS}gates: {{G2: {{kind: QST}}}}\nfields: {{TH: {{难度: {{type: text}}}}}}\n"
    )
    base.card("QST-a", "text: Why?")
    assert "kb sign G2 QST-a" in base.kb("review", "QST-a", code=2).output
    assert "#     难度: ..." in base.read(base.kb("new", "FRM", "x", code=0).stdout.strip())
    settings = json.loads(base.kb("export", "json").stdout)["settings"]
    assert settings["fields"]["TH"]["难度"]["list"] is False


def test_an_imported_document_links_to_own_kinds(base):
    base.append("kb.yaml", QUESTIONS)
    base.card("QST-a", "text: Why?")
    base.write("d.md", "# FRM-d: D\n\n## Overview\n\nSee QST-a, [[QST-new]] and QST-like ones.\n")
    base.kb("import", "frm", base.root / "d.md", code=0)
    fields = base.json("show", "FRM-d")["fields"]
    assert "QST-a" in fields["about"] and "[[QST-new]]" in fields["overview"]
    assert [each["id"] for each in base.json("list", "--kind", "QST")["cards"]] == ["QST-a", "QST-new"]


@pytest.mark.parametrize("is_required", [False, True])
def test_a_mapping_makes_cards_of_an_own_kind(base, is_required):
    base.append("kb.yaml", f"{QUESTIONS}      due: {{type: date, required: {is_required}}}\n")
    need = {"id": "Q1", "type": "question", "title": "Why", "content": "Why so?"}
    base.write("needs.json", json.dumps({"current_version": "1", "versions": {"1": {"needs": {"Q1": need}}}}))
    base.write("map.yaml", "types: {question: QST}\n")
    base.kb("import", "needs", base.root / "needs.json", "--map", base.root / "map.yaml", code=0)
    fields = base.json("show", "QST-Q1")["fields"]
    assert (fields["text"], fields.get("stub", False)) == ("Why so?", is_required)
