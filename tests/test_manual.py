import re

import pytest

from kb.site.words import words
from kb.status.claims import STATUSES
from tests.support import PROJECT

PAGES = [PROJECT / "README.md", PROJECT / "README.zh.md", *sorted(PROJECT.glob("docs/**/*.md"))]


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_has_its_target_and_every_page_is_linked():
    linked = {PAGES[0]}
    for page in PAGES:
        text = re.sub(r"```.*?```|`[^`]*`", "", page.read_text(), flags=re.DOTALL)
        for path, anchor in re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", text):
            target = (page.parent / path).resolve() if path else page
            assert target.exists(), f"{page.name}: {path}"
            assert not anchor or anchor in anchors(target), f"{page.name}: {path}#{anchor}"
            linked.add(target)
    assert set(PAGES) <= linked


@pytest.mark.parametrize("page", ["README", "docs/start"])
def test_a_chinese_page_has_the_tested_commands_and_the_same_figures(page):
    english, chinese = ((PROJECT / f"{page}{ending}").read_text() for ending in (".md", ".zh.md"))
    for pattern in (r"(?s)```.*?```", r"\d+\.\d+"):
        assert re.findall(pattern, chinese) == re.findall(pattern, english) != []


def test_the_glossary_has_each_status_in_order_with_the_sites_word():
    rows = re.findall(r"^\| `(\w+)` \| (\S+) \|", (PROJECT / "docs/glossary.md").read_text(), re.MULTILINE)
    assert rows == [(status, words("zh")[f"state.{status}"]) for status in STATUSES]
