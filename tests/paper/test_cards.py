"""Values and typed numbers in cards, own pages and the site."""

import re

import pytest


def page(lab, path):
    lab.kb("build", code=0)
    return lab.read(f"_site/{path}.html")


def test_a_measurement_has_values_and_no_verdict(lab):
    assert (lab.summary("VER-map")["outcome"], lab.rules()) == ("measured", [])
    lab.kb("run", "VER-map", "--verify", code=0)
    lab.card("CLM-map", "statement: It detects well.")
    lab.append("cards/VER-map.yaml", "verifies: CLM-map\n")
    lab.kb("run", "VER-map", code=1)
    assert lab.status("CLM-map") == "inconclusive"


def test_a_failed_measurement_follows_its_check_to_a_claim(lab):
    lab.append("cards/VER-map.yaml", "expect: {value: {min: 0.9}}\n")
    lab.kb("run", "VER-map", code=1)
    assert lab.rules() == []
    lab.card("CLM-map", "statement: It detects well.")
    lab.edit("cards/VER-map.yaml", "0.9}}", "0.8}}\nverifies: CLM-map")
    lab.kb("run", "VER-map", code=0)
    assert lab.status("CLM-map") == "inconclusive"


def test_the_site_links_a_value_to_its_run_and_marks_a_stale_one(lab):
    lab.card("CLM-note", "statement: The gain is [[VER-wins:difference:.1f]], and mAP [[VER-map:value:.1%]].")
    lab.write("site/news.md", "# News\n\nThe gain is [[VER-wins:difference:.1f]].\n")
    lab.found(r"\kbclaim{CLM-wins}{An unpublished sentence}.")
    lab.raise_gain()
    assert lab.rules() == ["value-awaits-run"] * 2
    card = page(lab, "cards/CLM-note")
    assert re.search(r'href="[^"]*VER-map.html#result"[^>]*>85.7%</a>', card)
    for html in (card, lab.read("_site/news.html")):
        assert '<s>12.0</s> <span class="kb-label">stale</span>' in html
    claim = lab.read("_site/cards/CLM-wins.html")
    assert ("paper/main.tex:4" in claim, "unpublished" in claim) == (True, False)
    assert "<strong>10.0</strong> <small>[7.5, 12.5]</small>" in lab.read("_site/cards/VER-table.html")
    assert "[[VER-map:value:.1%]] = 85.7%" in lab.kb("show", "CLM-note").output


@pytest.mark.parametrize(
    ("cited", "rule"),
    [
        ("VER-wins:diference", "value-unknown"),
        ("VER-wins:n:.1z", "value-unknown"),
        ("CLM-wins:n", "value-unknown"),
        ("VER-no:n", "dangling-link"),
        ("VER-new:value", "value-awaits-run"),
        ("VER-new:valeu", "value-unknown"),
    ],
)
def test_lint(lab, cited, rule):
    lab.write("cards/VER-new.yaml", lab.read("cards/VER-map.yaml").replace("VER-map", "VER-new"))
    lab.card("CLM-note", f"statement: It is [[{cited}]].")
    assert lab.rules() == [rule]


def test_rename(lab):
    lab.card("CLM-note", "statement: It is [[VER-map:value:.1%]], not `[[VER-map:value]]`.")
    lab.write("site/news.md", "[[VER-map:value]]\n")
    lab.kb("rename", "VER-map", "VER-final", "--yes", code=0)
    assert "[[VER-final:value:.1%]], not `[[VER-map:value]]`" in lab.read("cards/CLM-note.yaml")
    assert lab.read("site/news.md") == "[[VER-final:value]]\n"


@pytest.mark.parametrize(
    ("statement", "unchecked"),
    [
        ("The final mAP is 95.7.", ["95.7"]),
        ("最终 mAP 为 95.7%。", ["95.7%"]),
        (r"It is $95.7\%$, or 85.6.", ["95.7%", "85.6"]),
        ("The final mAP is 96.", ["96"]),
        ("Using crops gives 95.7 on the test set, a ratio of .93.", ["95.7", ".93"]),
        (
            "It rises from 30 to 95, is 3 times faster, and wins 38 of 39 tasks.",
            ["30", "95", "3 times", "38"],
        ),
        ("最终为 ９５．７％，比基线高30。", ["95.7%", "30"]),
        ("It is _85.7/88.1_ with dropout 0.1 and a learning rate of 0.001.", ["88.1"]),
        ("The final mAP is 85.7, or 0.857, or 86%, and at least 80%.", []),
        ("In 2024, YOLOv8 and GPT-3.5 with PyTorch 2.1 gave the mAP50 of Table 2.3 after 100 epochs.", []),
        ("It is [[VER-map:value:.3f]], at `0.25`.", []),
    ],
)
def test_a_typed_result_must_be_one_that_was_checked(lab, statement, unchecked):
    lab.card("CLM-map", f"statement: {statement}")
    lab.append("cards/VER-map.yaml", "verifies: CLM-map\nexpect: {value: {min: 0.8}}\n")
    lab.kb("run", "VER-map", code=0)
    findings = lab.findings()
    assert [(each["rule"], each["message"].partition(" matches")[0]) for each in findings] == [
        ("number-not-checked", number) for number in unchecked
    ]
    assert ("neither measured nor require" in lab.reasons("CLM-map")) == bool(unchecked)
    if unchecked == ["95.7"]:
        assert "a number is not checked" in page(lab, "cards/CLM-map")


def test_n_vouches_only_for_a_count(lab):
    lab.edit(
        "cards/CLM-wins.yaml", "statement: The", "statement: It gains 8% on 8 tasks, or on 45 tasks. The"
    )
    lab.kb("run", "VER-wins", code=0)
    unchecked = [each["message"].split()[0] for each in lab.found(r"\kbclaim{CLM-wins}{So}. \kbappendix")]
    assert unchecked == ["8%", "45"]
    assert "the number 45 is not checked" in lab.read("paper/kb-values.tex")


def test_the_appendix_is_stale_with_a_value_that_a_statement_cites(lab):
    lab.edit("cards/CLM-wins.yaml", "statement: The", "statement: At [[VER-map:value]]. The")
    lab.kb("run", "VER-wins", code=0)
    lab.write("map.csv", "map\n0.5\n")
    assert [each["rule"] for each in lab.found(r"\kbclaim{CLM-wins}{So}. \kbappendix")] == ["value-stale"]
