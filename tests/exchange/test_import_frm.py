"""`kb import frm`: what a document becomes."""

import re
import textwrap
from pathlib import Path

import pytest
import yaml

from tests.support import AUTHOR, PROJECT, REVIEWER, Base, shared

DOCUMENTS = Path(__file__).parent / "documents"
CHINESE = (DOCUMENTS / "gripper.txt").read_text(encoding="utf-8")
ENGLISH = (DOCUMENTS / "gripper.md").read_text(encoding="utf-8")


@pytest.fixture
def empty(tmp_path):
    base = Base.create(tmp_path)
    base.write("kb.yaml", "format: 1\n")
    return base


def card_of(base, card="FRM-gripper"):
    return yaml.load(base.read(f"cards/{card}.yaml"), yaml.BaseLoader)


def imported(base, text, *flags, name="notes.md"):
    """The card that a document gives, and the report."""
    base.write(name, text)
    report = base.json("import", "frm", name, *flags, code=0)
    base.kb("lint", code=0)
    return card_of(base, report["items"][0]["card"]), report


def with_arguments(base, *lines):
    axioms = "- AX-1: a\n- AX-2: b\n- AX-3: c\n- TH-1: d\n- TH-2: e\n- OB-1: f\n"
    text = f"# FRM-x\n## Axioms\n{axioms}## Arguments\n" + "".join(f"- {line}\n" for line in lines)
    return imported(base, text)


def outcomes(report, outcome):
    return [entry for entry in report["items"] + report["links"] if entry["outcome"] == outcome]


def test_the_gtrs_document(empty):
    text = shared("sources/frm-2506.06664.txt").read_text(encoding="utf-8")
    card, report = imported(empty, text)
    assert [axiom["id"] for axiom in card["axioms"]] == ["AX-1", "AX-2", "AX-3", "AX-4"]
    assert [each["premises"] for each in card["arguments"]] == [
        ["AX-1"],
        ["AX-2"],
        ["AX-3"],
        ["AX-4"],
        ["OB-1"],
    ]
    assert card["arguments"][4]["type"] == "empirical"
    assert card["arguments"][4]["about"] == ["AR-1", "AR-2", "AR-3", "AR-4"]
    assert len(card["definitions"]) == 6
    assert [len(card["commentary"][voice]) for voice in ("author", "library")] == [1, 6]
    assert (card["source"], card["source_version"]) == ("PPR-2506.06664", "v1")
    formulas = re.compile(r"\\\(.*?\\\)")
    assert formulas.findall(empty.read("cards/FRM-2506.06664.yaml")) == formulas.findall(text) != []
    assert empty.gate() == "pending"
    assert empty.rules() == ["stub"] * 5
    assert not outcomes(report, "left-out")


@pytest.mark.parametrize("text", [CHINESE, ENGLISH], ids=["Chinese", "English"])
def test_both_languages_give_the_same_reasoning(empty, text):
    card, _ = imported(empty, text)
    assert (card["id"], card["source"], card["source_version"]) == ("FRM-gripper", "PPR-gripper", "v3")
    assert [axiom["id"] for axiom in card["axioms"]] == ["AX-1", "AX-2", "AX-3"]
    assert [(each["premises"], each.get("concludes"), each.get("type")) for each in card["arguments"]] == [
        (["AX-1", "AX-2", "AX-3"], ["TH-1"], None),
        (["TH-1"], None, None),
        (["OB-2"], None, "empirical"),
    ]
    assert card["arguments"][2]["about"] == ["AR-1", "AR-2"]
    assert card["observations"][0]["supports"] == ["TH-1"]
    assert (card["concepts"], card["about"]) == (["CPT-004"], ["DIS-002", "PPR-suction"])
    assert empty.rules() == ["stub"] * 4


def test_the_manuals_example(empty):
    manual = (PROJECT / "docs/review/notes.md").read_text(encoding="utf-8")
    card, report = imported(empty, re.search(r"```markdown\n(.*?)```", manual, re.DOTALL)[1])
    assert [(each["premises"], each["concludes"]) for each in card["arguments"]] == [
        (["AX-1", "AX-2"], ["TH-1"]),
        (["OB-1"], ["TH-1"]),
    ]
    assert (card["covers"], card["source_version"]) == (["Section 2"], "v3")
    assert [entry["reason"] for entry in outcomes(report, "noted")] == ["`concepts` takes only the ID"]
    assert empty.rules() == ["stub", "stub"]


