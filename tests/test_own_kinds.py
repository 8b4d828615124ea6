"""The kb.yaml of docs/team/own-kinds.md, through every command that must follow it."""

import csv
import io
import json
import re

import jsonschema
import pytest
import rdflib

from tests.lsp.asking import agrees_with_lint, completions
from tests.support import AUTHOR, CHECK, CHECK_FILE, CLAIM, CLAIM_FILE, FRM, FRM_FILE, PROJECT
from tools.bench.editor import editing

DECLARED = re.findall(r"```yaml\n(.*?)```", (PROJECT / "docs/team/own-kinds.md").read_text(), re.DOTALL)[0]
QUESTION, QUESTION_FILE = "QST-why", "cards/QST-why.yaml"
SOURCE_FILE = "cards/PPR-2506.06664.yaml"


@pytest.fixture
def asked(base):
    base.append("kb.yaml", f"{DECLARED}gates: {{G2: {{kind: QST}}}}\n")
    base.card(QUESTION, f"authors: {AUTHOR}\ntext: Is $x$ a [[CPT-cvar]]?\nanswered_by: {CLAIM}\nstage: open")
    return base


def test_from_new_through_a_gate_to_its_page(asked):
    asked.become(AUTHOR)
    file = asked.kb("new", "qst", "next", code=0).stdout.strip()
    assert "# One of open, answered.\n# stage:" in asked.read(file)
    assert asked.rules() == ["stub"]
    asked.edit(file, "stub: true", "")
    assert asked.rules() == ["missing-field"]
    asked.edit(file, "\ntext:", f"\nanswered_by: {CLAIM}\ntext: Why **$x^2$**?")
    assert asked.rules() == [] and asked.gate("QST-next", "G2") == "pending"
    asked.sign("QST-next", "G2", code=1)
    asked.become("reviewer@example.org")
    asked.sign("QST-next", "G2")
    asked.kb("build", code=0)
    page = asked.read("_site/cards/QST-next.html")
    for shown in (">Question</a>", "<msup>", "<dt>Answered by</dt>", f"cards/{CLAIM}.html", "G2 signed"):
        assert shown in page
    assert "QST-next" in asked.read(f"_site/cards/{CLAIM}.html")
    assert "QST-next" in asked.read("_site/kinds/QST.html")
    assert "QST-next" in asked.kb("list", "--kind", "QST", code=0).stdout
    assert "answered_by: CLM-tail-within-budget (The worst" in asked.kb("show", "QST-next").stdout


@pytest.mark.parametrize(
    ("old", "new", "rule", "line"),
    [
        (CLAIM, "CLM-none", "dangling-link", 5),
        (CLAIM, "CPT-cvar", "wrong-link-kind", 5),
        ("[[CPT-cvar]]", "[[CPT-none]]", "dangling-link", 4),
        ("stage: open", "stage: opne", "invalid-value", 6),
        ("stage:", "stgae:", "unknown-field", 6),
    ],
)
def test_lint_points_at_the_fault(asked, old, new, rule, line):
    asked.edit(QUESTION_FILE, old, new)
    assert [(each["rule"], each["line"]) for each in asked.findings()] == [(rule, line)]


def test_a_slip_elsewhere_in_the_settings_is_the_only_finding(asked):
    asked.edit("kb.yaml", "language: en", "language: fr")
    assert [each["file"] for each in asked.findings()] == ["kb.yaml"]


def test_declaring_lapses_nothing_and_filling_in_does(signed):
    signed.kb("run", CHECK, code=0)
    own = "{venue: {type: text, required: true}}"
    signed.append("kb.yaml", f"fields: {{PPR: {own}, VER: {own}, TH: {own}}}\n")
    assert signed.gate() == "signed" and signed.summary(CHECK)["outcome"] == "meets"
    assert signed.rules() == ["missing-own-field"] * 3
    signed.append(SOURCE_FILE, "venue: CVPR\n")
    assert signed.gate() == "outdated"


def test_own_fields_of_a_check_and_of_a_part(base):
    own = "{ticket: {type: url, label: 工单}, method_used: {type: prose, list: true}}"
    base.append("kb.yaml", f"fields: {{VER: {own}, TH: {own}, PPR: {{method: {{type: number}}}}}}\n")
    base.append(CHECK_FILE, "ticket: https://example.org/1\n")
    base.append(SOURCE_FILE, "method: 3\n")
    base.write("cards/copy.yaml", base.read(CHECK_FILE).replace(CHECK, "VER-copy"))
    base.edit(FRM_FILE, "- id: TH-1", "- id: TH-1\n    method_used: ['See [[AX-1]]']")
    base.kb("run", "--jobs", "2", code=0)
    base.sign()
    assert base.rules() == [] and base.gate() == "signed"
    base.kb("build", code=0)
    assert '<a href="https://example.org/1">' in base.read(f"_site/cards/{CHECK}.html")
    assert "<dt>Method used</dt>" in base.read(f"_site/cards/{FRM}~TH-1.html")


