"""What `run`, `sign`, `project` and `export` do so that no pass is unearned, as a user meets it."""

import csv
import io
import json

import pytest

from tests.support import CHECK, CHECK_FILE, CLAIM, FRM, FRM_FILE, PROJECTED


def costs(base, ours):
    base.write("data/e.csv", "policy,cost\n" + "".join(f"ours,{cost}\nbad,100\n" for cost in ours))


def check(base, body):
    base.write(CHECK_FILE, f"id: {CHECK}\ntitle: T\nverifies: {CLAIM}\nbasis: reanalysis\n{body}\n")


ROWS = "data: data/e.csv\nwhere: {policy: ours}\ncontrol: {where: {policy: bad}}\n"
CVAR = "method: cvar\ndescriptive: true\nparams: {column: cost, confidence: 0.5, min_tail: 1}\n"


@pytest.fixture
def failed(base):
    """The worse half of 1, 2, 3 and 30 has a mean of 16.5."""
    costs(base, [1, 2, 3, 30])
    check(base, f"{CVAR}{ROWS}expect: {{cvar: {{max: 10}}}}")
    base.kb("run", code=1)
    return base


@pytest.mark.parametrize(
    ("ours", "status"),
    [([1, 2, 3], "inconclusive"), ([1, 2, 3, 4], "supported"), ([1, 2, 3, 4, 5], "supported")],
)
def test_a_change_of_data_shows_its_rows_and_fewer_need_a_reason(failed, ours, status):
    costs(failed, ours)
    assert f"4 rows before, {len(ours)} now" in failed.kb("run", code=0).stdout
    assert failed.status() == status
    assert "4 rows on" in failed.reasons() and f"{len(ours)} now" in failed.reasons()
    failed.append(CHECK_FILE, "reason: The robot was unplugged in the last episode.\n")
    failed.kb("run", code=0)
    assert failed.status() == "supported"


def test_the_rows_are_shown_also_where_nothing_failed(base):
    base.kb("run", code=0)
    base.append("data/episodes.csv", "careful,11,1\n")
    (run,) = base.json("run")["runs"]
    assert (run["rows_before"], run["rows"]) == (10, 11)
    assert "10 rows on" in base.reasons() and "10 rows on" in base.reasons(CHECK)


def test_a_frozen_check_needs_a_reason_even_for_more_rows(failed):
    failed.kb("freeze", CHECK, code=0)
    costs(failed, [1, 2, 3, 4, 5])
    failed.kb("run", code=0)
    assert failed.status() == "inconclusive"


@pytest.mark.parametrize("name", ["limit.py", "limit.json"])
def test_a_threshold_under_inputs_cannot_be_loosened_without_a_reason(base, name):
    base.write("f.py", f"NAME = '{name}'\ndef f(): return 20 <= int(open(NAME).read())")
    base.write(name, "10")
    check(base, f"method: python\nparams: {{function: 'f.py:f', inputs: [{name}]}}")
    base.kb("run", code=1)
    base.write(name, "25")
    base.kb("run", code=0)
    assert base.status() == "inconclusive"


@pytest.mark.parametrize("change", ["never ran", "stale"])
def test_verify_computes_nothing_without_a_current_run(base, change):
    base.write("f.py", "def f():\n    open('computed', 'w')\n    return {'secret': 7}\n")
    check(base, "method: python\nparams: {function: 'f.py:f'}")
    if change == "stale":
        base.kb("run")
        (base.root / "computed").unlink()
        base.append("f.py", "# edited\n")
    (run,) = base.json("run", "--verify", code=1)["runs"]
    assert run["values"] == {} and run["mismatches"]
    assert not (base.root / "computed").exists()


def test_verify_shows_no_result_where_only_a_crash_is_recorded(base, monkeypatch):
    base.write("f.py", "import os\ndef f(): return {'secret': int(os.environ['PEEK'])}\n")
    check(base, "method: python\nparams: {function: 'f.py:f'}")
    base.kb("run", code=1)
    base.kb("run", "--verify", code=0)
    monkeypatch.setenv("PEEK", "7")
    assert "secret" not in base.kb("run", "--verify", code=1).output


@pytest.mark.parametrize(("bad", "outcome"), [(5, "inconclusive"), (100, "meets")])
def test_a_short_control_must_also_fail_on_the_cost(base, bad, outcome):
    costs(base, [1, 2, 3, 4])
    base.write("data/short.csv", f"policy,cost\nours,{bad}\nours,{bad}\n")
    rows = "data: data/e.csv\nwhere: {policy: ours}\ncontrol: {data: data/short.csv}\n"
    check(base, f"{CVAR}{rows}expect: {{cvar: {{max: 10}}, n: {{min: 4}}}}")
    assert base.json("run")["runs"][0]["outcome"] == outcome


