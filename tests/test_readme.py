"""The README's examples, command by command, with kb installed from a wheel and from a git URL."""

# ruff: noqa: F811

import os
import re
import shlex
import shutil
import subprocess

import yaml

from tests.installing import call, installed  # noqa: F401
from tests.support import EXAMPLE, PROJECT, Base, copy_of_project, shared


def test_a_new_knowledge_base(installed, tmp_path):
    kb, root = installed.kb, tmp_path / "notes"
    call(kb, "init", root, cwd=tmp_path)
    for folder in ("cards", "data"):
        shutil.copytree(EXAMPLE / folder, root / folder, dirs_exist_ok=True)
    assert "6 cards, 0 errors" in call(kb, "lint", cwd=root)
    assert "1 of 1 check met" in call(kb, "run", cwd=root)
    call(kb, "build", cwd=root)
    assert "consistent" in (root / "_site/index.html").read_text().lower()
    # A runner can't reach a wheel outside the repository.
    source = yaml.safe_load((root / ".github/workflows/kb.yml").read_text())["env"]["KB_SOURCE"]
    assert source == (installed.source if installed.source.startswith("git+") else "")


def test_from_a_folder_of_results_to_a_checked_sentence(installed, tmp_path):
    readme = (PROJECT / "README.md").read_text().replace("\\\n", "")
    shutil.copytree(shared("data/results/tdmpc2"), tmp_path / "results")
    preamble, sentence = re.search(r"```latex\n(.*?)\n```", readme, re.DOTALL)[1].split("\n")
    body = f"{preamble}\n\\begin{{document}}\n{sentence}\n\\end{{document}}\n"
    (tmp_path / "main.tex").write_text(f"\\documentclass{{article}}\n{body}")
    steps = "".join(re.findall(r"```console\n(.*?)```", readme, re.DOTALL)).split("$ kb ")[1:]
    assert 3 < len(steps) <= 10
    for step in steps:
        command, _, promised = step.partition("\n")
        printed = call(installed.kb, *shlex.split(command), cwd=tmp_path)
        assert " ".join(promised.split()) in " ".join(printed.split())
    assert "{0.10}" in (tmp_path / "kb-values.tex").read_text()

    on_reward = steps[1].partition("\n")[0].replace("wins", "reward").replace("success", "reward")
    assert "+11.2 [−21.1, 43.0]" in readme
    assert "+11.2 [−21.1, 43.0]" in call(installed.kb, *shlex.split(on_reward), cwd=tmp_path, code=1)
    (tmp_path / "main.tex").write_text((tmp_path / "main.tex").read_text().replace("-wins", "-reward"))
    call(installed.kb, "paper", "sync", cwd=tmp_path)
    assert "CLM-reward is inconclusive" in call(installed.kb, "paper", "check", cwd=tmp_path, code=1)


def test_the_tour(installed, tmp_path):
    project = copy_of_project(tmp_path / "project")
    Base.create(project).commit()
    (project / ".venv").symlink_to(installed.home)
    (tmp_path / "gitconfig").write_text("[user]\nemail = reader@example.org\nname = Reader\n")
    tour = (PROJECT / "README.md").read_text().partition("## A five-minute tour")[2].partition("\n## ")[0]
    lines = [line for block in re.findall(r"```sh\n(.*?)```", tour, re.DOTALL) for line in block.splitlines()]
    script = "".join(f'{line}\necho "@@ $?"\n' for line in lines)
    (tmp_path / "tour.sh").write_text(script)
    environment = os.environ | {"GIT_CONFIG_GLOBAL": str(tmp_path / "gitconfig"), "TMPDIR": str(tmp_path)}
    done = subprocess.run(
        ["sh", tmp_path / "tour.sh"],
        cwd=project,
        env=environment,
        input="y\n",
        text=True,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    )
    results = re.findall(r"(.*?)@@ (\d+)\n", done.stdout, re.DOTALL)
    assert len(results) == len(lines) > 8
    promised = []
    for line, (printed, code) in zip(lines, results, strict=True):
        # A comment on a command is a piece of what it prints.
        comment = line.partition("  # ")[2].strip()
        assert comment in printed, f"{line}\n{printed}"
        assert (code != "0") == comment.startswith(("refused", "error")), f"{line}\n{printed}"
        promised.append(comment)
    assert re.search("refused.*is signed.*created.*consistent.*outdated.*blocked", " ".join(promised))
    assert not list(project.glob("ledger/reviews/*"))