def test_rests_on_cannot_take_a_card_out_of_a_review(asked):
    asked.sign(QUESTION, "G2")
    asked.edit(QUESTION_FILE, "Is $x$ a", "Is $x$\n  a")
    assert asked.gate(QUESTION, "G2") == "signed"
    asked.edit(CLAIM_FILE, "at most 10", "at most 99")
    assert asked.gate(QUESTION, "G2") == "outdated"
    for old, new in ((", rests_on: true", ""), ("link: CLM", "type: text")):
        asked.edit("kb.yaml", old, new)
        assert asked.gate(QUESTION, "G2") == "outdated"


def test_the_base_holds_the_schema(asked):
    asked.commit()
    asked.git("switch", "-qc", "branch")
    asked.edit("kb.yaml", ", rests_on: true}", "}\n      due: {type: date}")
    asked.append(QUESTION_FILE, "due: 2026-01-31\n")
    asked.sign(QUESTION, "G2")
    assert asked.gate(QUESTION, "G2") == "signed"
    [finding] = [each for each in asked.findings("--base", "main") if each["file"] == "kb.yaml"]
    assert finding["rule"] == "review-rules-changed" and "QST.answered_by, QST.due" in finding["message"]
    said = asked.kb("gate", "--base", "main").stdout
    assert re.search(f"outdated G2 {QUESTION}", said) and f"{CLAIM} is newly relied on" in said


def test_rename_follows_own_links_and_prose(asked):
    asked.kb("sign", "G2", QUESTION, "--yes", code=0)
    asked.kb("rename", CLAIM, "CLM-tail", "--yes", code=0)
    asked.kb("rename", "CPT-cvar", "CPT-risk", "--yes", code=0)
    asked.kb("rename", QUESTION, "QST-how", "--yes", code=0)
    assert "a [[CPT-risk]]?\nanswered_by: CLM-tail\n" in asked.read("cards/QST-how.yaml")
    assert asked.rules() == [] and asked.gate("QST-how", "G2") == "outdated"


def test_the_json_schemas_follow(asked):
    asked.kb("schema", code=0)
    validator = jsonschema.Draft202012Validator(json.loads(asked.read("schemas/QST.schema.json")))
    card = {"id": QUESTION, "title": "Why", "text": "Why?", "stage": "open"}
    assert validator.is_valid(card)
    assert not validator.is_valid(card | {"stage": "shut"})
    assert not validator.is_valid({"id": QUESTION, "title": "Why"})
    assert "venue" in json.loads(asked.read("schemas/PPR.schema.json"))["properties"]
    assert "QST.schema.json" in asked.read("schemas/card.schema.json")


def test_the_exports_follow(asked):
    asked.edit("kb.yaml", "  PPR:", "  CLM: {lead: {type: text, list: true}}\n  PPR:")
    asked.append(CLAIM_FILE, "lead: ['=1+1', Bo]\n")

    def exported(form):
        return asked.kb("export", form, code=0).stdout

    whole = json.loads(exported("json"))
    assert whole["cards"][QUESTION]["fields"]["stage"] == "open"
    assert {"from": QUESTION, "name": "answered_by", "to": CLAIM} in whole["links"]
    assert {row["claim"]: row["lead"] for row in csv.DictReader(io.StringIO(exported("csv")[1:]))}[CLAIM] == (
        "'=1+1; Bo"
    )
    triples = rdflib.Graph().parse(data=exported("jsonld"), format="json-ld")
    said = {tuple(str(term).rpartition(":")[2] for term in triple) for triple in triples}
    assert (f"card/{QUESTION}", "field/answered_by", f"card/{CLAIM}") in said
    assert (f"card/{QUESTION}", "field/stage", "open") in said
    assert "answered_by" in exported("graphml") and "answered_by" in exported("dot")


def test_the_editor_follows_the_saved_settings(base):
    base.card(QUESTION, "text: Why?")
    with editing(base.root) as editor:
        editor.type(QUESTION_FILE, base.read(QUESTION_FILE))
        agrees_with_lint(editor, base)
        base.append("kb.yaml", DECLARED)
        assert base.findings() == []
        agrees_with_lint(editor, base)
        for typed, offered in (("answered_by: ‸", [CLAIM]), ("stage: ‸", ["open", "answered"])):
            items = completions(editor, QUESTION_FILE, f"id: {QUESTION}\n{typed}")
            assert [item.label for item in items] == offered
