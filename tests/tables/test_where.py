import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.tables.files import advised, selected

LOG = {"t.csv": "n,task,step,x\n1,dog-run,1e6,5\n2,dog_walk,2e6,\n3,cat[1],1e6,7\n4,cat2,5e5,8\n"}


@pytest.mark.parametrize(
    ("where", "kept"),
    [
        ("task: [cat2, dog-run]", "14"),
        ("task: {not: [cat2, dog-run]}", "23"),
        ("task: {like: 'dog*'}", "12"),
        ("task: {like: 'dog_%'}", "2"),
        ("task: {like: ['cat?', '*[1]']}", "34"),
        ("task: {like: 'dog*', not: dog-run}", "2"),
        ("step: 1000000", "13"),
        ("step: [1000000.0, 500000]", "134"),
        ("step: {not: 1000000}", "24"),
        ("step: {min: 1000000}", "123"),
        ("step: {min: 6e5, max: 1e6}", "13"),
        ("x: {empty: false}", "134"),
        ("x: {empty: true}", "2"),
        ("x: {not: 7}", "124"),
        ("{x: {min: 6}, step: {max: 1e6}}", "34"),
    ],
)
def test_each_kind_of_condition(tmp_path, where, kept):
    table = selected(tmp_path, LOG, where)
    assert "".join(table.cells("n")) == kept
    assert table.reading.rows_used == len(kept)


@pytest.mark.parametrize(
    ("where", "cause"),
    [
        ("task: [cat2, dog-rnu]", "no row has task = `dog-rnu`"),
        ("task: [cat2, Dog-run]", "row 2.*spelling"),
        ("task: {not: Dog-run}", "row 2.*spelling"),
        ("task: {like: 'Dog*'}", "row 2.*spelling"),
        ("task: {like: ['dog*', 'cow*']}", r"no row has task like `cow\*`"),
        ("task: {min: 1}", "row 2.*can't place"),
        ("step: {min: 3e6}", "no row has step with `min: 3000000`"),
        ("{step: 5e5, task: dog-run}", "among those that the rest"),
    ],
)
def test_a_row_that_may_have_been_meant_is_not_dropped(tmp_path, where, cause):
    with pytest.raises(ValueError, match=cause):
        selected(tmp_path, LOG, where)


@pytest.mark.parametrize(
    ("where", "kept"), [("x: 5", "1"), ("x: [5, 8]", "14"), ("x: {min: 6}", "34"), ("x: {like: '7*'}", "3")]
)
def test_an_empty_cell_needs_a_decision_and_the_advice_works(tmp_path, where, kept):
    with pytest.raises(ValueError, match="row 3: x is empty") as error:
        selected(tmp_path, LOG, where)
    assert "".join(selected(tmp_path, LOG, advised(error)[0]).cells("n")) == kept


@pytest.mark.parametrize(
    ("cells", "wanted"),
    [("1.1 1.10", "1.1"), ("1.1 1.2", "1.10"), ("007 8", "7"), ("1e6 best", "1000000"), ("5 5.0", "5")],
)
def test_numbers_that_may_be_two_labels_are_not_merged(tmp_path, cells, wanted):
    for where in (f"v: {wanted}", f"v: {{not: {wanted}}}"):
        with pytest.raises(ValueError, match="only in spelling"):
            selected(tmp_path, {"t.csv": "v\n" + cells.replace(" ", "\n")}, where)


def test_each_file_may_write_a_number_in_its_own_way(tmp_path):
    files = {"a.csv": "step,lr\n1000000,1e-3\n", "b.csv": "step,lr\n1000000.0,0.001\n5.0,0.001\n"}
    assert len(selected(tmp_path, files, "{step: 1000000, lr: 0.001}")) == 2
    assert len(selected(tmp_path, {"t.csv": "v\n1.1\n1.10\n2\n"}, "v: [1.1, 1.10]")) == 2


def test_what_has_no_effect_gets_a_note(tmp_path):
    assert selected(tmp_path, LOG, "task: {not: cow}").reading.notes == [
        "`where` leaves out task `cow`, which no row has"
    ]
    notes = selected(tmp_path, LOG, "{task: [cat2, dog-run], step: 1e6}").reading.notes
    assert notes == ["the rest of `where` leaves no row whose task is `cat2`"]


@settings(max_examples=40, derandomize=True)
@given(
    st.lists(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 5)), min_size=1), min_size=1, max_size=4)
)
def test_the_rows_are_those_that_a_loop_keeps(tmp_path_factory, logs):
    logs[0].append((1, 2))
    files = {f"{n}.csv": "seed,step\n" + "".join(f"{a},{b}\n" for a, b in log) for n, log in enumerate(logs)}
    table = selected(
        tmp_path_factory.mktemp("loop"), files, "{seed: {not: 0}, step: {max: 4}}", last=("step", "seed")
    )
    rows = [row for log in logs for row in log]
    ends = dict(sorted((seed, step) for seed, step in rows if seed and step <= 4))
    assert sorted(zip(table.integers("seed"), table.integers("step"), strict=True)) == sorted(ends.items())
    assert (table.reading.rows_read, table.reading.rows_used) == (len(rows), len(ends))
