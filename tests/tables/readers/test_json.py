import csv
import json
from collections import defaultdict

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kb.tables.readers import columns, json_text, reader_for
from tests.support import shared
from tests.tables.readers.reading import read, read_json, rows_of, table


@pytest.mark.parametrize(
    ("name", "mean", "median", "iqm"),
    [
        ("SPR", 0.6157957429, 0.3956293829, 0.3366493195),
        ("DrQ-eps", 0.4647412514, 0.3129013991, 0.2796469291),
    ],
)
def test_atari_scores_give_the_published_figures(name, mean, median, iqm):
    records = read(shared(f"data/results/atari100k/{name}.json"))
    assert (records.names, records.count) == (["key", "index", "value"], 2600)
    with shared("data/results/atari100k/baselines.csv").open() as stream:
        baselines = {
            row["game"]: (float(row["random"]), float(row["human"])) for row in csv.DictReader(stream)
        }
    games = defaultdict(list)
    for row in rows_of(records):
        random, human = baselines[row["key"]]
        games[row["key"]].append((float(row["value"]) - random) / (human - random))
    scores = np.array(list(games.values()))
    found = scores.mean(), np.median(scores.mean(axis=1)), np.sort(scores, axis=None)[650:-650].mean()
    assert found == pytest.approx((mean, median, iqm), abs=1e-9)


@pytest.mark.parametrize(("time", "score"), [("13-31-53.431753", "0.75"), ("13-42-42.857006", "0.77")])
def test_lm_eval_gives_the_published_score(time, score):
    file = shared(f"data/results/lm-eval/results_2025-09-09T{time}.json")
    [row] = rows_of(read(file, "results"))
    assert (row["key"], row["exact_match,strict-match"]) == ("gsm8k", score)
    with pytest.raises(ValueError, match="Set `rows` to one of `results`"):
        read(file)


def test_the_trainer_gives_its_last_accuracy():
    file = shared("data/results/trainer/trainer_state.json")
    last = [row for row in rows_of(read(file, "log_history")) if row["eval_g0_accuracy"]][-1]
    assert (round(float(last["eval_g0_accuracy"]), 6), last["step"]) == (0.593516, "12030")
    with pytest.raises(ValueError, match="one of `log_history`"):
        read(file)


@pytest.mark.parametrize(
    ("document", "rows", "expected", "last_place"),
    [
        ([{"a": 1}, {"b": {"c": 2}}], "", {"a": ["1", ""], "b.c": ["", "2"]}, "[1]"),
        ([4, None, 5], "", {"index": ["0", "1", "2"], "value": ["4", "", "5"]}, "[2]"),
        ([[4], [5]], "", {"index": ["0", "1"], "index_2": ["0", "0"], "value": ["4", "5"]}, "[1][0]"),
        (
            {"acc": 0.5, "ok": True, "no": None},
            "",
            {"acc": ["0.5"], "ok": ["true"], "no": [""]},
            "the top level",
        ),
        ({"x": 1, "y": False}, ".", {"key": ["x", "y"], "value": ["1", "false"]}, "y"),
        ({"x": {"s": 1}, "y": {"s": 2}}, "", {"key": ["x", "y"], "s": ["1", "2"]}, "y"),
        ({"x": [7, 8]}, "", {"key": ["x", "x"], "index": ["0", "1"], "value": ["7", "8"]}, "x[1]"),
        ({"x": [{"s": 1}], "y": [{"s": 2}]}, "", {"key": ["x", "y"], "s": ["1", "2"]}, "y[0]"),
        ({"x": [7], "y": []}, "", {"key": ["x", "y"], "index": ["0", ""], "value": ["7", ""]}, "y"),
        ({"x": {"s": 1}, "y": None}, "", {"key": ["x", "y"], "s": ["1", ""]}, "y"),
        ({"x": {"key": "k"}}, "", {"key": ["x"], "value.key": ["k"]}, "x"),
        ({"v1.5": {"a,b/c": [{"s": 1}]}, "v1": {}}, "v1.5.a,b/c", {"s": ["1"]}, "v1.5.a,b/c[0]"),
        ({"runs": [{}, {"by": {"x": 3}}]}, "runs.1.by", {"key": ["x"], "value": ["3"]}, "runs.1.by.x"),
        ([{"a": [1.5, "é", {"b": None}]}], "", {"a": ['[1.5,"é",{"b":null}]']}, "[0]"),
        (["\ud83d"], "", {"index": ["0"], "value": ["\\ud83d"]}, "[0]"),
    ],
)
def test_layouts(tmp_path, document, rows, expected, last_place):
    records = read_json(tmp_path, document, rows)
    assert table(records) == expected
    assert records.place(records.count - 1) == last_place


