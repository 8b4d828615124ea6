"""kb claim, kb data, and a check's values in kb show."""

import re
import shlex

import pytest

from kb.cli import claim
from tests.support import Base

DATA = ["--data", "results/{method}/{task}.csv"]
COMPARE = [*DATA, "--where", "step=2", "--column", "reward", "--by", "method", "--a", "ours", "--b", "base"]
COMPARE += ["--unit", "task", "--average-over", "seed"]
GAINS = [10, 11, 12, 13, 14, 12, 11, 13]


@pytest.fixture
def logs(tmp_path):
    base = Base.create(tmp_path)
    base.kb("init", code=0)
    for task, gain in enumerate(GAINS):
        for method, reward in (("base", 100 * task), ("ours", 100 * task + gain)):
            rows = f"step,seed,reward\n1,1,0\n1,2,0\n2,1,{reward - 1}\n2,2,{reward + 1}\n"
            base.write(f"results/{method}/t{task}.csv", rows)
    return base


@pytest.fixture
def terminal(monkeypatch):
    monkeypatch.setattr(claim, "on_a_terminal", lambda: True)


def test_one_command_writes_the_cards_and_says_the_verdict(logs):
    printed = logs.kb(
        "claim", "wins", "我们的方法 beats $b$: really.", *COMPARE, "--claim", "higher", code=0
    ).output
    assert printed.startswith("supported")
    assert "12" in printed
    assert "used 32 of 64 rows in 16 files" in printed
    assert (logs.rules(), logs.status("CLM-wins")) == ([], "supported")
    assert logs.json("show", "CLM-wins")["fields"]["statement"] == "我们的方法 beats $b$: really."
    assert logs.json("show", "VER-wins")["values"]["difference"] == 12
    assert "difference: 12" in logs.kb("show", "VER-wins", code=0).output
    logs.kb("run", "--verify", code=0)


def test_a_wrong_number_in_the_statement_is_said_beside_the_verdict(logs):
    printed = logs.kb("claim", "wins", "Ours wins by 21.5.", *COMPARE, "--claim", "higher", code=0).output
    assert "the statement says 21.5" in printed


def test_a_false_claim_is_written_too(logs):
    done = logs.json("claim", "loses", "Ours is worse.", *COMPARE, "--claim", "lower", code=1)
    assert (done["status"], logs.status("CLM-loses")) == ("contradicted", "contradicted")


@pytest.mark.parametrize(
    ("flags", "method", "status"),
    [
        (["--unit", "task", "--average-over", "seed", "--at-least", "-900"], "estimate", "supported"),
        (["--unit", "task", "--average-over", "seed", "--at-least", "350"], "estimate", "inconclusive"),
        (["--where", "task=t1", "--where", "seed=1", "--equals", "110"], "value", "supported"),
        (["--where", "task=t1", "--where", "seed=1", "--equals", "110.1"], "value", "contradicted"),
    ],
)
def test_the_flags_choose_the_method(logs, flags, method, status):
    rows = [*DATA, "--where", "step=2", "--where", "method=ours", "--column", "reward"]
    assert logs.json("claim", "one", "A figure.", *rows, *flags)["status"] == status
    assert f"method: {method}" in logs.read("cards/VER-one.yaml")


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        (COMPARE, "give --claim"),
        (["--column", "reward"], "give --data"),
        ([*DATA, "--column", "reward", "--claim", "higher"], "for one, give --at-least"),
        ([*COMPARE, "--claim", "same"], "give --margin"),
        ([*COMPARE, "--claim", "higher", "--column", "rewrd"], "reward"),
        ([*COMPARE, "--claim", "higher", "--a", "theirs"], "theirs"),
        ([*COMPARE, "--claim", "higher", "results/base/t1.csv"], "in quotes"),
        (["--data", "none/*.csv", "--column", "x", "--at-least", "1"], "none/*.csv"),
    ],
)
def test_with_no_result_nothing_is_written(logs, flags, said):
    before = logs.snapshot()
    done = logs.kb("claim", "wins", "Ours wins.", *flags)
    assert done.exit_code != 0
    assert said in done.output
    assert logs.snapshot() == before


def test_a_slug_that_is_taken_is_refused(logs):
    logs.kb("claim", "wins", "Ours wins.", *COMPARE, "--claim", "lower", code=1)
    before = logs.snapshot()
    assert "another slug" in logs.kb("claim", "wins", "Ours wins.", *COMPARE, "--claim", "higher").output
    assert logs.snapshot() == before


def test_on_a_terminal_it_asks_and_offers_what_it_found(logs, terminal):
    answers = ["compare", "method", "reward", "ours", "base", "task", "seed", "stp=2", "step=2", "", "higher"]
    printed = logs.kb("claim", "wins", "Ours wins.", *DATA, typed="\n".join(answers) + "\n", code=0).output
    assert "Which system is the claim about? base, ours" in printed
    assert logs.json("show", "VER-wins")["values"]["difference"] == 12


def test_data_previews_a_selection_and_writes_nothing(logs):
    before = logs.snapshot()
    flags = [DATA[1], "--where", "task!=t0", "--last", "step", "--last-per", "method,task,seed"]
    found = logs.json("data", *flags, code=0)
    assert (found["reading"]["rows_read"], found["reading"]["rows_used"]) == (64, 28)
    values = {column["name"]: column["values"] for column in found["columns"]}
    assert (values["method"], values["step"]) == (["base", "ours"], ["2"])
    assert "used 28 of 64 rows in 16 files" in logs.kb("data", *flags, code=0).output
    assert logs.snapshot() == before


