import json
import random
import sys
import zipfile
from statistics import mean, stdev

import pytest

from kb.tables.readers import inspect_archive, inspect_samples, json_text
from tests.support import shared
from tests.tables.readers.reading import read, read_json, rows_of, table

if sys.version_info >= (3, 14):
    with_zstd = zipfile
else:
    from backports.zstd import zipfile as with_zstd

DEFLATE, ZSTD = 8, 93


def header(ids=(1, 2), epochs=1, **more):
    run = {"task": "quiz", "model": "m", "dataset": {"sample_ids": ids}, "config": {"epochs": epochs}}
    return {"version": 2, "status": "success", "eval": run | {"scorers": [{"name": "match"}]}} | more


def sample(name, value="C", epoch=1, **more):
    return {"id": name, "epoch": epoch, "scores": {"match": {"value": value}}} | more


def write_archive(folder, head, samples, method=ZSTD, head_name="header.json"):
    with with_zstd.ZipFile(folder / "x.eval", "w", method) as archive:
        for each in samples:
            archive.writestr(f"samples/{each.get('id')}_epoch_{each.get('epoch')}.json", json.dumps(each))
        archive.writestr(head_name, json.dumps(head))
    return folder / "x.eval"


@pytest.fixture(params=["json", DEFLATE, ZSTD])
def read_log(request, tmp_path):
    if request.param == "json":
        return lambda head, *samples: read_json(tmp_path, head | {"samples": samples})
    return lambda head, *samples: read(write_archive(tmp_path, head, samples, request.param))


def notes(records):
    return [note.split(": ", 1)[1] for note in records.notes]


def test_a_real_json_log_gives_its_own_metrics_and_says_that_it_was_cancelled():
    file = shared("data/results/inspect/popularity.json")
    stated = json.loads(file.read_text())["results"]["scores"][0]["metrics"]
    records = read(file)
    scores = list(map(float, records.column("match")))
    assert mean(scores) == pytest.approx(stated["accuracy"]["value"])
    assert stdev(scores) / len(scores) ** 0.5 == pytest.approx(stated["stderr"]["value"])
    assert notes(records) == [
        "the run's status is `cancelled`, not `success`",
        "the log holds 3 of the dataset's 100 samples",
    ]


def test_a_real_eval_log_gives_its_own_metrics():
    file = shared("data/results/inspect/log_formats.eval")
    with zipfile.ZipFile(file) as archive:
        stated = json.loads(archive.read("header.json"))["results"]["scores"][0]["metrics"]
    [row] = rows_of(read(file))
    assert float(row["match"]) == stated["accuracy"]["value"]
    assert (row["id"], row["epoch"], row["task"], row["model"]) == ("1", "1", "popularity", "ollama/llama3.1")


def test_a_complete_log(read_log):
    first = sample("a", metadata={"topic": "law", "files": {"a": 1}})
    records = read_log(header(["a"], 2), sample("a", "I", 2), first)
    same = {"id": "a", "task": "quiz", "model": "m", "status": "completed"}
    assert rows_of(records) == [
        same | {"epoch": "1", "match": "1", "metadata.topic": "law"},
        same | {"epoch": "2", "match": "0", "metadata.topic": ""},
    ]
    assert (records.place(1), records.notes) == ("sample a, epoch 2", [])


def test_scores_give_the_accuracy_that_inspect_gives(read_log):
    """Inspect 0.3.298 stated 0.5909090909090909 for these scores."""
    values = ["C", "I", "P", "N", True, "yes", "0.25", 3, "No", False]
    samples = [sample(i, values[i * epoch % 10], epoch) for i in range(1, 12) for epoch in (1, 2, 3)]
    records = read_log(header(list(range(1, 12)), 3), *samples)
    assert mean(map(float, records.column("match"))) == pytest.approx(0.5909090909090909)
    assert records.column("match")[:30:3] == ["0", "0.5", "0", "1", "1", "0.25", "3", "0", "0", "1"]


def test_a_score_that_is_no_number_never_counts_as_zero(read_log):
    records = read_log(header([1, 2, 3]), sample(1, "good"), sample(2, "c"), sample(3, [1, 0]))
    assert records.column("match") == ["good", "c", "[1,0]"]
    assert "aren't numbers" in records.notes[0]


def test_each_part_of_a_score_is_a_column(read_log):
    scores = {"match": {"value": {"a": "C", "b": None}}, "model": {"value": 2}}
    columns = table(read_log(header(), sample(1, {"a": 0.5, "b": "I"}), sample(2, scores=scores)))
    assert (columns["match.a"], columns["match.b"]) == (["0.5", "1"], ["0", ""])
    assert (columns["model"], columns["scores.model"]) == (["m", "m"], ["", "2"])


