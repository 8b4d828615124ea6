import sys

import pytest

from kb.tables import engine, sql
from tests.support import shared
from tests.tables.files import selected

FILES = {
    "r/a.csv": ("game,score,won\npong,10,True\ngo,1.5,false\n", {"method": "a"}),
    "r/b.csv": ('game,score,won,note\npong,30,true,"x\r\n""y"""\n', {"method": "b"}),
    "baselines.csv": "game,human,id\npong,20,007\ngo,3,8\n",
}


def cells(table):
    return list(zip(*map(table.cells, table.columns), strict=True))


@pytest.mark.parametrize(
    ("query", "rows"),
    [
        (
            "SELECT method, game, score / human AS x FROM data1 JOIN baselines USING (game)",
            [("a", "go", "0.5"), ("a", "pong", "0.5"), ("b", "pong", "1.5")],
        ),
        ("SELECT game FROM data1 ORDER BY score DESC; -- best first", [("pong",), ("pong",), ("go",)]),
        ("SELECT count(*) FROM data", [("5",)]),
        ("SELECT avg(won) FROM data1 WHERE method = 'a'", [("0.5",)]),
        ("SELECT note FROM data1 WHERE won AND score > 10", [('x\n"y"',)]),
        ("WITH b AS (FROM Data3) SELECT * FROM b", [("go", "3", "8"), ("pong", "20", "007")]),
        ("SELECT human * 10 FROM baselines", [("30",), ("200",)]),
        ("SELECT 0.1::DOUBLE + 0.2::DOUBLE, NULL FROM baselines LIMIT 1", [("0.30000000000000004", "")]),
        (
            "PIVOT (SELECT game, method, score FROM data1) ON method IN ('a', 'b') USING max(score)",
            [("go", "1.5", ""), ("pong", "10.0", "30.0")],
        ),
    ],
)
def test_queries(tmp_path, query, rows):
    table = selected(tmp_path, FILES, sql=query)
    assert cells(table) == rows
    assert table.reading.rows_used == len(rows)
    assert table.rows_by_file == {"r/a.csv": 2, "r/b.csv": 1, "baselines.csv": 2}


def test_where_and_last_follow_and_the_counts_add_up(tmp_path):
    table = selected(tmp_path, FILES, "game: pong", last=("x",), sql="SELECT game, score * 2 AS x FROM data1")
    assert cells(table) == [("pong", "60.0")]
    assert table.reading.left_out == {
        "in a file that sql doesn't name": 2,
        "where game": 1,
        "not the last x": 1,
    }
    reading = selected(tmp_path, FILES, sql="SELECT score, human FROM data1, baselines").reading
    assert (reading.rows_read, reading.rows_used, reading.notes) == (6, 6, ["`sql` made 6 rows from 5"])


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("SELECT * FROM data1, 'baselines.csv'", "no table"),
        ("SELECT * FROM data1, read_csv('baselines.csv')", "can't call"),
        ("SELECT * FROM data1, duckdb_settings()", "can't call"),
        ("SELECT * FROM data1, information_schema.tables", "no table"),
        ("SELECT current_setting('threads') FROM data1", "can't use"),
        ("COPY data1 TO 'out.csv'", "one SELECT"),
        ("FROM data1; FROM data1", "one SELECT"),
        ("SET threads = 2", "one SELECT"),
        ("LOAD json", "one SELECT"),
        ("DESCRIBE data1", "one SELECT"),
        ("PIVOT data1 ON method USING max(score)", "list its values"),
        ("SELECT 99 AS score", "none of the check's tables"),
        ("SELECT random() FROM data1", "every run"),
        ("SELECT current_date FROM data1", "every run"),
        ("FROM data1 USING SAMPLE 2", "every run"),
        ("SELEC 1", "can't be parsed"),
        ("SELECT scor FROM data1", "`data1` has `method`, `game`, `score`"),
        ("SELECT id * 2 FROM baselines", r"id is text, because of `007` in baselines\.csv, row 2"),
        ("SELECT game, score AS game FROM data1", "both named"),
        ("FROM data1 WHERE score > 99", "no rows"),
    ],
)
def test_what_a_query_may_not_do(tmp_path, monkeypatch, query, cause):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(ValueError, match=cause):
        selected(tmp_path, FILES, sql=query)
    assert not (tmp_path / "out.csv").exists()


@pytest.mark.parametrize(
    ("limit", "value", "query", "cause"),
    [
        ((sql, "MAX_SECONDS"), 0, "SELECT sum(hash(range)) FROM data1, range(1000000000000)", "seconds"),
        ((sql, "MAX_ROWS"), 2, "FROM data1", "over 2 rows"),
        ((engine, "MEMORY"), "60MB", "SELECT list(range) FROM data1, range(100000000)", "memory"),
    ],
)
def test_limits(tmp_path, monkeypatch, limit, value, query, cause):
    monkeypatch.setattr(*limit, value)
    with pytest.raises(ValueError, match=cause):
        selected(tmp_path, FILES, sql=query)


def test_a_total_must_not_reach_the_result(tmp_path):
    files = {"t.csv": "task,x\na,1\nb,2\nTotal,3\n"}
    with pytest.raises(ValueError, match=r"row 4: .*WHERE \"task\" NOT IN \('Total'\)"):
        selected(tmp_path, files, sql="SELECT sum(x) FROM t")
    for condition in ("task NOT IN ('Total')", "task NOT LIKE 'T%'"):
        assert cells(selected(tmp_path, files, sql=f"SELECT sum(x) FROM t WHERE {condition}")) == [("3",)]
    assert len(selected(tmp_path, files, "task: {not: Total}", sql="FROM t")) == 2
    assert len(selected(tmp_path, files, sql="FROM t WHERE task IN ('a', 'Total')")) == 2
    with pytest.raises(ValueError, match="total"):
        selected(tmp_path, files, sql="SELECT 'Total' AS name, sum(x) FROM t")


def test_what_sql_would_hide_gets_a_note(tmp_path):
    table = selected(tmp_path, {"t.csv": "v,x\n1.1,\n1.10,2\n"}, sql="SELECT v, avg(x) FROM t GROUP BY v")
    assert [note.split(",")[0] for note in table.reading.notes] == [
        "`sql` reads v as numbers",
        "x has empty cells in `t`",
        "`sql` made 1 row from 2",
    ]


def test_atari_scores_are_normalised_by_a_join(tmp_path):
    files = {
        name: shared(f"data/results/atari100k/{name}").read_bytes() for name in ("SPR.json", "baselines.csv")
    }
    query = "SELECT game, (value - random) / (human - random) AS x FROM spr JOIN baselines ON key = game"
    scores = selected(tmp_path, files, sql=query).numbers("x")
    assert (len(scores), scores.mean()) == (2600, pytest.approx(0.6157957429))


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has the limit")
def test_the_memory_limit_holds_inside_a_function(tmp_path, monkeypatch):
    import resource

    before = resource.getrlimit(resource.RLIMIT_DATA)
    monkeypatch.setattr(engine, "MAX_GROWTH", 100 << 20)
    query = "SELECT list_sum(generate_series(0, step)) AS x FROM data"
    with pytest.raises(ValueError, match="memory"):
        selected(tmp_path, {"t.csv": "step\n100000000\n"}, sql=query)
    assert resource.getrlimit(resource.RLIMIT_DATA) == before
