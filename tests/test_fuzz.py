"""Mutated cards and records, taken through findings, statuses, pages and exports."""

import copy
import json
import shutil
from functools import partial
from io import BytesIO

import jinja2
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kb.exchange.export import FORMATS
from kb.library import Library
from kb.model.records import record_digest
from kb.rules import all_findings
from kb.site import markup
from kb.site.data.site import Site
from kb.site.pages import Pages
from kb.store.tree import Tree
from tests.support import CHECK_FILE, EXAMPLE, FRM, FRM_FILE, Base

PIECES = [
    *"{}[]:,-#&*!|>'\"%?$`\\\t\r\n \0：，\xa0\u200b\u2028\u3000\ufeff\u0301",
    *[
        "\n  ",
        "\n- ",
        ": ",
        "---\n",
        "$$",
        "[[",
        "]]",
        "[[AX-1]]",
        r"\(",
        r"\frac",
        '"\\ud800"',
        "1e999",
        "~",
    ],
    *["\nstub: true\n", "\nformerly: CPT-cvar\n", "\namends: VER-tail\n", "\nfrom: TH-1\n", "/", FRM],
]
ODD = [None, True, 0, -1, 1e308, 10**400, "", "x", "../x", FRM, "0001-01-01T00:00:00+23:00"]
ODD += [[], [[]], [1], ["x"], [{}], [{"id": 1}], {}, {"x": 1}, {"x": {}}, {"x": []}, {"id": "x"}]
ABSENT = object()


class Files(Tree):
    def __init__(self, files):
        super().__init__()
        self.files = files

    def walk(self, folder):
        return (path for path in self.files if path.startswith(f"{folder}/"))

    def open(self, path):
        if path not in self.files:
            raise FileNotFoundError(2, "not a file", path)
        return BytesIO(self.files[path])


def with_every_record(root):
    """The example's files, with current and lapsed reviews, a freeze, an unsealing, a pass and a failure."""
    base = Base.create(shutil.copytree(EXAMPLE, root))
    base.card("PRO-x", "rules: Once.\nholdout: data/episodes.csv")
    base.append(CHECK_FILE, "protocol: PRO-x\n")
    base.kb("reject", "G1", FRM, "--note", "No", code=0)
    base.edit(FRM_FILE, "denser", "larger")
    base.sign()
    base.kb("project", FRM, code=0)
    base.kb("freeze", "PRO-x", code=0)
    base.kb("unseal", "PRO-x", typed="y\n", code=0)
    base.edit(CHECK_FILE, "max: 10", "max: 1")
    base.kb("run", code=1)
    base.edit(CHECK_FILE, "max: 1", "max: 10")
    base.kb("run", code=0)
    return base.snapshot()


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("fuzz")
    # Compiling the templates for each example would take most of the time.
    cached = partial(jinja2.Environment, bytecode_cache=jinja2.FileSystemBytecodeCache(str(folder)))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(markup, "Environment", cached)
        yield with_every_record(folder / "base")


def shown(files):
    """Derives all that kb shows, and returns the library."""
    library = Library(Files(files))
    summaries = [library.state(node.id).as_json() for node in library.graph.nodes.values()]
    json.dumps(
        [summaries, [finding.as_json() for finding in all_findings(library)]], ensure_ascii=False
    ).encode()
    assert all(each.place.line > 0 and each.place.column > 0 and each.hint for each in all_findings(library))
    if not library.structural_errors:
        pages = Pages(Site(library))
        assert pages.home(titled=True) and all(make().html for make in pages.inner.values())
        for export in FORMATS.values():
            export(library)
    return library


def paths_in(value, path=()):
    members = (
        value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    )
    for key, member in members:
        yield (*path, key)
        if len(path) < 3 or not isinstance(key, int) or key < 1:
            yield from paths_in(member, (*path, key))


def forged(raw, path, value):
    """A record with one value replaced, and a digest to match."""
    stored = json.loads(raw)
    holder = stored["record"]
    for step in path[:-1]:
        holder = holder[step]
    if value is ABSENT:
        del holder[path[-1]]
    else:
        holder[path[-1]] = copy.deepcopy(value)
    return json.dumps(stored | {"digest": record_digest(stored["record"])}).encode()


def one_of(files, *starts):
    """In an order that doesn't depend on the clock."""
    return sorted((path for path in files if path.startswith(starts)), key=lambda p: (p[:12], len(files[p])))


edits = st.lists(st.tuples(st.integers(0, 999), st.integers(0, 12), st.sampled_from(PIECES)), max_size=3)


def edited(raw, edits):
    for at, cut, piece in edits:
        at = at * len(raw) // 1000
        raw = raw[:at] + piece.encode() + raw[at + cut :]
    return raw


@settings(max_examples=80)
@given(st.data(), edits)
def test_an_edited_card_is_read_or_has_a_finding(files, data, edits):
    file = data.draw(st.sampled_from(one_of(files, "cards/", "kb.yaml")))
    library = shown(files | {file: edited(files[file], edits)})
    read = {"kb.yaml", *(each.document.file for each in library.graph.cards.values())}
    assert file in read or library.structural_errors


@settings(max_examples=30)
@given(st.data(), edits)
def test_an_edited_record_is_the_same_or_damaged(files, data, edits):
    file = data.draw(st.sampled_from(one_of(files, "ledger/")))
    library = shown(files | {file: edited(files[file], edits)})
    damaged = [each.place.file for each in all_findings(library) if each.rule.name == "damaged-record"]
    assert bool(library.ledger.get(json.loads(files[file])["digest"])) != (damaged == [file])


@settings(max_examples=60)
@given(st.data(), st.sampled_from([ABSENT, *ODD]))
def test_a_record_with_odd_content_and_a_matching_digest_crashes_nothing(files, data, value):
    file = data.draw(st.sampled_from(one_of(files, "ledger/")))
    path = data.draw(st.sampled_from(list(paths_in(json.loads(files[file])["record"]))))
    shown(files | {file: forged(files[file], path, value)})


@pytest.mark.parametrize(
    ("folder", "path", "value"),
    [
        ("runs", ("check",), {}),
        ("runs", ("check", "verifies"), "CLM-tail-within-budget"),
        ("runs", ("check", "verifies"), [1]),
        ("runs", ("check", "reason"), []),
        ("runs", ("check", "expect"), {"cvar": {}}),
        ("runs", ("values",), [1]),
        ("runs", ("binds", "cards"), {"VER-tail": []}),
        ("reviews", ("seen", FRM), {}),
        ("reviews", ("seen", FRM, "axioms"), [1]),
        ("reviews", ("binds",), []),
        ("freezes", ("content",), {"id": 1}),
    ],
)
def test_a_record_of_the_wrong_shape_is_damaged_and_nothing_passes(files, folder, path, value):
    changed = {file: forged(files[file], path, value) for file in one_of(files, f"ledger/{folder}/")}
    library = shown(files | changed)
    assert {e.place.file for e in all_findings(library) if e.rule.name == "damaged-record"} == changed.keys()
    assert not {each.status for each in library.claims()} & {"consistent", "supported"}
