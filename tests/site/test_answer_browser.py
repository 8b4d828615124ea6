"""The claim pages of the project's library, in Chromium."""

END_OF_THE_CAVEATS = """Math.max(0,
  ...[...document.querySelectorAll(".kb-answer :is(.kb-gauge, .kb-caveats)")]
  .map(each => each.getBoundingClientRect().bottom))"""
PROSE = """article => {
  for (const code of article.querySelectorAll("code, math")) code.remove();
  return article.textContent;
}"""


def test_each_claim_answers_in_its_first_screen_and_shows_no_backtick(page, library_site):
    files = sorted(library_site.glob("cards/CLM-*.html"))
    assert len(files) > 30
    for file in files:
        page.goto(file.as_uri())
        assert page.evaluate(END_OF_THE_CAVEATS) <= 800, file.name
        assert "`" not in page.locator("article").evaluate(PROSE), file.name
