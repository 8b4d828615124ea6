"""Each how-to works as written, in a new knowledge base."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import PROJECT, Base, needs

FAMILIES = [f"methods/{family}" for family in ("cmdp", "contract", "gtrs", "observability", "utility")]
WITH_TEX = [pytest.param(page, marks=needs("pdflatex")) for page in ("start", "review/pdf")]


@pytest.mark.parametrize("name", [*FAMILIES, *WITH_TEX])
def test_a_how_to(name, tmp_path):
    page = (PROJECT / "docs" / f"{name}.md").read_text()
    script = "".join(re.findall(r"```sh\n(.*?)```", page, re.DOTALL))
    assert "--require" in script or "kb gate G1 FRM-" in script
    if "kb init" not in script:
        Base.create(tmp_path).kb("init", code=0)
    environment = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    (tmp_path / "gitconfig").write_text("[user]\nemail = you@example.org\nname = You\n")
    environment["GIT_CONFIG_GLOBAL"] = str(tmp_path / "gitconfig")
    done = subprocess.run(
        ["sh", "-ec", script], cwd=tmp_path, env=environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
    if name == "review/pdf":
        [excerpt] = re.findall(r"```text\n(.*?)```", (PROJECT / "README.md").read_text(), re.DOTALL)
        assert all(line in done.stdout for line in excerpt.splitlines())
