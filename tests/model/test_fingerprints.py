import hashlib
import re
import unicodedata

import pytest
import yaml
from hypothesis import example, given
from hypothesis import strategies as st

from kb.model.cards import Claim
from kb.model.fingerprint import fingerprint
from kb.store import yamlread, yamlwrite
from kb.store.document import Document
from kb.store.tree import content_digest
from tests.support import CHECK, FRM, FRM_FILE


@pytest.mark.parametrize(
    ("card", "canonical"),
    [
        (
            "CPT-vocabulary",
            '{"aliases":["轨迹词表"],'
            '"definition":"A fixed set of candidate trajectories that a planner scores.",'
            '"id":"CPT-vocabulary","title":"Trajectory vocabulary"}',
        ),
        (
            CHECK,
            '{"basis":"synthetic","control":{"where":{"policy":"reckless"}},"data":"data/episodes.csv",'
            '"descriptive":true,"expect":{"cvar":{"max":10.0}},"id":"VER-tail","method":"cvar",'
            '"params":{"column":"cost","confidence":"0.75","min_tail":"2"},'
            '"title":"Tail cost of ten made-up episodes","verifies":["CLM-tail-within-budget"],'
            '"where":{"policy":"careful"}}',
        ),
        (
            f"{FRM}/AR-1",
            '{"concludes":["TH-1"],"id":"AR-1","premises":["AX-1"],'
            '"statement":"Train on the dense vocabulary, and drop half of it to match inference."}',
        ),
    ],
)
def test_digests_follow_the_documented_form(base, card, canonical):
    assert base.summary(card)["fingerprint"] == hashlib.sha256(f"kb-card-1\n{canonical}".encode()).hexdigest()


def resaved(**options):
    return lambda text: yaml.safe_dump(yaml.safe_load(text), **options)


REFORMATS = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "bom": lambda text: "\ufeff" + text,
    "comments": lambda text: "# top\n" + text.replace("\naxioms:", " # why\n# more\naxioms:"),
    "sorted keys, narrow lines": resaved(width=30, allow_unicode=True),
    "flow style": resaved(default_flow_style=True),
    "double quotes": resaved(default_style='"', allow_unicode=False),
    "blocks": lambda text: text.replace("overview: ", "overview: |+\n  "),
    "tags and notes": lambda text: text.replace("  - id: AX-1", "  - id: AX-1\n    notes: N") + "tags: [x]\n",
    "stated defaults": lambda text: (
        text.replace("  - id: AR-1", "  - id: AR-1\n    type: derivation") + "stub: false\ncovers: []\n"
    ),
    "zero-width spaces": lambda text: (
        "\u200b" + text.replace("AX-1", "AX-1\u200b").replace("Each", "Ea\u2060ch")
    ),
    "document markers": lambda text: f"---\n{text}...\n",
}


@pytest.mark.parametrize("reformat", REFORMATS.values(), ids=REFORMATS)
def test_reformatting_keeps_the_review(signed, reformat):
    text = signed.read(FRM_FILE)
    if "!!" in (new := reformat(text)):
        new = new.replace("!!int ", "")
    assert new != text
    signed.write("cards/moved/here.yml", new)
    (signed.root / FRM_FILE).unlink()
    assert signed.findings() == []
    assert signed.gate() == "signed"


def test_link_order_and_normal_form_are_ignored(base):
    base.card("CLM-a", "statement: café\nconcepts: [CPT-cvar, CPT-vocabulary]")
    before = base.summary("CLM-a")["fingerprint"]
    base.card(
        "CLM-a", unicodedata.normalize("NFD", "statement: ' café '\nconcepts: [CPT-vocabulary, CPT-cvar]")
    )
    assert base.summary("CLM-a")["fingerprint"] == before


def test_trimming_the_ends_of_lines_keeps_the_review(base):
    base.append(FRM_FILE, "covers: |\n  One \n  two\t\n\n    \n  three\n")
    base.sign()
    base.write(FRM_FILE, "\n".join(line.rstrip() for line in base.read(FRM_FILE).splitlines()))
    assert base.gate() == "signed"
    base.edit(FRM_FILE, "  three", "      three")
    assert base.gate() == "outdated"


texts = (
    st.text(st.characters(codec="utf-8", exclude_characters="\u200b\u2060\ufeff"), min_size=1)
    .map(lambda text: unicodedata.normalize("NFC", re.sub(r"[ \t]+\n", "\n", text.strip())))
    .filter(bool)
)


@given(texts, texts)
def test_different_statements_have_different_fingerprints(one, other):
    first, second = (fingerprint(Claim(id="CLM-a", title="t", statement=text)) for text in (one, other))
    assert (first == second) == (one == other)


@given(
    st.dictionaries(
        st.sampled_from(["title", "statement", "quote"]), texts | st.lists(texts, min_size=1), min_size=1
    )
)
@example({"quote": ["Note:\u3000a", "-\xa0b"]})
def test_what_is_written_reads_back(data):
    assert yamlread.parse(Document("x", yamlwrite.dump(data)), []) == data


@given(
    st.lists(st.binary(max_size=6).filter(lambda b: b"\r" not in b and b"\xef" not in b)), st.integers(3, 9)
)
def test_a_file_digest_ignores_line_ends_at_any_chunk_size(lines, size):
    unix = b"\n".join(lines)
    windows = b"\xef\xbb\xbf" + unix.replace(b"\n", b"\r\n") + b"\r\n"
    chunks = [windows[at : at + size] for at in range(0, len(windows), size)]
    assert content_digest(chunks) == hashlib.sha256(unix.rstrip(b"\n")).hexdigest()