@pytest.mark.parametrize(
    ("second", "status"),
    [
        ([], "missing"),
        ([sample(2, scores={}, error={"message": "out of time"})], "error"),
        ([sample(2, invalidation={"author": "a"})], "invalidated"),
        ([sample(2, float("nan"))], "completed"),
        ([sample(2, scores=None)], "completed"),
    ],
)
def test_a_sample_without_a_score_leaves_a_gap(read_log, second, status):
    records = read_log(header(), sample(1), *second)
    assert (records.column("match"), records.column("status")) == (["1", ""], ["completed", status])
    assert notes(records)[-1] == "1 of 2 rows have no score in `match`"


@pytest.mark.parametrize("status", ["error", "cancelled", "started"])
def test_a_run_that_did_not_succeed_says_so(read_log, status):
    records = read_log(header(status=status), sample(1, scores={}))
    assert records.column("match") == ["", ""]
    assert notes(records)[0] == f"the run's status is `{status}`, not `success`"


def test_a_killed_run_has_only_its_journal(tmp_path):
    start = {"version": 2, "eval": header()["eval"]}
    records = read(write_archive(tmp_path, start, [sample(1)], head_name="_journal/start.json"))
    assert records.column("status") == ["completed", "missing"] and "`started`" in records.notes[0]


@pytest.mark.filterwarnings("ignore:Duplicate name")
def test_the_last_attempt_at_a_sample_counts(tmp_path):
    records = read(write_archive(tmp_path, header([1]), [sample(1, "I"), sample(1, "C")]))
    assert (records.column("match"), notes(records)) == (
        ["1"],
        ["1 earlier attempt(s) at a sample are left out"],
    )


def test_a_stated_metric_that_the_rows_do_not_give_is_a_note(read_log):
    stated = [
        {"name": "match", "scorer": "match", "reducer": reducer, "metrics": {"accuracy": {"value": value}}}
        for reducer, value in [("mean", 0.5), ("max", 1)]
    ]
    records = read_log(header([1], 2, results={"scores": stated}), sample(1), sample(1, "I", 2))
    assert notes(records) == [
        "the log states accuracy 1 with the reducer `max`, but the mean of `match` is 0.5"
    ]


def test_rows_reads_a_json_log_as_plain_json_and_says_so(tmp_path):
    records = read_json(tmp_path, header(samples=[sample(1)]), "samples")
    assert records.column("scores.match.value") == ["C"] and "complete" in records.notes[0]
    with pytest.raises(ValueError, match="takes no `rows`"):
        read(write_archive(tmp_path, header(), [sample(1)]), "samples")


@pytest.mark.parametrize(
    ("head", "samples", "message"),
    [
        (header(), [], "has no samples"),
        (header(), [{"epoch": 1}], "without `id`"),
        (header(None, status="cancelled"), [sample(1)], "doesn't say which"),
        (header(None, results={"total_samples": 2}), [sample(1)], "doesn't say which"),
        (header(epochs=10**9), [sample(1)], "over 5,000,000 rows"),
    ],
)
def test_refusals(read_log, head, samples, message):
    with pytest.raises(ValueError, match=message):
        read_log(head, *samples)


def test_a_sample_counts_once(tmp_path):
    with pytest.raises(ValueError, match="sample `1` twice in epoch 1"):
        read_json(tmp_path, header(samples=[sample(1), sample(1)]))


def test_another_zip_file_is_no_log(tmp_path):
    for head, name in [({}, "header.json"), (header(), "other.json")]:
        with pytest.raises(ValueError, match="isn't an Inspect log"):
            read(write_archive(tmp_path, head, [sample(1)], head_name=name))


@pytest.mark.parametrize("method", [DEFLATE, ZSTD])
def test_damage_never_changes_a_score(tmp_path, method):
    file = write_archive(tmp_path, header(), [sample(1), sample(2, "I")], method)
    whole, chance = file.read_bytes(), random.Random(0)
    for at in range(len(whole)):
        file.write_bytes(whole[:at] + bytes([whole[at] ^ chance.randrange(1, 256)]) + whole[at + 1 :])
        try:
            records = read(file)
        except ValueError as error:
            assert str(error).startswith("data/x.eval")
        else:
            assert records.column("match") in (["1", "0"], ["1", ""], ["", "0"])


@pytest.mark.parametrize(
    ("module", "limit"),
    [(inspect_archive, "MAX_UNPACKED_BYTES"), (json_text, "MAX_BYTES"), (inspect_samples, "MAX_SCORES")],
)
def test_limits(tmp_path, monkeypatch, module, limit):
    monkeypatch.setattr(module, limit, 0)
    with pytest.raises(ValueError, match="over 0 "):
        read(write_archive(tmp_path, header(), [sample(1)]))


@pytest.mark.skipif(sys.version_info >= (3, 14), reason="Python has zstd")
def test_only_zstd_needs_the_extra(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "backports", None)
    assert read(write_archive(tmp_path, header([1]), [sample(1)], DEFLATE)).count == 1
    with pytest.raises(ValueError, match=r"extra `inspect`. Run `pip install backports.zstd`"):
        read(write_archive(tmp_path, header([1]), [sample(1)], ZSTD))
