"""The site as a reader meets it, in Chromium. The `page` fixture fails on any outside request."""

import json
import re

import pytest
from playwright.sync_api import expect

from kb.model import prose
from tests.site.pages import assert_whole_and_inert, write_hostile_cards
from tests.support import FRM, shared

ENGINES = ["material", "zensical"]
PAGE_TYPES = [
    "index",
    *(f"library/{name}" for name in ("claims", "cards", "matrix", "reviews", "protocols", "reports")),
    *("library/glossary", "library/graph", "kinds/VER", "reading", "cards/FRM-contract", "cards/CPT-017"),
    *("cards/FRM-contract~TH-7", "cards/CLM-cmdp-release", "cards/VER-observability-gap"),
]


def row(page, name):
    return page.locator(f".kb-glance dt:text-is('{name}') + dd")


def first_found(page, query):
    page.get_by_role("searchbox", name=re.compile("^(Search|搜索)$")).fill(query)
    return page.locator(".kb-results a").first


def test_no_internal_link_is_broken(library_site):
    assert_whole_and_inert(library_site)


def test_the_readers_path(page, served):
    page.goto(f"{served}/index.html")
    page.locator(".kb-tally a", has_text="blocked").click()
    page.get_by_role("link", name="FRM-contract/TH-7").click()
    expect(page.locator(".kb-notice")).to_contain_text("G1 on FRM-contract is pending")
    expect(row(page, "Source")).to_contain_text("PPR-contract")
    expect(row(page, "Assumes")).to_contain_text("FRM-contract/AX-2")
    expect(row(page, "Kind of evidence")).to_contain_text("Simulated or made-up data, not real results")
    expect(row(page, "Kind of evidence")).to_contain_text("No check here repeats a source's experiment")
    expect(row(page, "Reviewed by")).to_contain_text("nobody's sign-off stands")
    expect(row(page, "Blocked by")).to_contain_text("G1 pending")
    expect(page.locator(".kb-answer").get_by_role("link", name="Review queue")).to_be_in_viewport()
    check = page.locator(".kb-check")
    for said in (
        "fails, as it must",
        "post hoc",
        "kb run VER-contract-cag-hypotheses",
        "data/contract/compliant/ablation.csv",
    ):
        expect(check).to_contain_text(said)
    expect(check.get_by_role("img", name="CAG beside")).to_be_visible()

    kinds = ("Source", "Formalization", "Axiom", "Argument", "Theorem", "Check")
    boxes = [page.locator(".kb-box", has=page.locator(".kb-kind", has_text=kind)) for kind in kinds]
    tops = [box.bounding_box()["y"] for box in boxes]
    assert tops == sorted(set(tops))
    boxes[2].click()
    page.wait_for_url(re.compile("#AX-2$"))
    expect(page.locator(":target")).to_contain_text("AX-2")
    expect(page.locator("article h2")).to_have_text(
        [
            *("Overview", "Definitions", "Axioms", "Theorems", "Evidence", "Argument"),
            *("Commentary", "Traceability", "Review log"),
        ]
    )


def test_facets_stand_side_by_side(page, served):
    page.goto(f"{served}/cards/CLM-cmdp-release.html")
    facets = page.locator(".kb-facets > section")
    expect(facets.locator("h3")).to_have_text(["objective", "critic", "dual", "bypass"])
    assert len({facet.bounding_box()["y"] for facet in facets.all()}) == 1


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("CPT-017", "CPT-017"),
        ("ｃｐｔ－０１７", "CPT-017"),
        ("FRM-cmdp/TH-1", "FRM-cmdp/TH-1"),
        ("preregistration", "CPT-preregistration"),
        ("safety filters", "CPT-safety-filter"),
        ("LIBERO", "BMK-libero"),
        ("词表", "CPT-trajectory-vocabulary"),
        ("代价", "CPT-tail-risk"),
        ("后缀累计代价", "FRM-cmdp"),
        ("How to read", "Page"),
    ],
)
def test_search_puts_the_right_card_first(page, served, query, first):
    page.goto(f"{served}/cards/DIS-003.html")
    expect(first_found(page, query).locator(".kb-id")).to_have_text(re.compile(f"{re.escape(first)}$"))


def test_search_by_keyboard_alone_from_a_file(page, library_site):
    page.goto((library_site / "index.html").as_uri())
    page.keyboard.press("/")
    page.keyboard.type("zzzz (")
    expect(page.locator(".kb-results")).to_have_text("Nothing matches.")
    page.keyboard.press("Escape")
    page.keyboard.type("CPT-017")
    expect(page.locator(".kb-results a").first).to_contain_text("Concept · CPT-017")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator(".kb-byline")).to_contain_text("CPT-017")