@pytest.mark.parametrize("data", ["results/ours/t1.csv", "results/**", "copy.csv"])
def test_a_sealed_file_is_neither_previewed_nor_claimed_on(logs, terminal, data):
    logs.write("copy.csv", logs.read("results/ours/t1.csv"))
    logs.card("PRO-once", "rules: [One try.]\nholdout: [results/ours/t1.csv]")
    logs.commit()
    logs.kb("freeze", "PRO-once", code=0)
    flags = ["--column", "reward", "--at-least", "0"]
    for command in (
        ["data", data],
        *(["claim", "a", "It is.", "--data", data, *more] for more in ([], flags)),
    ):
        done = logs.kb(*command)
        assert (done.exit_code != 0, "sealed by PRO-once" in done.output, "110" in done.output) == (
            True,
            True,
            False,
        )


def advised(output, flag):
    return shlex.split(re.search(f"`({flag}[^`]*)`", output)[1])


def test_advice_is_given_as_flags_that_work(logs):
    (logs.root / "results/base/t1.csv").unlink()
    command = ["claim", "wins", "Ours wins.", *COMPARE[:-2], "--where", "task!=t0", "--claim", "higher"]
    command += advised(logs.kb(*command).output, "--average-over")
    refused = logs.kb(*command).output
    assert "`--unpaired`" in refused
    assert logs.json(*command, *advised(refused, "--where"), code=0)["runs"][0]["values"]["n"] == 6


def test_the_advice_on_last_names_its_own_flag(logs):
    command = ["data", "results/ours/t1.csv"]
    flags = advised(logs.kb(*command, "--last", "step").output, "--last step")
    assert logs.json(*command, *flags, code=0)["reading"]["rows_used"] == 2


def test_a_condition_as_a_mapping_replaces_no_other(logs):
    found = logs.json("data", DATA[1], "--where", "task!=t0", "--where", "{task: {not: [t1]}}")
    assert found["reading"]["rows_used"] == 48


def test_last_keeps_a_row_of_each_run(logs):
    logs.append("results/ours/t1.csv", "3,1,111\n")
    flags = [*DATA, *COMPARE[4:], "--last", "step", "--claim", "higher"]
    assert logs.json("claim", "wins", "Ours wins.", *flags, code=0)["runs"][0]["values"]["n"] == 8


def test_a_bound_may_be_a_percentage(logs):
    logs.write("e.csv", "ok\n" + "1\n" * 50)
    logs.kb("claim", "ok", "It works.", "--data", "e.csv", "--column", "ok", "--at-least", "90%", code=0)
    assert "at_least: 0.90" in logs.read("cards/VER-ok.yaml")


def test_an_error_after_the_questions_costs_no_answers(logs, terminal):
    answers = ["compare", "method", "reward", "ours", "base", "task", "seed", "", "higher"]
    printed = logs.kb("claim", "wins", "Ours wins.", *DATA, typed="\n".join(answers) + "\n").output
    assert "Nothing was written" in printed
    command = shlex.split(re.search("^kb (claim .*)", printed, re.MULTILINE)[1])
    assert logs.json(*command, "--where", "step=2", code=0)["runs"][0]["values"]["difference"] == 12


@pytest.mark.parametrize(("bound", "said"), [("min: 12", "crosses"), ("min: 20", "That fails `expect`")])
def test_the_sentence_comes_first(logs, bound, said):
    printed = logs.kb(
        "claim", "wins", "Ours wins.", *COMPARE, "--expect", f"{{difference: {{{bound}}}}}"
    ).output
    assert printed.splitlines()[1].strip().startswith("ours compared with base") and said in printed


def test_the_hint_for_a_folder_is_a_pattern_that_works(logs):
    logs.write("results/notes.md", "Not a table.")
    pattern = re.search("such as '(.+?)'", logs.kb("data", "results/", code=2).output)[1]
    assert "64 rows in 16 files" in logs.kb("data", pattern, code=0).output


def test_a_claim_that_holds_says_how_to_cite_it(logs):
    assert "kbclaim" not in logs.kb("claim", "loses", "We lose.", *COMPARE, "--claim", "lower", code=1).output
    printed = logs.kb("claim", "wins", "We win.", *COMPARE, "--claim", "higher", code=0).output
    body = re.search("In a paper, write (.+)\\. Then", printed)[1]
    preamble = "\\documentclass{article}\n\\input{kb-values}\n"
    logs.write("main.tex", f"{preamble}\\begin{{document}}\n{body}\n\\end{{document}}\n")
    logs.kb("paper", "sync", "main.tex", code=0)
    logs.kb("paper", "check", "--strict", code=0)


def test_a_claim_that_inherits_a_failure_is_not_offered_for_a_paper(logs):
    statement = "Ours earns more reward than the baseline."
    logs.kb("claim", "first", statement, *COMPARE, "--claim", "higher", "--margin", "50", code=1)
    printed = logs.kb("claim", "again", statement, *COMPARE, "--claim", "higher", code=1).output
    assert printed.startswith("inconclusive") and "kbclaim" not in printed
    assert "The check meets, but the claim is inconclusive" in printed


@pytest.mark.parametrize(("figure", "status"), [("362", "supported"), ("363", "contradicted")])
def test_the_advice_for_a_stated_mean_works(logs, figure, status):
    flags = [*DATA, "--where", "step=2", "--where", "method=ours", "--column", "reward", "--equals", figure]
    assert "add `--statistic mean`" in logs.kb("claim", "mean", "A mean.", *flags, code=2).output
    assert logs.json("claim", "mean", "A mean.", *flags, "--statistic", "mean")["status"] == status


@pytest.mark.parametrize(("figure", "status"), [("12.0", "supported"), ("12.1", "contradicted")])
def test_a_stated_difference(logs, figure, status):
    assert logs.json("claim", "gain", "A gain.", *COMPARE, "--equals", figure)["status"] == status
