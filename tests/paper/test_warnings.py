"""Typed results, and wording beyond the evidence. The sentences are model-written."""

import pytest

OPEN = r"\kbvalue{VER-open}{difference}"
WINS = r"\kbvalue{VER-wins}{difference}"
SIMULATED = r"\kbvalue{VER-simulated}{difference}"
TABLE = (
    r"\begin{table}\caption{%s}\begin{tabular}{p{2.5cm}rr} A & 0.61 & 85.7 \\ B & 0.52 & 80.1\end{tabular}"
)
TABLE += r"\end{table}"


def typed(findings):
    assert {each["rule"] for each in findings} <= {"number-without-source"}
    return [each["message"].partition(" is tied")[0] for each in findings]


def test_results_are_told_from_other_numbers(lab):
    text = r"""
    We reach an accuracy of 91.3\% and $28.4 \pm 0.2$ BLEU, $2.5\times$ faster.
    准确率达到了76.1\%，学习率设为0.01。
    As Table~2.1 and Section 4.2 show, GPT-3.5 and Llama 3.1 improved in 2024 with
    PyTorch 1.13~\cite[p.~3.5]{a1.5}.
    With an accuracy after dropout 0.1, a learning rate of 0.001 and $\lambda = 0.5$,
    the 95\% confidence interval of the error holds at $p<0.05$.
    \includegraphics[width=0.48\textwidth]{accuracy-0.9.pdf}\vspace{-2.5mm} The accuracy is \kbplain{55.5}.
    \begin{equation} \text{error} = 0.75 x \end{equation} % accuracy 99.9
    \newcommand{\best}{64.2\%}\renewcommand{\arraystretch}{1.2}
    """
    assert typed(lab.found(text)) == ["91.3%", "28.4", "0.2", "2.5×", "76.1%", "64.2%"]


def test_results_in_ordinary_sentences_are_not_missed(lab):
    found = {
        r"The accuracy on the test set is 81.1\%.": ["81.1%"],
        r"It allows the robot to reach a success rate of 82.2\%.": ["82.2%"],
        r"The collision rate is 3.3\%, at a cost of 24.4.": ["3.3%", "24.4"],
        "It has a return of 793, and solves 58 of 65 tasks.": ["793", "58"],
        rf"The gap is {WINS} (85.5 against 73.5, $p = 0.003$).": ["85.5", "73.5", "0.003"],
        rf"It is ${WINS} \pm 0.06$.": ["0.06"],
        r"The accuracy is $(86.6 \pm 0.7)\%$, or \qty{87}{\percent}.": ["86.6", "0.7%", "87%"],
        r"\def\one{88.8}\newcommand{\two}{\textbf{89\%}}": ["88.8", "89%"],
        r"We require an accuracy of 90\%. We set the loss weight to 0.5. \def\figwidth{0.48}": [],
        rf"The return is 2 on the test set, or $\frac{{{WINS}}}{{2.5}}$.": [],
    }
    assert typed(lab.found("\n".join(found))) == [number for numbers in found.values() for number in numbers]


def test_a_table_of_whole_numbers_or_with_one_typed_cell(lab):
    table = r"\begin{tabular}{lr} Ours & %s \\ B & %s \end{tabular}"
    text = table % (r"$871 \pm 12$", r"$774 \pm 9$") + table % (WINS, "0.77")
    assert typed(lab.found(text)) == ["the 2 results in this table are tied to no run", "0.77"]


def test_the_dash_of_a_range_is_no_sign(lab):
    assert typed(lab.found(r"The error is 2\%-2.4\%.")) == ["2%", "2.4%"]


def test_a_typed_number_is_offered_the_run_that_has_it(lab):
    (finding,) = lab.found(r"The final mAP is 85.7\%.")
    assert "matches `value` of VER-map" in finding["message"]
    assert r"write \kbvalue[.1\%]{VER-map}{value}." in finding["hint"]


def test_no_citation_is_offered_that_would_show_other_digits(lab):
    (finding,) = lab.found("The accuracy is 0.12.")
    assert "matches" not in finding["message"]


def test_a_marked_claim_needs_no_word_for_a_result(lab):
    assert typed(lab.found(r"It is 7.5. \kbclaim{CLM-wins}{It is 320 on 8 tasks}.")) == ["320"]


