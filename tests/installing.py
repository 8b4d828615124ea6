"""kb as users install it, far from this checkout."""

import shutil
import subprocess
import sys
import venv
from pathlib import Path
from typing import NamedTuple

import click
import pytest

from tests.support import Base, copy_of_project


class Installed(NamedTuple):
    home: Path
    """A virtual environment."""
    source: str
    """A git URL with its commit, or the path of a wheel."""

    @property
    def kb(self):
        return self.home / "bin/kb"


def call(*command, cwd, code=0):
    done = subprocess.run(list(map(str, command)), cwd=cwd, capture_output=True, text=True)
    assert done.returncode == code, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module", params=["wheel", "git"])
def installed(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp(request.param)
    project, home = copy_of_project(folder / "project"), folder / "env"
    venv.create(home)
    # The dependencies are borrowed. A path in a .pth file doesn't bring the editable install with it.
    borrowed = Path(click.__file__).parents[1]
    next(home.glob("lib/*/site-packages")).joinpath("borrowed.pth").write_text(str(borrowed))
    pip, offline = [sys.executable, "-m", "pip", "--quiet"], ["--no-deps", "--no-build-isolation"]
    if request.param == "git":
        source = f"git+{project.as_uri()}@{Base.create(project).commit()}"
    else:
        call(*pip, "wheel", *offline, "-w", folder, project, cwd=folder)
        source = str(next(folder.glob("*.whl")))
    target = ["--python", home / "bin/python"]
    call(*pip, *target, "install", *offline, "--ignore-installed", source, cwd=folder)
    shutil.rmtree(project)
    location = call(home / "bin/python", "-c", "import kb; print(kb.__file__)", cwd=folder)
    assert Path(location).is_relative_to(home)
    return Installed(home, source)
