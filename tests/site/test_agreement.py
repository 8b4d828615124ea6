"""The site says what the terminal says, on the project's library and on a signed and projected copy."""

import random
import re
from collections import Counter
from typing import NamedTuple
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from kb.library import Library
from kb.library.states import STATE_NAMES
from kb.store.tree import WorkTree
from kb.views import tracing
from kb.views.filters import matching, texts_of
from tests.site.reader import all_found, table_ids
from tests.support import PROJECT, REVIEWER, Base, copy_of_project

SIGNED = ("FRM-2506.06664", "FRM-cmdp")


class Built(NamedTuple):
    base: Base
    library: Library
    """What the commands read. Asking it saves loading the cards again for each of many questions."""
    address: str


@pytest.fixture(scope="module", params=["own", "projected"])
def built(request, tmp_path_factory):
    base, out = Base(PROJECT), tmp_path_factory.mktemp("site")
    if request.param == "projected":
        base = Base.create(copy_of_project(tmp_path_factory.mktemp("copy")))
        base.edit("kb.yaml", "reviewers:\n", f"reviewers:\n  - {{id: {REVIEWER}, kind: human}}\n")
        base.card("AX-waits", "statement: s\ntags: [CMDP, Straße]")
        base.card("AR-waits", "statement: s\npremises: [AX-waits, FRM-contract/AX-1]\ntags: [STRASSE]")
        for card in SIGNED:
            base.sign(card)
            base.kb("project", card, code=0)
    base.kb("build", "--out", out, code=0)
    return Built(base, Library(WorkTree(base.root)), out.as_uri())


def ids(states):
    return sorted(state.node.id for state in states)


@pytest.mark.parametrize(
    "filters",
    [
        [],
        [("tag", "cmdp")],
        [("tag", "ＣＭＤＰ"), ("tag", "Safety")],
        [("status", "blocked")],
        [("kind", "ver"), ("status", "not-frozen")],
        [("kind", "AX,ob"), ("kind", "TH"), ("status", "blocked，consistent")],
        [("text", "TAIL 代价"), ("kind", "FRM,CPT")],
    ],
    ids=lambda filters: "+".join(name for name, _ in filters) or "none",
)
def test_the_table_is_kb_list(page, built, filters):
    flags = [piece for name, value in filters for piece in (f"--{name}", value)]
    listed = [card["id"] for card in built.base.json("list", *flags)["cards"]]
    page.goto(f"{built.address}/library/cards.html?{urlencode(filters)}")
    assert listed and sorted(table_ids(page)) == listed


def test_each_menu_has_all_that_kb_list_finds_cards_by(page, built):
    nodes = built.library.graph.nodes.values()
    known = {
        ("Kind", "kinds"): {node.kind for node in nodes},
        ("Status", "states"): STATE_NAMES,
        ("Tag", "tags"): {tag for node in nodes for tag in node.item.tags},
    }
    page.goto(f"{built.address}/library/cards.html")
    for (label, name), values in known.items():
        menu, shown = page.get_by_role("combobox", name=label), {}
        expect(menu).to_be_visible()
        for value in menu.evaluate("menu => [...menu.options].slice(1).map(option => option.value)"):
            menu.select_option(value)
            shown[value.casefold()] = sorted(table_ids(page))
        menu.select_option("")
        listed = {value.casefold(): ids(matching(built.library, **{name: [value]})) for value in values}
        assert shown == {value: cards for value, cards in listed.items() if cards}


def test_any_text_finds_the_cards_of_kb_list_in_the_table_and_in_search(page, built):
    rng, nodes = random.Random(0), sorted(built.library.graph.nodes.items())

    def piece_of(node):
        text = rng.choice([node.id, *(text for _, text in texts_of(node))])
        start = rng.randrange(len(text))
        return rng.choice([str, str.upper])(text[start : start + rng.randint(3, 14)])

    queries = [
        " ".join(piece_of(node).split() + piece_of(node).split()[:1]) for _, node in rng.sample(nodes, 30)
    ]
    page.goto(f"{built.address}/library/cards.html")
    for query in [*queries, r"\mathcal", "[[", "2025", "16384"]:
        listed = ids(matching(built.library, text=query))
        page.get_by_label("Words in any field").fill(query)
        assert sorted(table_ids(page)) == listed, query
        assert set(all_found(page, query)) >= set(listed), query