def test_chinese_texts(empty):
    card, _ = imported(empty, CHINESE)
    assert card["title"] == "夹爪打滑的早期检测"
    assert card["covers"] == ["§2（模型、记号）", "§4"]
    assert card["definitions"] == [
        {"term": "滑移裕度（slip margin）", "text": r"\(m=\mu f_n-\lVert f_t\rVert\)，越小越危险。"},
        {"term": r"映射 \(g: x\mapsto m\)", "text": "从触觉读数到裕度。"},
    ]
    assert card["axioms"][1] == {
        "id": "AX-2",
        "title": "读数及时",
        "statement": "传感器的延迟短于一个控制周期。",
    }
    assert card["observations"][1] == {"id": "OB-2", "statement": "玻璃杯上的试验"}
    assert card["commentary"]["author"] == ["软物体留待以后。"]
    assert card_of(empty, "CPT-004")["title"] == "摩擦锥"


def test_markdown_texts(empty):
    card, _ = imported(empty, ENGLISH)
    assert card["title"] == "Early detection of slip"
    assert card["overview"].startswith(
        "A paper made up for this test. It predicts slip from the ratio of $f_t$"
    )
    assert card["covers"] == ["Section 2 (model, notation)", "Section 4"]
    assert card["definitions"] == [
        {
            "term": "Slip margin",
            "text": "what is left of the cone,\n$$\nm = \\mu f_n\n- \\lVert f_t\\rVert\n$$",
        },
        {"term": r"The map $g: x\mapsto m$", "text": "from readings to the margin."},
    ]
    assert [(axiom.get("title"), axiom["statement"]) for axiom in card["axioms"]] == [
        ("Coulomb friction", r"Each contact obeys $\lVert f_t\rVert\le\mu f_n$."),
        ("timely readings", "The sensor lags by less than one control period."),
        (None, "The object is rigid:\n- it doesn't bend;\n- it doesn't break."),
    ]
    assert card["theorems"] == [
        {"id": "TH-1", "title": "lead time", "statement": "The margin reaches zero before the object slips."}
    ]
    assert card["observations"][0]["locator"] == "Table 2"
    assert card["observations"][1]["statement"] == "Trials on glassware"
    assert card["commentary"]["library"][1] == r"Friction: $\mu$ is taken as known."


def as_markdown(text):
    text = re.sub(r"(?m)^(\d\. )", r"## \1", "# " + text)
    text = re.sub(r"(?m)^(作者评论|本库评论|Review Log)$", r"### \1", text)
    return re.sub(r"(?m)^• ((?:AX|AR|TH|OB)-\d(?:（.*?）)?)", r"• **\1**", text).replace("• ", "- ")


SPELLINGS = {
    "BOM and CRLF": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "Markdown": as_markdown,
    "stars": lambda text: text.replace("• ", "* "),
    "Word's bullets": lambda text: text.replace("• ", "\t•\t"),
    "trailing spaces": lambda text: text.replace("\n", "  \n"),
    "blank lines between bullets": lambda text: text.replace("。\n•", "。\n\n•"),
    "no blank lines": lambda text: re.sub(r"\n\n(?!本重建|其余)", "\n", text),
    "wrapped": lambda text: (
        text.replace("延迟", "延\n  迟").replace("，越小", "，\n越小").replace("连续", "连\n续")
    ),
}


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_a_document_saved_another_way_gives_the_same_card(empty, spelling):
    imported(empty, CHINESE)
    _, report = imported(empty, SPELLINGS[spelling](CHINESE))
    assert (report["items"][0]["outcome"], report["items"][0]["reason"]) == ("unchanged", None)


@pytest.mark.parametrize("width", range(30, 70, 3))
def test_wrapping_english_anywhere_changes_nothing(empty, width):
    lines = [
        "- AR-1 (from AX-1 and AX-2 to TH-1, by way of a long title): It takes AX-1 (the first), then AX-2.",
        "- AR-2 (empirical): The evidence in the summary and its comments support AR-1 and the argument",
    ]
    head = "FRM-x\n\nAxioms\n\n- AX-1: a\n- AX-2: b\n- TH-1: c\n\nArguments\n\n"
    imported(empty, head + "\n".join(lines))
    wrapped = (textwrap.fill(line, width, break_on_hyphens=False) for line in lines)
    assert imported(empty, head + "\n".join(wrapped))[1]["items"][0]["outcome"] == "unchanged"


