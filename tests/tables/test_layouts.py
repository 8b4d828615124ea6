"""One file, as tools and spreadsheets write it."""

import gzip
import json

import duckdb
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kb.tables import streams
from tests.tables.files import selected

BODY = "name,x,y\na,1.5,7\nb,2.5,8\n"
READ = {
    "monitor": ('#{"t_start": 1.5, "env_id": "Pong", "n": 1}\n' + BODY, "1 `#` line"),
    "comments": ('# run "7\n\n# a,b,c\n' + BODY, "2 `#` lines"),
    "comment below": (BODY + "# finished\n", "below the header"),
    "sep": ("sep=|\n" + BODY.replace(",", "|"), "sep="),
    "quoted sep": ('"sep=;"\r\n' + BODY.replace(",", ";"), "sep="),
    "title": ("Results\n" + BODY, "row 2"),
    "title with a comma": ("Results, final\n" + BODY, "row 2"),
    "padded titles": ("Results,,\nMade on Monday,,\n,,\n" + BODY, "row 4"),
    "title over semicolons": ("Results, final\n" + BODY.replace(",", ";"), "row 2"),
    "decimal commas": (BODY.replace(",", ";").replace(".", ","), "decimal marks"),
    "all at once": ("sep=;\nErgebnis;;\n" + BODY.replace(",", ";").replace(".", ","), "decimal marks"),
    "hash in the header": (BODY.replace("name", "#"), None),
    "spaces after quotes": ('"name" , "x" ,y\n"a" ,1.5,7\n"b" ,"2.5" ,8\n', None),
}


@pytest.mark.parametrize(("text", "note"), READ.values(), ids=READ)
def test_what_has_one_reading_is_read_with_a_note(tmp_path, text, note):
    table = selected(tmp_path, {"t.csv": text})
    assert table.numbers("x").tolist() == [1.5, 2.5]
    notes = table.reading.notes
    assert any(note in each and each.startswith("t.csv: ") for each in notes) if note else not notes


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("x\n1,5\n2,5\n", "row 2.*2 cell"),
        ("n,x\nr1,1,2\nr2,3,4\n", "row 2.*3 cell"),
        ("Results\nx\n1\n2\n", "If row 2 is the header"),
        ("n;x\na;1,234\nb;2,500\n", "row 2.*decimals or thousands"),
        ("n;x\na;1,5\nb;2.5\n", "row 2.*decimals or thousands"),
        ("n\tx\na\t1,5\n", "row 2.*decimals or thousands"),
        ("y;x\n0,5;900\n1,5;1.200\n", "row 3.*may mark thousands"),
        ("\n" * 300 + "x\n1\n", "no header in its first 200 lines"),
        ("x\n１２\n", "digits 0 to 9"),
        ("x\n1\nNaN\nn/a\n", r"where: {x: {not: \[NaN, n/a\]}}"),
        ("# note\nn,x\na,1\n\nb,oops\n", "row 5"),
        ('n,x\n"a\nb",1\nc,"2"3\n', "row 4.*quote"),
    ],
)
def test_what_has_two_readings_is_refused(tmp_path, text, cause):
    with pytest.raises(ValueError, match=cause):
        selected(tmp_path, {"t.csv": text}).numbers("x")


def test_other_cells_settle_what_a_comma_means(tmp_path):
    table = selected(tmp_path, {"t.csv": "x;y;z;n\n1,234;0,5;1.234,5;a,b\n2,500;1;2;c\n"}, "y: 0.5")
    assert [table.cells(name) for name in "xzn"] == [["1.234"], ["1234.5"], ["a,b"]]


def test_rows_keep_their_lines_in_a_long_file(tmp_path):
    lines = ["n,x", *(f'"a\nb",{n}' if n % 1000 == 0 else f"c,{n}" for n in range(30_000))]
    table = selected(tmp_path, {"t.csv": "\n".join(lines)})
    assert table.integers("x").tolist() == list(range(30_000))
    assert table.place(29_999) == "t.csv, row 30031"


def test_nested_fields_are_dotted_columns(tmp_path):
    rows = [{"id": 1, "m": {"acc": 0.5, "at": {"k": 3}}, "all": [1, "a"]}, {"id": 2, "m": None, "ok": True}]
    table = selected(tmp_path, {"t.jsonl": "\n".join(map(json.dumps, rows))})
    assert {name: table.cells(name) for name in table.small_columns} == {
        "id": ["1", "2"],
        "m.acc": ["0.5", ""],
        "m.at.k": ["3", ""],
        "all": ['[1,"a"]', ""],
        "ok": ["", "true"],
    }


