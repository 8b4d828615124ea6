"""Retitling a concept rewords no sentence that a review or a run still covers."""

import pytest

from kb.library import Library
from kb.site.data.site import Site
from kb.site.mentions import Mentions
from kb.store.tree import WorkTree
from tests.site.pages import Page, card
from tests.support import CLAIM, FRM, FRM_FILE, PROJECTED, THEOREM

AS_TITLE = '<a href="../cards/CPT-m.html" title="CPT-m">mean cost</a>'
AS_ID = '<a href="../cards/CPT-m.html" title="mean cost">CPT-m</a>'
FORMALIZATION = """source: PPR-x
source_version: v1
authors: [bo@example.org]
overview: o
theorems: [{id: TH-1, statement: '[[CPT-m]]'}]
"""
PROJECTION = "statement: '[[CPT-m]]'\nfrom: FRM-x/TH-1\n"
USES = "concepts: [CPT-m]\n"


@pytest.fixture
def base(base):
    base.write("cards/CPT-m.yaml", "{id: CPT-m, title: mean cost, definition: d}")
    base.card("CPT-narrow", "definition: d\nbroader: [CPT-m]")
    base.card("PPR-x", "version: v1")
    return base


def read(base, node_id):
    site = Site(Library(WorkTree(base.root)))
    return site.prose.line("[[CPT-m]]", site.graph.nodes[node_id])


@pytest.mark.parametrize(
    ("kind", "body", "expected"),
    [
        ("CLM", "statement: '[[CPT-m]]'", AS_ID),
        ("CLM", "statement: '[[CPT-m]]'\nabout: [CPT-m]", AS_ID),
        ("CLM", "statement: '[[CPT-m]]'\nconcepts: [CPT-m]", AS_TITLE),
        ("CLM", "statement: '[[CPT-m]]'\nconcepts: [CPT-narrow]", AS_TITLE),
        ("CPT", "definition: '[[CPT-m]]'", AS_ID),
        ("CPT", "definition: '[[CPT-m]]'\nbroader: [CPT-x, CPT-narrow]", AS_TITLE),
        ("AX", "statement: '[[CPT-m]]'", AS_ID),
        ("AR", f"statement: '[[CPT-m]]'\npremises: [{CLAIM}]", AS_ID),
        ("EVI", "statement: '[[CPT-m]]'\nsource: PPR-x", AS_ID),
        ("PRO", "rules: ['[[CPT-m]]']", AS_ID),
        ("VER", "stub: true\nreason: '[[CPT-m]]'", AS_ID),
        ("DIS", "text: '[[CPT-m]]'", AS_TITLE),
        ("CFL", f"statement: '[[CPT-m]]'\nbetween: [{CLAIM}, {THEOREM}]", AS_TITLE),
    ],
)
def test_a_mention_reads_as_the_title_only_where_no_record_can_miss_it(base, kind, body, expected):
    base.card(f"{kind}-x", body)
    assert read(base, f"{kind}-x") == expected


def test_a_gate_on_discussions_covers_their_words(base):
    base.card("DIS-x", "text: '[[CPT-m]]'")
    base.append("kb.yaml", "gates:\n  G2: {kind: DIS}\n")
    assert read(base, "DIS-x") == AS_ID


@pytest.mark.parametrize(("signed_link", "own_link", "expected"), [(USES, "", AS_TITLE), ("", USES, AS_ID)])
def test_parts_and_projections_follow_their_formalization(base, signed_link, own_link, expected):
    base.card("FRM-x", FORMALIZATION + signed_link)
    base.card("CLM-x-TH-1", PROJECTION + own_link)
    assert {read(base, each) for each in ("FRM-x", "FRM-x/TH-1", "CLM-x-TH-1")} == {expected}


def test_a_new_title_reaches_no_signed_word_on_any_page(base):
    base.edit(FRM_FILE, "theorems:\n", "theorems:\n  - {id: TH-9, statement: 'Said [[CPT-m]].'}\n")
    base.edit(FRM_FILE, "the same number", "the same [[CPT-m]]")
    base.card("CPT-other", "definition: Said [[CPT-m]].")
    base.write(
        "cards/own.yaml", "{id: CLM-own, title: 'Said [[CPT-m]]', statement: s, notes: 'See [[CPT-m]]'}"
    )
    base.write("site/page.md", "See [[CPT-m]]")
    base.sign()
    base.kb("project", FRM, code=0)
    base.edit("cards/CPT-m.yaml", "mean cost", "worst cost")
    base.kb("build", code=0)
    assert base.gate() == "signed"
    assert "the same CPT-m" in card(base, PROJECTED).text
    assert "worst cost" in card(base, PROJECTED).values("title")
    for file in (base.root / "_site").rglob("*.html"):
        text = Page(file.read_text("utf-8")).text
        assert "Said worst" not in text and "the same worst" not in text, file
    for path in ("library/glossary.html", "library/matrix.html", "assets/kb/cards.js", "assets/kb/texts.js"):
        assert "Said CPT-m" in Page(base.read(f"_site/{path}")).text, path
    for path in ("cards/CLM-own.html", "page.html"):
        assert "See worst cost" in Page(base.read(f"_site/{path}")).text


def test_a_long_chain_is_walked_once(base, monkeypatch):
    length, steps = 1500, []
    for n in range(length):
        below = f"CPT-n{n - 1}" if n else "CPT-m"
        base.card(
            f"CPT-n{n}", f"definition: '[[CPT-m]] [[CPT-n{n // 2}]] [[CPT-narrow]]'\nbroader: [{below}]"
        )
    library = Library(WorkTree(base.root))
    targets = library.graph.targets
    monkeypatch.setattr(library.graph, "targets", lambda *link: steps.append(link) or targets(*link))
    mentions = Mentions(library.graph, library.config)
    for n in reversed(range(length)):
        terms, node = ("CPT-m", f"CPT-n{n // 2}", "CPT-narrow"), library.graph.nodes[f"CPT-n{n}"]
        assert [mentions.reads_as_title(term, node) for term in terms] == [True, True, False]
    assert len(steps) < 5 * length
