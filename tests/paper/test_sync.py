"""kb paper sync, and the errors of kb paper check."""

import json

import pytest
from markdown_it import MarkdownIt

GAIN = r"\kbvalue[.1f]{VER-wins}{difference}"
BAD = r"\kbclaim{CLM-open}{So}."


def rules(findings):
    return [each["rule"] for each in findings]


def test_markdown_changes_only_between_its_marks(lab):
    text = (
        "\ufeff# 结果  \r\n\r\nThe gain is <!--kb VER-wins:difference:.1f-->@<!--/kb-->. "
        "<!--kb CLM-wins-->It **is** <!-- kb VER-map:value:.1% -->#<!-- /kb --> so<!--/kb-->.\r\n"
        "`<!--kb VER-no:n-->1<!--/kb-->`\r\n```\r\n<!--kb VER-no:n-->\r\n```"
    )
    lab.paper("README.md", text.replace("@", "").replace("#<", "1<"))
    assert rules(lab.checked(code=1)) == ["value-outdated"] * 2
    assert lab.json("paper", "sync", code=0)["written"] == ["README.md"]
    assert lab.read("README.md") == text.replace("@", "12.0").replace("#<", "85.7%<")
    assert (lab.checked(code=0), lab.json("paper", "sync", code=0)["written"]) == ([], [])


@pytest.mark.parametrize(
    ("file", "mark"), [("a.md", "<!--kb VER-wins:difference:.1f--><!--/kb-->"), ("a.tex", GAIN)]
)
def test_sync_lists_the_sentences_to_read_again(lab, file, mark):
    assert lab.found(f"First. The gain, e.g. here, is\n{mark}, in all. Last.", file) == []
    lab.raise_gain()
    assert lab.json("paper", "sync", code=1)["changed"] == []
    assert "stale" in lab.read("kb-values.tex" if file == "a.tex" else file).lower().rpartition("12.0")[2]
    assert rules(lab.checked(code=1)) == ["value-stale"]
    lab.kb("run", "--stale")
    assert "shows 12.0, but VER-wins now gives 13.0" in lab.checked(code=1)[0]["message"]
    (change,) = lab.json("paper", "sync", code=0)["changed"]
    assert (change["before"], change["after"]) == ("12.0", "13.0")
    assert change["text"].startswith(f"The gain, e.g. here, is {mark[:20]}")
    assert change["text"].endswith(", in all.")
    assert lab.checked(code=0) == []


def test_a_number_that_was_edited_by_hand_is_outdated(lab):
    lab.found(GAIN)
    lab.write("paper/kb-values.tex", lab.read("paper/kb-values.tex").replace("\n", "\r\n"))
    assert lab.checked(code=0) == []
    lab.edit("paper/kb-values.tex", "{12.0}", "{21.0}")
    assert rules(lab.checked(code=1)) == ["value-outdated"]


def test_a_values_file_that_kb_did_not_write_is_kept(lab):
    lab.paper("main.tex", GAIN)
    lab.write("kb-values.tex", "mine")
    assert "didn't write" in lab.kb("paper", "sync", code=1).output
    assert lab.read("kb-values.tex") == "mine"


@pytest.mark.parametrize(
    "text",
    [
        "<!--kb VER-wins:n-->8\n\nA paragraph of mine.<!--/kb-->",
        "<!--kb VER-table-->\nA paragraph of mine.\n<!--/kb-->",
        "<!--kb VER-wins:n--> and no closing mark",
        "<!--kb CLM-wins-->On <!--kb VER-wins:n--> tasks, ours wins.<!--/kb-->",
        "<!--kb appendix-->\n- A list of mine.\n<!--/kb-->",
        "A closing mark alone<!--/kb-->",
    ],
)
def test_a_misplaced_mark_loses_no_text(lab, text):
    assert rules(lab.found(text, "a.md")) == ["paper-unreadable"]
    assert lab.read("a.md") == text


