import json

import duckdb
import pytest

from tests.tables.files import advised, selected

SCORES = ",token,valid,score\n0,aa,True,1.0\n1,bb,True,0.8\n2,cc,True,0.3\n"


@pytest.mark.parametrize(
    "row",
    [
        "3,average_all_frames,True,0.7",
        "3,average,True,0.123",
        "3,extended_pdm_score_stage_one,True,0.1\n4,extended_pdm_score_combined,True,0.2",
        "3,Grand Total,True,9",
        "3,cc Total,True,0.3",
        "3,Average (3 scenes),True,0.7",
        "3,Total score,True,2.1",
        "3,,True,0.7",
    ],
)
def test_a_total_is_refused_although_its_column_is_unused_and_the_card_can_exclude_it(tmp_path, row):
    files = {"t.csv": SCORES + row}
    with pytest.raises(ValueError, match=r"t\.csv, row [56]: .*total") as error:
        selected(tmp_path, files)
    exclude, accept = advised(error)
    assert selected(tmp_path, files, exclude).cells("token") == ["aa", "bb", "cc"]
    assert len(selected(tmp_path, files, accept)) == 3 + len(row.splitlines())


@pytest.mark.parametrize("ending", ["jsonl", "json", "parquet"])
def test_a_total_is_refused_in_every_format(tmp_path, ending):
    options = {"jsonl": "json", "json": "json, ARRAY true", "parquet": "parquet"}[ending]
    rows = "FROM (VALUES (1, 'a'), (2, 'b'), (7, 'Average')) AS t(x, task)"
    duckdb.sql(f"COPY ({rows}) TO '{tmp_path}/t.{ending}' (FORMAT {options})")
    with pytest.raises(ValueError, match="`Average` looks like"):
        selected(tmp_path, {f"t.{ending}": None})


def test_a_total_in_each_of_many_files_is_still_a_total(tmp_path):
    with pytest.raises(ValueError, match=r"0\.csv, row 5"):
        selected(tmp_path, {f"{n}.csv": SCORES + "3,mean,True,9" for n in range(3)})
    with pytest.raises(ValueError, match=r"b\.csv, row 2"):
        selected(tmp_path, {"a.csv": "task,x\na,1\n", "b.csv": "task,x\nTotal,1\n"})
    assert len(selected(tmp_path, {f"{n}.csv": "pooling,x\nmean,1\n" for n in range(3)})) == 3


@pytest.mark.parametrize(
    "answer", ["She has 12 pears in total", "12 in total", "12 total", "Total: 12", "the sum"]
)
@pytest.mark.parametrize("at", range(4))
def test_an_answer_is_no_total(tmp_path, answer, at):
    answers = ["Seven", "12", "Nine"]
    answers.insert(at, answer)
    rows = [{"doc_id": n, "response": text, "acc": float(n != 1)} for n, text in enumerate(answers)]
    assert len(selected(tmp_path, {"t.jsonl": "\n".join(map(json.dumps, rows))})) == 4


@pytest.mark.parametrize(
    "files",
    [
        {"t.csv": "pooling,x\nmax,1\nmean,2\nmax,4\nmean,8\n"},
        {"t.csv": "task,x\na,1\nb,2\nAverage (weighted),1.7\n"},
        {"t.csv": "answer,x\nit is what we call the median,1\nmean,5\nno,3\n"},
        {"a.csv": ("x\n1\n", {"task": "walk"}), "b.csv": ("x\n1\n", {"task": "average"})},
    ],
)
def test_what_may_be_a_total_counts_as_data_only_with_a_note(tmp_path, files):
    (note,) = selected(tmp_path, files).reading.notes
    assert "count as data" in note
