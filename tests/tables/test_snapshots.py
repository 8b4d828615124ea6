import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kb.tables import snapshots
from tests.tables.files import selected


def saved(root, line_end="\n", **tables):
    text = snapshots.text_of(tables)
    (root / "s.csv").write_bytes(text.replace("\n", line_end).encode())
    return text, *(snapshots.read(root, "s.csv", part) for part in tables)


def test_it_has_the_used_rows_and_columns(tmp_path):
    table = selected(
        tmp_path, {"t.csv": ("step;x;big;ec\n2;0,10;z;\n1;5;z;\n2;1e3;z;1\n", {"run": "a"})}, "step: 2"
    )
    assert table.numbers("x").tolist() == [0.1, 1000] and table.has("ec") and not table.has("other")
    text, again = saved(tmp_path, check=table)
    assert text == "kb_rows,step,x,ec\ncheck,2,0.10,\ncheck,2,1e3,1\n"
    assert again.numbers("x").tolist() == [0.1, 1000] and again.has("ec") and not again.has("kb_rows")
    assert (again.place(1), again.reading.rows_used) == ("s.csv, row 3", 2)


def test_each_part_keeps_its_own_columns_in_its_own_order(tmp_path):
    check = selected(tmp_path, {"a.csv": ",x,y,kb_rows\n0,1,,check\n"})
    control = selected(tmp_path, {"b.csv": "z,x\n3,4\n"})
    check.write_csv(tmp_path / "before")
    assert control.columns == ["z", "x"]
    text, check_again, control_again = saved(tmp_path, check=check, control=control)
    assert text == snapshots.text_of({"control": control, "check": check})
    assert check_again.has("y") and not control_again.has("y") and not check_again.has("z")
    assert (control_again.columns, control_again.cells("x")) == (["z", "x"], ["4"])
    check_again.write_csv(tmp_path / "after")
    assert (tmp_path / "after").read_text() == ",x,y,kb_rows\n0,1,,check\n"


def test_nothing_is_judged_again(tmp_path):
    table = selected(tmp_path, {"t.csv": "pool,x\nmax,1\nmean,2\n"}, "pool: [max, mean]")
    assert saved(tmp_path, check=table)[1].cells("pool") == ["max", "mean"]
    assert len(saved(tmp_path, check=selected(tmp_path, {"u.csv": "x\n1\n2\n"}))[1]) == 2


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("x\n1\n", "isn't a snapshot"),
        ("kb_rows,x\ncheck,1\n=======\n", "isn't a snapshot"),
        ("kb_rows,x\ncontrol,1\n", "no rows of the check"),
    ],
)
def test_a_damaged_snapshot_is_refused(tmp_path, text, cause):
    (tmp_path / "s.csv").write_text(text)
    with pytest.raises(ValueError, match=cause):
        snapshots.read(tmp_path, "s.csv", "check")


@settings(max_examples=80, derandomize=True)
@given(
    st.lists(st.text('\\nr\n\r",;# 1.é\u2028\0\x1a'), min_size=1, max_size=6), st.sampled_from(["\n", "\r\n"])
)
def test_any_cell_comes_back_whatever_git_does_to_line_ends(tmp_path_factory, texts, line_end):
    root = tmp_path_factory.mktemp("snapshot")
    name = 'a\\n,\n"b'
    lines = (json.dumps({name: text}) for text in texts)
    table = selected(root, {"t.jsonl": "\n".join(lines)}, f"{json.dumps(name)}: {{like: '*'}}")
    text, again = saved(root, line_end, check=table)
    assert again.cells(name) == table.cells(name)
    assert snapshots.text_of({"check": again}) == text