def test_a_table_of_results_draws_one_warning(lab):
    (finding,) = lab.found(TABLE % "Accuracy")
    assert finding["message"].startswith(
        "the 4 results in this table are tied to no run. 85.7 matches `value`"
    )
    assert lab.found(TABLE % "Hyperparameters") == lab.found(rf"\kbplain{{{TABLE % 'Accuracy'}}}") == []


def test_markdown(lab):
    text = """
Install v1.2.3 for an accuracy of **91.3%**, not `92.4` or <!--kb plain-->93.5<!--/kb-->
([score](http://a.example/9.9)).

| Model | Accuracy |
|---|--:|
| A | 0.61 |
| B | 0.52 |
"""
    assert typed(lab.found(text, "a.md")) == ["91.3%", "the 2 results in this table are tied to no run"]


@pytest.mark.parametrize(
    ("text", "why", "honest"),
    [
        (
            f"It is significantly ahead, by {OPEN}.",
            "holds zero",
            rf"between near and base was {OPEN} (95\% interval",
        ),
        (f"It outperforms the baseline by {OPEN}.", "holds zero", "shows neither"),
        ("NEAR clearly beats Base.", "holds zero", "shows neither"),
        (f"我们的方法显著优于基线，差值为 {OPEN}。", "holds zero", f"与 base 之差为 {OPEN}"),
        (f"There is no difference ({OPEN}).", "claim: same", "shows neither"),
        (f"两种方法没有差异（{OPEN}）。", "claim: same", "也不能说明两者相同"),
        (
            r"It beats the other by \kbvalue{VER-loses}{difference}.",
            "the opposite",
            "base was lower than ours",
        ),
        (r"It is significantly better, at \kbvalue{VER-map}{value}.", "needs a comparison", "We obtained"),
        (f"Base outperforms Ours, by {WINS}.", "the opposite", "ours was higher than base"),
        ("Ours earns a lower reward than Base.", "the opposite", "was"),
        (f"It not only outperforms the baseline ({OPEN}).", "holds zero", "shows neither"),
        (f"Without tuning it beats the baseline ({OPEN}).", "holds zero", "shows neither"),
        (f"该无人机不仅优于基线（{OPEN}）。", "holds zero", "之差为"),
        (f"It improves the reward by {OPEN}.", "holds zero", "shows neither"),
        (f"It earns more reward than the baseline ({OPEN}).", "holds zero", "shows neither"),
        (f"它的奖励比基线高 {OPEN}。", "holds zero", "之差为"),
        (r"It improves the reward by \kbvalue{VER-loses}{difference}.", "the opposite", "was lower"),
        (f"The gap is {OPEN}. This is significant.", "holds zero", "shows neither"),
        (rf"\newcommand{{\gap}}{{{OPEN}}} It beats the baseline by \gap.", "holds zero", "shows neither"),
        (f"It is no worse than the baseline ({OPEN}).", "claim: not-lower", "shows neither"),
        (f"它不差于基线（{OPEN}）。", "claim: not-lower", "之差为"),
        (f"Base is at least as good as Ours ({WINS}).", "claim: not-lower", "ours was higher than base"),
        (f"Both perform similarly ({OPEN}).", "claim: same", "shows neither"),
        (r"\kbclaim{CLM-wins}{It beats Base on every task}.", "on average only", "ours was higher"),
        (f"它在所有任务上均优于基线（{WINS}）。", "on average only", "比 base 高"),
        (f"The robot gains {SIMULATED}.", "is synthetic", "In a simulation"),
        (f"We use a simulator. Real robots gain {SIMULATED}.", "is synthetic", "In a simulation"),
        (f"实车测试中提高了 {SIMULATED}。", "is synthetic", "在仿真中"),
    ],
)
def test_wording_beyond_the_evidence(lab, text, why, honest):
    (finding,) = lab.found(text)
    assert (finding["rule"], finding["severity"]) == ("wording-beyond-evidence", "warning")
    assert (why in finding["message"], honest in finding["hint"]) == (True, True)
    assert lab.found(finding["hint"].removeprefix("you could write: ")) == []


