"""The worked values of ../shared/data/README.md, from the raw files through a card and `kb run`.

The cards are those of docs/results/formats.md. Atari, the tool-use rates and more of TD-MPC2 are in
methods/general/test_worked.py, and NAVSIM is in methods/test_navsim.py.
"""

import json
import re
import zipfile

import numpy as np
import pytest

from tests.support import CHECK, CLAIM, PROJECT, shared


def documented(heading, which=0, **renamed):
    """A card of docs/results/formats.md, with the names that these files use in place of the manual's."""
    section = (
        (PROJECT / "docs/results/formats.md").read_text().split(f"\n## {heading}\n")[1].split("\n## ")[0]
    )
    card = re.findall(r"```yaml\n(.*?)```", section, re.DOTALL)[which]
    for old, new in renamed.items():
        assert old in card
        card = card.replace(old, new)
    return card


def place(base, source, target):
    source = shared(f"data/results/{source}")
    for file in [source] if source.is_file() else filter(lambda each: each.is_file(), source.rglob("*")):
        base.write(target if file == source else f"{target}/{file.relative_to(source)}", file.read_bytes())


def run(base, card):
    base.card(CHECK, f"verifies: {CLAIM}\nbasis: reanalysis\n{card}")
    return base.json("run", CHECK)["runs"][0]


def meets(base, card, name, figure, tolerance=5e-7):
    found = run(base, f"{card}expect: {{{name}: {{equals: {figure}, tolerance: {tolerance:.9f}}}}}")
    assert found["outcome"] == "meets", found["reasons"]
    return found


def notes(found):
    return "\n".join(found["reading"]["notes"])


def test_tdmpc2_at_each_runs_last_step_says_that_they_end_apart(base):
    place(base, "tdmpc2", "results")
    card = """method: compare
data: results/{method}/{task}.csv
last: {column: step, per: [method, task, seed]}
params: {column: reward, by: method, a: tdmpc2, b: tdmpc, unit: task, average_over: seed, claim: higher}
"""
    found = meets(base, card, "difference", 156.939316)
    assert (found["values"]["n"], found["values"]["ci_low"]) == (39, pytest.approx(89.802432, abs=5e-7))
    assert found["values"]["ci_high"] >= 224.076201
    assert "end at different values of step, from 300,000 to 14,000,000" in notes(found)
    assert "left out 65 values of task" in notes(found)


def test_tdmpc2_has_697_repeated_rows(base):
    place(base, "tdmpc2", "results")
    card = """method: value
data: results/{method}/{task}.csv
sql: SELECT count(*) - count(DISTINCT (method, task, seed, step)) AS repeats FROM data
params: {column: repeats}
"""
    meets(base, card, "value", 697)


@pytest.mark.parametrize(("time", "score"), [("13-31-53.431753", 0.75), ("13-42-42.857006", 0.77)])
def test_lm_eval_scores(base, time, score):
    place(base, "lm-eval", "output")
    meets(base, documented("lm-eval", **{"13-31-53.431753": time}), "value", score)


def test_lm_eval_samples(base):
    name = "samples_gsm8k_2025-09-09T13-31-53.431753.jsonl"
    place(base, f"lm-eval/{name}", f"output/{name}")
    items = map(json.loads, base.read(f"output/{name}").splitlines())
    scores = [item["exact_match"] for item in items if item["filter"] == "strict-match"]
    assert meets(base, documented("lm-eval", 1), "estimate", np.mean(scores))["values"]["n"] == len(scores)


@pytest.mark.parametrize("name", ["log_formats.eval", "popularity.json"])
def test_inspect_gives_the_accuracy_that_the_log_states(base, name):
    ending = name[name.index(".") :]
    place(base, f"inspect/{name}", path := f"logs/2024_popularity_x{ending}")
    if ending == ".eval":
        with zipfile.ZipFile(base.root / path) as archive:
            log = json.loads(archive.read("header.json"))
    else:
        log = json.loads(base.read(path))
    stated = log["results"]["scores"][0]["metrics"]["accuracy"]["value"]
    found = meets(base, documented("Inspect", **{".eval": ending}), "estimate", stated)
    assert "of the dataset's 100 samples" in notes(found)


def test_tensorboard_at_step_495(base):
    pytest.importorskip("tensorboard")
    place(base, "tensorboard/strict", "runs")
    card, last = documented("TensorBoard", **{"eval/accuracy": "strict/foo"}), [1.212090, 2.489091, 3.331873]
    assert meets(base, card, "estimate", np.mean(last))["values"]["n"] == 3
    table = run(base, card.replace("unit: seed", "per: seed"))["values"]["table"]
    assert [row["estimate"] for row in table] == pytest.approx(last, abs=5e-7)


def test_tensorboard_says_that_steps_repeat(base):
    pytest.importorskip("tensorboard")
    place(base, "tensorboard/duplicate_steps", "runs")
    found = run(base, documented("TensorBoard", **{"eval/accuracy": "dup_steps/foo"}))
    assert found["values"]["n"] == 3 and "repeat an earlier step" in notes(found)


def test_sb3_monitor(base):
    place(base, "sb3", "logs")
    assert meets(base, documented("Stable-Baselines3"), "estimate", 320.631579)["values"]["n"] == 38


def test_sb3_evaluations(base):
    place(base, "sb3/evaluations.npz", "logs/1/evaluations.npz")
    with np.load(base.root / "logs/1/evaluations.npz") as arrays:
        step, mean = arrays["timesteps"][-1], float(arrays["results"][-1].astype(float).mean())
    meets(base, documented("Stable-Baselines3", 1, **{"100000": str(step)}), "estimate", mean)


def test_trainer(base):
    place(base, "trainer", "output")
    card = documented("Hugging Face Trainer", eval_accuracy="eval_g0_accuracy")
    meets(base, card, "value", 0.593516)
    meets(base, card.replace("{column: eval_g0_accuracy}", "{column: step}"), "value", 12030)


def test_ultralytics(base):
    place(base, "ultralytics", "runs/detect/train")
    meets(base, documented("Ultralytics"), "value", 0.85651)


def test_lightning(base):
    place(base, "lightning", "lightning_logs/version_0")
    meets(base, documented("Lightning", val_loss="train_loss"), "value", 0.250167)


def test_wandb(base):
    place(base, "wandb/export.csv", "export.csv")
    card = documented("Weights & Biases", **{"baseline - loss": "Helium More Expressive - Energy"})
    meets(base, card, "value", -2.864870)


def test_scores_by_game(base):
    place(base, "atari100k", "scores")
    mean = np.mean(json.loads(base.read("scores/SPR.json"))["Alien"])
    assert meets(base, documented("A JSON file of scores by game"), "estimate", mean)["values"]["n"] == 100
