"""Lint's formats, the hook, the workflow, completion, NO_COLOR and explain."""

import json
import os
import pty
import re
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from kb.cli.annotations import workflow_command
from kb.cli.examples import EXAMPLES
from kb.library.structure.links import DANGLING_LINK
from kb.model.findings import Place
from tests.support import CHECK_FILE, EXAMPLE, FRM, PROJECT, Base

LINE = "text: 词😀 [[CPT-nope]]"


def bash(script, cwd, **variables):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    command = ["bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", script]
    return subprocess.run(
        command, cwd=cwd, env=os.environ | {"PATH": path} | variables, capture_output=True, text=True
    )


@pytest.fixture
def nested(tmp_path):
    """A knowledge base in a subfolder of its repository, with one dangling link."""
    Base.create(tmp_path)
    base = Base(shutil.copytree(EXAMPLE, tmp_path / "知识 库"))
    base.write("cards/a,b.yaml", f"id: DIS-a\ntitle: T\n{LINE}\n")
    return base


def test_github_annotations(nested):
    command, summary = nested.kb("lint", "--format", "github", code=1).stdout.splitlines()
    assert command.startswith(
        "::error file=知识 库/cards/a%2Cb.yaml,line=3,col=12,endColumn=19,title=dangling-link::"
    )
    assert summary == "7 cards, 1 error, 0 warnings"


@given(
    *[st.lists(st.sampled_from(["\n", "\r", "::", ",", "%0A", "%", "=", "词", "::error::"])).map("".join)] * 2
)
def test_no_text_breaks_out_of_a_workflow_command(file, message):
    line = workflow_command(DANGLING_LINK.at(Place(file), message, "hint"), "")
    properties, text = re.fullmatch(r"::error ([^\r\n]*?)::([^\r\n]*)", line).groups()
    assert [unquote(pair.partition("=")[2]) for pair in properties.split(",")] == [
        file,
        "1",
        "1",
        "1",
        "dangling-link",
    ]
    assert unquote(text) == f"{file}:1:1: {message}\nhint"


def test_sarif(nested):
    (run,) = json.loads(nested.kb("lint", "--format", "sarif", code=1).stdout)["runs"]
    (result,) = run["results"]
    assert [result["ruleId"]] == [rule["id"] for rule in run["tool"]["driver"]["rules"]] == ["dangling-link"]
    location = result["locations"][0]["physicalLocation"]
    assert location["artifactLocation"]["uri"] == "%E7%9F%A5%E8%AF%86%20%E5%BA%93/cards/a%2Cb.yaml"
    region = location["region"]
    assert run["columnKind"] == "unicodeCodePoints"
    assert LINE[region["startColumn"] - 1 : region["endColumn"] - 1] == "CPT-nope"


def test_sarif_keeps_text_from_becoming_a_link_or_a_placeholder(base):
    base.card("DIS-a", "text: X\nabout: '[a](1) {0}'")
    (result,) = json.loads(base.kb("lint", "--format", "sarif").stdout)["runs"][0]["results"]
    assert result["message"]["text"].startswith(r"no card \[a\](1) {{0}}")


def test_one_format_at_a_time(base):
    assert base.kb("lint", "--format", "json").stdout == base.kb("lint", "--json").stdout
    base.kb("lint", "--json", "--format", "sarif", code=2)


def test_the_hook_lints_everything_even_when_no_file_is_listed(base):
    (hook,) = yaml.safe_load((PROJECT / ".pre-commit-hooks.yaml").read_text())
    assert hook["always_run"] and not hook["pass_filenames"]
    (base.root / "cards/CPT-cvar.yaml").unlink()
    assert "dangling-link" in bash(" ".join([hook["entry"], *hook["args"]]), base.root).stdout


@pytest.fixture
def workflow(tmp_path):
    Base.create(tmp_path).kb("init", "my notes", code=0)
    return yaml.safe_load((tmp_path / "my notes/.github/workflows/kb.yml").read_text())


@pytest.mark.parametrize("source", ["", "kb-trace"])
def test_the_workflow_installs_no_bare_name(workflow, tmp_path, source):
    (step,) = (step for step in workflow["jobs"]["check"]["steps"] if step.get("name") == "Install kb")
    done = bash(f"python() {{ echo installing; }}\n{step['run']}", tmp_path, KB_SOURCE=source)
    assert done.returncode == 1 and done.stdout.startswith("::error::Set KB_SOURCE")


def test_only_a_pull_request_reports_the_required_status(workflow):
    """GitHub counts a skipped job as a pass."""
    job = workflow["jobs"]["check"]
    assert "if" not in job and "needs" not in job
    assert job["name"] == "${{ github.event_name == 'pull_request' && 'check' || 'build' }}"
    assert "default_branch" in workflow["jobs"]["publish"]["if"]


def test_the_workflow_publishes_from_the_default_branch_whatever_its_name(tmp_path):
    (tmp_path / "origin").mkdir()
    origin = Base.create(tmp_path / "origin")
    origin.git("switch", "-c", "trunk")
    origin.commit()
    origin.git("clone", "-q", ".", str(tmp_path / "clone"))
    clone = Base(tmp_path / "clone")
    clone.git("switch", "-c", "add-kb")
    for base in (origin, clone):
        base.kb("init", code=0)
        events = yaml.load(base.read(".github/workflows/kb.yml"), yaml.BaseLoader)["on"]
        assert events["push"]["branches"] == ["trunk", "main", "master"]


