import gc
import json
import tempfile

import duckdb
import pytest
from hypothesis import given
from hypothesis import strategies as st

from kb.tables import read_table
from tests.support import CHECK, CHECK_FILE, EXAMPLE

DATA = "data/episodes.csv"
CLEAN = (EXAMPLE / DATA).read_text()
CAREFUL = "".join(line for line in CLEAN.splitlines(True) if not line.startswith("reckless"))
SEMICOLONS = CLEAN.replace(",", ";")


def run(base):
    return base.json("run", CHECK)["runs"][0]


def fourth(row):
    return CLEAN.replace("careful,3,3", row)


@pytest.fixture
def read(tmp_path):
    def read(text, name="t.csv", **where):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(text.encode())
        return read_table(tmp_path, name, where)

    return read


SAME = {
    "semicolons": SEMICOLONS,
    "tabs": CLEAN.replace(",", "\t"),
    "bom and crlf": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "mixed line ends": CLEAN.replace("\n", "\r\n", 4),
    "blank rows": "\n,,\n" + CLEAN.replace("\n", "\n\n,,\n  \n", 3) + "\n\n",
    "header case": CLEAN.replace("policy,episode,cost", "Policy, EPISODE ,Cost"),
    "spaces": CLEAN.replace(",", ", "),
    "quotes": "".join('"' + line.replace(",", '","') + '"\n' for line in CLEAN.splitlines()),
    "zero-width spaces": "\ufeff\u200b" + fourth("careful\u200b,3,\xa03"),
    "unnamed last column": CLEAN.replace("\n", ",\n"),
    "title": "Results\n" + CLEAN,
    "decimal comma": SEMICOLONS.replace("careful;3;3", "careful;3;3,0"),
    "a total that where leaves out": CLEAN + "Total,,999\n",
}


@pytest.mark.parametrize("text", SAME.values(), ids=SAME)
def test_a_table_as_users_save_it_gives_the_same_values(base, text):
    base.write(DATA, text)
    result = run(base)
    assert result["outcome"] == "meets", result["reasons"]
    assert (result["values"]["n"], result["values"]["cvar"]) == (10, pytest.approx(9.2))


REFUSED = {
    "bare decimal comma": (fourth("careful,3,3,5"), "row 4", "decimal"),
    "total": (CLEAN + "careful,Total,55\n", "row 22", "total"),
    "chinese total": (CLEAN + "careful,合计,55\n", "row 22", "合计"),
    "unlabelled total": (CLEAN + ",,55\n", "row 22", "total"),
    "half-labelled total": (CLEAN + "careful,,55\n", "row 22", "total"),
    "empty": (fourth("careful,3,"), "row 4", "empty"),
    "after blank rows": (fourth("\n,,\ncareful,3,"), "row 6", "empty"),
    "nan": (fourth("careful,3,NaN"), "row 4", "`NaN`"),
    "infinity": (fourth("careful,3,1e999"), "row 4", "finite"),
    "underscore": (fourth("careful,3,1_5"), "row 4", "`1_5`"),
    "short row": (fourth("careful,3"), "row 4", "2 cell"),
    "long row": (fourth("careful,3,3,"), "row 4", "4 cell"),
    "note": (fourth("a note"), "row 4", "1 cell"),
    "open quote": (fourth('careful,3,"3'), "row 4", "quote"),
    "same header twice": (CLEAN.replace("episode", "Cost"), "row 1", "both named"),
    "misspelt column": (CLEAN.replace("cost", "costs"), "did you mean costs"),
    "another case": (fourth("Careful,3,3"), "row 4", "`Careful`"),
    "full width": (fourth("ｃａｒｅｆｕｌ,3,3"), "row 4", "spelling"),
    "full stop": (fourth("careful.,3,3"), "row 4", "spelling"),
    "curly quotes": (fourth("“careful”,3,3"), "row 4", "spelling"),
    "zero-width space within": (fourth("care\u200bful,3,3"), "row 4", "spelling"),
    "minus sign": (fourth("careful,3,−3"), "row 4", "U+2212"),
    "nothing selected": (CLEAN.replace("careful", "bold"), "`bold`, `reckless`"),
    "gbk": (fourth("careful,三,3").encode("gbk"), "row 4", "UTF-8"),
    "utf-16": (CLEAN.encode("utf-16-le"), "row 1", "UTF-8"),
    "no bytes": ("", "no rows"),
    "only a header": ("policy,episode,cost\n", "no rows"),
}


@pytest.mark.parametrize("case", REFUSED.values(), ids=REFUSED)
def test_a_doubtful_table_is_an_error_that_names_the_row_and_cause(base, case):
    base.write(DATA, case[0])
    result = run(base)
    assert result["outcome"] == "error"
    assert all(part in result["reasons"][0] for part in (DATA, *case[1:])), result["reasons"]


