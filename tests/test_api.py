"""The Python API. What is pinned here is promised: add to it, and never change it."""

import doctest
import inspect
import subprocess
import sys
from dataclasses import asdict, fields

import pytest

import kb
import kb.plugin
from tests.support import CHECK, CLAIM, FRM, PROJECT, THEOREM


def test_the_public_names():
    assert kb.__all__ == ["Card", "Finding", "KbError", "KnowledgeBase", "State", "open"]
    assert kb.plugin.__all__ == [
        "Criteria",
        "Estimate",
        "Figure",
        "Inputs",
        "Mark",
        "Measurement",
        "Method",
        "Params",
        "Series",
        "Units",
    ]
    assert {
        model.__name__: [field.name for field in fields(model)] for model in (kb.Card, kb.State, kb.Finding)
    } == {
        "Card": ["id", "kind", "title", "file", "fields"],
        "State": ["status", "outcome", "gates", "reasons"],
        "Finding": ["rule", "severity", "file", "line", "column", "card", "message", "hint"],
    }
    members = {name: member for name, member in vars(kb.KnowledgeBase).items() if not name.startswith("_")}
    assert isinstance(members.pop("root"), property)
    assert {
        name: list(inspect.signature(member).parameters)
        for name, member in (members | {"open": kb.open}).items()
    } == {
        "cards": ["self", "parts"],
        "card": ["self", "id"],
        "state": ["self", "id"],
        "findings": ["self"],
        "query": ["self", "sql"],
        "graph": ["self"],
        "open": ["path"],
    }


def test_the_manual_has_each_public_name():
    public = (PROJECT / "docs/api.md").read_text("utf-8").partition("## What is public")[2]
    assert [name for name in (*kb.__all__, *kb.plugin.__all__) if f"`{name}`" not in public] == []


def test_the_manuals_examples(monkeypatch):
    monkeypatch.chdir(PROJECT)
    page = (PROJECT / "docs/api.md").read_text("utf-8").replace("```", "")
    result = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(page, {}, "api.md", None, 0))
    assert result.attempted and not result.failed


def test_importing_kb_loads_nothing_else():
    code = "import sys, kb; print(*(name for name in sys.modules if name.startswith(('kb.', 'pydantic'))))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == ""


def test_it_agrees_with_the_command_line_and_writes_nothing(signed):
    signed.kb("run", code=0)
    signed.card("DIS-a", "stub: true")
    before, opened = signed.snapshot(), kb.open(signed.root / "cards")
    for card, expected in signed.json("status")["cards"].items():
        assert asdict(opened.state(card)) == {
            key: expected.get(key) for key in ("status", "outcome", "gates", "reasons")
        }
    assert [asdict(finding) for finding in opened.findings()] == signed.findings() != []
    assert sorted(opened.graph()) == [card.id for card in opened.cards(parts=True)]
    assert signed.snapshot() == before


def test_what_it_hands_out_is_the_callers_own(base):
    opened = kb.open(base.root)
    opened.card(THEOREM).fields["scope"].clear()
    opened.state(FRM).gates["G1"] = "signed"
    opened.graph().clear()
    assert opened.card(THEOREM).fields["scope"] and opened.graph()
    assert opened.state(FRM).gates == {"G1": "pending"}


def test_an_unread_file_lets_nothing_pass(base):
    base.kb("run", code=0)
    base.write("cards/x.yaml", "[")
    assert kb.open(base.root).state(CLAIM).status == "inconclusive"


def test_lookups(base):
    base.kb("rename", CHECK, "VER-new", "--yes", code=0)
    assert kb.open(base.root).card(CHECK).id == "VER-new"
    with pytest.raises(kb.KbError, match="did you mean CPT-cvar"):
        kb.open(base.root).card("CPT-cvra")
    with pytest.raises(kb.KbError, match="doesn't exist"):
        kb.open(base.root / "mistyped")
    with pytest.raises(kb.KbError, match=r"no kb\.yaml"):
        kb.open(base.root.parent)
