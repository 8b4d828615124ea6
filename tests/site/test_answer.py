"""docs/team/site.md: a claim's page answers in its first screen, with what its runs recorded."""

import re
import shutil
from itertools import product

import pytest

from kb.library import Library
from kb.site.data.claim import claim_page
from kb.site.data.language import language_of
from kb.site.data.site import Site
from kb.site.markup import Templates
from kb.store.tree import WorkTree
from tests.site.pages import Page
from tests.support import CHECK, CLAIM, CLAIM_FILE, PROJECT, REVIEWER, THEOREM, Base

HEAD = f"verifies: {CLAIM}\nbasis: reanalysis\ndata: results/wins.csv\n"
RATE = HEAD + "method: estimate\nwhere: {arm: ours}\nparams: {column: won, unit: task, at_least: %s}\n"
CVAR = HEAD + "method: cvar\nparams: {column: won, confidence: 0%s}\nexpect: {cvar_ci_high: {max: 0.99}}\n"


@pytest.fixture
def base(base):
    """We win 40 of 50 tasks. The exact interval of that is 0.663 to 0.900."""
    rows = (
        f"{arm},{task},{int(task < wins)}\n" for arm, wins in (("ours", 40), ("old", 5)) for task in range(50)
    )
    base.write("results/wins.csv", "arm,task,won\n" + "".join(rows))
    return base


def html_of(root, claim=CLAIM):
    site = Site(Library(WorkTree(root)))
    return Templates(site.words, unsound=False).render(
        "claim.html", claim_page(site, site.graph.nodes[claim])
    )


def after(base, check, language="en"):
    base.edit("kb.yaml", "language: en", f"language: {language}")
    base.card(CHECK, check)
    base.kb("run")
    return html_of(base.root)


def answer(html):
    return Page(re.search(r'<aside class="[^"]*kb-answer.*?</aside>', html)[0]).text


def unmet(html):
    return [Page(row).text for row in re.findall(r'<tr class="kb-unmet.*?</tr>', html)]


@pytest.mark.parametrize(
    ("least", "language", "ending"),
    [
        (0.5, "en", "and must be at least 0.5. The whole interval is on the good side."),
        (0.7, "en", "and must be at least 0.7. The interval crosses the threshold."),
        (0.95, "en", "but must be at least 0.95. The whole interval is on the wrong side."),
        (0.95, "zh", "但要求不低于 0.95。整个区间都在未达标一侧。"),
    ],
)
def test_the_sentence_has_the_number_its_interval_and_its_threshold(base, least, language, ending):
    html = after(base, RATE % least, language)
    start = {
        "en": "The mean of won is 0.8 (95% interval 0.663 to 0.9), ",
        "zh": "won 的均值为 0.8（95% 区间 0.663 至 0.9），",
    }
    assert start[language] + ending in answer(html)
    assert len(unmet(html)) == (least > 0.5)


def test_the_answer_names_the_data_its_filter_and_its_units(base):
    html = after(base, RATE % 0.5)
    assert "results/wins.csv arm: ours 50 units (by task); rows used: 50 of 100" in answer(html)
    assert "Left out: where arm: 50" in Page(html).text
    assert "The method made it from the check's own rows" in Page(html).text


def test_a_readme_tells_where_the_data_came_from_until_the_data_changes(base):
    base.write("results/README.md", "\ufeff# Wins\r\n\r\nFrom our [second sweep](sweep.md).\r\n\r\nMore.\r\n")
    text = Page(after(base, RATE % 0.5)).text
    assert "From our second sweep.From results/README.md" in text and "More." not in text
    base.append("results/wins.csv", "old,50,1\n")
    assert "sweep" not in html_of(base.root)


@pytest.mark.parametrize(
    "readme",
    [
        "<!--\n\nhidden\n\n-->\n\nOur sweep.",
        "Our <!-- hidden --> sweep.",
        "---\nlicense: mit\n\nowner: hidden\n---\nOur sweep.",
        "```sh\ncd results\n\nexport KEY=hidden\n```\n\nOur sweep.",
        "    export KEY=hidden\n\nOur sweep.",
        "[note]: https://example.org/hidden\n\nOur sweep.",
        "hidden\n======\n\n[![hidden](a.svg)](b)\n\nhidden | b\n-|-\n\n* hidden\n\nOur sweep.",
    ],
)
def test_only_a_paragraph_of_a_readme_is_published(base, readme):
    base.write("results/README.md", readme)
    html = after(base, RATE % 0.5)
    assert "Our sweep.From results/README.md" in Page(html).text and "hidden" not in Page(html).text