def test_a_field_that_comes_and_goes_stays_in_its_rows(tmp_path):
    rows = ({"n": n} | ({"x": n} if n in (9_000, 25_000) else {}) for n in range(40_000))
    table = selected(tmp_path, {"t.jsonl": "\n".join(map(json.dumps, rows))}, "x: {empty: false}")
    assert table.cells("n") == table.cells("x") == ["9000", "25000"]


def test_two_fields_of_one_name_matter_only_when_used(tmp_path):
    table = selected(tmp_path, {"t.jsonl": '{"x": 1, "p": {"The": 1, "the": 2}}'})
    assert table.cells("x") == ["1"]
    with pytest.raises(ValueError, match="both named"):
        table.cells("p.the")


def parquet(root, query):
    duckdb.sql(f"COPY ({query}) TO '{root}/made' (FORMAT parquet)")
    return (root / "made").read_bytes()


def test_every_format_may_be_gzipped(tmp_path):
    plain = {
        "a.csv": b"x\n1\n",
        "b.jsonl": b'{"x": 2}',
        "c.json": b'[{"x": 3}]',
        "d.parquet": parquet(tmp_path, "SELECT 4 AS x"),
    }
    table = selected(tmp_path, {f"{name}.gz": gzip.compress(content) for name, content in plain.items()})
    assert table.numbers("x").tolist() == [1, 2, 3, 4]


@pytest.mark.parametrize("content", [b"x\n1\n", gzip.compress(b"x\n1\n")[:-6]])
def test_a_damaged_gzip_is_named(tmp_path, content):
    with pytest.raises(ValueError, match=r"t\.csv\.gz can't be unpacked"):
        selected(tmp_path, {"t.csv.gz": content})


def test_unpacking_stops_at_the_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(streams, "MAX_UNPACKED_BYTES", 4)
    assert len(selected(tmp_path, {"t.csv.gz": gzip.compress(b"x\n1\n")})) == 1
    with pytest.raises(ValueError, match="the limit for gzip"):
        selected(tmp_path, {"t.csv.gz": gzip.compress(b"x\n12\n")})


def test_parquet_files_of_several_schemas_keep_their_order(tmp_path):
    queries = ["1 AS x, 'a' AS filename", "'b' AS filename, 2.5 AS x", "3 AS x, NULL::TEXT AS filename"]
    files = {
        f"{n}.parquet": parquet(tmp_path, f"SELECT {each} FROM range({n + 1})")
        for n, each in enumerate(queries)
    }
    table = selected(tmp_path, files, "x: {max: 2.5}")
    assert (table.numbers("x").tolist(), table.cells("filename")) == ([1, 2.5, 2.5], ["a", "b", "b"])
    assert table.rows_by_file == {"0.parquet": 1, "1.parquet": 2, "2.parquet": 0}
    with pytest.raises(ValueError, match=r"1\.parquet can't be read"):
        selected(tmp_path, files | {"1.parquet": b"PAR1 cut short"})


def test_rows_is_for_json_alone(tmp_path):
    files = {"a.json": '{"log": [{"x": 1}]}', "b.csv": "x\n2\n"}
    assert selected(tmp_path, files, rows="log").cells("x") == ["1", "2"]
    with pytest.raises(ValueError, match="Remove `rows`"):
        selected(tmp_path, {"b.csv": None}, rows="log")


@settings(max_examples=60, derandomize=True)
@given(
    st.lists(
        st.tuples(st.sampled_from(["a", "#b", "c d", "7"]), st.floats(-1e4, 1e4)), min_size=1, max_size=5
    ),
    st.sampled_from(["", "Results\n", "# note\n", "Run 3, final\n\n", "Results{0}{0}\n", "sep={0}\n"]),
    st.sampled_from(",;\t"),
)
def test_no_line_above_the_header_costs_a_row(tmp_path_factory, rows, above, separator):
    lines = [separator.join(map(str, row)) for row in [("n", "x", "z"), *((*row, 1) for row in rows)]]
    table = selected(tmp_path_factory.mktemp("above"), {"t.csv": above.format(separator) + "\n".join(lines)})
    assert list(zip(table.cells("n"), table.numbers("x").tolist(), strict=True)) == rows
