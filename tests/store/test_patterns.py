import pytest

from kb.store.patterns import matches
from kb.store.tree import WorkTree

FILES = [
    "r/a/x.csv",
    "r/a/y.csv",
    "r/b/x.csv",
    "r/b/deep/z.csv",
    "r/top.csv",
    "r/.hidden/x.csv",
    "r/a/.x.csv",
]
FILES += ["r/a/a.json", "r/b/a.json", "lr=0.1[v2]/s1+.csv", "结果/方法_种子1.csv", "odd/{x}.csv", "odd/y.csv"]


@pytest.fixture
def tree(tmp_path):
    for path in FILES:
        (tmp_path / "base" / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "base" / path).write_text("")
    return WorkTree(tmp_path / "base")


@pytest.mark.parametrize(
    ("pattern", "found"),
    [
        ("r/*.csv", {"r/top.csv": {}}),
        ("./r/*/x.csv", {"r/a/x.csv": {}, "r/b/x.csv": {}}),
        ("r/**/[x].csv", {}),
        ("r/b/**/*.csv", {"r/b/deep/z.csv": {}, "r/b/x.csv": {}}),
        ("**/z.csv", {"r/b/deep/z.csv": {}}),
        ("r/{m}/y.csv", {"r/a/y.csv": {"m": "a"}}),
        ("r/{m}/{m}.json", {"r/a/a.json": {"m": "a"}}),
        ("r/**/{run}/z.csv", {"r/b/deep/z.csv": {"run": "deep"}}),
        ("lr={lr}[v2]/s{seed}+.csv", {"lr=0.1[v2]/s1+.csv": {"lr": "0.1", "seed": "1"}}),
        ("结果/{方法}_种子{seed}.csv", {"结果/方法_种子1.csv": {"方法": "方法", "seed": "1"}}),
        ("odd/{x}.csv", {"odd/{x}.csv": {}}),
        ("r/*", {"r/top.csv": {}}),
        ("absent/*.csv", {}),
        ("../*/r/top.csv", {}),
    ],
)
def test_what_a_pattern_matches(tree, pattern, found):
    assert matches(tree, pattern) == list(found.items())


def test_a_linked_folder_is_followed_and_a_loop_is_not(tree):
    (tree.root / "runs").mkdir()
    (tree.root / "runs/first").symlink_to("../r/b/deep")
    (tree.root / "runs/again").symlink_to(".")
    assert [path for path, _ in matches(tree, "runs/**/*.csv")] == ["runs/first/z.csv"]
    assert matches(tree, "runs/{run}/z.csv") == [("runs/first/z.csv", {"run": "first"})]


def test_a_folder_that_leaves_the_repository_is_named_and_not_passed_over(tree, tmp_path):
    (tmp_path / "scratch").mkdir()
    (tmp_path / "scratch/x.csv").write_text("")
    (tree.root / "r/c").symlink_to(tmp_path / "scratch")
    for pattern in ("r/*/x.csv", "r/{m}/{task}.csv", "r/**/x.csv"):
        assert any(not tree.in_repository(path) for path, _ in matches(tree, pattern)), pattern
