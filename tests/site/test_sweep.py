"""Every kind of page and figure, on a phone, on two screens and on paper."""

import re
from itertools import product
from typing import get_args

import pytest
from playwright.sync_api import expect

from kb.library import Library
from kb.model.records import Figure, Mark, Series
from kb.site.build import Website
from kb.site.charts import chart
from kb.site.live import LiveSite
from kb.site.markup import Templates
from kb.store.tree import WorkTree
from tests.site import audit
from tests.site.reader import search
from tests.site.showcase import showcase
from tests.support import PROJECT

SITE = PROJECT / "kb/site"
CLASSES_IN_USE = (
    "[...new Set([...document.querySelectorAll('[class]')].flatMap(each => [...each.classList]))]"
)
WITH_SCRIPTS = {
    "library/cards.html": "#kb-cards[aria-busy=false]",
    "library/graph.html": ".kb-focus",
    "library/graph.html?card=FRM-cmdp/AX-1&view=impact": ".kb-focus",
    "library/graph.html?card=CLM-cmdp-release&view=trace": ".kb-focus",
    "library/graph.html?card=cmdp": ".kb-choices .kb-step",
}
"""Each address, and what shows that it has been drawn."""


def page_templates():
    """Those that no other imports for its macros."""
    folder = SITE / "templates"
    sources = {
        file.relative_to(folder).as_posix(): file.read_text("utf-8") for file in folder.rglob("*.html")
    }
    return set(sources) - set(re.findall(r'{% (?:import|from) "(.*?)"', "".join(sources.values())))


def styled_classes():
    """Those whose rule does more than choose among the colours."""
    sheets = "".join(file.read_text("utf-8") for file in SITE.glob("assets/*.css"))
    rules = re.findall(r"([^{}]*){([^{}]*)}", re.sub(r"/\*.*?\*/", "", sheets, flags=re.DOTALL))
    selectors = (selector for selector, body in rules if re.search(r"(^|;)\s*[a-z]", body))
    return set(re.findall(r"\.(kb-[\w-]+)", " ".join(selectors)))


def write_preview(base, folder, monkeypatch):
    """Writes what `kb serve` has. Returns what each page is made of: its templates and its classes."""
    rendered, render = [], Templates.render

    def noting(self, template, *arguments, **more):
        rendered.append(template)
        return render(self, template, *arguments, **more)

    monkeypatch.setattr(Templates, "render", noting)
    files = dict(Website(Library(WorkTree(base.root)), is_preview=True).files)
    # Queries are rendered as the site is read.
    made_of = {"notes.html": set(rendered)}
    base.write("mkdocs.yml", "nav: [")
    files["failure.html"] = lambda: LiveSite(base.root, "material", lambda _: None).at("index.html").content
    for address, make in files.items():
        rendered.clear()
        file = folder / address
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(make())
        if file.suffix == ".html":
            classes = " ".join(re.findall('class="(.*?)"', file.read_text("utf-8"))).split()
            made_of.setdefault(address, set()).update(rendered, (c for c in classes if c.startswith("kb-")))
    return made_of


def covering(made_of, folder):
    """A few short pages that have between them all that any page has."""
    cost = {address: 30_000 + (folder / address).stat().st_size for address in sorted(made_of)}
    chosen, left = [], set().union(*made_of.values())
    while left:
        chosen.append(max(cost, key=lambda address: len(made_of[address] & left) / cost[address]))
        left -= made_of[chosen[-1]]
    return chosen


def awkward_charts():
    """Each kind of series, with many long names, and with thresholds that are close to each other."""
    names = [f"a_rather_long_name_of_a_task_{n} 很长的任务名称" for n in range(42)]
    heights = [1e6 + n / 7 for n in range(42)]
    marks = [
        Mark(axis=axis, at=1e6 + n / 100, label=f"a long threshold {n}") for axis in "xy" for n in range(5)
    ]
    for kind, x, count in product(get_args(Series.model_fields["kind"].annotation), (names, heights), (1, 6)):
        size = len(x) // count
        series = [Series(name=names[n], kind=kind, x=x[:size], y=heights[:size]) for n in range(count)]
        figure = Figure(title="t", x_label="x" * 90, y_label="y " * 90, marks=marks, series=series)
        yield f'<figure class="kb-chart">{chart(figure)}</figure>'


def visits(page, site, addresses):
    """Opens each thing to look at, and yields its name and its views."""
    for address in dict.fromkeys([*addresses, *WITH_SCRIPTS]):
        page.goto(f"{site}/{address}")
        expect(page.locator(WITH_SCRIPTS.get(address, "h1")).first).to_be_visible()
        yield address, audit.VIEWS
    # Its columns are narrowest where they first stand side by side, and where the menu first joins them.
    page.goto(f"{site}/library/matrix.html")
    yield "the matrix", [audit.View(720, "light"), audit.View(1220, "light")]
    page.goto(f"{site}/cards/QST-slip.html")
    yield "an owner's kind", audit.VIEWS
    page.locator(".kb").evaluate("(kb, html) => { kb.innerHTML = html }", "".join(awkward_charts()))
    yield "awkward charts", audit.VIEWS
    page.goto(f"{site}/kinds/QST.html")
    audit.show(page, audit.PHONE)
    page.locator(".md-header [for=__drawer]").click()
    yield "the menu", [audit.PHONE, audit.PHONE._replace(scheme="dark")]
    page.reload()
    expect(search(page, "cost").locator("mark").first).to_be_visible()
    yield "search results", audit.SCREENS


@pytest.mark.parametrize(("language", "primary"), [("en", "blue grey"), ("zh", "white")])
def test_nothing_is_lost_overlaps_or_is_faint(page, fonts, tmp_path, monkeypatch, language, primary):
    made_of = write_preview(showcase(tmp_path / "base", language, primary), tmp_path / "site", monkeypatch)
    addresses = covering(made_of, tmp_path / "site")
    faults, seen = [], set().union(*(made_of[address] for address in addresses))
    for name, views in visits(page, (tmp_path / "site").as_uri(), addresses):
        faults += [f"{name}: {fault}" for fault in audit.faults(page, views)]
        assert all(state.strip() for state in page.locator(".kb-state").all_text_contents()), name
        seen.update(page.evaluate(CLASSES_IN_USE))
    if faults:
        pytest.fail("\n".join(faults))
    assert (page_templates() | styled_classes()) - seen == set(), "add what shows these to showcase.py"