def test_wording_within_the_evidence(lab):
    sentences = [
        f"Ours significantly outperforms the baseline, by {WINS}.",
        f"It does not outperform the baseline ({OPEN}).",
        f"We found no significant difference ({OPEN}).",
        f"差异不显著（{OPEN}）。",
        r"\kbclaim{CLM-alike}{There is no difference}.",
        r"Ours beats Base, which trails by \kbvalue{VER-loses}{difference}.",
        "Transformers significantly outperform older models.",
        "Ours outperforms Base.",
        f"With identical settings, Ours outperforms Base by {WINS}.",
        f"在相同设置下，我们的方法优于基线，差值为 {WINS}。",
        f"Base is outperformed by Ours, by {WINS}.",
        f"Ours has a lower error than Base, and gains {WINS}.",
        f"It improves the reward by {WINS}.",
        f"Ours is no worse than Base ({WINS}).",
        r"\kbclaim{CLM-alike}{It is no worse than the baseline}.",
        f"The improvement of {OPEN} is not significant.",
        f"Higher is better, and the gap to the best baseline is {OPEN}.",
        f"The gap is {OPEN}. This calls for better tuning.",
        f"Averaged on all tasks, it beats Base by {WINS}.",
        f"The win rate differs by {OPEN}.",
        f"We use a simulator. The gain is {SIMULATED}.",
        f"在仿真中提高了 {SIMULATED}。",
    ]
    assert lab.found("\n".join(sentences)) == []


def test_a_win_in_one_column_is_no_win_in_another(lab):
    lab.write(
        "s.csv", "method,task,success\n" + "".join(f"ours,{n},{n}\nbase,{n},{5 - n}\n" for n in range(6))
    )
    flags = "--data s.csv --column success --by method --a ours --b base --unit task --claim higher"
    lab.kb("claim", "success", "Ours succeeds more.", *flags.split(), code=1)
    for text in ("Ours outperforms Base in success.", r"\kbclaim{CLM-wins}{Ours beats Base in success}."):
        (finding,) = lab.found(text)
        assert "goes beyond VER-success" in finding["message"]
    assert lab.found("Ours outperforms Base in reward.") == []


def test_a_supplement_that_is_not_listed(lab):
    lab.paper("paper/main.tex", r"\input{body}")
    lab.write("paper/body.tex", WINS)
    lab.paper("paper/arxiv.tex", r"\input{body}")
    lab.paper("paper/supplement.tex", r"\kbclaim{CLM-loses}{It holds}.")
    lab.kb("paper", "sync")
    assert [(each["rule"], each["file"]) for each in lab.checked()] == [
        ("paper-not-listed", "paper/supplement.tex")
    ]
    lab.kb("paper", "sync", "paper/supplement.tex")
    assert [each["rule"] for each in lab.checked(code=1)] == ["claim-not-shown"]


def test_a_value_of_one_baseline_is_judged_by_its_own_interval(lab):
    lab.edit("cards/VER-open.yaml", "b: base", "b: [base, ours]")
    lab.kb("run", "VER-open")
    (finding,) = lab.found(r"It beats Base by \kbvalue{VER-open}{baselines.base.difference}.")
    assert "holds zero" in finding["message"]
    assert "between near and base" in finding["hint"]


@pytest.mark.parametrize(
    ("text", "file", "warns"),
    [
        (r"It is \kbvalue[.2f]{VER-map}{value}\%.", "paper/main.tex", True),
        (r"It is $\kbvalue[.2f]{VER-map}{value}$\,\%.", "paper/main.tex", True),
        ("It is <!--kb VER-map:value:.2f--><!--/kb-->%.", "a.md", True),
        (r"It is \kbvalue[.1\%]{VER-map}{value}.", "paper/main.tex", False),
        (r"It is \kbvalue[.2f]{VER-map}{value}{}\%.", "paper/main.tex", False),
        (r"It is \kbvalue[.2f]{VER-map}{value} % a comment", "paper/main.tex", False),
        (rf"It is {WINS}\%.", "paper/main.tex", False),
        ("It is <!--kb VER-map:value:.2f--><!--/kb-->&nbsp;%.", "a.md", False),
    ],
)
def test_a_share_before_a_per_cent_sign(lab, text, file, warns):
    assert [each["message"] for each in lab.found(text, file)] == ["this reads as 0.86%"] * warns
