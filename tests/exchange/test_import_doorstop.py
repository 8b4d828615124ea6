import pytest
import yaml

TREE = {
    ".doorstop.yml": "settings: {digits: 3, prefix: REQ, sep: '-'}\nattributes: {defaults: !include x.yml}\n",
    "REQ-001.yml": "normative: false\nlinks: []\nreviewed: null\ntext: |\n  Safety\n",
    "REQ-002.yml": "header: Stop\nlevel: 1.10\n"
    "reviewed: c3RhbXA=\nstatus: approved\ntext: 在 $d \\le 2$ 内停车\n",
    "REQ-003.yml": "active: false\ntext: Old.\nlinks: [REQ-002]\n",
    "sub/REQ-004.yml": "text: See [[REQ-002]], not [[REQ-9]].\nlinks:\n- req2: null\n- REQ-001\n- REQ-003\n",
    "tests/.doorstop.yml": "settings: {itemformat: markdown, parent: REQ, prefix: TST}\n",
    "tests/TST001.md": "\ufeff---\r\nlinks:\r\n- REQ-002: bGluaw==\r\n---\r\n"
    "\r\n# Wall\r\n\r\nDrive.\r\n---\r\n",
    "tests/README.md": "Not an item.\n",
}


@pytest.fixture
def tree(base):
    for name, text in TREE.items():
        base.write(f"reqs/{name}", text)
    return base


def card(base, name):
    return yaml.safe_load(base.read(f"cards/{name}.yaml"))


def bring(base, *flags):
    return base.json("import", "doorstop", "reqs", *flags, code=0)


def test_items_and_links_are_mapped_and_accounted_for(tree):
    account = bring(tree)
    assert {each["name"]: each["card"] for each in account["items"]} == {
        "REQ-001": "DIS-REQ-001",
        "REQ-002": "CLM-REQ-002",
        "REQ-003": None,
        "REQ-004": "CLM-REQ-004",
        "TST001": "VER-TST001",
    }
    assert sorted(each["outcome"] for each in account["links"]) == ["left-out", *["linked"] * 3, "noted"]
    child, test = card(tree, "CLM-REQ-004"), card(tree, "VER-TST001")
    assert (child["assumes"], child["about"]) == (["CLM-REQ-002"], ["DIS-REQ-001"])
    assert child["statement"] == "See [[CLM-REQ-002]], not `[[REQ-9]]`."
    assert (test["title"], test["verifies"]) == ("Wall", ["CLM-REQ-002"])
    assert "Drive.\n---" in test["notes"] and "bGluaw==" in test["notes"]
    assert tree.rules() == ["stub"]


def test_a_status_and_a_stamp_are_only_notes(tree):
    bring(tree)
    found = card(tree, "CLM-REQ-002")
    assert found["statement"] == r"在 $d \le 2$ 内停车"
    assert "level: '1.10'\nreviewed: c3RhbXA=\nstatus: approved" in found["notes"]
    assert tree.status("CLM-REQ-002") == "untested" and not (tree.root / "ledger").exists()


def test_no_repeat_changes_anything_even_with_another_mapping(tree):
    bring(tree)
    tree.edit("cards/CLM-REQ-002.yaml", "title: Stop", "title: Mine")
    tree.write("map.yaml", "types: {REQ: AX}\n")
    before = tree.snapshot()
    assert bring(tree)["files"] == bring(tree, "--map", "map.yaml")["files"] == []
    assert tree.snapshot() == before


def test_a_mapping_changes_kinds_and_links(tree):
    tree.write("map.yaml", "types: {REQ: CPT, inactive: DIS}\nlinks: {links: broader}\n")
    bring(tree, "--map", "map.yaml")
    found = card(tree, "CPT-REQ-004")
    assert (found["broader"], found["about"]) == (["CPT-REQ-002"], ["DIS-REQ-001", "DIS-REQ-003"])


def test_links_in_a_circle_become_about(tree):
    tree.append("reqs/REQ-002.yml", "links: [REQ-004]\n")
    assert sum("cycle" in each["reason"] for each in bring(tree)["links"]) == 2
    assert card(tree, "CLM-REQ-002")["about"] == ["CLM-REQ-004"]


@pytest.mark.parametrize(
    ("file", "text", "cause"),
    [
        ("map.yaml", "types: {REQ: EVI}", "can't use `EVI`"),
        ("map.yaml", "links: {links: supports}", "can't use `supports`"),
        ("map.yaml", "typs: {}", "types"),
        ("reqs/REQ-005.yml", "text: a\ntext: b\n", "REQ-005.yml:2"),
        ("reqs/REQ-005.yml", "text: 停车".encode("gbk"), "UTF-8"),
        ("reqs/REQ2.yml", "text: a", "same UID"),
        ("reqs/.doorstop.yml", "[", "`prefix`"),
    ],
)
def test_bad_input_is_named_and_nothing_is_written(tree, file, text, cause):
    tree.write("map.yaml", "omit: []")
    tree.write(file, text)
    before = tree.snapshot()
    assert cause in tree.kb("import", "doorstop", "reqs", "--map", "map.yaml", code=2).stderr
    assert tree.snapshot() == before