@pytest.mark.parametrize(("suffix", "form"), [("jsonl", "json"), ("parquet", "parquet")])
def test_other_formats_give_the_same_values(base, suffix, form):
    clean = run(base)["values"]
    duckdb.sql(f"COPY (FROM '{EXAMPLE / DATA}') TO '{base.root}/data/e.{suffix}' (FORMAT {form})")
    base.edit(CHECK_FILE, DATA, f"data/e.{suffix}")
    assert run(base)["values"] == clean


@pytest.mark.parametrize("total", ["Total,,55", "Grand total:,55,55", ",,55", ",55,55", "Average,5.5,5.5"])
def test_a_total_is_refused_without_where(read, total):
    with pytest.raises(ValueError, match=r"row 12: .*total"):
        read(CAREFUL + total)


def test_names_and_labels_match_in_either_normal_form(read):
    assert len(read("e\u0301tat,x\ncafe\u0301,1\ncaf\xe9,2\ntea,4\n", **{"\xe9tat": "caf\xe9"})) == 2


def test_where_drops_no_row_for_a_no_break_space(read):
    with pytest.raises(ValueError, match=r"row 3.*spelling"):
        read("policy,x\nvery careful,1\nvery\xa0careful,2\n", policy="very careful")


def test_subtotals_are_refused_but_a_recurring_label_is_data(read):
    with pytest.raises(ValueError, match="total row"):
        read("p,scene,x\na,s,1\na,t,2\na,Total,3\nb,s,4\nb,t,5\nb,Total,9\n")
    assert len(read("pooling,x\nmax,1\nmean,2\nmax,4\nmean,8\n")) == 4
    assert len(read("pooling,x\nmax,1\nmean,2\n", pooling="mean")) == 1


def test_a_blank_row_in_a_single_column_may_be_a_missing_value(read):
    assert read("x\n1\n2\n\n").numbers("x").tolist() == [1, 2]
    with pytest.raises(ValueError, match=r"row 3: .*missing"):
        read("x\n1\n\n2\n")


def test_number_spellings_are_not_dropped_or_split(read):
    with pytest.raises(ValueError, match=r"row 3: seed is `5\.0`"):
        read("seed,x\n5,1\n5.0,2\n", seed="5")
    with pytest.raises(ValueError, match=r"row 3: seed is `5\.0`"):
        read("seed,x\n5,1\n5.0,2\n").split("seed")


def test_names_and_values_stay_text(read):
    read("x\n999\n", "x=7/a1.csv")
    table = read('x,"it\'s ""b"""\n1,\' OR 1=1 --\n2,#no\n', "x=7/a[1]*.csv", **{'it\'s "b"': "' OR 1=1 --"})
    assert table.numbers("x").tolist() == [1]
    keys = {"a.b": 1, "a/b": 2, "*": 3, "'~\"": 4, "0": 5}
    table = read(json.dumps(keys), "t.jsonl")
    assert {key: table.integers(key)[0] for key in keys} == keys


def test_columns_groups_and_places(read):
    table = read('Arm,id,ok,note\nb,1,TRUE,"two\nlines"\na,1,0,x\nb,2.0,1,y\n')
    assert table.columns == ["Arm", "id", "ok", "note"]
    assert table.has("arm") and not table.has("leg")
    assert table.flags("ok").tolist() == [True, False, True]
    assert {k: t.integers("id").tolist() for k, t in table.split("arm").items()} == {
        ("a",): [1],
        ("b",): [1, 2],
    }
    assert table.split("arm")["b",].place(1) == "t.csv, row 5"
    table.require_unique("arm", "id")
    with pytest.raises(ValueError, match="row 4: id `1` is also in row 2"):
        table.require_unique("id")
    with pytest.raises(ValueError, match=r"row 5: id is `2\.0`, not 0, 1"):
        table.flags("id")
    with pytest.raises(ValueError, match="not a whole number"):
        read("x\n1.5\n").integers("x")


@pytest.mark.parametrize(
    "line", ['{"x": ', "[1]", "null", '{"x": 1, "x": 2}', "{}", '{"x": NaN}', '{"x": true}']
)
def test_a_bad_json_line_is_named(read, line):
    with pytest.raises(ValueError, match="row 3"):
        read(f'{{"x": 1}}\n\n{line}\n{{"x": 2}}\n', "t.jsonl").numbers("x")


def test_nothing_outside_is_read_and_nothing_is_left(read, tmp_path, monkeypatch):
    (tmp_path / "scratch").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "scratch"))
    assert len(read("x\n1\n")) == 1
    gc.collect()
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["scratch", "t.csv"]
    with pytest.raises(ValueError, match="outside"):
        read_table(tmp_path / "scratch", "../t.csv", {})


@given(st.lists(st.floats(allow_nan=False, allow_infinity=False), min_size=1), st.sampled_from(",;\t"))
def test_every_float_comes_back_exactly(tmp_path_factory, numbers, separator):
    root = tmp_path_factory.mktemp("floats")
    (root / "t.csv").write_text("".join(f"#r{separator}{x}\n" for x in ["x", *numbers]))
    assert read_table(root, "t.csv", {}).numbers("x").tolist() == numbers