def test_home_claims_and_matrix_count_as_kb_status_does(page, built):
    tally = {
        status: int(n)
        for n, status in re.findall(r"(\d+) (\w+)", built.base.kb("status").stdout.splitlines()[-1])
    }
    statuses = {card: about["status"] for card, about in built.base.json("status")["cards"].items()}
    page.goto(f"{built.address}/index.html")
    counts = page.locator(".kb-tally a").evaluate_all(
        "all => all.map(a => [a.hash.slice(1), Number(a.querySelector('.kb-count').textContent)])"
    )
    assert dict(counts) == tally
    for name in ("claims", "matrix"):
        page.goto(f"{built.address}/library/{name}.html")
        rows = page.locator("article tbody tr:has(td)").evaluate_all(
            "all => all.map(row => ['.kb-id', '.kb-state'].map(name => row.querySelector(name).textContent))"
        )
        assert all(statuses[card] == status for card, status in rows)
        assert Counter(status for _, status in rows) == tally


def test_the_matrix_shows_the_outcome_of_each_check(page, built):
    outcomes = {card: about.get("outcome") for card, about in built.base.json("status")["cards"].items()}
    page.goto(f"{built.address}/library/matrix.html")
    rows = page.locator("article tbody tr:has(td)").evaluate_all(
        """all => all.map(row => [row.querySelector('.kb-id').textContent,
            row.textContent.includes('no check'),
            [...row.querySelectorAll('.kb-result a')].map(a => [a.title.split(':')[0], a.text.trim()])])"""
    )
    for claim, says_no_check, checks in rows:
        counted = {history.check.id for history in built.library.state(claim).counted}
        assert dict(checks) == {check: outcomes[check] for check in counted}
        assert says_no_check == (not counted)
    assert {says_no_check for _, says_no_check, _ in rows} == {True, False}


def test_the_matrix_has_the_checks_of_supported_claims(page, built):
    page.goto(f"{built.address}/library/matrix.html")
    supported = page.locator("tr:has(.kb-supported) [data-label='Checks on real results']").all_inner_texts()
    assert supported and all("meets" in text for text in supported)


def test_the_graph_is_kb_impact_and_kb_trace(page, built):
    page.goto(f"{built.address}/library/graph.html")
    expect(page.locator(".kb-focus")).to_be_visible()
    look = """addresses => addresses.map(address => {
        history.replaceState(null, "", address);
        dispatchEvent(new PopStateEvent("popstate"));
        dispatchEvent(new Event("beforeprint"));
        const all = (selector) => [...document.querySelectorAll(selector)];
        return [all("[data-card]").map(step => `${step.dataset.card}@${step.dataset.depth}`).join(" "),
            all(".kb-end > a").map(a => a.textContent).join(" ")];
    })"""
    graph = built.library.graph
    for view, walk in (("impact", tracing.dependents), ("trace", tracing.trace)):
        seen = page.evaluate(look, [f"?card={card}&view={view}" for card in graph.nodes])
        for card, (steps, bearing) in zip(graph.nodes, seen, strict=True):
            found, shown = walk(built.library, card), {step.partition("@")[0] for step in steps.split()}
            if view == "trace" and card in graph.parts:
                # Its own parts rest on it, so they don't stand above it.
                assert shown == {step.id for step in found.steps if step.link != "holds"}
            else:
                assert steps.split() == [f"{step.id}@{step.depth}" for step in found.steps], (card, view)
                assert {link.source for link in found.bearing} <= {card, *shown, *bearing.split()}, card


def test_the_protocols_page_gives_the_states_and_reasons_of_kb_status(page, built):
    cards = built.base.json("status")["cards"]
    page.goto(f"{built.address}/library/protocols.html")
    rows = page.locator(".kb-versions > li > p, .kb-versions tbody tr").evaluate_all(
        "all => all.map(row => ['.kb-id', '.kb-state'].map(name => row.querySelector(name).textContent))"
    )
    graph = built.library.graph
    protocols = [card for card in cards if card.startswith("PRO-")]
    expected = {card: cards[card]["freeze"] for card in protocols}
    expected |= {
        check: cards[check]["outcome"] for card in protocols for check in graph.sources(card, "protocol")
    }
    assert {card: state.replace(" ", "-") for card, state in rows} == expected
