import hashlib
import math
from fractions import Fraction
from itertools import permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from scipy import stats

from kb.methods.utility.consistency import action_kl, top_collector
from kb.methods.utility.diversity import diversity, merge_synonyms
from kb.methods.utility.legality import legality
from kb.methods.utility.report import report_markdown
from kb.methods.utility.score import utility
from kb.methods.utility.trainability import gain_interval, positive_control_holds, trainability
from tests.support import CHECK, CLAIM, shared

SEEDS = "seed,trained_successes,trained_episodes,control_successes,control_episodes"
# The source gives the gains 81 and 71, and 80% for its third seed. These counts are made to fit.
SOURCE = "s1,81,100,0,100\ns2,71,100,0,100\ns3,80,100,,"
MANIFEST = """\
trajectory,task,object,environment,seconds,collector,cam,has_face,face_consent,spot_check,traceable
a,pour,cup,kitchen,900,A,0,1,1,1,1
b,pour,杯子,kitchen,2700,B,2,0,,,1
c,stack,Cup;plate,lab,1800,A,5,0,,,1
d,stack,plate,lab,1800,B,5,0,,,1
"""
STEPS = "trajectory,u\na,0\na,0\nb,1\nb,1\nc,0\nc,1\nd,0\nd,1\n"
D = "synonyms: data/synonyms.csv, separator: ;"
C = "steps: data/steps.csv, actions: u, viewpoint: cam, direction: pairwise, bins: 2, smoothing: 1"
# Smoothed, `pour` is (3/4, 1/4) against (1/4, 3/4), and `stack` has no divergence.
KL = math.log(3) / 4
PARTS = {
    "diversity": f"{{{D}}}",
    "trainability": "{data: data/seeds.csv}",
    "consistency": f"{{{C}}}",
    "legality": "{}",
    "normalisers": "{tasks_per_1000h: {zero: 0, full: 2000}, objects_per_1000h: {zero: 0, full: 500}, "
    "environments_per_1000h: {zero: 1000, full: 2000}, delta_pp: {zero: 0, full: 100}, "
    "kl: {zero: 1, full: 0}, duration_cv: {zero: 1, full: 0}, viewpoint_variance: {zero: 4, full: 0}}",
}


@pytest.fixture
def package(base):
    base.write("data/manifest.csv", MANIFEST)
    base.write("data/steps.csv", STEPS)
    base.write("data/synonyms.csv", "kind,label,canonical\nobject,杯子,cup\n")
    base.write("data/seeds.csv", f"{SEEDS}\n{SOURCE}")
    return base


def card(base, method, params="", more="", data="manifest"):
    head = f"verifies: {CLAIM}\nbasis: synthetic\nmethod: {method}\ndata: data/{data}.csv"
    base.card(CHECK, f"{head}\nparams: {{{params}}}\n{more}")


def run(base, *arguments, **options):
    card(base, *arguments, **options)
    result = base.json("run", CHECK)["runs"][0]
    return result["outcome"], result["values"], "\n".join(result["reasons"])


def run_seeds(base, rows, params="", header=SEEDS):
    base.write("data/seeds.csv", f"{header}\n{rows}")
    return run(base, "trainability", params, data="seeds")


def declared(**changes):
    parts = {"protocol_version": "v1"} | PARTS | changes
    return ", ".join(f"{name}: {value}" for name, value in parts.items() if value)


def run_utility(base, **changes):
    return run(base, "data-utility", declared(**changes), "expect: {utility: {min: 60}}")


def test_the_sources_seeds_give_71_and_not_81(base):
    outcome, values, reasons = run_seeds(base, SOURCE)
    assert (outcome, values["delta_pp"], values["seeds"], values["significant"]) == ("meets", 71, 2, True)
    assert values["ci_low"] < 71 < values["ci_high"]
    assert "seed s3 has no control" in reasons


def test_a_last_seed_without_a_control_is_no_total_row(base):
    assert run_seeds(base, SOURCE.replace("s", ""))[0] == "meets"


