"""The graph and the card table, as a reader moves through them."""

import pytest
from playwright.sync_api import expect

from tests.site.reader import all_found, table_ids, visit
from tests.support import CLAIM, CLAIM_FILE, FRM, FRM_FILE, THEOREM
from tests.test_own_kinds import DECLARED


def top(page, card):
    return page.locator(f"[data-card='{card}']").bounding_box()["y"]


def test_foundations_stand_above_and_dependents_below_whichever_way_the_link_is_written(page, base):
    visit(page, base, f"cards/{FRM}.html")
    page.locator(".kb-part:has(#AX-1)").get_by_role("link", name="All that rests on it").click()
    assert page.locator(".kb-focus").bounding_box()["y"] < top(page, f"{FRM}/AR-1") < top(page, THEOREM)
    page.locator(f"[data-card='{FRM}/AR-1'] > a").click()
    page.get_by_role("link", name="Neighbours").click()
    assert top(page, f"{FRM}/AX-1") < page.locator(".kb-focus").bounding_box()["y"] < top(page, THEOREM)
    page.locator(f"[data-card='{THEOREM}'] > a").click()
    page.get_by_role("link", name="All that it rests on").click()
    assert top(page, f"{FRM}/AX-1") < top(page, f"{FRM}/AR-1") < page.locator(".kb-focus").bounding_box()["y"]


def test_a_wide_and_deep_library_comes_in_pages_that_back_keeps(page, base):
    for n in range(220):
        below = f"assumes: [CLM-n{n - 1}]" if 0 < n < 30 else "concepts: [CPT-cvar]"
        base.card(f"CLM-n{n}", f"statement: s\n{below}")
    page.set_viewport_size({"width": 375, "height": 700})
    visit(page, base, "library/graph.html?card=CPT-cvar&view=impact")
    dependents = [step["id"] for step in base.json("impact", "CPT-cvar")["dependents"]]
    steps = page.locator("[data-card]")
    expect(steps).to_have_count(50)
    page.get_by_role("button", name=f"Show all {len(dependents)}").click()
    assert steps.evaluate_all("all => all.map(step => step.dataset.card)") == dependents
    last = page.locator("[data-card='CLM-n29']")
    expect(last).to_contain_text("through CLM-n28")
    assert last.bounding_box()["width"] > 250 and page.evaluate("document.documentElement.scrollWidth") == 375
    last.get_by_role("link").click()
    expect(page.locator(".kb-focus")).to_contain_text("CLM-n29")
    page.go_back()
    expect(steps).to_have_count(len(dependents))

    page.goto(page.url.replace("graph.html", "cards.html"))
    page.get_by_role("button", name="Show 26 more").click()
    row = page.locator("#kb-cards tbody a").last
    row.click()
    expect(page.locator(".kb-byline")).to_be_visible()
    page.go_back()
    expect(page.locator("#kb-cards tbody tr")).to_have_count(226)
    expect(row).to_be_in_viewport()


def test_the_graph_follows_a_former_id_and_refuses_an_unknown_one(page, base):
    base.append(CLAIM_FILE, "formerly: [CLM-old]\n")
    base.append(FRM_FILE, "formerly: [FRM-old]\n")
    visit(page, base, "library/graph.html")
    graph = page.url
    for old, new in (("CLM-old", CLAIM), ("frm-old/th-1", THEOREM)):
        page.goto(f"{graph}?card={old}")
        expect(page.locator(".kb-focus > a > .kb-id")).to_have_text(new)
        expect(page.locator(".kb-notice")).to_have_text(f"{old} was renamed to {new}.")
    page.goto(f"{graph}?card=CLM-tail")
    expect(page.locator(".kb-notice")).to_have_text("There is no card “CLM-tail”.")
    expect(page.locator(".kb-focus")).to_have_count(0)
    page.get_by_label("Go to a card").press("Enter")
    expect(page.locator(".kb-focus > a > .kb-id")).to_have_text(CLAIM)
    expect(page.locator(".kb-notice")).to_have_count(0)


@pytest.mark.parametrize(
    ("query", "said"),
    [
        ("kind=VRE", "There is no kind “VRE”."),
        ("state=blocked,x", "There is no status “x”."),
        ("tag=x", "Nothing matches."),
    ],
)
def test_a_mistyped_filter_is_named(page, base, query, said):
    visit(page, base, f"library/cards.html?{query}")
    assert table_ids(page) == []
    expect(page.locator("#kb-cards [role=status]")).to_have_text(said)


def test_a_kind_in_small_letters_has_its_name_in_the_menu(page, base):
    visit(page, base, "library/cards.html?kind=ver")
    expect(page.get_by_role("combobox", name="Kind").locator(":checked")).to_have_text("Check")


def test_an_owners_kind_and_fields_are_in_the_table_the_graph_search_and_the_home_page(page, base):
    base.append("kb.yaml", DECLARED)
    base.card("QST-why", f"text: Why **so** tight?\nanswered_by: {CLAIM}\nstage: answered")
    visit(page, base, "index.html")
    expect(page.locator(".kb-tiles")).to_contain_text("1 Question")
    assert all_found(page, "answered") == all_found(page, '"why so tight"') == ["QST-why"]
    page.get_by_role("link", name="All cards").click()
    page.get_by_role("combobox", name="Kind").select_option(label="Question")
    assert table_ids(page) == ["QST-why"]
    page.goto(page.url.replace("cards.html?", "graph.html?card=QST-why&view=trace&"))
    expect(page.locator(f"[data-card='{CLAIM}']")).to_contain_text("Answered by: ")
