"""Completion, hover, definition and references, through a real client."""

import shutil

import pytest
from lsprotocol import types as lsp
from markdown_it import MarkdownIt

from tests.lsp.asking import at, completions, covered, hover
from tests.support import CLAIM, CLAIM_FILE, EXAMPLE, FRM, FRM_FILE, PROJECTED, THEOREM
from tools.bench.editor import editing

NEW = "cards/new.yaml"
CONCEPTS = ["CPT-cvar", "CPT-vocabulary"]
PARTS = (
    "id: FRM-n\naxioms:\n- id: AX-a\n  statement: a: b\ntheorems:\n  - {id: TH-a}\narguments:\n  - id: AR-a\n"
)


@pytest.fixture(scope="module")
def shared_editor(tmp_path_factory):
    with editing(shutil.copytree(EXAMPLE, tmp_path_factory.mktemp("lsp") / "知识 库")) as editor:
        yield editor


def labels(editor, marked, file=NEW):
    return [item.label for item in completions(editor, file, marked)]


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("id: CLM-n\nconcepts: ‸", CONCEPTS),
        ("id: CLM-n\nconcepts: [‸\ntitle: x", CONCEPTS),
        ("\ufeffid: CLM-n\r\nconcepts:\r\n- CPT-cvar\r\n- ‸\r\n", CONCEPTS),
        ("id: CLM-n\nconcepts: [CPT-cvar,\n  'CPT-v‸", ["CPT-vocabulary"]),
        ("id: CLM-n\ntitle: 'open\nconcepts: [risk‸]", ["CPT-cvar"]),
        ("id: CLM-n\nfrom: ‸", [THEOREM]),
        ("id: EVI-n\nfrom: ‸", [f"{FRM}/OB-1"]),
        ("id: VER-n\namends: ‸", ["VER-tail"]),
        ("id: VER-n\nverifies: ‸", [CLAIM, THEOREM]),
        (PARTS + "    premises: [‸", ["AX-a", "TH-a", CLAIM, f"{FRM}/AX-1", THEOREM, f"{FRM}/OB-1"]),
        (PARTS + "    concludes:\n      - TH‸", ["TH-a", CLAIM, THEOREM]),
        (PARTS + "    superseded_by: ‸", ["AR-a", f"{FRM}/AR-1"]),
        (PARTS + "    type: ‸", ["derivation", "empirical"]),
        ("id: DIS-n\ntext: |\n  甲: 😀\n  见[[CPT‸", CONCEPTS),
        ("id: DIS-n\ntext: '见 [[FRM-2506.06664/T‸]]'", [THEOREM]),
        ("id: VER-n\nbasis: ‸", ["arithmetic", "formula", "synthetic", "reanalysis", "replication"]),
        ("id: VER-n\nstub: ‸", ["true", "false"]),
        ("id: VER-n\ncontrol:\n  ‸", ["data", "where", "params"]),
        ("id: VER-n\ncontrol:\n  data: a\n  wh‸\n  params: {}\nwhere: {}", ["where"]),
        ("id: VER-n\nexpect:\n  cvar: {min: 1, ‸", ["min", "max", "above", "below", "equals", "tolerance"]),
        ("id: FRM-n\ndefinitions:\n  - term: a\n    text: b\n  - ‸", ["term", "text", "locator", "quote"]),
        (
            "id: FRM-n\ndefinitions:\n  - text: b\n  - term: a\n    ‸\n  - text: c",
            ["text", "locator", "quote"],
        ),
        ("id: CLM-n\nstatement: plain ‸", []),
        ("id: CLM-n\nstatement: |\n  concepts: ‸", []),
        ("id: CLM-n\nscope: {source: ‸", []),
        ("id: CLM-n\n# concepts: ‸", []),
    ],
)
def test_completion(shared_editor, marked, expected):
    assert labels(shared_editor, marked) == expected


@pytest.mark.parametrize(
    ("marked", "present", "absent"),
    [
        ("id: CLM-n\n‸\ntitle: x", {"statement", "from"}, {"id", "title", "origin", "definition"}),
        ("‸", {"id", "title"}, {"statement"}),
        (PARTS + "    pre‸", {"premises", "type"}, {"id", "axioms"}),
        ("id: VER-n\nmethod: ‸", {"cvar", "python"}, {"id"}),
        ("id: VER-n\nmethod: cvar\nparams: {‸", {"column", "confidence"}, {"data"}),
        ("id: VER-n\ncontrol:\n  params:\n    ‸\nmethod: cvar", {"column"}, {"data"}),
        ("id: VER-n\nmethod: cvar\nexpect:\n  ‸", {"cvar"}, {"min"}),
    ],
)
def test_completion_of_fields_and_methods(shared_editor, marked, present, absent):
    offered = set(labels(shared_editor, marked))
    assert present <= offered and not absent & offered


