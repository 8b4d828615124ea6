import numpy as np
import pytest

from tests.support import shared
from tests.tables.files import advised, selected

RUNS = {
    "r/walk.csv": ("step,reward\n1,10\n2,20\n", {"task": "walk"}),
    "r/run.csv": ("Reward,step\n30,1\n\n40,2\n", {"task": "run"}),
    "r/pick.csv": ("step,success\n1,0\n", {"task": "pick"}),
}


def test_columns_are_matched_by_name_and_paths_give_more(tmp_path):
    table = selected(tmp_path, RUNS)
    assert table.columns == ["task", "step", "reward", "success"]
    assert table.cells("reward") == ["10", "20", "30", "40", ""]
    assert table.texts("task") == ["walk", "walk", "run", "run", "pick"]
    assert table.place(3) == "r/run.csv, row 4"
    with pytest.raises(ValueError, match=r"r/run\.csv, row 2: step `1` is also in r/walk\.csv, row 2"):
        table.require_unique("step")


def test_a_missing_column_is_an_error_whose_advice_works(tmp_path):
    with pytest.raises(ValueError, match=r"r/pick\.csv, row 2: this file has no column `reward`") as error:
        selected(tmp_path, RUNS).numbers("reward")
    assert advised(error) == ["{reward: {empty: false}}"]
    table = selected(tmp_path, RUNS, advised(error)[0])
    assert table.numbers("reward").sum() == 100
    assert table.rows_by_file == {"r/walk.csv": 2, "r/run.csv": 2, "r/pick.csv": 0}
    assert table.reading.notes == ["`where` keeps no row of r/pick.csv"]


def test_the_counts_add_up_and_are_shared(tmp_path):
    table = selected(tmp_path, RUNS, "{task: {not: pick}, step: 2}")
    part = table.take(np.array([0]))
    part.leave_out("no partner", 1)
    part.note("a note")
    table.note("a note")
    assert table.reading.model_dump() == {
        "files": 3,
        "rows_read": 5,
        "rows_used": 1,
        "left_out": {"where task": 1, "where step": 2, "no partner": 1},
        "notes": ["a note"],
    }


def test_a_path_and_a_column_of_one_name_must_agree(tmp_path):
    assert selected(tmp_path, {"a.csv": ("seed,x\n1.0,5\n", {"seed": "1"})}).cells("seed") == ["1"]
    with pytest.raises(ValueError, match="row 3: seed is `2` in the file, but `1` in its path"):
        selected(tmp_path, {"a.csv": ("seed,x\n1,5\n2,6\n", {"seed": "1"})})


def test_an_entry_that_matches_nothing_is_an_error(tmp_path):
    with pytest.raises(ValueError, match=r"no file matches b/\*\.csv"):
        selected(tmp_path, {"a.csv": "x\n1\n", "b/*.csv": None})


def test_no_file_counts_twice(tmp_path):
    (tmp_path / "latest").symlink_to("r")
    files = RUNS | {"latest/run.csv": (None, {"task": "latest"})}
    for sql in ("", "FROM data"):
        with pytest.raises(ValueError, match=r"latest/run\.csv is the same file as r/run\.csv"):
            selected(tmp_path, files, sql=sql)
    assert len(selected(tmp_path, files, "task: {not: latest}")) == 5


def test_a_crashed_run_is_named_and_can_be_left_out(tmp_path):
    empty = selected(tmp_path, RUNS | {"r/new.csv": ("step,reward\n", {"task": "new"})})
    assert (empty.reading.notes, empty.rows_by_file["r/new.csv"]) == (["r/new.csv: no rows"], 0)
    files = RUNS | {"r/cut.csv": ("step,reward\n1,5\n2", {"task": "cut"})}
    with pytest.raises(ValueError, match=r"r/cut\.csv, row 3"):
        selected(tmp_path, files, "step: 1")
    for where in ("task: {not: cut}", "task: [walk, run, pick]", "task: {like: ['w*', 'r*', 'p*']}"):
        reading = selected(tmp_path, files, where).reading
        assert (reading.rows_used, reading.notes) == (
            5,
            ["r/cut.csv: can't be read, and `where` leaves it out"],
        )


