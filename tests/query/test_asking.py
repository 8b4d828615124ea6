"""What `kb query` prints, and what it refuses."""

import json
import os
import resource
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import kb
from kb.query import asking, process
from tests.support import CLAIM, PROJECT


def test_a_table_lines_up_and_keeps_each_row_on_one_line(base):
    sql = "FROM (VALUES ('词表', 2.0::DOUBLE, ['a', 'b']), (e'x\\n' || chr(27), NULL, [])) t(term, n, tags)"
    assert base.kb("query", sql, code=0).stdout == "term  n  tags\n词表  2  a; b\nx �\n2 rows\n"


def test_csv_keeps_text_as_text_and_numbers_as_numbers(base):
    sql = """SELECT '=1+1' AS "@a", '2506.06664' AS b, -1.5 AS c, NULL AS d, ['-x', 'y'] AS e"""
    assert base.kb("query", sql, "--csv", code=0).stdout_bytes.decode() == (
        '\ufeff"\'@a","b","c","d","e"\r\n"\'=1+1","\'2506.06664",-1.5,"","\'-x; y"\r\n'
    )


def test_csv_gives_dates_as_dates(base):
    days = "DATE '2026-01-31', TIMESTAMP '2026-01-31 08:30:00', '2026-01-31', DATE 'infinity', NULL::DATE"
    row = base.kb("query", f"SELECT {days}", "--csv", code=0).stdout.splitlines()[1]
    assert row == '"2026-01-31","2026-01-31 08:30:00","\'2026-01-31","infinity",""'


def test_json_is_strict_and_loses_no_column(base):
    sql = "SELECT 1 AS a, 2 AS a, 'nan'::DOUBLE AS b, sum(4) AS c, DATE '2026-01-31' AS d"
    printed = base.kb("query", "-", "--json", typed="\ufeff" + sql, code=0).stdout
    assert json.loads(printed) == {"rows": [{"a": 1, "a_1": 2, "b": "NaN", "c": 4, "d": "2026-01-31"}]}


def test_rows_keep_their_order_and_their_columns(base):
    rows = kb.open(base.root).query("SELECT range AS a, 1 AS a, 2 AS a_1 FROM range(5000) ORDER BY 1 DESC;")
    assert [list(row.values()) for row in rows] == [[n, 1, 2] for n in reversed(range(5000))]


def test_sql_can_describe_the_tables(base):
    described = base.json("query", "DESCRIBE rests_on")["rows"]
    assert [row["column_name"] for row in described] == ["id", "target"]
    assert {"name": "reviews"} in base.json("query", "SHOW TABLES")["rows"]


def test_a_structural_error_is_told_and_nothing_passes(base):
    base.kb("run", code=0)
    base.write("cards/CLM-x.yaml", "[")
    done = base.kb("query", f"SELECT * FROM cards WHERE id = '{CLAIM}'", "--json", code=1)
    assert json.loads(done.stdout)["rows"][0]["status"] == "inconclusive"
    assert "may be incomplete" in done.stderr


@pytest.mark.parametrize(
    ("sql", "said"),
    [
        ("SELECT titel FROM cards", "Did you mean `title`?"),
        ("SELECT c.statemnt FROM cards c", "Did you mean `statement`?"),
        ("SELECT outcome FROM cards", "`outcome` is a column of `states` and `runs`"),
        ('FROM links WHERE link = "verifiez"', "single quotes"),
        ("FROM cards WHERE tags = 'a'", "For a column that is a list"),
        ("FROM card", "only these tables: `cards`, `links`"),
        ("SELECT id, from FROM cards", "double quotes"),
        ("FROM cards WHERE （stub） ， 1", "ASCII"),
        ("stale", "no query stale"),
        ("", "one SELECT"),
        ("SELECT '" + "x" * asking.MAX_LENGTH + "'", "100,000 characters"),
        ("SELECT 1" + " + 1" * 5000, "the query"),
        ("DELETE FROM cards", "one SELECT"),
        ("COPY cards TO 'out.csv'", "one SELECT"),
        ("ATTACH 'out.db'", "one SELECT"),
        ("LOAD json", "one SELECT"),
        ("SELECT 1; SET enable_external_access = true", "one SELECT"),
        ("FROM 'data/episodes.csv'", "no table"),
        ("FROM read_text('kb.yaml')", "can't call"),
        ("FROM query('SELECT 1')", "can't call"),
        ("FROM stored.rests_on", "no table"),
        ('FROM (WITH "data/episodes.csv" AS (SELECT 1) SELECT 1), "data/episodes.csv"', "no table"),
    ],
    ids=lambda text: text[:30],
)
def test_a_faulty_query_says_why_and_writes_nothing(base, monkeypatch, sql, said):
    monkeypatch.chdir(base.root)
    before = base.snapshot()
    done = base.kb("query", sql, code=2)
    assert said in done.stderr and not done.stdout
    assert base.snapshot() == before


def test_duckdb_itself_is_shut_too(base):
    names = ("enable_external_access", "autoload_known_extensions", "lock_configuration")
    [row] = kb.open(base.root).query("SELECT " + ", ".join(f"current_setting('{name}')" for name in names))
    assert list(row.values()) == [False, False, True]


@pytest.mark.parametrize(
    ("limit", "sql", "said"),
    [
        (
            (process, "MAX_SECONDS", 0.5),
            "SELECT levenshtein(repeat('a', 1e6::INT), repeat('b', 1e6::INT))",
            "took",
        ),
        ((asking, "MAX_ROWS", 3), "FROM range(1000000000000)", "over 3 rows"),
        ((asking, "MAX_CHARACTERS", 50), "SELECT repeat('x', 51)", "50 characters"),
    ],
)
def test_a_limit_stops_a_query_and_the_next_one_runs(base, monkeypatch, limit, sql, said):
    opened = kb.open(base.root)
    with monkeypatch.context() as patch, pytest.raises(kb.KbError, match=said):
        patch.setattr(*limit)
        opened.query(sql)
    assert opened.query("FROM range(3)") == [{"range": 0}, {"range": 1}, {"range": 2}]


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")
def test_one_call_of_a_function_is_held_to_the_memory_limit(base):
    with pytest.raises(kb.KbError, match="memory"):
        kb.open(base.root).query("SELECT len(range(200000000))")


def test_threads_get_their_own_answers(base):
    opened = kb.open(base.root)
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(lambda n: opened.query(f"SELECT {n} AS n"), range(8)))
    assert answers == [[{"n": n}] for n in range(8)]


def test_it_runs_in_2_gib_and_imports_no_file_of_the_knowledge_base(base):
    base.write("duckdb.py", "raise SystemExit('imported')")
    done = subprocess.run(
        [sys.executable, "-P", "-m", "kb", "query", "SELECT count(*) FROM cards JOIN rests_on USING (id)"],
        cwd=base.root,
        env=os.environ | {"PYTHONPATH": str(PROJECT)},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (2 << 30, 2 << 30)),
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stderr, done.stdout.splitlines()[-1:]) == (0, "", ["1 row"])
