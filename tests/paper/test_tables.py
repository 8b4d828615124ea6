"""What is bold in a result table, and how it is laid out and rounded."""

import numpy as np
from scipy import stats

from kb.library import Library
from kb.paper.tables import table_of
from kb.store.tree import WorkTree

SCORES = {("a", "t"): [10, 11, 12, 13, 14], ("b", "t"): [9, 10.2, 11, 11.8, 13], ("c", "t"): [1, 2, 3, 4, 5]}


def table(lab, scores, params="", more=""):
    """`scores` has the seeds' results for each system and task."""
    rows = (f"{s},{t},{seed},{x}\n" for (s, t), each in scores.items() for seed, x in enumerate(each))
    lab.write("scores.csv", "system,task,seed,score\n" + "".join(rows))
    params = f"{{column: score, per: [system, task]{params}}}"
    lab.card("VER-t", f"basis: reanalysis\nmethod: estimate\ndata: scores.csv\nparams: {params}\n{more}")
    lab.kb("run", "VER-t", code=0)
    return table_of(Library(WorkTree(lab.root)).histories.of("VER-t").result, "", "en")


def bold(found):
    return [label for label, cells in found.rows if cells[0].bold]


def test_bold_is_the_best_and_what_cannot_be_told_from_it(lab):
    assert stats.ttest_ind(SCORES["a", "t"], SCORES["b", "t"], equal_var=False).pvalue > 0.3
    assert bold(table(lab, SCORES)) == ["a", "b"]
    assert bold(table(lab, SCORES, ", best: lowest")) == ["c"]
    assert bold(table(lab, SCORES, ", best: none")) == []
    assert bold(table(lab, SCORES, more="descriptive: true")) == ["a"]


def test_systems_with_the_same_units_are_paired(lab):
    assert stats.ttest_rel(SCORES["a", "t"], SCORES["b", "t"]).pvalue < 0.001
    assert bold(table(lab, SCORES, ", unit: seed")) == ["a"]


def test_one_seed_tells_nothing_apart(lab):
    found = table(lab, {("a", "t"): [10.123456], ("b", "t"): [2]})
    assert (bold(found), found.rows[0][1][0][:2]) == (["a", "b"], ("10.12", ""))


def test_of_equal_systems_few_lose_their_bold(lab):
    rng = np.random.default_rng(0)
    found = table(lab, {(s, f"t{t}"): rng.normal(size=5) for s in "abcd" for t in range(150)})
    assert found.header == ["task", "a", "b", "c", "d"]
    assert np.mean([not cell.bold for _, cells in found.rows for cell in cells]) <= 0.025


def test_rounding_follows_each_tasks_intervals_and_unequal_n_is_shown(lab):
    scores = {("a", "big"): [700, 800, 900], ("a", "small"): [0.51, 0.52, 0.53], ("b", "big"): [100, 200] * 2}
    found = table(lab, scores)
    assert found.header == ["system", "big", "small"]
    # Student's t for three values with a standard deviation s is the mean ± 2.484 s.
    assert [cell[:2] for cell in found.rows[0][1]] == [
        ("800", "[552, 1048] (3)"),
        ("0.520", "[0.495, 0.545] (3)"),
    ]
    assert found.rows[1][1][1].value == "–"