@pytest.mark.parametrize(
    ("rows", "outcome", "reason"),
    [
        ("1,80,100,40,100\n2,80,100,40,100", "meets", "no positive control"),
        ("1,60,100,40,100\n2,60,100,40,100", "inconclusive", "not shown to be at least 20"),
        ("1,90,100,0,100\n2,59,100,40,100", "inconclusive", "19 pp"),
        ("1,90,100,0,100\n2,42,100,40,100", "fails", "2 pp"),
        ("1,90,100,0,100\n2,90,100,,", "inconclusive", "two seeds"),
        ("1,90,100,,", "inconclusive", "two seeds"),
        ("1,1,1,0,1\n2,1,1,0,1", "inconclusive", "too few episodes"),
        ("1,90,100,40,100\n2,90,100,40,100\n4,45,100,,", "inconclusive", "seed 4 would fall short"),
        ("1,90,100,0,100\n1,90,100,0,100", "error", "only once"),
        ("1,90,100,0,100\n2,90,100,,100", "error", "row 3"),
        ("1,90,100,0,100\n2,90,100,NaN,NaN", "error", "row 3"),
        ("1,90,100,0,100\n2,101,100,0,100", "error", "row 3"),
        ("1,90,100,0,100\n2,90,100,0,0", "error", "row 3"),
        ("", "error", "rows"),
    ],
)
def test_trainability_verdicts(base, rows, outcome, reason):
    found, _, reasons = run_seeds(base, rows)
    assert found == outcome
    assert reason in reasons


@pytest.mark.parametrize(
    ("second", "params", "state"),
    [
        ("57,100", "positive_tolerance: 5", "holds"),
        ("56,100", "positive_tolerance: 5", "drifted"),
        (",", "positive_tolerance: 5", "incomplete"),
        ("62,100", "", "no-tolerance"),
    ],
)
def test_positive_control(base, second, params, state):
    rows = f"1,81,100,0,100,62,100\n2,71,100,0,100,{second}"
    outcome, values, _ = run_seeds(base, rows, params, f"{SEEDS},positive_successes,positive_episodes")
    assert (outcome, values["positive_control"]) == ("meets" if state == "holds" else "inconclusive", state)


@pytest.mark.parametrize(("successes", "outcome"), [(60, "meets"), (59, "fails")])
def test_the_protocols_own_rule_decides_a_descriptive_claim(base, successes, outcome):
    base.write("data/seeds.csv", f"{SEEDS}\n1,90,100,0,100\n2,{successes},100,40,100")
    assert run(base, "trainability", more="descriptive: true", data="seeds")[0] == outcome


def test_thresholds_are_exact():
    assert (60 / 100 - 40 / 100) * 100 < 20
    assert trainability([(60, 100)] * 2, [(40, 100)] * 2).significant
    assert positive_control_holds((623, 1000), 62, 0.3)
    assert not positive_control_holds((624, 1000), 62, 0.3)


@given(st.integers(0, 70), st.integers(0, 80))
def test_the_interval_combines_scipys_wilson_intervals(a, b):
    own, other = (stats.binomtest(k, n).proportion_ci(method="wilson") for k, n in ((a, 70), (b, 80)))
    p, q = a / 70, b / 80
    low = p - q - math.hypot(p - own.low, other.high - q)
    high = p - q + math.hypot(own.high - p, q - other.low)
    assert gain_interval((a, 70), (b, 80)) == pytest.approx((100 * low, 100 * high), abs=1e-9)


def test_the_interval_covers_the_lowest_of_equal_seeds():
    draws = np.random.default_rng(0).binomial(100, [[0.6], [0.3]], (1000, 2, 5)).tolist()
    ends = [trainability(*([(k, 100) for k in arm] for arm in draw)).interval for draw in draws]
    assert np.mean([low <= 30 <= high for low, high in ends]) >= 0.95


