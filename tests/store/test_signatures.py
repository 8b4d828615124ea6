"""Signing and verifying, with the real ssh-keygen."""

import os
import pty
import subprocess
import sys
from contextlib import suppress

import pytest

from kb.store import signatures
from tests.support import CLAIM, FRM, FRM_FILE, THEOREM

SIGN = [sys.executable, "-m", "kb", "sign", "G1", FRM, "--yes"]


@pytest.fixture
def with_key(base, tmp_path, monkeypatch):
    """Requires signatures, and makes the reviewer's key in ~/.ssh. There is a display, but no askpass."""
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("DISPLAY", "none")
    monkeypatch.setenv("SSH_ASKPASS", str(tmp_path / "absent"))
    for name in ("SSH_AUTH_SOCK", "SSH_ASKPASS_REQUIRE"):
        monkeypatch.delenv(name, raising=False)
    (tmp_path / ".ssh").mkdir()

    def make(passphrase=""):
        key = tmp_path / ".ssh/mine"
        subprocess.run(["ssh-keygen", "-qa1", "-t", "ed25519", "-N", passphrase, "-f", key], check=True)
        base.edit("kb.yaml", "kind: human", f"kind: human\n    key: {key.with_suffix('.pub').read_text()}")
        base.append("kb.yaml", "gates: {G1: {require_signature: true}}\n")
        return key

    return make


def at_a_terminal(base, passphrase, *, piped):
    """What `kb sign` shows. Each question for a passphrase is answered."""
    ours, theirs = pty.openpty()

    def attach():
        os.login_tty(theirs)
        if piped:
            os.dup2(os.open(os.devnull, os.O_RDONLY), 0)

    shown = b""
    with subprocess.Popen(SIGN, cwd=base.root, preexec_fn=attach), os.fdopen(ours, "r+b", 0) as terminal:
        os.close(theirs)
        with suppress(OSError):  # That is how a terminal ends on Linux.
            while piece := terminal.read(4096):
                shown += piece
                if b"Enter passphrase" in shown.rpartition(b"\n")[2] and shown.endswith(b": "):
                    terminal.write(f"{passphrase}\n".encode())
    return shown.decode()


@pytest.mark.parametrize("piped", [False, True])
def test_the_passphrase_is_asked_for_on_the_terminal(base, with_key, piped):
    with_key("open sesame")
    assert "with your SSH signature" in at_a_terminal(base, "open sesame", piped=piped)
    assert base.gate() == "signed"


def test_a_wrong_passphrase_is_asked_for_once_and_named(base, with_key):
    base.git("config", "user.signingkey", f"{with_key('open sesame')}.pub")
    shown = at_a_terminal(base, "barley", piped=False)
    assert shown.count("Enter passphrase") == 1 and "incorrect passphrase" in shown
    assert base.records("reviews") == []


def test_a_passphrase_without_a_terminal(base, with_key):
    with_key("open sesame")
    done = subprocess.run(SIGN, cwd=base.root, capture_output=True, text=True, start_new_session=True)
    assert done.returncode == 1 and "no terminal to ask for it. Add it to ssh-agent" in done.stderr


def test_a_key_that_ssh_refuses_is_not_called_absent(base, with_key):
    with_key().chmod(0o644)
    assert "too open" in base.sign(code=1).stderr


def test_a_signature_with_crlf(base, with_key):
    key = with_key()
    keys = [key.with_suffix(".pub").read_text()]
    signature = signatures.sign(base.root, b"text\r\n", keys, key).replace("\n", "\r\n")
    assert signatures.verify(b"text\r\n", signature, keys)
    assert not signatures.verify(b"text\n", signature, keys)


@pytest.mark.parametrize("command", ["show", "status", "trace"])
def test_one_card_costs_only_the_signatures_that_it_rests_on(base, with_key, monkeypatch, command):
    with_key()
    base.write("cards/copy.yaml", base.read(FRM_FILE).replace(FRM, "FRM-copy"))
    base.sign()
    base.sign("FRM-copy")
    verified, verify = [], signatures.verify
    monkeypatch.setattr(signatures, "verify", lambda *given: verified.append(given) or verify(*given))
    base.kb(command, CLAIM, code=0)
    assert verified == []
    base.kb(command, THEOREM, code=0)
    assert len(verified) == 1