@pytest.mark.parametrize("changed", ["checks/test_x.py", "checks/conftest.py"])
def test_an_old_report_is_refused_for_new_code_by_any_check(base, changed):
    base.write("checks/test_x.py", "def test_x(): pass\n")
    base.write("data/r.xml", '<testsuite time="1"><testcase name="test_x"/></testsuite>')
    check(base, "method: junit\ndata: data/r.xml\nparams: {files: [checks]}")
    base.kb("run", code=0)
    base.write(changed, "assert False\n")
    base.edit(CHECK_FILE, CHECK, "VER-again")
    assert f"was written before {changed} changed" in base.kb("run", code=1).stderr
    base.edit("data/r.xml", 'time="1"', 'time="2"')
    base.kb("run", code=0)


@pytest.fixture
def quoting(base):
    """A formalization with a true quote."""
    base.write("data/paper.txt", "The scorer sees half of the vocabulary.")
    base.card("PPR-q", "file: data/paper.txt")
    observation = "{id: OB-1, statement: Half., quote: sees half of the vocabulary}"
    base.card(
        "FRM-q",
        f"authors: [a@b.org]\nsource: PPR-q\nsource_version: v1\noverview: O\nobservations: [{observation}]",
    )
    return base


def test_a_false_quote_can_be_rejected_and_not_signed(quoting):
    quoting.edit("cards/FRM-q.yaml", "sees half", "sees all")
    assert "quote-not-found" in quoting.sign("FRM-q", code=1).stderr
    assert quoting.records("reviews") == []
    quoting.sign(FRM)
    quoting.kb("reject", "G1", "FRM-q", "--note", "It says half.", code=0)


def test_an_error_in_a_card_that_the_review_covers_stops_it_too(quoting):
    quoting.card("EVI-q", "statement: S\nsource: PPR-q\nquote: sees none")
    quoting.edit(FRM_FILE, "premises: [", "premises: [EVI-q, ")
    assert "cards/EVI-q.yaml" in quoting.sign(code=1).stderr


def test_a_false_quote_that_was_signed_earlier_is_not_projected(quoting, monkeypatch):
    quoting.edit("cards/FRM-q.yaml", "sees half", "sees all")
    with monkeypatch.context() as as_released:
        as_released.setattr("kb.app.review.require_no_errors", lambda *_: None)
        quoting.sign("FRM-q")
    before = quoting.snapshot()
    assert "quote-not-found" in quoting.kb("project", "FRM-q", code=1).stderr
    assert (quoting.gate("FRM-q"), quoting.snapshot()) == ("signed", before)


def test_its_own_projection_does_not_keep_a_formalization_from_being_signed_again(signed):
    signed.edit(FRM_FILE, "supports: [TH-1]", f"supports: [{PROJECTED}]")
    signed.edit(f"cards/{PROJECTED}.yaml", "16384", "1")
    assert {"gate-not-cleared", "projection-drift"} <= set(signed.rules())
    signed.sign()


@pytest.mark.parametrize("form", ["json", "csv", "jsonld", "graphml", "dot"])
def test_exports_carry_a_failure_that_has_been_explained(failed, form):
    failed.edit(CHECK_FILE, "max: 10}}", "max: 20}}\nreason: The budget was misread.")
    failed.kb("run", code=0)
    assert failed.status() == "supported"
    text = failed.kb("export", form, code=0).stdout
    assert "VER-tail failed on" in text and "The budget was misread." in text
    if form == "json":
        (failure,) = json.loads(text)["cards"][CLAIM]["failures"]
        assert (failure["check"], failure["holds"]) == (CHECK, False)
    if form == "csv":
        rows = {row["claim"]: row for row in csv.DictReader(io.StringIO(text.lstrip("\ufeff")))}
        assert "cvar is 16.5" in rows[CLAIM]["failures"]


def test_writing_a_record_that_git_ignores_says_so(base):
    assert "git ignores" not in base.kb("run", code=0).stderr
    base.write(".gitignore", "runs/\nreviews/\nfreezes/\n")
    for command in (["run"], ["sign", "G1", FRM, "--yes"], ["freeze", CHECK]):
        assert "git ignores ledger/" in base.kb(*command, code=0).stderr
