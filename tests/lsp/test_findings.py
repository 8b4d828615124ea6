"""Findings reach a real client over standard input and output."""

import json
import shutil
import sys

import pytest
from lsprotocol import types as lsp

from tests.lsp.asking import agrees_with_lint, covered, hover
from tests.support import CHECK_FILE, CLAIM_FILE, EXAMPLE, FRM_FILE, PROJECTED, REVIEWER, Base
from tools.bench.editor import editing

PROJECTED_FILE = f"cards/{PROJECTED}.yaml"
CONCEPT_FILE = "cards/CPT-cvar.yaml"


def test_an_unsaved_fault_appears_and_clears_and_nothing_is_written(signed, editor):
    before, text = signed.snapshot(), signed.read(CLAIM_FILE)
    assert editor.type(CLAIM_FILE, text) == []
    assert editor.type(CLAIM_FILE, text.replace("[CPT-cvar]\n", "[CPT-cvr]\n")) == ["dangling-link"]
    [shown] = editor.shown[CLAIM_FILE].diagnostics
    assert shown.message == "no card CPT-cvr\ndid you mean CPT-cvar?"
    assert shown.severity == lsp.DiagnosticSeverity.Error
    assert editor.type(CLAIM_FILE, text + "stub: true\n") == ["stub"]
    assert editor.shown[CLAIM_FILE].diagnostics[0].severity == lsp.DiagnosticSeverity.Warning
    assert editor.type(CLAIM_FILE, text + "tags: [a, ") == ["yaml-syntax"]
    assert editor.type(CLAIM_FILE, text) == []
    assert signed.snapshot() == before


def test_other_files_follow_a_buffer_until_it_is_closed(signed, editor):
    editor.type(CONCEPT_FILE, signed.read(CONCEPT_FILE).replace("id: CPT-cvar", "id: CPT-tail"))
    editor.until(lambda: editor.rules(CLAIM_FILE) == ["dangling-link"] * 2)
    editor.close(CONCEPT_FILE)
    editor.until(lambda: editor.rules(CLAIM_FILE) == [])


def test_a_card_that_was_never_saved_counts(signed, editor):
    assert editor.type(CLAIM_FILE, signed.read(CLAIM_FILE) + "about: DIS-new\n") == ["dangling-link"]
    assert editor.type("cards/new/DIS-new.yml", "id: DIS-new\ntitle: New\ntext: New\n") == []
    editor.until(lambda: editor.rules(CLAIM_FILE) == [])


def test_unsaved_settings_count(signed, editor):
    text = signed.read("kb.yaml")
    assert editor.type("kb.yaml", text.replace(REVIEWER, "other@example.org")) == []
    editor.until(lambda: editor.rules(PROJECTED_FILE) == ["gate-not-cleared"])
    assert editor.type("kb.yaml", text.replace("language: en", "language: fr")) == ["invalid-value"]
    editor.type("kb.yaml", text)
    agrees_with_lint(editor, signed)


def test_signing_checking_out_and_deleting_on_disk_are_noticed(signed, editor):
    signed.commit()
    signed.git("switch", "-c", "reworded")
    signed.edit(FRM_FILE, "half the size", "a third of the size")
    signed.commit()
    editor.until(lambda: editor.rules(PROJECTED_FILE) == ["gate-not-cleared"])
    signed.sign()
    editor.until(lambda: editor.rules(PROJECTED_FILE) == [])
    (signed.root / "data/episodes.csv").unlink()
    signed.write("cards/CLM-notes.txt", "")
    signed.records("reviews")[0].write_text("{")
    editor.until(lambda: editor.rules(CHECK_FILE) == ["missing-file"])
    agrees_with_lint(editor, signed)
    signed.commit()
    signed.git("switch", "main")
    agrees_with_lint(editor, signed)


def test_an_edited_source_text_outside_data_is_noticed(base):
    base.write("texts/paper.txt", "As signed.")
    base.append("cards/PPR-2506.06664.yaml", "file: texts/paper.txt\n")
    base.sign()
    base.kb("project", "FRM-2506.06664", code=0)
    with editing(base.root) as editor:
        assert editor.type(PROJECTED_FILE, base.read(PROJECTED_FILE)) == []
        for text, rules in (("As edited.", ["gate-not-cleared"]), ("As signed.", [])):
            base.write("texts/paper.txt", text)
            hover(editor, PROJECTED_FILE, "‸" + base.read(PROJECTED_FILE))
            assert editor.rules(PROJECTED_FILE) == rules


