"""Whatever the document: no word is lost, no formula changes, and the result is sound or a clear error."""

import json
import re
from pathlib import Path
from tempfile import TemporaryDirectory

import yaml
from hypothesis import example, given, settings
from hypothesis import strategies as st

from tests.support import AUTHOR, Base

# Each @ becomes a word that occurs nowhere else, and each % a formula.
LINES = [
    *("", "", "", "---", "===", "```", "```@", "$$", "\\[", "\\]", "| @ | @ |", "> @", "<<<<<<< @"),
    *(
        "Overview",
        "## 1. Definitions",
        "2. 公理（@）",
        "**Theorems**",
        "# Evidence (@)",
        "五、论证",
        "Commentary",
    ),
    *(
        "作者评论",
        "- Library commentary:",
        "### Review Log",
        "入库概念（@）：",
        "## @",
        "3. @",
        "**@**",
        "#### @ #",
    ),
    *(
        "@ % @",
        "@：%",
        "@: @.",
        "@（@）：",
        "**@** @ %",
        "@ (CANDIDATE): @",
        "@ — @",
        "@ → CPT-1：@",
        "作者评论：@",
    ),
    *(
        "作者评论（@）：@",
        "Source: PPR-1 @",
        "This card covers @ and @.",
        "@ [[CPT-2]] [[no-@]] [[AX-7]]",
        "@\t@",
    ),
    *(
        "AX-1（@）：@ %",
        "**AX-2 (@):** @",
        "**AX-3 @** @",
        "AX-4 @: @",
        "AX-5",
        "AX-6 (@)",
        "AX-1 (@",
        "TH-1. @",
    ),
    *(
        "OB-1 (Table 1): @",
        "AR-1（由 AX-1..AX-3 推出 TH-1 @）：@",
        "AR-2（经验支撑）：@ 支撑 AR-1 @",
        "AR-3: @ %",
    ),
    *("AR-4 (from AR-1 @)", "### AX-8 (@)", "### TH-2: @", "@ FRM-y/TH-1 DIS-1..3"),
]
MARKERS = ["", "", "• ", "- ", "* ", "1. ", "  ", "  - ", "\t"]
lines = st.lists(st.tuples(st.sampled_from(MARKERS), st.sampled_from(LINES)).map("".join), max_size=30)
FRAGMENTS = [
    *LINES,
    *MARKERS,
    *"\n\n\n\r()（）[]:：*`$\\#'\"\x07\x85\u2028\ufeff",
    "[[",
    "]]",
    "..",
    "AR-",
    "FRM-x",
]
noise = st.lists(st.sampled_from(FRAGMENTS) | st.text(max_size=3), max_size=40).map("".join)


def texts(value):
    if isinstance(value, str):
        return [value]
    return [
        text for member in (value.values() if isinstance(value, dict) else value) for text in texts(member)
    ]


def import_twice(document):
    """All the text of the card, or the error."""
    with TemporaryDirectory() as folder:
        base = Base(Path(folder))
        base.write("kb.yaml", "format: 1\n")
        base.write("document.md", document)
        command = "import", "frm", "document.md", "--author", AUTHOR, "--id", "FRM-x"
        result = base.kb(*command, "--json")
        if result.exit_code:
            assert not (base.root / "cards").exists()
            return None, result.stderr
        assert "cards/FRM-x.yaml" in json.loads(result.stdout)["files"]
        base.kb("lint", code=0)
        again = base.json(*command, code=0)
        assert (again["items"][0]["outcome"], again["files"]) == ("unchanged", [])
        return "\n".join(texts(yaml.load(base.read("cards/FRM-x.yaml"), yaml.CBaseLoader))), ""


@settings(max_examples=150)
@given(lines)
@example(["* ", "* ", "## 1. Definitions"])
def test_every_word_and_formula_ends_up_in_the_card(lines):
    pieces = []

    def piece(mark):
        number = len(pieces)
        pieces.append(f"w{number}词" if mark[0] == "@" else rf"\(\tau_{{{number}}}: a**b \# (c\)")
        return pieces[-1]

    kept, error = import_twice(re.sub("[@%]", piece, "\n".join(lines)))
    if kept is None:
        assert "doesn't read as a formalization" in error
    else:
        assert [each for each in pieces if each not in kept] == []


@settings(max_examples=150)
@given(st.sampled_from(["", "Axioms\n\n", "Definitions\n\n", "Arguments\n\n- AX-1: a\n- AR-1 "]), noise)
def test_any_text_gives_a_sound_card_or_a_clear_error(start, text):
    kept, error = import_twice(start + text)
    assert kept or re.search("doesn't read as a formalization|not UTF-8", error), error