@pytest.mark.parametrize(
    ("label", "premises", "concludes"),
    [
        ("(由 AX-1、AX-2 与 TH-1 推出 TH-2)", "AX-1 AX-2 TH-1", "TH-2"),
        ("（TH-2 由 TH-1 得到）", "TH-1", "TH-2"),
        ("(from TH-1 to TH-2)", "TH-1", "TH-2"),
        ("(derives TH-1 from AX-2)", "AX-2", "TH-1"),
        ("(AX-1 + AX-3 ⇒ TH-1, TH-2)", "AX-1 AX-3", "TH-1 TH-2"),
        ("(from AX-1..3)", "AX-1 AX-2 AX-3", ""),
        ("（由 AX-1～AX-3 推出）", "AX-1 AX-2 AX-3", ""),
        ("（由 AX-2 至 AX-3 推出）", "AX-2 AX-3", ""),
        ("(from AX-1/3)", "AX-1 AX-3", ""),
        ("(from AX‑2)", "AX-2", ""),
        ("(from FRM-x/AX-2)", "AX-2", ""),
        ("（由 AX-1 推出经验回放）", "AX-1", ""),
        ("（由 AX-1 推出，不依赖 AX-2）", "AX-1", ""),
        ("(from AX-1, without AX-2)", "AX-1", ""),
        ("(a title): By AX-2 and TH-1 it holds, hence TH-2", "AX-2 TH-1", "TH-2"),
        ("(from AX-1): Unlike AX-2 or TH-2, it is local, and this proves TH-1", "AX-1", "TH-1"),
        ("(from AX-1): This does not imply TH-1", "AX-1", ""),
        ("(from AX-1): 因此误差有界，这一点与另一处讨论过的那个 TH-1 无关", "AX-1", ""),
    ],
)
def test_premises_and_conclusions(empty, label, premises, concludes):
    (argument,) = with_arguments(empty, f"AR-1 {label}: so it goes.")[0]["arguments"]
    assert (argument["premises"], argument.get("concludes", [])) == (premises.split(), concludes.split())
    assert "type" not in argument


@pytest.mark.parametrize(
    ("text", "statement", "supports"),
    [
        ("Ten trials support TH-1.", "Ten trials", ["TH-1"]),
        ("Too noisy to support TH-1.", "Too noisy to support TH-1.", None),
        ("It is unclear whether this supports TH-1.", "It is unclear whether this supports TH-1.", None),
        ("Ten trials do not support TH-1.", "Ten trials do not support TH-1.", None),
        ("十次试验不支持 TH-1。", "十次试验不支持 TH-1。", None),
        ("十次试验并未能充分支持 TH-1。", "十次试验并未能充分支持 TH-1。", None),
        ("No trial supports TH-1.", "No trial supports TH-1.", None),
        ("Trials don't clearly support TH-1.", "Trials don't clearly support TH-1.", None),
        ("Ten trials agree with AX-1.", "Ten trials agree with AX-1.", None),
    ],
)
def test_an_empirical_premise_becomes_an_observation(empty, text, statement, supports):
    card, _ = with_arguments(empty, f"AR-1 (empirical): {text}")
    assert card["arguments"][0]["premises"] == ["OB-2"]
    assert (card["observations"][1]["statement"], card["observations"][1].get("supports")) == (
        statement,
        supports,
    )


def test_an_empirical_argument_that_names_its_observation_gets_no_other(empty):
    card, _ = with_arguments(empty, "AR-1 (empirical): OB-1 supports TH-1.")
    assert (card["arguments"][0]["premises"], len(card["observations"])) == (["OB-1"], 1)


def test_an_argument_as_a_premise_stands_for_its_conclusion_or_else_its_premises(empty):
    lines = "AR-1 (from AX-1 to TH-1): a", "AR-2 (from AX-2): b", "AR-3 (from AR-1 and AR-2): c"
    last = with_arguments(empty, *lines)[0]["arguments"][2]
    assert (last["premises"], last["about"]) == (["TH-1", "AX-2"], ["AR-1", "AR-2"])


def test_a_missing_part_is_reported_and_gets_no_stub(empty):
    lines = (
        "AR-1 (from AX-1 and AX-9): see [[TH-7]] and AR-2",
        "AR-2 (from AX-8): unfounded",
        "AR-3 (from AR-4): x",
    )
    card, report = with_arguments(empty, *lines, "AR-4 (from AX-1 and AR-5): y", "AR-5 (from AX-2): z")
    assert [(each["id"], each["premises"]) for each in card["arguments"]] == [
        ("AR-1", ["AX-1"]),
        ("AR-4", ["AX-1"]),
        ("AR-5", ["AX-2"]),
    ]
    assert "AR-2 (from AX-8): unfounded" in card["notes"]
    left_out = {entry["name"] for entry in outcomes(report, "left-out")}
    assert left_out >= {"AR-1 premises → AX-9", "AR-2 premises → AX-8", "[[TH-7]]", "AR-4 premises → AR-5"}
    assert report["files"] == ["cards/PPR-x.yaml", "cards/FRM-x.yaml"]