def test_numbers_keep_their_digits(tmp_path):
    numbers = ["0.10", "1e400", "-0", "9" * 5000, "0.1234567890123456789012", "NaN", "Infinity", "-Infinity"]
    assert table(read_json(tmp_path, f"\ufeff[{', '.join(numbers)}]"))["value"] == numbers


@pytest.mark.parametrize(
    ("content", "rows", "message"),
    [
        ('[{"a": 1, "a": 2}]', "", "the key `a` twice"),
        ([{"a.b": 1, "a": {"b": 2}}], "", "both be the column `a.b`"),
        ({"a.b": [1], "a": {"b": [2]}}, "a.b", "fits two places"),
        ({"history": [1], "n": 1}, "histroy", "nothing at `rows: histroy`.*did you mean history"),
        ({"history": [1], "n": 1}, "history.1", "nothing at"),
        ({"history": [1], "n": 1}, "n", "is one value"),
        ({"history": [], "n": 1}, "history", "`history` is empty"),
        ({"history": [1], "n": 1}, "", "several ways.*`history`"),
        ({"config": {"lr": 1}, "test": {"acc": 1}}, "", "several ways.*`config`, `test`"),
        ({"seeds": [1], "runs": [{"acc": 1}]}, "", "several ways.*`seeds`, `runs`"),
        ({"all": {"spr": {"Pong": [1]}, "n": 1}}, "", "several ways.*`all.spr`"),
        ("[]", "", "no rows"),
        ("3", "", "no rows"),
        ("", "", "line 1, column 1: this isn't JSON"),
        ('[{"a": 1},\n{"a"', "", "line 2.*cut short"),
        ('{"a": 1}\n{"a": 2}\n', "", r"end its name in \.jsonl"),
        ("[1]".encode("utf-16"), "", "isn't UTF-8"),
        ("[" * 100_000, "", "over 100 levels"),
        ("[" * 150 + "]" * 150, "", "over 100 levels"),
        ("[" + '{"a":' * 150 + "1" + "}" * 150 + "]", "", "over 100 levels"),
        ('[{"a":' + "[" * 150 + "]" * 150 + "}]", "", "over 100 levels"),
        ([{"a" * 1001: 1}], "", "over 1,000 characters"),
        ([dict.fromkeys(range(10_001))], "", "over 10,000 different fields"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_refusals(tmp_path, content, rows, message):
    with pytest.raises(ValueError, match=rf"^data/x\.json.*{message}"):
        read_json(tmp_path, content, rows)


def test_a_large_file_is_refused_unread(tmp_path):
    with (tmp_path / "x.json").open("wb") as stream:
        stream.truncate((128 << 20) + 1)
    with pytest.raises(ValueError, match="over 128 MiB"):
        read(tmp_path / "x.json")


@pytest.mark.parametrize(("module", "limit"), [(json_text, "MAX_VALUES"), (columns, "MAX_ROWS")])
def test_too_many_values_are_refused(tmp_path, monkeypatch, module, limit):
    monkeypatch.setattr(module, limit, 3)
    assert read_json(tmp_path, [1, 2, 3]).count == 3
    with pytest.raises(ValueError, match="over 3 "):
        read_json(tmp_path, [1, 2, 3, 4])


@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(st.text("a.,/", min_size=2), st.dictionaries(st.text(), st.lists(st.floats(), min_size=1), min_size=1))
def test_every_score_comes_back_under_its_key(tmp_path_factory, name, scores):
    records = read_json(tmp_path_factory.getbasetemp(), {name: scores, "seed": 1}, name)
    expected = [(key, str(i), json.dumps(x)) for key, each in scores.items() for i, x in enumerate(each)]
    assert [tuple(row.values()) for row in rows_of(records)] == expected


def test_other_files_have_no_reader_here():
    assert reader_for("runs/A.JSON")
    assert not any(map(reader_for, ["a.csv", "a.jsonl", "json", "a.json/b.csv"]))