def test_a_markdown_table_shows_labels_as_text_and_may_be_padded(lab):
    labels = ["a|b", "*x*", "<!--/kb-->", "<b>", "[l](u)", "`", "$"]
    lab.odd_table(labels)
    assert lab.found("<!--kb VER-odd--><!--/kb-->\n\n<!--kb appendix--><!--/kb-->`a`", "a.md") == []
    html = MarkdownIt("commonmark").enable("table").render(lab.read("a.md"))
    assert all(f">{label.replace('<', '&lt;').replace('>', '&gt;')}</td>" in html for label in labels)
    lab.write("a.md", lab.read("a.md").replace(" |", "   |").replace("--:", "-----:"))
    assert lab.checked(code=0) == []
    lab.append("odd.csv", "<b>,9\n")
    lab.kb("paper", "sync", code=1)
    assert "stale" in lab.read("a.md")
    lab.kb("run", "VER-odd", code=0)
    lab.kb("paper", "sync", code=0)
    assert "stale" not in lab.read("a.md")


@pytest.mark.parametrize(
    ("text", "rule", "said"),
    [
        (r"\kbvalue{VER-wins}{diference}", "value-unknown", "did you mean difference?"),
        (r"\kbvalue{VER-win}{n}", "value-unknown", "did you mean VER-wins?"),
        (r"\kbvalue{CLM-wins}{n}", "value-unknown", "not a check"),
        (r"\kbvalue[.1z]{VER-wins}{n}", "value-unknown", "no format"),
        (r"\kbvalue[.1f]{VER-wins}{interval}", "value-unknown", "no number"),
        (r"\kbtable{VER-wins}", "value-unknown", "no table"),
        ("\\kbvalue[.1%]{VER-map}{value}\n", "paper-unreadable", r"a per cent sign is \%"),
        (r"\newcommand\v[1]{\kbvalue{VER-wins}{#1}}", "paper-unreadable", "can't expand"),
        (BAD, "claim-not-shown", "CLM-open is inconclusive"),
        (r"\kbclaim{CLM-loses}{So}.", "claim-not-shown", "CLM-loses is contradicted"),
        (r"\kbclaim{CLM-win}{So}.", "claim-not-shown", "did you mean CLM-wins?"),
        (r"\input{absent}", "paper-unreadable", "paper/absent.tex"),
        (r"\input{../../outside}", "paper-unreadable", "not inside the repository"),
        (r"\input{old/kb-values}", "paper-unreadable", "another copy"),
    ],
)
def test_what_fails_the_check(lab, text, rule, said):
    (finding,) = lab.found(text)
    assert (finding["rule"], finding["severity"], finding["line"]) == (rule, "error", 4)
    assert said in finding["message"] + finding["hint"]
    lab.kb("paper", "check", code=1)


def test_a_claim_under_an_unsigned_gate_is_not_shown(lab):
    lab.append("kb.yaml", "gates: {G2: {kind: VER}}\n")
    assert "CLM-wins is blocked" in lab.found(r"\kbclaim{CLM-wins}{So}.")[0]["message"]


def test_a_claim_that_is_only_consistent_draws_a_warning(lab):
    lab.edit("cards/CLM-wins.yaml", "statement:", "scope: {robot: arm}\nstatement:")
    lab.kb("run", "VER-wins", code=0)
    (finding,) = lab.found(r"\kbclaim{CLM-wins}{So}.")
    assert (finding["rule"], "scope" in finding["message"]) == ("claim-weak", True)