@pytest.mark.parametrize("ignored", ["README.md", "results/", "*.md"])
def test_a_readme_that_git_ignores_is_not_published_until_it_is_added(base, ignored):
    base.write(".gitignore", f"{ignored}\n")
    base.write("results/README.md", "Our sweep.")
    assert "sweep" not in after(base, RATE % 0.5)
    base.git("add", "--force", "results/README.md")
    assert "Our sweep." in html_of(base.root)


def test_nor_is_the_readme_of_a_repository_that_git_ignores(base):
    base.write(".gitignore", "results/\n")
    base.write("results/README.md", "Our sweep.")
    base.git("init", "results")
    assert "sweep" not in after(base, RATE % 0.5)


def test_nor_is_a_readme_that_is_the_text_of_a_source(base):
    base.write("results/README.md", "Their sweep.")
    base.card("PPR-theirs", "file: results/README.md")
    assert "sweep" not in after(base, RATE % 0.5)


def test_many_files_go_by_their_pattern_and_by_a_readme_above_them_all(base):
    for arm, task in product(("old", "ours"), range(6)):
        base.write(f"results/{arm}/{task}.csv", f"won\n{task + (arm == 'ours') * (5 + task % 2)}\n")
    base.write("results/old/README.md", "Only the baseline.")
    base.write("results/README.md", "Our sweep.")
    check = "method: compare\nparams: {column: won, by: arm, a: ours, b: old, paired: false, claim: higher}"
    html = after(base, HEAD.replace("wins.csv", "{arm}/{task}.csv") + check)
    assert "results/{arm}/{task}.csv 6 units or more in each group; " in answer(html)
    assert "in 12 files" in answer(html) and "Our sweep." in html and "Only the baseline" not in html
    base.append("results/ours/5.csv", "3\n")
    assert "Our sweep." not in html_of(base.root)


@pytest.mark.parametrize(
    ("cell", "bound", "told"),
    [
        (0.1 + 0.2, "above: 0.3", "is 0.30000000000000004, and must be above 0.3"),
        (0.3 - 0.28, "min: 0.02", "is 0.019999999999999962, but must be at least 0.02"),
        (0.1 + 0.2, "equals: 0.3", "is 0.3, and must be equal to 0.3"),
        (3e-20, "max: 0.05", "is 3e-20, and must be at most 0.05"),
    ],
)
def test_a_number_keeps_the_digits_that_decided(base, cell, bound, told):
    base.write("results/wins.csv", f"p\n{cell!r}\n")
    assert told in answer(
        after(base, HEAD + f"method: value\nparams: {{column: p}}\nexpect: {{value: {{{bound}}}}}")
    )


def test_a_number_of_one_baseline_or_group_says_so(base):
    base.write(
        "results/wins.csv", "g,a,b,c\n" + "".join(f"{i % 2},{9 + i % 3},{i % 5},8\n" for i in range(20))
    )
    check = "method: compare\nparams: {a: a, b: [b, c]}\nexpect: {difference: {min: 0.5}}"
    assert "The mean difference (a − c) is 1.95" in answer(after(base, HEAD + check))
    check = "method: estimate\nparams: {column: a, per: g, at_least: 1}\nexpect: {estimate: {min: 2}}"
    assert "The mean of a (least favourable group) is 9.9" in answer(after(base, HEAD + check))


def test_the_row_that_the_sentence_tells_is_never_folded_away(base):
    rows = (f"{group},{50 - group + i % 3}\n" for group in range(10, 30) for i in range(9))
    base.write("results/wins.csv", "g,a\n" + "".join(rows))
    html = after(base, HEAD + "method: estimate\nparams: {column: a, per: g, at_least: 1}")
    assert "The mean of a (g 29) is 22" in answer(html)
    assert "(g 29)" in re.search(r'kb-conditions".*?<tbody>.*?</tr>', html)[0]


def test_simulated_data_is_said_of_the_check_that_has_it(base):
    base.card("VER-z", (RATE % 0.5).replace("reanalysis", "synthetic"))
    assert "Caveats VER-z: Simulated or made-up data" in answer(after(base, RATE % 0.7))


