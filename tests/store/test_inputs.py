"""Inputs that break other tools, each applied to the example."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from kb.library import Library
from kb.store.tree import WorkTree
from tests.support import CHECK_FILE, CLAIM, CLAIM_FILE, FRM, FRM_FILE, PROJECT, REVIEWER

SOURCE_FILE = "cards/PPR-2506.06664.yaml"
STATEMENT = r"statement: The [[CPT-cvar]] of episode cost at $\alpha = 0.75$ is at most 10."


def loaded(base, card_id):
    return Library(WorkTree(base.root)).graph.cards[card_id].card


def only(base):
    (finding,) = base.findings()
    return finding


def test_the_example_is_clean(base):
    assert base.json("lint", "--strict", code=0) == {"cards": 6, "findings": []}


def test_unquoted_scalars_are_the_text_as_typed(base):
    base.write(SOURCE_FILE, "id: PPR-2506.06664\ntitle: no\narxiv: 2506.06660\ntags: [on, 017, 1:30]\n")
    base.edit(FRM_FILE, "source_version: v1", "source_version: 1.10")
    source = loaded(base, "PPR-2506.06664")
    assert (source.title, source.arxiv, source.tags) == ("no", "2506.06660", ["on", "017", "1:30"])
    assert loaded(base, FRM).source_version == "1.10"


def test_an_exponent_without_a_point_is_a_number(base):
    base.edit(CHECK_FILE, "{max: 10}", "{equals: 9.2, tolerance: 1e-3}")
    assert loaded(base, "VER-tail").expect["cvar"].tolerance == 0.001


@pytest.mark.parametrize("blank", ["", "~", "null"])
def test_a_blank_optional_field_is_absent(base, blank):
    base.append(CLAIM_FILE, f"assumes: {blank}\nscope: {blank}\nsuperseded_by: {blank}\n")
    assert base.findings() == []


@pytest.mark.parametrize("text", [r"\tau > \beta", r"$\nu$", r"\mathcal V", r"\xi", r"a \(x\)", r"\frac12"])
def test_latex_in_double_quotes(base, text):
    base.edit(CLAIM_FILE, STATEMENT, f'statement: "{text}"')
    finding = only(base)
    assert (finding["rule"], finding["line"], finding["card"]) == ("latex-in-double-quotes", 3, CLAIM)
    assert "single quotes" in finding["hint"]


@pytest.mark.parametrize("text", [r"one\ntwo", r"one\nnot two", r"$\\tau$", r"\u8bcd\u8868", r"say \"hi\""])
def test_ordinary_escapes_in_double_quotes_are_fine(base, text):
    base.edit(CLAIM_FILE, STATEMENT, f'statement: "{text}"')
    assert base.findings() == []


@pytest.mark.parametrize("text", ["see #3 for more", "the # of runs"])
def test_text_cut_at_a_hash_is_a_warning(base, text):
    base.edit(CLAIM_FILE, STATEMENT, f"statement: {text}")
    finding = only(base)
    assert (finding["rule"], finding["severity"], finding["column"]) == ("text-cut", "warning", 16)
    base.kb("lint", code=0)
    base.kb("lint", "--strict", code=1)


def test_duplicate_key_names_both_lines(base):
    base.append(CLAIM_FILE, "title: Again\n")
    finding = only(base)
    assert (finding["rule"], finding["line"]) == ("duplicate-key", 5)
    assert "lines 2 and 5" in finding["message"]


@pytest.mark.parametrize("card_id", ["CPT-cvar", "CPT-CVaR"])
def test_duplicate_id_names_both_places(base, card_id):
    base.write("cards/other/copy.yml", f"title: Copy\nid: {card_id}\ndefinition: Again.\n")
    finding = only(base)
    assert (finding["rule"], finding["file"], finding["line"]) == ("duplicate-id", "cards/other/copy.yml", 2)
    assert "cards/CPT-cvar.yaml:1:5" in finding["message"]


def test_duplicate_part(base):
    base.edit(FRM_FILE, "theorems:", "  - id: AX-1\n    statement: Again.\ntheorems:")
    finding = only(base)
    assert (finding["rule"], finding["line"]) == ("duplicate-id", 14)
    assert f"{FRM_FILE}:12:9" in finding["message"]


@pytest.mark.parametrize(("file", "line"), [(CLAIM_FILE, 3), (FRM_FILE, 13)])
def test_a_misspelt_field_is_one_finding_with_a_suggestion(base, file, line):
    base.edit(file, "statement:", "statment:")
    finding = only(base)
    assert (finding["rule"], finding["line"], finding["hint"]) == (
        "unknown-field",
        line,
        "did you mean statement?",
    )


def test_a_typed_status_is_refused(base):
    base.append(CLAIM_FILE, "status: supported\n")
    assert "derived" in only(base)["hint"]


@pytest.mark.parametrize(
    ("old", "new", "place"),
    [("concepts: [CPT-cvar]", "concepts: [CPT-cvr]", (4, 12)), ("[[CPT-cvar]]", "[[CPT-cvr]]", (3, 18))],
)
def test_dangling_link_suggests(base, old, new, place):
    base.edit(CLAIM_FILE, old, new)
    finding = only(base)
    assert (finding["rule"], finding["hint"]) == ("dangling-link", "did you mean CPT-cvar?")
    assert (finding["line"], finding["column"]) == place


def test_a_finding_shows_the_line_with_a_caret(base):
    base.edit(FRM_FILE, "premises: [AX-1]", "premises: [AX-5]")
    assert base.kb("lint", code=1).stdout.splitlines()[:3] == [
        f"{FRM_FILE}:25:16: error[dangling-link] no card AX-5 in this formalization",
        "   25 |     premises: [AX-5]",
        "      |                ^^^^ did you mean AX-1?",
    ]


def test_the_caret_allows_for_wide_characters(base):
    base.edit(CLAIM_FILE, STATEMENT, "statement: 词表 [[CPT-cvr]]")
    assert base.kb("lint").stdout.splitlines()[2].startswith("      | " + " " * 18 + "^^^^^^^ ")


def test_links_in_code_are_not_links(base):
    base.edit(CLAIM_FILE, STATEMENT, r"statement: Type `[[CPT-x]]` or `$\nope$`, and $A = [[a-b]]$.")
    assert base.findings() == []


def test_one_link_is_a_list_of_one(base):
    before = base.summary(CLAIM)["fingerprint"]
    base.edit(CLAIM_FILE, "concepts: [CPT-cvar]", "concepts: CPT-cvar")
    assert base.summary(CLAIM)["fingerprint"] == before


def test_wrong_link_kind(base):
    base.edit(FRM_FILE, "source: PPR-2506.06664", "source: CPT-cvar")
    finding = only(base)
    assert (finding["rule"], finding["line"], finding["hint"]) == ("wrong-link-kind", 4, "it takes PPR")


@pytest.mark.parametrize(
    ("old", "new", "line"),
    [
        ("title: GTRS, in part", "title：词表", 2),
        ("id: FRM-2506.06664", "id：FRM-2506.06664", 1),
        ("premises: [AX-1]", "premises: [AX-1，AX-2]", 25),
        ("    locator: Section 3", "    locator：第三节", 21),
        ("  - id: AX-1", "  - id：AX-1", 12),
        ("train_vocabulary: 16384", "train_vocabulary：16384", 17),
        ("16384, inference", "16384，inference", 17),
        ("[author@example.org]", "[author@example.org，b@example.org]", 3),
    ],
)
def test_full_width_punctuation_is_named(base, old, new, line):
    base.edit(FRM_FILE, old, new)
    mark = "：" if "：" in new else "，"
    finding = next(each for each in base.findings() if each["rule"] == "full-width-punctuation")
    assert mark in finding["message"]
    assert (finding["line"], base.read(FRM_FILE).splitlines()[line - 1][finding["column"] - 1]) == (
        line,
        mark,
    )


@pytest.mark.parametrize(
    ("file", "old", "new", "place"),
    [
        (CHECK_FILE, "  where: {policy: reckless}", "\xa0\xa0facet: x", (13, 1)),
        (FRM_FILE, "    locator", "\xa0 \xa0 locator", (21, 1)),
        (FRM_FILE, "title: ", "title:\xa0", (2, 7)),
        (FRM_FILE, "- Equal", "-\xa0Equal", (30, 6)),
        ("kb.yaml", "language: ", "language:\u202f", (3, 10)),
    ],
)
def test_a_no_break_space_that_changes_the_structure_is_named(base, file, old, new, place):
    base.edit(file, old, new)
    finding = only(base)
    assert (finding["rule"], finding["line"], finding["column"]) == ("false-space", *place)
    assert "no-break space" in finding["message"]


def test_a_no_break_space_in_prose_is_prose(base):
    base.edit(CLAIM_FILE, STATEMENT, "statement: Note:\xa0see Fig.\xa03\nnotes: |\n  \xa0a:\xa0b")
    assert base.findings() == []


@pytest.mark.parametrize(
    "typed",
    ["“{}”", "‘{}’", "\u200b{}", "{}\u200e", "Ann\xa0{}.", "mailto:{}", "张三【{}】", "张三{}", "Ann '{}'"],
)
def test_an_author_is_recognised_in_whatever_was_pasted_around_the_address(base, typed):
    base.edit(FRM_FILE, "[author@example.org]", typed.format(REVIEWER))
    assert "is an author" in base.sign(code=1).stderr


def test_a_similar_address_is_another_person(base):
    base.edit(FRM_FILE, "[author@example.org]", f"[co.{REVIEWER}, {REVIEWER}.cn]")
    base.sign(code=0)


def test_a_document_with_pasted_spaces_imports_as_a_clean_one(base):
    clean = (PROJECT / "tests/exchange/documents/gripper.md").read_text()
    base.write("gripper.md", clean)
    base.kb("import", "frm", base.root / "gripper.md", code=0)
    base.write("gripper.md", "\u200b" + clean.replace(" ", "\xa0"))
    assert base.json("import", "frm", base.root / "gripper.md", code=0)["items"][0]["outcome"] == "unchanged"


def test_a_formatter_may_lay_out_the_ledger_anew(signed):
    signed.kb("run", code=0)
    for file in (*signed.records("reviews"), *signed.records("runs")):
        text = json.dumps(json.loads(file.read_bytes()), indent="\t", sort_keys=True)
        file.write_bytes(text.replace("\n", " \r\n").encode("utf-8-sig"))
    assert (signed.findings(), signed.gate(), signed.status()) == ([], "signed", "consistent")


def test_a_cut_record_is_pointed_at_where_it_ends(signed):
    (file,) = signed.records("reviews")
    file.write_text("\n".join(file.read_text().splitlines()[:5]))
    assert [each["line"] for each in signed.findings() if each["rule"] == "damaged-record"] == [5]


def test_a_sign_changed_in_the_formalizations_own_formula_lapses_the_review(base):
    base.edit(FRM_FILE, r"V_{XL}", r"V_{XL} - \mathcal V_L")
    base.sign()
    base.edit(FRM_FILE, "} - ", "} + ")
    assert base.gate() == "outdated"


def test_full_width_punctuation_in_prose_is_prose(base):
    base.edit(CLAIM_FILE, STATEMENT, "statement: |\n  注意：代价，尾部\n  note：中文\ntags: ['甲，乙']")
    assert base.findings() == []


def test_a_cycle_is_shown_with_its_path(base):
    base.card("CLM-a", "statement: A")
    base.card("CLM-b", "statement: B")
    base.card("AR-ab", "statement: So\npremises: [CLM-a]\nconcludes: [CLM-b]")
    base.card("AR-ba", "statement: So\npremises: [CLM-b]\nconcludes: [CLM-a]")
    finding = only(base)
    assert finding["rule"] == "cycle"
    assert finding["message"].endswith("AR-ab → CLM-a → AR-ba → CLM-b → AR-ab")


@pytest.mark.parametrize("link", ["broader", "superseded_by"])
def test_a_card_that_points_at_itself_is_a_cycle(base, link):
    base.card("CPT-self", f"definition: D\n{link}: CPT-self")
    assert "cycle" in base.rules()


def test_a_chain_of_5000_concepts(base):
    for number in range(5000):
        base.card(
            f"CPT-c{number}", f"definition: D\nbroader: {f'CPT-c{number + 1}' if number < 4999 else ''}"
        )
    base.edit(FRM_FILE, "[CPT-vocabulary]", "[CPT-c0]")
    base.sign()
    assert len(base.json("trace", "CPT-c0", code=0)["rests_on"]) == 4999
    base.edit("cards/CPT-c4999.yaml", "definition: D", "definition: E")
    assert "CPT-c4999 changed" in base.reasons(FRM)


def test_a_mistyped_formula_is_a_warning(base):
    base.edit(CLAIM_FILE, r"\alpha", r"\alhpa")
    finding = only(base)
    assert (finding["rule"], finding["severity"], finding["line"]) == ("invalid-math", "warning", 3)
    assert r"\alhpa" in finding["message"]


@pytest.mark.parametrize("text", ["costs $5 or $6", "costs $5% or $6^", r"\$x^\$", "$5^-$6"])
def test_prices_are_not_math(base, text):
    base.edit(CLAIM_FILE, STATEMENT, f"statement: {text}")
    assert base.findings() == []


@pytest.mark.parametrize("encoding", ["gbk", "utf-16", "utf-16-le", "utf-16-be"])
def test_other_encodings_are_one_finding(base, encoding):
    base.write("cards/CPT-cvar.yaml", base.read("cards/CPT-cvar.yaml").encode(encoding))
    finding = only(base)
    assert (finding["rule"], finding["hint"]) == ("not-utf8", "save it as UTF-8")


def test_the_c_locale_and_a_chinese_folder(signed, tmp_path):
    signed.kb("run", code=0)
    moved = shutil.copytree(signed.root, tmp_path / "知识 库")
    command = [sys.executable, "-m", "kb", "status", "--json"]
    done = subprocess.run(command, cwd=moved / "cards", env=os.environ | {"LC_ALL": "C"}, capture_output=True)
    assert json.loads(done.stdout) == signed.json("status")


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        ("", "empty-file"),
        ("# nothing yet\n", "empty-file"),
        ("id: DIS-x\n<<<<<<< HEAD\ntitle: a\n=======\ntitle: b\n>>>>>>> other\n", "merge-conflict"),
        ("id: DIS-x\ntitle: t\ntext: |\n  a\n<<<<<<< HEAD\n  b\n", "merge-conflict"),
        ("id: DIS-x\ntitle: t\ntext: t\n---\nid: DIS-y\n", "multiple-documents"),
        ("id: DIS-x\ntitle: &a t\ntext: *a\n", "unsupported-yaml"),
        ("id: DIS-x\ntitle: t\ntext: !!python/name:os.system\n", "unsupported-yaml"),
        ("id: DIS-x\ntitle: t\ntext: {{ x }}\n", "unsupported-yaml"),
        ("id: DIS-x\ntext: " + "[" * 100_000, "too-large"),
        ("id: DIS-x\ntitle: t\ntext: " + "x" * 2**20, "too-large"),
        ("id: DIS-x\ntitle: t\ntags:\n\t- a\n", "yaml-syntax"),
        ("id: DIS-x\ntitle: GTRS: a scorer\ntext: t\n", "yaml-syntax"),
        ("id: DIS-x\ntitle: t\ntext: a\x07b\n", "yaml-syntax"),
        ("- id: DIS-x\n", "invalid-value"),
        ("title: t\n", "missing-field"),
        ("id: DIS-x\ntitle: t\ntext:\n", "missing-field"),
        ("id: DSI-x\ntitle: t\n", "invalid-id"),
        ("id: DIS-词表\ntitle: t\ntext: t\n", "invalid-id"),
    ],
    ids=lambda value: value[:40],
)
def test_a_bad_file_names_its_cause_and_hides_no_other(base, text, rule):
    base.write("cards/bad.yaml", text)
    base.edit(CLAIM_FILE, "[CPT-cvar]\n", "[CPT-cvr]\n")
    assert base.rules() == ["dangling-link", rule]


def test_all_findings_of_one_card_come_at_once(base):
    base.edit(FRM_FILE, "overview:", "overveiw:")
    base.edit(FRM_FILE, "locator:", "locater:")
    base.edit(FRM_FILE, "premises: [AX-1]", "premises: [AX-9]")
    base.edit(FRM_FILE, r"\mathcal", r"\mathcla")
    assert base.rules() == ["unknown-field", "invalid-math", "unknown-field", "dangling-link"]


@pytest.mark.parametrize("path", ["../../x.csv", "/x.csv", "data/link.csv", "data/../../x.csv", "C:/x.csv"])
def test_data_outside_the_root_is_never_read(base, path):
    shutil.copy(base.root / "data/episodes.csv", base.root.parent / "x.csv")
    (base.root / "data/link.csv").symlink_to(base.root.parent / "x.csv")
    base.edit(CHECK_FILE, "data/episodes.csv", path)
    finding = only(base)
    assert (finding["rule"], finding["line"], finding["column"]) == ("path-outside-root", 6, 7)
    base.kb("run", code=1)
    assert base.records("runs") == []


def test_a_card_linked_from_outside_is_never_read(base):
    (base.root.parent / "secret.yaml").write_text("id: DIS-secret\ntitle: t\ntext: t\n")
    (base.root / "cards/link.yaml").symlink_to(base.root.parent / "secret.yaml")
    assert base.rules() == ["path-outside-root"]
    assert base.json("lint")["cards"] == 6


def test_a_card_saved_under_another_ending_is_pointed_out(base):
    base.write("cards/CLM-x.yaml.txt", "id: CLM-x\n")
    base.write("cards/README.md", "About these cards")
    assert base.rules() == ["ignored-file"]


@pytest.mark.parametrize(
    ("old", "new", "rule", "hint"),
    [
        ("method: cvar", "method: cvr", "unknown-method", "did you mean cvar?"),
        ("confidence:", "confidnce:", "unknown-field", "did you mean confidence?"),
        ("0.75", "most", "invalid-value", "0.5"),
        ("cvar: {max", "cvra: {max", "unknown-value", "did you mean cvar?"),
        ("{max: 10}", "{}", "invalid-value", "give min, max, above, below or equals"),
        ("{max: 10}", "{max: nan}", "invalid-value", "finite"),
        ("basis: synthetic", "basis: syntetic", "invalid-value", "did you mean synthetic?"),
        ("where: {policy: reckless}", "params: {colum: x}", "unknown-field", "did you mean column?"),
        ("data: data/episodes.csv\n", "", "missing-field", "data:"),
        ("episodes.csv", "episode.csv", "missing-file", "did you mean data/episodes.csv?"),
    ],
)
def test_a_check_is_held_to_its_method(base, old, new, rule, hint):
    base.edit(CHECK_FILE, old, new)
    finding = only(base)
    assert finding["rule"] == rule
    assert hint in finding["hint"]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("format: 1", "format: 2"),
        ("kind: human", "kind: person"),
        ("author@", "Reviewer@"),
        ("language", "langauge"),
    ],
)
def test_a_faulty_config_trusts_no_review(signed, old, new):
    signed.edit("kb.yaml", old, new)
    assert "kb.yaml" in [finding["file"] for finding in signed.findings()]
    assert signed.gate() == "pending"


def test_lint_loads_no_heavy_library(base):
    code = "import sys; from kb.cli import cli; cli(['lint'], standalone_mode=False); print(*sys.modules)"
    done = subprocess.run(
        [sys.executable, "-c", code], cwd=base.root, capture_output=True, text=True, check=True
    )
    assert "kb.checks.builtin.cmdp.cvar" in done.stdout.split()
    assert not {"numpy", "scipy", "mkdocs", "duckdb", "kb.model.cues"} & set(done.stdout.split())