def test_one_real_policy_gains_nothing_over_itself():
    episodes = np.loadtxt(shared("data/libero_xiaomi_episodes.csv"), delimiter=",", skiprows=1, usecols=3)
    arms = [(int(episodes[i::4].sum()), 500) for i in range(4)]
    assert sum(successes for successes, _ in arms) == 1974
    result = trainability(arms[:2], arms[2:])
    assert result.significant is False
    assert result.interval[0] < 0 < result.interval[1]


def test_diversity_merges_synonyms_and_keeps_to_the_catalogue(package):
    expect = "expect: {objects_per_1000h: {equals: 1000}}"
    outcome, values, _ = run(package, "data-diversity", D, expect)
    assert (outcome, values["hours"], values["tasks"], values["objects"]) == ("meets", 2, 2, 2)
    assert run(package, "data-diversity", "separator: ;", expect)[0] == "fails"
    package.write("data/list.csv", "kind,label\ntask,pour\nobject,cup\nobject,plate\nenvironment,lab\n")
    outcome, values, reasons = run(package, "data-diversity", f"{D}, catalogue: data/list.csv", expect)
    assert (outcome, values["tasks"], values["unlisted"]) == ("inconclusive", 1, 2)
    assert "`stack`" in reasons


def test_synonyms_chain_and_must_agree():
    assert merge_synonyms(["Ａ", "b", "C。"], [("b", "c"), ("a", "b")]) == ["c"] * 3
    with pytest.raises(ValueError, match="circle"):
        merge_synonyms(["a"], [("a", "b"), ("b", "a")])
    with pytest.raises(ValueError, match="both"):
        merge_synonyms(["a"], [("a", "b"), ("a", "c")])


@given(st.lists(st.sampled_from("abcdef"), min_size=1))
def test_a_second_copy_of_the_data_halves_its_density(labels):
    assert diversity(labels + [label.upper() for label in labels], 2000).per_1000h == len(set(labels)) / 2


def test_consistency(package):
    outcome, values, _ = run(package, "data-consistency", C, "expect: {kl: {max: 0.3}}")
    assert (outcome, values["concentrated"]) == ("meets", False)
    measures = [values[name] for name in ("kl", "duration_cv", "viewpoint_variance")]
    assert measures == pytest.approx([KL, math.sqrt(2) / 4, 1])
    package.edit("data/steps.csv", "c,1\nd,0", "c,0\nd,1")
    assert run(package, "data-consistency", C, "expect: {kl: {max: 0.3}}")[0] == "fails"
    outcome, values, reasons = run(package, "data-consistency", C, "where: {collector: A}")
    assert (outcome, values["kl"], values["concentrated"]) == ("inconclusive", None, True)
    assert "concentration warning" in reasons


@pytest.mark.parametrize("steps", [STEPS + "e,0\n", STEPS.replace("d,", "c,"), STEPS + "a,NaN\n"])
def test_steps_must_match_the_manifest(package, steps):
    package.write("data/steps.csv", steps)
    outcome, _, reasons = run(package, "data-consistency", C, "expect: {kl: {max: 9}}")
    assert outcome == "error"
    assert ", row " in reasons


@given(st.lists(st.tuples(st.integers(1, 9), st.integers(1, 9)), min_size=2, max_size=4))
def test_kl_matches_scipy_in_every_direction(counts):
    counts = np.array(counts)
    actions = np.repeat(np.tile([0, 1e9], len(counts)), counts.ravel())
    who = np.repeat(np.arange(len(counts)), counts.sum(axis=1))
    own, rest = counts + 0.5, counts.sum(axis=0) - counts + 0.5
    pairs = {
        "pairwise": permutations(own, 2),
        "collector-to-others": zip(own, rest, strict=True),
        "others-to-collector": zip(rest, own, strict=True),
    }
    for direction, compared in pairs.items():
        p, q = zip(*compared, strict=True)
        found = action_kl(actions, who, direction=direction, bins=2, smoothing=0.5)
        assert found == pytest.approx(stats.entropy(p, q, axis=1).mean(), abs=1e-12)


def test_an_outlier_hides_no_divergence():
    actions = [*range(99), 1e12]
    kl = action_kl(actions, [0] * 50 + [1] * 50, direction="pairwise", bins=2, smoothing=1)
    assert kl == pytest.approx(50 / 52 * math.log(51))
    assert top_collector("aab") == ("a", Fraction(2, 3))


