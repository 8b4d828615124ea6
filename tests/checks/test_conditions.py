"""Every built-in method gives its conditions as data, and its verdict follows from them."""

from dataclasses import replace

import pytest

from kb.checks import runner
from kb.checks.catalogue import builtin_names
from kb.checks.judging import OWN_VERDICT
from kb.library import Library
from kb.methods.verdicts import worst
from kb.site.data.conditions import Telling
from kb.site.data.language import language_of
from kb.store.tree import WorkTree
from tests.methods import cmdp_logs
from tests.support import CHECK, CLAIM, PROJECT

N = range(200)
NAVSIM = (
    "no_at_fault_collisions,drivable_area_compliance,ego_progress,time_to_collision_within_bound,comfort,"
    "driving_direction_compliance,traffic_light_compliance,lane_keeping,history_comfort,"
    "two_frame_extended_comfort"
)
XML = '<testsuite tests="1" failures="{}"><testcase name="t">{}</testcase></testsuite>'


def table(header, row):
    """A good table and a bad one. `row` gets a row's number, and 1 for the bad table."""
    return [header + "".join(f"\n{row(i, bad)}" for i in N) + "\n" for bad in (0, 1)]


SCORES = table("u,a,b", lambda i, bad: f"{i},{i % 7 + 5 - 10 * bad},{i % 5}")
DRIVES = table(f"token,{NAVSIM},score", lambda i, bad: f"t{i}{',1' * 10},{1 - bad / 2}")
MANIFEST = table(
    "trajectory,task,object,environment,seconds,collector,view,has_face,face_consent,spot_check,traceable",
    lambda i, bad: f"{i},t,o{i * (1 - bad)},e,{10 + 90 * bad * (i % 2)},c{i % 2},0,1,{1 - bad},1,1",
)
MADE_UP = {
    "value": ("column: a", "value: {min: 1}", ["a\n2\n", "a\n0\n"]),
    "estimate": ("column: a, at_least: 3", "", SCORES),
    "compare": ("a: a, b: b, claim: higher", "", SCORES),
    "wrong-scene-damage": ("unit: u, own: b, wrong: a, margin: 1, resamples: 100", "", SCORES),
    "geometry-cases": (
        "unit: u, s0: a, s1: b, s2: c, s3: d, min_gain: 1, min_not_worse: 0.5, claim: F, resamples: 100",
        "",
        table("u,a,b,c,d", lambda i, bad: f"{i},{20 + i % 3},{10 + i % 5},{10 + i % 7},{30 * bad + i % 2}"),
    ),
    "belief-calibration": (
        "unit: u, probabilities: p, truth: y, max_ece: 0.2",
        "",
        table("u,p,y", lambda i, bad: f"{i},{0.5 + 0.45 * bad},{i % 2}"),
    ),
    "decision-loss": (
        "pair: u, distance: d, epsilon: 0.5, max_rate: 0.1",
        "",
        table("u,d", lambda i, bad: f"{i},{1 - bad}"),
    ),
    "rotation-consistency": (
        "rotates: scene, angle_unit: degrees, tolerance: 0.01",
        "",
        table("sample,step,angle,x,y,x_aug,y_aug", lambda i, bad: f"{i},0,90,1,0,{bad},{1 - bad}"),
    ),
    "pdms": ("score: score, resamples: 100", "", DRIVES),
    "epdms": ("score: score, resamples: 100", "", DRIVES),
    "data-legality": ("", "", MANIFEST),
    "data-diversity": ("", "objects: {min: 2}", MANIFEST),
    "data-consistency": (
        "viewpoint: view, steps: steps.csv, actions: a, direction: pairwise, bins: 2, smoothing: 1",
        "duration_cv: {max: 0.1}",
        MANIFEST,
    ),
    "junit": ("", "", [XML.format(0, ""), XML.format(1, "<failure/>")]),
    "pytest": ("tests: own.py", "", ["a\n1\n", "a\n0\n"]),
    "python": ("function: 'own.py:is_good'", "", ["a\n1\n", "a\n0\n"]),
    "command": ("command: [grep, -o, 'true\\|false', '{data}']", "", ["a\ntrue\n", "a\nfalse\n"]),
}
OWN_CODE = """import os, pathlib
def is_good(data): return "1" in pathlib.Path(data).read_text()
def test_it(): assert is_good(os.environ["KB_DATA"])
"""


def executed(library, check):
    plan = library.plans.of(check)
    job = runner.prepare(plan, library.graph, library.ledger, library.histories, library.freezes, "")
    return runner.execute(library.tree, replace(job, verifying=True), lambda *_: None)


@pytest.fixture(scope="module")
def own():
    """The project's library, and in it a check with a control for each method."""
    library = Library(WorkTree(PROJECT))
    checks = (file.card for card, file in sorted(library.graph.cards.items()) if card.startswith("VER-"))
    return library, {check.method: check.id for check in checks if check.control}


def results_of(method, base, own):
    """Each run, with its own result or that of its control."""
    if method in cmdp_logs.PARAMS:
        for log in (cmdp_logs.GOOD, cmdp_logs.BAD):
            cmdp_logs.card(base, "audit", method, log[method], {})
            yield (run := executed(Library(WorkTree(base.root)), "VER-audit")), run
        return
    if method in own[1]:
        run = executed(own[0], own[1][method])
    else:
        body = (
            "params: {queries: {a: 1, b: 1}, declared: [a, b], max_loss: 0}\ncontrol: {params: {declared: a}}"
        )
        if method != "declared-loss":
            params, expect, (good, bad) = MADE_UP[method]
            steps = table("trajectory,a", lambda i, _: f"{i},{i % 3}")[0]
            for path, text in {
                "good.csv": good,
                "bad.csv": bad,
                "steps.csv": steps,
                "own.py": OWN_CODE,
            }.items():
                base.write(path, text)
            body = f"data: good.csv\nparams: {{{params}}}\nexpect: {{{expect}}}\ncontrol: {{data: bad.csv}}"
        base.card(CHECK, f"verifies: {CLAIM}\nbasis: formula\nmethod: {method}\n{body}")
        run = executed(Library(WorkTree(base.root)), CHECK)
        assert run.outcome == "meets", run.reasons
    yield from ((run, run), (run, run.control))


@pytest.mark.parametrize("method", builtin_names())
def test_the_verdict_is_that_of_the_worst_condition(method, base, own):
    results = list(results_of(method, base, own))
    assert results[-1][1].outcome == "fails"
    for run, result in results:
        assert result.conditions
        assert result.outcome == worst(*(each.outcome for each in result.conditions))
        assert not any(each.precondition and each.outcome == "fails" for each in result.conditions)
        if method in ("python", "command"):
            continue
        assert OWN_VERDICT not in [each.name for each in result.conditions]
        assert run.units or method == "value"
        for language in map(language_of, ("en", "zh")):
            telling = Telling(language, run, result)
            assert "<b>" in telling.sentence
            expected = run.check.get("expect", {})
            assert [row.name for row in telling.table() if not row.meaning and row.name not in expected] == []
            if run.figure and method not in ("value", "estimate", "compare") and language.code == "zh":
                assert language.phrases.text(run.figure.title) != run.figure.title