def test_the_workflow_gates_a_pull_request(workflow, tmp_path):
    base = Base(shutil.copytree(EXAMPLE, tmp_path / "my notes", dirs_exist_ok=True))
    base.kb("run", code=0)
    base.commit()
    base.git("update-ref", "refs/remotes/origin/main", "HEAD")
    steps = workflow["jobs"]["check"]["steps"]
    of_base, own = (step["with"] for step in steps if "actions/checkout" in step.get("uses", ""))
    assert (own["fetch-depth"], own["lfs"], own["submodules"]) == (0, True, "recursive")
    assert of_base["lfs"] and "ref" not in own
    script = "\n".join(
        step.get("run", "") for step in steps if step.get("if") == "github.event_name == 'pull_request'"
    )
    variables = workflow["env"] | {"BASE": "origin/main", "GITHUB_STEP_SUMMARY": str(tmp_path / "summary")}
    base.card("DIS-new", "text: X")
    assert bash(script, tmp_path, **variables).returncode == 0
    assert "DIS-new" in (tmp_path / "summary").read_text()
    base.edit(CHECK_FILE, "Tail cost", "Cost")
    shutil.rmtree(base.root / "ledger")
    done = bash(script, tmp_path, **variables)
    assert done.returncode == 1 and "::error file=my notes/ledger/" in done.stdout


def test_the_push_job_keeps_noticing_a_reverted_failure(workflow, tmp_path):
    base = Base(shutil.copytree(EXAMPLE, tmp_path / "my notes", dirs_exist_ok=True))
    (step,) = (
        step
        for step in workflow["jobs"]["check"]["steps"]
        if step.get("if") == "github.event_name != 'pull_request'" and "run" in step
    )

    def push():
        base.commit()
        return bash(step["run"], tmp_path, **workflow["env"])

    assert push().returncode == 0
    base.edit(CHECK_FILE, "max: 10", "max: 1")
    base.kb("run", code=1)
    assert push().returncode == 0
    base.git("revert", "--no-edit", "HEAD")
    for done in (push(), push()):
        assert done.returncode == 1 and "::error file=my notes/ledger/runs/" in done.stdout
    fix = re.search("`(git restore .*)`", done.stdout)[1]
    assert bash(fix, base.root).returncode == 0 and push().returncode == 0


def test_completion_in_bash(base):
    offers = {
        "kb ren": "rename",
        "kb lint --fo": "--format",
        "kb -C base show CPT-": "CPT-cvar CPT-vocabulary",
        "kb -C base sign G1 FRM": FRM,
        f"kb -C base rename {FRM}/A": f"{FRM}/AR-1 {FRM}/AX-1",
        "kb explain dang": "dangling-link",
        "kb show CPT-": "",
    }
    script = 'eval "$(kb completion bash)"\n' + "".join(
        f"COMP_WORDS=({line}); COMP_CWORD={line.count(' ')}; COMPREPLY=()\n"
        '_kb_completion kb; echo "${COMPREPLY[@]}"\n'
        for line in offers
    )
    done = bash(script, base.root.parent)
    assert (done.stdout.splitlines(), done.stderr) == (list(offers.values()), "")


@pytest.mark.parametrize(("no_color", "styled"), [("", True), ("1", False)])
def test_no_color_on_a_terminal(base, no_color, styled):
    ours, theirs = pty.openpty()
    variables = os.environ | {"NO_COLOR": no_color, "TERM": "xterm"}
    subprocess.run(
        [sys.executable, "-m", "kb", "list", "--kind", "TH"], cwd=base.root, env=variables, stdout=theirs
    )
    os.close(theirs)
    shown = b""
    with os.fdopen(ours, "rb", buffering=0) as terminal, suppress(OSError):
        while chunk := terminal.read(4096):
            shown += chunk
    assert b"blocked" in shown and (b"\x1b[" in shown) == styled


def test_explain_lists_every_rule_in_a_new_process(tmp_path):
    sources = "".join(path.read_text() for path in (PROJECT / "kb").rglob("*.py"))
    listed = [line.split()[0] for line in bash("kb explain", tmp_path).stdout.splitlines()]
    assert listed == sorted(re.findall(r'= Rule\(\s*"([^"]+)"', sources))


@pytest.mark.parametrize("typed", ["danglng-link", "dangling"])
def test_explain_suggests(base, typed):
    assert "did you mean dangling-link?" in base.kb("explain", typed, code=2).stderr


@pytest.mark.parametrize("rule", EXAMPLES)
def test_each_printed_example_draws_its_rule_and_its_mend_nothing(base, rule):
    bad, mended = re.findall(r"(?:^    .*\n)+", base.kb("explain", rule, code=0).stdout, re.MULTILINE)
    base.write("cards/example.yaml", bad.replace("CPT-cvar", "CPT-x"))
    assert rule in base.rules()
    base.write("cards/example.yaml", mended.replace("CPT-cvar", "CPT-x"))
    assert base.rules() == []
