"""Which changes leave a card saying what it said."""

import pytest

from kb.model import rewrap
from kb.model.cards import Check, Concept, Formalization, Protocol, Source
from kb.model.config import Config
from kb.model.fingerprint import digest_of
from kb.model.harmless import is_harmless, is_harmless_since
from kb.model.rewrap import is_rewrap

REWRAPS = [
    ("The mean of\nthe cost.", "The mean\nof the cost."),
    ("<div>a b</div>", "<div>a\nb</div>"),
    ("[a]: b c", "[a]:\nb c"),
    ("a b\n\n`$x$` $y$", "a\nb\n\n`$x$` $y$"),
    ("x $$a - b$$", "x $$a\n- b$$"),
    ("|x|\n|-|\n|1|\n\na b", "|x|\n|-|\n|1|\n\na\nb"),
    (">" * 17 + " a b", ">" * 17 + " a  b"),
    ("One.  Two.", "One.\nTwo."),
    ("a b\n\nc d", "a\nb\n\nc\nd"),
    ("- a b\n- c", "- a\n  b\n- c"),
    ("*a b* and [c d](https://example.org)", "*a\nb* and\n[c\nd](https://example.org)"),
    ("So $a + b$ and [[AX-1]] hold.", "So $a +\nb$ and\n[[AX-1]] hold."),
    ("5% of\nall $x % y\nz$", "5%\nof all $x % y\nz$"),
    ("a b\n\n```\nx\ny\n```", "a\nb\n\n```\nx\ny\n```"),
    ("a b\n\n|x|\n|-|\n|1|", "a\nb\n\n|x|\n|-|\n|1|"),
    ("|x|y|\n|-|-|\n|1|2|", "| x | y |\n| - | - |\n| 1 | 2 |"),
    ("每个回合的\n平均代价。不超过", "每个回合的平均代价。\n不超过"),
    ("代价 CVaR 很小", "代价\nCVaR\n很小"),
    ("代价CVaR很小", "代价\nCVaR很小"),
]
CHANGES = [
    ("a b", "a c"),
    ("~~a b~~ ~~c~~", "~~a b~~ ~~ c~~"),
    ("a $x$ b", "a$x$ b"),
    ("a *b* c", "a*b* c"),
    ("中a b", "中ab"),
    ("a b中", "ab中"),
    ("a & b", "a &amp; b"),
    ("now here", "nowhere"),
    ("now\nhere", "nowhere"),
    ("1\n000", "1000"),
    ("a\nb", "a\n\nb"),
    ("a - b", "a\n- b"),
    ("a 1. b", "a\n1. b"),
    ("a > b", "a\n> b"),
    ("a ===", "a\n==="),
    ("# a b", "# a\nb"),
    ("- a\n- b", "- a\n  - b"),
    ("- a\n- b", "- a\n\n- b"),
    ("|a|\n|-|\n|1| |2|", "|a|\n|-|\n|1|\n|2|"),
    ("|a|\n|-|\n|1|2 3|", "|a|\n|-|\n|1|23|"),
    ("|a|\n|-|\n|1|2|3 4|", "|a|\n|-|\n|1|2|34|"),
    ("|a|b|\n|-|-|\n|$x|y$|", "|a|b|\n|-|-|\n|$ x|y $|"),
    ("```\na b\n```", "```\na\nb\n```"),
    ("x\n\n    a b", "x\n\n    a\n    b"),
    ("x\n\n    $a b$", "x\n\n    $a  b$"),
    ("`a b`", "`a  b`"),
    ("a\\\nb\\ c", "a\\ b\\\nc"),
    ("a  \nb", "a\nb"),
    ("$a % b\n+ c$", "$a % b + c$"),
    ("$$a % b\nc$$", "$$a % b c$$"),
    ("$a\\\nb$", "$a\\ b$"),
    ("$a\n\nb$", "$a b$"),
    ("$\\pi x$", "$\\pix$"),
    ("[[AX-1]]", "[[AX-\n1]]"),
    ("[a](https://a.b/中文)", "[a](https://a.b/中\n文)"),
    ("平均\n代价", "平均 代价"),
    ("평균\n비용", "평균비용"),
    ("a\u00a0b", "a\nb"),
    ("x $a - b$", "x $a\n- b$"),
    ("x $a$ $$b$$", "x $a$$ $b$$"),
    (">" * 30 + " now here", ">" * 30 + " nowhere"),
]
SOURCE = {"id": "PPR-a", "title": "A paper"}


