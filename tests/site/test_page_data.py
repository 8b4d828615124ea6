"""Templates lay out page data. They can't reach the library, so they can't disagree with it."""

from dataclasses import astuple, is_dataclass, replace

import jinja2
import pytest
from pydantic import BaseModel

from kb.library import Library
from kb.site.data.claim import claim_page
from kb.site.data.site import Site
from kb.site.pages import Pages
from kb.store.tree import WorkTree
from tests.support import CHECK, CHECK_FILE, CLAIM, PROJECT

PLAIN = ("Curve", "Mark", "Reading", "ResultTable", "Cell")


def foreign(value):
    """The names of the types in a value that are neither plain nor the site's own frozen data."""
    kind = type(value)
    if value is None or isinstance(value, str | int | float):
        return set()
    if kind in (list, tuple, dict):
        members = value.items() if kind is dict else value
    elif not kind.__module__.startswith("kb.site.data.") and kind.__name__ not in PLAIN:
        return {kind.__name__}
    elif is_dataclass(value) and kind.__dataclass_params__.frozen:
        members = astuple(value)
    elif isinstance(value, tuple | BaseModel):
        members = value
    else:
        return {kind.__name__}
    return set().union(*map(foreign, members))


@pytest.mark.parametrize("root", [PROJECT, PROJECT / "tests/format1"], ids=["own", "format1"])
def test_no_template_is_handed_the_library(root, monkeypatch):
    render, handed, stock = jinja2.Template.render, [], jinja2.Environment()

    def watched(template, **values):
        environment = template.environment
        assert environment.globals.keys() - stock.globals.keys() == {"t", "root", "unsound", "once"}
        assert (environment.filters, environment.tests) == (stock.filters, stock.tests)
        handed.append([values, *(environment.globals[name] for name in ("t", "root", "unsound"))])
        return render(template, **values)

    monkeypatch.setattr(jinja2.Template, "render", watched)
    site = Site(Library(WorkTree(root)), is_preview=True)
    pages = Pages(site)
    assert len([pages.home(titled=True), *(make() for make in pages.inner.values())]) == len(handed)
    assert foreign(handed) == set()
    assert foreign([{"a": site}, site.library, site.row(site.by_kind["CLM"][0])]) == {
        "Site",
        "Library",
        "Row",
    }


def test_a_claims_state_decides_which_of_its_checks_count(base, monkeypatch):
    base.write("cards/new.yaml", base.read(CHECK_FILE).replace(CHECK, "VER-new") + f"amends: {CHECK}\n")
    library = Library(WorkTree(base.root))

    def set_aside():
        page = claim_page(Site(library), library.graph.nodes[CLAIM])
        drawn = (box for rank in page.chain.ranks for box in rank.boxes)
        boxes = {box.ref.id for box in drawn if "amended" in box.ref.caveats}
        listed = {ref.id for row in page.card.traceability for ref in row.cards if "amended" in ref.caveats}
        return {check.ref.id for check in page.checks if not check.counts} | boxes | listed

    assert set_aside() == {CHECK}
    state, all_count = library.state, replace(library.state(CLAIM), counted=library.state(CLAIM).checks)
    monkeypatch.setattr(library, "state", lambda card: all_count if card == CLAIM else state(card))
    assert set_aside() == set()
