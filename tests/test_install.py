"""kb works when installed from a wheel or a git URL, far from this checkout."""

import shutil
import site
import subprocess
import sys
import venv
from pathlib import Path

import pytest

from tests.support import EXAMPLE, Base, copy_of_project


def call(*command, cwd):
    done = subprocess.run(list(map(str, command)), cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.parametrize("origin", ["wheel", "git"])
def test_installed_elsewhere(tmp_path, origin):
    project = copy_of_project(tmp_path / "project")
    Base.create(project).commit()
    wanted = f"git+{project.as_uri()}" if origin == "git" else project
    pip = [sys.executable, "-m", "pip", "--quiet"]
    call(*pip, "wheel", "--no-deps", "--no-build-isolation", "-w", tmp_path, wanted, cwd=tmp_path)
    shutil.rmtree(project)

    home = tmp_path / "env"
    venv.create(home)
    call(*pip, "--python", home / "bin/python", "install", "--no-deps", *tmp_path.glob("*.whl"), cwd=tmp_path)
    # The dependencies are borrowed. A path in a .pth file doesn't bring the editable install with it.
    next(home.glob("lib/*/site-packages")).joinpath("borrowed.pth").write_text(site.getsitepackages()[0])
    location = call(home / "bin/python", "-c", "import kb; print(kb.__file__)", cwd=tmp_path)
    assert Path(location).is_relative_to(home)

    kb, root = home / "bin/kb", tmp_path / "notes"
    call(kb, "init", root, cwd=tmp_path)
    for folder in ("cards", "data"):
        shutil.copytree(EXAMPLE / folder, root / folder, dirs_exist_ok=True)
    assert "6 cards, 0 errors" in call(kb, "lint", cwd=root)
    assert "1 of 1 check met" in call(kb, "run", cwd=root)
    call(kb, "build", cwd=root)
    assert "consistent" in (root / "_site/index.html").read_text().lower()