@pytest.mark.parametrize(
    ("text", "files"),
    [
        (
            r"\input{parts/a}",
            {"parts/a.tex": r"\input{parts/b.tex}", "parts/b.tex": BAD + r"\input{parts/a}"},
        ),
        (r"\include{a}", {"a.tex": BAD}),
        ("\\input a\n", {"a.tex": BAD}),
        (r"\import{parts/}{a}", {"parts/a.tex": r"\input{b}", "parts/b.tex": BAD}),
        (r"\subfile{parts/a}", {"parts/a.tex": BAD}),
        (r"\usepackage{xcolor,mine}", {"mine.sty": rf"\def\claim{{{BAD}}}"}),
        (r"A \% sign. " + BAD, {}),
        (r"\url{http://a.example/%20} " + BAD, {}),
        (r"\iffalse no \else " + BAD + r"\fi", {}),
        (r"\let\ifdraft\iffalse " + BAD + r"\ifdraft\fi", {}),
        ("\\ifShort\n\\end{document}\n\\fi\n" + BAD, {}),
        (r"\input{a}", {"a.tex": "\\ifx\\a\\b\\else\n  \\endinput\n\\fi\n" + BAD}),
        (r"\lstinline{50%} " + BAD, {}),
        (r"\RequirePackage{mine}", {"mine.sty": rf"\def\claim{{{BAD}}}"}),
        ("\\kbclaim %\n {CLM-open}\n{So}.", {}),
    ],
)
def test_what_tex_reads_is_checked(lab, text, files):
    for name, content in files.items():
        lab.write(f"paper/{name}", content)
    assert rules(lab.found(text)) == ["claim-not-shown"]


@pytest.mark.parametrize(
    "text",
    [
        f"% {BAD} \\input{{absent}}",
        rf"\\% {BAD}",
        rf"\iffalse \ifx\a\b\fi $a \iff b$ {BAD} \fi",
        f"\\begin{{verbatim}}\n{BAD}\n\\end{{verbatim}}",
        f"\\begin{{comment}}\n{BAD}\n\\end{{comment}}",
        rf"\verb|{BAD}|",
        f"\\end{{document}}\n{BAD}",
    ],
)
def test_what_tex_skips_is_not(lab, text):
    assert lab.found(text) == []


def test_a_name_that_only_tex_can_work_out_and_a_forgotten_input_draw_warnings(lab):
    text = rf"\documentclass{{article}}\input{{glyphtounicode}}\begin{{document}}\input{{\dir/a}} {GAIN}"
    assert rules(lab.found(text)) == ["input-not-followed", "values-file"]
    assert [lab.kb("paper", "check", *flags).exit_code for flags in ([], ["--strict"])] == [0, 1]


def test_a_file_that_is_not_utf8_is_named_with_its_cause(lab):
    lab.paper("a.md", "结果".encode("gbk"))
    assert "not UTF-8" in lab.checked(code=1)[0]["message"]


def test_two_main_files_share_the_values_of_their_folder(lab):
    lab.append("kb.yaml", "papers: [a.tex, b.tex]\n")
    lab.paper("a.tex", GAIN)
    assert lab.found(r"\kbvalue{VER-wins}{n}", "b.tex") == []


def test_an_old_id_still_finds_its_check(lab):
    lab.found(GAIN)
    lab.kb("rename", "VER-wins", "VER-gain", "--yes", code=0)
    lab.kb("run", "VER-gain", code=0)
    assert lab.checked(code=0) == []


def test_the_formats_of_lint(lab):
    lab.found(BAD)
    assert lab.kb("paper", "check", "--format", "github").stdout.startswith(
        "::error file=paper/main.tex,line=4"
    )
    (result,) = json.loads(lab.kb("paper", "check", "--format", "sarif").stdout)["runs"][0]["results"]
    assert result["ruleId"] in lab.kb("explain").output


def test_with_no_manuscript_the_workflow_passes_and_sync_says_what_to_add(lab):
    assert "paper check" in lab.read(".github/workflows/kb.yml")
    lab.kb("paper", "check", code=0)
    assert "kb paper sync paper/main.tex" in lab.kb("paper", "sync", code=2).output


def test_the_appendix(lab):
    lab.found(r"\kbclaim{CLM-wins}{So}: \kbvalue{VER-map}{value}")
    claim, measured = lab.json("paper", "appendix", code=0)["claims"]
    (check,) = claim["checks"]
    assert (claim["status"], check["verdict"], check["n"]) == ("supported", "meets", 8)
    # Student's t for the gains is 12 ± 2.365 × 1.309 / √8.
    assert check["result"].startswith("difference = 12.0 [10.9, 13.1] (95% paired Student")
    assert "results/{method}/{task}.csv; 48 of 72 rows" in check["data"]
    assert (measured["id"], measured["checks"][0]["result"]) == ("VER-map", "value = 0.8565")
    assert lab.kb("paper", "appendix").output.startswith(r"\begin{description}")
    assert lab.kb("paper", "appendix", "--format", "markdown").output.startswith("- **CLM-wins**")


