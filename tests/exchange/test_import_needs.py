import json

import pytest
import yaml

from kb.exchange.tools.rst import markdown

NEEDS = {
    "R_1": {
        "type": "req",
        "title": "停车",
        "content": "Within :math:`d \\le 2`, as :need:`S_1`.\n\n.. math::\n\n   a = v^2\n\nDone.",
        "status": "verified",
        "tags": ["safety"],
        "priority": "[[CPT-none]] ```",
        "lineno": 4,
        "links_back": ["S_1"],
    },
    "S_1": {"type": "spec", "title": "Brake", "links": ["R_1.wet", "R_404"]},
    "T_1": {"type": "test", "title": "Wall", "status": "passed", "tests": ["S_1"], "blocks": ["R_1"]},
}
SCHEMA = {"properties": {name: {"field_type": "links"} for name in ("links", "tests", "blocks")}}


def card(base, name):
    return yaml.safe_load(base.read(f"cards/{name}.yaml"))


def bring(base, *flags, versions=None, current=""):
    versions = versions or {"": {"needs": NEEDS, "needs_schema": SCHEMA}}
    base.write("needs.json", json.dumps({"current_version": current, "versions": versions}))
    return base.json("import", "needs", "needs.json", *flags, code=0)


def test_needs_under_an_empty_version(base):
    account = bring(base)
    assert [each["card"] for each in account["items"]] == ["CLM-R_1", "CLM-S_1", "VER-T_1"]
    assert [each["outcome"] for each in account["links"]] == ["linked", "noted", "linked", "linked"]
    need, spec, test = (card(base, each["card"]) for each in account["items"])
    assert need["statement"] == "Within $d \\le 2$, as [[CLM-S_1]].\n\n$$\na = v^2\n$$\n\nDone."
    assert "status: verified" in need["notes"] and "[[CPT-none]]" in need["notes"]
    assert (spec["statement"], spec["about"]) == ("Brake", ["CLM-R_1"])
    assert "R_1.wet" in spec["notes"] and "R_404" in spec["notes"]
    assert (test["verifies"], test["about"]) == (["CLM-S_1"], ["CLM-R_1"])
    assert base.status("CLM-R_1") == base.status("CLM-S_1") == "untested"
    assert base.rules() == ["stub"]


@pytest.mark.parametrize(
    ("typed", "text"),
    [
        (
            "So:\n\n.. code-block:: sh\n   :caption: Run\n\n   # go\n     f $a :math:`b`\n\nEnd.",
            "So:\n\n:caption: Run\n\n```sh\n# go\n  f $a :math:`b`\n```\n\nEnd.",
        ),
        ("- So::\n\n    a * b\n\n- Next", "- So:\n\n```\na * b\n```\n\n- Next"),
        (".. note::\n\n   .. code:: c\n\n      *p;", ".. note::\n\n```c\n*p;\n```"),
        (">>> a.__b__\n1", "```pycon\n>>> a.__b__\n1\n```"),
        (".. uml::\n\n   A -> B", "```\n.. uml::\n\n   A -> B\n```"),
        (".. math::\n   :label: e\n\n   a\n\n   b", ":label: e\n\n$$\na\n$$\n\n$$\nb\n$$"),
        ("```{code-block} py\n{need}`R`\n```\n{need}`R`", "```py\n{need}`R`\n```\n\n[[R]]"),
        (":need:`the rule <R>`, :need:`R.wet`, :need:`X`", "[[R|the rule]], [[R|R.wet]], :need:`X`"),
        ("`The spec <https://example.org/a_b>`_ :code:`x`", "[The spec](<https://example.org/a_b>) `x`"),
    ],
)
def test_code_and_references_arrive_whole(typed, text):
    assert markdown(typed, {"R"}) == text


def test_references_link_and_code_does_not(base):
    content = ":need:`the rule <A>` holds for ``m[[A]]``::\n\n   x = m[[A]]"
    bring(base, versions={"": {"needs": {"A": {"title": "a"}, "B": {"title": "b", "content": content}}}})
    expected = "the rule ([[CLM-A]]) holds for ``m[[A]]``:\n\n```\nx = m[[A]]\n```"
    assert card(base, "CLM-B")["statement"] == expected


def test_a_rebuilt_file_changes_nothing(base):
    bring(base)
    moved = NEEDS | {"R_1": NEEDS["R_1"] | {"lineno": 90}}
    account = bring(base, versions={"": {"needs": moved, "needs_schema": SCHEMA}})
    assert {each["outcome"] for each in account["items"] + account["links"]} == {"unchanged"}


def test_versions_and_a_file_with_no_schema(base):
    old = {"A": {"title": "a", "description": "Old.", "uses": ["B"], "uses_back": []}, "B": {"title": "b"}}
    versions = {"1": {"needs": old}, "2": {"needs": NEEDS}}
    account = bring(base, "--dry-run", versions=versions, current="2")
    assert [each["name"] for each in account["items"]] == ["R_1", "S_1", "T_1", "version '1'"]
    base.write("map.yaml", "types: {'*': AX}\nlinks: {uses: notes}\n")
    bring(base, "--version", "1", "--map", "map.yaml", versions=versions, current="2")
    assert card(base, "AX-A")["statement"] == "Old." and "uses → B" in card(base, "AX-A")["notes"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"versions": ', "needs.json:1:14: not JSON"),
        ("[]", "`versions`"),
        ('{"versions": {"": {"needs": {"A": 1}}}}', "`A`"),
        ('{"versions": {"": {"needs": {"A": {}, "A": {}}}}}', "given twice"),
        ('{"versions": {"1": {}, "2": {}}}', "--version"),
    ],
)
def test_bad_input_is_named(base, text, cause):
    base.write("needs.json", text)
    assert cause in base.kb("import", "needs", "needs.json", code=2).stderr