def test_what_has_no_place_is_kept_in_notes_and_reported(empty):
    unplaced = {
        4: "- AX-1: a second time",
        5: "- An axiom with no label",
        6: "- AX-1 and AX-2 are weak: both",
        8: "- Whose remark is this?",
        9: "- AX-2: a remark, and no axiom",
        11: "- AX-3: perhaps one day",
    }
    lines = {1: "# FRM-x", 2: "## Axioms", 3: "- AX-1: first", 7: "## Commentary", 10: "## Ideas"} | unplaced
    card, report = imported(empty, "\n".join(lines[number] for number in sorted(lines)))
    assert card["axioms"] == [{"id": "AX-1", "statement": "first"}]
    assert "commentary" not in card
    assert [line for line in card["notes"].split("\n") if line.startswith("-")] == list(unplaced.values())
    reported = [int(re.match(r"line (\d+)", entry["name"])[1]) for entry in outcomes(report, "noted")]
    assert reported == [4, 5, 6, 8, 9, 10, 11]


def test_words_formulas_and_addresses_make_no_stubs(empty):
    text = (
        "FRM-x\n\nOverview\n\nAn AR-based MAX-3 solver, $CPT-1$, https://example.org/PPR-2, CPT-1..CPT-900."
    )
    _, report = imported(empty, text)
    assert [entry["card"] for entry in outcomes(report, "stubbed")] == ["PPR-x", "CPT-1", "CPT-900"]
    assert "more than 100" in outcomes(report, "left-out")[-1]["reason"]


def test_a_review_log_signs_nothing(base):
    card, _ = imported(base, CHINESE, "--author", AUTHOR)
    assert f"G1 已通过，签发人 {REVIEWER}。" in card["notes"]
    assert base.gate("FRM-gripper") == "pending"
    assert not base.records("")
    base.kb("project", "FRM-gripper", code=1)


def test_cards_that_exist_are_linked_and_not_touched(base):
    base.write("cards/papers/mine.yml", "id: PPR-Gripper\ntitle: Mine  # a comment\nversion: v4\n")
    base.card("CPT-004", "definition: A cone.")
    before = base.snapshot()
    card, report = imported(base, ENGLISH + "\n- Compare FRM-2506.06664/TH-1 and FRM-other/TH-1.\n")
    assert card["source"] == "PPR-Gripper"
    assert card["about"] == ["DIS-002", "FRM-2506.06664/TH-1", "FRM-other", "PPR-suction"]
    assert {entry["card"] for entry in outcomes(report, "stubbed")} == {"DIS-002", "FRM-other", "PPR-suction"}
    assert before.items() <= base.snapshot().items()
    assert "source-version-outdated" in base.rules()


@pytest.mark.parametrize(
    ("name", "front", "flags", "expected"),
    [
        ("frm-a.txt", "Overview\n\nOf arXiv:2401.00001v2.", [], "FRM-a PPR-a v2"),
        ("b.md", "## Overview\nOf PPR-a on NAVSIM v2.", [], "FRM-a PPR-a unknown"),
        ("b.md", "# FRM-a\n## Overview\nUnlike PPR-c, PPR-a works.", [], "FRM-a PPR-a unknown"),
        (
            "b.md",
            "## 概述\nPPR-2401.00001 不同于 arXiv:2402.00002v5。",
            [],
            "FRM-2401.00001 PPR-2401.00001 unknown",
        ),
        (
            "b.md",
            "---\nid: FRM-a\nsource: PPR-c\nversion: 1.10\n---\n## Overview\nText.",
            [],
            "FRM-a PPR-c 1.10",
        ),
        ("b.md", CHINESE, ["--id", "FRM-a", "--source", "PPR-c", "--source-version", "7"], "FRM-a PPR-c 7"),
    ],
    ids=range(6),
)
def test_id_source_and_version(empty, name, front, flags, expected):
    card, report = imported(empty, front, *flags, name=name)
    assert [card["id"], card["source"], card["source_version"]] == expected.split()
    is_reported = "source_version" in [entry["name"] for entry in outcomes(report, "left-out")]
    assert is_reported == expected.endswith("unknown")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "doesn't read as a formalization"),
        (b"Dear all,\n\nlunch is at noon.\n", "doesn't read as a formalization"),
        (CHINESE.encode("gb18030"), ":1: the file is not UTF-8"),
        (ENGLISH.encode("utf-16"), "not UTF-8"),
        (b"x" * ((256 << 10) + 1), "over 256 KiB"),
        (b"FRM-x\n\nOverview\n\n" + b"CPT-1..CPT-100 " * 51, "over 5000 times"),
        (b"Overview\n\nText.", "Give --id FRM-slug"),
        (("e" + "\u0301\u0323" * 501).encode(), "combining marks"),
        (
            b"FRM-x\n- AR-1 (from CLM-1..CLM-100): a\n"
            + b"".join(b"- AR-%d (from AR-1): b\n" % number for number in range(2, 102)),
            "over 10000 links",
        ),
    ],
    ids=range(9),
)
def test_bad_input_is_named_and_writes_nothing(empty, content, message):
    empty.write("笔记.txt", content)
    before = empty.snapshot()
    assert message in empty.kb("import", "frm", "笔记.txt", code=2).stderr
    assert empty.snapshot() == before