def test_impact_and_diff_name_the_sentences(lab):
    lab.found(rf"\kbclaim{{CLM-wins}}{{Ours is ahead}}. By {GAIN}. mAP is \kbvalue{{VER-map}}{{value}}.")
    both = [rf"By {GAIN}.", r"\kbclaim{CLM-wins}{Ours is ahead}."]
    for card in ("CLM-wins", "VER-wins"):
        assert sorted(each["text"] for each in lab.json("impact", card)["sentences"]) == both
    lab.commit()
    assert lab.json("diff", "HEAD")["sentences"] == []
    lab.raise_gain()
    lab.kb("run", "--stale")
    assert sorted(each["text"] for each in lab.json("diff", "HEAD")["sentences"]) == both
    for flags in ([], ["--markdown"]):
        assert f"paper/main.tex:4: By {GAIN}." in lab.kb("diff", "HEAD", *flags).output


def test_marks_that_a_macro_may_include_fail_the_check(lab):
    lab.write("paper/parts/a.tex", BAD)
    (finding,) = lab.found(r"\newcommand\part[1]{\input{parts/#1}}\part{a}")
    assert (finding["severity"], "paper/parts/a.tex" in finding["message"]) == ("error", True)


def test_an_old_copy_of_the_values_that_tex_finds_first_is_an_error(lab):
    lab.write("paper/parts/a.tex", r"\input{kb-values}")
    lab.write("paper/parts/kb-values.tex", "")
    assert "another copy" in lab.found(r"\import{parts/}{a}")[0]["message"]


def test_a_class_may_include_the_values(lab):
    lab.write("paper/mine.cls", r"\LoadClass{article}\input{kb-values}")
    assert lab.found(rf"\documentclass{{mine}}\begin{{document}}{GAIN}\end{{document}}") == []


@pytest.mark.parametrize(
    ("text", "is_code"),
    [
        ("A stray ` here.\n\nOn @ tasks.\n\nAnd `code`.", False),
        ("- A stray `\n- on @ tasks, `code`", False),
        (r"Not \`@\` code", False),
        (r"`C:\` and @ and `code`", False),
        ("1. Type:\n\n    ~~~\n    @\n    ~~~", True),
        ("Type:\r\n\r\n    @\r\n", True),
        ("Type ```@```.", True),
    ],
)
def test_code_is_what_markdown_shows_as_code(lab, text, is_code):
    lab.append("kb.yaml", "papers: [a.md, ./a.md]\n")
    lab.write("a.md", text.replace("@", "<!--kb VER-wins:n-->7<!--/kb-->"))
    assert rules(lab.checked()) == ([] if is_code else ["value-outdated"])


def test_a_manuscript_is_listed_once_from_any_folder(lab):
    lab.write("论文/notes.md", "It gains <!--kb VER-wins:difference:.0f--><!--/kb-->.\n")
    before = lab.read("kb.yaml")
    lab.kb("-C", lab.root / "论文", "paper", "sync", "notes.md", code=0)
    lab.kb("paper", "sync", "./论文/notes.md", code=0)
    assert "-->12<!--" in lab.read("论文/notes.md")
    assert lab.read("kb.yaml").replace("papers:\n  - 论文/notes.md\n", "") == before


@pytest.mark.parametrize("file", ["absent.tex", "map.csv", "../outside.md"])
def test_a_file_that_is_no_manuscript_is_not_listed(lab, file):
    lab.write("../outside.md", "Text.\n")
    before = lab.snapshot()
    assert file in lab.kb("paper", "sync", file, code=2).output
    assert lab.snapshot() == before