def test_a_default_that_withholds_a_pass_has_its_value(base):
    html = after(base, CVAR % ".9" + "where: {arm: old}")
    assert "not settled, because the number of rows in the tail is 5, but must be at least 30" in answer(html)
    assert "min_tail: 30" in Page(html).text


def test_a_control_that_passes_is_bad_news(base):
    html = after(base, CVAR % "" + "where: {arm: ours}\ncontrol: {where: {arm: old}}")
    assert "not settled, because the control must fail, and its outcome is “meets”" in answer(html)
    assert '<span class="kb-state kb-fails">passes, and must not' in html
    assert "arm: old The mean of won is 0.1" in Page(html).text


def test_the_worst_of_several_checks_leads(base):
    base.card("VER-z", RATE % 0.95 + "facet: hard")
    base.append(CLAIM_FILE, "needs: [hard, cheap]\n")
    text = answer(after(base, RATE % 0.5))
    assert "but must be at least 0.95" in text and "at least 0.5" not in text
    assert "Facet: hard" in text and "no check covers the facet cheap" in text
    assert re.search(f"Other checks meets {CHECK}", text)


@pytest.mark.parametrize(("language", "said"), [("en", f"{CHECK} changed"), ("zh", f"{CHECK} 已改动")])
def test_a_stale_run_keeps_its_own_threshold_and_says_why(base, language, said):
    after(base, RATE % 0.5, language)
    base.card(CHECK, RATE % 0.95)
    html = html_of(base.root)
    assert said in answer(html) and "0.5" in answer(html) and "0.95" not in answer(html)
    assert 'kb-state kb-meets"' not in re.search("<aside.*?</aside>", html)[0]


def test_a_count_in_a_precondition_vouches_for_no_number_of_the_statement(base):
    base.card(CLAIM, "statement: We win 30% of the tasks.")
    text = answer(after(base, CVAR % "" + "where: {arm: ours}"))
    assert "the statement says 30%, which its checks neither measured nor require" in text


def test_a_check_that_never_ran_shows_what_it_will_require(base):
    base.card(CHECK, CVAR % "")
    html = html_of(base.root)
    assert "The check has no result yet" in answer(html) and "results/wins.csv" in answer(html)
    assert "≤ 0.99" in Page(html).text


def test_own_code_without_numbers_gets_an_honest_sentence(base):
    base.write(
        "own.py", "def check(data): return {'outcome': 'fails', 'reasons': ['`x` is <b>odd'], 'mean': 1}"
    )
    html = after(base, HEAD + "method: python\nparams: {function: 'own.py:check'}")
    assert "The verdict is “fails”, and no number behind it was recorded. x is <b>odd" in answer(html)
    assert "`" not in Page(html).text and "kb-gauge" not in html


def test_a_blocked_theorem_says_what_the_gate_is_and_who_can_sign(base):
    html = html_of(base.root, THEOREM)
    assert "a person confirms: “The formalization says what its source says”" in answer(html)
    # Its author and a model are listed too.
    assert f"Who can sign: {REVIEWER}. " in answer(html) and 'href="../library/reviews.html#G1-' in html
    base.edit("kb.yaml", f"id: {REVIEWER}", f"retired: true\n    id: {REVIEWER}")
    assert "Nobody can sign yet" in answer(html_of(base.root, THEOREM))


@pytest.mark.parametrize("fixture", ["format1", "edition2"])
def test_an_older_record_has_a_table_that_agrees_with_its_verdict(fixture, tmp_path):
    shutil.copytree(PROJECT / "tests" / fixture, tmp_path / "old")
    site = Site(Library(WorkTree(Base.create(tmp_path / "old").root)))
    claims = (node for node in site.graph.nodes.values() if node.kind == "CLM")
    checks = [each.shown for node in claims for each in claim_page(site, node).checks if each.shown.outcome]
    assert {"meets", "fails"} <= {check.outcome for check in checks}
    for check in checks:
        assert check.sentence and check.conditions.rows[0].verdict == check.outcome


def test_kbs_own_english_is_translated_and_other_text_is_kept():
    phrases = language_of("zh").phrases
    assert phrases.text("CPT-a changed (FRM-a → CPT-a)") == "CPT-a 已改动（FRM-a → CPT-a）"
    assert phrases.text("I read the stated version of the source.") == "我已阅读所注明版本的原文。"
    assert phrases.html("our {0} `<own>` words") == "our {0} <code>&lt;own&gt;</code> words"