@pytest.mark.parametrize(
    ("flags", "outcome", "score"),
    [
        ("1,1,1,1", "meets", 1),
        ("0,,1,1", "meets", 1),
        ("1,0,1,1", "fails", 2 / 3),
        ("1,1,0,1", "fails", 2 / 3),
        ("1,1,1,0", "fails", 2.75 / 3),
        ("1,0,,", "fails", None),
        ("1,,1,1", "inconclusive", None),
        (",0,1,1", "inconclusive", None),
        ("1,1,,1", "inconclusive", None),
        ("1,1,1,", "inconclusive", None),
    ],
)
def test_legality(package, flags, outcome, score):
    package.edit("data/manifest.csv", "A,0,1,1,1,1", f"A,0,{flags}")
    found, values, _ = run(package, "data-legality")
    assert (found, values["score"]) == (outcome, pytest.approx(score))


@pytest.mark.parametrize(("n", "status"), [(20, "pass"), (21, "unknown")])
def test_one_spot_check_covers_twenty_trajectories(n, status):
    assert legality([0] * n, [None] * n, [1] + [None] * (n - 1), [1] * n).status == status


@pytest.mark.parametrize(("method", "params"), [("diversity", D), ("consistency", C), ("legality", "")])
def test_broken_manifests_never_meet(package, method, params):
    header, first, *_ = MANIFEST.splitlines()
    for text in (header, MANIFEST + first, MANIFEST.replace("900,A,0,1", "NaN,A,0,NaN")):
        package.write("data/manifest.csv", text)
        assert run(package, f"data-{method}", params, "expect: {n: {min: 0}}")[0] == "error"


def test_utility_and_its_report(package):
    package.write("logs/watchdog.log", "abc")
    outcome, values, _ = run_utility(package, package="data/steps.csv", logs="logs/watchdog.log")
    consistency = (1 - KL + 1 - math.sqrt(2) / 4 + 0.75) / 3
    assert values["utility"] == pytest.approx(25 * 0.5 + 40 * 0.71 + 15 * consistency + 20)
    assert (outcome, values["weights_changed"], values["report_complete"]) == ("meets", False, True)
    parts = {part["id"]: part for part in values["report"]["parts"]}
    assert list(parts) == ["protocol", "measurements", "manifest", "logs", "limitations", "readback"]
    assert parts["manifest"]["tables"][0]["rows"][0][2] == hashlib.sha256(STEPS.encode()).hexdigest()
    markdown = report_markdown(values["report"])
    assert "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad" in markdown
    assert "| object | 杯子 | cup |" in markdown
    assert markdown.index("n = 2") < markdown.index("## 1.")
    package.kb("run", "--verify", code=0)
    package.append("logs/watchdog.log", "d")
    assert package.status() == "stale"


def test_u_needs_no_pass_mark_for_t_and_inherits_its_interval(package):
    package.write("data/seeds.csv", f"{SEEDS}\n1,90,100,0,100\n2,62,100,40,100")
    only_t = declared(weights="{D: 0, T: 100, C: 0, L: 0}")
    for least, outcome in [(1, "meets"), (25, "inconclusive"), (50, "fails")]:
        found, values, _ = run(package, "data-utility", only_t, f"expect: {{utility: {{min: {least}}}}}")
        assert (found, values["utility"]) == (outcome, pytest.approx(22))


def test_the_report_hashes_every_file_of_a_pattern_and_states_a_filter(package):
    header, *rows = MANIFEST.splitlines()
    files = {f"data/part-{i}.csv": "\n".join([header, *rows[2 * i : 2 * i + 2], ""]) for i in (0, 1)}
    for path, text in files.items():
        package.write(path, text)
    where = "where: {collector: [A, B], trajectory: {not: [d]}}"
    readback = run(package, "data-utility", declared(), where, data="part-*")[1]["report"]["parts"][-1]
    hashes = {path: digest for path, _, digest in readback["tables"][0]["rows"]}
    assert all(hashes[path] == hashlib.sha256(text.encode()).hexdigest() for path, text in files.items())
    assert 'collector = ["A", "B"], trajectory = {"not": ["d"]}' in readback["notes"][-1]
    package.append("data/steps.csv", "e,0\n")
    assert run(package, "data-utility", declared(), data="part-*")[0] == "error"