def test_completion_in_the_settings(editor):
    assert labels(editor, "reviewers:\n  - id: a\n    kind: ‸", "kb.yaml") == ["human", "model"]
    settings = {"language", "python", "papers", "reviewers", "gates", "kinds", "fields", "macros", "queries"}
    assert set(labels(editor, "format: 1\ntitle: a\n‸", "kb.yaml")) == settings
    assert "VER" in labels(editor, "gates:\n  G2: {kind: ‸}", "kb.yaml")


@pytest.mark.parametrize(
    ("line", "replaced", "inserted"),
    [
        ("text: 😀见[[CPT-cv‸", "CPT-cv", "CPT-cvar]]"),
        ("text: 😀见[[CPT-cv‸]]", "CPT-cv", "CPT-cvar"),
        ("text: is [[VER-tail:cva‸", "cva", "cvar]]"),
        ("tit‸", "tit", "title: "),
        ("tit‸: a", "tit", "title"),
    ],
)
def test_what_a_completion_replaces(shared_editor, line, replaced, inserted):
    edit = completions(shared_editor, NEW, f"id: DIS-n\n{line}")[0].text_edit
    assert (covered(f"\n{line}", edit.range), edit.new_text) == (replaced, inserted)


def test_hover_gives_the_status_and_reasons_of_the_buffers(signed, editor):
    marked = f"id: DIS-n\ntitle: n\ntext: See {PROJECTED}‸."
    assert "status: reported" in hover(editor, NEW, marked).contents.value
    editor.type(FRM_FILE, signed.read(FRM_FILE).replace("half the size", "any size"))
    shown = hover(editor, NEW, marked).contents.value
    signed.edit(FRM_FILE, "half the size", "any size")
    assert "status: blocked" in shown
    assert all(reason in shown for reason in signed.reasons(PROJECTED).split("\n"))
    signed.sign()
    assert "G1: signed" in hover(editor, NEW, f"id: DIS-n\nabout: [‸{FRM}").contents.value
    assert hover(editor, NEW, "id: DIS-n\nabout: CPT-no‸ne") is None


def test_hover_keeps_text_as_text(editor):
    title = "![x](y.png) <b>*a*</b>"
    contents = hover(editor, NEW, f"id: DIS-‸n\ntitle: '{title}'\ntext: $a_1 * b_2$").contents
    assert contents == lsp.MarkupContent(lsp.MarkupKind.PlainText, f"DIS-n: {title}\n\n$a_1 * b_2$")


def test_hover_keeps_text_as_text_in_an_editor_that_renders_markdown(base):
    with editing(base.root, markdown=True) as editor:
        contents = hover(editor, NEW, "id: DIS-‸n\ntitle: <b>\ntext: |\n  ````\n  ![x](y.png) \\;").contents
    assert contents.kind == lsp.MarkupKind.Markdown
    [block] = MarkdownIt().parse(contents.value)
    assert (block.type, block.content) == ("fence", "DIS-n: <b>\n\n````\n![x](y.png) \\;\n")


def test_definition(signed, editor):
    text = signed.read(FRM_FILE)
    for file, marked, expected in [
        (FRM_FILE, text.replace("premises: [AX-1]", "premises: [A‸X-1]"), (11, "AX-1")),
        (NEW, f"id: DIS-n\nabout: [{THEOREM}‸, ", (14, "TH-1")),
    ]:
        found = editor.request(lsp.TEXT_DOCUMENT_DEFINITION, lsp.DefinitionParams(**at(editor, file, marked)))
        assert editor.file(found.uri) == FRM_FILE
        assert (found.range.start.line, covered(text, found.range)) == expected


@pytest.mark.parametrize("declaration", [False, True])
def test_references(signed, editor, declaration):
    text = "id: DIS-n\ntitle: n\ntext: |\n  [[CPT-cvar2]]\n  见[[CPT-cv‸ar]]、[[CPT-cvar]]\n"
    asked = lsp.ReferenceParams(context=lsp.ReferenceContext(declaration), **at(editor, NEW, text))
    found = editor.request(lsp.TEXT_DOCUMENT_REFERENCES, asked)
    expected = [(CLAIM_FILE, 2, 17), (CLAIM_FILE, 3, 11), (NEW, 4, 5), (NEW, 4, 18)]
    assert [(editor.file(each.uri), each.range.start.line, each.range.start.character) for each in found] == [
        ("cards/CPT-cvar.yaml", 0, 4)
    ] * declaration + expected
