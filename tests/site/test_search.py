"""Search, with terms as people type them. test_agreement.py compares it with `kb list --text`."""

import shutil
import unicodedata

import pytest
from playwright.sync_api import expect

from kb.views.filters import folded
from tests.site.reader import all_found, search
from tests.support import EXAMPLE, FRM, THEOREM, Base

CARDS = {
    "CPT-cmdp": "title: Constrained process\naliases: [约束 MDP]\ndefinition: d",
    "CLM-grasp": "title: 3D 抓取\nstatement: s\nformerly: [CLM-before]\nscope: {robot: xarm7}",
    "CLM-slip": "title: 夹爪的滑移\nstatement: >-\n  每一步的累计代\n  价不得超过预算",
    "CLM-tight": "title: 视觉触觉融合\nstatement: The policy doesn’t look — it feels.",
    "DIS-apart": "title: Apart\ntext: 滑移很少，夹爪很紧。A risk in the tail. See [[CLM-grasp]].",
    "DIS-phrase": "title: Phrase\ntext: It isn't tail risk, nor 夹具 or 移动.",
    "DIS-math": r"title: Math" "\n" r"text: '**Bold** bound $\alpha \le \beta$ on [[CPT-cvar]]，见 `x_1`'",
    "PPR-old": "title: An old paper\nyear: 1987",
}
OWN_PAGE = "---\ntitle: Lab handbook\n---\n```\n# a comment\n```\n\nCalibrate the **wrist** camera.\n"


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    base = Base.create(shutil.copytree(EXAMPLE, tmp_path_factory.mktemp("search") / "kb"))
    for card, body in CARDS.items():
        base.write(f"cards/{card}.yaml", f"id: {card}\n{body}\n")
    base.write("site/handbook.md", OWN_PAGE)
    base.kb("build", code=0)
    return (base.root / "_site/index.html").as_uri()


@pytest.fixture
def reader(page, home):
    page.goto(home)
    return page


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("约束MDP", ["CPT-cmdp"]),
        ("3D抓取", ["CLM-grasp"]),
        ("３ｄ　抓取", ["CLM-grasp"]),
        ("夹爪滑移", ["CLM-slip", "DIS-apart"]),
        ("夹爪，滑移", ["CLM-slip", "DIS-apart"]),
        ("“夹爪滑移”", ["CLM-slip"]),
        ("夹爪移动", []),
        ("视觉的触觉", ["CLM-tight"]),
        ("累计代价", ["CLM-slip"]),
        ("clm-before", ["CLM-grasp"]),
        ("xarm7", ["CLM-grasp"]),
        ("1987", ["PPR-old"]),
        ('"tail risk" nor', ["DIS-phrase"]),
        ('"risk in the tail"', ["DIS-apart"]),
        ("doesn't look", ["CLM-tight"]),
        ("isn’t tail-risk", ["DIS-phrase"]),
        ("α ≤ β", ["DIS-math"]),
        (r"\le \beta", ["DIS-math"]),
        ("onstrained", ["CPT-cmdp"]),
        ("lab handbook", ["Page"]),
    ],
    ids=lambda value: value.encode("unicode_escape").decode() if isinstance(value, str) else "",
)
def test_what_a_query_finds(reader, query, found):
    assert all_found(reader, query) == found


def test_a_part_comes_before_the_formalization_that_holds_its_words(reader):
    assert all_found(reader, "denser unseen") == [f"{FRM}/AX-1", FRM]
    assert all_found(reader, THEOREM.lower())[0] == THEOREM


@pytest.mark.parametrize(
    ("query", "title", "excerpt", "marked"),
    [
        ("bold", "Math", "Bold bound α ≤ β on CPT-cvar，见 x_1", "Bold"),
        ("doesn't", "视觉触觉融合", "The policy doesn’t look — it feels.", "doesn’t"),
        ("xarm7", "3D 抓取", "robot: xarm7", "xarm7"),
        ("wrist", "Lab handbook", "Calibrate the wrist camera.", "wrist"),
    ],
    ids=["math", "apostrophe", "scope", "own page"],
)
def test_an_excerpt_reads_as_the_page_does(reader, query, title, excerpt, marked):
    first = search(reader, query).locator("a").first
    expect(first.locator("strong")).to_have_text(title)
    expect(first.locator(".kb-small")).to_contain_text(excerpt)
    expect(first.locator("mark")).to_have_text(marked)


def test_letters_are_alike_in_the_browser_just_when_they_are_in_the_terminal(reader):
    letters = [chr(n) for n in range(0x10000) if unicodedata.category(chr(n)) in ("Lu", "Ll", "Lt", "Nl")]
    in_browser = reader.evaluate("letters => [...letters].map(kb.fold)", "".join(letters))
    pairs = set(zip(map(folded, letters), in_browser, strict=True))
    assert len(pairs) == len({ours for ours, _ in pairs}) == len(set(in_browser))
