"""Notes as editors save them. They are made up, in the layouts that each editor uses."""

import pytest
import yaml

from kb.exchange.frm.markup import plain_markdown

BODY = """## Overview
Grasps seldom slip.

## Axioms
- AX-1 (friction): Contacts obey $f_t \\le \\mu$.

## Theorems
- TH-1: It holds.
"""
LAYOUTS = {
    "front matter": "---\ntags:\n- a\n\ndate created: 2099-01-01\n---\n# FRM-grip: Safe grasping\n" + BODY,
    "title property": '---\ntitle: "Safe grasping"\nid: FRM-grip\n---\n' + BODY,
    "no YAML": "---\ntitle: FRM-grip: Safe grasping\n---\n" + BODY,
    "empty front matter": "---\n---\n# FRM-grip: Safe grasping\n" + BODY,
    "Logseq": r"""title:: FRM-grip: Safe grasping
tags:: paper

- ## Overview
  collapsed:: true
	- Grasps seldom slip.
	-
- ## Axioms
	- AX-1 (friction): Contacts obey $f_t \le \mu$.
		id:: 64a1b2c3-0000-4000-8000-123456789abc
- ## Theorems
	- ### TH-1
		- It holds.
""",
    "bare outline": r"""- FRM-grip: Safe grasping
    - Overview

        Grasps seldom slip.

    - **Axioms**
        - [x] AX-1 (friction): Contacts obey $`f_t \le \mu`$. ^a1b2c3
    - Ideas
        - AX-2: Perhaps.
    - Theorems
        - [[TH-1]]: It holds.
""",
    "escaped": r"""# FRM\-grip: Safe grasping
## 1\. Overview
Grasps seldom slip\.

## 2\. Axioms
- AX\-1 \(friction\): Contacts obey $f\_t \\le \\mu$\.

## 3\. Theorems
\- TH\-1: It holds\.
""",
    "comments": "# FRM-grip: Safe grasping\n" + BODY + "%%\n- TH-2: Withdrawn.\n%%\n<!-- - TH-3: Too. -->\n",
}


def imported(base, text, name="note.md"):
    base.write(name, text)
    base.kb("import", "frm", name, code=0)
    return yaml.safe_load(base.read("cards/FRM-grip.yaml"))


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_card(base, layout):
    card = imported(base, LAYOUTS[layout])
    assert (card["title"], card["overview"]) == ("Safe grasping", "Grasps seldom slip.")
    assert card["axioms"] == [
        {"id": "AX-1", "title": "friction", "statement": r"Contacts obey $f_t \le \mu$."}
    ]
    assert card["theorems"] == [{"id": "TH-1", "statement": "It holds."}]


def test_properties_name_the_source_and_stay_out_of_the_overview(base):
    front = '---\nsource:\n  - "[[PPR-a|A]]"\nversion: 1.10\nmood: calm\n---\n'
    card = imported(base, front + "Grasps slip.\n\n- AX-1: x", f"FRM-grip {'0a' * 16}.md")
    assert (card["source"], card["source_version"], card["overview"]) == ("PPR-a", "1.10", "Grasps slip.")
    assert "mood: calm" in card["notes"]


def test_a_link_with_text_keeps_both_and_its_role(base):
    step = "- AR-1 (from [[AX-1|the cone: AX-9]]): It supports [[TH-1|not much]] and [[TH-2|more]]."
    card = imported(base, f"# FRM-grip\n{BODY}- TH-2: Also.\n\n## Arguments\n{step}")
    (argument,) = card["arguments"]
    assert (argument["premises"], argument["concludes"]) == (["AX-1"], ["TH-1", "TH-2"])
    assert argument["statement"] == "It supports not much ([[TH-1]]) and more ([[TH-2]])."


def test_a_value_is_cited_only_if_its_check_exists(base):
    base.card("VER-x", "method: none")
    text = "# FRM-grip\n## Overview\nIt is [[VER-x:mean]], not [[VER-y:mean]]."
    assert imported(base, text)["overview"] == "It is [[VER-x:mean]], not [[ VER-y:mean ]]."
    assert base.json("import", "frm", "note.md", code=0)["items"][0]["outcome"] == "unchanged"


def test_code_in_an_outline_arrives_whole(base):
    code = "```py\n# AX\\-2\nif a:\n    b[[CPT-x|y]]\n```"
    text = (
        "- # FRM-grip\n- ## Axioms\n\t- AX-1: So.\n\t\t- " + code.replace("\n", "\n\t\t  ") + "\n\t- AX-2: b"
    )
    assert [axiom["statement"] for axiom in imported(base, text)["axioms"]] == [f"So.\n{code}", "b"]


@pytest.mark.parametrize(
    ("typed", "text"),
    [
        (r"![[cards/CPT-a.md]] [[CPT-a\|b]] [[CPT-a#Use]]", "[[CPT-a]] [[CPT-a|b]] [[CPT-a|Use]]"),
        ("[[FRM-a#TH-1]] [[#AX-1]] [[CPT-a#^b1]]", "[[FRM-a/TH-1]] [[AX-1]] [[CPT-a]]"),
        (f"[b]([[CPT-a]]) [b](Notes/CPT-a%20{'0' * 32}.md)", "[[CPT-a|b]] [[CPT-a|b]]"),
        (r"\[\[CPT\-a\_b\]\] in \[3, 4\] of PPR-a\_b", "[[CPT-a_b]] in [3, 4] of PPR-a_b"),
        (r"So\. \(a\) and \(\mu\) and $a\,b$", r"So. (a) and \(\mu\) and $a\,b$"),
        *(
            (same, same)
            for same in (
                r"\(x\) \[y\] $a\_b$ \*c\* \$5 `a\-b` $$a\\bc$$",
                "[[Some page|text]] [a](https://example.org/CPT-a.md)",
            )
        ),
    ],
)
def test_markup(typed, text):
    assert plain_markdown(typed) == (text, [])