def test_files_of_one_tool_share_a_note(tmp_path):
    files = {f"{n}.csv": f'#{{"t": {n}}}\nr,l\n1,2\n' for n in range(3)}
    assert selected(tmp_path, files).reading.notes == [
        "0.csv and 2 more files: skipped 1 `#` line above the header"
    ]


def test_last_keeps_each_groups_last_row_and_says_where_they_end(tmp_path):
    log = "seed,step,x\n1,1000,1\n1,200,2\n2,200,3\n2,30,4\n2,2e2,3.0\n"
    table = selected(tmp_path, {"t.csv": log}, last=("step", "seed"))
    assert table.cells("x") == ["1", "3"]
    assert table.reading.left_out == {"not the last step": 2, "repeats a last row": 1}
    assert table.reading.notes == ["the 2 groups end at different values of step, from 200 to 1,000"]
    assert selected(tmp_path, {"t.csv": log}, last=("step",)).cells("x") == ["1"]
    assert not selected(tmp_path, {"t.csv": log}, "step: {max: 200}", last=("step", "seed")).reading.notes


def test_last_never_picks_one_of_two_different_rows(tmp_path):
    with pytest.raises(ValueError, match=r"row 3 and row 2 .* x is `6` in one and `5` in the other"):
        selected(tmp_path, {"t.csv": "step,x\n9,5\n9,6\n"}, last=("step",))
    with pytest.raises(ValueError, match=r"where: \{x: \{empty: false}}"):
        selected(tmp_path, {"t.csv": "step,x\n9,5\n9,\n"}, last=("step",))
    with pytest.raises(ValueError, match="row 3: step is empty"):
        selected(tmp_path, {"t.csv": "step,x\n9,5\n,6\n"}, last=("step",))


@pytest.mark.parametrize(
    ("where", "last", "difference"),
    [("step: 1000000, ", None, 11.244231), ("", ("step", "method", "task", "seed"), 156.939316)],
)
def test_tdmpc2s_results(tmp_path, where, last, difference):
    files = {
        f"{file.parent.name}/{file.name}": (
            file.read_bytes(),
            {"method": file.parent.name, "task": file.stem},
        )
        for file in sorted(shared("data/results/tdmpc2").glob("*/*.csv"))
    }
    table = selected(tmp_path, files, f"{{{where}reward: {{empty: false}}}}", last=last)
    means = {"tdmpc": [], "tdmpc2": []}
    for (method, _), task in table.split("method", "task").items():
        means[method].append(task.numbers("reward").mean())
    assert np.mean(means["tdmpc2"]) - np.mean(means["tdmpc"]) == pytest.approx(difference)
    assert (table.reading.files, table.reading.rows_read, len(means["tdmpc"])) == (208, 24_862, 39)
    assert table.reading.rows_used == len(table) <= sum(table.rows_by_file.values())


def test_an_sb3_monitor(tmp_path):
    returns = selected(tmp_path, {"m.csv": shared("data/results/sb3/0.monitor.csv").read_bytes()}).numbers(
        "r"
    )
    assert (len(returns), returns.mean()) == (38, pytest.approx(320.631579))


def test_last_never_advises_a_result_as_the_name_of_a_run(tmp_path):
    rows = [(step, step + seed / 10, seed) for seed in (1, 2) for step in range(5)]
    with_seeds = "step,reward,seed\n" + "".join(f"{step},{x},{seed}\n" for step, x, seed in rows)
    with pytest.raises(ValueError, match=r"per: \[seed\]"):
        selected(tmp_path, {"t.csv": with_seeds}, last=("step",))
    without = "step,reward\n" + "".join(f"{step},{x}\n" for step, x, _ in rows)
    with pytest.raises(ValueError, match="No column names their runs"):
        selected(tmp_path, {"t.csv": without}, last=("step",))