@pytest.mark.parametrize("path", ["index", "cards/CPT-017", "cards/FRM-cmdp"])
def test_the_first_tab_stop_skips_the_menu(page, served, path):
    page.goto(f"{served}/{path}.html")
    page.keyboard.press("Tab")
    expect(page.locator(":focus")).to_have_text("Skip to content")


def test_the_card_table_filters_from_a_file(page, library_site):
    page.goto((library_site / "library/cards.html").as_uri())
    page.get_by_label("Kind").select_option("CLM")
    page.get_by_label("Status").select_option("contradicted")
    page.get_by_label("Tag").select_option("utility")
    for _ in range(2):
        expect(page.locator("#kb-cards .kb-id")).to_have_text(["CLM-utility-81pp-headline"])
        page.reload()


def test_every_page_type_fits_a_phone_and_names_each_state(page, served):
    page.set_viewport_size({"width": 360, "height": 740})
    for path in PAGE_TYPES:
        page.goto(f"{served}/{path}.html")
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, path
        assert all(text.strip() for text in page.locator(".kb-state").all_text_contents()), path
    page.get_by_role("button", name="Menu").press("Enter")
    expect(page.get_by_role("link", name="Review queue")).to_be_in_viewport()


@pytest.mark.parametrize(("scheme", "red"), [("light", r"25\d"), ("dark", r"[0-5]?\d")])
def test_the_colours_follow_the_system(page, served, scheme, red):
    page.emulate_media(color_scheme=scheme)
    page.goto(f"{served}/index.html")
    expect(page.locator("body")).to_have_css("background-color", re.compile(rf"^rgb\({red},"))


@pytest.mark.parametrize("engine", ENGINES)
def test_math_and_chinese_after_moving_between_pages(page, base, engine):
    rows = r"a &= \left(\frac{\frac12}{\frac34}\right) \\[1mm] bbb &= c"
    formula = r"$$\boxed{\begin{aligned}" + rows + r"\end{aligned}}$$"
    base.card("DIS-math", f"text: >-\n  每一步的累计代\n  价不得超过预算 {formula} [[{FRM}]]")
    base.kb("build", "--engine", engine, code=0)
    page.goto((base.root / "_site/index.html").as_uri())
    first_found(page, "代价不得").click()
    page.locator(".kb-statement a").click()
    page.go_back()
    assert page.evaluate("document.fonts.load('1em \"kb math\"').then(fonts => fonts.length)") == 1
    expect(page.locator("menclose")).to_have_css("border-top-style", "solid")
    top, bottom = (sign.bounding_box() for sign in page.locator("mo:text-is('=')").all())
    assert abs(top["x"] - bottom["x"]) < 1 and bottom["y"] > top["y"]
    assert page.locator("mo:text-is('(')").bounding_box()["height"] > 40
    assert "1mm" not in page.locator("math").text_content()


def test_all_446_formulas_of_the_sources_render(page, base):
    formulas = []
    for name in ("contract-compliance.txt", "frm-2506.06664.txt"):
        source = shared(f"sources/{name}").read_text("utf-8")
        formulas += [source[span.start : span.end] for span in prose.spans(source) if span.kind != "link"]
    base.card("DIS-all", "text: " + json.dumps("\n\n".join(formulas), ensure_ascii=False))
    base.kb("build", code=0)
    page.goto((base.root / "_site/cards/DIS-all.html").as_uri())
    drawn = page.locator("math").evaluate_all(
        "all => all.map(m => [m.getBoundingClientRect().width, m.textContent])"
    )
    assert len(drawn) == 446
    assert [text for width, text in drawn if width < 3 or re.search(r"\\[a-zA-Z]|\dmm", text)] == []


@pytest.mark.parametrize("engine", ENGINES)
def test_hostile_text_stays_text(page, base, engine):
    kinds = write_hostile_cards(base)
    base.kb("build", "--engine", engine, code=0)
    site = base.root / "_site"
    assert_whole_and_inert(site)
    views = [f"library/{name}" for name in ("cards", "matrix", "reviews", "protocols", "glossary")]
    for path in [*(f"cards/{kind}-x" for kind in kinds), "cards/FRM-x~TH-1", *views]:
        page.goto((site / f"{path}.html").as_uri())
        expect(page.locator("article")).to_contain_text(
            "<script>evil()</script> [a](javascript:evil()) {{ 7*7 }}"
        )
        assert page.locator("article :is(img, script, [onclick])").count() == 0
    page.goto((site / "library/graph.html").as_uri() + "?card=CLM-x")
    expect(page.locator(".kb-focus")).to_contain_text("<script>evil()")
    expect(first_found(page, "<img src=x")).to_contain_text("onerror=evil()")
    assert page.locator("body img").count() == 0
