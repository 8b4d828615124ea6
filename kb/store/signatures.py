"""SSH signatures, made and checked by `ssh-keygen -Y`."""

import subprocess
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

from kb.errors import KbError, Refusal
from kb.store import git

NAMESPACE = "kb-review"
"""Keeps a signature made for anything else, such as a git commit, from passing for a review."""


def _keygen(*arguments: str | Path, message: bytes) -> subprocess.CompletedProcess[bytes]:
    try:
        return subprocess.run(
            ["ssh-keygen", "-Y", *arguments, "-n", NAMESPACE], input=message, capture_output=True
        )
    except FileNotFoundError:
        raise KbError("signatures need ssh-keygen, from OpenSSH 8.1 or later") from None


def _bare(key: str) -> str:
    """A public key without its comment."""
    return " ".join(key.split()[:2])


def verify(message: bytes, signature: str, keys: Iterable[str]) -> bool:
    """Whether one of the public `keys` signed `message`."""
    with TemporaryDirectory() as folder:
        signers, signature_file = Path(folder, "signers"), Path(folder, "signature")
        signers.write_text("".join(f"reviewer {_bare(key)}\n" for key in keys), "utf-8")
        signature_file.write_text(signature, "utf-8", "replace")
        return (
            _keygen(
                "verify", "-f", signers, "-I", "reviewer", "-s", signature_file, message=message
            ).returncode
            == 0
        )


def sign(root: Path, message: bytes, keys: list[str], key_file: Path | None) -> str:
    """A signature that one of the public `keys` verifies.

    Without `key_file`, the key is git's user.signingkey or a key in ~/.ssh whose public half is among `keys`,
    or else one in ssh-agent.
    """
    with TemporaryDirectory() as folder:
        in_agent = [Path(folder, f"{index}.pub") for index in range(len(keys))]
        for file, key in zip(in_agent, keys, strict=True):
            file.write_text(key, "utf-8")
        cause = ""
        for candidate in [key_file] if key_file else [*_key_files(root, keys), *in_agent]:
            signed = _keygen("sign", "-f", candidate, message=message)
            if signed.returncode == 0 and verify(message, signed.stdout.decode(), keys):
                return signed.stdout.decode()
            cause = signed.stderr.decode(errors="replace").strip() if signed.returncode else ""
    if key_file:
        raise Refusal(f"can't sign with {key_file}: {cause or 'it is not your key in kb.yaml'}")
    raise Refusal(
        "found no private key for your `key` in kb.yaml. Name it with --key, or add it to ssh-agent"
    )


def _key_files(root: Path, keys: list[str]) -> list[Path]:
    configured = git.answer(root, "config", "--path", "user.signingkey")
    public = sorted((Path.home() / ".ssh").glob("*.pub"))
    listed = {_bare(key) for key in keys}
    matching = [file for file in public if _bare(file.read_text("utf-8", "replace")) in listed]
    return [*([root / configured] if configured else []), *matching]
