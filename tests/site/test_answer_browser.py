"""The claim pages of the project's library, and awkward charts, in Chromium."""

import pytest

from kb.model.records import Figure, Mark, Series
from kb.site.charts import chart

FAULTS = """() => {
  const faults = [], width = document.documentElement.clientWidth;
  for (const details of document.querySelectorAll("details")) details.open = true;
  for (const figure of document.querySelectorAll(".kb-chart, .kb-gauge")) {
    const texts = document.createTreeWalker(figure, NodeFilter.SHOW_TEXT), boxes = [];
    while (texts.nextNode()) {
      const node = texts.currentNode, parent = node.parentElement, range = document.createRange();
      if (!node.data.trim() || parent.closest("title")) continue;
      range.selectNodeContents(node);
      for (const box of range.getClientRects()) {
        if (parseFloat(getComputedStyle(parent).fontSize) < 11) faults.push(`small: ${node.data}`);
        if (box.left < 0 || box.right > width) faults.push(`cut: ${node.data}`);
        for (const [other, text] of boxes) {
          const across = Math.min(box.right, other.right) - Math.max(box.left, other.left);
          const down = Math.min(box.bottom, other.bottom) - Math.max(box.top, other.top);
          if (across > 0.5 && down > 3) faults.push(`${text} overlaps ${node.data}`);
        }
        boxes.push([box, node.data]);
      }
    }
  }
  for (const cell of document.querySelectorAll(":is(.kb-conditions, .kb-nested) tbody td")) {
    const box = cell.getBoundingClientRect();
    if (!box.width || box.right > width) faults.push(`out of view: ${cell.textContent}`);
  }
  const prose = document.querySelector("article").cloneNode(true);
  for (const code of prose.querySelectorAll("code, math")) code.remove();
  return prose.textContent.includes("`") ? [...faults, "a backtick"] : faults;
}"""
END_OF_THE_CAVEATS = """Math.max(0,
  ...[...document.querySelectorAll(".kb-answer :is(.kb-gauge, .kb-caveats)")]
  .map(each => each.getBoundingClientRect().bottom))"""


@pytest.mark.parametrize(("width", "media"), [(375, "screen"), (1280, "screen"), (700, "print")])
def test_no_label_overlaps_and_no_value_is_out_of_view(page, library_site, width, media):
    page.set_viewport_size({"width": width, "height": 800})
    page.emulate_media(media=media, color_scheme="dark")
    files = sorted(library_site.glob("cards/CLM-*.html"))
    assert len(files) > 30
    for file in files:
        page.goto(file.as_uri())
        if width == 1280:
            assert page.evaluate(END_OF_THE_CAVEATS) <= 800, file.name
        assert page.evaluate(FAULTS) == [], file.name


@pytest.mark.parametrize("width", [375, 1600])
def test_many_long_names_and_close_lines_do_not_overlap(page, library_site, width):
    names = [f"a_rather_long_name_of_a_task_{n} 很长的任务名称" for n in range(60)]
    heights = [1e6 + n / 7 for n in range(60)]
    marks = [
        Mark(axis=axis, at=1e6 + n / 100, label=f"a long threshold {n}") for axis in "xy" for n in range(5)
    ]
    figures = [
        Figure(
            title="t",
            x_label="x" * 90,
            y_label="y " * 90,
            marks=marks,
            series=[Series(name=names[0], kind=kind, x=x, y=heights)] * count,
        )
        for kind in ("bar", "point", "line")
        for x in (names, heights)
        for count in (1, 3)
    ]
    page.set_viewport_size({"width": width, "height": 800})
    page.goto((library_site / "cards/CLM-cmdp-mean.html").as_uri())
    drawn = "".join(f'<figure class="kb-chart">{chart(figure)}</figure>' for figure in figures)
    page.locator(".kb-check").evaluate("(section, html) => { section.innerHTML = html }", drawn)
    assert page.evaluate(FAULTS) == []