def test_changed_weights_come_first_and_missing_hashes_are_stated(package):
    _, values, reasons = run_utility(package, weights="{D: 0, T: 100, C: 0, L: 0}")
    assert (values["utility"], values["report_complete"]) == (71, False)
    assert reasons.startswith("The weights were changed: D 0 (default 25)")
    assert report_markdown(values["report"]).split("\n\n")[1].startswith("The weights were changed")
    for part in values["report"]["parts"][2:4]:
        assert part["notes"][0].startswith("Missing")
        assert not part["tables"]


@pytest.mark.parametrize("missing", PARTS)
def test_utility_is_null_without_any_part(package, missing):
    outcome, values, _ = run_utility(package, **{missing: ""})
    assert (outcome, values["utility"]) == ("inconclusive", None)


@pytest.mark.parametrize(
    ("file", "old", "new"), [("manifest", "A,0,1,1", "A,0,1,"), ("seeds", "71,100,0,100", "71,100,,")]
)
def test_utility_is_null_with_an_inconclusive_part(package, file, old, new):
    package.edit(f"data/{file}.csv", old, new)
    outcome, values, _ = run_utility(package)
    assert (outcome, values["utility"]) == ("inconclusive", None)


def test_a_veto_gives_zero_even_with_nothing_else_measured(package):
    package.edit("data/manifest.csv", "A,0,1,1", "A,0,1,0")
    for changes in ({}, {name: "" for name in PARTS if name != "legality"}):
        outcome, values, reasons = run_utility(package, **changes)
        assert (outcome, values["utility"], values["veto"]) == ("fails", 0, True)
        assert "internal research" in reasons
    assert utility({"D": 1, "T": 1, "C": 1, "L": 0.99}, veto=False) == 0


@pytest.mark.parametrize(
    ("path", "reason"),
    [("logs/absent.log", "unavailable"), ("../outside.log", "path-outside-root"), ("data", "folder")],
)
def test_only_files_of_the_base_are_hashed(package, path, reason):
    package.write("../outside.log", "abc")
    card(package, "data-utility", declared(logs=path), "expect: {utility: {min: 0}}")
    result = package.kb("run", CHECK, "--json")
    assert result.exit_code != 0
    assert reason in result.output
    assert "ba7816bf" not in result.output


@pytest.mark.parametrize(
    ("changes", "rule"),
    [
        ({"weights": "{D: 25, T: 50, C: 15, L: 20}"}, "invalid-value"),
        ({"normalisers": "{kl: {zero: 0, full: 1}}"}, "invalid-value"),
        ({"normalisers": "{delta: {zero: 0, full: 1}}"}, "invalid-value"),
        ({"consistency": f"{{{C.replace('direction: pairwise, ', '')}}}"}, "missing-field"),
        ({"legality": "{hasface: x}"}, "unknown-field"),
    ],
)
def test_lint_catches_bad_declarations(package, changes, rule):
    card(package, "data-utility", declared(**changes), "expect: {utility: {min: 0}}")
    assert rule in package.rules()


def test_labels_stay_text_in_markdown():
    label = "<b>a|b</b> *c* [d](e) `f` \\"
    table = {"title": "t", "columns": ["x", "y"], "rows": [[label, None]]}
    front = {"id": "front", "title": "t", "notes": [f"Note\n# {label}"], "tables": [table]}
    tokens = MarkdownIt().enable("table").parse(report_markdown({"front": front, "parts": []}))
    texts = ["".join(child.content for child in token.children) for token in tokens if token.children]
    assert texts == ["t", f"Note # {label}", "t", "x", "y", label, "no value"]