def test_a_check_is_never_executed(signed, editor):
    signed.write("checks/own.py", "open(__file__ + '.ran', 'w')\ndef check(): pass\n")
    text = "id: VER-o‸wn\ntitle: Own\nverifies: CLM-tail-within-budget\nbasis: formula\nmethod: python\n"
    assert (
        "not-run"
        in hover(
            editor, "cards/VER-own.yaml", text + "params: {function: 'checks/own.py:check'}"
        ).contents.value
    )
    assert editor.rules("cards/VER-own.yaml") == []
    assert [path.name for path in (signed.root / "checks").iterdir()] == ["own.py"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-32"])
def test_columns_in_any_text(tmp_path, encoding):
    base = Base(shutil.copytree(EXAMPLE, tmp_path / "知识 库"))
    text = (
        "title: 词表𠮷😀 [[CPT-无]]\r\nid: DIS-a\r\ntext: '𝛼\u2028甲 [[CPT-x]]😀[[CPT-cvar]]'\r\n名字: 1\r\n"
    )
    base.write("cards/甲 #1.yaml", "\ufeff" + text)
    with editing(base.root, encoding) as editor:

        def underlined(file, text):
            return [covered(text, each.range, encoding) for each in editor.shown[file].diagnostics]

        editor.until(lambda: editor.rules("cards/甲 #1.yaml"))
        assert underlined("cards/甲 #1.yaml", text) == ["CPT-无", "CPT-x", "名字"]
        for buffer in (text, "\ufeff" + text):
            found = hover(editor, "cards/甲 #1.yaml", buffer.replace("[[CPT-cvar", "[[‸CPT-cvar"), encoding)
            assert covered(buffer, found.range, encoding) == "CPT-cvar"
            assert underlined("cards/甲 #1.yaml", buffer) == ["CPT-无", "CPT-x", "名字"]


def test_each_document_finds_its_own_knowledge_base(tmp_path):
    shutil.copytree(EXAMPLE, tmp_path / "one")
    (tmp_path / "link").symlink_to(tmp_path / "one")
    Base(tmp_path).kb("init", "two", code=0)
    text = "id: DIS-a\ntitle: A\ntext: See [[CPT-cvar]].\n"
    with editing(tmp_path) as editor:
        for stray in ("stray.yaml", "link/mkdocs.yml"):
            document = lsp.TextDocumentItem(editor.uri(stray), "yaml", 1, "a: [")
            editor.client.text_document_did_open(lsp.DidOpenTextDocumentParams(document))
            asked = lsp.HoverParams(lsp.TextDocumentIdentifier(document.uri), lsp.Position(0, 0))
            assert editor.request(lsp.TEXT_DOCUMENT_HOVER, asked) is None
        assert editor.type("link/cards/a.yaml", text) == []
        assert editor.type("two/cards/a.yaml", text) == ["dangling-link"]
        assert set(editor.shown) == {"link/cards/a.yaml", "two/cards/a.yaml"}


def test_without_pygls_the_message_says_what_to_install(base, monkeypatch):
    monkeypatch.setitem(sys.modules, "pygls", None)
    assert "pip install pygls" in base.kb("lsp", code=2).stderr


def test_init_points_vs_code_at_the_schemas_and_keeps_existing_settings(tmp_path):
    base = Base(tmp_path)
    base.write("old/.vscode/settings.json", "// mine\n{}")
    for folder in ("new", "old"):
        base.kb("init", folder, code=0)
        assert json.loads(base.read(f"{folder}/.vscode/extensions.json"))["recommendations"]
    assert base.read("old/.vscode/settings.json") == "// mine\n{}"
    base.write("new/cards/deep/CPT-a.yml", "")
    matched = {
        json.loads(base.read(f"new/{schema}"))["title"]: [
            path.name for glob in globs for path in (tmp_path / "new").glob(glob)
        ]
        for schema, globs in json.loads(base.read("new/.vscode/settings.json"))["yaml.schemas"].items()
    }
    assert matched == {"Card": ["CPT-a.yml"], "Config": ["kb.yaml"]}
