"""Inputs just under and just over each limit of docs/reference/limits.md, with memory and CPU time capped."""

import json
import resource
import subprocess
import sys
import zipfile

import duckdb
import numpy as np
import pytest

from kb.model.records import record_digest
from kb.site import text
from kb.tables import read_table, snapshots
from kb.tables.arrays import Arrays
from tests.support import FRM, FRM_FILE

MIB = 1 << 20


def capped(base, *arguments, code):
    """A child process, so that a native crash or a runaway fails only this test."""

    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))
        resource.setrlimit(resource.RLIMIT_CPU, (30, 30))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))

    command = [sys.executable, "-m", "kb", *arguments]
    done = subprocess.run(command, cwd=base.root, preexec_fn=cap, capture_output=True, text=True)
    assert (done.returncode, "Traceback" in done.stderr) == (code, False), done.stderr[-500:]
    return done


def rules_by_file(base, code):
    found = {}
    for finding in json.loads(capped(base, "lint", "--json", code=code).stdout)["findings"]:
        found.setdefault(finding["file"].removeprefix("cards/"), []).append(finding["rule"])
    return found


def at_limits(base, over):
    """One card at each limit, or one step beyond it."""
    head = "id: DIS-{}\ntitle: t\ntext: "
    base.write("cards/size.yaml", head.format("size").ljust(MIB + over, "x"))
    # The card's mapping and the list count two each, and the keys and values before the tags are seven.
    base.write("cards/values.yaml", head.format("values") + "t\ntags: [" + "a," * (100_000 - 11 + over) + "]")
    base.write("cards/marks.yaml", head.format("marks") + "a" + "\u0301" * (1000 + over))
    base.write("cards/title.yaml", "id: DIS-title\ntext: t\ntitle: " + "t" * (1000 + over))
    base.write("cards/id.yaml", head.format("i" * (116 + over)) + "t")
    base.write("cards/long.yaml", head.format("long") + "$" + (r"\hat " * 999).ljust(5000 + over, "1") + "$")
    base.write("cards/groups.yaml", head.format("groups") + f"${'{' * (1000 + over)}x{'}' * (1000 + over)}$")
    base.write("cards/deep.yaml", head.format("deep") + "[" * (31 + over) + "]" * (31 + over))


def test_cards_at_each_limit_are_read(base):
    at_limits(base, 0)
    assert rules_by_file(base, 1) == {"deep.yaml": ["invalid-value"]}


def test_cards_over_each_limit_are_refused(base):
    at_limits(base, 1)
    assert rules_by_file(base, 1) == {
        **{f"{name}.yaml": ["too-large"] for name in ("size", "values", "marks", "deep")},
        **{f"{name}.yaml": ["invalid-value"] for name in ("title", "id")},
        **{f"{name}.yaml": ["invalid-math"] for name in ("long", "groups")},
    }


def test_no_formula_or_run_of_marks_brings_the_process_down(base):
    doubling = "".join(
        rf"\def\{b}{{\{a}\{a}}}" for a, b in zip("abcdefghijklm", "bcdefghijklmn", strict=True)
    )
    formulas = ["{" * 4999, r"\sqrt" * 100_000, rf"\def\a{{\sqrt\sqrt}}{doubling}\n x", r"\left(" * 800]
    base.card("DIS-math", "text: " + " and ".join(f"${formula}$" for formula in formulas))
    base.card("DIS-marks", "text: a" + "\u0301\u0316" * 250_000)
    assert rules_by_file(base, 1) == {"DIS-math.yaml": ["invalid-math"] * 4, "DIS-marks.yaml": ["too-large"]}


def test_many_findings_in_one_card_cost_no_more_than_their_number(base):
    base.card("DIS-fields", "text: t\n" + "".join(f"k{n}: v\n" for n in range(40_000)))
    base.card("DIS-links", "text: |\n" + "".join(f" [[CPT-{n}]]\n" for n in range(20_000)))
    found = rules_by_file(base, 1)
    assert (len(found["DIS-fields.yaml"]), len(found["DIS-links.yaml"])) == (1000, 20_000)


def test_a_formalization_of_15000_parts_is_signed_and_signed_again(base):
    parts = "".join(f"  - {{id: AX-n{n}, statement: {'So it is. ' * 3}}}\n" for n in range(15_000))
    base.edit(FRM_FILE, "axioms:\n", "axioms:\n" + parts)
    capped(base, "sign", "G1", FRM, "--yes", code=0)
    base.write(FRM_FILE, base.read(FRM_FILE).replace("So it is", "So it was"))
    assert "[-is-]{+was+}" in capped(base, "sign", "G1", FRM, "--yes", code=0).stdout


