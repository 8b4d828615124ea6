import json

import pytest
import yaml

ZOTERO = {
    "id": "http://zotero.org/users/1/items/AB12CD34",
    "type": "article",
    "title": "Slip in <i>E. coli</i> &amp; 10<sup>4</sup> grippers",
    "author": [
        {"family": "Sample", "given": "Jan", "non-dropping-particle": "van der"},
        {"family": "张", "given": "三"},
        {"literal": "Search and Rescue Lab"},
    ],
    "issued": {"date-parts": [["2098", 6, 1]]},
    "DOI": "https://doi.org/10.1000/AB",
    "note": "arXiv:9801.00020v2 [cs]",
    "keyword": "risk, 规划",
    "abstract": "It costs $5, see [[this]].",
    "volume": 7,
}


def take(base, data, code=0):
    base.write("in.json", data if isinstance(data, str) else json.dumps(data))
    return base.kb("import", "csl", "in.json", code=code).output


def test_each_field_has_a_place(base):
    take(base, [ZOTERO])
    card = yaml.safe_load(base.read("cards/PPR-AB12CD34.yaml"))
    notes = card.pop("notes")
    assert card == {
        "id": "PPR-AB12CD34",
        "title": "Slip in E. coli & 10<sup>4</sup> grippers",
        "authors": ["reviewer@example.org"],
        "tags": ["risk", "规划"],
        "creators": ["Jan van der Sample", "张三", "Search and Rescue Lab"],
        "year": 2098,
        "arxiv": "9801.00020",
        "doi": "10.1000/AB",
        "version": "v2",
    }
    assert all(text in notes for text in (ZOTERO["abstract"], "2098-6-1", "volume"))
    base.kb("lint", code=0)
    assert "1 unchanged" in take(base, [ZOTERO])


def test_a_paper_that_is_here_gets_no_second_card(base):
    base.card("PPR-mine", "doi: 10.1000/ab")
    assert "it is here already, as PPR-mine" in take(base, ZOTERO)


def test_another_paper_with_a_taken_key_gets_its_own_card(base):
    first, second, third = ({"id": 1, "title": title} for title in ("First", "Second", "Third"))
    assert "Wrote 2 files" in take(base, [first, second, first])
    assert "Wrote 1 file" in take(base, [third])
    assert "Wrote 0 files" in take(base, [first, second, third])


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("[{", "is not CSL-JSON"),
        ([ZOTERO, 3], "item 2 is not"),
        ({"a": 1}, "item 1"),
        ("[" * 40 + "]" * 40, "nested"),
    ],
)
def test_a_malformed_file_writes_nothing(base, data, message):
    assert message in take(base, data, code=2)
    assert not (base.root / "cards/PPR-AB12CD34.yaml").exists()
