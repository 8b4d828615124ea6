import zipfile

import numpy as np
import pytest

from kb.tables.readers import reader_for
from tests.support import shared
from tests.tables.readers.reading import read, rows_of, table


def read_arrays(folder, rows="", **arrays):
    np.savez_compressed(folder / "x.npz", **arrays)
    return read(folder / "x.npz", rows)


def test_sb3_evaluations_have_a_row_for_each_episode():
    file = shared("data/results/sb3/evaluations.npz")
    rows = rows_of(read(file))
    assert list(rows[0]) == ["timesteps", "results", "ep_lengths", "index", "index_2"]
    with np.load(file) as stored:
        expected = [
            (t, r) for t, each in zip(stored["timesteps"], stored["results"], strict=True) for r in each
        ]
    assert [(int(row["timesteps"]), float(row["results"])) for row in rows] == expected


def test_shorter_arrays_follow_the_leading_axis_even_where_both_axes_would_fit(tmp_path):
    records = read_arrays(
        tmp_path, step=[10, 20], score=[[0.5, np.nan], [-np.inf, 4]], name="ppo", ok=[True, False]
    )
    assert table(records) == {
        "step": ["10", "10", "20", "20"],
        "score": ["0.5", "nan", "-inf", "4.0"],
        "name": ["ppo"] * 4,
        "ok": ["true", "true", "false", "false"],
        "index": ["0", "0", "1", "1"],
        "index_2": ["0", "1", "0", "1"],
    }
    assert records.place(2) == "element [1, 0]"
    assert records.notes == ["data/x.npz: each value of `step`, `name`, `ok` is repeated in several rows"]


@pytest.mark.parametrize("seed", range(10))
def test_each_cell_is_the_element_at_its_indices(tmp_path, seed):
    random = np.random.default_rng(seed)
    shape = random.integers(1, 4, 3)
    arrays = {
        f"a{n}": random.normal(size=shape[:n]).astype(random.choice(["f4", ">f8"]), "F") for n in range(4)
    }
    rows = rows_of(read_arrays(tmp_path, **arrays))
    places = [(int(row["index"]), int(row["index_2"]), int(row["index_3"])) for row in rows]
    assert places == list(np.ndindex(*shape))
    for row, at in zip(rows, places, strict=True):
        assert all(float(row[name]) == float(array[at[: array.ndim]]) for name, array in arrays.items())


def test_rows_names_the_array_that_sets_the_rows(tmp_path):
    records = read_arrays(tmp_path, "a", a=[2**62 + 1], b=[1, 2], c=[[1, 2]], d=[], index=[b"x"])
    assert table(records) == {"a": [str(2**62 + 1)], "value.index": ["x"], "index": ["0"]}
    assert records.notes == ["data/x.npz: arrays of another shape or type are left out: `b`, `c`, `d`"]


def test_single_numbers_make_one_row(tmp_path):
    records = read_arrays(tmp_path, accuracy=0.5, seed=1)
    assert (rows_of(records), records.place(0)) == ([{"accuracy": "0.5", "seed": "1"}], "element []")


@pytest.mark.parametrize(
    ("arrays", "message"),
    [
        ({"a": [1, 2, 3], "b": [[1, 2, 3]]}, r"`a \(3,\)`, `b \(1, 3\)`. Set `rows`"),
        ({"a": [1], "rows": "b"}, "has no array `b`"),
        ({"a": np.array([{}], object)}, "can't be read.*pickle"),
        ({"a": [1j]}, "holds complex"),
        ({"a": []}, "is empty"),
        ({}, "holds no arrays"),
        ({"a": np.zeros(5_000_001, bool)}, "over 5,000,000 rows"),
    ],
)
def test_refusals(tmp_path, arrays, message):
    with pytest.raises(ValueError, match=rf"^data/x\.npz.*{message}"):
        read_arrays(tmp_path, **arrays)


def test_the_size_limit_holds_and_names_the_users_file(tmp_path):
    with zipfile.ZipFile(tmp_path / "copy", "w") as archive, archive.open("a.npy", "w") as member:
        np.lib.format.write_array_header_1_0(
            member, {"descr": "<f8", "fortran_order": False, "shape": (2**28,)}
        )
    with pytest.raises(ValueError, match=r"^x\.npz\.gz can't be read: it holds over 1 GiB"):
        reader_for("x.npz")(tmp_path / "copy", "x.npz.gz", "")