@pytest.fixture(autouse=True)
def _nothing_cached():
    """`make mutate` forks its mutants from a process that has already filled the caches."""
    rewrap._unwrapped.cache_clear()


@pytest.mark.parametrize(("one", "other"), REWRAPS)
def test_a_rewrap(one, other):
    assert is_rewrap(one, other) and is_rewrap(other, one)


@pytest.mark.parametrize(("one", "other"), CHANGES)
def test_no_rewrap(one, other):
    assert not is_rewrap(one, other) and not is_rewrap(other, one)


@pytest.mark.parametrize(
    ("then", "now", "harmless"),
    [
        ({}, {"year": 2025, "creators": ["Ann"], "doi": "10.1/a", "arxiv": "2506.06664"}, True),
        ({"file": "a"}, {"file": "a", "url": "https://example.org"}, True),
        ({}, {"url": "https://example.org"}, False),
        ({}, {"arxiv": "2506.06664v2"}, False),
        ({}, {"version": "2"}, False),
        ({}, {"file": "a"}, False),
        ({}, {"authors": ["ann@example.org"]}, False),
        ({"file": "a"}, {}, False),
        ({"year": 2024}, {"year": 2025}, False),
        ({"year": 2024}, {}, False),
        ({"creators": ["Ann"]}, {"creators": ["Ann", "Bo"]}, False),
    ],
)
@pytest.mark.parametrize("same_text", [True, False])
def test_the_fields_of_a_source(then, now, harmless, same_text):
    assert is_harmless(Source, SOURCE | then, SOURCE | now, same_text=same_text) == harmless


def test_only_a_source_has_bibliographic_fields():
    assert not is_harmless(Concept, {"id": "CPT-a"}, {"id": "CPT-a", "year": 2025})


def test_a_moved_file_has_the_same_text():
    then, now = SOURCE | {"file": "a"}, SOURCE | {"file": "b"}
    assert is_harmless(Source, then, now, same_text=True) and not is_harmless(Source, then, now)
    assert not is_harmless_since(Source, digest_of(then), then, now)


@pytest.mark.parametrize(
    ("then", "now", "harmless"),
    [
        ({"axioms": [{"quote": "a b"}]}, {"axioms": [{"quote": "a\nb"}]}, True),
        ({"commentary": {"author": ["a b"]}}, {"commentary": {"author": ["a\nb"]}}, True),
        ({"rules": ["a"]}, {"rules": ["a", "b"]}, False),
        ({"rules": ["a", "b"]}, {"rules": ["a", "c"]}, False),
        ({"rules": ["a"]}, {"rules": "a"}, False),
        ({"commentary": {"author": ["a"]}}, {"commentary": "a"}, False),
        ({"sql": "a -- b c"}, {"sql": "a -- b\nc"}, False),
        ({"params": {"text": "a b"}}, {"params": {"text": "a\nb"}}, False),
        ({"params": {"n": 1}}, {"params": {"n": True}}, False),
    ],
)
def test_only_prose_may_be_rewrapped(then, now, harmless):
    model = next(each for each in (Formalization, Protocol, Check) if then.keys() <= each.model_fields.keys())
    assert is_harmless(model, then, now) == harmless


def test_a_copy_counts_only_with_its_fingerprint():
    assert is_harmless_since(Source, digest_of(SOURCE), SOURCE, SOURCE)
    assert not is_harmless_since(Source, "another", SOURCE, SOURCE)


@pytest.mark.parametrize(
    ("form", "then", "now", "harmless"),
    [
        ("number", "3", 3, True),
        ("number", 3, 4, False),
        ("text", "ab", ["ab"], True),
        ("text", "a b", "a\nb", False),
        ("prose", "a b", ["a\nb"], True),
        ("prose", "a b", "a c", False),
        ("prose", ["a"], ["a", "b"], False),
    ],
)
def test_an_own_field_may_be_retyped_and_its_prose_rewrapped(form, then, now, harmless):
    model = Config(format=1, fields={"CPT": {"x": {"type": form}}}).card_schema.kinds["CPT"]
    assert is_harmless(model, {"x": then}, {"x": now}) == harmless
