"""init, new, schema, trace, impact, and what all commands have in common."""

import jsonschema
import pytest
import referencing
import yaml

from kb.model.schema import BUILT_IN
from tests.support import CHECK, CLAIM, CLAIM_FILE, EXAMPLE, FRM, PROJECT, PROJECTED, REVIEWER, THEOREM, Base


@pytest.fixture
def fresh(tmp_path):
    base = Base.create(tmp_path)
    base.kb("init", code=0)
    return base


def test_the_help_of_paper_sync_keeps_each_mark_on_its_own_line(fresh):
    lines = [line.split() for line in fresh.kb("paper", "sync", "--help", code=0).stdout.splitlines()]
    assert [r"\kbtable{VER-x}", "<!--kb", "VER-x-->"] in lines


def test_init_makes_a_clean_base_and_overwrites_nothing(fresh):
    assert fresh.json("lint", "--strict", code=0) == {"cards": 0, "findings": []}
    assert yaml.safe_load(fresh.read("kb.yaml"))["reviewers"] == [{"id": REVIEWER, "kind": "human"}]
    before = fresh.snapshot()
    fresh.kb("init", code=1)
    assert fresh.snapshot() == before


def test_init_without_git(tmp_path):
    Base(tmp_path).kb("init", "新 库", "--title", "a: 'b' {c}", "--language", "zh", code=0)
    base = Base(tmp_path / "新 库")
    assert yaml.safe_load(base.read("kb.yaml")) == {"format": 1, "title": "a: 'b' {c}", "language": "zh"}
    base.kb("lint", code=0)


@pytest.mark.parametrize("kind", BUILT_IN.kinds)
def test_a_new_card_is_a_stub_until_it_is_filled_in(fresh, kind):
    file = fresh.kb("new", kind.lower(), "first", code=0).stdout.strip()
    assert fresh.rules() == ["stub"]
    fresh.edit(file, "stub: true", "")
    assert set(fresh.rules()) <= {"missing-field", "invalid-value"}
    fresh.kb("lint", code=0 if kind == "PPR" else 1)


def test_new_refuses_a_taken_id_and_a_bad_slug(base):
    base.kb("new", "CPT", "CVAR", code=1)
    base.kb("new", "CPT", "../x", code=2)
    assert "did you mean CLM?" in base.kb("new", "CLN", "x", code=2).stderr


def test_the_committed_schemas_are_current():
    Base(PROJECT).kb("schema", "--check", code=0)


def test_schema_mends_an_outdated_schema(fresh):
    fresh.write("schemas/CLM.schema.json", "{}")
    fresh.kb("schema", "--check", code=1)
    assert fresh.kb("schema", code=0).stdout == "wrote schemas/CLM.schema.json\n"


def test_an_independent_validator_agrees_with_the_schemas():
    schemas = {file.name: yaml.safe_load(file.read_text()) for file in (PROJECT / "schemas").iterdir()}
    registry = referencing.Registry().with_contents(schemas.items())
    validator = jsonschema.Draft202012Validator(schemas["card.schema.json"], registry=registry)
    for file in [*(EXAMPLE / "cards").iterdir(), *(PROJECT / "cards").rglob("*.yaml")]:
        validator.validate(yaml.safe_load(file.read_text()))
    jsonschema.validate(yaml.safe_load((EXAMPLE / "kb.yaml").read_text()), schemas["kb.schema.json"])
    assert validator.is_valid({"id": "CLM-a", "title": "t", "stub": True, "concepts": "CPT-one"})
    assert not validator.is_valid({"id": "CLM-a", "title": "t"})
    assert not validator.is_valid({"id": "CLM-a", "title": "t", "statement": "s", "status": "supported"})


def test_trace_reaches_the_source_and_the_axiom(signed):
    traced = signed.json("trace", PROJECTED, code=0)
    assert {row["id"]: (row["through"], row["link"]) for row in traced["rests_on"]} == {
        THEOREM: (PROJECTED, "from"),
        FRM: (THEOREM, "part of"),
        "PPR-2506.06664": (FRM, "source"),
        "CPT-vocabulary": (FRM, "concepts"),
        f"{FRM}/AR-1": (THEOREM, "concludes"),
        f"{FRM}/AX-1": (f"{FRM}/AR-1", "premises"),
    }
    assert f"{CHECK} [not-run] verifies {CLAIM}" in signed.kb("trace", CLAIM, code=0).stdout


def test_impact_names_the_reviews_and_runs_at_stake(signed):
    signed.kb("run", code=0)
    axiom = signed.json("impact", f"{FRM}/AX-1", code=0)
    assert [row["id"] for row in axiom["dependents"]] == [f"{FRM}/AR-1", THEOREM, PROJECTED]
    assert (axiom["reviews"], axiom["runs"]) == ([{"gate": "G1", "card": FRM}], [])
    assert f"An edit makes {CHECK} stale." in signed.kb("impact", "CPT-cvar", code=0).stdout


def test_reading_writes_nothing(signed):
    before = signed.snapshot()
    for command in (["lint"], ["status"], ["gate"], ["trace", FRM], ["impact", FRM]):
        signed.kb(*command, code=0)
    assert signed.snapshot() == before


@pytest.mark.parametrize("command", [["sign", "G1", FRM, "--yes"], ["project", FRM], ["run"], ["build"]])
def test_structural_errors_stop_the_commands_that_write(signed, command):
    signed.edit(CLAIM_FILE, "[CPT-cvar]\n", "[CPT-gone]\n")
    before = signed.snapshot()
    assert "dangling-link" in signed.kb(*command, code=1).stderr
    assert signed.snapshot() == before


@pytest.mark.parametrize(
    ("command", "message"),
    [
        (["status", "CPT-cvr"], "did you mean CPT-cvar?"),
        (["review", "2506.06664"], f"did you mean {FRM} or PPR-2506.06664?"),
        (["sign", "G2", FRM], "no gate G2"),
        (["sign", FRM], "give the gate, and then"),
        (["gate", FRM], "is a card. Give the gate before it: the gates are G1"),
        (["query", "question.sql"], "`kb query - < FILE`"),
        (["sign", "G1", CLAIM], "applies to FRM cards"),
        (["gate", "G1", THEOREM], "covers its parts"),
        (["project", CLAIM], "not a formalization"),
        (["run", "CPT-cvar"], "no check verifies it"),
        (["reject", "G1", FRM, "--note", " "], "say what is wrong"),
    ],
)
def test_what_cannot_run_exits_2(base, command, message):
    assert message in base.kb(*command, code=2).stderr


@pytest.mark.parametrize("reader", ["frm", "csl", "bibtex"])
def test_a_pdf_given_to_an_import_of_text(base, reader):
    (base.root / "paper.pdf").write_bytes(b"%PDF-1.5\n%\xd0\xd4\xc5\xd8\n")
    assert "use `kb import pdf`" in base.kb("import", reader, str(base.root / "paper.pdf"), code=2).stderr


def test_outside_a_knowledge_base(tmp_path):
    assert "kb init" in Base(tmp_path).kb("lint", code=2).stderr


def test_card_text_cannot_drive_the_terminal(base):
    base.write(CLAIM_FILE, f'id: {CLAIM}\ntitle: "[red]x[/red] \\x1b[2J"\nstatement: S\n')
    assert "[red]x[/red] \ufffd[2J" in base.kb("status", code=0).stdout


def test_a_mistyped_command_gets_a_suggestion(base):
    assert "did you mean status?" in base.kb("stauts", code=2).output
