"""The tables say what the other commands say."""

import json
import random

import pytest

import kb
from kb.library import Library
from kb.query import reach
from kb.store.tree import WorkTree
from kb.views.tracing import trace
from tests.support import CHECK, CHECK_FILE, CLAIM, FRM, FRM_FILE, THEOREM
from tools.bench.corpus import write_cards


def rows(base, sql):
    return [tuple(row.values()) for row in kb.open(base.root).query(sql)]


def test_states_links_and_records_agree_with_status_and_the_export(signed):
    signed.kb("run", code=0)
    signed.edit(CHECK_FILE, "max: 10", "max: 11")
    signed.kb("freeze", CHECK, code=0)
    signed.kb("run", code=0)
    signed.edit(FRM_FILE, "half the size", "a third of the size")
    signed.kb("reject", "G1", FRM, "--note", "no", code=0)
    keys = ("status", "outcome", "timing", "data_seen", "freeze", "reasons")
    found = {
        row[0]: row[1:]
        for row in rows(signed, f"""SELECT id, "{'", "'.join(keys)}" FROM cards JOIN states USING (id)""")
    }
    states = signed.json("status")["cards"]
    assert {card: found[card] for card in states} == {
        card: tuple(map(s.get, keys)) for card, s in states.items()
    }
    assert rows(signed, "FROM gates") == [(FRM, "G1", "rejected")]
    export = json.loads(signed.kb("export", "json", code=0).stdout)
    assert rows(signed, "FROM links") == [tuple(link.values()) for link in export["links"]]
    for table, column, values in (
        ("runs", "current", {False, True}),
        ("reviews", "standing", {"lapsed", "rejection"}),
    ):
        listed = rows(signed, f"SELECT digest, {column} FROM {table}")
        assert listed == [(record["digest"], record[column]) for record in export[table]]
        assert {value for _, value in listed} == values


def test_an_amended_check_is_listed_and_does_not_count(base):
    amendment = f"id: VER-new\namends: {CHECK}\nreason: The bound was mistyped.\nimpact: None."
    base.write("cards/VER-new.yaml", base.read(CHECK_FILE).replace(f"id: {CHECK}", amendment))
    assert rows(base, "FROM checked_by") == [(CLAIM, "VER-new", True), (CLAIM, CHECK, False)]


def tangle(rng, *, cycles):
    def some(names):
        return rng.sample(names, min(len(names), rng.randrange(3)))

    yield {"id": "PPR-a", "title": "a"}
    premises = []
    if cycles:
        yield {"id": "CLM-a-x", "title": "a", "statement": "s", "assumes": ["CLM-a-y", "CLM-a-1"]}
        yield {"id": "CLM-a-y", "title": "a", "statement": "s", "assumes": ["CLM-a-x", "CLM-a-2"]}
        premises.append("CLM-a-y")
    for n in rng.sample(range(20), 20):
        later = [f"CLM-a-{each}" for each in range(20) if each % 4 and cycles]
        if n % 4:
            yield {"id": f"CLM-a-{n}", "title": "a", "statement": "s", "assumes": some(premises + later)}
            premises.append(f"CLM-a-{n}")
            continue
        yield {
            "id": f"FRM-a-{n}",
            **{"title": "a", "authors": ["a"], "source": "PPR-a", "source_version": "1", "overview": "o"},
            "axioms": [{"id": "AX-1", "statement": "s"}],
            "theorems": [{"id": "TH-1", "statement": "s"}],
            "arguments": [
                {"id": "AR-1", "statement": "s", "premises": ["AX-1", *some(premises)], "concludes": ["TH-1"]}
            ],
        }
        premises += [f"FRM-a-{n}/AX-1", f"FRM-a-{n}/TH-1"]


@pytest.mark.parametrize("seed", range(6))
def test_rests_on_is_what_trace_reaches(tmp_path, seed):
    write_cards(tmp_path, tangle(random.Random(seed), cycles=seed % 2))
    library = Library(WorkTree(tmp_path))
    assert bool(library.graph.cycles()) == bool(seed % 2)
    traced = [(node, step.id) for node in library.graph.nodes for step in trace(library, node).steps]
    found = [tuple(row.values()) for row in kb.open(tmp_path).query("FROM rests_on")]
    assert sorted(found) == sorted(traced)


