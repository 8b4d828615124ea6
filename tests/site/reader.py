"""What a reader does with the site's scripts."""

from playwright.sync_api import expect

_SHOW_ALL = (
    "within => [...within.querySelectorAll('.kb-pager:not([hidden]) > :not([hidden])')].pop()?.click()"
)


def visit(page, base, path):
    """Builds the site, and opens one address of it."""
    base.kb("build", code=0)
    page.goto(f"{(base.root / '_site').as_uri()}/{path}")


def table_ids(page):
    """Of every row of the card table."""
    table = page.locator("#kb-cards[aria-busy=false]")
    table.evaluate(_SHOW_ALL)
    return table.locator(".kb-id").all_text_contents()


def search(page, query):
    """The results, once they are those of this query."""
    results = page.locator(".kb-results")
    results.evaluate("results => results.replaceChildren()")
    page.locator(".kb-search input").fill(query)
    expect(results.get_by_role("status")).to_be_visible()
    return results


def all_found(page, query):
    """The ID of each card that search finds, the best first. An own page counts as `Page`."""
    results = search(page, query)
    results.evaluate(_SHOW_ALL)
    found = [text.rpartition(" · ")[2] for text in results.locator(".kb-id").all_text_contents()]
    page.keyboard.press("Escape")
    return found
