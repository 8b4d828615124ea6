"""After random edits, the editor shows what `kb lint` finds in the same text."""

import random
import re
import shutil

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kb.library import Library
from kb.lsp import files, nearby
from kb.lsp.cursor import cursor_at
from kb.lsp.editor_cards import EditorCards
from kb.rules import all_findings
from kb.store.tree import WorkTree
from tests.lsp.asking import agrees_with_lint
from tests.support import CLAIM, FRM, FRM_FILE, PROJECTED, THEOREM, Base
from tools.bench.editor import editing

ID = re.compile(r"[A-Z]{2,3}-[\w./-]+")


@pytest.fixture
def varied(signed):
    """The example with a card of most kinds, a freeze and a run."""
    signed.card("AX-free", "statement: 公理")
    signed.card("CLM-b", f"statement: b\nassumes: [AX-free, {PROJECTED}]\nneeds: [x]")
    signed.card("AR-out", f"statement: r\npremises: [{FRM}/AX-1]\nconcludes: [CLM-b]")
    signed.card("CFL-a", f"statement: c\nbetween: [CLM-b, {CLAIM}]")
    signed.card("CPT-narrow", "definition: n\nbroader: CPT-cvar\nformerly: CPT-old")
    signed.card("PRO-a", "rules: [one]")
    signed.card("PRO-b", "rules: [two]\namends: PRO-a\nreason: r\nimpact: i")
    signed.write("cards/FRM-twin.yaml", signed.read(FRM_FILE).replace(FRM, "FRM-twin"))
    signed.kb("freeze", "PRO-a", code=0)
    signed.kb("run", code=0)
    return signed


def edits(base, seed, count):
    """(file, text) for slips of the kinds that people make, and for their undoing."""
    rng = random.Random(seed)
    saved = {file: base.read(file) for file in sorted(base.snapshot()) if files.is_linted(file)}
    names = sorted({name for text in saved.values() for name in ID.findall(text)} | {THEOREM})
    lines = [line for text in saved.values() for line in text.splitlines(keepends=True)]
    lines += ["stub: true\n", "aliases: [词表 dropout]\n", "facet: y\n", "notes: $\\frac$\n"]
    texts = dict(saved)
    for _ in range(count):
        file = rng.choice(sorted(texts))
        text, name = rng.choice([texts[file], saved[file]]), rng.choice(names)
        cut, line = rng.randrange(len(text) + 1), rng.choice(text.splitlines(keepends=True) or [""])
        link = rng.choice(["about", "assumes", "broader", "superseded_by", "from", "amends", "formerly"])
        texts[file] = rng.choice(
            [
                saved[file],
                saved[file],
                text[:cut],
                text[:cut] + rng.choice(["[", "'", "：", "词", "\n", " #1", ""]) + text[cut + 1 :],
                text.replace(line, "", 1),
                text.replace(rng.choice(ID.findall(text) or [name]), name, 1),
                text.replace(rng.choice(ID.findall(text) or [name]), name[:-1], 1),
                text + rng.choice(lines),
                text + f"{link}: {name}\n",
                text + f"notes: 见[[{name}]]\n",
            ]
        )
        yield file, texts[file]


@pytest.mark.parametrize("seed", range(2))
def test_every_file_through_a_client(varied, tmp_path, seed):
    mirror = Base(shutil.copytree(varied.root, tmp_path / "mirror"))
    rng = random.Random(seed)
    with editing(varied.root) as editor:
        for step, (file, text) in enumerate(edits(mirror, seed, 60), 1):
            mirror.write(file, text)
            if rng.random() < 0.7:
                editor.type(file, text)
            else:
                varied.write(file, text)
                if file in editor.versions:
                    editor.close(file)
            if step % 10 == 0:
                agrees_with_lint(editor, mirror)
        assert editor.messages == []


@pytest.mark.parametrize("seed", [0, 7])
def test_the_edited_file_at_once(varied, seed):
    cards, rules = EditorCards(files.look(varied.root, {}, ())), set()
    for file, text in edits(varied, seed, 150):
        cards.edit(file, text)
        varied.write(file, text)
        expected = [each for each in all_findings(Library(WorkTree(varied.root))) if each.place.file == file]
        assert set(nearby.findings_near(cards, file, [])) == set(expected), text
        rules |= {each.rule.name for each in expected}
    assert len(rules) > 10


def test_a_chain_too_long_to_follow_invents_no_finding(base, monkeypatch):
    for n in range(6):
        base.card(f"CPT-{n}", f"definition: d\nbroader: CPT-{n + 1}" if n < 5 else "definition: d")
    base.edit(FRM_FILE, "[CPT-vocabulary]", "[CPT-0]")
    base.sign()
    base.kb("project", FRM, code=0)
    monkeypatch.setattr(nearby, "MOST_FILES", 3)
    cards, file = EditorCards(files.look(base.root, {}, ())), f"cards/{PROJECTED}.yaml"
    cards.edit(file, base.read(file) + "about: CPT-none\n")
    assert [each.rule.name for each in nearby.findings_near(cards, file, [])] == ["dangling-link"]


@given(
    st.lists(st.sampled_from([*"[]{}'\"-:,#|&*!?%\t\n\r\0词", "a", "  ", "- ", ": ", "\ufeff"])), st.data()
)
def test_a_cursor_is_placed_in_any_text(pieces, data):
    text = "".join(pieces)
    offset = data.draw(st.integers(0, len(text)))
    cursor = cursor_at(text, offset)
    assert cursor is None or text[:offset].endswith(cursor.word)


def test_the_whole_pass_sees_what_git_and_the_disk_hide(varied):
    with editing(varied.root) as editor:
        editor.type(FRM_FILE, varied.read(FRM_FILE))
        varied.write("cards/.old/x.yaml", "id: CLM-hidden\n")
        (varied.root / "ledger/linked").symlink_to("../data")
        agrees_with_lint(editor, varied)
        varied.write(".gitignore", "runs/\nAX-*\n")
        assert {"ignored-file", "unseen-files", "ignored-record", "ignored-card"} <= set(varied.rules())
        agrees_with_lint(editor, varied)
        assert editor.messages == []


def test_a_keystroke_never_asks_git(base, monkeypatch):
    base.write(".gitignore", "FRM-*\n")
    cards = EditorCards(files.look(base.root, {}, ()))
    monkeypatch.delattr("subprocess.Popen")
    cards.edit(FRM_FILE, base.read(FRM_FILE))
    assert [each.rule.name for each in nearby.findings_near(cards, FRM_FILE, [])] == ["ignored-card"]