@pytest.mark.parametrize(
    "markdown",
    [
        f"[a]: https://example.org/{'a' * 5000}\n\n" + "[a] " * 1000,
        ("|a" * 200 + "\n" + "|-" * 200 + "\n" + "a\n" * 200 + "\n") * 5,
        ">" * 10_000,
    ],
    ids=["links by reference", "short rows", "deep quotes"],
)
def test_a_page_grows_in_step_with_its_text(markdown):
    assert len(text.render(markdown, str)) < 10 * len(markdown)


def test_an_ordinary_table_is_drawn():
    assert text.render("a|b\n-|-\n1|2", str).count("<td>") == 2


@pytest.mark.parametrize(
    ("depth", "padding", "damaged"), [(190, 63 * MIB, False), (201, 0, True), (1, 64 * MIB, True)]
)
def test_deep_and_huge_records(base, depth, padding, damaged):
    base.kb("run", code=0)
    (file,) = base.records("runs")
    stored = json.loads(file.read_text())
    stored["record"]["values"]["x"] = json.loads("[" * depth + "]" * depth)
    file.write_text(json.dumps(stored | {"digest": record_digest(stored["record"])}) + " " * padding)
    assert list(rules_by_file(base, int(damaged)).values()) == [["damaged-record"]] * damaged
    file.unlink()


@pytest.mark.parametrize(
    ("settings", "cause"),
    [("nav: " + "[" * 32 + "]" * 32, "32 deep"), ("#" * (256 * 1024 + 1), "256 KiB")],
    ids=["deep", "long"],
)
def test_site_settings_over_a_limit(base, settings, cause):
    base.write("mkdocs.yml", settings)
    assert cause in base.kb("build", code=2).stderr


def test_the_longest_row_and_the_widest_header(tmp_path):
    def read(content, name="t.csv"):
        (tmp_path / name).write_text(content)
        return read_table(tmp_path, name, {})

    assert len(read(f"a,b\n1,{'x' * 7_900_000}\n")) == 1
    with pytest.raises(ValueError, match="row 3 is over 8 MB"):
        read(f"a,b\n1,2\n1,{'x' * 8_000_000}\n")
    assert len(read(",".join(f"c{n}" for n in range(1000)) + "\n" + "1," * 999 + "1\n").columns) == 1000
    with pytest.raises(ValueError, match="1,001 columns"):
        read(",".join(f"c{n}" for n in range(1001)) + "\n" + "1," * 1000 + "1\n")
    with pytest.raises(ValueError, match="row 1"):
        read("[" * 100_000 + "\n", "t.jsonl")


def test_the_most_fields_of_json_lines(tmp_path):
    (tmp_path / "t.jsonl").write_text(json.dumps({"a": dict.fromkeys(range(10_000), 1)}))
    assert len(read_table(tmp_path, "t.jsonl", {}).columns) == 10_001  # With `a` itself.
    (tmp_path / "t.jsonl").write_text(json.dumps({"a": dict.fromkeys(range(10_001), 1)}))
    with pytest.raises(ValueError, match="over 10,000 different fields"):
        read_table(tmp_path, "t.jsonl", {})


def test_unused_images_and_documents_in_parquet_are_never_loaded(tmp_path):
    page = "repeat('x', 2000) || range"
    rows = f"SELECT encode({page}) AS image, {page} AS page, range % 10 AS cost FROM range(2000)"
    file = tmp_path / "t.parquet"
    duckdb.sql(f"COPY ({rows}) TO '{file}' (FORMAT parquet)")
    # With their pages wiped, any attempt to read these columns fails.
    [(cost_starts,)] = duckdb.sql(
        "SELECT least(data_page_offset, nullif(dictionary_page_offset, 0)) "
        f"FROM parquet_metadata('{file}') WHERE path_in_schema = 'cost'"
    ).fetchall()
    file.write_bytes(b"PAR1".ljust(cost_starts, b"\xff") + file.read_bytes()[cost_starts:])
    table = read_table(tmp_path, "t.parquet", {})
    assert (table.columns, table.numbers("cost").mean()) == (["image", "page", "cost"], 4.5)
    assert table.small_columns == ["cost"]
    assert snapshots.text_of({"check": table}).startswith("kb_rows,cost\n")
    with pytest.raises(ValueError, match="can't be read"):
        table.cells("image")


@pytest.mark.parametrize(("kind", "count"), [("<f8", 10**12), ("|u1", 2**27 + 1), ("|V0", 10**12)])
def test_an_array_is_refused_by_the_size_that_it_declares(tmp_path, kind, count):
    with zipfile.ZipFile(tmp_path / "a.npz", "w") as archive, archive.open("a.npy", "w") as member:
        np.lib.format.write_array_header_1_0(
            member, {"descr": kind, "fortran_order": False, "shape": (count,)}
        )
    with pytest.raises(ValueError, match="over 1 GiB"):
        Arrays(tmp_path, "a.npz")
