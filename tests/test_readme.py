"""The README's tour, command by command."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

from tests.support import PROJECT, Base, copy_of_project, shared


def test_the_first_example(tmp_path):
    base = Base.create(tmp_path)
    base.kb("init", code=0)
    shutil.copytree(shared("data/results/tdmpc2"), tmp_path / "results")
    example = re.search(r"```console\n\$ kb (.*?)\n```", (PROJECT / "README.md").read_text(), re.DOTALL)[1]
    command, _, promised = example.replace("\\\n", "").partition("\n")
    assert " ".join(promised.split()) in " ".join(base.kb(*shlex.split(command), code=1).output.split())


def test_the_tour(tmp_path):
    project = copy_of_project(tmp_path / "project")
    Base.create(project).commit()
    (project / ".venv").symlink_to(Path(sys.executable).parent.parent)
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