def test_a_chain_takes_one_span_a_card_even_if_others_share_its_axioms(tmp_path, monkeypatch):
    size, cards = 300, []
    for n, other in enumerate(random.Random(0).sample(range(size), size)):
        below = [f"AX-a-{n}", *([f"CLM-a-{n - 1}"] if n else [])]
        cards += [
            {"id": f"AX-a-{n}", "title": "a", "statement": "s"},
            {"id": f"AR-a-{n}", "title": "a", "statement": "s", "premises": [f"AX-a-{other}"]},
            {"id": f"CLM-a-{n}", "title": "a", "statement": "s", "assumes": below},
        ]
    write_cards(tmp_path, cards)
    base = kb.open(tmp_path)
    monkeypatch.setattr(reach, "MOST_SPANS", 4 * size)
    assert base.query("SELECT count(*) AS n FROM rests_on WHERE id LIKE 'CLM%'") == [{"n": size**2}]
    monkeypatch.setattr(reach, "MOST_SPANS", size)
    with pytest.raises(kb.KbError, match="too tangled"):
        base.query("FROM rests_on")
    assert base.query("SELECT count(*) AS n FROM links") == [{"n": 3 * size - 1}]


def test_built_in_fields(base):
    base.card("VER-stub", "stub: true")
    assert rows(
        base, f"SELECT axioms, theorems, definitions -> 0 ->> 'term' FROM cards WHERE id = '{FRM}'"
    ) == [([f"{FRM}/AX-1"], [THEOREM], "词表 dropout")]
    assert rows(base, "SELECT title, premises, concludes, type, stub FROM cards WHERE kind = 'AR'") == [
        ("AR-1", [f"{FRM}/AX-1"], [THEOREM], "derivation", None)
    ]
    assert rows(base, "SELECT scope['train_vocabulary'] FROM cards WHERE kind = 'TH'") == [("16384",)]
    assert rows(base, "SELECT arxiv, year + 1, doi FROM cards WHERE kind = 'PPR'") == [
        ("2506.06664", 2026, None)
    ]
    checks = (
        "SELECT data, basis, (expect ->> '$.cvar.max')::INT, \"where\", stub FROM cards WHERE kind = 'VER'"
    )
    assert rows(base, checks) == [
        (None, None, None, {}, True),
        (["data/episodes.csv"], "synthetic", 10, {"policy": "careful"}, False),
    ]


def test_own_fields_and_one_name_with_several_types(base):
    base.append(
        "kb.yaml",
        """
fields: {CPT: {size: {type: text}, owner: {type: text, list: true}}}
kinds:
  DAT:
    fields:
      size: {type: number}
      year: {type: number}
      owner: {type: text}
      scope: {type: text}
      due: {type: date}
      seeds: {type: number, list: true}
      会议: {type: text}
""",
    )
    base.append("cards/CPT-cvar.yaml", "size: small\nowner: [ann, bo]\n")
    base.card(
        "DAT-a", "size: 12\nyear: 2024\nowner: cy\nscope: all\ndue: 2026-01-31\nseeds: [1, 0.5]\n会议: 甲"
    )
    assert rows(base, "SELECT size, owner FROM cards WHERE size NOTNULL") == [
        ("small", ["ann", "bo"]),
        ("12", ["cy"]),
    ]
    assert rows(base, "SELECT sum(year) FROM cards") == [(4049,)]
    assert rows(base, "SELECT due + 1, list_sum(seeds), 会议, scope FROM cards WHERE kind = 'DAT'") == [
        ("2026-02-01", 1.5, "甲", "all")
    ]
    assert rows(base, "SELECT scope ->> 'train_vocabulary' FROM cards WHERE kind = 'TH'") == [("16384",)]


@pytest.mark.parametrize(
    "sql",
    [
        "SELECT YEAR FROM Cards WHERE kind = 'PPR'",
        "SELECT c['year'] FROM cards c WHERE kind = 'PPR'",
        "SELECT COLUMNS('^yea') FROM cards WHERE kind = 'PPR'",
        "WITH papers AS (FROM cards) SELECT max(year) FROM papers",
        "SELECT max(a.year) FROM cards a JOIN cards b USING (arxiv)",
        "SELECT 2025; -- no table",
    ],
)
def test_a_column_is_there_however_it_is_named(base, sql):
    assert rows(base, sql) == [(2025,)]


def test_a_column_that_the_query_does_not_name_is_not_worked_out(base, monkeypatch):
    monkeypatch.delattr(Library, "state")
    assert rows(base, "SELECT id FROM cards WHERE kind = 'CPT' ORDER BY ALL") == [
        ("CPT-cvar",),
        ("CPT-vocabulary",),
    ]
    by_pattern = "SELECT id FROM cards ORDER BY COLUMNS('status')"
    with pytest.raises(AttributeError):
        rows(base, by_pattern)
