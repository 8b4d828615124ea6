"""A knowledge base on disk, driven through the command line as a user would."""

import hashlib
import json
import shutil
import subprocess
from pathlib import Path
from textwrap import dedent

import pytest
from click.testing import CliRunner

from kb.cli import cli

PROJECT = Path(__file__).parent.parent
EXAMPLE = PROJECT / "tests" / "example"

FRM = "FRM-2506.06664"
FRM_FILE = f"cards/{FRM}.yaml"
THEOREM = f"{FRM}/TH-1"
PROJECTED = "CLM-2506.06664-TH-1"
CLAIM = "CLM-tail-within-budget"
CLAIM_FILE = f"cards/{CLAIM}.yaml"
CHECK = "VER-tail"
CHECK_FILE = f"cards/{CHECK}.yaml"
REVIEWER = "reviewer@example.org"
AUTHOR = "author@example.org"


def shared(path):
    """A file of the public results kept beside the checkout. The test is skipped where it is absent."""
    file = PROJECT.parent / "shared" / path
    if not file.exists():
        pytest.skip(f"../shared/{path} is absent")
    return file


def digest_of_folder(folder):
    files = (path for path in sorted(folder.rglob("*")) if path.is_file())
    return hashlib.sha256(
        b"".join(bytes(path.relative_to(folder)) + path.read_bytes() for path in files)
    ).hexdigest()


def needs(*programs):
    absent = [program for program in programs if not shutil.which(program)]
    return pytest.mark.skipif(bool(absent), reason=f"needs {', '.join(absent)}")


def copy_of_project(target):
    """This project's files as a clone would have them, with any uncommitted work."""
    listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    for name in subprocess.check_output(listing, cwd=PROJECT, text=True).split("\0"):
        if (PROJECT / name).is_file():
            (target / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(PROJECT / name, target / name)
    return target


class Base:
    def __init__(self, root):
        self.root = root

    @classmethod
    def create(cls, root):
        base = cls(root)
        base.git("init", "-q", "-b", "main")
        base.git("config", "user.name", "Tester")
        base.become(REVIEWER)
        return base

    def git(self, *arguments):
        done = subprocess.run(["git", *arguments], cwd=self.root, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout.strip()

    def commit(self, message="change"):
        self.git("add", "-A")
        self.git("commit", "-q", "--allow-empty", "-m", message)
        return self.git("rev-parse", "HEAD")

    def become(self, email):
        self.git("config", "user.email", email)

    def kb(self, *arguments, code=None, typed=None):
        result = CliRunner().invoke(
            cli, ["-C", str(self.root), *map(str, arguments)], input=typed, catch_exceptions=False
        )
        assert code is None or result.exit_code == code, f"exit {result.exit_code}\n{result.output}"
        return result

    def json(self, *arguments, code=None):
        return json.loads(self.kb(*arguments, "--json", code=code).stdout)

    def read(self, path):
        return (self.root / path).read_bytes().decode()

    def write(self, path, content):
        file = self.root / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content if isinstance(content, bytes) else content.encode())

    def append(self, path, text):
        self.write(path, self.read(path) + text)

    def edit(self, path, old, new):
        text = self.read(path)
        assert old in text, f"{old!r} is not in {path}"
        self.write(path, text.replace(old, new, 1))

    def card(self, card_id, body):
        self.write(f"cards/{card_id}.yaml", f"id: {card_id}\ntitle: {card_id}\n{dedent(body).strip()}\n")

    def snapshot(self):
        files = (path for path in self.root.rglob("*") if path.is_file() and ".git" not in path.parts)
        return {str(path.relative_to(self.root)): path.read_bytes() for path in files}

    def records(self, folder):
        return sorted((self.root / "ledger" / folder).rglob("*.json"))

    def sign(self, card=FRM, gate="G1", code=0):
        return self.kb("sign", gate, card, "--yes", code=code)

    def findings(self, *flags):
        return self.json("lint", *flags)["findings"]

    def rules(self, *flags):
        return [finding["rule"] for finding in self.findings(*flags)]

    def summary(self, card):
        return self.json("status", card)["cards"][card]

    def status(self, card=CLAIM):
        return self.summary(card)["status"]

    def reasons(self, card=CLAIM):
        return "\n".join(self.summary(card)["reasons"])

    def gate(self, card=FRM, gate="G1"):
        return self.summary(card)["gates"][gate]
